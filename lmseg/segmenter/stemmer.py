"""Each word's stem, from its reading."""

from typing import Any

from lmseg.morphology.functions import FunctionWords
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.morphology.printer import Piece, Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.passage import Passage
from lmseg.text.buffer import Buffer
from lmseg.text.table import FUNCTION, Cut, Table
from lmseg.text.words import Stem

_new = tuple.__new__


class Stemmer(Printer):
    """Prints a reading as its stem, or as nothing if it is to be dropped.

    The stem is what the scheme leaves uncut, with its spelling restored.
    """

    def __init__(
        self, grammar: Grammar, scheme: Scheme, homographs: dict[str, Any], drop: bool, fold: bool
    ) -> None:
        scheme.restore = frozenset(["all"])
        Printer.__init__(self, grammar, scheme)
        self.drop = drop
        self.functions = FunctionWords(grammar)
        self.always = frozenset(homographs["always"].split())
        self.marked = frozenset(homographs["marked"]["words"].split())
        self.marks = frozenset(homographs["marked"]["marks"])
        self.governed = frozenset(homographs["governed"]["words"].split())
        self.governors = frozenset(grammar.alphabet.fold(homographs["governed"]["after"]).split())
        self.folds: dict[int, str] = {}
        if fold:
            feminines = [rule for rule in grammar.rules["suffix"].values() if rule["kind"] == "feminine"]
            pairs = {**grammar.rules["fold"], **{r["form"]: r["loose"][0] for r in feminines if "loose" in r}}
            self.folds = {ord(letter): plain for letter, plain in pairs.items() if len(letter) == 1}

    def form(self, reading: Reading) -> str:
        if reading.literal:
            return reading.written_stem()
        return self.folded(self._core(reading, self._side(reading, True), self._side(reading, False)))

    def folded(self, letters: str) -> str:
        return letters.translate(self.folds) if self.folds else letters

    def is_function(self, reading: Reading) -> bool:
        """Whether a token is punctuation or a function word, its neighbours aside."""
        if reading.literal:
            return not any(map(str.isalnum, reading.written_stem()))
        word = reading.word
        if reading not in self.functions or word.letters[reading.prefix.length :] in self.always:
            return False
        if word.marks is None or reading.stem() not in self.marked:
            return True
        return self.marks.isdisjoint(word.marks[len(word.letters) - reading.suffix.length - 1])

    def _is_governed(self, passage: Passage, token: int, reading: Reading) -> bool:
        if reading.word.letters not in self.governed or passage.is_break(token - 1):
            return False
        before = passage.reading(token - 1)
        return (
            before is not None
            and not before.suffix.size
            and self.alphabet.fold(before.stem()) in self.governors
        )

    def render(self, reading: Reading, before: str, after: str) -> str:
        return "" if self.drop and self.is_function(reading) else self.form(reading)

    def lines(self, passage: Passage, in_context: bool) -> str:
        """The stems of a passage that still leans on its cache."""
        assert passage.cache is not None
        texts = passage.cache.printed_by(self)
        output = Buffer(len(passage.text))
        line = 0
        for token in range(passage.size):
            if passage.is_break(token):
                output.add(ord("\n"))
                line = output.size
                continue
            previous = output.size
            if previous > line:
                output.add(ord(" "))
            start = output.size
            if (reading := passage.readings[token]) is not None:
                output.add_text(self.text(reading))
            else:
                texts.copy(passage.entries[token] >> 3, output)
            if output.size == start:
                reading = passage.reading(token)
                if in_context and reading is not None and self._is_governed(passage, token, reading):
                    output.add_text(self.form(reading))
                else:
                    output.size = previous
        return output.text()

    def pieces(self, reading: Reading) -> list[Piece]:
        """The stem alone."""
        start = self._side(reading, True).length
        end = len(reading.word.letters) - self._side(reading, False).length
        return [(self.form(reading), FUNCTION if self.is_function(reading) else "stem", start, end)]

    def kept(self, table: Table, passage: Passage, in_context: bool) -> Table:
        """A passage's table, with its homographs told apart, and without what is dropped."""
        found, token = Table(), 0
        for number in range(len(table.cuts)):
            while passage.is_break(token):
                token += 1
            cut, reading = table.cuts[number], passage.reading(token)
            text, form, kind, left, right = cut.pieces[0]
            if kind == FUNCTION and in_context and reading and self._is_governed(passage, token, reading):
                kind, cut = "stem", Cut(cut.text, ((text, form, "stem", left, right),))
            if not (kind == FUNCTION and self.drop):
                found.add(cut, table.starts[number], 1.0)
            token += 1
        return found


def stems_of(table: Table) -> list[Stem]:
    found = []
    for number in range(len(table.cuts)):
        cut, start = table.cuts[number], table.starts[number]
        text, form, kind, left, right = cut.pieces[0]
        values = text, form, start + left, start + right, start, start + cut.length, kind == FUNCTION
        found.append(_new(Stem, values))
    return found
