"""lmseg's segmenter."""

from pathlib import Path

from lmseg.baselines.system import System
from lmseg.baselines.task import Rows
from lmseg.engine import load


class Bundled(System):
    """lmseg's bundled model."""

    name = "lmseg-default"
    pretrained = True
    reads: tuple[str, ...] = ()
    scorer = "full"

    def model(self) -> Path | None:
        return None

    def load(self) -> None:
        self.engine = load(self.model(), scheme=self.task.setup.scheme, scorer=self.scorer)

    def predict(self, sentences: Rows) -> Rows:
        return [
            [
                "+".join([piece.form for piece in word.morphemes])
                for word in self.engine.segment_tokens(tokens)
            ]
            for tokens in sentences
        ]


class Full(Bundled):
    """lmseg: the morpheme trigram with learnt weights."""

    name = "lmseg"
    pretrained = False
    reads = ("train", "raw")

    def model(self) -> Path:
        return self.folder / "model"

    def train(self) -> None:
        from lmseg.model.store import save_model
        from lmseg.morphology.rulebook import default_rules
        from lmseg.training.recipe import Corpus, Raw, Recipe
        from lmseg.training.segmenter import Trainer

        setup = self.task.setup
        recipe = Recipe(
            corpus=[
                Corpus(path, encoding=setup.encoding, scheme=setup.scheme, buckwalter=setup.buckwalter)
                for path in setup.train
            ],
            raw=[Raw(path, encoding=setup.encoding) for path in setup.raw],
        )
        save_model(self.model(), {"segmenter": Trainer(recipe, default_rules(), self.report).train()})


class Trigram(Bundled):
    """lmseg with the trigram alone, as in Lee et al. (2003)."""

    name = "lmseg-lm"
    pretrained = False
    base = Full
    scorer = "lm"

    def model(self) -> Path:
        return self.base_folder() / "model"
