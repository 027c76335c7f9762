"""Decides whether a full stop belongs to the word before it."""

from lmseg.sentences import tokens as roles
from lmseg.sentences.conventions import Conventions
from lmseg.sentences.tokens import Tokens

MOST_LETTERS = 6  # of an abbreviation with stops between them


class Abbreviations:
    def __init__(self, tokens: Tokens, conventions: Conventions) -> None:
        self.tokens = tokens
        self.leading = self._plain(conventions["leading"])
        self.units = self._plain(conventions["units"])
        self.trailing = self._plain(conventions["trailing"])
        self.letters = self._plain(conventions["letters"]) | self.trailing
        self.ordinals = self._plain(conventions["ordinals"])
        self.conjunctions = self._plain(conventions["conjunctions"])
        self.opening = self._plain(conventions["opening"])
        self.continuing = self._plain(conventions["continuing"])

    def _plain(self, words: list[str]) -> frozenset[str]:
        return frozenset([self.tokens.plain(word).rstrip(".") for word in words])

    def continues(self, token: int) -> bool:
        """Whether a token carries on the sentence before it."""
        return self.tokens.role(token + 1) != roles.COLON and self.tokens.word(token) in self.continuing

    def opens(self, token: int) -> bool:
        """Whether a token is likely to begin a sentence."""
        word = self.tokens.word(token)
        if word in self.conjunctions:
            return self.tokens.role(token + 1) == roles.WORD
        return word in self.opening or (len(word) > 2 and word[:1] in self.conjunctions and word.isalpha())

    def surely_opens(self, token: int) -> bool:
        """Whether a token is a listed opening word, with or without a conjunction."""
        word = self.tokens.word(token)
        if word in self.continuing:
            return False
        return word in self.opening or (word[:1] in self.conjunctions and word[1:] in self.opening)

    def keeps_open(self, stop: int, following: int) -> bool:
        """Whether the sentence goes on, from a full stop to the token `following`."""
        word = self.tokens.word(stop - 1)
        if not word:
            return False
        if self._is_letter(word) and self._is_link(stop) and self._is_letter(self.tokens.word(following)):
            return True
        whole = self._with_letters_before(stop - 1, word)
        if whole in self.units and self._is_quantity(stop - 2):
            if self.opens(following):
                return False
            return self.continues(following) or len(self.tokens.word(following)) <= 1
        if whole in self.leading or len(whole) == 1:
            return True
        if whole[:1] in self.conjunctions and (whole[1:] in self.leading or len(whole) == 2):
            return True
        dotted = "." in whole and self._is_letter(whole.rpartition(".")[2])
        return (dotted or whole in self.trailing) and not self.opens(following)

    def _is_quantity(self, token: int) -> bool:
        """Whether a unit may follow this token, as it does the last of 1820, و1820 and كلم/."""
        last = self.tokens.text[self.tokens.end(token) - 1] if token >= 0 else " "
        return last == "/" or last.isdigit()

    def _is_letter(self, word: str) -> bool:
        return len(word) == 1 or word in self.letters or (len(word) == 2 and word[:1] in self.conjunctions)

    def _is_link(self, stop: int) -> bool:
        return self.tokens.is_joined(stop) and self.tokens.is_joined(stop + 1)

    def _with_letters_before(self, token: int, word: str) -> str:
        """For the last letter of ق.م or ق. م, all of it."""
        if not self._is_letter(word):
            return word
        for _ in range(MOST_LETTERS):
            before = self.tokens.word(token - 2) if self.tokens.role(token - 1) == roles.FULL_STOP else ""
            # Spaced letters are a name's initials, unless a number leads to them.
            dated = len(before) == 1 and self._is_quantity(token - 3)
            if not dated and not (self._is_letter(before) and self._is_link(token - 1)):
                break
            word, token = f"{before}.{word}", token - 2
        return word
