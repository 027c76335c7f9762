"""Splitters of punctuated text."""

from itertools import accumulate
from typing import Any

from lmseg.baselines.sentences.ours import Splitter
from lmseg.baselines.sentences.task import Punctuated, labels_of
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows


class Punkt(System):
    """NLTK's Punkt, which learns abbreviations without labels. It is told of lmseg's sentence stops."""

    name = "punkt"
    defaults = {"words": 1_000_000}

    def _language(self) -> Any:
        from nltk.tokenize.punkt import PunktLanguageVars

        stops = (".", *self.task.engine.conventions["stops"])
        return type("Arabic", (PunktLanguageVars,), {"sent_end_chars": stops})()

    def train(self) -> None:
        from nltk.tokenize.punkt import PunktTrainer

        text = "\n\n".join(" ".join(document.tokens) for document in self.examples())
        learnt = PunktTrainer(text, lang_vars=self._language()).get_params()
        self.save(
            {
                name: dict(each) if isinstance(each, dict) else sorted(each)
                for name, each in vars(learnt).items()
            }
        )

    def load(self) -> None:
        from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

        learnt, saved = PunktParameters(), self.saved()
        saved["collocations"] = map(tuple, saved["collocations"])
        for name, members in saved.items():
            getattr(learnt, name).update(members)
        self.splitter = PunktSentenceTokenizer(learnt, lang_vars=self._language())

    def _labels(self, words: list[str]) -> list[str]:
        starts = {start for start, _ in self.splitter.span_tokenize(" ".join(words))}
        return labels_of(start in starts for start in accumulate(len(word) + 1 for word in words[:-1]))

    def predict(self, sentences: Rows) -> Rows:
        return list(map(self._labels, sentences))


TASK = Punctuated
SYSTEMS = (Splitter, Punkt)
