"""Scores any function that restores spelling: on collapsed text, on good text, and on real errors."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from lmseg.errors import LmsegError
from lmseg.evaluation.metrics import f_scores
from lmseg.spelling.sets import ConfusionSets

Restorer = Callable[[str], str]  # from a line to the same line, respelt
Row = tuple[str, str]  # a word as written, and as corrected

SETS = ConfusionSets()
WORD = re.compile("[\u0621-\u063a\u0641-\u064a][\u0621-\u065f\u0670]*")


def letter_pairs(gold: str, found: str) -> Counter[tuple[str, str]]:
    """Each letter of the sets in a text, with the one that was found in its place."""
    if len(found) != len(gold):
        raise LmsegError(f"Restoring made {len(found):,} characters of {len(gold):,}. Change letters only.")
    return Counter((gold[position], found[position]) for position in SETS.positions(gold))


def letter_scores(pairs: Counter[tuple[str, str]]) -> dict[str, Any]:
    """Accuracy, and F1 for each letter. The macro-F1 is over the letters that occur."""
    classes = {}
    for letter in SETS.letters:
        hits = pairs[letter, letter]
        expected = sum(count for (gold, _), count in pairs.items() if gold == letter)
        found = sum(count for (_, ours), count in pairs.items() if ours == letter)
        if expected:
            classes[letter] = {"count": expected, **_rates(hits, expected, found)}
    return {
        "letters": pairs.total(),
        "accuracy": sum(pairs[letter, letter] for letter in classes) / max(pairs.total(), 1),
        "macro_f1": sum(each["f1"] for each in classes.values()) / max(len(classes), 1),
        "classes": classes,
    }


def _rates(hits: int, expected: int, found: int) -> dict[str, float]:
    return {name: percent / 100 for name, percent in f_scores(hits, expected, found).items()}


def _differences(gold: str, found: str) -> Iterator[Row]:
    if gold != found:
        yield from (
            pair for pair in zip(WORD.findall(gold), WORD.findall(found), strict=False) if pair[0] != pair[1]
        )


def _commonest(errors: Counter[Row], most: int) -> list[dict[str, Any]]:
    return [
        {"count": count, "gold": gold, "found": found} for (gold, found), count in errors.most_common(most)
    ]


def score_collapsed(restore: Restorer, lines: Iterable[str], most_errors: int = 10) -> dict[str, Any]:
    """Collapse well-spelt lines, and see how many letters come back."""
    pairs, errors = Counter[tuple[str, str]](), Counter[Row]()
    for line in lines:
        found = restore(SETS.collapse(line))
        pairs += letter_pairs(line, found)
        errors.update(_differences(line, found))
    return {**letter_scores(pairs), "commonest_errors": _commonest(errors, most_errors)}


def score_untouched(correct: Restorer, lines: Iterable[str], most_errors: int = 10) -> dict[str, Any]:
    """How many words of well-spelt lines are changed."""
    words, changes = 0, Counter[Row]()
    for line in lines:
        words += len(WORD.findall(line))
        changes.update(_differences(line, correct(line)))
    return {
        "words": words,
        "changed": changes.total(),
        "changed_per_1000": 1000 * changes.total() / max(words, 1),
        "commonest_errors": _commonest(changes, most_errors),
    }


def score_corrections(
    correct: Restorer, paragraphs: Iterable[list[Row]], most_errors: int = 10
) -> dict[str, Any]:
    """Whole words put right, among those whose only errors, if any, lie within the sets."""
    words = hits = expected = changed = 0
    errors = Counter[Row]()
    for rows in paragraphs:
        found = iter(WORD.findall(correct(" ".join(written for written, _ in rows))))
        for written, corrected in rows:
            typed, gold = WORD.findall(written), WORD.findall(corrected)
            ours = list(islice(found, len(typed)))
            if list(map(SETS.collapse, typed)) != list(map(SETS.collapse, gold)):
                continue
            for before, right, after in zip(typed, gold, ours, strict=True):
                words, expected, changed = (
                    words + 1,
                    expected + (before != right),
                    changed + (before != after),
                )
                hits += before != after == right
                errors[right, after] += right != after
    counts = {"words": words, "errors": expected, "changed": changed}
    return {**counts, **_rates(hits, expected, changed), "commonest_errors": _commonest(+errors, most_errors)}
