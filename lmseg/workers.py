"""Runs a function over a stream in other processes, keeping the order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from lmseg.errors import LmsegError

Result = TypeVar("Result")


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _start_worker(setup: Callable[..., None] | None, arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if setup is not None:
        setup(*arguments)


@contextmanager
def local_workers(jobs: int, setup: Callable[..., None] | None = None, *arguments: Any) -> Iterator[Executor]:
    """Processes that each call `setup` first, and that end with this one, however it ends."""
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(setup, arguments))
    try:
        yield pool
    except BrokenExecutor:
        raise LmsegError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    executor: Executor, function: Callable[..., Result], items: Iterable[Any], ahead: int, *arguments: Any
) -> Iterator[Result]:
    """Like `map`, reading only so far `ahead`. The `arguments` follow each item."""
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(executor.submit(function, item, *arguments))
        while pending and (len(pending) > ahead or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
