"""lmseg's speller, and the commonest spelling."""

from lmseg.baselines.frequent import commonest
from lmseg.baselines.ours import Bundled, Ours
from lmseg.baselines.spelling.task import bare, choices, respell
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows


class Speller(Ours):
    """lmseg's speller."""

    job = "spelling"

    def predict(self, sentences: Rows) -> Rows:
        return [str(self.engine.standardize(" ".join(tokens), all=True)).split(" ") for tokens in sentences]


class Default(Bundled, Speller):
    """lmseg's bundled model."""


class Commonest(System):
    """A word's commonest spelling. A new word stays collapsed."""

    name = "frequent"

    def train(self) -> None:
        pairs = (pair for sentence in self.examples() for pair in zip(*sentence, strict=True))
        spellings = commonest((bare(token), bare(label)) for token, label in pairs)
        self.save({word: choices(spelt) for word, spelt in spellings.items() if spelt != word})

    def load(self) -> None:
        self.choices: dict[str, str] = self.saved()

    def predict(self, sentences: Rows) -> Rows:
        known = self.choices
        return [
            [respell(token, known[bare(token)]) if bare(token) in known else token for token in tokens]
            for tokens in sentences
        ]
