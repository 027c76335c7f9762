"""Stems text with one set of options."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, NamedTuple

from lmseg.morphology import rulebook
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.stemmer import Stemmer
from lmseg.text.passages import Spacer, passages
from lmseg.text.protection import Spans
from lmseg.text.words import Stem


@cache
def homographs() -> dict[str, Any]:
    return rulebook.parse(rulebook.LEXICONS / "stemming" / "homographs.toml")


class Stemming(NamedTuple):
    """`prepare` gives a passage in Arabic script with its protected spans, and `in_script` turns it back."""

    decoder: Decoder
    stemmer: Stemmer
    context: bool
    prepare: Callable[[str], tuple[str, Spans]]
    in_script: Callable[[str], str]
    lock: AbstractContextManager[Any]

    def _read(self, part: str) -> Passage:
        read = self.decoder.settled if self.context else self.decoder.look_up
        return read(*self.prepare(part), False)

    def text(self, text: str) -> str:
        spacer, parts = Spacer(), []
        for _, part in passages(text):
            with self.lock:
                parts.append(spacer.add(self.stemmer.lines(self._read(part), self.context)))
        return self.in_script("".join(parts))

    def views(self, text: str) -> Iterator[Stem]:
        for offset, part in passages(text):
            with self.lock:
                found = self.stemmer.stems(self._read(part), text, offset, self.context, self.in_script)
            yield from found
