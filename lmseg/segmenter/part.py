"""A model's segmenter part, ready to make decoders."""

from functools import cached_property

from lmseg.errors import LmsegError
from lmseg.lm.index import gathered
from lmseg.lm.trigram import LanguageModel, Trigram
from lmseg.model.schema import interpreting
from lmseg.model.store import Part
from lmseg.morphology import rulebook
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.evidence import Evidence
from lmseg.segmenter.features import Features
from lmseg.segmenter.scorer import NO_PRUNING, Scorer, Signature

# For each scorer, how far a reading may trail the best, in natural logarithms, and still be kept:
# first for the word alone, then with the weights for its neighbours.
MARGINS = {"full": (4.0, 2.0), "lm": (14.0, 14.0)}


class Segmenter:
    @interpreting("segmenter")
    def __init__(self, part: Part) -> None:
        self.about, self.arrays = part.about, gathered(part.arrays)
        rulebook.check_stored(self.about["rules"])
        self.grammar = Grammar(self.about["rules"])
        if self.about["settings"]["filter"]:
            self.grammar.restrict(self.about["prefixes"], self.about["suffixes"])

    @cached_property
    @interpreting("segmenter")
    def features(self) -> Features:
        bits = len(self.arrays["weights"]).bit_length() - 1
        return Features(self.grammar, Trigram(self.arrays), Evidence(self.arrays), bits)

    def frequency(self, word: str) -> int:
        """A word's level in raw text."""
        return self.features.evidence.frequency(word, self.grammar.alphabet)

    def decoder(
        self,
        scorer: str = "full",
        *,
        lm: LanguageModel | None = None,
        fixes: dict[str, set[Signature]] | None = None,
        keep_marks: bool = False,
        prune: bool = True,
    ) -> Decoder:
        if scorer not in MARGINS:
            raise LmsegError(f"No scorer is named {scorer!r}. Use one of: {', '.join(MARGINS)}.")
        alone, in_context = MARGINS[scorer] if prune else (NO_PRUNING, NO_PRUNING)
        scoring = Scorer(
            self.features,
            lm or self.features.vocabulary,
            self.arrays["weights"] if scorer == "full" else None,
            self.about["lm_weight"],
            alone,
            fixes or {},
        )
        return Decoder(scoring, in_context, keep_marks)
