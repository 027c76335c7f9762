"""Names the columns of a token's row, and reads the slots and conditions that rule files write.

A slot is an attribute and a place: `word`, `tag-1`, `seen+2`, `Case@noun`.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

EDGE = "^"  # every attribute, beyond the ends of a sentence
NONE = "_"
TAG = "tag"
UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X _".split())  # noqa: SIM905
REACH = 3  # tokens on each side that a slot can name
# Compiled, a slot is its place shifted by these bits, plus its column. The places are the offsets
# from -REACH to REACH, then the anchors.
COLUMN_BITS = 10
OFFSETS = 2 * REACH + 1

# In the order in which `Describer` writes them.
ATTRIBUTES = (
    "word", "typed", "shape", "attached", "list", "listed", "base", "stem", "article", "prefix", "suffix",
    "feminine", "rival-reading", "stem-known", "pattern", "outline", "length", "first", "first2", "first3",
    "last", "last2", "last3", "last4", "frequency", "opening", "ending",
)  # fmt: skip
# What a guesser has learnt to expect of a word from its form alone, and the answers that it gives.
GUESSES = {
    "as-verb": ("no", "active", "passive"),
    "as-noun": ("no", "noun", "adjective", "either"),
    "as-name": ("no", "yes", "unlisted"),
    "as-plural": ("no", "yes", "likely", "either"),
    "as-gender": ("Masc", "Fem"),
}
# How much a word keeps the company of a name, an adjective and a verb in raw text, each from 0 to 6.
USAGE = ("like-name", "like-adjective", "like-verb")
USAGE_LEVELS = 7
RELATED = ("base", "stem")  # besides the word, the corpus's tags are counted by these
TRANSIENT = ("rule", "guess", "rival", "sure")  # of the decision in hand
# A token is near a stored exception only if these match, so each has a weight beyond any threshold.
EXACT = {"rule": 2000.0, "listed": 1000.0}
_SLOT = re.compile(r"(.+?)(?:([-+]\d)|@(.+))?")
_CONDITION = re.compile(r"\s*(\S+?)\s*(!?=)\s*(\S.*)", re.DOTALL)
_FOLDED = {"word", "base", "stem", "prefix", "pattern", "first", "first2", "first3", "last", "last2", "last3"}

Rules = dict[str, dict[str, Any]]


class Test(NamedTuple):
    slot: str
    values: set[str]
    wanted: bool


def split_slot(slot: str) -> tuple[str, int, str]:
    """The attribute, the offset, and the anchor or nothing."""
    match = _SLOT.fullmatch(slot)
    assert match is not None
    return match[1], int(match[2] or 0), match[3] or ""


def read_condition(condition: str, rules: Rules, fold: Callable[[str], str]) -> Test:
    """Raises `ValueError` for a condition that is malformed or names no list."""
    match = _CONDITION.fullmatch(condition)
    if match is None:
        raise ValueError(f"{condition!r} is not a condition. Write one such as 'tag-1 = NOUN ADJ'.")
    values = []
    for value in match[3].split():
        name = value.removeprefix("@")
        if name in (value, ""):
            values.append(value)
        elif name in rules["list"]:
            values += rules["list"][name].split()
        elif name in rules["pattern"]:
            values += rules["pattern"][name]["templates"].split()
        else:
            raise ValueError(f"no list or pattern is named {name!r}. Add it, or correct the name.")
    folded = split_slot(match[1])[0] in _FOLDED
    return Test(match[1], set(map(fold, values) if folded else values), match[2] == "=")


class Layout:
    """A layer is one decision about a token: its tag, or one of its features.

    The columns before `decided` depend on the token's form alone.
    """

    def __init__(self, rules: Rules) -> None:
        self.layers = [TAG, *rules["feature"]]
        self.anchors = list(rules["anchor"])
        self.counted = [
            "times",
            *(f"{kind}.{layer}" for layer in self.layers for kind in ("seen", "settled")),
        ]
        own = [
            *ATTRIBUTES,
            *rules["sign"],
            *GUESSES,
            *USAGE,
            *self.counted,
            *(f"seen-{key}" for key in RELATED),
        ]
        self.decided = len(own)
        self.columns = {name: column for column, name in enumerate([*own, *self.layers, *TRANSIENT])}
        self.width = len(self.columns)

    def slot(self, slot: str, layer: str = TAG) -> int:
        """`seen`, `settled` and `own` mean those of the `layer`. Raises `ValueError` for a bad slot."""
        name, offset, anchor = split_slot(slot)
        name = {"seen": f"seen.{layer}", "settled": f"settled.{layer}", "own": layer}.get(name, name)
        if name not in self.columns:
            raise ValueError(f"no attribute is named {name!r}. docs/tagging-rules.md lists them.")
        if abs(offset) > REACH or (anchor and anchor not in self.anchors):
            raise ValueError(f"{slot!r} names no place. Use up to {REACH} tokens away, or an anchor.")
        place = OFFSETS + self.anchors.index(anchor) if anchor else REACH + offset
        return place << COLUMN_BITS | self.columns[name]

    def is_own(self, slot: int) -> bool:
        """Whether a slot has the same cell wherever the token stands."""
        return 0 <= slot - (REACH << COLUMN_BITS) < self.decided

    def is_ready(self, slot: str, layer: str) -> bool:
        """Whether a slot is known when a layer is decided. All tags are, before any feature."""
        name, offset, anchor = split_slot(slot)
        name = layer if name == "own" else name
        if name not in self.layers or (name == TAG and layer != TAG):
            return True
        if layer == TAG:
            return name == TAG and (offset < 0 or bool(anchor))
        earlier = self.layers.index(name) < self.layers.index(layer)
        return offset < 0 or bool(anchor) or (offset == 0 and earlier)
