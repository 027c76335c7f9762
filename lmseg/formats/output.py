"""Writes output so that a failed run damages nothing."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from xopen import xopen

from lmseg.errors import LmsegError
from lmseg.formats.reading import STDIN, Source


def _refuse_input(path: Source, inputs: Iterable[Source]) -> None:
    for source in inputs:
        with suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno()) if source == STDIN else os.stat(source)
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(path)):
                break
    else:
        return
    raise LmsegError(f"{os.fspath(path)} is also an input, and would be lost. Name another output.")


@contextmanager
def replacing(path: Source) -> Iterator[Path]:
    """A temporary path that takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise LmsegError(f"{os.fspath(path)}: its folder does not exist. Create it first.")
    temporary = target.with_name(f".part{os.getpid()}-{target.name[-200:]}")
    try:
        yield temporary
        if target.exists():
            shutil.copymode(target, temporary)
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def open_output(path: Source | None, inputs: Iterable[Source] = ()) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears only when complete, compressed as its name says."""
    if path is None or path == STDIN:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:
            yield device
    else:
        _refuse_input(path, inputs)
        with replacing(path) as temporary, xopen(temporary, "wb", threads=0) as stream:
            if os.path.exists(path):
                shutil.copymode(path, temporary)  # a private file stays private while it is written
            yield stream
