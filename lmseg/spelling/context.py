"""What a word's neighbours say of its spelling."""

from array import array

from lmseg.spelling import forms as roles
from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.weights import Weights
from lmseg.text import hashing

SURE = 0.002  # with less doubt than this, a word's neighbours are not consulted
AROUND = 20  # tokens on each side that set the register
TOPIC = 6  # tokens on each side that tell what the text is about
REACH = 40  # tokens searched for a governing verb


class ContextModel:
    """Works on `forms`, the tokens of any number of lines."""

    def __init__(self, weights: Weights, edge: Form) -> None:
        self.weights = weights
        self.governor = 0  # the role of the verb that governs the slot last weighed, if one plainly does
        self.edge = edge
        self.forms: list[Form] = []
        # In the line from `start` to `end`, how many words precede each token, and how many are definite.
        self.start = self.end = 0
        self.words = self.definite = memoryview(array("i", [0]))

    def read(self, forms: list[Form]) -> None:
        self.forms, self.start, self.end = forms, 0, 0
        if len(self.words) <= len(forms):
            self.words = memoryview(array("i", [0]) * (2 * len(forms)))
            self.definite = memoryview(array("i", [0]) * (2 * len(forms)))

    def _near(self, token: int, step: int) -> Form:
        """The form one or two steps away, within the line."""
        beside = token + (1 if step > 0 else -1)
        if not 0 <= token + step < len(self.forms) or self.forms[beside] is self.edge:
            return self.edge
        return self.forms[token + step]

    def weigh(self, token: int, slot: Slot, earlier: int) -> None:
        """Fill the weights' `shares`. `earlier` holds the choices made before the slot, within its word."""
        self.weights.begin(slot.first, slot.size)
        self.governor = 0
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
        weights.add(102, slot.key, before.key)
        weights.add(103, slot.key, after.key)
        weights.add(104, slot.key, hashing.mix(before.key, second_before.key))
        weights.add(105, slot.key, hashing.mix(after.key, second_after.key))
        weights.add(106, word, second_before.bare)
        weights.add(107, word, second_after.key)
        register = self._register(token)
        weights.add(108, word, register)
        weights.add(130, kind, 8 * slot.support + register)
        weights.add(131, hashing.mix(kind, slot.support), int(10 * slot.doubt))
        weights.add(132, hashing.mix(form.ending, kind), register)
        self._describe_likenesses(form, kind, before, after)
        self._describe_core(token, form, hashing.mix(form.core, from_end))
        weights.add(109, kind, hashing.mix(before.kind, after.kind))
        for template in range(110, 130, 10):
            subject = word if template == 110 else kind
            weights.add(template, subject, before.bare)
            weights.add(template + 1, subject, after.key)
            weights.add(template + 2, subject, before.kind)
            weights.add(template + 3, subject, after.kind)
            weights.add(template + 4, subject, before.opening)
            weights.add(template + 5, subject, after.opening)
            weights.add(template + 6, subject, before.ending)
            weights.add(template + 7, subject, after.ending)
            weights.add(template + 8, subject, hashing.mix(after.outline, second_after.outline))
            weights.add(template + 9, subject, hashing.mix(before.outline, second_before.outline))

    def _describe_likenesses(self, form: Form, kind: int, before: Form, after: Form) -> None:
        """How words that look like this one agree with their neighbours."""
        self.weights.add(133, hashing.mix(form.kind, kind), before.kind)
        self.weights.add(134, hashing.mix(form.kind, kind), after.kind)
        self.weights.add(139, hashing.mix(form.opening, kind), after.kind)
        self.weights.add(150, hashing.mix(form.opening, kind), before.bare)

    def _describe_core(self, token: int, form: Form, core: int) -> None:
        """What a word shares with its other proclitics: its neighbours, and the topics that it goes with."""
        before, after = self._near(token, -1), self._near(token, 1)
        self.weights.add(135, core, after.key)
        self.weights.add(136, core, before.bare)
        self.weights.add(137, core, after.kind)
        self.weights.add(138, core, before.kind)
        if form.role == roles.GOVERNED:
            return
        for step in range(-1, 2, 2):
            for distance in range(1, TOPIC + 1):
                place = token + step * distance
                if not 0 <= place < len(self.forms) or self.forms[place] is self.edge:
                    break
                other = self.forms[place]
                if other.bare_length > 3:
                    self.weights.add(151, core, other.core)

    def _register(self, token: int) -> int:
        """How much the line around a token reads like modern prose, which has more articles."""
        if not self.start <= token < self.end:
            self._count_line(token)
        left, right = max(token - AROUND, self.start), min(token + AROUND + 1, self.end)
        seen = self.words[right] - self.words[left] - 1
        definite = (
            self.definite[right] - self.definite[left] - self.definite[token + 1] + self.definite[token]
        )
        return 0 if seen < 5 else 1 + min(12 * definite // seen, 6)

    def _count_line(self, token: int) -> None:
        while token > 0 and self.forms[token - 1] is not self.edge:
            token -= 1
        self.start = token
        self.words[token] = self.definite[token] = 0
        while token < len(self.forms) and self.forms[token] is not self.edge:
            form = self.forms[token]
            self.words[token + 1] = self.words[token] + (form.bare_length > 0)
            self.definite[token + 1] = self.definite[token] + (form.bare_length > 0 and form.outline & 1 == 1)
            token += 1
        self.end = token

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
                self.governor = self.governor if state else other.role
                verbs += 1
            elif not passed and not verbs and 2 < distance < 12:
                weights.add(145, other.bare, joined)
        weights.add(146, opener.bare, 2 * passed + joined)
        weights.add(147, form.key, 2 * verbs + passed)
        weights.add(148, before.key, joined)
        weights.add(149, self._near(token, 1).key, joined)
