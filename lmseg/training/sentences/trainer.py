"""Trains a boundary model on punctuated text, or tunes one further."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.formats.reading import source_name
from lmseg.model.store import Arrays, Part
from lmseg.sentences import machine, transcript
from lmseg.sentences.corpus import read_into
from lmseg.sentences.detector import TABLES, unpacked
from lmseg.sentences.styles import Styles
from lmseg.sentences.types import NO_CLUSTERS, WordTypes
from lmseg.training.recipe import Recipe
from lmseg.training.sentences.clusters import cluster_words, genre_table
from lmseg.training.sentences.learner import Learner, Rates
from lmseg.training.sentences.speech import spliced

Report = Callable[[str], None]

FRESH = Rates(weights=0.08, vectors=0.04, pairs=0.1, caution=2.0)
TUNING = Rates(weights=0.03, vectors=0.005, pairs=0.02, caution=2.0)
WEIGHTS, STOPS, VECTORS = 1_800_000, 200_000, 56_000
GENRE_WORDS = 1_000_000  # a corpus of this size is a genre; a smaller one goes with the one before
MOST_GENRES = 7
SPEECH_WEIGHT = 1.0
SPEECH_BIAS = 0.7  # log odds: real talks have more marks than the text that imitates them
VECTOR_SIZE, PAIR_WEIGHTS, STRETCH = machine.shapes()


class Text(NamedTuple):
    rows: NDArray[np.int32]
    marks: NDArray[np.uint8]
    weight: float


def train_sentences(engine: Engine, recipe: Recipe, report: Report) -> Part:
    """Learn from the recipe's corpora. The engine lends its segmenter and its rules."""
    probes = engine.conventions["probes"]
    types = WordTypes(engine.segmenter, probes, NO_CLUSTERS)
    texts = _read(engine, types, recipe, report)
    generator = np.random.default_rng(0)
    rows, marks = np.concatenate([t.rows for t in texts]), np.concatenate([t.marks for t in texts])
    report("Clustering words")
    arrays = cluster_words(types, rows)
    types.use_clusters(arrays)
    speech = Text(*spliced(types, rows, marks, generator), SPEECH_WEIGHT)
    genres = [*_genres(texts), speech.rows]
    arrays |= {
        "genres": genre_table(types, genres),
        "biases": np.zeros(len(genres), np.float32),
        "weights": np.zeros(WEIGHTS, np.float32),
        "stops": np.zeros(STOPS, np.float32),
        "vectors": generator.uniform(-0.035, 0.035, VECTORS * VECTOR_SIZE).astype(np.float32),
        "pairs": generator.uniform(-0.7, 0.7, PAIR_WEIGHTS).astype(np.float32),
    }
    _fit(types, arrays, [*texts, speech], recipe.settings.epochs, FRESH, report)
    arrays["biases"][-1] = SPEECH_BIAS
    settings = {"epochs": recipe.settings.epochs}
    about = {"licence": recipe.licence, "sources": recipe.sources(), "settings": settings, "probes": probes}
    return _packed(about, arrays)


def tune_sentences(engine: Engine, recipe: Recipe, report: Report) -> Part:
    """Go on training the engine's own boundary model, in small steps, on the recipe's corpora."""
    base = engine.model.part("sentences")
    arrays = unpacked(base)
    types = WordTypes(engine.segmenter, base.about["probes"], arrays)
    _fit(types, arrays, _read(engine, types, recipe, report), recipe.settings.epochs, TUNING, report)
    sources = [*base.about["sources"], *({**source, "use": "tuning"} for source in recipe.sources())]
    settings = {**base.about["settings"], "tuning_epochs": recipe.settings.epochs}
    licence = " and ".join(dict.fromkeys(filter(None, (base.about["licence"], recipe.licence))))
    return _packed({**base.about, "licence": licence, "sources": sources, "settings": settings}, arrays)


def _read(engine: Engine, types: WordTypes, recipe: Recipe, report: Report) -> list[Text]:
    if not recipe.corpus or recipe.raw or recipe.lexicon or recipe.calibration:
        raise LmsegError("Name punctuated text to train on: files, or in a recipe only [[corpus]] entries.")
    texts, splitter = [], engine.new_splitter()
    for corpus in recipe.corpus:
        read = transcript.Transcript(splitter, types)
        read_into(read, corpus.path, corpus.encoding)
        texts.append(Text(read.rows, read.marks, corpus.weight))
        report(f"{source_name(corpus.path)}: {np.count_nonzero(texts[-1].rows):,} words")
    if not any(np.isin(text.marks, (transcript.PAUSE, transcript.STOP)).any() for text in texts):
        names = ", ".join(source_name(corpus.path) for corpus in recipe.corpus)
        raise LmsegError(f"{names}: no punctuation to learn from. Train on text that has its marks.")
    return texts


def _genres(texts: list[Text]) -> list[NDArray[np.int32]]:
    groups: list[list[NDArray[np.int32]]] = []
    for text in texts:
        if not groups or (len(text.rows) >= GENRE_WORDS and len(groups) < MOST_GENRES):
            groups.append([])
        groups[-1].append(text.rows)
    return [np.concatenate(group) for group in groups]


def _labels(marks: NDArray[np.uint8]) -> NDArray[np.int8]:
    """The marks, but -1 where they tell nothing: at a bare line end, and at a document's end."""
    known = (marks <= transcript.STOP) & (np.roll(marks, -1) != transcript.EDGE)
    return np.where(known, marks.astype(np.int8), np.int8(-1))


def _fit(
    types: WordTypes, arrays: Arrays, texts: list[Text], epochs: int, rates: Rates, report: Report
) -> None:
    """A text's weight is how many times an epoch reads it. The steps shrink as training goes on."""
    learner = Learner(machine.Machine(types, arrays), rates)
    styles = Styles(types, arrays["genres"])
    data = [(text.rows.data, styles.find(text.rows.data).data, _labels(text.marks).data) for text in texts]
    generator = np.random.default_rng(1)
    for epoch in range(epochs):
        report(f"Epoch {epoch + 1} of {epochs}")
        stretches = [
            (number, first)
            for number, text in enumerate(texts)
            for first in range(0, len(text.rows), STRETCH)
            for _ in range(int(text.weight + generator.random()))
        ]
        for step, index in enumerate(generator.permutation(len(stretches)).tolist()):
            number, first = stretches[index]
            rows, found, labels = data[number]
            learner.learn(rows, found, labels, first, 1 - (epoch + step / len(stretches)) / epochs)


def _packed(about: dict[str, Any], arrays: Arrays) -> Part:
    """Round each large table to bytes."""
    scales = {name: float(np.abs(arrays[name]).max()) / 127 or 1.0 for name in TABLES}
    rounded = {name: np.rint(arrays[name] / np.float32(scales[name])).astype(np.int8) for name in TABLES}
    return Part({**about, "scales": scales}, {**arrays, **rounded})
