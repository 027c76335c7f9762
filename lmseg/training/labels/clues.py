"""What function words, the lexicon and raw text say of a word's readings."""

from collections.abc import Callable

from lmseg.morphology.affixes import Affix, host_mask
from lmseg.morphology.functions import FunctionWords
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.segmenter.evidence import Evidence
from lmseg.training.labels.lexicon import Lexicon

Readings = list[Reading]

# Raw-text levels: 8 more for each doubling of the count.
TWICE = 9
FAR_RARER = 48
_LEXICON_CLASSES = {"verb": ["verb"], "noun": ["noun", "name"], "name": ["name"]}


def keep(readings: Readings, test: Callable[[Reading], object]) -> Readings:
    """Narrow, unless that would leave nothing."""
    return [each for each in readings if test(each)] or readings


def affixes_of(reading: Reading) -> list[Affix]:
    return [*reading.prefix.affixes, *reading.suffix.affixes]


def hosts_of(reading: Reading) -> int:
    return reading.prefix.hosts & reading.suffix.hosts


def is_definite(reading: Reading) -> bool:
    return any(affix.kind == "article" for affix in reading.prefix.affixes)


def likeliest(readings: Readings, verb: bool = False) -> Readings:
    """The readings that cut the most of the affixes which are seldom a stem's own letters."""

    def likely(affix: Affix) -> bool:
        plain = affix.written == affix.rule["form"] and (verb or affix.kind != "imperfect")
        return bool(affix.rewrite or (plain and affix.rule.get("likely")))

    counts = [sum(map(likely, affixes_of(each))) for each in readings]
    return [each for each, count in zip(readings, counts, strict=True) if count == max(counts)]


class Clues:
    def __init__(self, grammar: Grammar, lexicon: Lexicon | None, evidence: Evidence) -> None:
        self.grammar = grammar
        self.alphabet = grammar.alphabet
        self.lexicon = lexicon
        self.evidence = evidence
        rules = grammar.rules
        self.function_words = FunctionWords(grammar)
        self.nominal = host_mask(rules, ["noun", "definite"])
        kinds = ("conjunction", "preposition")
        self.proclitics = [a["form"] for a in rules["prefix"].values() if a["kind"] in kinds]
        self.prefix_hosts: dict[str, int] = {}
        for chain in grammar.prefixes:
            self.prefix_hosts[chain.surface] = self.prefix_hosts.get(chain.surface, 0) | chain.hosts

    def frequency(self, word: str) -> int:
        return self.evidence.frequency(word, self.alphabet)

    def readings(self, word: str) -> Readings:
        return self.grammar.readings(self.alphabet.spell(word), False)

    def is_function_word(self, reading: Reading) -> bool:
        return reading in self.function_words

    def known(self, readings: Readings, word_class: str = "") -> Readings:
        """The readings that the lexicon has, in a word class or in any; exact spellings first."""
        wanted = _LEXICON_CLASSES.get(word_class)
        exact, loose = [], []
        for reading in readings:
            entries = self.lexicon.analyses(reading) if self.lexicon else []
            found = [strict for stem, strict in entries if not wanted or stem.word_class in wanted]
            if any(found):
                exact.append(reading)
            elif found:
                loose.append(reading)
        return exact or loose

    def could_be_name(self, reading: Reading) -> bool:
        """A name keeps its ending, unless that is the feminine or follows the article."""
        if reading.prefix.inflected or not hosts_of(reading) & self.nominal:
            return False
        return all(
            affix.written == affix.rule["form"] and (affix.kind == "feminine" or is_definite(reading))
            for affix in reading.suffix.affixes
        )

    def is_belied(self, readings: Readings) -> bool:
        """Whether raw text gives the word a proclitic that none of these readings could take.

        A word may read as a verb after ف, but if it also occurs after و, that ف is a letter.
        """
        word = readings[0].word.letters
        least = max(self.frequency(word) - FAR_RARER, TWICE)
        for clitic in self.proclitics:
            hosts = [self.prefix_hosts.get(clitic + r.prefix.surface, 0) & hosts_of(r) for r in readings]
            attested = not any(hosts) and self.frequency(clitic + word) >= least
            if attested and not self.known(self.readings(clitic + word)):
                return True
        return False
