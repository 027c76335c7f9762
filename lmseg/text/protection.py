"""Spans of text that pass through untouched."""

import re
from collections.abc import Sequence

from lmseg.errors import LmsegError

Spans = list[tuple[int, int]]

_LINE = re.compile(r"[^\r\n]+")


class Protector:
    def __init__(self, patterns: Sequence[str]) -> None:
        self.patterns = []
        for pattern in patterns:
            import regex  # late: most runs protect nothing

            try:
                self.patterns.append(regex.compile(pattern))
            except regex.error as error:
                raise LmsegError(f"{pattern!r} is not a regular expression: {error}. Correct it.") from None

    def spans(self, text: str, given: Spans) -> Spans:
        """The given spans and the matches within each line: sorted, with overlaps merged."""
        if not self.patterns:
            return given
        found = list(given)
        for line in _LINE.finditer(text):
            for pattern in self.patterns:
                for match in pattern.finditer(line[0]):
                    if kept := match[0].strip():
                        start = line.start() + match.start() + match[0].index(kept)
                        found.append((start, start + len(kept)))
        merged: Spans = []
        for start, end in sorted(found):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged


def spans_within(tokens: list[str]) -> Spans:
    """Where the tokens that hold white space lie, once all are joined by spaces."""
    spans, start = [], 0
    for token in tokens:
        if token.split() != [token]:
            spans.append((start, start + len(token)))
        start += len(token) + 1
    return spans
