"""Loads the spelling rules, and lays a user's own over them."""

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from lmseg.formats.toml import read_toml
from lmseg.morphology import rulebook
from lmseg.morphology.rulecheck import check_tables

# Every entry is text: letters, or words with white space between.
Rules = dict[str, dict[str, str]]

USER_TABLES = ("keep", "governed", "governors")


@cache
def default_rules() -> Rules:
    files = sorted((rulebook.RULES / "spelling").glob("*.toml"))
    return {table: entries for path in files for table, entries in read_toml(path).items()}


def overlay(base: Rules, files: Iterable[Path]) -> Rules:
    """An entry replaces the one of the same name."""
    return rulebook.overlay(base, files, partial(check_tables, dict.fromkeys(USER_TABLES, str)), None)


def words_of(entries: dict[str, str]) -> list[str]:
    return " ".join(entries.values()).split()
