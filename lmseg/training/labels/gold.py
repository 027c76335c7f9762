"""The readings that a corpus's gold, tags and features allow."""

from lmseg.evaluation.gold import comparable
from lmseg.formats.corpus import GoldWord
from lmseg.morphology.affixes import host_mask
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.training.labels.clues import Clues, Readings, hosts_of, is_definite, keep, likeliest
from lmseg.training.recipe import Corpus


def _hosted(readings: Readings, hosts: int) -> Readings:
    return keep(readings, lambda each: hosts_of(each) & hosts)


class GoldLabeller:
    def __init__(self, clues: Clues, corpus: Corpus) -> None:
        self.clues = clues
        rules, alphabet = clues.grammar.rules, clues.alphabet
        self.classes = {tag: name for name, tags in rules["tags"].items() for tag in tags}
        self.verbal = host_mask(rules, ["perfect", "imperfect", "imperative"])
        self.feature_hosts = {
            feature: host_mask(rules, [name])
            for name, host in rules["host"].items()
            for feature in host.get("features", [])
        }
        # Corpora differ on function words, so the scheme is also tried with no exceptions and
        # with every scheme's.
        schemes = rules["scheme"]
        variants = [Scheme(schemes, corpus.scheme, alphabet) for _ in range(4)]
        self.scheme, lax, finest, coarsest = variants
        lax.cut -= {corpus.sometimes_uncut}
        finest.whole = []
        coarsest.whole = [word for name in schemes for word in Scheme(schemes, name, alphabet).whole]
        self.printers = [Printer(clues.grammar, scheme) for scheme in variants]

    def _word_class(self, gold: GoldWord) -> str:
        """The class of the word's stem, unless it is a function word."""
        classes = (self.classes.get(tag, "") for tag in gold.tags)
        return next((name for name in classes if name), "")

    def allowed(self, gold: GoldWord, readings: Readings) -> Readings:
        """None of the readings, if none prints as the gold."""
        clues, fold = self.clues, self.clues.alphabet.fold
        target = "+".join(comparable(gold.pieces, clues.alphabet))
        strict, lax, finest, coarsest = matches = [
            [each for each in readings if fold("+".join(printer.forms(each))) == target]
            for printer in self.printers
        ]
        word_class = self._word_class(gold)
        for found in matches if word_class != "verb" else []:
            if functions := [each for each in found if clues.is_function_word(each)]:
                return functions + (clues.known(found, word_class) if word_class == "noun" else [])
        found = list(dict.fromkeys(strict + lax)) or finest or coarsest
        if len(found) < 2:
            return found
        if word_class in ("verb", "noun", "name"):
            found = _hosted(found, self.verbal if word_class == "verb" else clues.nominal)
        for feature in gold.features:
            found = _hosted(found, self.feature_hosts.get(feature, 0))
        if word_class in ("name", "unanalysed"):
            return self._as_name(found, word_class == "name")
        return clues.known(found, word_class) or clues.known(found) or likeliest(found, word_class == "verb")

    def _as_name(self, readings: Readings, certain: bool) -> Readings:
        clues = self.clues
        if named := clues.known([each for each in readings if clues.could_be_name(each)], "name"):
            return named
        common = clues.known(readings)
        if definite := [each for each in common if is_definite(each)]:
            return definite
        # Few names look like an imperfect verb, so an unanalysed word that does may be one.
        verbs = [] if certain else [each for each in common if each.prefix.inflected]
        return likeliest(keep(readings, clues.could_be_name)) + verbs
