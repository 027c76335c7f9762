"""Narrows a word's readings to those that its gold, its tag and a lexicon allow.

Each corpus cuts in its own scheme, so gold seldom names one reading. Every later step only narrows
further, and is skipped if it would leave nothing.
"""

from collections.abc import Callable
from typing import Any

from lmseg.evaluation.segmenter import comparable
from lmseg.formats.corpus import GoldWord
from lmseg.morphology.affixes import host_mask
from lmseg.morphology.chains import INFLECTIONS
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.evidence import Evidence
from lmseg.training.lexicon import Lexicon
from lmseg.training.recipe import Corpus

Readings = list[Reading]


def _keep(readings: Readings, test: Callable[[Reading], Any]) -> Readings:
    return [each for each in readings if test(each)] or readings


def _affixes(reading: Reading) -> list[Any]:
    return [*reading.prefix.affixes, *reading.suffix.affixes]


class Labeller:
    def __init__(self, grammar: Grammar, lexicon: Lexicon | None, evidence: Evidence) -> None:
        self.evidence = evidence
        self.grammar = grammar
        self.alphabet = grammar.alphabet
        self.lexicon = lexicon
        rules = grammar.rules
        self.function_words = {
            spelling: kind == "with_pronoun"
            for kind, words in sorted(rules["function_words"].items())
            for word in words.split()
            for spelling in (
                word,
                self.alphabet.fold(word),
                self.alphabet.fold(word[0]) + word[1:],
                word[:-1] + self.alphabet.fold(word[-1]),
                word.replace("ي", "ى") if word[-1] == "ي" else word,
            )
        }
        self.classes = {tag: name for name, tags in rules["tags"].items() for tag in tags}
        self.feature_hosts = {
            feature: host_mask(rules, [name])
            for name, host in rules["host"].items()
            for feature in host.get("features", [])
        }
        self.verbal = host_mask(rules, ["perfect", "imperfect", "imperative"])
        self.particle = host_mask(rules, ["particle"])
        self.nominal = host_mask(rules, ["noun", "definite"])
        self.proclitics = [
            a["form"]
            for a in rules["prefix"].values()
            if a["kind"] in ("conjunction", "preposition")
        ]
        self.article = grammar.article
        self.prefix_hosts: dict[str, int] = {}
        for chain in grammar.prefixes:
            self.prefix_hosts[chain.surface] = self.prefix_hosts.get(chain.surface, 0) | chain.hosts
        self._printers: dict[Corpus, list[Printer]] = {}

    def printers(self, corpus: Corpus) -> list[Printer]:
        """The corpus's scheme: as it is, with no exceptions, with every scheme's, and cutting less."""
        if corpus not in self._printers:
            schemes = self.grammar.rules["scheme"]
            variants = [Scheme(schemes, corpus.scheme, self.alphabet) for _ in range(4)]
            variants[3].cut -= {corpus.sometimes_uncut}
            variants[1].whole = []
            variants[2].whole = [
                w for each in schemes for w in Scheme(schemes, each, self.alphabet).whole
            ]
            self._printers[corpus] = [Printer(self.grammar, scheme) for scheme in variants]
        return self._printers[corpus]

    def frequency(self, word: str) -> int:
        return self.evidence.frequency(word, self.alphabet)

    def is_function_word(self, reading: Reading) -> bool:
        takes_pronoun = self.function_words.get(reading.stem())
        if reading.rewrite is not None and reading.rewrite.fused:
            return True
        if takes_pronoun is None or not reading.prefix.hosts & reading.suffix.hosts & self.particle:
            return False
        return takes_pronoun or not reading.suffix.size

    def _word_class(self, gold: GoldWord) -> str:
        """The class of the word's stem: the first tag that is not a function word's."""
        found = [self.classes.get(tag, "") for tag in gold.tags]
        return next(
            (c for c in found if c not in ("", "function")),
            "function" if "function" in found else "",
        )

    def from_gold(self, gold: GoldWord, corpus: Corpus, readings: Readings) -> Readings:
        """The readings that a corpus allows; none, if no reading prints as its gold."""
        fold = self.alphabet.fold
        target = "+".join(comparable(gold.pieces, self.alphabet))
        matches = [
            [each for each in readings if fold("+".join(printer.forms(each))) == target]
            for printer in self.printers(corpus)
        ]
        word_class = self._word_class(gold)
        for found in matches if word_class != "verb" else []:
            if functions := [each for each in found if self.is_function_word(each)]:
                return functions + (self.known(found, word_class) if word_class == "noun" else [])
        found = list(dict.fromkeys(matches[0] + matches[3])) or matches[1] or matches[2]
        if len(found) < 2:
            return found
        if word_class in ("verb", "noun", "name"):
            hosts = self.verbal if word_class == "verb" else self.nominal
            found = _keep(found, lambda each: each.prefix.hosts & each.suffix.hosts & hosts)
        for feature in gold.features:
            if feature in self.feature_hosts:
                found = _keep(
                    found,
                    lambda each: (
                        each.prefix.hosts & each.suffix.hosts & self.feature_hosts[feature]
                    ),
                )
        if word_class in ("name", "unanalysed"):
            return self._as_name(found, word_class == "name")
        return (
            self.known(found, word_class)
            or self.known(found, "")
            or self._likely(found, word_class)
        )

    def known(self, readings: Readings, word_class: str) -> Readings:
        """The readings that the lexicon has, in a word class or in any; exact spellings first."""
        if self.lexicon is None:
            return []
        wanted = {"verb": ["verb"], "noun": ["noun", "name"], "name": ["name"]}.get(word_class)
        exact, loose = [], []
        for reading in readings:
            found = [
                e
                for stem, e in self.lexicon.analyses(reading)
                if not wanted or stem.word_class in wanted
            ]
            if any(found):
                exact.append(reading)
            elif found:
                loose.append(reading)
        return exact or loose

    def _likely(self, readings: Readings, word_class: str) -> Readings:
        """The readings that cut the most of the affixes which are seldom a stem's own letters."""

        def likely(reading: Reading) -> int:
            affixes = [
                a for a in _affixes(reading) if word_class == "verb" or a.kind != "imperfect"
            ]
            return sum(
                (bool(a.rule.get("likely"))
                and a.written in (a.rule["form"], a.form))
                or a.rewrite != ""
                for a in affixes
            )

        most = max(map(likely, readings))
        return [each for each in readings if likely(each) == most]

    def _could_be_name(self, reading: Reading) -> bool:
        """A name keeps its ending, unless that is the feminine or follows the article."""
        if (
            reading.prefix.inflected
            or not reading.prefix.hosts & reading.suffix.hosts & self.nominal
        ):
            return False
        definite = any(affix.kind == "article" for affix in reading.prefix.affixes)
        return all(
            a.written == a.rule["form"] and (a.kind == "feminine" or definite)
            for a in reading.suffix.affixes
        )

    def _as_name(self, readings: Readings, certain: bool) -> Readings:
        if named := self.known([each for each in readings if self._could_be_name(each)], "name"):
            return named
        whole = self._likely(_keep(readings, self._could_be_name), "name")
        common = self.known(readings, "")
        definite = [r for r in common if any(affix.kind == "article" for affix in r.prefix.affixes)]
        if definite or certain or not common or self._is_belied(common):
            return definite or whole
        return [each for each in readings if each in whole or each in common]

    def from_lexicon(self, readings: Readings, names: bool) -> Readings:
        """The readings that a word of raw text may have."""
        found = self.known(readings, "")
        found = [each for each in readings if each in found or self.is_function_word(each)]
        if found and not self._is_belied(found):
            return self._by_article(found)
        return self._name_in_raw_text(readings) if names else []

    def _by_article(self, readings: Readings) -> Readings:
        """A word that is about as common with the article has no pronoun or proclitic of its own.

        The lexicon allows عالم+ي, "my world", but العالمي shows that عالمي is nearly always "global".
        """
        word = readings[0].word.letters
        if self.frequency(self.article + word) < max(self.frequency(word) - 4, 9):
            return readings
        return _keep(readings, lambda each: all(a.kind in INFLECTIONS for a in _affixes(each)))

    def _name_in_raw_text(self, readings: Readings) -> Readings:
        """Cut a name's proclitics if it is commoner without them. A close call is left open."""
        names = [each for each in readings if self._could_be_name(each)]
        if not names:
            return []
        word = names[0].word.letters
        own = self.frequency(word)

        def gain(reading: Reading) -> int:
            clitics = sum(len(a.written) for a in reading.prefix.affixes if a.kind != "article")
            if not clitics:
                return 0
            if reading.stem_length < 3 or self._is_belied([reading]):
                return -255
            article = "".join(a.form for a in reading.prefix.affixes if a.kind == "article")
            return self.frequency(article + word[reading.prefix.length :]) - own

        gains = [gain(each) for each in names]
        return self._likely(
            [each for each, g in zip(names, gains, strict=True) if g >= max(gains) - 4], "name"
        )

    def _is_belied(self, readings: Readings) -> bool:
        """Whether raw text gives the word a proclitic that none of these readings could take.

        The lexicon reads فيسبوك as "so they insult you", but وفيسبوك shows that its ف is a letter.
        """
        word = readings[0].word.letters
        least = max(self.frequency(word) - 48, 9)
        for clitic in self.proclitics:
            takes = any(
                self.prefix_hosts.get(clitic + each.prefix.surface, 0)
                & each.prefix.hosts
                & each.suffix.hosts
                for each in readings
            )
            if not takes and self.frequency(clitic + word) >= least:
                if not self.known(
                    self.grammar.readings(self.alphabet.spell(clitic + word), False), ""
                ):
                    return True
        return False
