"""A model's spelling part, ready to make spellers."""

from lmseg.model.schema import interpreting
from lmseg.model.store import Part
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.spelling.counts import Counts
from lmseg.spelling.forms import Reader
from lmseg.spelling.guess import Guesser
from lmseg.spelling.speller import Speller
from lmseg.spelling.weights import Weights
from lmseg.spelling.words import WordModel


class Orthography:
    """`keep` takes the place of the trained rules' words that are never respelt."""

    def __init__(self, part: Part, grammar: Grammar, keep: dict[str, str]) -> None:
        self.grammar = grammar
        self.rules = {**part.about["rules"], "keep": keep}
        self.counts = Evidence(part.arrays)
        self.weights = part.arrays["weights"]

    @interpreting("spelling")
    def speller(self) -> Speller:
        words = WordModel(Guesser(self.grammar, self.rules, Counts(self.counts), Weights(self.weights)))
        return Speller(Reader(self.grammar, self.rules), words)
