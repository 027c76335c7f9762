"""Counts the words of raw text, and samples them in context."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from lmseg.formats.reading import read_blocks
from lmseg.lm.counts import Table, add_tables, cut_off, tally
from lmseg.lm.tokens import levels
from lmseg.model.store import Arrays
from lmseg.segmenter.evidence import BUCKET, word_key
from lmseg.text.alphabet import Alphabet
from lmseg.text.hashing import text_hash
from lmseg.training.recipe import Raw

NO_WORDS = Table(np.zeros(0, np.int64), np.zeros(0, np.int64))
BATCH = 1_000_000  # word types held as strings at a time


class WordCounter:
    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        members = alphabet.word_characters()
        self.words = re.compile(f"[{members}]+")
        self.tokens = re.compile(rf"[{members}]+|\n|[^\s{members}]+")

    def key(self, word: str) -> int:
        return word_key(text_hash(self.alphabet.fold(self.alphabet.spell(word).letters)))

    def table(self, counts: Mapping[str, int]) -> Table:
        keys = np.fromiter(map(self.key, counts), np.int64, len(counts))
        return tally(keys, np.fromiter(counts.values(), np.int64, len(counts)))

    def count(self, texts: list[Raw]) -> Table:
        total, counts = NO_WORDS, Counter[str]()
        for text in texts:
            for block in read_blocks(text.path, text.encoding):
                counts.update(self.words.findall(block))
                if len(counts) > BATCH:
                    total, counts = add_tables([total, self.table(counts)]), Counter()
        return add_tables([total, self.table(counts)])

    def in_context(self, text: Raw) -> Iterator[tuple[str, str, str]]:
        """Each token between its neighbours. A line's end is a token."""
        for block in read_blocks(text.path, text.encoding):
            tokens = ["\n", *self.tokens.findall(block), "\n"]
            yield from zip(tokens, tokens[1:], tokens[2:], strict=False)


def commonest(words: Table, most: int) -> Table:
    return words.where(words.counts > cut_off(words.counts, most))


def evidence_arrays(words: Table) -> Arrays:
    """The table that `Evidence` reads. A bucket that overflows loses its rarest words."""
    bits = max((len(words.keys) // 5).bit_length(), 8)
    buckets = words.keys >> (32 - bits)
    order = np.lexsort((-words.counts, buckets))
    buckets, (keys, counts) = buckets[order], words.where(order)
    places = np.arange(len(keys)) - np.searchsorted(buckets, buckets)
    cells = np.zeros(BUCKET << bits, np.uint32)
    fits = places < BUCKET
    cells[(buckets * BUCKET + places)[fits]] = ((keys & 0xFFFFFF) << 8 | levels(counts))[fits]
    return {"words": cells}


def stored_words(arrays: Arrays) -> Table:
    """A model's evidence as counts again, to within the rounding of its levels."""
    places = np.flatnonzero(arrays["words"])
    cells = arrays["words"][places].astype(np.int64)
    bits = (len(arrays["words"]) // BUCKET).bit_length() - 1
    counts = np.rint(np.exp2(((cells & 255) - 1) / 8)).astype(np.int64)
    return tally((places // BUCKET) << (32 - bits) | cells >> 8, counts)
