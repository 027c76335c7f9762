"""Counts each word's tags and features, for `tagger.lexicon`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from lmseg.model.store import Arrays
from lmseg.tagger.layout import NONE, RELATED, TAG
from lmseg.tagger.sheet import cell_of
from lmseg.training.tagger.weights import Numbering

OPEN = "open"  # the `settled` of a word that is not
KEYS = ("word", *RELATED)
TIMES = (1, 2, 4, 10, 30)
ENOUGH = (3, 5, 10, 20, 50, 100)
SURPRISE = 0.006  # how often a settled word may turn out otherwise

Counts = defaultdict[str, defaultdict[str, Counter[str]]]  # by key, then layer


def new_counts() -> dict[str, Counts]:
    return {key: defaultdict(lambda: defaultdict(Counter)) for key in KEYS}


def enough(words: Counts, layer: str) -> int:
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


def lexicon_arrays(
    counts: dict[str, Counts],
    least: dict[str, int],
    numbering: Numbering,
    left_out: dict[str, Counts] | None = None,
) -> Arrays:
    """With `left_out`, only the entries that it has, as they would be without it."""
    arrays: Arrays = {}
    unseen: dict[str, Counter[str]] = defaultdict(Counter)
    for key in KEYS:
        entries: Iterable[tuple[str, dict[str, Counter[str]]]] = counts[key].items()
        if left_out is not None:
            entries = (
                (text, defaultdict(Counter, {n: labels - own[n] for n, labels in counts[key][text].items()}))
                for text, own in left_out[key].items()
            )
        profiles: dict[tuple[str, ...], int] = {}
        chosen = {}
        for text, word in chain([("", unseen)], entries):
            profile = tuple(_profile(word, least) if key == "word" else [_seen(word[TAG])])
            if number := profiles.setdefault(profile, len(profiles)):
                chosen[cell_of(text)] = number
        numbers = np.array([list(map(numbering.of_text, profile)) for profile in profiles])
        arrays[f"{key}_keys"] = np.array(sorted(chosen), np.uint32)
        arrays[f"{key}_chosen"] = np.array(
            [chosen[cell] for cell in sorted(chosen)], np.min_scalar_type(len(profiles))
        )
        arrays[f"{key}_profiles"] = numbers.astype(np.min_scalar_type(numbers.max()))
    return arrays
