"""Finds the first rule that fits a token."""

from array import array
from collections.abc import Callable

from lmseg.tagger import rulefiles
from lmseg.tagger.layout import Layout, Rules, read_condition
from lmseg.tagger.sheet import Conditions, Context, Sheet


class RuleSet:
    """The rules, layer by layer in their order, with every other condition of the rule files.

    Rule n's conditions lie from `bounds[2n]` to `bounds[2n + 2]`. Those before `bounds[2n + 1]` ask
    only about the token's form, so `screen` tries them once for each type.
    """

    def __init__(self, rules: Rules, layout: Layout, fold: Callable[[str], str]) -> None:
        self.tests: list[tuple[int, set[str], bool]] = []
        self.names: list[str] = []
        self.labels: list[str] = []
        self.spans: dict[str, tuple[int, int]] = {}  # of each layer's rules
        # Where a layer's `if` conditions begin, where its `any` conditions begin, and where those end.
        self.needs: dict[str, tuple[int, int, int]] = {}
        bounds = [0]
        for layer in layout.layers:
            first = len(self.names)
            for name, rule in rules["rule"].items():
                decided, label = rulefiles.outcome(rule, layout.layers)
                if decided == layer:
                    tests = _compile(rule["if"], rules, layout, layer, fold)
                    bounds.append(self._add([test for test in tests if layout.is_own(test[0])]))
                    bounds.append(self._add([test for test in tests if not layout.is_own(test[0])]))
                    self.names.append(name)
                    self.labels.append(label)
            self.spans[layer] = first, len(self.names)
        for layer in layout.layers:
            entry, first = rules["feature"].get(layer, {}), len(self.tests)
            middle = self._add(_compile(entry.get("if", []), rules, layout, layer, fold))
            end = self._add(_compile(entry.get("any", []), rules, layout, layer, fold))
            self.needs[layer] = first, middle, end
        self.vetoes: list[tuple[str, str, int, int]] = []  # a layer, a label, and a range of conditions
        for veto in rules["veto"].values():
            for layer, label in rulefiles.barred(veto, layout.layers):
                first = len(self.tests)
                self.vetoes.append(
                    (layer, label, first, self._add(_compile(veto["if"], rules, layout, layer, fold)))
                )
        self.anchors = [len(self.tests)]
        self.heirs = [0] * len(layout.anchors)
        for number, entry in enumerate(rules["anchor"].values()):
            self.anchors.append(self._add(_compile(entry.get("any", []), rules, layout, "tag", fold)))
            if "before" in entry:
                self.heirs[layout.anchors.index(entry["before"])] = number
        self.bounds = memoryview(array("i", bounds))
        self.conditions = Conditions(self.tests)
        # A row ends with one bit for each rule that passed the screen.
        self.passed = layout.width
        self.width = layout.width + len(self.names) // 32 + 1

    def _add(self, tests: list[tuple[int, set[str], bool]]) -> int:
        self.tests += tests
        return len(self.tests)

    def context(self, sheet: Sheet) -> Context:
        return Context(sheet, self.conditions, self.anchors, self.heirs)

    def screen(self, context: Context) -> None:
        for column in range(self.passed, self.width):
            bits, first = 0, 32 * (column - self.passed)
            for rule in range(min(first + 32, len(self.names)) - 1, first - 1, -1):
                bits = 2 * bits + self.conditions.all_hold(
                    self.bounds[2 * rule], self.bounds[2 * rule + 1], context
                )
            context.set(column, bits)

    def first(self, first: int, end: int, context: Context) -> int:
        """The number of a rule in that range, or -1."""
        start = context.row + self.passed
        for rule in range(first, end):
            if context.sheet.cells[start + (rule >> 5)] >> (rule & 31) & 1 and self.conditions.all_hold(
                self.bounds[2 * rule + 1], self.bounds[2 * rule + 2], context
            ):
                return rule
        return -1


def _compile(
    conditions: list[str], rules: Rules, layout: Layout, layer: str, fold: Callable[[str], str]
) -> list[tuple[int, set[str], bool]]:
    tests = [read_condition(condition, rules, fold) for condition in conditions]
    return [(layout.slot(slot, layer), values, wanted) for slot, values, wanted in tests]
