"""Tags sentences of words, or a segmenter's passages."""

from collections.abc import Iterable, Sequence

from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.passage import Passage
from lmseg.tagger import layout
from lmseg.tagger.decider import Decider
from lmseg.tagger.inventory import Inventory
from lmseg.text import hashing

CACHED_TYPES = 150_000
CACHED_READINGS = 180_000
LONGEST_SENTENCE = 5_000  # tokens; a longer one is tagged in parts


class Analysis:
    """A tag and its features. Tokens that have the same share one."""

    def __init__(self, labels: dict[str, str]) -> None:
        self.labels = labels
        self.tag = labels[layout.TAG]
        names = sorted(labels.keys() - {layout.TAG}, key=str.lower)
        self.features = "|".join([f"{name}={labels[name]}" for name in names])


class Tagger:
    """Not safe to share between threads. `printer` prints a reading's pieces as the output shows them."""

    def __init__(self, inventory: Inventory, decider: Decider, printer: Printer) -> None:
        self.inventory = inventory
        self.decider = decider
        self.printer = printer
        self.alphabet = inventory.describer.alphabet
        rules = inventory.describer.scorer.grammar.rules
        self.pronouns = _forms(rules["suffix"].values(), ("pronoun",))
        self.conjunctions = _forms(rules["prefix"].values(), ("conjunction", "question"))
        self.analyses: dict[int, Analysis] = {}
        self.readings: dict[Reading, tuple[list[int], list[str]]] = {}  # the pieces' rows and forms

    def _make_room(self) -> None:
        is_full = len(self.inventory) > CACHED_TYPES
        if is_full:
            self.inventory.clear()
        if is_full or len(self.readings) > CACHED_READINGS:
            self.readings = {}

    def _rows(self, pieces: Sequence[str]) -> list[int]:
        rows = [self.inventory.row(pieces[0], False)]
        for place in range(1, len(pieces)):
            attached = (
                self.alphabet.spell(pieces[place]).letters in self.pronouns
                and self.alphabet.spell(pieces[place - 1]).letters not in self.conjunctions
            )
            rows.append(self.inventory.row(pieces[place], attached))
        return rows

    def load(self, words: Iterable[Sequence[str]]) -> None:
        """Set a sentence before the decider. A word is its pieces."""
        self._make_room()
        self._load([row for pieces in words for row in self._rows(pieces)])

    def _load(self, rows: list[int]) -> None:
        self.decider.begin(len(rows))
        for row in rows:
            self.decider.sheet.copy(self.inventory.sheet, row)

    def decide(self, with_features: bool) -> list[Analysis]:
        """The analysis of each piece of the sentence that was loaded."""
        decider = self.decider
        decider.decide(with_features)
        depth = len(decider.layers) if with_features else 1
        found = []
        for token in range(decider.sheet.size // decider.sheet.width - 1):
            key = depth
            for number in range(depth):
                key = hashing.mix(key, decider.label(token, number))
            analysis = self.analyses.get(key >> 4)
            if analysis is None:
                analysis = self.analyses[key >> 4] = self._analysis(token, depth)
            found.append(analysis)
        return found

    def _analysis(self, token: int, depth: int) -> Analysis:
        labels = {}
        for layer in self.decider.layers[:depth]:
            label = self.decider.label(token, layer.number)
            if label != layer.none or not layer.number:
                labels[layer.name] = layer.labels[label]
        return Analysis(labels)

    def passage(
        self, passage: Passage, ends: list[int], with_features: bool
    ) -> tuple[list[str], list[Analysis | None]]:
        """Each piece's form and analysis; a line's end has None. `ends` are those of the sentences."""
        self._make_room()
        forms: list[str] = []
        analyses: list[Analysis | None] = []
        rows: list[int] = []
        sentence = 0
        for token in range(passage.size):
            reading = passage.reading(token)
            if reading is not None:
                pieces = self.readings.get(reading)
                if pieces is None:
                    pieces = self.readings[reading] = self._pieces(reading)
                rows.extend(pieces[0])
                forms.extend(pieces[1])
            while sentence < len(ends) and ends[sentence] < passage.ends[token]:
                sentence += 1
            closes = sentence < len(ends) and ends[sentence] == passage.ends[token]
            if rows and (
                closes or reading is None or token + 1 == passage.size or len(rows) >= LONGEST_SENTENCE
            ):
                self._load(rows)
                analyses.extend(self.decide(with_features))
                rows = []
            if reading is None:
                forms.append("\n")
                analyses.append(None)
        return forms, analyses

    def _pieces(self, reading: Reading) -> tuple[list[int], list[str]]:
        marked = self.inventory.describer.printer.forms(reading)
        return self._rows(marked), marked if reading.word.marks is None else self.printer.forms(reading)


def _forms(affixes: Iterable[dict[str, str]], kinds: tuple[str, ...]) -> frozenset[str]:
    chosen = [affix for affix in affixes if affix["kind"] in kinds]
    return frozenset([form for affix in chosen for form in (affix["form"], *affix.get("loose", ()))])
