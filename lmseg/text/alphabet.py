"""Character classes, and the repair of a word's encoding."""

import unicodedata
from array import array
from typing import Any

OTHER = 0
SPACE = 1
NEWLINE = 2
INVISIBLE = 3
MARK = 4
VARIANT = 5  # a letter that needs repair
LETTER = 6
PLANE = 0x10000

SPACES = "\t\x0b\x0c\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
PRESENTATION_FORMS = [["\ufb50", "\ufbff"], ["\ufc00", "\ufdfb"], ["\ufe70", "\ufefc"]]


def characters(ranges: list[list[str]]) -> list[str]:
    return [chr(code) for first, last in ranges for code in range(ord(first), ord(last) + 1)]


class Spelling:
    """A word's letters after repair, and what was typed around them.

    For وَٱلْكِتَٰبِ, `letters` is والكتاب. `marks[i]` holds the marks typed after letter i,
    `origins[i]` its offset in the source, and `vowels[i]` one bit for each of its vowel marks.
    All three are None for a word that was typed as plain letters.
    """

    def __init__(self, letters: str) -> None:
        self.letters = letters
        self.marks: list[str] | None = None
        self.origins: list[int] | None = None
        self.vowels: bytes | None = None


class Alphabet:
    """The tables of rules/letters.toml."""

    def __init__(self, rules: dict[str, Any]) -> None:
        letters = rules["letters"]
        self.classes = memoryview(bytearray(PLANE))
        self.folded = memoryview(array("H", range(0x800)))
        self.repairs: dict[str, str] = dict(rules["repair"])
        self.composed: dict[str, str] = rules["compose"]
        self.vowels: str = letters["vowels"]
        self.dagger: str = letters["dagger"]
        self.dagger_letter: str = letters["dagger_letter"]
        self.dagger_seats: str = letters["dagger_seats"]
        self.silent_daggers: list[str] = letters["silent_daggers"]
        self._classify(SPACES, SPACE)
        self._classify("\r\n", NEWLINE)
        self._classify(characters(letters["ranges"]), LETTER)
        self._classify(characters(letters["marks"]), MARK)
        self._classify(characters(letters["invisible"]), INVISIBLE)
        self._classify(self.repairs, VARIANT)
        self._add_presentation_forms()
        for letter, plain in rules["fold"].items():
            self.folded[ord(letter)] = ord(plain)

    def _classify(self, members: Any, kind: int) -> None:
        for member in members:
            self.classes[ord(member)] = kind

    def _add_presentation_forms(self) -> None:
        for form in characters(PRESENTATION_FORMS):
            plain = unicodedata.normalize("NFKC", form).lstrip(" ")
            # A ligature of several words, or an ornament, stays a symbol.
            if plain != form and " " not in plain:
                self.repairs[form] = "".join([self.repairs.get(each, each) for each in plain])
                self.classes[ord(form)] = VARIANT if self.spell(plain).letters else MARK

    def class_of(self, code: int) -> int:
        return self.classes[code] if code < PLANE else OTHER

    def fold_code(self, code: int) -> int:
        return self.folded[code] if code < 0x800 else code

    def fold(self, text: str) -> str:
        """Merge the letters that writers confuse."""
        return "".join([chr(self.fold_code(ord(letter))) for letter in text])

    def members(self) -> tuple[str, str]:
        """The repaired letters, and the marks."""
        codes = range(0x600, 0x900)
        letters = [chr(code) for code in codes if self.classes[code] == LETTER]
        marks = [chr(code) for code in codes if self.classes[code] == MARK]
        return "".join(letters), "".join(marks)

    def word_characters(self) -> str:
        """Every character that a word may hold before repair."""
        return "".join([chr(code) for code in range(PLANE) if self.classes[code] >= INVISIBLE])

    def is_word(self, text: str) -> bool:
        """Whether the text is Arabic letters and nothing else, marks aside."""
        found = False
        for character in text:
            kind = self.class_of(ord(character))
            if kind < INVISIBLE:
                return False
            found = found or kind > MARK
        return found

    def spell(self, source: str) -> Spelling:
        """Repair a word. Characters that are not Arabic pass through as letters."""
        for character in source:
            if INVISIBLE <= self.class_of(ord(character)) < LETTER:
                return self._repair(source)
        return Spelling(source)

    def _repair(self, source: str) -> Spelling:
        letters: list[str] = []
        marks: list[str] = []
        origins: list[int] = []
        for origin in range(len(source)):
            typed = source[origin : origin + 1]
            plain: str = self.repairs.get(typed, typed)
            for position in range(len(plain)):
                kind = self.class_of(ord(plain[position]))
                character = plain[position : position + 1]
                if kind == MARK and letters:
                    last = len(letters) - 1
                    composed = self.composed.get(letters[last] + character)
                    if composed is None:
                        marks[last] += character
                    else:
                        letters[last] = composed
                elif kind != MARK and kind != INVISIBLE:
                    letters.append(character)
                    marks.append("")
                    origins.append(origin)
        if self.dagger in "".join(marks):
            self._write_daggers(letters, marks, origins)
        spelling = Spelling("".join(letters))
        spelling.marks = marks
        spelling.origins = origins
        spelling.vowels = bytes([self.vowel_bits(each) for each in marks])
        return spelling

    def vowel_bits(self, marks: str) -> int:
        bits = 0
        for mark in marks:
            for position in range(len(self.vowels)):
                if self.vowels[position] == mark:
                    bits |= 1 << position
        return bits

    def _write_daggers(self, letters: list[str], marks: list[str], origins: list[int]) -> None:
        """Give each dagger alef its full letter, unless standard spelling leaves it out."""
        for position in range(len(letters) - 1, -1, -1):
            if self.dagger not in marks[position] or self._is_silent(letters, position):
                continue
            seated = marks[position].startswith(self.dagger)
            marks[position] = marks[position].replace(self.dagger, "")
            if seated and position > 0 and letters[position] in self.dagger_seats:
                letters[position] = self.dagger_letter
            else:
                letters.insert(position + 1, self.dagger_letter)
                marks.insert(position + 1, "")
                origins.insert(position + 1, origins[position])

    def _is_silent(self, letters: list[str], position: int) -> bool:
        before = "".join(letters[max(position - 3, 0) : position + 1])
        after = "".join(letters[position + 1 : position + 5]) + "$"
        around = before + self.dagger + after
        return any(silent in around for silent in self.silent_daggers)
