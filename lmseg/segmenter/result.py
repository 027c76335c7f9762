"""What `Engine.segment` returns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, overload

from lmseg.segmenter.passage import Passage
from lmseg.segmenter.views import Viewer
from lmseg.text.words import Morpheme, Word


class Segmentation(Sequence[Word]):
    """A text and its words. `str()` gives the segmented text; views are made when first asked for."""

    def __init__(self, text: str, passages: list[tuple[int, Passage]], viewer: Viewer) -> None:
        self.text = text
        self._passages = passages
        self._viewer = viewer

    @cached_property
    def segmented(self) -> str:
        """The text with the scheme's markers, line for line."""
        parts = Spacer()
        return "".join([parts.add(self._viewer.text(passage)) for _, passage in self._passages])

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(
            word
            for offset, passage in self._passages
            for word in self._viewer.words(passage, self.text, offset)
        )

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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Segmentation) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.text, self.segmented))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the views, and nothing of the model."""
        return {"text": self.text, "segmented": self.segmented, "words": self.words}


class Spacer:
    """Puts back the space between two printed passages of one line."""

    def __init__(self) -> None:
        self.in_line = False

    def add(self, printed: str) -> str:
        if not printed:
            return printed
        needed = self.in_line and printed[0] != "\n"
        self.in_line = printed[-1] != "\n"
        return " " + printed if needed else printed
