"""Learns from raw text how much each word keeps the company of a name, an adjective and a verb.

A word's neighbours are counted by kind. A regression, fitted to the words that the corpus has tagged,
turns those counts into probabilities for all the others.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.engine import Engine
from lmseg.formats.reading import read_blocks
from lmseg.model.store import Arrays
from lmseg.tagger.layout import NONE, USAGE_LEVELS
from lmseg.tagger.sheet import cell_of
from lmseg.training.recipe import Raw
from lmseg.training.tagger.completion import Ask

CLASSES = ("NOUN", "PROPN", "ADJ", "VERB")  # after the first, in the order of `layout.USAGE`
BOUNDS = (0.01, 0.04, 0.15, 0.35, 0.65, 0.88)  # between the levels of a probability
LEAST, MOST_WORDS = 3, 130_000
OWN_KIND = 200  # each of the commonest tokens is a kind of neighbour to itself
DIMENSIONS, STEPS, RATE = 96, 200, 1.5


def _kind(form: str, ask: Ask) -> object:
    if ask(form, "list") != NONE:
        return ask(form, "list")
    guesses = (ask(form, name).rstrip("?") for name in ("as-noun", "as-name", "as-verb"))
    return (
        ask(form, "shape"),
        ask(form, "article"),
        ask(form, "feminine"),
        ask(form, "prefix") == NONE,
        *guesses,
    )


def _company(engine: Engine, texts: list[Raw], ask: Ask) -> tuple[list[str], NDArray[Any]]:
    """The words, and for each its counts of the kinds before and after it."""
    forms: defaultdict[str, int] = defaultdict(count().__next__)
    blocks = (
        engine.decode(block, scheme="ud") for text in texts for block in read_blocks(text.path, text.encoding)
    )
    lines = (block.replace("\n", " . ").split() for block in blocks)
    tokens = np.concatenate(
        [np.zeros(0, np.int32), *(np.fromiter(map(forms.__getitem__, line), np.int32) for line in lines)]
    )
    counts, texts_of = np.bincount(tokens), list(forms)
    words: dict[str, int] = {}
    kinds: dict[object, int] = {NONE: 0}
    word_of, kind_of = np.full(len(forms), -1), np.zeros(len(forms), np.int64)
    for rank, number in enumerate(
        np.argsort(-counts, kind="stable")[: min((counts >= LEAST).sum(), MOST_WORDS)].tolist()
    ):
        word = ask(texts_of[number], "word")
        word_of[number] = words.setdefault(word, len(words))
        kind_of[number] = kinds.setdefault(
            word if rank < OWN_KIND else _kind(texts_of[number], ask), len(kinds)
        )
    company = np.zeros((len(words), 2, len(kinds)), np.float32)
    for start in range(1, len(tokens) - 1, 1 << 22):
        places = start + np.flatnonzero(word_of[tokens[start : min(start + (1 << 22), len(tokens) - 1)]] >= 0)
        for side, step in enumerate((-1, 1)):
            np.add.at(company, (word_of[tokens[places]], side, kind_of[tokens[places + step]]), np.float32(1))
    return list(words), company.reshape(len(words), 2 * len(kinds))


def _softmax(scores: NDArray[Any]) -> NDArray[Any]:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True))


def usage_arrays(engine: Engine, texts: list[Raw], tags: Mapping[str, Counter[str]], ask: Ask) -> Arrays:
    """`tags` counts each word's in the corpus. With too few words in both, there is nothing to learn."""
    words, company = _company(engine, texts, ask)
    wanted = np.array([[tags.get(word, Counter())[tag] for tag in CLASSES] for word in words], np.float32)
    tagged = wanted.reshape(-1, len(CLASSES)).any(1)
    if tagged.sum() < 4 * DIMENSIONS:
        return {}
    # The square roots of the shares, along their main axes, each with a variance of 1.
    shares = np.sqrt(company / np.maximum(company.sum(1, keepdims=True), 1), out=company)
    shares -= shares[tagged].mean(0)
    axes = shares @ np.linalg.eigh(shares[tagged].T @ shares[tagged])[1][:, -DIMENSIONS:]
    inputs = np.column_stack([axes / (axes[tagged].std(0) + 1e-6), np.ones(len(words), np.float32)])
    known, wanted = inputs[tagged], wanted[tagged] / wanted[tagged].sum(1, keepdims=True)
    weights = np.zeros((inputs.shape[1], len(CLASSES)), np.float32)
    for _ in range(STEPS):
        weights += RATE * known.T @ (wanted - _softmax(known @ weights)) / len(known)
    levels = np.digitize(_softmax(inputs @ weights)[:, 1:], BOUNDS)
    keys = np.array([cell_of(word) for word in words], np.uint32)
    chosen = 1 + np.ravel_multi_index(tuple(levels.T), (USAGE_LEVELS,) * levels.shape[1])
    order = np.argsort(keys, kind="stable")
    return {"usage_keys": keys[order], "usage_chosen": chosen[order].astype(np.uint16)}
