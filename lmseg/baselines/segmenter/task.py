"""Segmentation as a task, scored as `lmseg evaluate segmenter` does."""

from collections.abc import Iterator, Sequence

from lmseg.baselines.segmenter.labels import cut_at
from lmseg.baselines.task import Rows, Sentence, Task, labelled
from lmseg.evaluation.gold import Pieces, comparable, read_gold
from lmseg.evaluation.metrics import boundaries, summarize
from lmseg.evaluation.segmenter import Verdict
from lmseg.morphology.joining import Joiner


class Segmenting(Task):
    measure = "Cuts right"

    def read(self, path: str) -> Iterator[Sentence]:
        return self._read(path, self.engine.joiner())

    def read_output(self, path: str) -> Iterator[Sentence]:
        """A tool may mark its cuts with +, even if the corpus's scheme has no markers."""
        joiner = self.engine.joiner()
        return self._read(path, joiner if joiner.scheme.suffix_marker else self.engine.joiner("atb"))

    def _read(self, path: str, joiner: Joiner) -> Iterator[Sentence]:
        for words in read_gold(path, joiner, self.setup.encoding, self.setup.buckwalter):
            labels = ["+".join(map(self._piece, word.pieces)) or word.text for word in words]
            yield Sentence([word.text for word in words], labels)

    def _piece(self, piece: str) -> str:
        return self.alphabet.spell(piece.replace("\u0670", "")).letters

    def pieces(self, label: str) -> Pieces:
        return comparable(label.split("+"), self.alphabet)

    def cuts(self, token: str, label: str) -> list[int]:
        """Where a label cuts the token's letters."""
        word = self.alphabet.fold(self.letters(token))
        return sorted(boundaries(word, self.pieces(label))) if "+" in label else []

    def answer(self, token: str, label: str) -> str:
        if not self.alphabet.is_word(token):
            return token
        return "+".join(cut_at(self.letters(token), self.cuts(token, label)))

    def credit(self, token: str, gold: str, found: str) -> tuple[int, int]:
        if not self.alphabet.is_word(token):
            return 0, 0
        return self.cuts(token, gold) == self.cuts(token, found), 1

    def figures(self, test: Sequence[Sentence], found: Rows) -> dict[str, float]:
        verdicts = [
            Verdict(number, token, self.pieces(gold), self.pieces(label))
            for number, token, gold, label in labelled(test, found)
            if self.alphabet.is_word(token)
        ]
        summary = summarize(verdicts, self.engine.segmenter.grammar)
        return {"Boundary F1": summary["f1"], "E": summary["error"], "Clitic error": summary["clitic_error"]}
