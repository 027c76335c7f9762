"""How often the writer of a line types one letter for another."""

from array import array

from lmseg.spelling.forms import Slot

LETTERS = 8
CLEAR = 0.05  # a letter with less doubt than this shows whether the writer slipped
# Before a line shows anything, the chance of typing a letter that is often typed so, and of any other slip.
LOOSE = 0.15
MISTAKEN = 0.04
TRUST = 2.0  # that belief weighs as much as so many letters


class Habits:
    """`seen[LETTERS * meant + typed]` counts the letters of one line whose meaning is clear."""

    def __init__(self, letters: str, often_typed: str) -> None:
        self.often = bytes([letter in often_typed for letter in letters])
        self.seen = memoryview(array("i", [0]) * (LETTERS * LETTERS))
        self.slips = self.chances = 0

    def clear(self) -> None:
        for pair in range(LETTERS * LETTERS):
            self.seen[pair] = 0
        self.slips = self.chances = 0

    def note(self, slot: Slot, times: int) -> None:
        """Count a weighed slot in, or with `times` -1, out again."""
        if slot.doubt < CLEAR:
            self.seen[LETTERS * (slot.first + slot.best) + slot.first + slot.typed] += times
            # Almost nobody slips on a set's first letter, so getting it right shows little.
            self.chances += times * (slot.best != 0 or slot.typed != 0)
            self.slips += times * (slot.best != slot.typed)

    def chance(self, slot: Slot, meant: int) -> float:
        """How likely this writer is to type what the slot holds, when another letter is meant."""
        row = LETTERS * (slot.first + meant) + slot.first
        general = (self.slips + TRUST * LOOSE) / (self.chances + TRUST)
        expected = general if self.often[slot.first + slot.typed] else general * MISTAKEN / LOOSE
        wrong, right = self.seen[row + slot.typed], self.seen[row + meant]
        return (wrong + TRUST * expected) / (wrong + right + TRUST)
