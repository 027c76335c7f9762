"""What `lmseg.load()` returns."""

import os
from collections.abc import Iterable
from typing import Any

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source
from lmseg.model.store import BUNDLED, Model
from lmseg.segmenter.engine import Options
from lmseg.spelling.engine import SpellingEngine
from lmseg.tagger.engine import TaggingEngine


def load(
    model: Source | None = None,
    *,
    scheme: str = "lee",
    scorer: str = "full",
    rules: Source | None = None,
    lexicon: Source | None = None,
    lm: Source | None = None,
    protect: str | Iterable[str] = (),
    keep_marks: bool = False,
    buckwalter: str | None = None,
) -> "Engine":
    """Open a model: a folder, the name of a bundled one, or the default.

    The other arguments are the options of `lmseg decode`. Raises `LmsegError` for a bad one.
    """
    patterns = (protect,) if isinstance(protect, str) else tuple(protect)
    paths = _absolute(rules), _absolute(lexicon), _absolute(lm)
    return Engine(Model(model), Options(scheme, scorer, *paths, patterns, keep_marks, buckwalter))


def _absolute(path: Source | None) -> str | None:
    """A path that a copy of the engine can open from any folder."""
    if path is None:
        return None
    return os.path.abspath(path) if os.path.exists(path) else os.fspath(path)


def _reopen(folder: str | None, checksum: str, options: tuple[Any, ...]) -> "Engine":
    model = Model(folder)
    if model.checksum != checksum:
        raise LmsegError(f"{model.folder}: the model has changed since it was loaded. Load it again.")
    return Engine(model, Options(*options))


class Engine(SpellingEngine, TaggingEngine):
    """A model and its options. Threads may share one, and a pickle holds only where the model is."""

    def __reduce__(self) -> tuple[Any, ...]:
        folder = self.model.folder
        name = folder.name if folder.parent == BUNDLED else str(folder)
        return _reopen, (name, self.model.checksum, tuple(self.options))

    def __repr__(self) -> str:
        return f"<lmseg.Engine {self.model.folder.name} {self.options.scheme}>"
