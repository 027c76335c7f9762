"""A memory-based tagger on TiMBL itself, with one base for known words and one for new words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from lmseg.baselines.system import System
from lmseg.baselines.tagger.peers import tagged_words
from lmseg.baselines.task import Rows

RARE = 5  # words seen at most so often stand in for new ones
FREQUENT = 200  # so many of the commonest words are features themselves
LEAST_SHARE = 0.05  # of a word's tokens, for a tag to be one of its possible tags


def _line(values: Sequence[str]) -> str:
    return " ".join(f"={quote(value)}" for value in values)


class Ib1(System):
    """TiMBL's IB1 with information gain: tags before, possible tags after, and a new word's letters."""

    name = "timbl-ib1"
    needs = ("timbl",)
    options = "-a0 -w2"
    defaults = {"k": 1}

    def _open(self) -> Any:
        import timblapi

        return timblapi.TimblAPI(f"-F Columns {self.options} -k{self.settings.get('k', 1)} +vS", "")

    def _values(self, base: str, words: list[str], tags: list[str], index: int) -> list[str]:
        """`tags` need reach only as far as the word before."""
        before, word, after, far_after = (
            words[at] if 0 <= at < len(words) else "" for at in range(index - 1, index + 3)
        )
        context = [*["", "", *tags[max(index - 2, 0) : index]][-2:], self.possible.get(after, "")]
        context += [each if each in self.frequent else "" for each in (before, after)]
        if base == "known":
            return [
                *context,
                self.possible[word],
                word if word in self.frequent else "",
                self.possible.get(far_after, ""),
            ]
        return [*context, word[:1], word[:2], word[-1:], word[-2:], word[-3:], str(len(word))]

    def train(self) -> None:
        sentences, seen = tagged_words(self), defaultdict[str, Counter[str]](Counter)
        for word, tag in (pair for sentence in sentences for pair in sentence):
            seen[word][tag] += 1
        self.possible = {
            word: " ".join(tag for tag, count in tags.most_common() if count >= LEAST_SHARE * tags.total())
            for word, tags in seen.items()
        }
        self.frequent = set(sorted(seen, key=lambda word: -seen[word].total())[:FREQUENT])
        self.save({"possible": self.possible, "frequent": sorted(self.frequent)})
        rare = max(RARE, min(tags.total() for tags in seen.values()))
        for base in ("known", "unknown"):
            path = self.folder / f"{base}.instances"
            with path.open("w", encoding="ascii") as stream:
                for words, tags in (map(list, zip(*sentence, strict=True)) for sentence in sentences):
                    for index, word in enumerate(words):
                        if base == "known" or seen[word].total() <= rare:
                            print(_line([*self._values(base, words, tags, index), tags[index]]), file=stream)
            api, stem = self._open(), self.folder / base
            if not (
                api.learn(str(path)) and api.writeInstanceBase(str(stem)) and api.saveWeights(f"{stem}.wgt")
            ):
                raise RuntimeError(f"TiMBL could not learn {path.name}")
            path.unlink()

    def load(self) -> None:
        saved = self.saved()
        self.possible, self.frequent = saved["possible"], set(saved["frequent"])
        self.bases = {base: self._open() for base in ("known", "unknown")}
        for base, api in self.bases.items():
            api.getInstanceBase(str(self.folder / base))

    def _classify(self, base: str, *values: str) -> str:
        return unquote(self.bases[base].classify(_line([*values, ""]))[1][1:])

    def predict(self, sentences: Rows) -> Rows:
        classify, found = cache(self._classify), []
        for tokens in sentences:
            words, tags = list(map(self.task.letters, tokens)), list[str]()
            for index, word in enumerate(words):
                base = "known" if word in self.possible else "unknown"
                tags.append(classify(base, *self._values(base, words, tags, index)))
            found.append(tags)
        return found


class IgTree(Ib1):
    """TiMBL's IGTree over the same features."""

    name = "timbl-igtree"
    options = "-a1 -w1"
    defaults = {}
