"""What a word says of its own spelling: how training text spelt it, smoothed by a guess."""

from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.guess import Guesser
from lmseg.text import hashing

COMMON = 40.0  # a word seen so often needs no guess
GUESS = 2.5  # the guess counts as so many occurrences
TRACE = 0.1  # a smaller count is what rounding left
UNSEEN = 0.02  # for a common word, each choice counts as so many more


class WordModel:
    def __init__(self, guesser: Guesser) -> None:
        self.guesser = guesser
        self.counts = self.guesser.counts
        self.weights = self.guesser.weights

    def weigh(self, form: Form, unseen: float) -> None:
        """Fill in what a word alone says, leaving out `unseen` uses of the letters as they are typed."""
        if form.weighed or not form.letters:
            return
        form.weighed = True
        slot, first, last = form.slots, 0, 0
        while slot is not None:
            self._weigh_slot(form, slot, unseen)
            first = first or (slot.best if slot.position < 2 else 0)
            last = slot.best if slot.position == len(form.letters) - 1 else 0
            slot = slot.next
        nominal = self.counts.frequency(self.guesser.article, form.bare, hashing.power(form.bare_length), 0)
        form.kind = hashing.mix(form.outline, 64 * (nominal // 3) + 4 * first + last)

    def _weigh_slot(self, form: Form, slot: Slot, unseen: float) -> None:
        weights, counts = self.weights, self.counts
        common = counts.look_up(slot.key, slot.size) >= COMMON
        if common:
            weights.begin(slot.first, slot.size)
        else:
            self.guesser.guess(form, slot)
            slot.attested = self.guesser.attested
            counts.look_up(slot.key, slot.size)
        counts.found[slot.typed] = max(counts.found[slot.typed] - unseen, 0.0)
        seen = 0.0
        for choice in range(slot.size):
            seen += counts.found[choice]
            slot.attested |= (counts.found[choice] > TRACE) << choice
            prior = UNSEEN if common else GUESS * weights.shares[choice]
            weights.shares[choice] = counts.found[choice] + prior
        weights.normalize()
        slot.costs, slot.best = weights.costs(), weights.best()
        slot.support = (seen > TRACE) + (seen > 2) + (seen > 8) + (seen > COMMON)
        slot.doubt = 1 - weights.shares[slot.best]
