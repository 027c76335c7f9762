"""Error rates, boundary scores and confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from os.path import commonprefix
from typing import Any

import numpy as np

from lmseg.evaluation.gold import Pieces, comparable
from lmseg.evaluation.segmenter import Verdict
from lmseg.morphology.grammar import Grammar

RESAMPLES = 1000
SHUFFLES = 9999


def boundaries(word: str, pieces: Pieces) -> set[int]:
    """Where the pieces cut the word as written, whatever letters they restore."""
    joined = "".join(pieces)
    cuts = list(accumulate(map(len, pieces[:-1])))
    if len(joined) == len(word):
        return set(cuts)
    # The start that both share is matched first, or للاجئين would be found whole inside ل+اللاجئين.
    same = len(commonprefix([joined, word]))  # noqa: RUF071
    blocks = SequenceMatcher(None, joined[same:], word[same:]).get_opcodes()
    moved = {
        same + min(new_start + cut - same - start, new_end)
        for cut in cuts
        for _, start, end, new_start, new_end in blocks
        if start <= cut - same < end
    }
    return {cut for cut in cuts if cut < same} | moved - {0, len(word)}


def f_scores(shared: int, expected: int, found: int) -> dict[str, float]:
    """Percentages, from how many things the gold has, how many were found, and how many of those agree."""
    return {
        "precision": 100 * shared / found if found else 100.0,
        "recall": 100 * shared / expected if expected else 100.0,
        "f1": 200 * shared / (found + expected) if found + expected else 100.0,
    }


def interval(wrong: Sequence[int], totals: Sequence[int]) -> tuple[float, float]:
    """A 95% interval for a percentage, from resampling the sentences that the counts come from."""
    errors, sizes = np.array(wrong), np.array(totals)
    generator = np.random.default_rng(0)
    rates = []
    for _ in range(RESAMPLES):
        picked = generator.integers(len(sizes), size=len(sizes))
        rates.append(100 * errors[picked].sum() / max(sizes[picked].sum(), 1))
    low, high = np.percentile(rates, [2.5, 97.5])
    return float(low), float(high)


def paired_test(first: Sequence[tuple[int, int]], second: Sequence[tuple[int, int]]) -> float:
    """The two-sided p of the gap between two percentages, given each sentence's hits and total.

    By approximate randomization: the two systems swap the counts of random sentences.
    """
    ours, theirs = np.array(first), np.array(second)
    changes = (theirs - ours)[(ours != theirs).any(axis=1)]
    swapped = np.zeros((SHUFFLES + 1, 2))  # the first row swaps nothing
    generator = np.random.default_rng(0)
    for change in changes:
        swapped[1:] += generator.integers(2, size=(SHUFFLES, 1)) * change
    one, other = ours.sum(axis=0) + swapped, theirs.sum(axis=0) - swapped
    gaps = abs(one[:, 0] / one[:, 1].clip(1) - other[:, 0] / other[:, 1].clip(1))
    return float(np.mean(gaps >= gaps[0] - 1e-12))


def error_rate(verdicts: Sequence[Verdict]) -> float:
    """E: the percentage of words that are not cut exactly as the gold is."""
    return 100 * sum(not each.right for each in verdicts) / max(len(verdicts), 1)


def clitic_error(verdicts: Sequence[Verdict], grammar: Grammar) -> float:
    """E, counting only what every scheme cuts alike: no article, inflection, ي or نا."""
    fold, rules = grammar.alphabet.fold, grammar.rules
    proclitics = {
        fold(a["form"]) for a in rules["prefix"].values() if a["kind"] not in ("article", "imperfect")
    }
    inflections = {fold(a["form"]) for a in rules["suffix"].values() if a["kind"] != "pronoun"}
    pronouns = {fold(a["form"]) for a in rules["suffix"].values()} - inflections

    def clitics(pieces: Pieces) -> tuple[Pieces, str]:
        leading = tuple(takewhile(proclitics.__contains__, pieces[:-1]))
        return leading, pieces[-1] if len(pieces) > 1 and pieces[-1] in pronouns else ""

    return 100 * sum(clitics(each.gold) != clitics(each.found) for each in verdicts) / max(len(verdicts), 1)


def summarize(verdicts: Sequence[Verdict], grammar: Grammar, most_errors: int = 10) -> dict[str, Any]:
    shared = expected = found = 0
    for verdict in verdicts:
        word = "".join(comparable([verdict.word], grammar.alphabet))
        gold, ours = boundaries(word, verdict.gold), boundaries(word, verdict.found)
        shared, expected, found = shared + len(gold & ours), expected + len(gold), found + len(ours)
    sizes = Counter(each.sentence for each in verdicts)
    wrong = Counter(each.sentence for each in verdicts if not each.right)
    errors = Counter((each.gold, each.found) for each in verdicts if not each.right)
    summary: dict[str, Any] = {
        "words": len(verdicts),
        "error": error_rate(verdicts),
        "clitic_error": clitic_error(verdicts, grammar),
        "no_candidate": sum(not each.possible for each in verdicts),
        "interval": interval([wrong[sentence] for sentence in sizes], list(sizes.values())),
        **f_scores(shared, expected, found),
        "commonest_errors": [
            {"count": count, "gold": "+".join(gold), "found": "+".join(ours)}
            for (gold, ours), count in errors.most_common(most_errors)
        ],
    }
    for name, known in (("known", True), ("unknown", False)):
        group = [each for each in verdicts if each.known == known]
        summary[name] = {"words": len(group), "error": error_rate(group)}
    return summary
