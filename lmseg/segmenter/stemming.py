"""Stems text with one set of options."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, NamedTuple

from lmseg.formats.toml import read_toml
from lmseg.morphology import rulebook
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.stemmer import Stemmer
from lmseg.segmenter.views import Viewer
from lmseg.text.passages import passages, spaced
from lmseg.text.protection import Spans
from lmseg.text.table import Table


@cache
def homographs() -> dict[str, Any]:
    return read_toml(rulebook.LEXICONS / "stemming" / "homographs.toml")


class Stemming(NamedTuple):
    """`prepare` gives a passage in Arabic script with its protected spans."""

    decoder: Decoder
    stemmer: Stemmer
    context: bool
    prepare: Callable[[str], tuple[str, Spans]]
    viewer: Viewer  # of the stemmer
    lock: AbstractContextManager[Any]

    def _read(self, part: str) -> Passage:
        read = self.decoder.settled if self.context else self.decoder.look_up
        return read(*self.prepare(part), False)

    def text(self, text: str) -> str:
        parts = []
        for _, part in passages(text):
            with self.lock:
                parts.append(self.stemmer.lines(self._read(part), self.context))
        return self.viewer.in_script(spaced(parts))

    def tables(self, text: str) -> Iterator[Table]:
        """Each word has one piece, its stem."""
        for offset, part in passages(text):
            with self.lock:
                passage = self._read(part).detach()
                table = self.stemmer.kept(self.viewer.table(passage, text, offset), passage, self.context)
            yield table
