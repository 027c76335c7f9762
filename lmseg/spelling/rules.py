"""Loads the spelling rules, and lays a user's own over them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lmseg.errors import LmsegError
from lmseg.morphology import rulebook
from lmseg.morphology.rulecheck import RuleError

# Every entry is text: letters, or words with white space between.
Rules = dict[str, dict[str, str]]

USER_TABLES = ("keep", "governed", "governors")


@cache
def default_rules() -> Rules:
    files = sorted((rulebook.RULES / "spelling").glob("*.toml"))
    return {table: entries for path in files for table, entries in rulebook.parse(path).items()}


def overlay(base: Rules, files: Iterable[Path]) -> Rules:
    """An entry replaces the one of the same name."""
    merged = {table: dict(entries) for table, entries in base.items()}
    for path in files:
        for table, entries in rulebook.parse(path).items():
            if table not in USER_TABLES or not isinstance(entries, dict):
                known = ", ".join(f"[{name}]" for name in USER_TABLES)
                raise LmsegError(f"{path}: {table!r} is not a table of spelling rules. Use {known}.")
            for name, words in entries.items():
                if not isinstance(words, str):
                    place = rulebook.locate(path, RuleError(table, name, ""))
                    raise LmsegError(f"{place}: {name} is not text. Write its words in one pair of quotes.")
            merged[table].update(entries)
    return merged


def words_of(entries: dict[str, str]) -> list[str]:
    return " ".join(entries.values()).split()
