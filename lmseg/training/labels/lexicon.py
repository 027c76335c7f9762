"""Asks Buckwalter's morphological tables which readings of a word are real.

The tables only label training examples. None of their entries reaches a model.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.reading import read_lines
from lmseg.morphology.affixes import Affix, host_mask
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.text.buckwalter import to_arabic

_POS = re.compile(r"<pos>(.*?)</pos>")
_INFLECTED = re.compile(r"([^+/]+)/[A-Z_]+\+[^+/]+/(PV|N)SUFF")
_HOSTS = {
    "N": ["noun", "definite"],
    "PV": ["perfect"],
    "IV": ["imperfect"],
    "CV": ["imperative"],
    "FW": ["noun", "definite", "particle"],
}


class Stem(NamedTuple):
    """An entry. Where the tables keep an article or an ending inside a stem, it is set apart."""

    letters: str
    category: str
    lemma: str
    word_class: str  # "verb", "noun" or "name"
    hosts: int
    article: bool
    ending: str
    adjective: bool
    plural: bool  # a broken one


def _rows(folder: Path, name: str) -> Iterator[list[str]]:
    files = sorted(folder.glob(f"{name}*"))
    if not files:
        raise LmsegError(f"{folder}: no {name} file. Name a folder of Buckwalter 1.0 tables.")
    for number, line in enumerate(read_lines(files[0], "latin1"), 1):
        is_table = name.startswith("table")
        if line.startswith(";; ") and not is_table:
            yield [line[3:].strip()]
        elif line.strip() and not line.startswith(";"):
            cells = line.split() if is_table else line.split("\t")
            if len(cells) != (2 if is_table else 4):
                raise LmsegError(f"{files[0]}, line {number}: wrong number of fields. Correct it.")
            yield cells


class Lexicon:
    def __init__(self, folder: Path, grammar: Grammar) -> None:
        self.alphabet = grammar.alphabet
        self.rules = grammar.rules
        self.prefixes = self._affixes(folder, "dictPrefixes", "/DET")
        self.suffixes = self._affixes(folder, "dictSuffixes", "PRON|_DO:")
        self.pairs = {
            (name, row[0], row[1]) for name in ("AB", "AC", "BC") for row in _rows(folder, f"table{name}")
        }
        self.free = {b for name, b, c in self.pairs if name == "BC" and c in self.suffixes["", False]}
        self.stems: dict[str, list[Stem]] = defaultdict(list)
        self.spellings: set[tuple[str, str]] = set()
        masks = {key: host_mask(self.rules, hosts) for key, hosts in _HOSTS.items()}
        function_words = " ".join(self.rules["function_words"].values()).split()
        lemma = ""
        for row in _rows(folder, "dictStems"):
            if len(row) == 1:
                lemma = row[0]
            elif row[0].startswith("Al") and to_arabic(row[0]) in function_words:
                continue  # its article is its own
            elif stem := _stem(row, lemma, masks):
                self.stems[self.alphabet.fold(stem.letters)].append(stem)
                self.spellings.add((lemma, stem.letters))
        self._takes: dict[tuple[int, int, str, bool, str], bool] = {}

    def _affixes(self, folder: Path, name: str, flag: str) -> dict[tuple[str, bool], set[str]]:
        """Categories, by letters and by whether there is an article (or a pronoun) among them."""
        found = defaultdict(set)
        for row in _rows(folder, name):
            if len(row) > 1:
                found[to_arabic(row[0]), bool(re.search(flag, row[3]))].add(row[2])
        return found

    def analyses(self, reading: Reading) -> list[tuple[Stem, bool]]:
        """The entries that bear a reading out, and whether the word spells each exactly."""
        written = reading.written_stem()
        found = []
        for stem in self.stems.get(self.alphabet.fold(written), ()):
            if not stem.hosts & reading.prefix.hosts & reading.suffix.hosts:
                continue
            key = (reading.prefix.index, reading.suffix.index, stem.category, stem.article, stem.ending)
            if key not in self._takes:
                self._takes[key] = self._fits(stem, reading)
            if self._takes[key] and self._restored_rightly(stem, reading):
                affixes = (*reading.prefix.affixes, *reading.suffix.affixes)
                strict = all(a.rewrite or a.written == a.rule["form"] for a in affixes)
                found.append((stem, strict and stem.letters == written))
        return found

    def _fits(self, stem: Stem, reading: Reading) -> bool:
        before = [affix for affix in reading.prefix.affixes if affix.kind != "question"]
        after = list(reading.suffix.affixes)
        if stem.article and not (before and before.pop().kind == "article"):
            return False
        if stem.ending and not (after and after.pop(0).rule["form"] == stem.ending):
            return False
        return any(
            {("AB", a, stem.category), ("BC", stem.category, c), ("AC", a, c)} <= self.pairs
            for a in self.prefixes.get(_described(before, "article"), ())
            for c in self.suffixes.get(_described(after, "pronoun"), ())
        )

    def _restored_rightly(self, stem: Stem, reading: Reading) -> bool:
        """A form that never stands alone is a respelling of its lemma's free form."""
        if reading.rewrite is not None and (reading.rewrite.fused or reading.rewrite.stems):
            return False
        right = None
        if stem.category not in self.free:
            for rewrite in reading.suffix.rewrites:
                restored = stem.letters.removesuffix(rewrite.written) + rewrite.ending
                general = not (rewrite.fused or rewrite.stems) and stem.letters.endswith(rewrite.written)
                if general and (stem.lemma, restored) in self.spellings:
                    right = right or rewrite
        return reading.rewrite is right


def _described(affixes: list[Affix], kind: str) -> tuple[str, bool]:
    letters = "".join(affix.written if affix.rewrite else affix.rule["form"] for affix in affixes)
    return letters, any(affix.kind == kind for affix in affixes)


def _stem(row: list[str], lemma: str, masks: dict[str, int]) -> Stem | None:
    letters, vowelled, category, gloss = row
    pos = "".join(_POS.findall(gloss))
    if "+" in pos:
        # An inflected form that is listed whole still names its stem.
        inflected = _INFLECTED.search(pos)
        if inflected is None:
            return None
        vowelled, category = inflected[1], "PV" if inflected[2] == "PV" else "Nall"
        letters = re.sub("[aiuo~]", "", vowelled).replace("{", "A")
    is_verb = category[:2] in ("PV", "IV", "CV")
    is_name = not is_verb and ("NOUN_PROP" in pos or category == "Nprop" or gloss[:1].isupper())
    article = not is_verb and vowelled.startswith("Al") and len(letters) > 3
    ending = ""
    if letters.endswith("p"):
        ending = "p"
    elif vowelled.endswith("AF"):
        ending = "A"
    elif article and vowelled.endswith("At"):
        ending = "At"
    letters = letters[2 * article :].removesuffix(ending)
    hosts = masks.get(category[:2], masks["N"])
    word_class = "verb" if is_verb else "name" if is_name else "noun"
    plural = word_class == "noun" and _core(vowelled) != _core(lemma)
    return Stem(
        to_arabic(letters),
        category,
        lemma,
        word_class,
        hosts,
        article,
        to_arabic(ending),
        "/ADJ" in pos,
        plural,
    )


def _core(vowelled: str) -> str:
    """A noun's letters and vowels, without the hamzas and endings in which a singular's entries differ."""
    plain = re.sub(r"[o~]|_\d+$", "", vowelled).replace("`", "A").replace("|", "'A")
    return re.sub("[{<>&}]", "'", plain).removeprefix("Al").lstrip("A'").rstrip("pAYyw'aiuFK")
