"""A user's lexicon: words whose segmentation is fixed."""

from lmseg.errors import LmsegError
from lmseg.formats.corpus import split_pieces
from lmseg.formats.reading import Source, read_lines, source_name
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.scorer import Signature, signature


def read_fixes(source: Source, grammar: Grammar, printers: list[Printer]) -> dict[str, set[Signature]]:
    """The readings left to each word. An entry is read in the first scheme that can print it."""
    alphabet = grammar.alphabet
    fixes: dict[str, set[Signature]] = {}
    for number, line in enumerate(read_lines(source, advice="Save the file as UTF-8."), 1):
        cells = line.split("\t")[:2] if "\t" in line.strip() else line.split(None, 1)
        cells = [cell.strip() for cell in cells if cell.strip()]
        if not cells or cells[0].startswith("#") or (number == 1 and cells[0].isascii()):
            continue
        place = f"{source_name(source)}, line {number}"
        if not alphabet.is_word(cells[0]):
            raise LmsegError(
                f"{place}: {cells[0]!r} is not one Arabic word. Write the word, a tab, and its "
                "segments, such as بقلم<TAB>ب+قلم."
            )
        word = alphabet.spell(cells[0])
        pieces = [alphabet.spell(p).letters for part in split_pieces(cells[-1]) for p in part.split()]
        readings = grammar.readings(word, True)
        chosen = {signature(each) for each in _printing_as(pieces, readings, printers)}
        if not chosen:
            choices = ", ".join(dict.fromkeys("+".join(printers[0].forms(r)) for r in readings))
            raise LmsegError(f"{place}: the rules cannot cut {cells[0]} that way. Use one of: {choices}.")
        if fixes.setdefault(word.letters, chosen) != chosen:
            raise LmsegError(f"{place}: {cells[0]} is cut another way above. Remove one of the two.")
    return fixes


def _printing_as(pieces: list[str], readings: list[Reading], printers: list[Printer]) -> list[Reading]:
    for printer in printers:
        if found := [each for each in readings if printer.forms(each) == pieces]:
            return found
    return []
