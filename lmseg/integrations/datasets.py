"""A function for Hugging Face's `Dataset.map`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from lmseg import __version__
from lmseg.engine import Engine, load
from lmseg.errors import LmsegError
from lmseg.formats.reading import file_digest

JOBS: dict[str, Callable[..., str | list[str]]] = {
    "decode": Engine.decode,
    "tag": Engine.tag_text,
    "stem": lambda engine, text, **options: str(engine.stem(text, **options)),
    "standardize": lambda engine, text, **options: str(engine.standardize(text, **options)),
    "sentences": lambda engine, text, **options: [each.text for each in engine.sentences(text, **options)],
}


class Mapper:
    """Does a command's job on one column of a row or of a batch. The options go to the engine's call.

    `datasets` names its cache by this object's pickle, which holds all that the result depends on.
    """

    def __init__(
        self,
        job: str = "decode",
        column: str = "text",
        output: str | None = None,
        engine: Engine | None = None,
        **options: Any,
    ) -> None:
        if job not in JOBS:
            raise LmsegError(f"No job is named {job!r}. Use one of: {', '.join(JOBS)}.")
        self.job, self.column, self.output = job, column, output or f"{column}_{job}"
        self.engine = engine or load()
        self.options = dict(sorted(options.items()))
        self.versions = [__version__, *_user_checksums(self.engine)]
        self._apply("")  # a bad option fails here, and not in a worker

    def _apply(self, text: str | None) -> str | list[str] | None:
        return None if text is None else JOBS[self.job](self.engine, text, **self.options)

    def __call__(self, rows: Mapping[str, Any]) -> dict[str, Any]:
        value = rows[self.column]
        return {self.output: list(map(self._apply, value)) if isinstance(value, list) else self._apply(value)}


def _user_checksums(engine: Engine) -> list[str]:
    """Of the user's lexicon, rules and n-gram file. The engine's own pickle has the model's."""
    checksums = []
    for path in map(Path, engine.files()):
        if path.parent != engine.model.folder or path.suffix != ".npy":
            checksums.append(file_digest(path))
    return sorted(checksums)
