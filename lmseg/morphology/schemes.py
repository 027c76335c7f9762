"""A scheme's settings, and how its markers are told from the same characters in the text."""

import re
from functools import cached_property
from typing import Any

from lmseg.errors import LmsegError
from lmseg.text.alphabet import Alphabet

DEFAULTS = {
    "cut": [], "restore": [], "whole": [], "prefix_marker": "+", "suffix_marker": "+", "spaced": True,
}  # fmt: skip


def _settings(schemes: dict[str, Any], name: str) -> dict[str, Any]:
    entry = schemes[name]
    settings = {**(_settings(schemes, entry["like"]) if "like" in entry else DEFAULTS), **entry}
    for key in ("cut", "whole"):
        settings[key] = [*settings[key], *entry.get(f"also_{key}", [])]
    return settings


class Scheme:
    """An entry of rules/schemes.toml."""

    def __init__(self, schemes: dict[str, Any], name: str, alphabet: Alphabet) -> None:
        if name not in schemes:
            raise LmsegError(f"No scheme is named {name!r}. Use one of: {', '.join(sorted(schemes))}.")
        settings = _settings(schemes, name)
        self.name = name
        self.alphabet = alphabet
        self.cut = frozenset(settings["cut"])
        self.restore = frozenset(settings["restore"])
        self.whole: list[str] = settings["whole"]
        self.prefix_marker: str = settings["prefix_marker"]
        self.suffix_marker: str = settings["suffix_marker"]
        markers = sorted({self.prefix_marker, self.suffix_marker} - {""}, key=len, reverse=True)
        self.marker = "(?:" + "|".join(map(re.escape, markers)) + ")"  # either, after a letter, is a cut
        space = " " if settings["spaced"] else ""
        self.after_prefix = self.prefix_marker + space
        self.before_suffix = space + self.suffix_marker

    def restores(self, rewrite: str) -> bool:
        return rewrite in self.restore or "all" in self.restore

    @cached_property
    def arabic(self) -> str:
        """A character class of the letters and their marks."""
        return "[" + "".join(self.alphabet.members()) + "]"

    def _literal_markers(self, backslash: str) -> re.Pattern[str]:
        """Finds markers that would read as a cut, with the backslashes before them."""
        cases = []
        if self.prefix_marker or self.suffix_marker:
            cases.append(rf"(?<={self.arabic}){backslash}(\\*+{self.marker})")
        if self.suffix_marker:
            cases.append(rf"(?<!\\){backslash}(\\*+{re.escape(self.suffix_marker)})(?={self.arabic})")
        return re.compile("|".join(cases) or "(?!)")

    @cached_property
    def _unescaped(self) -> re.Pattern[str]:
        return self._literal_markers("")

    @cached_property
    def _escaped(self) -> re.Pattern[str]:
        return self._literal_markers(r"\\")

    def escape(self, token: str, before: str = " ", after: str = " ") -> str:
        """Put a backslash before each marker that would read as a cut between these neighbours."""
        if self.prefix_marker not in token and self.suffix_marker not in token:
            return token
        escaped = self._unescaped.sub(lambda found: "\\" + found[0], before + token + after)
        return escaped[len(before) : len(escaped) - len(after)]

    def unescape(self, text: str) -> str:
        return self._escaped.sub(lambda found: found[0][1:], text) if "\\" in text else text
