"""The engine's calls for sentence boundaries."""

from functools import cached_property
from itertools import chain

from lmseg.segmenter.engine import SegmentingEngine, require_text
from lmseg.sentences.conventions import Conventions, load_conventions
from lmseg.sentences.splitter import Splitter
from lmseg.sentences.tokens import Tokens
from lmseg.sentences.windows import Cuts, assemble, decide, windows
from lmseg.text.passages import PASSAGE, passages
from lmseg.text.protection import Spans


class SentenceEngine(SegmentingEngine):
    @cached_property
    def _conventions(self) -> Conventions:
        return load_conventions(self.options.rules)

    @cached_property
    def _splitter(self) -> Splitter:
        grammar = self.segmenter.grammar
        tokens = Tokens(grammar.alphabet, frozenset(grammar.clitic_chains), self._conventions)
        return Splitter(tokens, self._conventions)

    def _split(self, text: str) -> Spans:
        text, protected = self._prepare(text)
        with self._lock:
            return self._splitter.spans(text, protected)

    def _cuts(self, text: str) -> Cuts:
        return [(end, 1.0) for _, end in self._split(text)]

    def sentence_spans(self, text: str) -> Spans:
        """The start and end of each sentence of punctuated text. Every token lies within one."""
        require_text(text, "sentence_spans")
        if len(text) <= PASSAGE:
            return self._split(text)
        decided = (decide(self._cuts, each) for each in windows((part for _, part in passages(text)), False))
        return [(each.start, each.end) for each in chain.from_iterable(assemble(decided))]
