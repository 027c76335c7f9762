"""The baseline of every task: give a token the label that it had most often."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeVar

from lmseg.baselines.system import System
from lmseg.baselines.task import Rows

Value = TypeVar("Value")


def commonest(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    """Each key's commonest value."""
    counts: dict[str, Counter[Value]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {key: values.most_common(1)[0][0] for key, values in counts.items()}


class MostFrequent(System):
    name = "frequent"

    def train(self) -> None:
        pairs = (pair for sentence in self.examples() for pair in zip(*sentence, strict=True))
        self.save(commonest((self.task.letters(token), label) for token, label in pairs))

    def load(self) -> None:
        self.labels: dict[str, str] = self.saved()

    def unseen(self, word: str) -> str:
        return word

    def predict(self, sentences: Rows) -> Rows:
        words = (map(self.task.letters, tokens) for tokens in sentences)
        return [[self.labels.get(word) or self.unseen(word) for word in row] for row in words]
