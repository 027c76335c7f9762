"""A model's spelling part, ready to make spellers."""

import numpy as np

from lmseg.model.store import Part
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.spelling.forms import Reader
from lmseg.spelling.speller import Speller
from lmseg.spelling.weights import STEPS, Weights
from lmseg.spelling.words import WordModel


class Orthography:
    """`keep` takes the place of the trained rules' words that are never respelt."""

    def __init__(self, part: Part, grammar: Grammar, keep: dict[str, str]) -> None:
        self.grammar = grammar
        self.rules = {**part.about["rules"], "keep": keep}
        self.counts = Evidence(part.arrays)
        self.weights = np.divide(part.arrays["weights"], STEPS, dtype=np.float32)

    def speller(self) -> Speller:
        words = WordModel(self.grammar, self.rules, self.counts, Weights(self.weights))
        return Speller(Reader(self.grammar, self.rules), words)
