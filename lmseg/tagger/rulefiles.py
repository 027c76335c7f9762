"""Loads and checks the tagger's rule files, and lays a user's own over them."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from lmseg.errors import LmsegError
from lmseg.formats.toml import read_toml
from lmseg.morphology import rulebook
from lmseg.morphology.rulecheck import RuleError, check_tables
from lmseg.tagger.layout import TAG, UPOS, Layout, Rules, read_condition

KINDS = ("contextual", "general", "non-contextual")
CHOICES = {
    "weighting": ("information-gain", "gain-ratio"),
    "metric": ("overlap", "mvdm"),
    "votes": ("majority", "inverse", "linear"),
}
BASES = ("known", "unknown", "feature", "exception")
_TABLE = [[str]]
# An entry's shape, as `formats.shapes` reads it.
SHAPES: dict[str, Any] = {
    "list": str,
    "pattern": {"templates": str, "example?": str},
    "sign": {"base?": str, "stem?": str, "tail?": str},
    "anchor": {"any?": [str], "before?": str},
    "feature": {"if?": [str], "any?": [str], "optional?": str},
    "rule": {"kind": str, "if": [str], "gives": str, "example?": str},
    "veto": {"if": [str], "bars": str, "example?": str},
    "memory": {**dict.fromkeys([*CHOICES, *BASES], str), "k": int},
    "guide": str,
    "tagset": {"table": _TABLE, "codes?": {str: {str: str}}, "example?": [str]},
    "convention": {
        "table": _TABLE, "features?": {str: str}, "letters?": str, "defaults?": _TABLE, "known_by?": str,
        "respell?": bool, "complete?": bool,
    },
}  # fmt: skip
# A model keeps these as it was trained with them. The others apply at once.
TRAINED = ("pattern", "sign", "anchor", "feature", "memory", "guide")


def default_rules() -> Rules:
    files = [*(rulebook.LEXICONS / "tagger").glob("*.toml"), *(rulebook.RULES / "tagger").glob("*.toml")]
    return overlay({table: {} for table in SHAPES}, sorted(files, key=lambda path: path.name))


def for_storage(rules: Rules) -> dict[str, list[Any]]:
    """Pairs keep their order in a manifest. The usual tagsets are left out, so as to get their updates."""
    usual = default_rules()
    return {
        table: [
            [name, entry]
            for name, entry in entries.items()
            if table not in ("tagset", "convention") or entry != usual[table].get(name)
        ]
        for table, entries in rules.items()
    }


def from_storage(stored: dict[str, list[Any]]) -> Rules:
    rules = {table: dict(pairs) for table, pairs in stored.items()}
    usual = read_toml(rulebook.RULES / "tagger" / "tagsets.toml")
    return rules | {table: usual[table] | rules[table] for table in usual}


def check_stored(rules: Rules) -> None:
    """Raises `RuleError` for a model's rules that no rule file could have given."""
    check_tables(SHAPES, {table: rules[table] for table in SHAPES})
    _check(rules)


def overlay(base: Rules, files: Iterable[Path], is_universal: bool = False) -> Rules:
    """An entry replaces the one of the same name. New rules are tried before those of `base`."""
    merged = rulebook.overlay(
        base, files, partial(check_tables, SHAPES), _check_universal if is_universal else _check
    )
    merged["rule"] = dict(sorted(merged["rule"].items(), key=lambda item: item[0] in base["rule"]))
    return merged


def applied(trained: Rules, files: list[Path], is_universal: bool) -> Rules:
    """A model's rules under a user's. A changed rule's name gains a *, so it has no stored exceptions."""
    rules = overlay(trained, files, is_universal)
    if changed := [table for table in TRAINED if rules[table] != trained[table]]:
        raise LmsegError(
            f"{files[0].parent}: the model was not trained with this [{changed[0]}] table. "
            "Run `lmseg train tagger` with these rules, or remove the table."
        )
    rules["rule"] = {
        name + "*" * (trained["rule"].get(name, rule) != rule): rule for name, rule in rules["rule"].items()
    }
    return rules


def outcome(rule: dict[str, Any], layers: Iterable[str]) -> tuple[str, str]:
    """The layer that a rule decides, and its label: `NOUN` is a tag, and `Case=Nom` a feature."""
    layer, _, label = rule["gives"].partition("=")
    return (layer, label) if label and layer in layers else (TAG, rule["gives"])


def barred(veto: dict[str, Any], layers: Iterable[str]) -> list[tuple[str, str]]:
    """The layers and labels that a veto rules out."""
    return [outcome({"gives": each}, layers) for each in veto["bars"].split()]


def _check(rules: Rules) -> None:
    layout = Layout(rules)
    for table, entries in rules.items():
        for name, entry in entries.items():
            try:
                for slot, layer in _slots(rules, layout, table, name, entry):
                    layout.slot(slot, layer)
                    if not layout.is_ready(slot, layer):
                        raise ValueError(f"{slot} is not decided by then. Ask about an earlier token.")
            except ValueError as error:
                raise RuleError(table, name, str(error), merged=True) from None


def _check_universal(rules: Rules) -> None:
    _check(rules)
    for name, rule in rules["rule"].items():
        layer, label = outcome(rule, rules["feature"])
        if layer == TAG and label not in UPOS:
            raise RuleError(
                "rule", name, f"{label!r} is no UPOS tag or feature. Correct `gives`.", merged=True
            )


def _choose(key: str, value: object, choices: Iterable[object]) -> None:
    if value not in choices:
        raise ValueError(f"{key} is {value!r}. Use one of: {', '.join(map(str, choices))}.")


def _slots(rules: Rules, layout: Layout, table: str, name: str, entry: Any) -> Iterator[tuple[str, str]]:
    """Checks an entry's values, and gives each slot that it uses with the layer that needs it."""
    features = layout.layers[1:]  # a tagger may have none, and then nothing reads what is listed for them
    if table in ("rule", "feature"):
        layer = name if table == "feature" else outcome(entry, layout.layers)[0]
        if table == "rule":
            _choose("kind", entry["kind"], KINDS)
            if len(entry["gives"].split()) != 1:
                raise ValueError("gives needs one tag, such as NOUN, or one feature, such as Case=Nom.")
        for condition in (*entry.get("if", ()), *entry.get("any", ())):
            yield read_condition(condition, rules, str).slot, layer
    elif table == "veto":
        for layer, _ in barred(entry, layout.layers):
            yield from ((read_condition(condition, rules, str).slot, layer) for condition in entry["if"])
    elif table == "anchor":
        _choose("before", entry.get("before", name), rules["anchor"])
        for condition in entry.get("any", ()):
            layout.slot(read_condition(condition, rules, str).slot)
    elif table == "sign":
        if len(entry) != 1 or next(iter(entry.values())).count("_") != 1:
            raise ValueError("a sign has one template with one _, such as base = 'ال_'.")
    elif table == "guide":
        _choose("the name", name, ("guesser", TAG, "feature"))
        for layer in features[:1] if name == "feature" else [TAG]:
            yield from ((slot, layer) for slot in entry.replace(",", " ").split())
    elif table == "memory":
        for key, choices in CHOICES.items():
            _choose(key, entry[key], choices)
        if not 1 <= entry["k"] <= 100 or not all(1 <= len(entry[base].split()) <= 32 for base in BASES):
            raise ValueError("k is 1 to 100, and each base has 1 to 32 features.")
        for base in BASES:
            for layer in features[-1:] if base == "feature" else [TAG]:
                yield from ((slot, layer) for slot in entry[base].split())
    elif table in ("tagset", "convention"):
        for row in (*entry["table"], *entry.get("defaults", ())):
            if len(row) != 2:
                raise ValueError(f"{row} is not a pair of conditions and a result.")
            for condition in filter(str.strip, row[0].split(";")):
                read_condition(condition, rules, str)
