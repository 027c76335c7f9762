"""Decides a sentence's tags from left to right, and then its features."""

from array import array
from collections.abc import Callable

from lmseg.tagger import layout as names
from lmseg.tagger import sheet as sheets
from lmseg.tagger.bases import Base
from lmseg.tagger.guide import Guide
from lmseg.tagger.layout import Layout
from lmseg.tagger.rules import RuleSet
from lmseg.tagger.sheet import Sheet

METHODS = ("rules", "memory", "hybrid")
RULES, MEMORY = 0, 1
# The values of `sure`: the guide's margin, in natural logarithms. From CERTAIN on, it has no rival.
MARGINS = ["0", "1", "2", "3", "4", "4", "6", "6", "8"]
CERTAIN = 6
UNSET = -1


class Layer:
    """The tag, or one feature. `learnt` labels come first; they are the guide's, from `head` on."""

    def __init__(
        self, name: str, learnt: list[str], added: list[str], head: int, rules: RuleSet, layout: Layout
    ) -> None:
        self.name = name
        self.number = layout.layers.index(name)
        self.column = layout.columns[name]
        self.head, self.learnt = head, len(learnt)
        self.first_rule, self.end_rule = rules.spans[name]
        self.first_need, self.first_choice, self.end_choice = rules.needs[name]
        given = rules.labels[self.first_rule : self.end_rule]
        self.labels = list(dict.fromkeys([*learnt, *added, *given, names.NONE]))
        self.cells = memoryview(array("I", map(sheets.cell_of, self.labels)))
        self.outcomes = memoryview(array("i", map(self.labels.index, given)))
        self.none = self.labels.index(names.NONE)
        # Three numbers for each veto: the label that it bars, and the range of its conditions.
        vetoes = array("i")
        for layer, label, first, end in rules.vetoes:
            if layer == name and label in self.labels:
                vetoes.extend([self.labels.index(label), first, end])
        self.vetoes = memoryview(vetoes)
        self.known: Base | None = None
        self.unknown: Base | None = None
        self.exceptions: Base | None = None
        # The user's corrections, for a word that the corpus had, and for one that it lacked.
        self.known_fixes: Base | None = None
        self.unknown_fixes: Base | None = None


class Decider:
    """Not safe to share between threads. `labels` holds each token's label in each layer.

    `watcher`, if set, is called after each decision, with the layer, the rule's number or -1, and
    the label. It returns the label to keep.
    """

    def __init__(self, layers: list[Layer], rules: RuleSet, layout: Layout, method: str) -> None:
        self.layers = layers
        self.rules = rules
        self.method = METHODS.index(method)
        self.tag_guide: Guide | None = None
        self.feature_guide: Guide | None = None
        self.watcher: Callable[[Layer, int, int], int] | None = None
        self.sheet = Sheet(rules.width)
        self.context = rules.context(self.sheet)
        self.labels = memoryview(array("h", [0]) * 1024)
        self.rule_cells = memoryview(array("I", map(sheets.cell_of, rules.names)))
        self.margin_cells = memoryview(array("I", map(sheets.cell_of, MARGINS)))
        self.none = sheets.cell_of(names.NONE)
        self.seen_slot = layout.slot("seen")
        self.transient = layout.columns[names.TRANSIENT[0]]
        self.scored = 0  # the row that the guide last scored

    def begin(self, count: int) -> None:
        """Make room for a sentence of `count` tokens. The caller copies their rows into `sheet`."""
        self.sheet.clear()
        if count * len(self.layers) > len(self.labels):
            self.labels = memoryview(array("h", [0]) * (2 * count * len(self.layers)))
        for place in range(count * len(self.layers)):
            self.labels[place] = UNSET

    def give(self, token: int, layer: int, label: int) -> None:
        """Settle a label beforehand."""
        self.labels[token * len(self.layers) + layer] = label

    def label(self, token: int, layer: int) -> int:
        return self.labels[token * len(self.layers) + layer]

    def decide(self, with_features: bool) -> None:
        self._sweep(0, 1)
        if with_features:
            self._sweep(1, len(self.layers))

    def _sweep(self, first: int, end: int) -> None:
        context, conditions, place = self.context, self.rules.conditions, 0
        context.open(self.sheet.width, self.sheet.size)
        self.scored = 0
        while context.row < context.end:
            for number in range(first, end):
                layer = self.layers[number]
                label = self.labels[place + number]
                if not conditions.all_hold(layer.first_need, layer.first_choice, context) or not (
                    layer.first_choice == layer.end_choice
                    or conditions.any_holds(layer.first_choice, layer.end_choice, context)
                ):
                    label = layer.none
                elif label == UNSET:
                    label = self._decide(layer)
                self.labels[place + number] = label
                context.set(layer.column, layer.cells[label])
            context.advance()
            place += len(self.layers)

    def _decide(self, layer: Layer) -> int:
        rule = label = UNSET
        if self.method != MEMORY or not layer.learnt:
            rule = self.rules.first(layer.first_rule, layer.end_rule, self.context)
            while rule != UNSET and self.is_barred(layer, layer.outcomes[rule - layer.first_rule]):
                rule = self.rules.first(rule + 1, layer.end_rule, self.context)
            self.context.set(self.transient, self.none if rule == UNSET else self.rule_cells[rule])
        if self.method != RULES:
            fixes = self.fixes(layer)
            if fixes is not None:
                label = fixes.answer(self.context, False)
            if label == UNSET and (rule == UNSET or self.is_exception(layer)):
                label = self._recall(layer)
                if self.method != MEMORY and self.is_barred(layer, label):
                    label = UNSET
        if label == UNSET:
            label = layer.none if rule == UNSET else layer.outcomes[rule - layer.first_rule]
        return label if self.watcher is None else self.watcher(layer, rule, label)

    def token(self) -> int:
        """The number of the token in hand."""
        return self.context.row // self.sheet.width - 1

    def is_known(self) -> bool:
        return self.context.cell(self.seen_slot) != self.none

    def known(self) -> list[bool]:
        """For each token of the sentence, whether the corpus had its word."""
        self.context.open(self.sheet.width, self.sheet.size)
        found = []
        while self.context.row < self.context.end:
            found.append(self.is_known())
            self.context.advance()
        return found

    def fixes(self, layer: Layer) -> Base | None:
        return layer.known_fixes if layer.known_fixes is None or self.is_known() else layer.unknown_fixes

    def is_barred(self, layer: Layer, label: int) -> bool:
        place = 0
        while place < len(layer.vetoes) and not (
            layer.vetoes[place] == label
            and self.rules.conditions.all_hold(layer.vetoes[place + 1], layer.vetoes[place + 2], self.context)
        ):
            place += 3
        return place < len(layer.vetoes)

    def is_exception(self, layer: Layer) -> bool:
        """Whether the token is close enough to a stored miss of its rule."""
        return layer.exceptions is not None and layer.exceptions.answer(self.context, True) == 1

    def base(self, layer: Layer) -> Base | None:
        """The layer's base for this token, with the guide's features made ready."""
        guide = self.feature_guide if layer.number else self.tag_guide
        context = self.context
        if guide is not None and layer.learnt:
            if self.scored != context.row:
                guide.score(context)
                self.scored = context.row
            guide.rank(layer.head, layer.learnt)
            context.set(self.transient + 1, layer.cells[guide.best])
            context.set(
                self.transient + 2, layer.cells[guide.second] if guide.margin < CERTAIN else self.none
            )
            context.set(self.transient + 3, self.margin_cells[min(guide.margin, len(self.margin_cells) - 1)])
        if layer.known is None or (layer.unknown is not None and not self.is_known()):
            return layer.unknown
        return layer.known

    def _recall(self, layer: Layer) -> int:
        base = self.base(layer)
        return UNSET if base is None else base.answer(self.context, False)
