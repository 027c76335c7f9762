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
    analyses: tuple[str, ...] = ()  # each piece's features, with | between them

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(feature for analysis in self.analyses for feature in analysis.split("|") if feature)


class Sentence(list[GoldWord]):
    text = ""  # as it was written, if the corpus says
    uneven: tuple[int, ...] = ()  # the lines whose tags do not pair off with their pieces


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
    tagged: bool = False,
) -> Iterator[Sentence]:
    """Each sentence. The format is told from the first rows; `convert` transliterates words.

    A `tagged` corpus may also be word/TAG text, or a table of words and tags.
    """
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
            yield from _read_tsv(rest, convert, markers, tagged)
        elif tagged:
            yield from _read_slashed(rest, convert)
        else:
            yield from _read_marked(rest, convert, markers)
    except BadLine as error:
        raise LmsegError(f"{source_name(source)}, {error}") from None


def blocks_of(lines: Lines) -> Iterator[list[tuple[int, str]]]:
    for filled, block in groupby(lines, key=lambda row: bool(row[1].strip())):
        if filled:
            yield list(block)


def _read_marked(lines: Lines, convert: Callable[[str], str], markers: tuple[str, str]) -> Iterator[Sentence]:
    for number, line in lines:
        if line.startswith('{"'):
            raise BadLine(number, "this is JSON. Use marked text, TSV or CoNLL-U.")
        if "\t" in line.strip():
            raise BadLine(number, "a tab in marked text. Separate words with spaces.")
        marked = _cuts(markers).sub("\t", " ".join(convert(line).split()))
        words = [word.strip("\t").split("\t") for word in marked.split(" ") if word]
        if words:
            yield Sentence(GoldWord("", tuple(pieces)) for pieces in words)


def _read_slashed(lines: Lines, convert: Callable[[str], str]) -> Iterator[Sentence]:
    for number, line in lines:
        sentence = Sentence()
        for token in line.split():
            word, _, tag = token.rpartition("/")
            if not (word and tag):
                raise BadLine(number, f"{token!r} is not a word, a slash and a tag, such as قلم/NOUN.")
            tag, _, features = tag.partition("|") if "=" in tag else (tag, "", "")
            sentence.append(GoldWord(convert(word), (convert(word),), (tag,), (features,)))
        if sentence:
            yield sentence


def _read_tsv(
    lines: Lines, convert: Callable[[str], str], markers: tuple[str, str], tagged: bool
) -> Iterator[Sentence]:
    first = True
    for block in blocks_of(lines):
        sentence = Sentence()
        for number, line in block:
            cells = cells_of(line)
            comment = len(cells) == 1 and line.startswith("#")
            header, first = first and cells[0].lower() in HEADERS, first and comment
            if comment or header or not any(cells[:2]):
                continue
            if len(cells) < 2 or not cells[0] or not cells[1]:
                second = "tag, such as قلم<TAB>NOUN" if tagged else "segments, such as بقلم<TAB>ب+قلم"
                raise BadLine(number, f"expected a word, a tab and its {second}.")
            columns = [tuple(cell.split("+")) if cell else () for cell in cells[2:4]]
            word = GoldWord(convert(cells[0]), split_pieces(convert(cells[1]), markers), *columns)
            if tagged:
                word = _with_tags(word, cells[1], number)
                if len(word.tags) != len(word.pieces) or not all(word.tags):
                    sentence.uneven += (number,)
            sentence.append(word)
        if sentence:
            yield sentence


def _with_tags(word: GoldWord, second_cell: str, number: int) -> GoldWord:
    """In a table of two columns, the second is the tag."""
    if word.tags:
        return word
    if "".join(word.pieces)[:1] == word.text[:1] and re.search(f"[{_ARABIC}]", second_cell):
        raise BadLine(number, "the word has segments but no tag. Add a third column.")
    return GoldWord(word.text, (word.text,), (second_cell,))


def _read_conllu(lines: Lines, convert: Callable[[str], str]) -> Iterator[Sentence]:
    from lmseg.formats.treebank import treebank_words

    for block in blocks_of(lines):
        if words := treebank_words(block, convert):
            yield words
