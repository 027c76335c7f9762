"""What segmenting raw text yields, and how the yields are added up in bounded memory."""

import threading
from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from lmseg.lm.counts import GAP, LAST, NgramCounts, Table, add_tables, cut_off
from lmseg.lm.tokens import END, ORIGINS, START, UNKNOWN, pack, unpack
from lmseg.model.store import Arrays, Model, Part
from lmseg.morphology.grammar import Reading
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.morphemes import stem_token, tokens_of
from lmseg.segmenter.part import Segmenter
from lmseg.text.passages import passages
from lmseg.training.raw import NO_WORDS, WordCounter, commonest

EXAMPLES = 3
LONGEST_STEM = 24


class Harvest(NamedTuple):
    """Counts of morphemes and of whole words, and a few words for each stem that the seed lacks."""

    ngrams: NgramCounts
    words: Table
    examples: dict[str, str]

    @classmethod
    def empty(cls) -> "Harvest":
        return cls(NgramCounts.of_sentences([]), NO_WORDS, {})

    def plus(self, others: list["Harvest"]) -> "Harvest":
        examples = dict(self.examples)
        for other in others:
            for stem, words in other.examples.items():
                held = examples.get(stem)
                if held is None:
                    examples[stem] = words
                elif held.count(" ") < EXAMPLES - 1:
                    examples[stem] = " ".join(list(dict.fromkeys(f"{held} {words}".split()))[:EXAMPLES])
        ngrams = self.ngrams.plus(*(other.ngrams for other in others))
        return Harvest(ngrams, add_tables([self.words, *(other.words for other in others)]), examples)

    def bounded(self, most: int) -> "Harvest":
        """Forget the rarest n-grams, new stems and words, if there are too many."""
        ngrams, examples = self.ngrams, self.examples
        room = min(most // 12, LAST // 4)
        if len(examples) > room:
            counts = ngrams.frequencies()
            floor = cut_off(np.array([counts[stem] for stem in examples]), room)
            examples = {stem: words for stem, words in examples.items() if counts[stem] > floor}
            ngrams = ngrams.renamed(lambda t: UNKNOWN if t in self.examples and t not in examples else t)
        return Harvest(ngrams.pruned(most), commonest(self.words, most // 2), examples)

    def arrays(self) -> Arrays:
        tables = zip(("unigram", "bigram", "trigram", "word"), [*self.ngrams.tables, self.words], strict=True)
        return {
            "tokens": pack(self.ngrams.tokens),
            "examples": pack([f"{stem}\t{words}" for stem, words in self.examples.items()]),
            **{name: np.stack(table) for name, table in tables},
        }

    @classmethod
    def of_arrays(cls, arrays: Arrays) -> "Harvest":
        tables = [Table(*np.array(arrays[name])) for name in ("unigram", "bigram", "trigram", "word")]
        examples = dict(line.split("\t") for line in unpack(arrays["examples"]))
        return cls(NgramCounts(unpack(arrays["tokens"]), tables[:3]), tables[3], examples)


_worker = threading.local()  # a Dask worker runs tasks in several threads


def harvest_shard(text: str, name: str, segmenter: Part | str, scorer: str) -> Harvest:
    """Runs in any process. `segmenter` is a part, or the folder of a checkpoint; `name` tells them apart."""
    if getattr(_worker, "name", None) != name:
        _worker.name = _worker.decoder = None
        part = Model(segmenter).part("segmenter") if isinstance(segmenter, str) else segmenter
        _worker.decoder = Segmenter(part).decoder(scorer)
        _worker.counter = WordCounter(_worker.decoder.grammar.alphabet)
        _worker.name = name
    return _harvest(_worker.decoder, _worker.counter, text)


def _harvest(decoder: Decoder, counter: WordCounter, text: str) -> Harvest:
    alphabet, vocabulary = decoder.grammar.alphabet, decoder.scorer.features.vocabulary
    readings: list[Reading | None] = []
    for _, passage in passages(text):
        readings += decoder.decode(passage, [], False, False).readings
    known = {START: 0, END: 1}
    ids: dict[Reading | None, list[int]] = {None: [1, GAP, 0]}
    words: Counter[str] = Counter()
    examples: dict[str, list[str]] = {}
    for reading, count in Counter(readings).items():
        if reading is None:
            continue
        if not reading.literal and reading.stem_length > LONGEST_STEM:
            ids[reading] = [GAP]
            continue
        ids[reading] = [known.setdefault(token, len(known)) for token in tokens_of(reading, alphabet)]
        if not reading.literal:
            word = reading.word.letters
            words[word] += count
            if ORIGINS[vocabulary.origin(reading.stem_key)] != "seed":
                found = examples.setdefault(stem_token(reading, alphabet), [])
                if len(found) < EXAMPLES and word not in found:
                    found.append(word)
    stream = np.fromiter(chain([0], chain.from_iterable(map(ids.__getitem__, readings))), np.int64)
    ngrams = NgramCounts.of_ids(list(known), stream)
    return Harvest(ngrams, counter.table(words), {stem: " ".join(found) for stem, found in examples.items()})
