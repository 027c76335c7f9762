"""Finds the best reading of every token in a passage."""

from array import array

from lmseg.lm import trigram
from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.features import WordType
from lmseg.segmenter.lattice import Lattice, Rivals
from lmseg.segmenter.scorer import Scorer
from lmseg.segmenter.shortlist import Shortlist
from lmseg.text import scanner as kinds
from lmseg.text.scanner import Scanner

CACHED_READINGS = 330_000
FIRST_SLOTS = 1 << 12


class Passage:
    """Decoded text. Token i is `text[starts[i]:ends[i]]`; its reading is None if it ends a line."""

    def __init__(self, text: str, size: int, pretokenized: bool) -> None:
        self.text = text
        self.pretokenized = pretokenized
        self.starts = memoryview(array("q", [0]) * size)
        self.ends = memoryview(array("q", [0]) * size)
        self.words: list[WordType] = []
        self.readings: list[Reading | None] = []
        self.rivals: dict[int, Rivals] = {}  # for the tokens that were searched, if asked for
        self.doubts: dict[int, float] = {}  # likewise, where more was pruned than for the word's type

    def span(self, token: int) -> tuple[int, int]:
        return self.starts[token], self.ends[token]

    def read_as(self, readings: list[Reading]) -> "Passage":
        """The same tokens with other readings."""
        other = Passage(self.text, 0, self.pretokenized)
        other.starts, other.ends = self.starts, self.ends
        other.words, other.rivals, other.readings = self.words, self.rivals, list(readings)
        return other

    def is_glued(self, token: int) -> bool:
        """Whether a token and the one before are one word of pretokenized text."""
        if not self.pretokenized or not 0 < token < len(self.readings):
            return False
        if self.readings[token] is None or self.readings[token - 1] is None:
            return False
        return self.starts[token] == self.ends[token - 1]

    def render(self, printer: Printer) -> str:
        parts = []
        in_line = False
        for token in range(len(self.readings)):
            reading = self.readings[token]
            if reading is None:
                parts.append("\n")
                in_line = False
                continue
            if in_line and not self.is_glued(token):
                parts.append(" ")
            in_line = True
            if self.pretokenized and reading.literal:
                # Any Arabic letter will do for a neighbour that is glued on.
                before = "\u0628" if self.is_glued(token) else " "
                after = "\u0628" if self.is_glued(token + 1) else " "
                parts.append(printer.render(reading, before, after))
            else:
                parts.append(printer.text(reading))
        return "".join(parts)


class TypeCache:
    """An open-addressed table from a token's 64-bit hash to its `WordType`."""

    def __init__(self, slots: int) -> None:
        self.keys = memoryview(array("Q", [0]) * slots)
        self.words: list[WordType | None] = [None] * slots
        self.mask = slots - 1
        self.count = 0
        self.load = 0  # readings held, with long tokens counted by their size

    def slot(self, key: int) -> int:
        slot = (key >> 32) & self.mask
        while self.keys[slot] != key and self.words[slot] is not None:
            slot = (slot + 1) & self.mask
        return slot

    def add(self, key: int, word: WordType) -> None:
        slot = self.slot(key)
        self.keys[slot], self.words[slot] = key, word
        self.count += 1

    def grown(self) -> "TypeCache":
        larger = TypeCache(4 * len(self.words))
        larger.load = self.load
        for slot in range(len(self.words)):
            word = self.words[slot]
            if word is not None:
                larger.add(self.keys[slot], word)
        return larger


class Decoder:
    """Not safe to share between threads: the scanner, cache and lattice are its scratch space."""

    def __init__(self, scorer: Scorer, margin: float, keep_marks: bool) -> None:
        self.scorer = scorer
        self.grammar = scorer.grammar
        self.keep_marks = keep_marks
        self.scanner = Scanner(self.grammar.alphabet, frozenset(self.grammar.clitic_chains))
        self.shortlist = Shortlist(scorer, margin)
        self.lattice = Lattice(scorer)
        self.cache = TypeCache(FIRST_SLOTS)
        self.capacity = CACHED_READINGS

    def look_up(self, text: str, protected: list[tuple[int, int]], pretokenized: bool) -> Passage:
        """Each token with its best reading out of context."""
        if self.cache.load > self.capacity:
            self.cache = TypeCache(FIRST_SLOTS)
        scanner = self.scanner
        scanner.scan(text, protected, pretokenized)
        passage = Passage(text, scanner.count, pretokenized)
        for token in range(scanner.count):
            kind = scanner.kinds[token]
            if kind == kinds.MARKS and not (pretokenized or self.keep_marks):
                continue
            word = self.scorer.edge
            if kind != kinds.BREAK:
                found = self.cache.words[self.cache.slot(scanner.keys[token])]
                word = self._learn(text, token) if found is None else found
            passage.starts[len(passage.words)] = scanner.starts[token]
            passage.ends[len(passage.words)] = scanner.ends[token]
            passage.words.append(word)
            passage.readings.append(word.best)
        return passage

    def _learn(self, text: str, token: int) -> WordType:
        scanner = self.scanner
        source = text[scanner.starts[token] : scanner.ends[token]]
        if scanner.kinds[token] == kinds.WORD:
            word = self.scorer.word_type(self.grammar.alphabet.spell(source))
        else:
            cut = scanner.arabic_length(source) if scanner.kinds[token] == kinds.CLITICS else 0
            word = self.scorer.literal_type(source[:cut], source[cut:])
        if 2 * self.cache.count > self.cache.mask:
            self.cache = self.cache.grown()
        self.cache.add(scanner.keys[token], word)
        reading = word.best
        marked = reading is not None and reading.word.marks is not None
        self.cache.load += len(source) // (4 if marked else 32)
        while reading is not None:
            self.cache.load += 1
            reading = reading.rival
        return word

    def decode(self, text: str, protected: list[tuple[int, int]], pretokenized: bool, weigh: bool) -> Passage:
        """With `weigh`, also find how probable each rival is."""
        passage = self.look_up(text, protected, pretokenized)
        token = 0
        while token < len(passage.readings):
            reading = passage.readings[token]
            if reading is None or reading.rival is None:
                token += 1
            elif self._fill_shortlist(passage, token, weigh) == 1:
                passage.readings[token] = self.shortlist.readings[0]
                token += 1
            else:
                self.scorer.lm.forget()
                self.lattice.open(self.state_before(passage, token), weigh)
                token = self._search(passage, token, weigh, False)
                self.lattice.choose(passage.readings)
        return passage

    def whole_lattice(self, passage: Passage) -> Lattice:
        """Every path through a passage of one line."""
        self.scorer.lm.forget()
        self.lattice.open(self.scorer.lm.start, True)
        self._fill_shortlist(passage, 0, True)
        self._search(passage, 0, True, True)
        return self.lattice

    def _fill_shortlist(self, passage: Passage, token: int, weigh: bool) -> int:
        """Returns its length, which is 0 at the end of a line."""
        self.shortlist.count = 0
        if token < len(passage.words):
            self.shortlist.fill(passage.words, token, weigh)
            word = passage.words[token]
            if weigh and self.shortlist.doubt != word.doubt:
                passage.doubts[token] = self.shortlist.doubt
        return self.shortlist.count

    def state_before(self, passage: Passage, token: int) -> int:
        """Replay just enough of the settled words to fill the model's history."""
        lm = self.scorer.lm
        first, needed, state = token, lm.order - 1, trigram.BLANK
        while needed > 0:
            reading = passage.readings[first - 1] if first else None
            if reading is None:
                state = lm.start
                break
            needed -= reading.prefix.size + 1 + reading.suffix.size
            first -= 1
        for earlier in range(first, token):
            reading = passage.readings[earlier]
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
            self._fill_shortlist(passage, token, weigh)
        else:
            self.lattice.end_line()
        if weigh:
            self.lattice.weigh(passage.rivals)
        return token
