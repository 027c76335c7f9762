"""Counts each word's tags and features, for `tagger.lexicon`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from lmseg.model.store import Arrays, compact
from lmseg.tagger.layout import NONE, RELATED, TAG
from lmseg.tagger.sheet import cell_of
from lmseg.training.tagger.completion import Ask
from lmseg.training.tagger.lessons import FOLDS, Lesson
from lmseg.training.tagger.weights import Numbering

OPEN = "open"  # the `settled` of a word that is not
KEYS = ("word", *RELATED)
TIMES = (1, 2, 4, 10, 30)
ENOUGH = (3, 5, 10, 20, 50, 100)
SURPRISE = 0.006  # how often a settled word may turn out otherwise

Counts = defaultdict[str, defaultdict[str, Counter[str]]]  # by key, then layer


def _enough(words: Counts, layer: str) -> int:
    """How many times a word must have had one label, for the next to be the same."""
    tallies = [
        (labels.total(), max(labels.values())) for word in words.values() if (labels := word.get(layer))
    ]
    for least in ENOUGH:
        near = [(total, most) for total, most in tallies if least < total <= 2 * least]
        surprises = sum(most == total - 1 for total, most in near)
        if surprises < SURPRISE * sum(total for total, most in near if most == total):
            return least
    return ENOUGH[-1]


def _seen(labels: Counter[str]) -> str:
    """The usual labels, such as NOUN/ADJ, with ! if the first leaves the others far behind."""
    ranked, total = sorted(labels.items(), key=lambda item: (-item[1], item[0]))[:3], labels.total()
    usual = [label for label, count in ranked if count * 30 >= total]
    return "/".join(usual) + "!" * (len(usual) > 1 and ranked[0][1] >= 0.8 * total) or NONE


def _profile(word: dict[str, Counter[str]], least: dict[str, int]) -> list[str]:
    total = word[TAG].total()
    profile = [str(max(times for times in (0, *TIMES) if times <= total))]
    for layer, needed in least.items():
        labels = word.get(layer)
        # One token says less of a word's usual features than the guesser does.
        if labels and (layer == TAG or labels.total() > 1):
            label, count = labels.most_common(1)[0]
            is_settled = count >= needed and count >= (1 - SURPRISE / 2) * labels.total()
            profile += [_seen(labels), label if is_settled else OPEN]
        else:
            profile += [NONE, OPEN]
    return profile


class Census:
    """The counts of the whole corpus, and of each fold."""

    def __init__(self, lessons: list[Lesson], ask: Ask, layers: list[str]) -> None:
        self.whole, *self.folds = (
            {key: Counts(lambda: defaultdict(Counter)) for key in KEYS} for _ in range(FOLDS + 1)
        )
        events = Counter(
            (lesson.fold, token.form, token.sure, tuple(token.labels.items()))
            for lesson in lessons
            for token in lesson.sentence.tokens
            if not lesson.is_copy
        )
        found = defaultdict(set)
        for (fold, form, sure, labels), count in events.items():
            for key in KEYS:
                entries = self.whole[key][ask(form, key)], self.folds[fold][key][ask(form, key)]
                for layer, label in labels:
                    if (layer == TAG and sure) or (layer != TAG and key == "word"):
                        found[layer].add(label)
                        for entry in entries:
                            entry[layer][label] += count
        self.labels = {layer: sorted(labels) for layer, labels in found.items()}
        self.least = {layer: _enough(self.whole["word"], layer) for layer in layers}

    def tags(self) -> dict[str, Counter[str]]:
        return {word: layers[TAG] for word, layers in self.whole["word"].items()}

    def _entries(self, key: str, fold: int | None) -> Iterator[tuple[str, dict[str, Counter[str]]]]:
        yield "", defaultdict(Counter)  # profile 0 is that of a word never seen
        if fold is None:
            yield from self.whole[key].items()
            return
        for text, own in self.folds[fold][key].items():
            yield (
                text,
                defaultdict(Counter, {n: labels - own[n] for n, labels in self.whole[key][text].items()}),
            )

    def lexicons(self, numbering: Numbering, fold: int | None = None) -> Arrays:
        """With a `fold`, only the entries that it has, as they would be without it."""
        arrays: Arrays = {}
        for key in KEYS:
            profiles: dict[tuple[str, ...], int] = {}
            chosen = {}
            for text, word in self._entries(key, fold):
                profile = tuple(_profile(word, self.least) if key == "word" else [_seen(word[TAG])])
                if number := profiles.setdefault(profile, len(profiles)):
                    chosen[cell_of(text)] = number
            cells = sorted(chosen)
            arrays[f"{key}_keys"] = np.array(cells, np.uint32)
            arrays[f"{key}_chosen"] = compact(np.array([chosen[cell] for cell in cells], np.int64))
            arrays[f"{key}_profiles"] = compact(np.array([list(map(numbering.of_text, p)) for p in profiles]))
        return arrays
