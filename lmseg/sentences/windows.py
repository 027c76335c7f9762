"""Cuts a stream of text into windows, so that text of any length is split in bounded memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lmseg.sentences.result import Sentence
from lmseg.text.passages import PASSAGE

MARGIN = 4096  # characters of context on each side of a window
_LAST_LINE = re.compile(r".*[\r\n]", re.DOTALL)
_LAST_PARAGRAPH = re.compile(r".*\n[^\S\n]*\n", re.DOTALL)
_LINE_ENDS = re.compile(r"(?>\r\n?|\n)(\s*[\r\n])?")

Cuts = list[tuple[int, float]]  # where each sentence ends, and with what probability


class Window(NamedTuple):
    """It decides the cuts after `start` and up to `end`. The rest of its text is context."""

    text: str
    start: int
    end: int


def unwrapped(text: str) -> str:
    """Spaces in place of each line end that no blank line follows. Offsets do not move."""
    return _LINE_ENDS.sub(lambda ends: ends[0] if ends[1] else " " * len(ends[0]), text)


def windows(blocks: Iterable[str], join_lines: bool) -> Iterator[Window]:
    """Context never crosses a line end, or with `join_lines` a blank line."""
    settled = _LAST_PARAGRAPH if join_lines else _LAST_LINE
    pending, start = "", 0
    for block in blocks:
        pending += block
        if (found := settled.match(pending)) and found.end() > start:
            yield Window(pending[: found.end()], start, found.end())
            pending, start = pending[found.end() :], 0
        if len(pending) > PASSAGE:
            yield Window(pending, start, len(pending) - MARGIN)
            pending, start = pending[-2 * MARGIN :], MARGIN
    yield Window(pending, start, len(pending))


def decide(cut: Callable[[str], Cuts], window: Window) -> tuple[str, Cuts]:
    """A window's own text, and the cuts in it."""
    text, start, end = window
    return text[start:end], [(place - start, chance) for place, chance in cut(text) if start < place <= end]


def assemble(decided: Iterable[tuple[str, Cuts]]) -> Iterator[list[tuple[str, Sentence]]]:
    """The sentences that end in each window, each with the white space before it."""
    begun: list[str] = []
    offset = 0
    for text, cuts in decided:
        sentences, position = [], 0
        for end, probability in cuts:
            whole = "".join([*begun, text[position:end]])
            own = whole.lstrip()
            sentence = Sentence(own, offset + end - len(own), offset + end, probability)
            sentences.append((whole[: -len(own)], sentence))
            begun, position = [], end
        begun.append(text[position:])
        offset += len(text)
        yield sentences
