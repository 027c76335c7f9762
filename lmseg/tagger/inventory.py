"""The rows of the token types met so far. Each is described once."""

from array import array

from lmseg.tagger import layout as names
from lmseg.tagger import sheet as sheets
from lmseg.tagger.describe import Describer
from lmseg.tagger.guide import Guide
from lmseg.tagger.layout import Layout
from lmseg.tagger.lexicon import Lexicon
from lmseg.tagger.rules import RuleSet
from lmseg.tagger.sheet import Sheet

UNSURE = "?"  # follows a guess whose margin is under SURE
SURE = 2


def guess_names() -> list[str]:
    return [
        answer + mark for answers in names.GUESSES.values() for answer in answers for mark in ("", UNSURE)
    ]


class Inventory:
    """`values`, if not None, collects the text of each cell."""

    def __init__(
        self,
        describer: Describer,
        guesser: Guide | None,
        lexicons: list[Lexicon],
        rules: RuleSet,
        layout: Layout,
        values: dict[int, str] | None,
    ) -> None:
        self.describer = describer
        self.guesser = guesser
        self.lexicons = lexicons
        self.rules = rules
        self.sheet = Sheet(rules.width, values)
        self.context = rules.context(self.sheet)
        self.rows: dict[str, int] = {}
        self.attached_rows: dict[str, int] = {}
        self.blank = self.sheet.add()
        for column in range(rules.width):
            self.sheet.put(self.blank + column, names.NONE)
        self.first_guess = layout.columns[next(iter(names.GUESSES))]
        self.heads = memoryview(array("i", map(len, names.GUESSES.values())))
        self.guess_cells = memoryview(array("I", map(sheets.cell_of, guess_names())))

    def __len__(self) -> int:
        return len(self.rows) + len(self.attached_rows)

    def clear(self) -> None:
        self.rows, self.attached_rows = {}, {}
        self.sheet.size = self.blank + self.sheet.width

    def row(self, form: str, attached: bool) -> int:
        rows = self.attached_rows if attached else self.rows
        row = rows.get(form, 0)
        if not row:
            row = self.sheet.copy(self.sheet, self.blank)
            self.describer.describe(form, attached, self.sheet, row)
            self.context.open(row, row + self.sheet.width)
            if self.guesser is not None:
                self._guess(self.guesser)
            for lexicon in self.lexicons:
                lexicon.fill(self.sheet, row)
            self.rules.screen(self.context)
            rows[form] = row
        return row

    def attribute(self, form: str, column: int) -> str:
        """The text of a cell, in an inventory that collects them."""
        assert self.sheet.names is not None
        position = self.row(form, False) + column
        return self.sheet.names[self.sheet.cells[position]]

    def _guess(self, guesser: Guide) -> None:
        guesser.score(self.context)
        first = 0
        for head in range(len(self.heads)):
            guesser.rank(first, self.heads[head])
            cell = self.guess_cells[2 * (first + guesser.best) + (guesser.margin < SURE)]
            self.context.set(self.first_guess + head, cell)
            first += self.heads[head]
