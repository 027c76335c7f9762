"""Tagging as a task, scored as `lmseg evaluate tagger` scores gold tokens."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from lmseg.baselines.task import Rows, Sentence, Task, labelled
from lmseg.evaluation.tagger import merged
from lmseg.formats.tagged import read_tagged


class Tagging(Task):
    measure = "Tags right"

    def read(self, path: str) -> Iterator[Sentence]:
        for words in read_tagged(path, self.setup.encoding, lambda _: None):
            pairs = [pair for word in words for pair in zip(word.pieces, word.tags, strict=True)]
            yield Sentence([token for token, _ in pairs], [tag for _, tag in pairs])

    @cached_property
    def vocabulary(self) -> set[str]:
        return {
            self.letters(token)
            for path in self.setup.train
            for each in self.read(path)
            for token in each.tokens
        }

    def tokens(self, line: str) -> list[str]:
        return self.engine.decode(line, scheme="ud").split()

    def answer(self, token: str, label: str) -> str:
        return merged(label)

    def credit(self, token: str, gold: str, found: str) -> tuple[int, int]:
        return merged(gold) == merged(found), 1

    def figures(self, test: Sequence[Sentence], found: Rows) -> dict[str, float]:
        groups: dict[str, list[int]] = {"Known": [], "Unknown": []}
        for _, token, gold, label in labelled(test, found):
            group = "Known" if self.letters(token) in self.vocabulary else "Unknown"
            groups[group].append(self.credit(token, gold, label)[0])
        return {name: 100 * sum(hits) / len(hits) for name, hits in groups.items() if hits}

    def show(self, tokens: list[str], labels: list[str]) -> str:
        return " ".join(map("{}/{}".format, tokens, labels))
