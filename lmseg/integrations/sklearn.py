"""Analyzers for scikit-learn's text vectorizers. They can be pickled, and so cloned and sent to workers."""

from dataclasses import dataclass, field
from functools import partial

from lmseg.engine import Engine, load


@dataclass(frozen=True)
class Analyzer:
    """The tokens that `lmseg decode` prints, by default in the `d3` scheme. Markers tell ك+ from +ك."""

    engine: Engine = field(default_factory=partial(load, scheme="d3"))

    def __call__(self, text: str) -> list[str]:
        return self.engine.decode(text).split()


@dataclass(frozen=True)
class StemAnalyzer:
    """The stems that `lmseg stem` prints, by default with `--search`."""

    engine: Engine = field(default_factory=load)
    search: bool = True

    def __call__(self, text: str) -> list[str]:
        return str(self.engine.stem(text, search=self.search)).split()
