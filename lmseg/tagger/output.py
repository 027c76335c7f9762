"""What `lmseg tag` prints, and CoNLL-U with its tags filled in."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.conllu_writer import conllu_lines, tag_cells
from lmseg.formats.corpus import blocks_of
from lmseg.formats.json_writer import json_lines
from lmseg.formats.reading import Source, read_lines, source_name
from lmseg.formats.table import BadLine
from lmseg.tagger.engine import Choices, TaggingEngine
from lmseg.tagger.result import Token

Block = tuple[str, list[tuple[int, str]]]  # a file's name, and a sentence's numbered lines
UPOS, XPOS, FEATS = 3, 4, 5


def conllu_blocks(files: Iterable[Source], encoding: str) -> Iterator[Block]:
    for file in files:
        yield from (
            (source_name(file), block) for block in blocks_of(enumerate(read_lines(file, encoding), 1))
        )


class TagJob(NamedTuple):
    """What `tag` was asked for."""

    engine: TaggingEngine
    layout: str
    features: bool
    choices: Choices

    def block(self, text: str) -> str:
        return self.engine.tag_text(text, features=self.features, **self.choices)

    def lines(self, text: str, number: int) -> Iterator[bytes]:
        tables = self.engine.tagged_tables(text, **self.choices)
        if self.layout == "jsonl":
            return json_lines(text, tables)
        return conllu_lines(text, number, self.engine.sentence_spans(text), tables)

    def sentence(self, block: Block) -> str:
        """A CoNLL-U sentence, with its own tokens."""
        from lmseg.formats.treebank import group_ranges, parse_rows

        name, lines = block
        try:
            _, rows = parse_rows(lines, ("id", "form"))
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
    upos, xpos, feats = tag_cells((token.tag, token.upos, token.feats))
    if token.upos:
        columns[UPOS], columns[FEATS] = upos, feats
    if xpos != "_":
        columns[XPOS] = xpos
    return "\t".join(columns)
