"""Compares a segmenter's words with a gold corpus."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from lmseg.evaluation.gold import Pieces, comparable, read_gold
from lmseg.formats.corpus import GoldWord
from lmseg.formats.reading import Source
from lmseg.morphology import rulebook
from lmseg.morphology.grammar import Reading
from lmseg.morphology.joining import Joiner
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.part import Segmenter
from lmseg.segmenter.views import Viewer


class Verdict(NamedTuple):
    """One Arabic word. Pieces have no marks, and their letters are folded."""

    sentence: int
    word: str
    gold: Pieces
    found: Pieces
    known: bool = False  # whether the model has the gold stem
    probability: float = 1.0
    possible: bool = True  # whether any candidate prints as the gold

    @property
    def right(self) -> bool:
        return self.gold == self.found

    def undotted(self) -> "Verdict":
        """With ة folded too, for text whose spelling is not the gold's."""
        gold, found = (tuple(piece.replace("ة", "ه") for piece in each) for each in (self.gold, self.found))
        return self._replace(gold=gold, found=found)


class Gold(NamedTuple):
    sentences: list[list[GoldWord]]
    printer: Printer

    @classmethod
    def read(
        cls,
        segmenter: Segmenter,
        source: Source,
        scheme: str,
        encoding: str = "utf-8",
        transliterated: bool = False,
        rules: str | Path | None = None,
    ) -> "Gold":
        grammar = segmenter.grammar
        rule = Scheme(rulebook.from_storage(grammar.rules, rules)["scheme"], scheme, grammar.alphabet)
        joiner = Joiner(grammar, rule, segmenter.frequency)
        sentences = list(read_gold(source, joiner, encoding, transliterated))
        return cls(sentences, Printer(grammar, rule))

    def respelt(self, change: Callable[[str], str]) -> "Gold":
        """The same cuts, with the written words of each sentence changed."""
        sentences = []
        for sentence in self.sentences:
            texts = change("\t".join(word.text for word in sentence)).split("\t")
            sentences.append([word._replace(text=text) for word, text in zip(sentence, texts, strict=False)])
        return self._replace(sentences=sentences)


def judge(decoder: Decoder, gold: Gold) -> Iterator[Verdict]:
    """Decode each sentence with the corpus's own tokens."""
    alphabet = decoder.grammar.alphabet
    viewer = Viewer(gold.printer, [1.0, 0.0], False)
    for number, sentence in enumerate(gold.sentences):
        words, offset = {}, 0
        for word in sentence:
            words[offset] = word
            offset += len(word.text) + 1
        passage = decoder.decode(" ".join(word.text for word in sentence), [], True, True)
        for token, reading in enumerate(passage.readings):
            expected = words.get(passage.span(token)[0])
            if reading is None or expected is None or not alphabet.is_word(expected.text):
                continue
            pieces = comparable(expected.pieces, alphabet)
            found = comparable(gold.printer.forms(reading), alphabet)
            rightly = [reading] if found == pieces else gold_readings(decoder, gold, reading, pieces)
            known = any(decoder.scorer.features.vocabulary.origin(each.stem_key) for each in rightly)
            yield Verdict(
                number, expected.text, pieces, found, known, viewer.probability(passage, token), bool(rightly)
            )


def gold_readings(decoder: Decoder, gold: Gold, reading: Reading, pieces: Pieces) -> list[Reading]:
    """The readings of a word that print as its gold."""
    readings = decoder.grammar.readings(reading.word, True)
    return [r for r in readings if comparable(gold.printer.forms(r), decoder.grammar.alphabet) == pieces]
