"""A different view of the training text for each epoch. A network's errors are mostly on new words."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from lmseg.baselines.segmenter.labels import SHORTEST_STEM, Split

KEY = 2  # words whose stems start with the same letters, this many, take the same proclitics


class Word(NamedTuple):
    text: str
    splits: dict[int, Split]


def _proclitic(word: Word) -> str | None:
    """The one plainly cut letter before the stem, or "". None if the word is of any other shape."""
    size = int(word.splits.get(1) == Split())
    end = min((cut for cut in word.splits if cut > size), default=len(word.text))
    return word.text[:size] if end - size >= SHORTEST_STEM else None


class Variation:
    """Thins the words seen over `repeats` times, and gives the share `swaps` another word's proclitic."""

    def __init__(self, sentences: list[list[Word]], repeats: float, swaps: float) -> None:
        self.sentences = sentences
        self.swaps = swaps
        self.chance = random.Random(0)
        counts = Counter(word.text for word in chain.from_iterable(sentences))
        self.shares = {text: (repeats / count) ** 0.5 for text, count in counts.items()}
        self.proclitics: dict[str, list[str]] = defaultdict(list)
        for word in {word.text: word for word in chain.from_iterable(sentences)}.values():
            if (proclitic := _proclitic(word)) is not None:
                self.proclitics[word.text[len(proclitic) :][:KEY]].append(proclitic)

    def _vary(self, word: Word) -> Word:
        if self.chance.random() >= self.swaps or (old := _proclitic(word)) is None:
            return word
        rest = word.text[len(old) :]
        new = self.chance.choice(self.proclitics.get(rest[:KEY], [old]))
        moved = {cut - len(old) + len(new): split for cut, split in word.splits.items() if cut > len(old)}
        return Word(new + rest, {1: Split(), **moved} if new else moved)

    def epoch(self) -> Iterator[list[Word]]:
        for words in self.sentences:
            yield [self._vary(word) for word in words if self.chance.random() < self.shares[word.text]]
