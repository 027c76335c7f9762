"""Splits punctuated text, by rule."""

from lmseg.sentences import tokens as roles
from lmseg.sentences.abbreviations import Abbreviations
from lmseg.sentences.conventions import Conventions
from lmseg.sentences.tokens import Tokens

CLAUSE = 5  # words: an ellipsis after fewer is only a hesitation
SHORT = 16  # tokens: the most in a short quotation or aside


class Splitter:
    """Walks the tokens once. `first` is the first of the current sentence, and `words` counts its words.

    `quoting` tells whether a quotation is open, and `item` is the number of the line's last list item.
    """

    def __init__(self, tokens: Tokens, conventions: Conventions) -> None:
        self.tokens = tokens
        self.abbreviations = Abbreviations(tokens, conventions)
        self.found: list[tuple[int, int]] = []
        self.first = self.words = self.item = 0
        self.quoting = False

    def spans(self, text: str, protected: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Each sentence's start and end. Every line end is the end of one."""
        self.tokens.read(text, protected)
        self.found = []
        token = self._begin_line(0)
        while token <= self.tokens.count:
            token = self._step(token)
        return self.found

    def _begin_line(self, token: int) -> int:
        self.first = token
        self.words = self.item = 0
        self.quoting = False
        return token

    def _cut(self, token: int) -> None:
        """End the sentence before this token."""
        start, end = self.tokens.span(self.first, token)
        if not self.words and self.tokens.role(self.first - 1) != roles.EDGE:
            start = self.found.pop()[0]  # stray marks stay with the sentence before
        self.found.append((start, end))
        self.first, self.words = token, 0

    def _step(self, token: int) -> int:
        """Read a token, or a few that belong together, and return the next."""
        role = self.tokens.role(token)
        if role == roles.EDGE:
            if not self.tokens.is_blank(token):
                self._cut(token)
            return self._begin_line(token + 1)
        if role <= roles.NUMBER:
            if self.tokens.role(token + 1) == roles.FULL_STOP and self._numbers_item(token):
                return token + 2
            self.words += 1
        elif roles.FULL_STOP <= role <= roles.ELLIPSIS:
            return self._stop(token)
        elif role == roles.BULLET and self.words:
            self._cut(token)
        elif role == roles.OPENING_BRACKET:
            return self._enclosure(token, roles.CLOSING_BRACKET)
        elif self._closes_quotation(token):
            self.quoting = False
        elif (role == roles.OPENING_QUOTE or role == roles.QUOTE) and not self._is_apostrophe(token):
            self.quoting = True
            return self._enclosure(token, roles.QUOTE if role == roles.QUOTE else roles.CLOSING_QUOTE)
        return token + 1

    def _numbers_item(self, token: int) -> bool:
        """Whether this is the 2 of `2. text`. If so, the item begins a sentence."""
        if self.tokens.role(token) == roles.WORD:
            return not self.words and self.tokens.word(token) in self.abbreviations.ordinals
        source = self.tokens.source(token)
        number = int(source) if len(source) < 4 and source.isdecimal() else 0
        if self.words:
            due = self.tokens.role(token - 1) == roles.COLON if number == 1 else number == self.item + 1
            if not due or self.tokens.is_joined(token) or self.tokens.role(token + 2) == roles.EDGE:
                return False
            self._cut(token)
        self.item = number
        return True

    def _is_apostrophe(self, token: int) -> bool:
        return self.tokens.source(token) in "'’" and self.tokens.is_joined(token)

    def _closes_quotation(self, token: int) -> bool:
        role = self.tokens.role(token)
        if role != roles.QUOTE:
            return role == roles.CLOSING_QUOTE
        left = self.tokens.is_joined(token) and self.tokens.role(token - 1) != roles.COLON
        after = self.tokens.role(token + 1)
        if after == roles.FULL_STOP or after == roles.PAUSE:
            return True
        right = after <= roles.NUMBER and self.tokens.is_joined(token + 1)
        return self.quoting if left == right else left

    def _enclosure(self, opener: int, closing: int) -> int:
        """Pass over a short quotation or aside that lies within a sentence, whatever stops it holds."""
        closer, words, full_stops = opener + 1, 0, 0
        while self.tokens.role(closer) != closing:
            if self.tokens.role(closer) == roles.EDGE or closer - opener > SHORT:
                return opener + 1
            words += self.tokens.role(closer) <= roles.NUMBER
            full_stops += self.tokens.role(closer) == roles.FULL_STOP
            closer += 1
        if closing == roles.QUOTE and not self._closes_quotation(closer):
            return opener + 1
        stands_alone = not self.words or self.tokens.role(opener - 1) == roles.COLON
        last, after = self.tokens.role(closer - 1), self.tokens.role(closer + 1)
        if last == roles.STOP and stands_alone:
            return opener + 1
        ends = last == roles.FULL_STOP or after == roles.FULL_STOP or after == roles.EDGE
        if ends and (stands_alone or (full_stops and closing != roles.CLOSING_BRACKET)):
            return opener + 1
        self.words += words
        self.quoting = self.quoting and closing == roles.CLOSING_BRACKET
        return closer + 1

    def _stop(self, stop: int) -> int:
        following, closed, last = stop + 1, False, stop
        while True:
            role = self.tokens.role(following)
            if role == roles.FULL_STOP or role == roles.STOP:
                last = following
            elif role == roles.CLOSING_BRACKET:
                closed = True
            elif self._closes_quotation(following):
                closed, self.quoting = True, False
            elif self._is_footnote(following):
                following += 2
            elif not self._trails(following):
                break
            following += 1
        if self.words and role != roles.EDGE and self._ends(last, following, closed and last == stop):
            self._cut(following)
        return following

    def _is_footnote(self, token: int) -> bool:
        return (
            self.tokens.role(token + 1) == roles.NUMBER
            and self.tokens.role(token + 2) == roles.CLOSING_BRACKET
            and self.tokens.role(token) == roles.OPENING_BRACKET
            and (self.tokens.is_joined(token) or self.tokens.source(token) == "[")
        )

    def _trails(self, token: int) -> bool:
        """Whether a token after a stop stays with it, as an emoji does and a dash does not."""
        role = self.tokens.role(token)
        if role == roles.SYMBOL:
            return self.tokens.role(token + 1) == roles.EDGE or self.tokens.source(token) >= "\u2600"
        return role == roles.ELLIPSIS and (
            self.tokens.is_joined(token) or not self.tokens.is_joined(token + 1)
        )

    def _ends(self, stop: int, following: int, quoted: bool) -> bool:
        role = self.tokens.role(following)
        if role == roles.PAUSE or role == roles.COLON:
            return False
        if self.tokens.role(stop) == roles.ELLIPSIS:
            return self.words >= CLAUSE and self.abbreviations.surely_opens(following)
        if self.tokens.role(stop) == roles.STOP:
            return not (quoted and self.abbreviations.continues(following))
        if role == roles.NUMBER and self.tokens.is_joined(following) and not self.tokens.is_joined(stop):
            return False  # a fraction: .5
        return not self.abbreviations.keeps_open(stop, following)
