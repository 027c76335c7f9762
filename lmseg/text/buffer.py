# cython: boundscheck=False
"""A growing string that is filled without making a Python object for each part."""

import sys
from array import array

ENCODING = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"
_ONE = array("I", [0])


class Buffer:
    """Code points lie in `codes[:size]`."""

    def __init__(self, room: int) -> None:
        self.store = _ONE * (room + 1)
        self.codes = memoryview(self.store)
        self.size = 0

    def _reserve(self, more: int) -> None:
        if self.size + more > len(self.codes):
            self.store = self.store + _ONE * (self.size + more)
            self.codes = memoryview(self.store)

    def add(self, code: int) -> None:
        self._reserve(1)
        self.codes[self.size] = code
        self.size += 1

    def add_text(self, text: str) -> None:
        self._reserve(len(text))
        size = self.size
        for character in text:
            self.codes[size] = ord(character)
            size += 1
        self.size = size

    def add_slice(self, other: "Buffer", start: int, end: int) -> None:
        self._reserve(end - start)
        shift = self.size - start
        for position in range(start, end):
            self.codes[position + shift] = other.codes[position]
        self.size += end - start

    def text(self) -> str:
        return str(memoryview(self.store)[: self.size], ENCODING, "surrogatepass")
