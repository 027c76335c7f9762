"""Tagged lines as JSON Lines and CoNLL-U, and CoNLL-U with its tags filled in."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats import writers
from lmseg.formats.corpus import BadLine, blocks_of
from lmseg.formats.reading import Source, read_lines, source_name
from lmseg.tagger.engine import Choices, TaggingEngine
from lmseg.tagger.result import Token
from lmseg.text.passages import PASSAGE
from lmseg.text.words import Word

Block = tuple[str, list[tuple[int, str]]]  # a file's name, and a sentence's numbered lines
UPOS, XPOS, FEATS = 3, 4, 5


def conllu_blocks(files: Iterable[Source], encoding: str) -> Iterator[Block]:
    for file in files:
        yield from (
            (source_name(file), block) for block in blocks_of(enumerate(read_lines(file, encoding), 1))
        )


def _cells(token: Token) -> tuple[str, str, str]:
    return token.upos or "_", "_" if token.tag == token.upos else token.tag, token.feats or "_"


def _members(token: Token) -> str:
    return (
        f', "tag": {writers.quote(token.tag)}, "upos": "{token.upos}", "feats": {writers.quote(token.feats)}'
    )


class TagJob(NamedTuple):
    """What `tag` was asked for."""

    engine: TaggingEngine
    layout: str
    features: bool
    choices: Choices

    def block(self, text: str) -> str:
        return self.engine.tag_text(text, features=self.features, **self.choices)

    def line(self, line: str, number: int) -> Iterator[str]:
        first, second = tee(self.engine.tagged_words(line, **self.choices))
        words: Iterator[Word] = (word for word, _ in first)
        if self.layout == "jsonl":
            return writers.json_line(line, words, (list(map(_members, tokens)) for _, tokens in second))
        # A long line is decoded twice, so as not to hold all its words.
        ahead, words = (self.engine.words(line), words) if len(line) > PASSAGE else tee(words)
        cells = (["\t".join(_cells(token)) for token in tokens] for _, tokens in second)
        return writers.conllu_line(str(number), line, self.engine.sentence_spans(line), ahead, words, cells)

    def sentence(self, block: Block) -> str:
        """A CoNLL-U sentence, with its own tokens."""
        from lmseg.formats.treebank import group_ranges, parse_rows

        name, lines = block
        try:
            _, rows = parse_rows(lines)
            words = [[row["form"] for row in parts] for _, parts in group_ranges(rows)]
        except BadLine as error:
            raise LmsegError(f"{name}, {error}") from None
        if any(pieces[1:] for pieces in words):
            tokens = self.engine.tag_words(words, **self.choices)
        else:
            tokens = self.engine.tag_tokens([form for (form,) in words], **self.choices)
        if self.layout == "text":
            return " ".join(self._slashed(token) for token in tokens) + "\n"
        tagged = dict(
            zip((number for number, row in rows if isinstance(row["id"], int)), tokens, strict=True)
        )
        return "".join(_filled(line.strip(), tagged.get(number)) + "\n" for number, line in lines) + "\n"

    def _slashed(self, token: Token) -> str:
        return f"{token.form}/{token.tag}" + (f"|{token.feats}" if self.features and token.feats else "")


def _filled(line: str, token: Token | None) -> str:
    """A column that the tagger has nothing to say about keeps what it had."""
    if token is None:
        return line
    columns = line.split("\t")
    upos, xpos, feats = _cells(token)
    if token.upos:
        columns[UPOS], columns[FEATS] = upos, feats
    if xpos != "_":
        columns[XPOS] = xpos
    return "\t".join(columns)
