"""The `lmseg` command, and how it ends."""

import importlib
import os
import signal
import sys
from typing import NoReturn

import click

from lmseg import __version__
from lmseg.errors import LmsegError

# Each command, and its module in this package.
COMMANDS = {
    "decode": "decode",
    "join": "decode",
    "explain": "explain",
    "train": "train",
    "acquire": "acquire",
    "evaluate": "evaluate",
    "info": "model",
    "export": "model",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"lmseg.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="lmseg %(version)s")
def lmseg() -> None:
    """Segment Arabic text.

    \b
    Example:
      lmseg decode --scheme atb news.txt -o news.seg
    """


def _stop(number: int, _: object) -> NoReturn:
    """Unwind, so that temporary files and workers are cleaned up, and end without a word."""
    sys.exit(128 + number)


def run(*command: str) -> NoReturn:
    # No job here multiplies large matrices, and idle threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGINT", "SIGTERM"):
        signal.signal(getattr(signal, name), _stop)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        lmseg([*command, *sys.argv[1:]], prog_name="lmseg")
    except LmsegError as error:
        sys.exit(f"lmseg: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"lmseg: {place}{error.strerror or error}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes it again
        sys.exit(1)
    except MemoryError:
        sys.exit("lmseg: out of memory.")
    sys.exit(0)
