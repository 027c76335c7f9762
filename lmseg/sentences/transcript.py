"""A text as the boundary model reads it: its words, and apart from them its punctuation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.sentences import tokens as roles
from lmseg.sentences.splitter import Splitter
from lmseg.sentences.types import WordTypes
from lmseg.text import hashing
from lmseg.text import scanner as kinds
from lmseg.text.buffer import Buffer

# What follows a word.
NOTHING = 0
PAUSE = 1
STOP = 2
LINE_END = 3  # with no mark
EDGE = 4  # not a word, but one of the entries that part two documents

REACH = 4  # the words that the model sees on each side of a gap
LONGEST_WORD = 24
LONGEST_NUMBER = 5


class Transcript:
    """Entry i is the word of type `rows[i]`, then `marks[i]`. A cut after it falls at `ends[i]`.

    That is 0 where none may fall. The cut at a document's end belongs to its first EDGE entry.
    A conjunction typed apart from its word makes one entry with it. `sources` is filled only if asked for.
    """

    def __init__(self, splitter: Splitter, types: WordTypes, keep_sources: bool = False) -> None:
        self.splitter = splitter
        self.tokens = splitter.tokens
        self.types = types
        self.keep_sources = keep_sources
        self.entries = Buffer(0)  # a row, a mark and an end for each
        self.sources: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self.span = 0  # the first of the splitter's sentences that may end in the next gap

    def _column(self, number: int, dtype: type) -> NDArray[Any]:
        return np.asarray(self.entries.codes)[number : self.entries.size : 3].astype(dtype)

    @property
    def rows(self) -> NDArray[np.int32]:
        return self._column(0, np.int32)

    @property
    def marks(self) -> NDArray[np.uint8]:
        return self._column(1, np.uint8)

    @property
    def ends(self) -> NDArray[np.uint32]:
        return self._column(2, np.uint32)

    def read(self, text: str, protected: list[tuple[int, int]], join_lines: bool) -> None:
        """Add a text. A blank line ends a document, and so does any line without `join_lines`."""
        self.spans, self.span = self.splitter.spans(text, protected), 0
        token = 0
        while token <= self.tokens.count:
            if self.tokens.role(token) <= roles.NUMBER:
                token = self._add_word(token, join_lines)
                continue
            if self._ends_document(token, join_lines):
                self._end_document(token)
            token += 1

    def _ends_document(self, token: int, join_lines: bool) -> bool:
        if self.tokens.role(token) != roles.EDGE or self.tokens.is_blank(token):
            return False
        if not join_lines or token == self.tokens.count:
            return True
        return self.tokens.role(token + 1) == roles.EDGE and self.tokens.is_blank(token + 1)

    def _end_document(self, token: int) -> None:
        for entry in range(REACH):
            self._add(0, EDGE, 0 if entry else self.tokens.end_before(token))
            if self.keep_sources:
                self.sources.append("")

    def _add(self, row: int, mark: int, end: int) -> None:
        self.entries.add(row)
        self.entries.add(mark)
        self.entries.add(end)

    def _add_word(self, first: int, join_lines: bool) -> int:
        """Returns the token after the word's gap."""
        last, row = first, self._row(first, first)
        if self._is_conjunction(first, row) and self.tokens.role(first + 1) == roles.WORD:
            last += 1
            row = self._row(first, last)
        if self.keep_sources:
            self.sources.append(self.tokens.text[self.tokens.start(first) : self.tokens.end(last)])
        following = last + 1
        while self.tokens.role(following) > roles.NUMBER and following < self.tokens.count:
            if self._ends_document(following, join_lines):
                break
            following += 1
        self._add_gap(row, last, following)
        return following

    def _row(self, first: int, last: int) -> int:
        """The type of the word that one token makes, or two."""
        key = self.tokens.scanner.keys[first]
        if last > first:
            key = hashing.mix(key, self.tokens.scanner.keys[last])
        row = self.types.find(key)
        if not row:
            row = self.types.add(self._letters(first) + (self._letters(last) if last > first else ""))
            self.types.rows[key] = row
        return row

    def _is_conjunction(self, token: int, row: int) -> bool:
        if self.tokens.end(token) - self.tokens.start(token) > 2:
            return False
        return self.types.letters[row] in self.splitter.abbreviations.conjunctions

    def _letters(self, token: int) -> str:
        """A word's folded letters. A number stands as zeros, and any other word as x."""
        source, kind = self.tokens.source(token), self.tokens.scanner.kinds[token]
        if kind == kinds.WORD:
            return self.tokens.plain(source)[:LONGEST_WORD] or "x"
        cut = self.tokens.scanner.arabic_length(source) if kind == kinds.CLITICS else 0
        stand_in = "0" * min(len(source) - cut, LONGEST_NUMBER) if source[cut].isdigit() else "x"
        return self.tokens.plain(source[:cut]) + stand_in

    def _add_gap(self, row: int, word: int, following: int) -> None:
        """Read the tokens between two words. A cut leaves opening marks to the second."""
        mark, held, cut, stopped, broken = NOTHING, word, following, False, False
        for token in range(word + 1, following):
            role = self.tokens.role(token)
            if roles.FULL_STOP <= role <= roles.COLON:
                held, cut = token, following
                stopped = stopped or role <= roles.STOP
                mark = mark if role == roles.FULL_STOP else PAUSE
            elif role == roles.OPENING_BRACKET or role == roles.OPENING_QUOTE or role == roles.BULLET:
                cut = min(cut, token)
            broken = broken or role == roles.EDGE
        end = self._sentence_end(self.tokens.end(word), self.tokens.start(following)) if stopped else 0
        if end:
            mark = STOP
        else:
            while cut - 1 > held and self.tokens.is_joined(cut):
                cut -= 1
            if mark or not (stopped or self.tokens.is_joined(cut)):
                end = self.tokens.end_before(cut)
        last = self.tokens.role(following) == roles.EDGE
        self._add(row, mark or (LINE_END if broken or last else NOTHING), 0 if last else end)

    def _sentence_end(self, start: int, limit: int) -> int:
        """Where the splitter ends a sentence between two places, or 0."""
        while self.spans[self.span][1] <= start:
            self.span += 1
        end = self.spans[self.span][1]
        return end if end <= limit else 0
