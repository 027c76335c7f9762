"""Reads segmented corpora: marked text, TSV and CoNLL-U."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source, read_lines, source_name

Lines = Iterable[tuple[int, str]]

_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){5,}")
_ARABIC = "\u0621-\u065f\u066e-\u06d3"
HEADERS = {"word", "words", "token", "tokens", "form", "surface"}
USUAL_MARKERS = ("#", "+")


class GoldWord(NamedTuple):
    """A word and its pieces. `text` is empty where a corpus gives only the pieces."""

    text: str
    pieces: tuple[str, ...]
    tags: tuple[str, ...] = ()
    features: tuple[str, ...] = ()


class BadLine(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")


@cache
def _cuts(markers: tuple[str, str]) -> re.Pattern[str]:
    """Finds the usual markers, and a scheme's own for a prefix and a suffix."""
    either = "|".join(map(re.escape, sorted({*markers, *USUAL_MARKERS} - {""}, key=len, reverse=True)))
    suffix = "|".join(map(re.escape, {markers[1], "+"} - {""}))
    return re.compile(
        rf"(?<=[{_ARABIC}])(?:{either})(?: (?:{suffix})| )?(?=\S)|(?<!\\) ?(?:{suffix})(?=[{_ARABIC}])"
    )


def split_pieces(segmented: str, markers: tuple[str, str] = USUAL_MARKERS) -> tuple[str, ...]:
    """The pieces of one word, parted by markers or by spaces."""
    return tuple(_cuts(markers).sub(" ", segmented).split())


def cells_of(line: str) -> list[str]:
    """A row's cells, without the quotes that a spreadsheet may add."""
    cells = [cell.strip() for cell in line.split("\t")]
    return [c[1:-1].replace('""', '"') if len(c) > 1 and c[0] == c[-1] == '"' else c for c in cells]


def read_corpus(
    source: Source,
    encoding: str = "utf-8",
    convert: Callable[[str], str] = str,
    markers: tuple[str, str] = USUAL_MARKERS,
) -> Iterator[list[GoldWord]]:
    """Each sentence. The format is told from the first rows; `convert` transliterates words."""
    lines = enumerate(read_lines(source, encoding), 1)
    opening: list[tuple[int, str]] = []
    rows: list[str] = []
    for number, line in lines:
        opening.append((number, line))
        if line.strip() and not line.startswith("# "):
            rows.append(line.strip())
        if len(rows) == 5:
            break
    rest = chain(opening, lines)
    try:
        if any(_CONLLU_ROW.match(row) for row in rows):
            yield from _read_conllu(rest, convert)
        elif any("\t" in row for row in rows):
            yield from _read_tsv(rest, convert, markers)
        else:
            yield from _read_marked(rest, convert, markers)
    except BadLine as error:
        raise LmsegError(f"{source_name(source)}, {error}") from None


def _blocks(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    for filled, block in groupby(lines, key=lambda row: bool(row[1].strip())):
        if filled:
            yield list(block)


def _read_marked(
    lines: Lines, convert: Callable[[str], str], markers: tuple[str, str]
) -> Iterator[list[GoldWord]]:
    for number, line in lines:
        if line.startswith('{"'):
            raise BadLine(number, "this is JSON. Use marked text, TSV or CoNLL-U.")
        if "\t" in line.strip():
            raise BadLine(number, "a tab in marked text. Separate words with spaces.")
        marked = _cuts(markers).sub("\t", " ".join(convert(line).split()))
        words = [word.strip("\t").split("\t") for word in marked.split(" ") if word]
        if words:
            yield [GoldWord("", tuple(pieces)) for pieces in words]


def _read_tsv(
    lines: Lines, convert: Callable[[str], str], markers: tuple[str, str]
) -> Iterator[list[GoldWord]]:
    first = True
    for block in _blocks(lines):
        sentence = []
        for number, line in block:
            cells = cells_of(line)
            comment = len(cells) == 1 and line.startswith("#")
            header, first = first and cells[0].lower() in HEADERS, first and comment
            if comment or header or not any(cells[:2]):
                continue
            if len(cells) < 2 or not cells[0] or not cells[1]:
                raise BadLine(number, "expected a word, a tab and its segments, such as بقلم<TAB>ب+قلم.")
            tags = tuple(cells[2].split("+")) if len(cells) > 2 else ()
            features = tuple(re.split("[+|]", cells[3])) if len(cells) > 3 else ()
            sentence.append(
                GoldWord(convert(cells[0]), split_pieces(convert(cells[1]), markers), tags, features)
            )
        if sentence:
            yield sentence


def _read_conllu(lines: Lines, convert: Callable[[str], str]) -> Iterator[list[GoldWord]]:
    from lmseg.formats.treebank import treebank_words

    for block in _blocks(lines):
        if words := treebank_words(block, convert):
            yield words
