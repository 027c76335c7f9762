"""Reads segmented corpora: marked text, TSV and CoNLL-U."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats import table
from lmseg.formats.reading import Source, read_lines, source_name
from lmseg.formats.table import BadLine, Lines

_CONLLU_ROW = re.compile(r'"?\d+([-.]\d+)?"? *(\t[^\t]*){5,}')
_ARABIC = "\u0621-\u065f\u066e-\u06d3"
_COLUMNS = (table.WORD, table.SEGMENTS, table.TAGS, table.FEATURES)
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
    line = 0  # where it begins, in a corpus that may have tags
    uneven: tuple[int, ...] = ()  # the lines whose tags do not pair off with their pieces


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
    rows: list[tuple[int, str]] = []
    for number, line in lines:
        opening.append((number, line))
        if line.strip() and not line.startswith("# "):
            rows.append((number, line.strip()))
        if len(rows) == table.OPENING:
            break
    rest = chain(opening, lines)
    try:
        table.refuse_csv(rows)
        if any(_CONLLU_ROW.match(row) for _, row in rows):
            yield from _read_conllu(rest, convert)
        elif any("\t" in row for _, row in rows):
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
        sentence.line = number
        for token in line.split():
            word, _, tag = token.rpartition("/")
            if not (word and tag):
                raise BadLine(number, f"{token!r} is not a word, a slash and a tag, such as قلم/NOUN.")
            tag, _, features = tag.partition("|") if "=" in tag else (tag, "", "")
            sentence.append(GoldWord(convert(word), (convert(word),), (_composed(tag),), (features,)))
        if sentence:
            yield sentence


def _read_tsv(
    lines: Lines, convert: Callable[[str], str], markers: tuple[str, str], tagged: bool
) -> Iterator[Sentence]:
    for filled, rows in groupby(table.table_rows(lines, _COLUMNS), key=lambda row: bool(row[1])):
        sentence = Sentence()
        for number, (text, segments, tags, features) in rows if filled else ():
            if not (text or segments):
                continue
            sentence.line = sentence.line or number
            if tagged and not tags:
                segments, tags = "", _only_tag(text, segments, number)
            if not text or not (tags if tagged else segments):
                second = "tag, such as قلم<TAB>NOUN" if tagged else "segments, such as بقلم<TAB>ب+قلم"
                raise BadLine(number, f"expected a word, a tab and its {second}.")
            if segments:
                pieces, labels = split_pieces(convert(segments), markers), _parts(_composed(tags))
            else:
                pieces, labels = (convert(text),), (_composed(tags),)
            if tagged and (len(labels) != len(pieces) or not all(labels)):
                sentence.uneven += (number,)
            sentence.append(GoldWord(convert(text), pieces, labels, _parts(features)))
        if sentence:
            yield sentence


def _composed(tag: str) -> str:
    """Two tags that look the same are the same."""
    return unicodedata.normalize("NFC", tag)


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("+")) if cell else ()


def _only_tag(word: str, second_cell: str, number: int) -> str:
    """In a table of two columns, the second is the tag."""
    pieces = split_pieces(second_cell)
    if pieces[1:] and (pieces[0][0], pieces[-1][-1]) == (word[:1], word[-1:]):
        raise BadLine(number, "the word has segments but no tag. Add a third column.")
    return second_cell


def _read_conllu(lines: Lines, convert: Callable[[str], str]) -> Iterator[Sentence]:
    from lmseg.formats.treebank import treebank_words

    for block in blocks_of(lines):
        if words := treebank_words(block, convert):
            words.line = block[0][0]
            yield words
