"""A model's tagger part: how it is stored, and how it makes taggers."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.lm.tokens import pack, unpack
from lmseg.model.schema import interpreting
from lmseg.model.store import Arrays, Part, compact
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.part import Segmenter
from lmseg.tagger import rulefiles
from lmseg.tagger.bases import Base, Vocabulary
from lmseg.tagger.decider import METHODS, Decider, Layer
from lmseg.tagger.describe import Describer
from lmseg.tagger.guide import Guide
from lmseg.tagger.inventory import Inventory, guess_names
from lmseg.tagger.layout import EXACT, GUESSES, NONE, RELATED, TAG, USAGE, USAGE_LEVELS, Layout, Rules
from lmseg.tagger.lexicon import Lexicon
from lmseg.tagger.memory import FAR, UNIT, Memory
from lmseg.tagger.rules import RuleSet
from lmseg.tagger.sheet import cell_of
from lmseg.tagger.tagger import Tagger

WHOLE_WORDS = "words"  # the scheme of a tagger whose tokens are not cut
# A correction applies where the word recurs beside the same neighbour on either side. If the corpus
# lacked the word, it applies anywhere.
FIX_WEIGHTS = {"word": 8.0, "attached": 8.0, "word-1": 2.0, "word+1": 2.0, "word-2": 0.5, "word+2": 0.5}
FIX_LIMITS = (3 * UNIT, 5 * UNIT)
FARTHEST_EXCEPTION = round(min(EXACT.values()) - 1) * UNIT
_PLAIN = ("settings", "labels", "added", "thresholds")  # the fields that a manifest holds as they are


class Instances(NamedTuple):
    """An instance base: its features, weightiest first, and the rows that `Memory` describes."""

    features: list[str]
    weights: list[float]
    rows: NDArray[Any]


@dataclass
class Knowledge:
    """All that a tagger has learnt. `bases` and `thresholds` are by layer, `labels` too."""

    rules: Rules
    settings: dict[str, Any]
    labels: dict[str, list[str]] = field(default_factory=dict)
    added: dict[str, list[str]] = field(default_factory=dict)  # the labels that only corrections have
    names: list[str] = field(default_factory=list)
    bases: dict[str, dict[str, Instances]] = field(default_factory=dict)
    thresholds: dict[str, float] = field(default_factory=dict)
    arrays: Arrays = field(default_factory=dict)  # the lexicons, and the guides' weights
    about: dict[str, Any] = field(default_factory=dict)  # licence, sources, and each rule's record

    @classmethod
    @interpreting("tagger")
    def of(cls, part: Part) -> "Knowledge":
        about, arrays = dict(part.about), dict(part.arrays)
        flat, start = arrays.pop("instances"), 0
        bases: dict[str, dict[str, Instances]] = {}
        for layer, name, features, weights, count in about.pop("bases"):
            rows = flat[start : (start := start + count * (len(features) + 2))]
            bases.setdefault(layer, {})[name] = Instances(features, weights, rows.reshape(count, -1))
        rules, names = rulefiles.from_storage(about.pop("rules")), unpack(arrays.pop("names"))
        rulefiles.check_stored(rules)
        plain = {key: deepcopy(about.pop(key)) for key in _PLAIN}
        return cls(rules, names=names, bases=bases, arrays=arrays, about=about, **plain)

    def each_base(self) -> Iterator[tuple[str, str, Instances]]:
        return ((layer, name, base) for layer, bases in self.bases.items() for name, base in bases.items())

    def part(self) -> Part:
        listed = [[layer, name, *base[:2], len(base.rows)] for layer, name, base in self.each_base()]
        flat = np.concatenate([base.rows.ravel() for _, _, base in self.each_base()])
        about = {key: getattr(self, key) for key in _PLAIN}
        about |= {"rules": rulefiles.for_storage(self.rules), "bases": listed}
        arrays = {"names": pack(self.names), "instances": compact(flat)}
        return Part(self.about | about, self.arrays | arrays)


class Workshop:
    """Makes taggers from knowledge, which may still be growing."""

    @interpreting("tagger")
    def __init__(self, knowledge: Knowledge, segmenter: Segmenter, schemes: dict[str, Any]) -> None:
        self.knowledge = knowledge
        self.segmenter = segmenter
        self.schemes = schemes
        self.layout = Layout(knowledge.rules)
        self.rules = RuleSet(knowledge.rules, self.layout, segmenter.grammar.alphabet.fold)
        self.describer = Describer(segmenter.decoder().scorer, self.printer(True), knowledge.rules)

    def printer(self, keep_marks: bool) -> Printer:
        """Cuts words into the tagger's tokens."""
        grammar, name = self.segmenter.grammar, self.knowledge.settings["scheme"]
        return Printer(grammar, Scheme({WHOLE_WORDS: {}} | self.schemes, name, grammar.alphabet), keep_marks)

    def templates(self, guide: str) -> list[list[int]]:
        written = self.knowledge.rules["guide"][guide].split()
        return [[self.layout.slot(slot) for slot in template.split(",")] for template in written]

    def heads(self, guide: str) -> list[int]:
        """How many labels each of a guide's decisions has."""
        if guide == "guesser":
            return list(map(len, GUESSES.values()))
        layers = self.layout.layers[:1] if guide == TAG else self.layout.layers[1:]
        return [len(self.knowledge.labels.get(layer, ())) for layer in layers]

    def guide(self, name: str) -> Guide | None:
        weights = self.knowledge.arrays.get(f"{name}_weights")
        return None if weights is None else Guide(self.templates(name), weights, sum(self.heads(name)))

    def inventory(self, vocabulary: Vocabulary, values: dict[int, str] | None = None) -> Inventory:
        arrays, columns, lexicons = self.knowledge.arrays, self.layout.columns, []
        for key, first in (("word", "times"), *((key, f"seen-{key}") for key in RELATED)):
            if f"{key}_keys" in arrays:
                keys, chosen, profiles = (arrays[f"{key}_{name}"] for name in ("keys", "chosen", "profiles"))
                if columns[first] + profiles.shape[1] > self.layout.width:
                    raise ValueError(f"the array {key}_profiles is too wide")
                lexicons.append(
                    Lexicon(columns[key], columns[first], keys, chosen, vocabulary.cells[profiles])
                )
        if "usage_keys" in arrays:
            levels = [(NONE,) * len(USAGE), *product(map(str, range(USAGE_LEVELS)), repeat=len(USAGE))]
            cells = np.array([list(map(cell_of, profile)) for profile in levels], np.uint32)
            if arrays["usage_chosen"].max(initial=0) >= len(cells):
                raise ValueError("the array usage_chosen points outside its profiles")
            usage = arrays["usage_keys"], arrays["usage_chosen"], cells
            lexicons.append(Lexicon(columns["word"], columns[USAGE[0]], *usage))
        return Inventory(self.describer, self.guide("guesser"), lexicons, self.rules, self.layout, values)

    def memory(self, base: Instances, plain: bool) -> Memory:
        """A `plain` memory finds the nearest instance by overlap, whatever the settings."""
        settings = self.knowledge.settings
        chosen = (
            ("overlap", 1, "majority") if plain else (settings["metric"], settings["k"], settings["votes"])
        )
        return Memory(base.rows, base.weights, *chosen)

    def _layer(self, name: str, head: int, vocabulary: Vocabulary) -> Layer:
        knowledge = self.knowledge
        layer = Layer(
            name, knowledge.labels.get(name, []), knowledge.added.get(name, []), head, self.rules, self.layout
        )
        threshold = round(self.knowledge.thresholds.get(name, 0) * UNIT)
        for kind, base in self.knowledge.bases.get(name, {}).items():
            slots = [self.layout.slot(slot, name) for slot in base.features]
            memory = self.memory(base, kind in ("exceptions", "fixes"))
            if kind == "fixes":
                layer.known_fixes, layer.unknown_fixes = (
                    Base(memory, slots, vocabulary, n) for n in FIX_LIMITS
                )
            else:
                setattr(
                    layer, kind, Base(memory, slots, vocabulary, threshold if kind == "exceptions" else FAR)
                )
        return layer

    @interpreting("tagger")
    def tagger(self, method: str, keep_marks: bool = False, values: dict[int, str] | None = None) -> Tagger:
        """`values`, if given, collects the text of every cell."""
        if method not in METHODS:
            raise LmsegError(f"No method is named {method!r}. Use one of: {', '.join(METHODS)}.")
        vocabulary = Vocabulary(self.knowledge.names)
        heads = [0, *np.cumsum([0, *self.heads("feature")]).tolist()]
        layers = [self._layer(*pair, vocabulary) for pair in zip(self.layout.layers, heads, strict=False)]
        decider = Decider(layers, self.rules, self.layout, method)
        if values is not None:
            labels = (label for layer in layers for label in layer.labels)
            texts = [*vocabulary.names, *labels, *self.rules.names, *guess_names(), *map(str, range(10))]
            values |= {cell_of(text): text for text in texts}
        decider.tag_guide, decider.feature_guide = self.guide(TAG), self.guide("feature")
        return Tagger(self.inventory(vocabulary, values), decider, self.printer(keep_marks))
