"""A text's tokens, as the sentence splitters see them."""

from lmseg.sentences.conventions import Conventions
from lmseg.text import scanner as kinds
from lmseg.text.alphabet import Alphabet
from lmseg.text.scanner import Scanner

WORD = 0
NUMBER = 1
SYMBOL = 2
EDGE = 3  # a line's end, or a place outside the text
FULL_STOP = 4
STOP = 5
ELLIPSIS = 6
PAUSE = 7
COLON = 8
OPENING_BRACKET = 9
CLOSING_BRACKET = 10
OPENING_QUOTE = 11
CLOSING_QUOTE = 12
QUOTE = 13
BULLET = 14


class Tokens:
    """The segmenter's tokens, each with a role. A sentence is never cut within one."""

    def __init__(self, alphabet: Alphabet, clitics: frozenset[str], conventions: Conventions) -> None:
        self.alphabet = alphabet
        self.scanner = Scanner(alphabet, clitics)
        self.text = ""
        self.count = 0
        self.roles = memoryview(bytearray(256))
        self.marks: dict[str, int] = {}
        for role, key in (
            (FULL_STOP, "full_stops"),
            (STOP, "stops"),
            (ELLIPSIS, "ellipses"),
            (PAUSE, "pauses"),
            (COLON, "colons"),
            (OPENING_BRACKET, "opening_brackets"),
            (CLOSING_BRACKET, "closing_brackets"),
            (OPENING_QUOTE, "opening_quotes"),
            (CLOSING_QUOTE, "closing_quotes"),
            (QUOTE, "quotes"),
            (BULLET, "bullets"),
        ):
            self.marks.update(dict.fromkeys(conventions[key], role))

    def read(self, text: str, protected: list[tuple[int, int]]) -> None:
        self.text = text
        self.scanner.scan(text, protected, False)
        self.count = self.scanner.count
        if self.count > len(self.roles):
            self.roles = memoryview(bytearray(self.count))
        for token in range(self.count):
            self.roles[token] = self._find_role(token)

    def _find_role(self, token: int) -> int:
        kind = self.scanner.kinds[token]
        if kind != kinds.LITERAL:
            return EDGE if kind == kinds.BREAK else SYMBOL if kind == kinds.MARKS else WORD
        source = self.source(token)
        if source in self.marks:
            return self.marks[source]
        first, last = source[0], source[len(source) - 1]
        if first.isdigit():
            return NUMBER
        if first.isalpha() or last.isalnum():
            return WORD
        role = self.marks.get(first, SYMBOL)
        return ELLIPSIS if role == FULL_STOP else role

    def role(self, token: int) -> int:
        return self.roles[token] if 0 <= token < self.count else EDGE

    def start(self, token: int) -> int:
        return self.scanner.starts[token] if token < self.count else len(self.text)

    def end(self, token: int) -> int:
        return self.scanner.ends[token] if token >= 0 else 0

    def is_joined(self, token: int) -> bool:
        """Whether a token follows another with no white space between."""
        if self.role(token) == EDGE or self.role(token - 1) == EDGE:
            return False
        return self._seam(token) == self.start(token) and not self.text[self.start(token) - 1].isspace()

    def is_blank(self, token: int) -> bool:
        """Whether the line that this token ends holds nothing but white space."""
        return self.role(token - 1) == EDGE and not self.text[self.end(token - 1) : self.start(token)].strip()

    def _seam(self, token: int) -> int:
        """The end of the last white space before a token, or else the token's start."""
        position, limit = self.start(token), self.end(token - 1)
        while position > limit:
            if self.text[position - 1].isspace():
                return position
            position -= 1
        return self.start(token)

    def end_before(self, token: int) -> int:
        """Where the text before a token ends: past invisible characters, but before white space."""
        end = self.start(token) if self.role(token) == EDGE else self._seam(token)
        while end > 0 and self.text[end - 1].isspace():
            end -= 1
        return end

    def span(self, first: int, following: int) -> tuple[int, int]:
        """From one token up to another, with the invisible characters beside them."""
        start = self.end(first - 1) if self.role(first - 1) == EDGE else self._seam(first)
        end = self.end_before(following)
        while self.text[start].isspace():
            start += 1
        return start, end

    def source(self, token: int) -> str:
        return self.text[self.start(token) : self.end(token)]

    def plain(self, word: str) -> str:
        """A word as the lists hold it."""
        return self.alphabet.fold(self.alphabet.spell(word).letters).lower()

    def word(self, token: int) -> str:
        return self.plain(self.source(token)) if self.role(token) == WORD else ""
