"""Cuts text into tokens without making a Python object for each."""

from array import array

from lmseg.text import alphabet as classes
from lmseg.text import foreign
from lmseg.text.alphabet import Alphabet

WORD = 0  # Arabic letters, with their marks
CLITICS = 1  # Arabic proclitics on a number or a foreign word: بالـPDF
MARKS = 2  # marks, tatweel or invisible characters with no letter
LITERAL = 3  # anything else, printed as typed
BREAK = 4  # the end of a line

MASK = 0xFFFFFFFFFFFFFFFF
PRIME = 0x9FB21C651E98DF25
LONGEST_CLITICS = 24


class Scanner:
    """After `scan`, token i is `text[starts[i]:ends[i]]`, of `kinds[i]`, with the hash `keys[i]`."""

    def __init__(self, alphabet: Alphabet, clitics: frozenset[str]) -> None:
        self.alphabet = alphabet
        self.clitics = clitics
        self.pretokenized = False
        self.count = 0
        self._reserve(256)

    def _reserve(self, size: int) -> None:
        self.starts = memoryview(array("q", [0]) * size)
        self.ends = memoryview(array("q", [0]) * size)
        self.keys = memoryview(array("Q", [0]) * size)
        self.kinds = memoryview(bytearray(size))

    def scan(self, text: str, protected: list[tuple[int, int]], pretokenized: bool) -> None:
        """Find the tokens. Each of the sorted `protected` spans is one literal token."""
        if len(text) > len(self.kinds):
            self._reserve(len(text))
        self.pretokenized = pretokenized
        self.count = 0
        position = 0
        for start, end in protected:
            self._scan_span(text, position, start)
            self._add(text, start, end, LITERAL)
            position = end
        self._scan_span(text, position, len(text))

    def _scan_span(self, text: str, position: int, limit: int) -> None:
        while position < limit:
            kind = self.alphabet.class_of(ord(text[position]))
            if kind >= classes.INVISIBLE:
                position = self._scan_word(text, position, limit)
            elif kind == classes.SPACE:
                position += 1
            elif kind == classes.NEWLINE:
                end = position + 1
                if text[position] == "\r" and end < limit and text[end] == "\n":
                    end += 1
                position = self._add(text, position, end, BREAK)
            else:
                end = self._literal_end(text, position, limit)
                position = self._add(text, position, end, LITERAL)

    def _scan_word(self, text: str, start: int, limit: int) -> int:
        end = start
        highest = classes.INVISIBLE
        kind = classes.SPACE
        while end < limit:
            kind = self.alphabet.class_of(ord(text[end]))
            if kind < classes.INVISIBLE:
                break
            highest = max(highest, kind)
            end += 1
        if highest <= classes.MARK:
            if highest == classes.INVISIBLE and not self.pretokenized:
                return end
            return self._add(text, start, end, MARKS)
        if kind == classes.OTHER and self._are_clitics(text, start, end):
            return self._add(text, start, self._literal_end(text, end, limit), CLITICS)
        return self._add(text, start, end, WORD)

    def _are_clitics(self, text: str, start: int, end: int) -> bool:
        if end - start > LONGEST_CLITICS or not text[end].isalnum():
            return False
        return self.alphabet.spell(text[start:end]).letters in self.clitics

    def _literal_end(self, text: str, start: int, limit: int) -> int:
        end = start + 1
        if end == limit:
            return end
        following = self.alphabet.class_of(ord(text[end]))
        if following == classes.SPACE or following == classes.NEWLINE:
            return end
        if following == classes.LETTER and text[start] not in "@#":
            return end
        end = foreign.token_end(text, start, limit)
        while self.pretokenized and end < limit:
            if self.alphabet.class_of(ord(text[end])) != classes.OTHER:
                break
            end = foreign.token_end(text, end, limit)
        return end

    def _add(self, text: str, start: int, end: int, kind: int) -> int:
        key = kind + 1
        for position in range(start, end):
            key = ((key ^ (key >> 31) ^ (ord(text[position]) << 3)) * PRIME) & MASK
        self.starts[self.count] = start
        self.ends[self.count] = end
        self.kinds[self.count] = kind
        self.keys[self.count] = key
        self.count += 1
        return end

    def arabic_length(self, token: str) -> int:
        """How much of a CLITICS token is Arabic."""
        length = 0
        while self.alphabet.class_of(ord(token[length])) >= classes.INVISIBLE:
            length += 1
        return length
