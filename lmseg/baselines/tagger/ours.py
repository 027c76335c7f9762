"""lmseg's tagger, by each of its methods."""

from lmseg.baselines.ours import Bundled, Ours
from lmseg.baselines.task import Rows
from lmseg.tagger.conventions import OWN, regroup
from lmseg.tagger.layout import UPOS


class Hybrid(Ours):
    """lmseg: rules, and memory for their exceptions. It uses the bundled segmenter and word-class guesser."""

    job = "tagger"
    method = "hybrid"

    def arguments(self) -> list[str]:
        """The tags are learnt as the corpus has them, since every system is scored on those."""
        tags = {tag for sentence in self.examples() for tag in sentence.labels}
        return ["--convention", "ud" if tags <= UPOS else OWN, *super().arguments()]

    def load(self) -> None:
        super().load()
        self.tagger = self.engine.session(method=self.method).tagger

    def _tags(self, tokens: list[str]) -> list[str]:
        """As `tag_tokens`, but for the features, which no other system gives."""
        groups = regroup(([token] for token in tokens), self.engine.workshop.knowledge.rules)
        self.tagger.load([[tokens[number] for number in group] for group in groups])
        return [analysis.tag for analysis in self.tagger.decide(False)]

    def predict(self, sentences: Rows) -> Rows:
        return list(map(self._tags, sentences))


class Rules(Hybrid):
    """lmseg's rules alone."""

    name = "lmseg-rules"
    base = Hybrid
    reads = ()
    method = "rules"


class Memory(Rules):
    """lmseg's memory alone."""

    name = "lmseg-memory"
    method = "memory"


class Default(Bundled, Hybrid):
    """lmseg's bundled model, which gives UPOS tags."""
