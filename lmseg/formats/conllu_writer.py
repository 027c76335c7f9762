"""Writes words as CoNLL-U. A word's own row holds its source text; a piece's row, its form."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from lmseg.formats.page import CONFIDENCE, INDEX, LABEL, NOTE, OFFSET, Page, stencil
from lmseg.text.table import Cut, Label, Table

Heading = tuple[int, int, str]  # where a sentence starts, where its line starts, and its comments
_UNTAGGED = "_\t_\t_"


def tag_cells(label: Label) -> tuple[str, str, str]:
    """UPOS, XPOS and FEATS."""
    tag, upos, features = label
    return upos or "_", "_" if tag == upos else tag, features or "_"


@lru_cache(100_000)
def _tagged(label: Label) -> bytes:
    return "\t".join(tag_cells(label)).encode()


def _cell(text: str) -> str:
    return unicodedata.normalize("NFC", text if text.isalpha() else " ".join(text.split())) or "_"


def _row(index: str, form: str, tags: str, notes: str, left: int, right: int) -> str:
    return (
        f"{index}\t{_cell(form)}\t_\t{tags}\t_\t_\t_\t{notes}|TokenRange={OFFSET}{left};:{OFFSET}{right};\n"
    )


def _stencil(cut: Cut) -> bytes:
    if cut.size == 1:
        _, form, _, _, _ = cut.pieces[0]
        norm = f"|Norm={_cell(form)}" if form != cut.text and form.isalpha() else ""
        notes = f"Confidence={CONFIDENCE}{norm}{NOTE}"
        return stencil(_row(f"{INDEX};", cut.text, f"{LABEL};", notes, 0, cut.length))
    span = f"{INDEX};-{INDEX}{cut.size - 1};"
    rows = [_row(span, cut.text, _UNTAGGED, f"Confidence={CONFIDENCE}{NOTE}", 0, cut.length)]
    for place, (_, form, kind, left, right) in enumerate(cut.pieces):
        rows.append(_row(f"{INDEX}{place};", form, f"{LABEL}{place};", f"Kind={kind}", left, right))
    return stencil("".join(rows))


class ConlluWriter:
    """A sentence's text comes before its rows, so it goes straight to `done`, while the `rows` wait."""

    def __init__(self, source: str, headings: list[Heading]) -> None:
        self.source = source
        self.headings = headings
        self.sentence = -1
        self.following = 0  # where the next sentence starts
        self.origin = 0
        self.spaced = False  # whether white space follows the last word
        self.done, self.rows = Page(), Page()
        self.rows.blank = _UNTAGGED.encode()

    def close(self) -> None:
        if self.rows.size:
            self.rows.add(b"\n")
            self.done.add(b"\n")
            self.done.add(self.rows.take())

    def _open(self, position: int) -> None:
        while self.following <= position:
            self.sentence += 1
            is_last = self.sentence + 1 == len(self.headings)
            self.following = len(self.source) if is_last else self.headings[self.sentence + 1][0]
        _, self.origin, comments = self.headings[self.sentence]
        self.done.add(f"{comments}# text = ".encode())
        self.rows.index, self.spaced = 1, False

    def add(self, table: Table) -> None:
        rows, count = self.rows, len(table.cuts)
        rows.labels, rows.piece = None if table.labels is None else list(map(_tagged, table.labels)), 0
        for number in range(count):
            cut, start = table.cuts[number], table.starts[number]
            if start >= self.following:
                self.close()
                self._open(start)
            if cut.conllu is None:
                cut.cell, cut.conllu = _cell(cut.text).encode(), _stencil(cut)
            # The text is built from the tokens, since a validator compares it with them.
            if self.spaced:
                self.done.add(b" ")
            self.done.add(cut.cell)
            # A passage ends at white space.
            self.spaced = number + 1 == count or self._has_space(start + cut.length, table.starts[number + 1])
            rows.note = b"" if self.spaced else b"|SpaceAfter=No"
            rows.start, rows.confidence = start - self.origin, table.confidences[number]
            rows.fill(cut.conllu)
            rows.index += cut.size
            rows.piece += cut.size

    def _has_space(self, start: int, end: int) -> bool:
        while start < end and not self.source[start].isspace():
            start += 1
        return start < end

    def take(self) -> bytes:
        return self.done.take()


def _sentences(source: str, headings: list[Heading], tables: Iterable[Table]) -> Iterator[bytes]:
    writer = ConlluWriter(source, headings)
    for table in tables:
        writer.add(table)
        yield writer.take()
    writer.close()
    yield writer.take()


def conllu_lines(
    source: str, number: int, spans: Iterable[tuple[int, int]], tables: Iterable[Table]
) -> Iterator[bytes]:
    """A sentence for each span, named by its line's number; several in line 7 are 7-1, 7-2 and so on."""
    placed, seen, origin = [], 0, 0
    for start, _ in spans:
        origin = source.rfind("\n", seen, start) + 1 or origin
        number, seen = number + source.count("\n", seen, start), start
        placed.append((number, start, origin))
    headings = []
    for number, group in groupby(placed, itemgetter(0)):
        line = list(group)
        for place, (_, start, origin) in enumerate(line, 1):
            headings.append((start, origin, f"# sent_id = {number}{f'-{place}' if len(line) > 1 else ''}\n"))
    return _sentences(source, headings, tables)


def conllu_alternative(line: str, name: str, score: float, tables: Iterable[Table]) -> Iterator[bytes]:
    return _sentences(line, [(0, 0, f"# sent_id = {name}\n# score = {score:.3f}\n")], tables)
