"""The boundary model's features. Stored weights depend on their order, within a format version."""

from array import array

from lmseg.sentences.transcript import REACH
from lmseg.sentences.types import CELLS

# A template joins up to three cells. @0 is the word before the gap, and @1 the word after.
_BESIDE = "word stem first2 first3 last2 last3 pattern affixes usage stem_pattern fine"
TEMPLATES = [
    *(f"{cell}@{place}" for place in (0, 1) for cell in _BESIDE.split()),
    *(f"{cell}@{place}" for place in (-1, 2) for cell in ("word", "affixes", "usage", "last2")),
    *(f"{cell}@{place}" for place in (-2, 3) for cell in ("word", "affixes")),
    *(f"{cell}@{place} {cell}@{place + 1}" for place in (-1, 0, 1) for cell in ("word", "affixes", "fine")),
    *(f"{cell}@{n} {cell}@{n + 1} {cell}@{n + 2}" for n in (-1, 0) for cell in ("outline", "coarse")),
    *(f"word@0 {cell}@1" for cell in ("affixes", "fine")),
    *(f"{cell}@0 word@1" for cell in ("affixes", "fine")),
    *(f"word@1 {cell}@2" for cell in ("affixes", "fine")),
    "affixes@-1 word@0",
    "last2@0 last2@1 first@1",
    "affixes@-1 outline@0 prefixes@1",
    "style@0",
    "style@0 prefixes@1",
    "joining@0 coarse@1",
    *(f"genre@0 {cell}@{place}" for place in (0, 1) for cell in ("word", "fine", "coarse")),
    "genre@0 affixes@0 affixes@1",
]
# The cells whose vectors add up to a word's. Training drops the first two at times.
EMBEDDED = [
    "word",
    "stem",
    "first3",
    "last2",
    "affixes",
    "usage",
    "pattern",
    "coarse",
    "fine",
    "style",
    "genre",
]


def template_offsets() -> memoryview:
    """Three offsets for each template, into the rows of the words around a gap."""
    offsets = array("q")
    for template in TEMPLATES:
        parts = [part.split("@") for part in template.split()]
        own = [(int(place) + REACH - 1) * len(CELLS) + CELLS.index(cell) for cell, place in parts]
        offsets.extend((own * 3)[:3])
    return memoryview(offsets)


def embedded_offsets() -> memoryview:
    return memoryview(array("q", map(CELLS.index, EMBEDDED)))
