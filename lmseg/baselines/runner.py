"""Trains and runs systems, each step in its own process, and keeps what is done for the next run."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from lmseg import __version__
from lmseg.baselines.saved import read_record, read_sealed, seal, write_record
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows, Setup
from lmseg.formats.reading import file_digest

Record = dict[str, Any]

THREAD_LIMITS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")
# glibc would return each large tensor to the kernel, and a network would spend half its time on page faults.
KEEP_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 32)}
WATCH = 0.02  # seconds between readings of a worker's memory


class Failure(Exception):
    """A system's step went wrong. The others go on."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def in_own_process(request: Record, folder: Path, threads: int) -> Record:
    """The worker's reply, with its peak memory."""
    reply = folder / "reply.json"
    reply.unlink(missing_ok=True)
    line = json.dumps({**request, "folder": str(folder), "reply": str(reply)}) + "\n"
    environment = {**os.environ, **dict.fromkeys(THREAD_LIMITS, str(threads))}
    if "plan" in request:
        environment |= KEEP_MEMORY
    command = [sys.executable, "-P", "-m", "lmseg.baselines.worker"]
    peak = 0
    # What a library prints must not get into the table. Ctrl-C goes to this process, which ends the worker.
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=2, env=environment, start_new_session=True
    )
    assert worker.stdin is not None
    with suppress(BrokenPipeError, psutil.NoSuchProcess), worker:
        try:
            worker.stdin.write(line.encode())
            worker.stdin.flush()
            watched = psutil.Process(worker.pid)
            while worker.poll() is None:
                peak = max(peak, watched.memory_info().rss)
                time.sleep(WATCH)
        finally:
            worker.kill()
    record = read_record(reply)
    reply.unlink(missing_ok=True)
    if not record:
        raise Failure(f"its process ended with status {worker.returncode}")
    if "error" in record:
        raise Failure(f"{record['error']} (see systems/{folder.name}/error.txt)")
    return {**record, "megabytes": peak / 1e6}


class Runner:
    def __init__(
        self,
        setup: Setup,
        folder: Path,
        settings: Mapping[str, Mapping[str, float]],
        threads: int,
        report: Callable[[str], None],
    ) -> None:
        self.setup = setup
        self.folder = folder.resolve() / "systems"
        self.settings = settings
        self.threads = threads
        self.report = report
        self._digest = cache(file_digest)

    def train(self, system: type[System]) -> list[Record]:
        """The records of its bases and itself. Each is trained again only if something it uses changed."""
        bases = self.train(system.base) if system.base else []
        folder = self.folder / system.name
        settings = {**system.defaults, **self.settings.get(system.name, {})}
        setup = asdict(self.setup)
        files = {use: [self._digest(path) for path in setup[use]] for use in system.reads}
        code = self._digest(system.source.rpartition(":")[0]) if system.source else ""
        options = {name: value for name, value in setup.items() if name not in ("train", "raw", "tune")}
        key = digest([__version__, code, options, files, settings, [base["key"] for base in bases]])
        record = read_sealed(folder)
        if record.get("key") != key:
            self.report(f"{system.name}: training")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            plan = {"system": system.source or system.name, "setup": setup, "settings": settings}
            record = {"key": key, **plan, **in_own_process({"plan": plan}, folder, self.threads)}
            seal(folder, record)
        return [*bases, record]

    def predict(self, system: type[System], sentences: Rows) -> Record:
        """On one thread, so that speeds compare."""
        path = self.folder / system.name / f"found-{digest(sentences)}.json"
        record = read_record(path)
        if not record:
            self.report(f"{system.name}: testing")
            record = in_own_process({"sentences": sentences}, path.parent, 1)
            write_record(path, record)
        return record
