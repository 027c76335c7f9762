"""Writes words as JSON Lines. Output comes in parts, so that a huge line needs no huge string."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lmseg.formats.page import CONFIDENCE, LABEL, OFFSET, Page, stencil
from lmseg.text.table import FUNCTION, Cut, Label, Table

_encode = json.JSONEncoder(ensure_ascii=False).encode
# JSON allows these in a string, but many line readers break at them.
_BREAKS = ("\x85", "\u2028", "\u2029")


def quote(text: str) -> str:
    if text.isalpha():
        return f'"{text}"'
    quoted: str = _encode(text)
    for character in _BREAKS:
        if character in quoted:
            quoted = quoted.replace(character, f"\\u{ord(character):04x}")
    return quoted


def _word_stencil(cut: Cut) -> bytes:
    morphemes = [
        f'{{"text": {quote(text)}, "form": {quote(form)}, "kind": {quote(kind)}, '
        f'"start": {OFFSET}{left};, "end": {OFFSET}{right};{LABEL}{place};}}'
        for place, (text, form, kind, left, right) in enumerate(cut.pieces)
    ]
    return stencil(
        f'{{"text": {quote(cut.text)}, "start": {OFFSET};, "end": {OFFSET}{cut.length};, '
        f'"confidence": {CONFIDENCE}, "morphemes": [{", ".join(morphemes)}]}}'
    )


def _stem_stencil(cut: Cut) -> bytes:
    text, form, kind, left, right = cut.pieces[0]
    return stencil(
        f'{{"text": {quote(text)}, "form": {quote(form)}, "start": {OFFSET}{left};, "end": {OFFSET}{right};, '
        f'"word_start": {OFFSET};, "word_end": {OFFSET}{cut.length};, '
        f'"function": {"true" if kind == FUNCTION else "false"}}}'
    )


_STENCILS = {"words": _word_stencil, "stems": _stem_stencil}


@lru_cache(100_000)
def _members(label: Label) -> bytes:
    tag, upos, features = label
    return f', "tag": {quote(tag)}, "upos": {quote(upos)}, "feats": {quote(features)}'.encode()


class JsonWriter:
    """Writes the words of the line from `origin` to `end` of the source, and then opens the next."""

    def __init__(self, source: str, end: int, name: str = "words") -> None:
        self.source = source
        self.name = name
        self.origin, self.end = 0, end
        self.count = 0  # of the line's words so far
        self.page = Page()

    def reach(self, position: int) -> None:
        while self.end < position:
            if self.end >= 0:
                self.page.add(b"]}\n")
            self.origin, self.count = self.end + 1, 0
            if self.origin == len(self.source):
                return
            self.end = self.source.index("\n", self.origin)
            line = quote(self.source[self.origin : self.end])
            self.page.add(f'{{"text": {line}, "{self.name}": ['.encode())

    def add(self, table: Table) -> None:
        page = self.page
        page.labels, page.piece = None if table.labels is None else list(map(_members, table.labels)), 0
        for number in range(len(table.cuts)):
            cut, start = table.cuts[number], table.starts[number]
            self.reach(start)
            if cut.json is None:
                cut.json = _STENCILS[self.name](cut)
            if self.count:
                page.add(b", ")
            self.count += 1
            page.start, page.confidence = start - self.origin, table.confidences[number]
            page.fill(cut.json)
            page.piece += cut.size

    def take(self) -> bytes:
        return self.page.take()


def json_lines(source: str, tables: Iterable[Table], name: str = "words") -> Iterator[bytes]:
    """An object with the words or the stems of each line of `source`, which ends with a line's end."""
    writer = JsonWriter(source, -1, name)
    for table in tables:
        writer.add(table)
        yield writer.take()
    writer.reach(len(source))
    yield writer.take()


def json_alternatives(line: str, ranked: Iterable[tuple[float, Iterable[Table]]]) -> Iterator[bytes]:
    yield f'{{"text": {quote(line)}, "nbest": ['.encode()
    for position, (score, tables) in enumerate(ranked):
        writer = JsonWriter(line, len(line))
        for table in tables:
            writer.add(table)
        yield b'%s{"score": %.3f, "words": [%s]}' % (b", " if position else b"", score, writer.take())
    yield b"]}\n"
