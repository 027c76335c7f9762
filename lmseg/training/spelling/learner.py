"""Learns the speller's weights by AdaGrad. The letters of careful text are their own labels."""

import math
from typing import Any

import numpy as np

from lmseg.spelling import context as gate
from lmseg.spelling.context import ContextModel
from lmseg.spelling.forms import Form
from lmseg.spelling.weights import STEPS
from lmseg.spelling.words import WordModel

GUESS_RATE = 0.12
CONTEXT_RATE = 0.07
NEGLIGIBLE = 0.003
DAMPING = 0.3  # the sum of squared gradients that each weight starts with


class Learner:
    def __init__(self, words: WordModel, edge: Form) -> None:
        self.words = words
        self.weights = self.words.weights
        self.context = ContextModel(self.weights, edge)
        self.squares: memoryview[Any] = np.full(len(self.weights.table), DAMPING, np.float32).data
        self.limit = 127 / STEPS

    def learn_words(self, forms: list[Form], sets: bytes, amounts: list[float]) -> float:
        """Learn to guess each word, in the sets whose bits are given. Returns the share guessed wrong."""
        wrong = total = 0
        for number in range(len(forms)):
            form = forms[number]
            slot = form.slots
            while slot is not None:
                if sets[number] >> slot.first & 1:
                    self.words.guess(form, slot)
                    wrong += self.weights.best() != slot.typed
                    total += 1
                    self._update(slot.typed, amounts[number], GUESS_RATE)
                slot = slot.next
        return wrong / max(total, 1)

    def learn_context(self, forms: list[Form], sets: bytes) -> int:
        """Learn from running text. Returns how many letters were wrong."""
        self.context.forms = forms
        wrong = 0
        for token in range(len(forms)):
            form = forms[token]
            slot, earlier = form.slots, 0
            while slot is not None:
                if sets[token] >> slot.first & 1:
                    if not slot.weighed:
                        self.words.weigh(form, slot, 1)
                    if slot.doubt > gate.SURE:
                        self.context.weigh(token, slot, earlier)
                        wrong += self.weights.best() != slot.typed
                        self._update(slot.typed, 1.0, CONTEXT_RATE)
                earlier = 4 * earlier + slot.typed
                slot = slot.next
        return wrong

    def _update(self, right: int, amount: float, rate: float) -> None:
        weights, least = self.weights, NEGLIGIBLE
        for choice in range(1, weights.size):
            gradient = amount * ((choice == right) - weights.shares[choice])
            for feature in range(weights.count if abs(gradient) > least else 0):
                place = weights.found[feature] + choice
                self.squares[place] += gradient * gradient
                weight = weights.table[place] + rate * gradient / math.sqrt(self.squares[place])
                weights.table[place] = min(max(weight, -self.limit), self.limit)
