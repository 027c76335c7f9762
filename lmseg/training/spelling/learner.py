"""Learns the speller's weights by AdaGrad. The letters of careful text are their own labels."""

from array import array
from typing import Any

from lmseg.spelling import context as gate
from lmseg.spelling.context import ContextModel
from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.words import WordModel
from lmseg.training.spelling.table import Table

GUESS_RATE = 0.12
CONTEXT_RATE = 0.08
NEGLIGIBLE = 0.003
CONFUSED = 0.35  # how often a slip is made after a verb that invites it


class Learner:
    """`slips` maps the role of a governing verb to the numbers of a typed letter and the one it may mean."""

    def __init__(
        self, words: WordModel, weights: Table, edge: Form, slips: dict[int, tuple[int, int]]
    ) -> None:
        self.words = words
        self.weights = weights
        self.context = ContextModel(self.weights, edge)
        self.slips = slips
        self.labels: memoryview[Any] = memoryview(array("d", [0.0]) * 4)

    def learn_words(self, forms: list[Form], care: bytes, amounts: list[float]) -> float:
        """Learn to guess each word. `care` is as in `Corpus`. Returns the share of letters guessed wrong."""
        wrong = total = 0
        for number in range(len(forms)):
            form = forms[number]
            slot = form.slots
            while slot is not None:
                if teaches(slot, care[number]):
                    self.words.guesser.guess(form, slot)
                    wrong += self._learn(slot, care[number], amounts[number], GUESS_RATE)
                    total += 1
                slot = slot.next
        return wrong / max(total, 1)

    def learn_context(self, forms: list[Form], care: bytes, amount: float) -> int:
        """Learn from running text. Returns how many letters were wrong."""
        self.context.read(forms)
        for form in forms:
            self.words.weigh(form, amount)
        wrong = 0
        for token in range(len(forms)):
            form = forms[token]
            slot, earlier = form.slots, 0
            while slot is not None:
                if slot.doubt > gate.SURE and teaches(slot, care[token]):
                    self.context.weigh(token, slot, earlier)
                    wrong += self._learn(slot, care[token], amount, CONTEXT_RATE)
                earlier = 4 * earlier + slot.typed
                slot = slot.next
        return wrong

    def _learn(self, slot: Slot, care: int, amount: float, rate: float) -> bool:
        """Move the weights toward the letters that may have been meant. Returns whether they were wrong."""
        weights = self.weights
        if not care >> slot.first & 1:
            weights.shares[0] = 0.0  # only the choice among the other letters is known to be true
            weights.normalize()
        slip = self.slips.get(self.context.governor) if self.context.governor else None
        total = 0.0
        for choice in range(slot.size):
            odds = 1.0 if choice == slot.typed else 0.0
            if slip is not None and slip == (slot.first + slot.typed, slot.first + choice):
                odds = CONFUSED / (1 - CONFUSED)
            self.labels[choice] = odds * weights.shares[choice] + 1e-30 * (choice == slot.typed)
            total += self.labels[choice]
        for choice in range(1, slot.size):
            gradient = amount * (self.labels[choice] / total - weights.shares[choice])
            if abs(gradient) > NEGLIGIBLE:
                weights.step(choice, gradient, rate)
        return weights.best() != slot.typed


def teaches(slot: Slot, care: int) -> bool:
    """A writer who often drops the hamza still knows where it goes when it is written."""
    return care >> slot.first & 1 == 1 or (slot.typed > 0 and care >> slot.first + 1 & 1 == 1)
