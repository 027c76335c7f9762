"""lmseg's tagger, by each of its methods."""

from lmseg.baselines.ours import Bundled, Ours
from lmseg.baselines.task import Rows
from lmseg.tagger.conventions import OWN, UPOS


class Hybrid(Ours):
    """lmseg: rules, and memory for their exceptions. Its features come from the bundled segmenter."""

    job = "tagger"
    method = "hybrid"

    def arguments(self) -> list[str]:
        """The tags are learnt as the corpus has them, since every system is scored on those."""
        tags = {tag for sentence in self.examples() for tag in sentence.labels}
        return ["--convention", "ud" if tags <= UPOS else OWN, *super().arguments()]

    def load(self) -> None:
        super().load()
        self.engine.session(method=self.method)

    def predict(self, sentences: Rows) -> Rows:
        rows = (self.engine.tag_tokens(tokens, method=self.method) for tokens in sentences)
        return [[token.tag for token in row] for row in rows]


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
