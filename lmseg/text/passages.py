"""Where an over-long line is cut, so that it can be decoded in bounded memory.

Files and strings are cut at the same places, and so give the same result.
"""

import re
from collections.abc import Iterator

PASSAGE = 1 << 16
_SPACE = re.compile(r"\s")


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


def passages(text: str) -> Iterator[tuple[int, str]]:
    """Each passage with its offset."""
    start = 0
    while (end := passage_end(text, start)) is not None:
        yield start, text[start:end]
        start = end
    yield start, text[start:]
