"""How often careful text made each choice of letter in each word."""

from array import array
from typing import Any

from lmseg.segmenter.evidence import Evidence
from lmseg.spelling import forms
from lmseg.text import hashing

PARTS = 8  # counts are stored in these fractions of an occurrence


class Counts:
    """`table` maps a slot's key plus a choice to a frequency level."""

    def __init__(self, table: Evidence) -> None:
        self.table = table
        amounts = [0.0] + [2 ** (level / 8) / PARTS for level in range(255)]
        self.amounts: memoryview[Any] = memoryview(array("d", amounts))
        self.found: memoryview[Any] = memoryview(array("d", [0.0]) * 4)

    def look_up(self, key: int, size: int) -> float:
        """Fill `found` for a slot's key, and return their sum."""
        total = 0.0
        for choice in range(size):
            self.found[choice] = self.amounts[self.table.level(key + choice)]
            total += self.found[choice]
        return total

    def frequency(self, head: int, tail: int, power: int, position: int) -> int:
        """From 0 to 7, how common the word of two parts is that has a bare alef at this position."""
        level = self.table.level(forms.slot_key(hashing.concatenate(head, tail, power), position))
        return 0 if level == 0 else min(max(level - 9, 16) // 16, 7)
