"""Where an over-long line is cut, so that it can be decoded in bounded memory.

Files and strings are cut at the same places, and so give the same result.
"""

import re
from collections.abc import Iterable, Iterator
from typing import AnyStr

PASSAGE = 1 << 16
_SPACE = re.compile(r"\s")
_LINE_END = ("\n", ord("\n"))  # as an item of a str, and of bytes


def passage_end(text: str, start: int) -> int | None:
    """The end of the passage at `start`: whole lines, or a long line's next part.

    None means that the rest of the text is a single passage, or the beginning of one.
    """
    limit = start + PASSAGE
    if len(text) <= limit:
        return None
    end = max(text.rfind("\n", start, limit), text.rfind("\r", start, limit)) + 1
    if not end:
        space = _SPACE.search(text, limit)
        if space is None:
            return None
        end = space.end()
    return end + text.startswith("\r\n", end - 1)


def passages(text: str) -> Iterable[tuple[int, str]]:
    """Each passage with its offset."""
    return [(0, text)] if len(text) <= PASSAGE else _passages(text)


def _passages(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while (end := passage_end(text, start)) is not None:
        yield start, text[start:end]
        start = end
    yield start, text[start:]


def whole_lines(text: str) -> Iterator[str]:
    """The passages, with those of one long line kept together."""
    start = 0
    for offset, part in passages(text):
        end = offset + len(part)
        if part.endswith("\n") or start < end == len(text):
            yield text[start:end]
            start = end


class Spacer:
    """Puts back the space between two printed passages of one line."""

    def __init__(self) -> None:
        self.in_line = False

    def add(self, printed: AnyStr) -> AnyStr:
        if not printed:
            return printed
        needed = self.in_line and printed[0] not in _LINE_END
        self.in_line = printed[-1] not in _LINE_END
        return printed.rjust(len(printed) + needed)


def spaced(printed: list[str]) -> str:
    """The printed passages of one text, joined."""
    return printed[0] if len(printed) == 1 else "".join(map(Spacer().add, printed))
