"""What `Engine.segment` returns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, overload

from lmseg.segmenter.passage import Passage
from lmseg.segmenter.views import Viewer
from lmseg.text.passages import spaced
from lmseg.text.table import Table
from lmseg.text.words import Morpheme, Word


class Segmentation(Sequence[Word]):
    """A text and its words. `str()` gives the segmented text; views are made when first asked for."""

    def __init__(self, text: str, passages: list[tuple[int, Passage]], viewer: Viewer) -> None:
        self.text = text
        self._passages = passages
        self._viewer = viewer
        self._segmented: str | None = None

    @property
    def segmented(self) -> str:
        """The text with the scheme's markers, line for line."""
        if self._segmented is None:
            self._segmented = spaced([self._viewer.text(passage) for _, passage in self._passages])
        return self._segmented

    def tables(self) -> Iterator[Table]:
        return (self._viewer.table(passage, self.text, offset) for offset, passage in self._passages)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(chain.from_iterable(table.words() for table in self.tables()))

    @property
    def morphemes(self) -> list[Morpheme]:
        return [morpheme for word in self.words for morpheme in word.morphemes]

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Word]: ...
    def __getitem__(self, index: int | slice) -> Word | Sequence[Word]:
        return self.words[index]

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __str__(self) -> str:
        return self.segmented

    def __repr__(self) -> str:
        return f"<Segmentation {self.segmented!r}>"

    def _repr_html_(self) -> str:
        from lmseg.formats.notebook import html_table

        rows = (
            (
                text,
                " + ".join(m.form for m in pieces),
                " + ".join(m.kind for m in pieces),
                f"{confidence:.2f}",
            )
            for text, _, _, confidence, pieces in self.words
        )
        return html_table(("Word", "Pieces", "Kinds", "Confidence"), rows, len(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Segmentation) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.text, self.segmented))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the views, and nothing of the model."""
        return {"text": self.text, "_segmented": self.segmented, "words": self.words}
