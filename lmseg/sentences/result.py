"""What `Engine.sentences` returns."""

from typing import NamedTuple


class Sentence(NamedTuple):
    """`text` is the source from `start` to `end`; `probability` is that of a boundary at its end."""

    text: str
    start: int
    end: int
    probability: float


class Sentences(list[Sentence]):
    def _repr_html_(self) -> str:
        from lmseg.formats.notebook import html_table

        rows = ((each.text, f"{each.probability:.2f}") for each in self)
        return html_table(("Sentence", "Probability"), rows, len(self))
