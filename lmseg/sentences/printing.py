"""Prints a file's sentences, one a line."""

import re
from collections.abc import Iterable, Iterator

from lmseg.formats.json_writer import quote
from lmseg.sentences.result import Sentence

Batches = Iterable[list[tuple[str, Sentence]]]

_LINE_END = re.compile(r"(?<![^\S\n])[^\S\n]*\n\s*")


def as_text(batches: Batches) -> Iterator[str]:
    """A blank line stays as one, and a line end within a sentence becomes a space."""
    for batch in batches:
        lines = []
        for space, (text, start, _, _) in batch:
            if start > len(space) > 1 and space.count("\n") > 1:
                lines.append("\n")
            lines += (_LINE_END.sub(" ", text) if "\n" in text else text, "\n")
        yield from ("".join(lines), "")


def as_json(batches: Batches) -> Iterator[str]:
    """Offsets count from the start of the line on which the sentence begins."""
    line, line_start = 1, 0
    for batch in batches:
        records = []
        for space, (text, start, end, probability) in batch:
            if "\n" in space:
                line, line_start = line + space.count("\n"), start - len(space) + space.rindex("\n") + 1
            records.append(
                f'{{"text": {quote(text)}, "line": {line}, "start": {start - line_start}, '
                f'"end": {end - line_start}, "probability": {probability:.4f}}}\n'
            )
            if "\n" in text:
                line, line_start = line + text.count("\n"), start + text.rindex("\n") + 1
        yield from ("".join(records), "")


LAYOUTS = {"text": as_text, "jsonl": as_json}
