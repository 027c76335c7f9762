"""Checks that rule files have the right keys and types, and name only what exists."""

from collections.abc import Collection, Iterable
from typing import Any

TEXT, TEXTS, PAIRS = "text", "a list of texts", "a list of pairs of texts"
NUMBER, FLAG = "a whole number", "true or false"
MOST_HOSTS = 30

_AFFIX = {
    "form": TEXT, "kind": TEXT, "slot": NUMBER, "hosts": TEXTS, "loose": TEXTS, "vowelled": TEXTS,
    "final": FLAG, "alone": FLAG, "likely": FLAG, "listed": FLAG, "example": TEXT,
}  # fmt: skip
# Tables of named entries: the keys of an entry, and those that it must have.
ENTRIES: dict[str, tuple[dict[str, str], tuple[str, ...]]] = {
    "host": ({"needs": TEXT, "features": TEXTS}, ()),
    "prefix": (_AFFIX, ("form", "kind", "slot", "hosts")),
    "suffix": (_AFFIX, ("form", "kind", "slot", "hosts")),
    "rewrite": (
        {"prefix": TEXT, "suffix": TEXT, "ending": TEXT, "written": TEXTS, "after": TEXTS,
         "before": TEXTS, "stem_starts": TEXT, "stems": TEXTS, "example": TEXTS},
        ("written",),
    ),
    "fused": ({"stems": PAIRS, "after": TEXTS, "before": TEXTS, "example": TEXTS}, ("stems",)),
    "scheme": (
        {"like": TEXT, "cut": TEXTS, "also_cut": TEXTS, "restore": TEXTS, "whole": TEXTS,
         "also_whole": TEXTS, "prefix_marker": TEXT, "suffix_marker": TEXT, "spaced": FLAG,
         "example": TEXTS},
        (),
    ),
}  # fmt: skip
# Tables of plain settings.
SETTINGS: dict[str, dict[str, str]] = {
    "letters": {
        "ranges": PAIRS, "marks": PAIRS, "invisible": PAIRS, "vowels": TEXT, "dagger": TEXT,
        "pattern_letters": TEXT, "closing_letters": TEXT, "suffix_letters": TEXT,
        "dagger_letter": TEXT, "silent_daggers": TEXTS, "dagger_seats": TEXT,
        "suffix_sign": TEXT, "never_first": TEXT,
    },
    "evidence": {"base": TEXTS, "stem": TEXTS},
    "function_words": {"with_pronoun": TEXT, "plain": TEXT},
    "tags": {"verb": TEXTS, "noun": TEXTS, "name": TEXTS, "unanalysed": TEXTS,},
}  # fmt: skip
# Tables from letters to a letter: how many letters a key has.
LETTER_MAPS = {"repair": 1, "compose": 2, "fold": 1}


class RuleError(Exception):
    def __init__(self, table: str, name: str, problem: str, merged: bool = False) -> None:
        super().__init__(f"{table}.{name}: {problem}" if name else f"{table}: {problem}")
        self.table, self.name, self.merged = table, name, merged


def _has_type(value: Any, expected: str) -> bool:
    if expected == TEXTS:
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    if expected == PAIRS:
        return isinstance(value, list) and all(_has_type(v, TEXTS) and len(v) == 2 for v in value)
    return type(value) is {TEXT: str, NUMBER: int, FLAG: bool}[expected]


def _choices(names: Iterable[str]) -> str:
    return "Use one of: " + ", ".join(sorted(names)) + "."


def _check_keys(table: str, name: str, entry: Any, keys: dict[str, str]) -> None:
    if not isinstance(entry, dict):
        raise RuleError(table, name, f"not an entry. Start one with [{table}.NAME].")
    for key, value in entry.items():
        if key not in keys:
            raise RuleError(table, name, f"unknown key {key!r}. {_choices(keys)}")
        if not _has_type(value, keys[key]):
            raise RuleError(table, name, f"{key} is {value!r}. Make it {keys[key]}.")


def _is_letter(text: Any) -> bool:
    return isinstance(text, str) and len(text) == 1 and ord(text) < 0x800


def check_shapes(found: dict[str, Any]) -> None:
    """Check one file by itself."""
    for table, entries in found.items():
        if table not in {*ENTRIES, *SETTINGS, *LETTER_MAPS} or not isinstance(entries, dict):
            tables = [*ENTRIES, *SETTINGS, *LETTER_MAPS]
            raise RuleError(table, "", f"not a table of rules. {_choices(tables)}")
        if table in SETTINGS:
            _check_keys(table, "", entries, SETTINGS[table])
            continue
        for name, entry in entries.items():
            if table in LETTER_MAPS:
                size = LETTER_MAPS[table]
                if len(name) != size or not all(map(_is_letter, [*name, entry])):
                    raise RuleError(table, name, f"map {size} Arabic character(s) to one letter.")
                continue
            keys, required = ENTRIES[table]
            _check_keys(table, name, entry, keys)
            for key in required:
                if not entry.get(key) and entry.get(key) != 0:
                    raise RuleError(table, name, f"{key} is missing or empty. Give it a value.")


def _check_names(table: str, name: str, used: Iterable[str], known: Collection[str]) -> None:
    for each in used:
        if each not in known:
            raise RuleError(table, name, f"{each!r} is not defined. {_choices(known)}", True)


def check_references(rules: dict[str, Any]) -> None:
    """Check all files together."""
    kinds = {side: {a["kind"] for a in rules[side].values()} for side in ("prefix", "suffix")}
    _check_settings(rules)
    for side in kinds:
        for name, affix in rules[side].items():
            _check_names(side, name, affix["hosts"], rules["host"])
    for table in ("rewrite", "fused"):
        for name, rule in rules[table].items():
            _check_names(table, name, rule.get("after", []), {*rules["prefix"], *kinds["prefix"]})
            _check_names(table, name, rule.get("before", []), {*rules["suffix"], *kinds["suffix"]})
            if not all(all(pair) for pair in rule.get("stems", [])):
                raise RuleError(table, name, "a stem is empty. Give it letters.", True)
    for name, rule in rules["rewrite"].items():
        _check_rewrite(rules, name, rule)
    for name in rules["scheme"]:
        _check_scheme(rules, name, kinds["prefix"] | kinds["suffix"])


def _check_settings(rules: dict[str, Any]) -> None:
    if len(rules["host"]) > MOST_HOSTS:
        raise RuleError("host", "", f"too many classes. Keep to {MOST_HOSTS}.", True)
    for name, probes in rules["evidence"].items():
        if len(probes) > 32 or any(probe.count("_") != 1 for probe in probes):
            raise RuleError("evidence", name, "list at most 32 probes, each with one _.", True)
    letters = rules["letters"]
    for name in ("ranges", "marks", "invisible"):
        if any(len(end) != 1 or ord(end) > 0xFFFF for pair in letters[name] for end in pair):
            raise RuleError("letters", name, "end each range with one character up to U+FFFF.", True)
    if len(letters["vowels"]) > 8:
        raise RuleError("letters", "vowels", "too many marks. Keep to 8.", True)


def _check_rewrite(rules: dict[str, Any], name: str, rule: dict[str, Any]) -> None:
    subjects = [key for key in ("prefix", "suffix", "ending") if key in rule]
    if len(subjects) != 1:
        raise RuleError("rewrite", name, "give exactly one of prefix, suffix and ending.", True)
    subject = subjects[0]
    if subject != "ending":
        _check_names("rewrite", name, [rule[subject]], rules[subject])
    if subject != "prefix" and not all(rule["written"]):
        raise RuleError("rewrite", name, "written has an empty text. Give it letters.", True)
    context = "after" if subject == "prefix" else "before"
    if not rule.get(context):
        raise RuleError("rewrite", name, f"{context} is missing. Name the affixes there.", True)


def _check_scheme(rules: dict[str, Any], name: str, kinds: set[str]) -> None:
    scheme = rules["scheme"][name]
    _check_names("scheme", name, scheme.get("restore", []), {*rules["rewrite"], "fused", "all"})
    _check_names("scheme", name, [*scheme.get("cut", []), *scheme.get("also_cut", [])], kinds)
    for word in [*scheme.get("whole", []), *scheme.get("also_whole", [])]:
        if word.count("# ") + word.count(" +") != 1:
            raise RuleError("scheme", name, f'write {word!r} like "ل# قد" or "عند +ما".', True)
    for key in ("prefix_marker", "suffix_marker"):
        marker = scheme.get(key, "")
        if any(each.isalnum() or each.isspace() or each == "\\" for each in marker):
            raise RuleError("scheme", name, f"{key} is {marker!r}. Use punctuation.", True)
    lineage = [name]
    while "like" in scheme:
        _check_names("scheme", lineage[-1], [scheme["like"]], rules["scheme"])
        if scheme["like"] in lineage:
            raise RuleError("scheme", name, "like leads in a circle. Name another scheme.", True)
        lineage.append(scheme["like"])
        scheme = rules["scheme"][scheme["like"]]
