"""A user's lexicon: words whose segmentation is fixed."""

from collections.abc import Callable
from itertools import chain

from lmseg.errors import LmsegError
from lmseg.formats.corpus import split_pieces
from lmseg.formats.reading import UTF8_ADVICE, Source, read_lines, source_name
from lmseg.formats.table import SEGMENTS, WORD, table_rows
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.scorer import Signature, signature


def read_fixes(
    source: Source, grammar: Grammar, printers: list[Printer], convert: Callable[[str], str] = str
) -> dict[str, set[Signature]]:
    """The readings left to each word."""
    alphabet = grammar.alphabet
    fixes: dict[str, set[Signature]] = {}
    lines = enumerate(map(_with_tab, read_lines(source, advice=UTF8_ADVICE)), 1)
    for number, row in table_rows(lines, (WORD, SEGMENTS)):
        cells = [convert(cell) for cell in row if cell]
        if not cells or cells[0].startswith("#"):
            continue
        place = f"{source_name(source)}, line {number}"
        if not alphabet.is_word(cells[0]):
            raise LmsegError(
                f"{place}: {cells[0]!r} is not one Arabic word. Write the word, a tab, and its "
                "segments, such as بقلم<TAB>ب+قلم."
            )
        word = alphabet.spell(cells[0])
        readings = grammar.readings(word, True)
        chosen = {
            signature(each) for each in _printing_as(alphabet.spell(cells[-1]).letters, readings, printers)
        }
        if not chosen:
            choices = ", ".join(dict.fromkeys("+".join(printers[1].forms(r)) for r in readings))
            raise LmsegError(f"{place}: the rules cannot cut {cells[0]} that way. Use one of: {choices}.")
        if fixes.setdefault(word.letters, chosen) != chosen:
            raise LmsegError(f"{place}: {cells[0]} is cut another way above. Remove one of the two.")
    return fixes


def _with_tab(line: str) -> str:
    """An editor may have put spaces for the tab."""
    return line if "\t" in line.strip() or line.startswith("#") else "\t".join(line.split(None, 1))


def _printing_as(entry: str, readings: list[Reading], printers: list[Printer]) -> list[Reading]:
    """An entry is in the first scheme that prints it with the same markers, or else the same pieces."""
    exact = ([each for each in readings if printer.text(each) == entry] for printer in printers)
    pieces = list(split_pieces(entry))
    alike = ([each for each in readings if printer.forms(each) == pieces] for printer in printers)
    return next(filter(None, chain(exact, alike)), [])
