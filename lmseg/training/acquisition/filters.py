"""The paper's three tests of a new stem."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from lmseg.lm.counts import NgramCounts, words_of
from lmseg.lm.tokens import is_stem
from lmseg.model.store import Part
from lmseg.morphology.grammar import Grammar

FILTERS = ("frequency", "affix", "context")
LARGE_SEED = 75_000  # words
DEVIATIONS = 4
LEAST_LIMIT = 0.6


def seed_frequencies(part: Part) -> dict[str, int]:
    tokens = NgramCounts.of_model(part.arrays).tokens
    return {t: count for t, count in zip(tokens, part.arrays["seed_counts"].tolist(), strict=True) if count}


class Filters:
    def __init__(self, seed: Part, grammar: Grammar, likelihood: float | None) -> None:
        self.stems = {token: count for token, count in seed_frequencies(seed).items() if is_stem(token)}
        if likelihood is None:
            likelihood = 0.85 if sum(self.stems.values()) >= LARGE_SEED else 0.5
        self.openings = self._likely_affixes(seed, grammar, True, likelihood)
        self.endings = self._likely_affixes(seed, grammar, False, likelihood)

    def _likely_affixes(
        self, seed: Part, grammar: Grammar, is_prefix: bool, likelihood: float
    ) -> tuple[str, ...]:
        """The strings that, at that edge of a seed word, are affixes more often than `likelihood`."""
        table = seed.about["prefixes" if is_prefix else "suffixes"]
        chains = {
            chain.name: chain for chain in reversed(grammar.prefixes if is_prefix else grammar.suffixes)
        }
        uses: Counter[str] = Counter()
        for name, count in table.items():
            affixes = [grammar.alphabet.fold(affix.written) for affix in chains[name].affixes]
            for size in range(1, len(affixes) + 1):
                uses["".join(affixes[:size] if is_prefix else affixes[-size:])] += count
        in_stems: Counter[str] = Counter()
        for stem, count in self.stems.items():
            for size in range(1, min(len(stem), 7)):
                in_stems[stem[:size] if is_prefix else stem[-size:]] += count
        return tuple(text for text, count in uses.items() if count / (count + in_stems[text]) > likelihood)

    def _clingy(self, counts: NgramCounts, least: int) -> set[str]:
        """The stems that go with some affix far more often than seed stems do, in the same text."""
        totals = np.zeros(len(counts.tokens))
        totals[counts.tables[0].keys] = counts.tables[0].counts
        seeds = np.array([token in self.stems for token in counts.tokens]) & (totals >= least)
        if not seeds.any():
            return set()
        first, second = words_of(counts.tables[1].keys, 2)
        found: set[str] = set()
        for affix, token in enumerate(counts.tokens):
            if is_stem(token) or token.startswith("<"):
                continue
            beside, stems = (second == affix, first) if token.startswith("+") else (first == affix, second)
            rates = np.zeros(len(totals))
            rates[stems[beside]] = counts.tables[1].counts[beside] / totals[stems[beside]]
            limit = max(rates[seeds].mean() + DEVIATIONS * rates[seeds].std(), LEAST_LIMIT)
            found.update(counts.tokens[stem] for stem in np.flatnonzero(rates > limit))
        return found

    def sort(self, stems: Iterable[str], counts: NgramCounts, least: int) -> dict[str, list[str]]:
        """The stems that are "accepted", and those that each of FILTERS is the first to reject."""
        frequencies, clingy = counts.frequencies(), self._clingy(counts, least)
        verdicts: dict[str, list[str]] = {name: [] for name in ("accepted", *FILTERS)}
        for stem in stems:
            if frequencies.get(stem, 0) < least:
                verdicts["frequency"].append(stem)
            elif stem.startswith(self.openings) or stem.endswith(self.endings):
                verdicts["affix"].append(stem)
            else:
                verdicts["context" if stem in clingy else "accepted"].append(stem)
        return verdicts
