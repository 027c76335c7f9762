"""The calls that need only a model's segmenter. Each other job's engine builds on this one."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source
from lmseg.lm.trigram import LanguageModel
from lmseg.model.store import Model
from lmseg.morphology import rulebook
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.isolation import Isolator
from lmseg.segmenter.loose import Respeller, Speller
from lmseg.segmenter.part import Segmenter
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.result import Segmentation
from lmseg.segmenter.scorer import Signature
from lmseg.segmenter.stemmer import Stemmer
from lmseg.segmenter.stemming import Stemming, homographs
from lmseg.segmenter.stems import Stems
from lmseg.segmenter.views import Viewer
from lmseg.text import buckwalter as transliteration
from lmseg.text.passages import passages, spaced
from lmseg.text.protection import Protector, Spans, spans_within
from lmseg.text.table import Table
from lmseg.text.words import Pieces, Word

if TYPE_CHECKING:
    from lmseg.morphology.joining import Joiner
    from lmseg.segmenter.explain import Explanation

BUCKWALTER = (None, "in", "out", "both")
MOST_BEST = 1000
MOST_BEST_CHARACTERS = 1_000_000  # n times the length of the line


class Options(NamedTuple):
    """The arguments of `load`, but for the model."""

    scheme: str
    scorer: str
    rules: str | None
    lexicon: str | None
    lm: str | None
    protect: tuple[str, ...]
    keep_marks: bool
    buckwalter: str | None


def require_text(text: object, call: str) -> None:
    if not isinstance(text, str):
        raise TypeError(
            f"{call}() takes a str, not {type(text).__name__}. Use pipe() for many texts, and "
            "segment_tokens() for a list of tokens."
        )


def require_tokens(tokens: Iterable[str], call: str) -> list[str]:
    """The argument of `call`_tokens, checked."""
    if isinstance(tokens, str):
        raise TypeError(f"{call}_tokens() takes a list of tokens, not a str. Use {call}() for raw text.")
    tokens = list(tokens)
    for position, token in enumerate(tokens):
        if not isinstance(token, str):
            raise TypeError(f"Token {position} is a {type(token).__name__}. Give {call}_tokens() only str.")
        if not token:
            raise LmsegError(f"Token {position} is empty. Remove it.")
    return tokens


class SegmentingEngine:
    def __init__(self, model: Model, options: Options) -> None:
        if options.buckwalter not in BUCKWALTER:
            raise LmsegError(f"buckwalter is {options.buckwalter!r}. Use 'in', 'out' or 'both'.")
        self.model = model
        self.options = options
        self.segmenter = Segmenter(model.part("segmenter"))
        self._reads_latin = options.buckwalter in ("in", "both")
        self._lock = threading.RLock()
        self._protector = Protector(options.protect)
        self._viewers: dict[str, Viewer] = {}
        self._joiners: dict[str, Joiner] = {}
        self._stemmings: dict[tuple[str, bool, bool, bool], Stemming] = {}
        trained = self.segmenter.grammar.rules
        rules = rulebook.from_storage(trained, options.rules)
        self.schemes = rules.pop("scheme")
        self.unused_rules = [table for table in rules if rules[table] != trained[table]]
        self._decoder = self.new_decoder()
        self.viewer()

    def files(self) -> list[Source]:
        """Every file that the engine was made from."""
        named = filter(None, (self.options.lexicon, self.options.lm))
        rules = (rulebook.user_files(self.options.rules, job) for job in ("", *rulebook.JOBS))
        return [*self.model.folder.iterdir(), *chain.from_iterable(rules), *named]

    def viewer(self, scheme: str | None = None) -> Viewer:
        name = self.options.scheme if scheme is None else scheme
        if name not in self._viewers:
            grammar = self.segmenter.grammar
            printer = Printer(grammar, Scheme(self.schemes, name, grammar.alphabet), self.options.keep_marks)
            calibration = self.segmenter.about["calibration"][self.options.scorer]
            self._viewers[name] = Viewer(printer, calibration, self.options.buckwalter in ("out", "both"))
        return self._viewers[name]

    @cached_property
    def _lm(self) -> LanguageModel | None:
        if self.options.lm is None:
            return None
        from lmseg.lm.external import KenLM

        return KenLM(self.options.lm)

    @cached_property
    def _fixes(self) -> dict[str, set[Signature]]:
        if self.options.lexicon is None:
            return {}
        from lmseg.segmenter.fixes import read_fixes

        grammar = self.segmenter.grammar
        names = dict.fromkeys(["lee", "farasa", "atb", "d3", "arabert", "ud", *self.schemes])
        printers = [Printer(grammar, Scheme(self.schemes, name, grammar.alphabet)) for name in names]
        convert = transliteration.to_arabic if self._reads_latin else str
        return read_fixes(self.options.lexicon, grammar, printers, convert)

    def new_decoder(self, prune: bool = True) -> Decoder:
        """A decoder with this engine's options and a cache of its own."""
        decoder = self.segmenter.decoder(
            self.options.scorer,
            lm=self._lm,
            fixes=self._fixes,
            keep_marks=self.options.keep_marks,
            prune=prune,
        )
        decoder.respeller = Respeller(decoder.scorer, self._speller_opener())
        return decoder

    def _speller_opener(self) -> Callable[[], Speller] | None:
        """What makes a speller, if the model has one."""
        return None

    @cached_property
    def _exact_decoder(self) -> Decoder:
        return self.new_decoder(prune=False)

    def _prepare(self, text: str, kept: Spans | None = None) -> tuple[str, Spans]:
        """A passage in Arabic script, and its protected spans."""
        spans = self._protector.spans(text, kept or [])
        if self._reads_latin:
            text = transliteration.to_arabic_outside(text, spans)
        return text, spans

    def passages(
        self, text: str, pretokenized: bool = False, weigh: bool = True, kept: Spans | None = None
    ) -> Iterator[tuple[int, Passage]]:
        """Decode a text part by part, in bounded memory. `kept` lists spans that stay one token."""
        for offset, part in [(0, text)] if kept else passages(text):
            part, spans = self._prepare(part, kept)
            with self._lock:
                passage = self._decoder.decode(part, spans, pretokenized, weigh)
            yield offset, passage

    def decode(self, text: str, *, scheme: str | None = None, pretokenized: bool = False) -> str:
        """`str(self.segment(text))`, but faster, as it keeps no offsets or confidence."""
        require_text(text, "decode")
        viewer, parts = self.viewer(scheme), []
        for _, part in passages(text):
            part, spans = self._prepare(part)
            with self._lock:
                parts.append(self._decoder.render(part, spans, pretokenized, viewer.printer))
        return viewer.in_script(spaced(parts))

    def segment(self, text: str, *, scheme: str | None = None, pretokenized: bool = False) -> Segmentation:
        """Segment raw text. With `pretokenized`, only white space separates words."""
        require_text(text, "segment")
        return Segmentation(text, list(self.passages(text, pretokenized)), self.viewer(scheme))

    __call__ = segment

    def segment_tokens(self, tokens: Iterable[str], *, scheme: str | None = None) -> Segmentation:
        """Segment one sentence of tokens, giving one word each. Offsets count a space between them."""
        tokens = require_tokens(tokens, "segment")
        text = " ".join(tokens)
        decoded = list(self.passages(text, True, kept=spans_within(tokens)))
        return Segmentation(text, decoded, self.viewer(scheme))

    def pipe(
        self, texts: Iterable[str], *, scheme: str | None = None, pretokenized: bool = False
    ) -> Iterator[Segmentation]:
        """Segment each text of a stream, lazily and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe() takes an iterable of texts, not a str. Use segment() for one text.")
        return (self.segment(text, scheme=scheme, pretokenized=pretokenized) for text in texts)

    def words(self, text: str, *, scheme: str | None = None, pretokenized: bool = False) -> Iterator[Word]:
        """The words of `segment`, one at a time, for a text too long to hold them all."""
        require_text(text, "words")
        return chain.from_iterable(table.words() for table in self.tables(text, scheme, pretokenized))

    def pieces(self, text: str, *, scheme: str | None = None, pretokenized: bool = False) -> Pieces:
        """The forms and offsets of the morphemes of `segment`, but faster, as it makes no views."""
        require_text(text, "pieces")
        found = Pieces([], [], [])
        for table in self.tables(text, scheme, pretokenized, weigh=False):
            table.pieces(found)
        return found

    def tables(
        self, text: str, scheme: str | None = None, pretokenized: bool = False, weigh: bool = True
    ) -> Iterator[Table]:
        """One for each passage. Unless asked to `weigh`, their confidence is only rough."""
        viewer = self.viewer(scheme)
        for offset, passage in self.passages(text, pretokenized, weigh):
            yield viewer.table(passage, text, offset)

    def nbest(
        self, line: str, count: int, *, scheme: str | None = None, pretokenized: bool = False
    ) -> Sequence[tuple[float, Segmentation]]:
        """A line's best distinct segmentations, each with its score as a natural logarithm."""
        from lmseg.segmenter.nbest import best_paths

        require_text(line, "nbest")
        if not 1 <= count <= MOST_BEST or count * len(line) > MOST_BEST_CHARACTERS:
            raise LmsegError(
                f"n-best takes 1 to {MOST_BEST} results, and results times characters up to "
                f"{MOST_BEST_CHARACTERS:,}; this is {count} of {len(line):,}. "
                "Ask for fewer, or split the line."
            )
        if any(end in line.rstrip("\r\n") for end in "\r\n"):
            raise LmsegError("nbest() takes one line. Split the text first.")
        viewer = self.viewer(scheme)
        text, spans = self._prepare(line.rstrip("\r\n"))
        with self._lock:
            decoder = self._exact_decoder
            passage = decoder.look_up(text, spans, pretokenized).detach()
            lattice = decoder.whole_lattice(passage)
            paths = best_paths(lattice, viewer.printer, count)
        return [
            (score / decoder.scorer.nat, Segmentation(line, [(0, passage.read_as(readings))], viewer))
            for score, readings in paths
        ]

    def explain(
        self, text: str, *, scheme: str | None = None, pretokenized: bool = False
    ) -> list["Explanation"]:
        """Each Arabic word's candidates, with their rules and scores."""
        from lmseg.segmenter.explain import explain

        require_text(text, "explain")
        found: list[Explanation] = []
        with self._lock:
            exact, printer = self._exact_decoder, self.viewer(scheme).printer
            for offset, chosen in self.passages(text, pretokenized, weigh=False):
                _, spans = self._prepare(text[offset : offset + len(chosen.text)])
                every = exact.decode(chosen.text, spans, pretokenized, True)
                found += explain(exact, chosen, every, printer, text, offset)
        return found

    def stemming(
        self,
        *,
        scheme: str | None = None,
        search: bool = False,
        drop_function_words: bool = False,
        fold: bool = False,
        context: bool = True,
    ) -> Stemming:
        """What `stem` works with, made once for each set of options."""
        viewer = self.viewer(scheme)
        drop, fold, context = drop_function_words or search, fold or search, context and not search
        key = viewer.printer.scheme.name, drop, fold, context
        if key not in self._stemmings:
            grammar, decoder = self.segmenter.grammar, self._decoder
            stemmer = Stemmer(
                grammar, Scheme(self.schemes, key[0], grammar.alphabet), homographs(), drop, fold
            )
            if not context:
                decoder = self.new_decoder()
                decoder.respeller = Isolator(decoder.scorer, self._speller_opener(), fold, stemmer.always)
            stems = Viewer(stemmer, [1.0, 0.0], viewer.latin)
            self._stemmings[key] = Stemming(decoder, stemmer, context, self._prepare, stems, self._lock)
        return self._stemmings[key]

    def stem(
        self,
        text: str,
        *,
        scheme: str | None = None,
        search: bool = False,
        drop_function_words: bool = False,
        fold: bool = False,
        context: bool = True,
    ) -> Stems:
        """Each word's stem: what the scheme leaves when it has cut the affixes.

        `search` drops function words, folds letters and ignores context, so that a word has the same
        stem in a query as in a document.
        """
        require_text(text, "stem")
        stemming = self.stemming(
            scheme=scheme, search=search, drop_function_words=drop_function_words, fold=fold, context=context
        )
        return Stems(text, stemming)

    def joiner(self, scheme: str | None = None) -> "Joiner":
        from lmseg.morphology.joining import Joiner

        rules = self.viewer(scheme).printer.scheme
        if rules.name not in self._joiners:
            self._joiners[rules.name] = Joiner(self.segmenter.grammar, rules, self.segmenter.frequency)
        return self._joiners[rules.name]

    def join(self, segmented: str, *, scheme: str | None = None) -> str:
        """Put segmented text back together, with a space between tokens."""
        require_text(segmented, "join")
        with self._lock:
            joined = self.joiner(scheme).join(self._prepare(segmented)[0])
        return self.viewer(scheme).in_script(joined)
