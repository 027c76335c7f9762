"""Affix sequences and stem rewrites, with everything that can be worked out ahead of a word."""

from typing import Any

from lmseg.morphology.affixes import Affix
from lmseg.text import hashing
from lmseg.text.alphabet import Alphabet

# Kinds that belong to the word itself. All others are clitics.
INFLECTIONS = frozenset(["imperfect", "feminine", "number", "case", "subject"])


def key_of(names: list[str]) -> int:
    return hashing.text_hash(" ".join(names))


class Rewrite:
    """The letters `written` at the end of a stem stand for `ending`."""

    def __init__(
        self, name: str, written: str, ending: str, rule: dict[str, Any], alphabet: Alphabet
    ) -> None:
        self.name = name
        self.written = written
        self.ending = ending
        self.fused = name == "fused"  # `written` is the whole stem
        self.stems: list[str] = [] if self.fused else rule.get("stems", [])
        self.after: list[str] = rule.get("after", [])
        self.before: list[str] = rule.get("before", [])
        self.last = ord(written[len(written) - 1])
        self.key = key_of([name, written])
        self.ending_key = hashing.text_hash(alphabet.fold(ending))


def stem_rewrites(rules: dict[str, Any], alphabet: Alphabet) -> list[Rewrite]:
    found = []
    for name, rule in sorted(rules["rewrite"].items()):
        if "ending" in rule:
            for written in rule["written"]:
                found.append(Rewrite(name, written, rule["ending"], rule, alphabet))
    for _, rule in sorted(rules["fused"].items()):
        for written, stem in rule["stems"]:
            found.append(Rewrite("fused", written, stem, rule, alphabet))
    return found


class Chain:
    """All the prefixes, or all the suffixes, of a word.

    In و+ب+سيار+ت+ه the suffix chain has the `surface` ته. Its inflection makes the base سيارة
    (`base_key`), written سيارت before a pronoun (`bound_key`); the rest of it is the `clitic` ه.
    """

    def __init__(self, index: int, affixes: tuple[Affix, ...], hosts: int, is_prefix: bool) -> None:
        self.index = index
        self.affixes = affixes
        self.hosts = hosts
        self.surface = "".join([affix.written for affix in affixes])
        self.length = len(self.surface)
        self.size = len(affixes)
        self.name = " ".join([affix.token for affix in affixes])
        self.allowed = True
        self.rewrites: list[Rewrite] = []
        self.stem_starts = ""
        self.vowels = b""
        outward = list(reversed(affixes)) if is_prefix else list(affixes)
        self.innermost: Affix | None = outward[0] if outward else None
        self.listed = bool(outward and outward[0].rule.get("listed"))
        inflections = [affix.name for affix in outward if affix.kind in INFLECTIONS]
        clitics = [affix.name for affix in outward if affix.kind not in INFLECTIONS]
        self.inflected = bool(inflections)
        self.feminine = bool(outward and outward[0].kind == "feminine")
        self.key = hashing.text_hash(self.name)
        self.spelt_key = key_of([self.name, self.surface])
        self.inner_key = key_of([affix.name for affix in outward[:1]])
        self.inflection_key = key_of(inflections[:1])
        self.clitic_key = key_of(clitics[:1]) if is_prefix else len(clitics)
        self.base_key = self.bound_key = 0
        self.base_power = self.bound_power = 1

    def prepare(self, rules: dict[str, Any], alphabet: Alphabet, memo: dict[Any, Any]) -> None:
        """Work out what depends on other rules. `memo` is shared by the chains of one side."""
        base = bound = ""
        for affix in self.affixes:
            if (affix.name, affix.written) not in memo:
                memo[affix.name, affix.written] = (
                    _allowed_vowels(affix, alphabet),
                    _before_pronoun(affix, rules),
                )
            vowels, joined = memo[affix.name, affix.written]
            self.vowels += vowels
            if affix.kind in INFLECTIONS:
                base, bound = bound + affix.rule["form"], bound + joined
            if affix.rewrite:
                self.stem_starts = rules["rewrite"][affix.rewrite].get("stem_starts", "")
        self.base_key = hashing.text_hash(alphabet.fold(base))
        self.base_power = hashing.power(len(base))
        self.bound_key = hashing.text_hash(alphabet.fold(bound))
        self.bound_power = hashing.power(len(bound))


def _before_pronoun(affix: Affix, rules: dict[str, Any]) -> str:
    for _, rule in sorted(rules["rewrite"].items()):
        if rule.get("suffix") == affix.name:
            return str(rule["written"][0])
    return str(affix.rule["form"])


def _allowed_vowels(affix: Affix, alphabet: Alphabet) -> bytes:
    """For each letter, the bits of the vowel marks that it may carry."""
    allowed = bytearray(len(affix.written))
    for vowelled in affix.rule.get("vowelled", []):
        for position, bits in enumerate((alphabet.spell(vowelled).vowels or b"")[: len(allowed)]):
            allowed[position] |= bits
    return bytes([bits or 0xFF for bits in allowed])
