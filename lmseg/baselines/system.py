"""The protocol that a system follows."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from lmseg.baselines.task import Rows, Sentence, Task


class System(ABC):
    """`train` runs in one process and saves to `folder`; `load` and `predict` run in another.

    The first line of a subclass's docstring describes it in the results.
    """

    name: str = ""  # a user's system is named after its class
    source: str = ""  # FILE.py:CLASS, which `compare` fills in for a user's system
    needs: tuple[str, ...] = ()  # modules that may not be installed
    reads: tuple[str, ...] = ("train",)  # of train, raw and tune
    base: "type[System] | None" = None  # is trained first, and saved beside this one
    pretrained: bool = False
    scheme: str = ""  # a segmenter's own, if it does not learn the corpus's
    defaults: Mapping[str, float] = {}

    def __init__(self, task: Task, folder: Path, settings: Mapping[str, float]) -> None:
        self.task = task
        self.folder = folder
        self.settings: dict[str, Any] = {**self.defaults, **settings}
        self.facts: dict[str, Any] = {}  # about the training, for the results
        self.threads = int(os.environ.get("OMP_NUM_THREADS", 1))

    def train(self) -> None:  # noqa: B027
        """Learn from `examples()`, and save."""

    def load(self) -> None:  # noqa: B027
        """Read what `train` saved."""

    @abstractmethod
    def predict(self, sentences: Rows) -> Rows:
        """One label for each token."""

    def run(self, lines: Iterable[str]) -> list[str]:
        """What `predict` makes of each line of new text."""
        rows = list(map(self.task.tokens, lines))
        found = iter(self.predict([row for row in rows if row]))
        return [self.task.show(row, next(found)) if row else "" for row in rows]

    def examples(self, paths: Iterable[str] | None = None) -> list[Sentence]:
        """The training sentences. A setting `words` stops at that many, shared among the files."""
        files = list(self.task.setup.train if paths is None else paths)
        readers = [self.task.read(path) for path in files]
        sentences: list[list[Sentence]] = [[] for _ in files]
        sizes = dict.fromkeys(range(len(files)), 0)
        total, most = 0, self.settings.get("words", float("inf"))
        while sizes and total < most:
            least = min(sizes, key=sizes.__getitem__)
            if sentence := next(readers[least], None):
                sentences[least].append(sentence)
                sizes[least] += len(sentence.tokens)
                total += len(sentence.tokens)
            else:
                del sizes[least]
        self.facts["tokens read"] = total
        return list(chain.from_iterable(sentences))

    def base_folder(self) -> Path:
        assert self.base is not None
        return self.folder.with_name(self.base.name)

    def save(self, value: Any, name: str = "model") -> None:
        (self.folder / f"{name}.json").write_text(json.dumps(value, ensure_ascii=False), "utf-8")

    def saved(self, name: str = "model") -> Any:
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def report(self, message: str) -> None:
        print(f"  {self.folder.name}: {message}", file=sys.stderr, flush=True)
