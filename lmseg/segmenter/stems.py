"""What `Engine.stem` returns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, overload

from lmseg.segmenter.stemmer import stems_of
from lmseg.segmenter.stemming import Stemming
from lmseg.text.words import Stem


class Stems(Sequence[Stem]):
    """A text and its stems. `str()` gives them line for line; that and the views are made when asked for."""

    def __init__(self, text: str, stemming: Stemming) -> None:
        self.text = text
        self._stemming = stemming

    @cached_property
    def stemmed(self) -> str:
        return self._stemming.text(self.text)

    @cached_property
    def stems(self) -> tuple[Stem, ...]:
        return tuple(chain.from_iterable(map(stems_of, self._stemming.tables(self.text))))

    @overload
    def __getitem__(self, index: int) -> Stem: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Stem]: ...
    def __getitem__(self, index: int | slice) -> Stem | Sequence[Stem]:
        return self.stems[index]

    def __iter__(self) -> Iterator[Stem]:
        return iter(self.stems)

    def __len__(self) -> int:
        return len(self.stems)

    def __str__(self) -> str:
        return self.stemmed

    def __repr__(self) -> str:
        return f"<Stems {self.stemmed!r}>"

    def _repr_html_(self) -> str:
        from lmseg.formats.notebook import html_table

        rows = ((self.text[stem.word_start : stem.word_end], stem.form) for stem in self.stems)
        return html_table(("Word", "Stem"), rows, len(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stems) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.text, self.stemmed))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the views, and nothing of the model."""
        return {"text": self.text, "stemmed": self.stemmed, "stems": self.stems}
