"""What a word's neighbours say of its spelling."""

from lmseg.spelling import forms as roles
from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.weights import Weights
from lmseg.text import hashing

SURE = 0.002  # with less doubt than this, a word's neighbours are not consulted
AROUND = 20  # tokens on each side that set the register
REACH = 40  # tokens searched for a governing verb


class ContextModel:
    """Works on `forms`, the tokens of any number of lines."""

    def __init__(self, weights: Weights, edge: Form) -> None:
        self.weights = weights
        self.edge = edge
        self.forms: list[Form] = []

    def _near(self, token: int, step: int) -> Form:
        """The form one or two steps away, within the line."""
        if (
            not 0 <= token + step < len(self.forms)
            or self.forms[token + (1 if step > 0 else -1)] is self.edge
        ):
            return self.edge
        return self.forms[token + step]

    def weigh(self, token: int, slot: Slot, earlier: int) -> None:
        """Fill the weights' `shares`. `earlier` holds the choices made before the slot, within its word."""
        self.weights.begin(slot.first, slot.size)
        if slot.doubt > SURE:
            form = self.forms[token]
            self._describe_neighbours(token, form, slot, earlier)
            if form.role == roles.GOVERNED and slot.position < 2:
                self._describe_clause(token, form, slot)
        self.weights.weigh(slot.costs)

    def _describe_neighbours(self, token: int, form: Form, slot: Slot, earlier: int) -> None:
        weights = self.weights
        before, after = self._near(token, -1), self._near(token, 1)
        second_before, second_after = self._near(token, -2), self._near(token, 2)
        from_end = len(form.letters) - slot.position
        word = hashing.mix(form.bare, from_end)
        # What words that leave the same choice have in common.
        rivals = slot.best + 4 * slot.attested
        kind = 2 * rivals + (form.outline & 1) if from_end == 1 else hashing.mix(rivals, slot.position == 0)
        weights.add(100, slot.key, earlier)
        weights.add(101, kind, earlier)
        weights.add(108, word, self._register(token))
        weights.add(102, slot.key, before.key)
        weights.add(103, slot.key, after.key)
        weights.add(104, slot.key, hashing.mix(before.key, second_before.key))
        weights.add(105, slot.key, hashing.mix(after.key, second_after.key))
        weights.add(106, word, second_before.bare)
        weights.add(107, word, second_after.key)
        for template in range(110, 130, 10):
            subject = word if template == 110 else kind
            weights.add(template, subject, before.bare)
            weights.add(template + 1, subject, after.key)
            weights.add(template + 2, subject, before.outline)
            weights.add(template + 3, subject, after.outline)
            weights.add(template + 4, subject, before.opening)
            weights.add(template + 5, subject, after.opening)
            weights.add(template + 6, subject, before.ending)
            weights.add(template + 7, subject, after.ending)
            weights.add(template + 8, subject, hashing.mix(after.outline, second_after.outline))
            weights.add(template + 9, subject, hashing.mix(before.outline, second_before.outline))

    def _register(self, token: int) -> int:
        """How much the line around a token reads like modern prose, which has more articles."""
        seen = definite = 0
        for step in range(-1, 2, 2):
            for distance in range(1, AROUND + 1):
                place = token + step * distance
                if not 0 <= place < len(self.forms) or self.forms[place] is self.edge:
                    break
                other = self.forms[place]
                seen += len(other.letters) > 0
                definite += len(other.letters) > 0 and other.outline & 1 == 1
        return 0 if seen < 5 else 1 + min(12 * definite // seen, 6)

    def _describe_clause(self, token: int, form: Form, slot: Slot) -> None:
        """Look back for the verb that governs إن or أن."""
        weights, before = self.weights, self._near(token, -1)
        joined = slot.position  # 1 after a conjunction
        passed = verbs = 0  # other governed words, and governors
        opener = self.edge
        for distance in range(1, min(token, REACH) + 1):
            other = self.forms[token - distance]
            if other.role == roles.STOP:
                break
            opener = other
            if other.role == roles.GOVERNED:
                passed = 1
            elif other.role >= roles.GOVERNOR and verbs < 2:
                state = 4 * verbs + 2 * passed + joined
                weights.add(140, other.role, state)
                weights.add(141, other.bare, state)
                weights.add(142, 8 * other.role + state, min(distance // 4, 5))
                weights.add(143, 8 * other.role + state, before.key)
                weights.add(144, 8 * other.role + state, form.key)
                verbs += 1
            elif not passed and not verbs and 2 < distance < 12:
                weights.add(145, other.bare, joined)
        weights.add(146, opener.bare, 2 * passed + joined)
        weights.add(147, form.key, 2 * verbs + passed)
        weights.add(148, before.key, joined)
        weights.add(149, self._near(token, 1).key, joined)
