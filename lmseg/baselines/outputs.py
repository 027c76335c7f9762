"""Lines up another tool's output with the test's tokens."""

from collections.abc import Sequence
from itertools import islice

from lmseg.baselines.task import Rows, Sentence, Task
from lmseg.errors import LmsegError

AHEAD = 30  # tokens that the two may drift apart
ANCHOR = 2  # tokens that must then agree
LEAST_MATCHED = 0.8


def _back_in_step(ours: list[str], theirs: list[str], here: int, there: int) -> tuple[int, int]:
    """The fewest tokens to skip on each side. If nothing near agrees, one each."""
    for distance in range(1, AHEAD):
        for skip in range(distance + 1):
            one, other = here + skip, there + distance - skip
            if ours[one : one + ANCHOR] == theirs[other : other + ANCHOR]:
                return skip, distance - skip
    return 1, 1


def read_output(task: Task, path: str, test: Sequence[Sentence]) -> tuple[Rows, int]:
    """Its labels for the test, and how many tokens it lacks. Those are their own labels."""
    given = [pair for sentence in task.read_output(path) for pair in zip(*sentence, strict=True)]
    labels = [token for sentence in test for token in sentence.tokens]
    ours = [task.alphabet.fold(task.letters(token)) for token in labels]
    theirs = [task.alphabet.fold(task.letters(token)) for token, _ in given]
    here = there = matched = lacking = 0
    while here < len(ours) and there < len(theirs):
        same = ours[here] == theirs[there]
        step, other_step = (1, 1) if same else _back_in_step(ours, theirs, here, there)
        if step == other_step == 1:  # the same word, if perhaps respelt
            labels[here] = given[there][1]
        else:
            lacking += step
        here, there, matched = here + step, there + other_step, matched + same
    if matched < LEAST_MATCHED * len(ours):
        raise LmsegError(
            f"{path}: has only {matched:,} of the test's {len(ours):,} tokens. Give the tool's output for "
            "the whole test text, in order."
        )
    rest = iter(labels)
    return [list(islice(rest, len(each.tokens))) for each in test], lacking + max(len(ours) - here, 0)
