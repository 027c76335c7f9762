# cython: boundscheck=False
"""Output that is filled in from stencils.

A stencil is what a word prints as, with a gap for each thing that differs from token to token. A gap
is a byte that UTF-8 never has, a number and a semicolon, so `OFFSET + "3;"` is the word's start plus 3.
"""

OFFSET = "\udcf8"  # the word's start, plus the number
INDEX = "\udcf9"  # its index, plus the number
LABEL = "\udcfa"  # the label of the piece with that number
CONFIDENCE = "\udcfb;"
NOTE = "\udcfc;"
FIRST_GAP = 0xF8
STEPS = 10_000
_NUMERALS: list[bytes | None] = [None] * STEPS
_SHARES: list[bytes | None] = [None] * (STEPS + 1)


def stencil(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


class Page:
    """The output is `data[:size]`. A writer sets the fields from `start` on, and then calls `fill`."""

    def __init__(self) -> None:
        self.store = bytearray(1024)
        self.data = self.store  # compiled, a pointer into it
        self.size = 0
        self.start = self.index = 0
        self.confidence = 0.0
        self.labels: list[bytes] | None = None  # the word's are those from `piece` on
        self.piece = 0
        self.blank = b""  # stands for each label, if there are none
        self.note = b""

    def _reserve(self, more: int) -> None:
        if self.size + more > len(self.store):
            self.store = self.store + bytes(self.size + more)
            self.data = self.store

    def add(self, text: bytes) -> None:
        self._reserve(len(text))
        self._copy(text, 0)

    def _copy(self, text: bytes, position: int) -> int:
        """Copy as far as the next gap, or the end, and return that position."""
        source, target, shift, end = text, self.data, self.size - position, len(text)
        while position < end and source[position] < FIRST_GAP:
            target[position + shift] = source[position]
            position += 1
        self.size = position + shift
        return position

    def fill(self, text: bytes) -> None:
        source, position = text, 0
        while True:
            self._reserve(len(text) - position)
            position = self._copy(text, position)
            if position >= len(text):
                return
            gap, number = source[position] - FIRST_GAP, 0
            position += 1
            while position < len(text) and source[position] != ord(";"):
                number = 10 * number + source[position] - ord("0")
                position += 1
            position += 1
            self.add(self._filling(gap, number))

    def _filling(self, gap: int, number: int) -> bytes:
        if gap < 2:
            return _numeral(number + (self.index if gap else self.start))
        if gap == 2:
            assert self.labels is None or 0 <= self.piece + number < len(self.labels)
            return self.blank if self.labels is None else self.labels[self.piece + number]
        return _share(self.confidence) if gap == 3 else self.note

    def take(self) -> bytes:
        size, self.size = self.size, 0
        return bytes(self.data[:size])


def _numeral(number: int) -> bytes:
    if not 0 <= number < STEPS:
        return b"%d" % number
    printed = _NUMERALS[number]
    if printed is None:
        printed = _NUMERALS[number] = b"%d" % number
    return printed


def _share(probability: float) -> bytes:
    steps = min(max(int(probability * STEPS + 0.5), 0), STEPS)
    printed = _SHARES[steps]
    if printed is None:
        printed = _SHARES[steps] = b"%.4f" % (steps / STEPS)
    return printed
