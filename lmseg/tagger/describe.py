"""What a token's form says of it: its affixes, pattern and vowel marks, and its signs in raw text."""

from array import array

from lmseg.morphology.chains import Chain
from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.evidence import Probes
from lmseg.segmenter.scorer import Scorer
from lmseg.tagger import layout
from lmseg.tagger.layout import Rules
from lmseg.tagger.patterns import Patterns
from lmseg.tagger.sheet import Sheet
from lmseg.text import foreign, hashing
from lmseg.text.alphabet import Spelling

NONE = layout.NONE
LONGEST = 32  # letters of a token that are read
SHAPES = {
    foreign.NUMBER: "number", foreign.FOREIGN: "foreign", foreign.STOP: "stop", foreign.PUNCTUATION: "mark",
}  # fmt: skip
# In the order of `vowels` in rules/letters.toml.
VOWELS = ["an", "un", "in", "a", "u", "i", "o"]
# A sign's values, and for each the least difference of levels, at 8 to a doubling.
SIGNS = ["never", "rare", "seldom", "less", "same", "more", "most"]
STEPS = array("i", [-256, -256, -52, -32, -12, 12, 32])
NUMERALS = [str(number) for number in range(LONGEST + 1)]


class Describer:
    """Writes the columns from `layout.ATTRIBUTES` to the last sign. `printer` cuts words into tokens."""

    def __init__(self, scorer: Scorer, printer: Printer, rules: Rules) -> None:
        self.scorer = scorer
        self.printer = printer
        self.alphabet = alphabet = scorer.grammar.alphabet
        self.evidence = scorer.features.evidence
        self.pattern_letters: str = scorer.grammar.rules["letters"]["pattern_letters"]
        groups = " ".join([entry["templates"] for entry in rules["pattern"].values()])
        self.patterns = Patterns(alphabet.fold(groups).split())
        self.lists: dict[str, str] = {}
        for name, words in rules["list"].items():
            self.lists = dict.fromkeys(alphabet.fold(words).split(), name) | self.lists
        self.steps = memoryview(STEPS)
        self.probes: list[Probes] = []
        self.sign_columns: list[list[int]] = []
        signs = list(enumerate(rules["sign"].values(), len(layout.ATTRIBUTES)))
        for part in ("base", "stem", "tail"):
            self.probes.append(Probes([sign[part] for _, sign in signs if part in sign], alphabet))
            self.sign_columns.append([column for column, sign in signs if part in sign])
        self.width = len(layout.ATTRIBUTES) + len(signs)
        self.affixes: dict[Chain, str] = {}

    def describe(self, form: str, attached: bool, sheet: Sheet, row: int) -> None:
        """`attached` says that the token is written on to the one before it, as a pronoun is."""
        form = form[: 4 * LONGEST]
        spelling = self.alphabet.spell(form)
        if self.alphabet.is_word(form):
            values = self._word(spelling, attached, sheet, row)
        else:
            values = self._other(spelling.letters or "-")  # a tatweel that stands alone is a dash
        for column in range(len(values)):
            sheet.put(row + column, values[column])

    def _other(self, token: str) -> list[str]:
        kind = foreign.token_class(token)
        word = kind if kind in (foreign.NUMBER, foreign.FOREIGN) else token[:3]
        values = [word, word, SHAPES[kind], "no", self.lists.get(word, NONE), NONE, word, word]
        values += [NONE] * (self.width - len(values))
        values[layout.ATTRIBUTES.index("length")] = NUMERALS[min(len(token), 8)]
        return values

    def whole_readings(self, spelling: Spelling) -> list[Reading]:
        """The segmenter's likely readings that leave the token in one piece, best first."""
        found = []
        reading = self.scorer.word_type(spelling).best
        while reading is not None:
            if len(self.printer.pieces(reading)) == 1:
                found.append(reading)
            reading = reading.rival
        return found or [self.scorer.grammar.whole(spelling)]

    def _word(self, spelling: Spelling, attached: bool, sheet: Sheet, row: int) -> list[str]:
        readings = self.whole_readings(spelling)
        reading = readings[0]
        rival = readings[1] if len(readings) > 1 else None
        word = self.alphabet.fold(spelling.letters)
        if reading.suffix.feminine and reading.suffix.size == 1:  # which may be typed as ه
            word = word[: len(word) - 1] + reading.suffix.affixes[0].rule["form"]
        definite = reading.prefix.size > 0 and reading.prefix.innermost.kind == "article"  # type: ignore[union-attr]
        base = word[reading.prefix.length :] if definite else word
        stem = self.alphabet.fold(reading.stem())
        level = self.evidence.level(hashing.text_hash(word))
        self._signs(0, base, level, sheet, row)
        self._signs(1, stem, level, sheet, row)
        self._signs(2, stem[1:], level, sheet, row)
        size = len(word)
        return [
            word,
            spelling.letters,
            "letter" if size == 1 else "arabic",
            "yes" if attached else "no",
            self.lists.get(word, NONE),
            word if word in self.lists else NONE,
            base,
            stem,
            "yes" if definite else "no",
            self._name(reading.prefix, True),
            self._name(reading.suffix, False),
            "yes" if reading.suffix.feminine else "no",
            NONE if rival is None else self._name(rival.prefix, True) + self._name(rival.suffix, False),
            "no" if reading.stem_id in (0, self.scorer.features.vocabulary.unknown) else "yes",
            self.patterns.find(stem),
            "".join([letter if letter in self.pattern_letters else "." for letter in base]),
            NUMERALS[min(len(base), 8)],
            base[:1],
            base[:2],
            base[:3],
            word[size - 1 :],
            word[max(size - 2, 0) :],
            word[max(size - 3, 0) :],
            word[max(size - 4, 0) :],
            NUMERALS[(level + 15) // 16],
            NONE if spelling.vowels is None else _vowel(spelling, 0) + _vowel(spelling, 1),
            NONE if spelling.vowels is None else _ending(spelling),
        ]

    def _name(self, chain: Chain, is_prefix: bool) -> str:
        """The letters of the prefixes but for the article, or the name of the last suffix."""
        if chain not in self.affixes:
            letters = "".join([affix.form for affix in chain.affixes if affix.kind != "article"])
            name = chain.affixes[chain.size - 1].name if chain.size else NONE
            self.affixes[chain] = (self.alphabet.fold(letters) or NONE) if is_prefix else name
        return self.affixes[chain]

    def _signs(self, part: int, text: str, own: int, sheet: Sheet, row: int) -> None:
        probes, columns = self.probes[part], self.sign_columns[part]
        key, power = hashing.text_hash(text), hashing.power(len(text))
        # Before a suffix, ة is written ت.
        bound = hashing.text_hash(text[: len(text) - 1] + "\u062a") if text.endswith("\u0629") else key
        probes.ask(self.evidence, key, power, bound, power)
        probes.answer(self.evidence)
        for probe in range(probes.count):
            step = len(self.steps) - 1 if probes.levels[probe] else 0
            while step > 1 and probes.levels[probe] - own < self.steps[step]:
                step -= 1
            sheet.put(row + columns[probe], SIGNS[step])


def _vowel(spelling: Spelling, position: int) -> str:
    vowels = spelling.vowels
    assert vowels is not None
    for bit in range(len(VOWELS)):
        if 0 <= position < len(vowels) and vowels[position] >> bit & 1:
            return VOWELS[bit]
    return NONE


def _ending(spelling: Spelling) -> str:
    """The last letter's mark. Tanween may be typed before a silent alef."""
    last = len(spelling.letters) - 1
    return VOWELS[0] if _vowel(spelling, last - 1) == VOWELS[0] else _vowel(spelling, last)
