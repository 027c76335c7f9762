"""What the boundary model knows of a word wherever it stands: a row of hashes."""

import numpy as np

from lmseg.lm.index import KeyIndex, view
from lmseg.model.store import Arrays
from lmseg.morphology.grammar import Reading
from lmseg.segmenter.evidence import Probes
from lmseg.segmenter.features import WordType
from lmseg.segmenter.part import Segmenter
from lmseg.text import hashing
from lmseg.text.alphabet import Spelling

# The cells of a row. The last three depend on the place in the text, and the machine fills them.
CELLS = (
    "word", "stem", "first", "first2", "first3", "last2", "last3", "pattern", "affixes", "prefixes",
    "stem_pattern", "usage", "outline", "coarse", "fine", "conjunction", "formal",
    "genre", "style", "joining",
)  # fmt: skip
WIDTH = len(CELLS)
STEM, PREFIXES = CELLS.index("stem"), CELLS.index("prefixes")
COARSE, FINE, CONJUNCTION, FORMAL, GENRE, STYLE, JOINING = range(CELLS.index("coarse"), WIDTH)
COARSE_CLUSTERS = 64  # a stored cluster is the fine one times this, plus the coarse one
MASK = 0xFFFFFFFF
RECENT = 1 << 16
NO_CLUSTERS: Arrays = {"words": np.zeros(0, np.uint32), "clusters": np.zeros(0, np.uint16)}


class WordTypes:
    """Row n is `cells[n * WIDTH:][:WIDTH]`, for the word `letters[n]`. Row 0 is the edge of a text.

    `rows` finds a row by its token's key. `recent` holds the pairs last found, for quicker reach.
    """

    def __init__(self, segmenter: Segmenter, probes: list[str], arrays: Arrays) -> None:
        self.features = segmenter.features
        self.decoder = segmenter.decoder()
        self.probes = Probes(probes, segmenter.grammar.alphabet)
        self.position = 0  # of the next cell to fill
        self.clear()
        self.use_clusters(arrays)

    def clear(self) -> None:
        self.rows: dict[int, int] = {}
        self.recent = np.zeros(2 * RECENT, np.uint64).data
        self.letters = [""]
        self.table = np.zeros(1024 * WIDTH, np.uint32)
        self.cells = self.table.data

    def find(self, key: int) -> int:
        """A token's row, or 0 if it is new."""
        place = 2 * ((key >> 32) & (RECENT - 1))
        if self.recent[place] != key or not self.recent[place + 1]:
            self.recent[place], self.recent[place + 1] = key, self.rows.get(key, 0)
        return self.recent[place + 1]

    def use_clusters(self, arrays: Arrays) -> None:
        self.index = KeyIndex(arrays["words"])
        self.clusters = view(arrays["clusters"], np.uint16)
        for row in range(1, len(self.letters)):
            self._classify(row * WIDTH)

    def _classify(self, start: int) -> None:
        """A word that is in no cluster goes by its prefixes."""
        found = self.index.find(self.cells[start])
        cluster = self.clusters[found] if found >= 0 else 0
        self.cells[start + FINE] = cluster // COARSE_CLUSTERS if cluster else self.cells[start + PREFIXES]
        self.cells[start + COARSE] = cluster % COARSE_CLUSTERS if cluster else self.cells[start + PREFIXES]

    def add(self, letters: str) -> int:
        """A new row for a word in folded letters."""
        start = len(self.letters) * WIDTH
        if start == len(self.cells):
            self.table = np.concatenate([self.table, np.zeros_like(self.table)])
            self.cells = self.table.data
        self.letters.append(letters)
        word = self._analyse(letters)
        reading = word.best
        assert reading is not None
        prefix, size = reading.prefix, len(letters)
        joined = prefix.size > 0 and prefix.affixes[0].kind == "conjunction"
        self.position = start
        self._put(hashing.text_hash(letters), 0)
        self._put(reading.stem_key, 0)
        self._put(self._slice(letters, 0, 1), 0)
        self._put(self._slice(letters, 0, 2), 0)
        self._put(self._slice(letters, 0, 3), 0)
        self._put(self._slice(letters, size - 2, size), 0)
        self._put(self._slice(letters, size - 3, size), 0)
        self._put(self._pattern(letters, 0, size), 0)
        self._put(prefix.key, reading.suffix.key)
        self._put(prefix.key, 0)
        self._put(prefix.key, self._pattern(letters, prefix.length, size - reading.suffix.length))
        self._put(prefix.key, self._usage(reading))
        self._put(ord(letters[size - 1]), 2 * joined + prefix.surface.endswith(self.features.article))
        self.cells[start + CONJUNCTION] = joined
        self.cells[start + FORMAL] = word.formal
        self._classify(start)
        return len(self.letters) - 1

    def _analyse(self, letters: str) -> WordType:
        if letters[len(letters) - 1] in "0x":  # a stand-in, which only the scanner can part from its clitics
            return self.decoder.look_up(letters, [], False).word(0)
        return self.decoder.scorer.word_type(Spelling(letters))

    def _put(self, first: int, second: int) -> None:
        self.cells[self.position] = hashing.mix(first, second) >> 32
        self.position += 1

    def _slice(self, letters: str, start: int, end: int) -> int:
        key = 0
        for position in range(max(start, 0), min(end, len(letters))):
            key = key << 16 | ord(letters[position])
        return key

    def _pattern(self, letters: str, start: int, end: int) -> int:
        """The letters that word patterns add to a root, with the others blanked."""
        key = 1
        for position in range(start, end):
            code = ord(letters[position])
            key = (key * 2053 + code * self.features.in_pattern[code & 0x7FF]) & MASK
        return key

    def _usage(self, reading: Reading) -> int:
        """How common the stem is in raw text: bare, and against that as a noun and as a verb."""
        evidence, power = self.features.evidence, hashing.power(reading.stem_length)
        self.probes.ask(evidence, reading.stem_key, power, reading.stem_key, power)
        self.probes.answer(evidence)
        bare = evidence.level(reading.stem_key)
        key = min(bare // 32, 3)
        for probe in range(self.probes.count):
            level = self.probes.levels[probe]
            key = 4 * key + (level > 0) * (1 + (level >= bare - 24) + (level >= bare))
        return key
