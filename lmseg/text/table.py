"""The words of a passage as flat lists. Views, and every format but text, are made from these."""

from lmseg.text.words import Morpheme, Pieces, Word

Piece = tuple[str, str, str, int, int]  # the fields of a `Morpheme`
Label = tuple[str, str, str]  # a piece's tag in the chosen tagset, its UPOS and its features

FUNCTION = "function"  # the kind of a stem that is punctuation or a function word
_new = tuple.__new__  # a named tuple's own constructor is several times slower


class Cut:
    """A word as typed, and its pieces, with offsets from the word's start.

    Tokens that are typed and read alike share one, so a writer keeps here what it has made of it.
    """

    def __init__(self, text: str, pieces: tuple[Piece, ...]) -> None:
        self.text = text
        self.pieces = pieces
        self.length, self.size = len(text), len(pieces)
        self.reading: object = None
        self.confidence = 1.0  # where the reading has no rival
        self.json: bytes | None = None
        self.conllu: bytes | None = None
        self.cell = b""


class Table:
    """Word n is `cuts[n]`, at `starts[n]`. A tagger adds one of the `labels` for each piece."""

    def __init__(self) -> None:
        self.cuts: list[Cut] = []
        self.starts: list[int] = []
        self.confidences: list[float] = []
        self.labels: list[Label] | None = None

    def add(self, cut: Cut, start: int, confidence: float) -> None:
        self.cuts.append(cut)
        self.starts.append(start)
        self.confidences.append(confidence)

    def glue(self, cut: Cut, confidence: float) -> None:
        """Add a token to the last word. The pieces that meet become one."""
        last = len(self.cuts) - 1
        left = self.cuts[last]
        *before, one = _placed(left, 0)
        other, *after = _placed(cut, len(left.text))
        kind = other.kind if one.kind == "punctuation" else one.kind
        middle = Morpheme(one.text + other.text, one.form + other.form, kind, one.start, other.end)
        self.cuts[last] = Cut(left.text + cut.text, (*before, middle, *after))
        self.confidences[last] *= confidence

    def words(self) -> list[Word]:
        found = []
        for number in range(len(self.cuts)):
            cut, start = self.cuts[number], self.starts[number]
            values = cut.text, start, start + cut.length, self.confidences[number], _placed(cut, start)
            found.append(_new(Word, values))
        return found

    def pieces(self, found: Pieces) -> None:
        """Add to those `found` so far."""
        forms, starts, ends = found
        for number in range(len(self.cuts)):
            cut, start = self.cuts[number], self.starts[number]
            for _, form, _, left, right in cut.pieces:
                forms.append(form)
                starts.append(start + left)
                ends.append(start + right)


def _placed(cut: Cut, start: int) -> tuple[Morpheme, ...]:
    found = []
    for text, form, kind, left, right in cut.pieces:
        found.append(_new(Morpheme, (text, form, kind, start + left, start + right)))
    return tuple(found)
