"""What `lmseg evaluate spelling` reads and prints."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from lmseg.errors import LmsegError
from lmseg.evaluation.spelling import WORD, Restorer, Row, score_collapsed, score_corrections, score_untouched
from lmseg.formats import table
from lmseg.formats.reading import Source, read_lines, source_name

_ROW = re.compile(r"[^\t]{0,40}\t[^\t]{0,40}(\t.*)?")
_CLASS = "  {}  {count:9,}  precision {precision:.4f}  recall {recall:.4f}  F1 {f1:.4f}"
_HEADINGS = {
    "collapsed": "collapsed, then --all: {letters:,} letters  accuracy {accuracy:.4f}  "
    "macro-F1 {macro_f1:.4f}",
    "untouched": "as it is, by default: {changed:,} of {words:,} words changed, "
    "{changed_per_1000:.2f} in 1,000",
    "corrections": "{errors:,} errors in {words:,} words: precision {precision:.4f}  recall {recall:.4f}  "
    "F1 {f1:.4f}",
}


def read_corrections(lines: Iterable[str]) -> Iterator[list[Row]]:
    rows = table.table_rows(enumerate(lines, 1), (table.WORD, table.CORRECTED))
    for filled, paragraph in groupby(rows, key=lambda row: bool(row[1])):
        if filled:
            yield [(written, corrected) for _, (written, corrected) in paragraph]


def _is_table(lines: list[str]) -> bool:
    """Whether the lines are rows of written<TAB>corrected. Then each must be."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip() and line[0] != "#"]
    opening = filled[: table.OPENING]
    table.refuse_csv(opening)
    if 2 * sum(bool(_ROW.fullmatch(line.rstrip())) for _, line in opening) < max(len(opening), 1):
        return False
    for number, line in filled:
        if "\t" not in line:
            raise table.BadLine(number, "expected a word, a tab and its correction.")
    return True


def evaluate_spelling(
    restore: Restorer,
    correct: Restorer,
    source: Source,
    encoding: str = "utf-8",
    most_words: int | None = None,
    most_errors: int = 10,
) -> dict[str, Any]:
    """`source` is well-spelt text, or rows of written<TAB>corrected.

    `restore` is given collapsed text, and `correct` text as it was typed.
    """
    name, lines, words = source_name(source), [], 0
    for line in read_lines(source, encoding):
        if most_words is not None and words >= most_words:
            break
        lines.append(unicodedata.normalize("NFC", line))
        words += len(line.partition("\t")[0].split())
    if not any(map(WORD.search, lines)):
        raise LmsegError(
            f"{name}: no Arabic word found. Name well-spelt text, or rows of written<TAB>corrected."
        )
    try:
        is_table = _is_table(lines)
    except table.BadLine as error:
        raise LmsegError(f"{name}, {error}") from None
    if is_table:
        scores = score_corrections(correct, read_corrections(lines), most_errors)
        if not scores["words"]:
            raise LmsegError(f"{name}: no row has a word and its correction. Write written<TAB>corrected.")
        return {"gold": name, "corrections": scores}
    return {
        "gold": name,
        "collapsed": score_collapsed(restore, lines, most_errors),
        "untouched": score_untouched(correct, lines, most_errors),
    }


def spelling_report(result: dict[str, Any]) -> str:
    lines = [result["gold"]]
    for name, template in _HEADINGS.items():
        if scores := result.get(name):
            lines.append(template.format(**scores))
            lines += [_CLASS.format(letter, **each) for letter, each in scores.get("classes", {}).items()]
            lines += [
                "{count:8}  gold {gold}  found {found}".format(**each) for each in scores["commonest_errors"]
            ]
    return "\n".join([*lines, f"signature  {result['signature']}"]) + "\n\n"
