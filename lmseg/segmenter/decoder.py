"""Finds the best reading of every token in a passage."""

from lmseg.lm import trigram
from lmseg.morphology.printer import Printer
from lmseg.segmenter import cache as entries
from lmseg.segmenter.cache import TypeCache
from lmseg.segmenter.lattice import Lattice
from lmseg.segmenter.loose import Respeller
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.scorer import Scorer
from lmseg.segmenter.shortlist import Shortlist
from lmseg.text import hashing
from lmseg.text import scanner as kinds
from lmseg.text.protection import Spans
from lmseg.text.scanner import Scanner

CACHED_READINGS = 300_000
STRETCH = 32  # tokens whose slots are fetched together; a power of two


class Decoder:
    """Not safe to share between threads: the scanner, cache and lattice are its scratch space."""

    def __init__(self, scorer: Scorer, margin: float, keep_marks: bool) -> None:
        self.scorer = scorer
        self.grammar = scorer.grammar
        self.keep_marks = keep_marks
        self.scanner = Scanner(self.grammar.alphabet, frozenset(self.grammar.clitic_chains))
        self.shortlist = Shortlist(scorer, margin)
        self.lattice = Lattice(scorer)
        self.cache = TypeCache(scorer.edge)
        self.capacity = CACHED_READINGS
        self.respeller: Respeller | None = None  # without one, words are read as typed

    def decode(self, text: str, protected: Spans, pretokenized: bool, weigh: bool) -> Passage:
        """With `weigh`, also find how probable each rival is."""
        passage = self.look_up(text, protected, pretokenized)
        self._settle(passage, weigh)
        return passage.detach()

    def render(self, text: str, protected: Spans, pretokenized: bool, printer: Printer) -> str:
        """What the decoded passage would print, faster."""
        return self.settled(text, protected, pretokenized).render(printer)

    def settled(self, text: str, protected: Spans, pretokenized: bool) -> Passage:
        """A decoded passage that leans on the cache, and so holds only until the next is looked up."""
        passage = self.look_up(text, protected, pretokenized)
        self._settle(passage, False)
        return passage

    def look_up(self, text: str, protected: Spans, pretokenized: bool) -> Passage:
        """The tokens and their types, with nothing chosen yet."""
        if self.cache.load > self.capacity:
            self.cache = TypeCache(self.scorer.edge)
        scanner, cache = self.scanner, self.cache
        scanner.scan(text, protected, pretokenized)
        passage = Passage(text, scanner.count, pretokenized, cache)
        for token in range(scanner.count):
            if not token & (STRETCH - 1):
                for ahead in range(token, min(token + STRETCH, scanner.count)):
                    cache.fetch(scanner.keys[ahead])
            kind = scanner.kinds[token]
            if kind == kinds.MARKS and not (pretokenized or self.keep_marks):
                continue
            if kind != kinds.BREAK:
                passage.entries[passage.size] = cache.entry(scanner.keys[token]) or self._learn(text, token)
            passage.starts[passage.size] = scanner.starts[token]
            passage.ends[passage.size] = scanner.ends[token]
            passage.size += 1
        passage.readings = [None] * passage.size
        self._respell(passage)
        return passage

    def _learn(self, text: str, token: int) -> int:
        scanner = self.scanner
        source = text[scanner.starts[token] : scanner.ends[token]]
        if scanner.kinds[token] == kinds.WORD:
            spelling = self.grammar.alphabet.spell(source)
            word = (
                self.scorer.word_type(spelling)
                if self.respeller is None
                else self.respeller.word_type(spelling)
            )
        else:
            cut = scanner.arabic_length(source) if scanner.kinds[token] == kinds.CLITICS else 0
            word = self.scorer.literal_type(source[:cut], source[cut:])
        return self.cache.add(scanner.keys[token], word, len(source))

    def _respell(self, passage: Passage) -> None:
        """In each line that has a suspect, give loosely spelt words the types of their standard spelling."""
        first = flags = 0
        for end in range(passage.size + 1):
            if not passage.is_break(end):
                flags |= passage.entries[end]
                continue
            if flags & entries.SUSPECT and self.respeller is not None:
                standard = self.respeller.standard(passage, first, end)
                for token in range(first, end if standard else first):
                    letters = standard.get(passage.starts[token])
                    if letters is not None:
                        passage.entries[token] = self._respelt(passage, token, letters)
            first, flags = end + 1, 0

    def _respelt(self, passage: Passage, token: int, letters: str) -> int:
        entry = passage.entries[token]
        key = hashing.mix(entry, hashing.text_hash(letters))
        if known := self.cache.entry(key):
            return known
        typed = passage.word(token).best
        # A protected span may make a token other than the speller's.
        if typed is None or typed.literal or len(typed.word.letters) != len(letters):
            return entry
        word = self.scorer.read_as(typed.word, letters)
        return entry if word is None else self.cache.add(key, word, len(letters))

    def _settle(self, passage: Passage, weigh: bool) -> None:
        token = 0
        while token < passage.size:
            if not passage.entries[token] & entries.CONTESTED:
                token += 1
            elif self.shortlist.fill(passage, token, weigh) == 1:
                if self.shortlist.readings[0] is not passage.word(token).best:
                    passage.readings[token] = self.shortlist.readings[0]
                token += 1
            else:
                self.scorer.lm.forget()
                self.lattice.open(self.state_before(passage, token), weigh)
                token = self._search(passage, token, weigh, False)
                self.lattice.choose(passage.readings)

    def whole_lattice(self, passage: Passage) -> Lattice:
        """Every path through a passage of one line."""
        self.scorer.lm.forget()
        self.lattice.open(self.scorer.lm.start, True)
        self.shortlist.fill(passage, 0, True)
        self._search(passage, 0, True, True)
        return self.lattice

    def state_before(self, passage: Passage, token: int) -> int:
        """Replay just enough of the settled words to fill the model's history."""
        lm = self.scorer.lm
        first, needed, state = token, lm.order - 1, trigram.BLANK
        while needed > 0:
            reading = passage.reading(first - 1) if first else None
            if reading is None:
                state = lm.start
                break
            needed -= reading.prefix.size + 1 + reading.suffix.size
            first -= 1
        for earlier in range(first, token):
            reading = passage.reading(earlier)
            if reading is not None:
                self.scorer.morphemes.walk(reading, state)
                state = lm.state
        return state

    def _search(self, passage: Passage, token: int, weigh: bool, to_end: bool) -> int:
        """From a token whose shortlist is filled, until the paths meet. Returns the next token."""
        while self.shortlist.count:
            self.lattice.extend(token, self.shortlist)
            token += 1
            if self.lattice.is_settled() and not to_end:
                break
            self.shortlist.fill(passage, token, weigh)
        else:
            self.lattice.end_line()
        if weigh:
            self.lattice.weigh(passage.rivals)
        return token
