"""lmseg's segmenter."""

from lmseg.baselines.ours import Bundled, Ours
from lmseg.baselines.task import Rows


class Full(Ours):
    """lmseg: the morpheme trigram with learnt weights."""

    job = "segmenter"
    reads: tuple[str, ...] = ("train", "raw")

    def arguments(self) -> list[str]:
        setup = self.task.setup
        script = ["--buckwalter"] * setup.buckwalter
        return [
            "--scheme",
            setup.scheme,
            *script,
            *(f"--raw={path}" for path in setup.raw),
            *super().arguments(),
        ]

    def predict(self, sentences: Rows) -> Rows:
        rows = map(self.engine.segment_tokens, sentences)
        return [["+".join([piece.form for piece in word.morphemes]) for word in row] for row in rows]


class Trigram(Full):
    """lmseg with the trigram alone, as in Lee et al. (2003)."""

    name = "lmseg-lm"
    base = Full
    reads = ()
    scorer = "lm"


class Default(Bundled, Full):
    """lmseg's bundled model."""
