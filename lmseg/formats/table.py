"""Reads tab-separated tables as editors and spreadsheets save them."""

import re
from collections.abc import Iterable, Iterator, Sequence

Lines = Iterable[tuple[int, str]]

# The names that a header may give each column, in the singular or with an s.
WORD = frozenset({"word", "token", "form", "surface", "written", "original"})
SEGMENTS = frozenset({"segment", "segmentation", "segmented", "piece", "morpheme"})
TAGS = frozenset({"tag", "pos", "upos", "xpos"})
FEATURES = frozenset({"feature", "feat"})
CORRECTED = frozenset({"corrected", "correction", "correct"})
OPENING = 5  # the rows that a file's format is told from

_CSV_ROW = re.compile(r'(?:"[^"]*"|[^\s,;]+)([,;]) ?(?:"[^"]*"|[^\s,;]+)(?:\1.*)?')


class BadLine(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")


def cells_of(line: str) -> list[str]:
    """A row's cells, without the quotes that a spreadsheet may add."""
    cells = [cell.strip() for cell in line.split("\t")]
    return [c[1:-1].replace('""', '"') if len(c) > 1 and c[0] == c[-1] == '"' else c for c in cells]


def refuse_csv(rows: Sequence[tuple[int, str]]) -> None:
    """A table with commas or semicolons would pass for running text. `rows` are its first."""
    found = [(number, match[1]) for number, row in rows if (match := _CSV_ROW.fullmatch(row.strip()))]
    if 2 * len(found) > max(len(rows), 2) and not any("\t" in row for _, row in rows):
        number, separator = found[0]
        raise BadLine(number, f"the columns are separated by {separator!r}. Save the table with tabs.")


def table_rows(lines: Lines, columns: Sequence[frozenset[str]]) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and its cell for each column; a blank row has none. Comments are left out.

    The columns come in the order given, unless the first row names them.
    """
    places: Sequence[int | None] = range(len(columns))
    first = True
    for number, line in lines:
        cells = cells_of(line)
        if not any(cells):
            yield number, []
        elif not (line.startswith("#") and len(cells) == 1):
            named, first = _places(cells, columns) if first else None, False
            if named is None:
                yield number, [cells[n] if n is not None and n < len(cells) else "" for n in places]
            else:
                places = named


def _places(header: list[str], columns: Sequence[frozenset[str]]) -> list[int | None] | None:
    """A column that a header does not name is in its usual place, if no other has taken that."""
    names = [{cell.lower(), cell.lower().removesuffix("s")} for cell in header]
    named = [next((n for n, name in enumerate(names) if name & column), None) for column in columns]
    if named[0] is None and not (any(place is not None for place in named) and "".join(header).isascii()):
        return None
    return [usual if place is None and usual not in named else place for usual, place in enumerate(named)]
