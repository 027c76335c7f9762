"""What `lmseg evaluate spelling` reads and prints."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from lmseg.errors import LmsegError
from lmseg.evaluation.spelling import WORD, Restorer, Row, score_collapsed, score_corrections, score_untouched
from lmseg.formats.corpus import cells_of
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


def read_corrections(lines: Iterable[str], name: str) -> Iterator[list[Row]]:
    rows: list[Row] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        cells = cells_of(line)
        if not line.strip():
            yield rows
            rows = []
        elif len(cells) < 2:
            raise LmsegError(f"{name}, line {number}: expected a word, a tab and its correction.")
        else:
            rows.append((cells[0], cells[1]))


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
        lines.append(line)
        words += len(line.partition("\t")[0].split())
    if not any(map(WORD.search, lines)):
        raise LmsegError(
            f"{name}: no Arabic word found. Name well-spelt text, or rows of written<TAB>corrected."
        )
    if _ROW.fullmatch(next(filter(str.strip, lines)).rstrip()):
        return {
            "gold": name,
            "corrections": score_corrections(correct, read_corrections(lines, name), most_errors),
        }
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
