"""Checks that rule files have the right keys and types, and name only what exists."""

from collections.abc import Collection, Iterable
from typing import Any

from lmseg.formats.shapes import misfit

TEXTS, PAIRS = [str], [(str, str)]
MOST_HOSTS = 30

_AFFIX = {
    "form": str, "kind": str, "slot": int, "hosts": TEXTS, "loose?": TEXTS, "vowelled?": TEXTS,
    "final?": bool, "alone?": bool, "likely?": bool, "listed?": bool, "example?": str,
}  # fmt: skip
# Tables of named entries, and the shape of an entry.
ENTRIES: dict[str, dict[str, Any]] = {
    "host": {"needs?": str, "features?": TEXTS},
    "prefix": _AFFIX,
    "suffix": _AFFIX,
    "rewrite": {
        "prefix?": str, "suffix?": str, "ending?": str, "written": TEXTS, "after?": TEXTS,
        "before?": TEXTS, "stem_starts?": str, "stems?": TEXTS, "example?": TEXTS,
    },
    "fused": {"stems": PAIRS, "after?": TEXTS, "before?": TEXTS, "example?": TEXTS},
    "scheme": {
        "like?": str, "cut?": TEXTS, "also_cut?": TEXTS, "restore?": TEXTS, "whole?": TEXTS,
        "also_whole?": TEXTS, "prefix_marker?": str, "suffix_marker?": str, "spaced?": bool,
        "example?": TEXTS,
    },
}  # fmt: skip
# Tables of plain settings.
SETTINGS: dict[str, dict[str, Any]] = {
    "letters": {
        "ranges?": PAIRS, "marks?": PAIRS, "invisible?": PAIRS, "vowels?": str, "dagger?": str,
        "pattern_letters?": str, "closing_letters?": str, "suffix_letters?": str,
        "dagger_letter?": str, "silent_daggers?": TEXTS, "dagger_seats?": str,
        "suffix_sign?": str, "never_first?": str,
    },
    "evidence": {"base?": TEXTS, "stem?": TEXTS},
    "function_words": {"with_pronoun?": str, "plain?": str},
    "tags": {"verb?": TEXTS, "noun?": TEXTS, "name?": TEXTS, "unanalysed?": TEXTS},
}  # fmt: skip
# Tables from letters to a letter: how many letters a key has.
LETTER_MAPS = {"repair": 1, "compose": 2, "fold": 1}


class RuleError(ValueError):
    def __init__(self, table: str, name: str, problem: str, merged: bool = False) -> None:
        super().__init__(f"{table}.{name}: {problem}" if name else f"{table}: {problem}")
        self.table, self.name, self.merged = table, name, merged


def _choices(names: Iterable[str]) -> str:
    return "Use one of: " + ", ".join(sorted(names)) + "."


def check_entry(table: str, name: str, entry: Any, shape: Any) -> None:
    if isinstance(shape, dict) and not isinstance(entry, dict):
        raise RuleError(table, name, f"not an entry. Start one with [{table}.NAME].")
    if problem := misfit(entry, shape):
        raise RuleError(table, name, problem)


def check_tables(shapes: dict[str, Any], found: dict[str, Any]) -> None:
    """Check a file of another job's. `shapes` has that of each table's entries."""
    for table, entries in found.items():
        if table not in shapes or not isinstance(entries, dict):
            raise RuleError(table, "", f"not a table of this job's rules. {_choices(shapes)}")
        for name, entry in entries.items():
            check_entry(table, name, entry, shapes[table])


def _is_letter(text: Any) -> bool:
    return isinstance(text, str) and len(text) == 1 and ord(text) < 0x800


def check_shapes(found: dict[str, Any]) -> None:
    """Check one file by itself."""
    for table, entries in found.items():
        if table not in {*ENTRIES, *SETTINGS, *LETTER_MAPS} or not isinstance(entries, dict):
            tables = [*ENTRIES, *SETTINGS, *LETTER_MAPS]
            raise RuleError(table, "", f"not a table of rules. {_choices(tables)}")
        if table in SETTINGS:
            check_entry(table, "", entries, SETTINGS[table])
            continue
        for name, entry in entries.items():
            if table in LETTER_MAPS:
                size = LETTER_MAPS[table]
                if len(name) != size or not all(map(_is_letter, [*name, entry])):
                    raise RuleError(table, name, f"map {size} Arabic character(s) to one letter.")
                continue
            check_entry(table, name, entry, ENTRIES[table])
            for key, value in entry.items():
                if key in ENTRIES[table] and value in ("", []):
                    raise RuleError(table, name, f"{key} is empty. Give it a value.")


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
