"""Scores the systems' labels for one test file, and sets them against each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from lmseg.baselines.task import Rows, Sentence, Task
from lmseg.evaluation.metrics import interval, paired_test

BLOCK = 100  # tokens: a longer sentence or document is resampled in parts
CONTEXT = 4  # tokens on each side of a disagreement
MOST_SHOWN = 200


def tallies(task: Task, test: Sequence[Sentence], found: Rows) -> list[tuple[int, int]]:
    """The hits and the total of each sentence."""
    credit, blocks = cache(task.credit), []
    for sentence, labels in zip(test, found, strict=True):
        credits = list(map(credit, *sentence, labels))
        for start in range(0, len(credits), BLOCK):
            hits, totals = zip(*credits[start : start + BLOCK], strict=True)
            blocks.append((sum(hits), sum(totals)))
    return blocks


def disagreements(task: Task, test: Sequence[Sentence], found: Mapping[str, Rows]) -> dict[str, Any]:
    """`found` has the best system first. Words that part the best systems lead, then the commonest."""
    answer = cache(task.answer)
    counts: Counter[tuple[str, ...]] = Counter()
    contexts = {}
    for (tokens, gold), *rows in zip(test, *found.values(), strict=True):
        for index, (token, *labels) in enumerate(zip(tokens, gold, *rows, strict=True)):
            case = (token, *(answer(token, label) for label in labels))
            if len(set(case[2:])) > 1 and any(task.credit(token, labels[0], each)[1] for each in labels):
                counts[case] += 1
                if case not in contexts:
                    contexts[case] = (
                        tokens[max(index - CONTEXT, 0) : index],
                        tokens[index + 1 : index + 1 + CONTEXT],
                    )

    def interest(case: tuple[str, ...]) -> tuple[int, int]:
        return next(rank for rank, each in enumerate(case[2:]) if each != case[2]), -counts[case]

    shown = [
        {
            "before": " ".join(contexts[case][0]),
            "word": case[0],
            "after": " ".join(contexts[case][1]),
            "count": counts[case],
            "gold": case[1],
            "found": dict(zip(found, case[2:], strict=True)),
        }
        for case in sorted(counts, key=interest)[:MOST_SHOWN]
    ]
    return {"tokens": counts.total(), "shown": shown}


def score(task: Task, test: Sequence[Sentence], runs: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
    """Each run has the labels that it `found`; its other entries are kept."""
    blocks = {name: tallies(task, test, run["found"]) for name, run in runs.items()}
    systems = []
    for name, run in runs.items():
        hits, totals = zip(*blocks[name], strict=True)
        systems.append(
            {
                "name": name,
                "score": 100 * sum(hits) / max(sum(totals), 1),
                "interval": interval(hits, totals),
                "figures": task.figures(test, run["found"]),
                "p": {},
                **{key: value for key, value in run.items() if key != "found"},
            }
        )
    systems.sort(key=lambda system: -system["score"])
    for one, other in combinations(systems, 2):
        one["p"][other["name"]] = other["p"][one["name"]] = paired_test(
            blocks[one["name"]], blocks[other["name"]]
        )
    ranked = {system["name"]: runs[system["name"]]["found"] for system in systems}
    return {"systems": systems, "disagreements": disagreements(task, test, ranked)}
