"""lmseg's sentence splitter and boundary model."""

from lmseg.baselines.ours import Bundled, Ours
from lmseg.baselines.sentences.task import labels_of
from lmseg.baselines.task import Rows
from lmseg.evaluation.sentences import find_flags


class Splitter(Ours):
    """lmseg's rules for punctuated text, which need no training."""

    reads: tuple[str, ...] = ()
    unpunctuated = False

    def predict(self, sentences: Rows) -> Rows:
        return [
            labels_of(find_flags(self.engine, words, unpunctuated=self.unpunctuated)[0])
            for words in sentences
        ]


class Detector(Splitter):
    """lmseg's boundary model, trained on writing. Its features use the bundled segmenter."""

    job = "sentences"
    reads: tuple[str, ...] = ("train",)
    unpunctuated = True


class Tuned(Detector):
    """lmseg's boundary model, trained further on speech."""

    name = "lmseg-tuned"
    base = Detector
    reads = ("tune",)

    def arguments(self) -> list[str]:
        return ["--tune", "--model", str(self.base_folder() / "model"), "--", *self.task.setup.tune]


class Default(Bundled, Detector):
    """lmseg's bundled model."""
