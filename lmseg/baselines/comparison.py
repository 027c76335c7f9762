"""A whole comparison: checks the request, runs each system, and writes the results."""

import inspect
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lmseg import __version__
from lmseg.baselines.catalog import obstacle, open_task
from lmseg.baselines.outputs import read_output
from lmseg.baselines.page import page
from lmseg.baselines.runner import Failure, Record, Runner
from lmseg.baselines.scores import score
from lmseg.baselines.system import System
from lmseg.baselines.task import Sentence, Setup, Task
from lmseg.errors import LmsegError
from lmseg.model.store import write_whole

MARK = ".lmseg-compare"
CHECKED = 20_000  # sentences of each training file, before any system starts


@contextmanager
def _claim(folder: Path) -> Iterator[None]:
    if not folder.parent.is_dir():
        raise LmsegError(f"{folder}: its folder does not exist. Create it first.")
    if folder.exists() and not (folder / MARK).exists() and any(folder.iterdir()):
        raise LmsegError(
            f"{folder} exists and is not a comparison, so it is left alone. Name another output."
        )
    folder.mkdir(exist_ok=True)
    (folder / MARK).touch()
    try:
        with FileLock(folder / ".lock", timeout=0):
            yield
    except Timeout:
        raise LmsegError(f"{folder}: another comparison is running there. Wait for it to end.") from None


def _read_test(task: Task, path: str) -> list[Sentence]:
    test = list(task.read(path))
    if not any(task.credit(token, gold, gold)[1] for each in test for token, gold in zip(*each, strict=True)):
        raise LmsegError(f"{path}: has nothing to score. Check that it is a gold file for this task.")
    return test


def _run(runner: Runner, system: type[System], tests: Sequence[list[Sentence]]) -> list[Record]:
    """What one system gives for each test."""
    steps = runner.train(system)
    common = {
        "about": inspect.cleandoc(system.__doc__ or "").partition("\n")[0],
        "pretrained": system.pretrained,
        "own_scheme": system.scheme if system.scheme != runner.setup.scheme else "",
        "train_seconds": sum(step["seconds"] for step in steps),
        "train_megabytes": max(step["megabytes"] for step in steps),
        "training": [{key: step[key] for key in ("system", "settings", "facts")} for step in steps],
    }
    runs = []
    for test in tests:
        run = runner.predict(system, [sentence.tokens for sentence in test])
        speed = sum(map(len, run["found"])) / max(run["seconds"], 1e-6)
        runs.append({**common, **run, "speed": speed})
    return runs


def compare(
    setup: Setup,
    tests: Sequence[str],
    systems: Sequence[type[System]],
    folder: Path,
    *,
    outputs: Sequence[str],
    settings: Mapping[str, Mapping[str, float]],
    threads: int,
    report: Callable[[str], None],
) -> dict[str, Any]:
    """Write and return the results. `outputs` are other tools' files for the first test."""
    for path in (*setup.train, *setup.raw, *setup.tune, *tests):
        if not os.path.isfile(path):
            raise LmsegError(f"{path} can be read only once, and every system needs it. Save it as a file.")
    task = open_task(setup)
    golds = [_read_test(task, path) for path in tests]
    for path in (*setup.train, *setup.tune):
        if not sum(1 for _ in islice(task.read(path), CHECKED)):
            raise LmsegError(f"{path}: has nothing to train on. Name another file.")
    runs: list[dict[str, Record]] = [{} for _ in tests]
    for path in outputs:
        found, lacking = read_output(task, path, golds[0])
        about = f"Another tool's output, which lacks {lacking:,} of the test's tokens."
        runs[0][path] = {"about": about, "found": found}
    results: dict[str, Any] = {"version": __version__, **asdict(setup), "measure": task.measure}
    results |= {"skipped": {}, "failed": {}}
    with _claim(folder):
        for number, gold in enumerate(golds, 1):
            text = "".join(" ".join(sentence.tokens) + "\n" for sentence in gold)
            write_whole(folder / f"input-{number}.txt", text.encode())
        runner = Runner(setup, folder, settings, threads, report)
        for system in systems:
            if reason := obstacle(system, setup):
                results["skipped"][system.name] = reason
                continue
            try:
                for table, run in zip(runs, _run(runner, system, golds), strict=True):
                    table[system.name] = run
            except Failure as failure:
                results["failed"][system.name] = str(failure)
                report(f"{system.name}: failed: {failure}")
        results["tests"] = [
            {"file": path, "tokens": sum(len(each.tokens) for each in gold), **score(task, gold, table)}
            for path, gold, table in zip(tests, golds, runs, strict=True)
        ]
        write_whole(folder / "results.json", json.dumps(results, ensure_ascii=False, indent=1).encode())
        write_whole(folder / "report.html", page(results).encode())
    return results
