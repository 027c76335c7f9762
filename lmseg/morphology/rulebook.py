"""Loads the rule files, and lays a user's own over them."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lmseg.errors import LmsegError
from lmseg.formats.reading import read_text
from lmseg.formats.toml import read_toml
from lmseg.morphology.rulecheck import RuleError, check_references, check_shapes

Rules = dict[str, Any]

RULES = Path(import_module("lmseg.rules").__path__[0])
LEXICONS = Path(import_module("lmseg.lexicons").__path__[0])
JOBS = ("tagger", "spelling", "sentences")
_TOML = "[!.]*.[Tt][Oo][Mm][Ll]"


def default_rules() -> Rules:
    return overlay({}, [*sorted(RULES.glob("*.toml")), *sorted(LEXICONS.glob("*.toml"))])


@cache
def _default_schemes() -> Rules:
    schemes: Rules = read_toml(RULES / "schemes.toml")["scheme"]
    return schemes


def for_storage(rules: Rules) -> Rules:
    """The rules that a model keeps. The usual schemes are left out, so that it gets their updates."""
    usual = _default_schemes()
    own = {name: scheme for name, scheme in rules["scheme"].items() if scheme != usual.get(name)}
    return {**rules, "scheme": own}


def from_storage(stored: Rules, folder: str | Path | None = None) -> Rules:
    """A model's rules with the usual schemes, under a user's files."""
    schemes = {**_default_schemes(), **stored["scheme"]}
    return overlay({**stored, "scheme": schemes}, user_files(folder))


def check_stored(stored: Rules) -> None:
    """Raises `RuleError` or `KeyError` for a model's rules that no rule files could have given."""
    check_shapes(stored)
    check_references(from_storage(stored))


def user_files(folder: str | Path | None, job: str = "") -> list[Path]:
    """The rule files in a user's folder, or in the folder of that name that ships with lmseg.

    The segmenter's lie in the folder itself, and those of another `job` in a folder of that name.
    """
    if folder is None:
        return []
    path = Path(folder) if Path(folder).exists() else RULES / folder
    if path.is_file():
        return [] if job else [path]
    if not any(path.glob(_TOML)) and not any(any((path / name).glob(_TOML)) for name in JOBS):
        raise LmsegError(f"{folder}: no rule files here. Name a folder that holds .toml files.")
    return sorted((path / job).glob(_TOML))


def overlay(
    base: Rules,
    files: Iterable[Path],
    check_file: Callable[[Rules], None] = check_shapes,
    check_merged: Callable[[Rules], None] | None = check_references,
) -> Rules:
    """Add each file's entries to `base`. An entry replaces the one of the same name.

    The checks raise `RuleError`, and by default are the segmenter's.
    """
    merged = {table: dict(entries) for table, entries in base.items()}
    origins: dict[tuple[str, str], Path] = {}
    path = None
    try:
        for path in files:
            found = read_toml(path)
            check_file(found)
            for table, entries in found.items():
                merged.setdefault(table, {}).update(entries)
                origins.update({(table, name): path for name in entries})
        if path is not None and check_merged is not None:
            check_merged(merged)
    except RuleError as error:
        assert path is not None
        place = _locate(origins.get((error.table, error.name), path) if error.merged else path, error)
        raise LmsegError(f"{place}: {error}") from None
    return merged


def _locate(path: Path, error: RuleError) -> str:
    starts = (f"[{error.table}.{error.name}]", f"{error.name} =", f"[{error.table}")
    lines = read_text(path).split("\n")
    for start in starts:
        for number, line in enumerate(lines, 1):
            if line.lstrip().startswith(start):
                return f"{path}, line {number}"
    return str(path)
