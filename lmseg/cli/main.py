"""The `lmseg` command, and how it ends."""

import importlib
import os
import signal
import sys
from typing import Any, NoReturn

import click

from lmseg import __version__
from lmseg.errors import LmsegError

# Each command, as a module of this package and a name in it.
COMMANDS = {
    "decode": "decode.decode",
    "join": "decode.join",
    "explain": "explain.explain",
    "tag": "tagger.tag",
    "standardize": "spelling.standardize",
    "stem": "stem.stem",
    "sentences": "sentences.sentences",
    "train": "main.train",
    "acquire": "acquire.acquire",
    "evaluate": "main.evaluate",
    "compare": "compare.compare",
    "info": "model.info",
    "export": "model.export",
}
TASKS = ("segmenter", "tagger", "spelling", "sentences")


class Commands(click.Group):
    """Imports a command only when it is asked for."""

    def __init__(self, table: dict[str, str], **settings: Any) -> None:
        super().__init__(**settings)
        self.table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.table)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.table:
            return None
        module, name = self.table[cmd_name].split(".")
        command: click.Command = getattr(importlib.import_module(f"lmseg.cli.{module}"), name)
        return command


@click.group(cls=Commands, table={task: f"{task}.train" for task in TASKS})
def train() -> None:
    """Train a part of a model.

    \b
    Example:
      lmseg train segmenter gold.tsv --scheme farasa -o my-model
    """


@click.group(cls=Commands, table={task: f"{task}.evaluate" for task in TASKS} | {"stem": "stem.evaluate"})
def evaluate() -> None:
    """Score a model against gold data.

    \b
    Example:
      lmseg evaluate segmenter dev.tsv --scheme farasa
    """


@click.group(cls=Commands, table=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="lmseg %(version)s")
def lmseg() -> None:
    """Segment, tag, stem and standardize Arabic text, and find its sentences.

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
