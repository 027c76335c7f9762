"""What `Engine.standardize` returns."""

from dataclasses import dataclass
from typing import NamedTuple


class Change(NamedTuple):
    """The word `text`, from `start` to `end` of the source, should be written `form`."""

    text: str
    form: str
    start: int
    end: int
    confidence: float


@dataclass(frozen=True)
class Standardization:
    """A text and the words that change in it. `str()` gives the text with them changed."""

    text: str
    changes: tuple[Change, ...]

    def __str__(self) -> str:
        parts: list[str] = []
        position = 0
        for _, form, start, end, _ in self.changes:
            parts += self.text[position:start], form
            position = end
        return "".join([*parts, self.text[position:]])

    def _repr_html_(self) -> str:
        from lmseg.formats.notebook import html_table

        rows = ((text, form, str(start), f"{sure:.2f}") for text, form, start, _, sure in self.changes)
        return html_table(("Typed", "Standard", "Offset", "Confidence"), rows, len(self.changes))
