"""The engine's calls for sentence boundaries."""

from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from lmseg.errors import LmsegError
from lmseg.segmenter.engine import SegmentingEngine, require_text
from lmseg.sentences.conventions import Conventions, load_conventions
from lmseg.sentences.result import Sentences
from lmseg.sentences.splitter import Splitter
from lmseg.sentences.tokens import Tokens
from lmseg.sentences.windows import Cuts, assemble, decide, unwrapped, windows
from lmseg.text.passages import PASSAGE, passages
from lmseg.text.protection import Spans

if TYPE_CHECKING:
    from lmseg.sentences.detector import Detector

THRESHOLDS = {"pause": 0.33, "sentence": 0.22}


class Cutting(NamedTuple):
    """How to cut a text. `level` is None for punctuated text."""

    level: str | None
    threshold: float
    join_lines: bool

    @classmethod
    def of(
        cls,
        unpunctuated: bool = False,
        level: str | None = None,
        threshold: float | None = None,
        join_lines: bool | None = None,
    ) -> "Cutting":
        """Check the arguments of `sentences`, and fill in their defaults."""
        if not unpunctuated:
            if level is not None or threshold is not None:
                raise LmsegError(
                    "A level or a threshold applies only to unpunctuated text. Ask for that too."
                )
            return cls(None, 1.0, bool(join_lines))
        level = "pause" if level is None else level
        if level not in THRESHOLDS:
            raise LmsegError(f"No level is named {level!r}. Use one of: {', '.join(THRESHOLDS)}.")
        threshold = THRESHOLDS[level] if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise LmsegError(f"The threshold is {threshold}. Use a probability, from 0 to 1.")
        return cls(level, threshold, join_lines is None or join_lines)


class SentenceEngine(SegmentingEngine):
    @cached_property
    def conventions(self) -> Conventions:
        return load_conventions(self.options.rules)

    def new_splitter(self) -> Splitter:
        grammar = self.segmenter.grammar
        tokens = Tokens(grammar.alphabet, frozenset(grammar.clitic_chains), self.conventions)
        return Splitter(tokens, self.conventions)

    @cached_property
    def _splitter(self) -> Splitter:
        return self.new_splitter()

    @cached_property
    def _detector(self) -> "Detector":
        from lmseg.sentences.detector import Detector

        return Detector(self.model.part("sentences"), self.segmenter, self._splitter)

    def _split(self, text: str) -> Spans:
        text, protected = self._prepare(text)
        with self._lock:
            return self._splitter.spans(text, protected)

    def cuts(self, cutting: Cutting, text: str) -> Cuts:
        """The ends of the sentences in one window of text."""
        level, threshold, join_lines = cutting
        if level is None:
            return [(end, 1.0) for _, end in self._split(unwrapped(text) if join_lines else text)]
        text, protected = self._prepare(text)
        with self._lock:
            return self._detector.cuts(text, protected, level == "sentence", threshold, join_lines)

    def sentences(
        self,
        text: str,
        *,
        unpunctuated: bool = False,
        level: str | None = None,
        threshold: float | None = None,
        join_lines: bool | None = None,
    ) -> Sentences:
        """A text's sentences, with offsets. The other arguments are the options of `lmseg sentences`."""
        require_text(text, "sentences")
        cutting = Cutting.of(unpunctuated, level, threshold, join_lines)
        if len(text) <= PASSAGE:
            decided = iter([(text, self.cuts(cutting, text))])
        else:
            parts = windows((part for _, part in passages(text)), cutting.join_lines)
            decided = map(partial(decide, partial(self.cuts, cutting)), parts)
        return Sentences(sentence for _, sentence in chain.from_iterable(assemble(decided)))

    def sentence_spans(self, text: str) -> Spans:
        """The start and end of each sentence of punctuated text, faster. Every token lies within one."""
        require_text(text, "sentence_spans")
        if len(text) <= PASSAGE:
            return self._split(text)
        return [(each.start, each.end) for each in self.sentences(text)]
