"""How often each word occurs in raw text."""

from array import array

import numpy as np

from lmseg.lm.index import KeyIndex, view
from lmseg.model.store import Arrays
from lmseg.text import hashing
from lmseg.text.alphabet import Alphabet


def word_key(text_key: int) -> int:
    """The 32 bits by which a word is stored, from the `text_hash` of its folded letters."""
    return hashing.mix(text_key, 0) >> 32


class Evidence:
    """Maps words to frequency levels (see `lm.tokens.levels`). The words themselves are not kept."""

    def __init__(self, arrays: Arrays) -> None:
        self.index = KeyIndex(arrays["word_keys"])
        self.levels = view(arrays["word_levels"], np.uint8)

    def level(self, text_key: int) -> int:
        position = self.index.find(word_key(text_key))
        return 0 if position < 0 else self.levels[position]


class Probes:
    """Templates such as ال_ة, each held as the hashes of what stands before and after the blank."""

    def __init__(self, templates: list[str], alphabet: Alphabet) -> None:
        parts = [alphabet.fold(template).split("_") for template in templates]
        self.count = len(parts)
        self.heads = memoryview(array("Q", [hashing.text_hash(head) for head, _ in parts]))
        self.tails = memoryview(array("Q", [hashing.text_hash(tail) for _, tail in parts]))
        self.powers = memoryview(array("Q", [hashing.power(len(tail)) for _, tail in parts]))

    def filled(self, probe: int, key: int, power: int) -> int:
        """The `text_hash` of a template with a text in its blank."""
        front = hashing.concatenate(self.heads[probe], key, power)
        return hashing.concatenate(front, self.tails[probe], self.powers[probe])
