"""Asks a memory about the token in hand, and remembers its answers."""

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from lmseg.lm.index import KeyIndex
from lmseg.tagger import sheet
from lmseg.tagger.memory import Memory
from lmseg.tagger.sheet import Context
from lmseg.text import hashing

REMEMBERED = 1 << 14


class Vocabulary:
    """The values that a model has stored. An instance holds their numbers."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.cells = np.array([sheet.cell_of(name) for name in names], np.uint32)
        order = np.argsort(self.cells, kind="stable")
        self.index = KeyIndex(self.cells[order])
        self.numbers = order.astype(np.int32).data

    def number(self, cell: int) -> int:
        place = self.index.find(cell)
        return self.numbers[place] if place >= 0 else -1


class Base:
    """A memory, the slots that give its features, and the `limit` of its search.

    `outside`, if set, classifies a list of value numbers in the memory's stead.
    """

    def __init__(self, memory: Memory, slots: list[int], vocabulary: Vocabulary, limit: int) -> None:
        self.memory = memory
        self.slots = memoryview(array("i", slots))
        self.vocabulary = vocabulary
        self.limit = limit
        self.outside: Callable[[Any], int] | None = None
        # A query's hash, with the answer plus 1 in its low 16 bits.
        self.answers = memoryview(array("Q", [0]) * REMEMBERED)

    def ask(self, context: Context) -> None:
        for level in range(len(self.slots)):
            self.memory.query[level] = self.vocabulary.number(context.cell(self.slots[level]))

    def answer(self, context: Context, only_nearness: bool) -> int:
        """The label, or -1. With `only_nearness`, 1 if an instance is within the limit, or else 0."""
        key = only_nearness + 1
        for level in range(len(self.slots)):
            key = hashing.mix(key, context.cell(self.slots[level]))
        place = key & (REMEMBERED - 1)
        if self.answers[place] >> 16 != key >> 16:
            self.ask(context)
            if only_nearness:
                found = int(self.memory.is_near(self.limit))
            elif self.outside is None:
                found = self.memory.classify(self.limit)
            else:
                found = self.outside(list(self.memory.query))
            self.answers[place] = key >> 16 << 16 | (found + 1)
        found = self.answers[place] & 0xFFFF
        return found - 1
