# cython: boundscheck=False
"""How often each word occurs in raw text."""

from array import array

import numpy as np

from lmseg.errors import LmsegError
from lmseg.lm.index import view
from lmseg.model.store import Arrays
from lmseg.text import hashing
from lmseg.text.alphabet import Alphabet

BUCKET = 8
MASK = 0xFFFFFFFFFFFFFFFF


def word_key(text_key: int) -> int:
    """The 32 bits by which a word is stored, from the `text_hash` of its folded letters."""
    return hashing.mix(text_key, 0) >> 32


class Evidence:
    """Maps words to frequency levels (see `lm.tokens.levels`). The words themselves are not kept.

    The top bits of a word's key pick a bucket of 8 cells. A cell holds the key's low 24 bits, then
    8 of level. A look-up reads one cache line and has no branch, so that many can overlap.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.cells = view(arrays["words"], np.uint32)
        bits: int = (len(arrays["words"]) // BUCKET).bit_length() - 1
        if not 8 <= bits <= 28:  # this is what keeps `level` in bounds
            raise LmsegError("The model's word table has the wrong size. Train the model again.")
        self.shift = 32 - bits
        # Most look-ups find nothing. For each bucket, 16 bits tell which last digits its keys have,
        # and that much fits in the processor's cache.
        self.sieve = memoryview(array("H", [0]) * (1 << bits))
        for cell in range(8 * len(self.sieve)):
            self.sieve[cell >> 3] |= (self.cells[cell] != 0) << (self.cells[cell] >> 8 & 15)

    def frequency(self, word: str, alphabet: Alphabet) -> int:
        return self.level(hashing.text_hash(alphabet.fold(word)))

    def level(self, text_key: int) -> int:
        return self.level_of(word_key(text_key))

    def first_cell(self, key: int) -> int:
        """Where a key's bucket begins; or the first bucket, if the sieve says that it is absent."""
        bucket = key >> self.shift
        return bucket * 8 * (self.sieve[bucket] >> (key & 15) & 1)

    def level_of(self, key: int) -> int:
        start = self.first_cell(key)
        wanted = (key & 0xFFFFFF) << 8
        level = 0
        for cell in range(8):
            difference = self.cells[start + cell] ^ wanted
            level |= difference if difference < 256 else 0
        return level if start == (key >> self.shift) * 8 else 0


class Probes:
    """Templates such as ال_ة, each held as the hashes of what stands before and after the blank."""

    def __init__(self, templates: list[str], alphabet: Alphabet) -> None:
        parts = [alphabet.fold(template).split("_") for template in templates]
        self.count = len(parts)
        self.heads = memoryview(array("Q", [hashing.text_hash(head) for head, _ in parts]))
        self.tails = memoryview(array("Q", [hashing.text_hash(tail) for _, tail in parts]))
        self.powers = memoryview(array("Q", [hashing.power(len(tail)) for _, tail in parts]))
        self.keys = memoryview(array("I", [0]) * (self.count + 1))
        self.levels = memoryview(bytearray(self.count + 1))

    def ask(self, evidence: Evidence, free: int, free_power: int, bound: int, bound_power: int) -> None:
        """Fill `keys`. The blank takes the `bound` text before a suffix, and else the `free` one."""
        for probe in range(self.count):
            if self.tails[probe]:
                key = (self.heads[probe] * bound_power + bound) * self.powers[probe] + self.tails[probe]
            else:
                key = self.heads[probe] * free_power + free
            self.keys[probe] = word_key(key & MASK)
        # Reading each bucket once in so short a loop lets the processor fetch them all at a time.
        fetched = 0
        for probe in range(self.count):
            fetched ^= evidence.cells[evidence.first_cell(self.keys[probe])]
        self.keys[self.count] = fetched

    def answer(self, evidence: Evidence) -> None:
        """Fill `levels`."""
        for probe in range(self.count):
            self.levels[probe] = evidence.level_of(self.keys[probe])
