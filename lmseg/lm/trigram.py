"""Scores morphemes with a back-off trigram model held in mapped arrays."""

from array import array

import numpy as np

from lmseg.lm.index import KeyIndex, view
from lmseg.lm.tokens import END, START, UNKNOWN, levels
from lmseg.model.store import Arrays
from lmseg.text import hashing

BLANK = 0  # the state with no history
RECENT = 1 << 14
WORD_BITS = 22
WORD_MASK = (1 << 22) - 1


class LanguageModel:
    """What the search needs: `score(state, word)` gives a log probability, and sets `self.state`.

    `lee_tokens` is true of a model that was trained on printed `lee` text, not on our own tokens.
    """

    def __init__(self, order: int, lee_tokens: bool) -> None:
        self.order = order
        self.lee_tokens = lee_tokens
        self.state = self.start = BLANK
        self.unknown = self.end = 0

    def word_id(self, token: str) -> int:
        raise NotImplementedError

    def score(self, state: int, word: int) -> int:
        raise NotImplementedError

    def forget(self) -> None:
        """Called between lines, when no state but `start` and BLANK is in use."""


class Trigram(LanguageModel):
    """A trie. A word's id is the rank of its hash.

    The bigrams that begin with word w lie from `first_bigram[w]` up to `first_bigram[w + 1]`,
    sorted by their second word; the trigrams that extend bigram b are found in the same way. A
    state packs the last word and the bigram that ends in it, each plus one, or 0 for none.
    """

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(3, False)
        self.index = KeyIndex(arrays["token_keys"])
        self.checks = view(arrays["token_checks"], np.uint32)
        in_seed = arrays["seed_counts"] > 0
        self.origins = view(2 - in_seed.astype(np.uint8), np.uint8)
        # A seed stem keeps the level that the weights were learnt with, however much text is added.
        self.levels = view(
            levels(np.where(in_seed, arrays["seed_counts"], arrays["unigram_counts"])), np.uint8
        )
        self.unigram_scores = view(arrays["unigram_scores"], np.int16)
        self.unigram_backoffs = view(arrays["unigram_backoffs"], np.int16)
        self.first_bigram = view(arrays["first_bigram"], np.uint32)
        self.bigram_words = view(arrays["bigram_words"], np.uint32)
        self.bigram_scores = view(arrays["bigram_scores"], np.int16)
        self.bigram_backoffs = view(arrays["bigram_backoffs"], np.int16)
        self.first_trigram = view(arrays["first_trigram"], np.uint32)
        self.trigram_words = view(arrays["trigram_words"], np.uint32)
        self.trigram_scores = view(arrays["trigram_scores"], np.int16)
        self.recent = memoryview(array("q", [-1]) * (4 * RECENT))
        self.size = len(self.checks)
        self.unknown = self.word_id(UNKNOWN)
        self.end = self.word_id(END)
        self.start = self.word_id(START) + 1

    def word_id(self, token: str) -> int:
        return self.find(hashing.text_hash(token))

    def find(self, text_key: int) -> int:
        """The id of the token with this `text_hash`, or of the unknown word."""
        key = hashing.mix(text_key, 0)
        position = self.index.find(key >> 32)
        while 0 <= position < self.size and self.index.keys[position] == key >> 32:
            if self.checks[position] == key - (key >> 32 << 32):
                return position
            position += 1
        return self.unknown

    def origin(self, text_key: int) -> int:
        """Where a stem came from, as a position in `lm.tokens.ORIGINS`."""
        word = self.find(text_key)
        return 0 if word == self.unknown else self.origins[word]

    def score(self, state: int, word: int) -> int:
        """Most steps repeat, so the latest are kept, each as its state, word, score and next state."""
        slot = 4 * (hashing.mix(state, word) & (RECENT - 1))
        if self.recent[slot] != state or self.recent[slot + 1] != word:
            self.recent[slot + 2] = self._look_up(state, word)
            self.recent[slot], self.recent[slot + 1], self.recent[slot + 3] = (state, word, self.state)
        self.state = self.recent[slot + 3]
        return self.recent[slot + 2]

    def _look_up(self, state: int, word: int) -> int:
        last, history = (state & WORD_MASK) - 1, (state >> WORD_BITS) - 1
        self.state = word + 1
        if last < 0:
            return self.unigram_scores[word]
        bigram = self._search(False, self.first_bigram[last], self.first_bigram[last + 1], word)
        score = 0 if history < 0 else self.bigram_backoffs[history]
        if bigram < 0:
            return score + self.unigram_backoffs[last] + self.unigram_scores[word]
        if self.first_trigram[bigram] < self.first_trigram[bigram + 1]:
            self.state |= (bigram + 1) << WORD_BITS
        if history >= 0:
            low, high = self.first_trigram[history], self.first_trigram[history + 1]
            trigram = self._search(True, low, high, word)
            if trigram >= 0:
                return self.trigram_scores[trigram]
        return score + self.bigram_scores[bigram]

    def _search(self, trigrams: bool, low: int, high: int, word: int) -> int:
        """Interpolation search: ids are evenly spread, so a few guesses do for any range."""
        least, bound = 0, self.size
        while low < high:
            guess = low + (word - least) * (high - low) // (bound - least)
            found = self.trigram_words[guess] if trigrams else self.bigram_words[guess]
            if found == word:
                return guess
            if found < word:
                low, least = guess + 1, found + 1
            else:
                high, bound = guess, found
        return -1
