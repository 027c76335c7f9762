"""Tokens as rows of attributes, and the view from one token of the others.

Every value is a short text, held as a 32-bit hash: its cell. Row 0 lies beyond the ends of a sentence.
"""

from array import array

from lmseg.tagger import layout
from lmseg.text import hashing

REACH = layout.REACH
COLUMN_BITS = layout.COLUMN_BITS
OFFSETS = layout.OFFSETS


def cell_of(text: str) -> int:
    return hashing.mix(hashing.text_hash(text), 1) >> 32


class Sheet:
    """A row is named by the position of its first cell. `names`, if not None, keeps each cell's text."""

    def __init__(self, width: int, names: dict[int, str] | None = None) -> None:
        self.width = width
        self.names = names
        self.store = array("I", [0]) * (16 * width)
        self.cells = memoryview(self.store)
        self.size = width
        for column in range(width):
            self.put(column, layout.EDGE)

    def add(self) -> int:
        if self.size + self.width > len(self.cells):
            self.store = self.store + array("I", [0]) * (self.size // 2 + self.width)
            self.cells = memoryview(self.store)
        self.size += self.width
        return self.size - self.width

    def copy(self, other: "Sheet", source: int) -> int:
        row = self.add()
        self.cells[row : row + self.width] = other.cells[source : source + self.width]
        return row

    def clear(self) -> None:
        self.size = self.width

    def put(self, position: int, text: str) -> None:
        self.cells[position] = cell_of(text)
        if self.names is not None:
            self.names[self.cells[position]] = text


class Conditions:
    """Numbered tests of a slot's cell. `members` is an open-addressed set of number and cell."""

    def __init__(self, tests: list[tuple[int, set[str], bool]]) -> None:
        self.slots = memoryview(array("i", [slot for slot, _, _ in tests]))
        self.wanted = memoryview(bytearray([wanted for _, _, wanted in tests]))
        self.mask = (8 << int.bit_length(sum([len(values) for _, values, _ in tests]))) - 1
        self.members = memoryview(array("Q", [0]) * (self.mask + 1))
        for number in range(len(tests)):
            for value in tests[number][1]:
                key = hashing.mix(number + 1, cell_of(value))
                self.members[self._place(key)] = key

    def _place(self, key: int) -> int:
        place = key & self.mask
        while self.members[place] != key and self.members[place] != 0:
            place = (place + 1) & self.mask
        return place

    def holds(self, number: int, context: "Context") -> bool:
        key = hashing.mix(number + 1, context.cell(self.slots[number]))
        return (self.members[self._place(key)] == key) == self.wanted[number]

    def all_hold(self, first: int, end: int, context: "Context") -> bool:
        while first < end and self.holds(first, context):
            first += 1
        return first == end

    def any_holds(self, first: int, end: int, context: "Context") -> bool:
        while first < end and not self.holds(first, context):
            first += 1
        return first < end


class Context:
    """Stands on each token of a sentence in turn.

    Anchor n moves to a token that meets any of the conditions from `bounds[n]` to `bounds[n + 1]`.
    Anchor `heirs[n]`, unless that is 0, then takes its old place.
    """

    def __init__(self, sheet: Sheet, conditions: Conditions, bounds: list[int], heirs: list[int]) -> None:
        self.sheet = sheet
        self.conditions = conditions
        self.bounds = memoryview(array("i", bounds))
        self.heirs = memoryview(array("i", heirs))
        self.places = memoryview(array("q", [0]) * (OFFSETS + len(heirs)))
        self.row = self.first = self.end = 0

    def open(self, first: int, end: int) -> None:
        """Stand on the first of a sentence's rows."""
        self.first, self.end = first, end
        for place in range(OFFSETS, len(self.places)):
            self.places[place] = 0
        self._stand(first)

    def advance(self) -> None:
        for anchor in range(len(self.heirs)):
            if self.conditions.any_holds(self.bounds[anchor], self.bounds[anchor + 1], self):
                if self.heirs[anchor]:
                    self.places[OFFSETS + self.heirs[anchor]] = self.places[OFFSETS + anchor]
                self.places[OFFSETS + anchor] = self.row
        self._stand(self.row + self.sheet.width)

    def _stand(self, row: int) -> None:
        self.row = row
        for place in range(OFFSETS):
            other = row + (place - REACH) * self.sheet.width
            self.places[place] = other if self.first <= other < self.end else 0

    def cell(self, slot: int) -> int:
        return self.sheet.cells[self.places[slot >> COLUMN_BITS] + (slot & ((1 << COLUMN_BITS) - 1))]

    def set(self, column: int, cell: int) -> None:
        self.sheet.cells[self.row + column] = cell

    def gather(self, slots: list[int]) -> list[int]:
        return [self.cell(slot) for slot in slots]
