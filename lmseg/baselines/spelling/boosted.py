"""The standardizer of Arabic-SOS (Mohamed and Sayyed 2019).

A letter can only become a member of its own set, so each set has its own trees. That is the paper's choice
among 8 classes for a third of the work.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lmseg.baselines import window
from lmseg.baselines.spelling.task import bare, choices, respell
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows, Sentence
from lmseg.evaluation.spelling import SETS

if TYPE_CHECKING:
    from lightgbm import Booster

Numbers = NDArray[Any]

FOCUS = window.NAMES.index("focus")
AT_ONCE = 20  # iterations, whose trees fit the processor's cache: eight times as fast as all together
SMALL = 10_000  # letters: from fewer, every value counts
PER_RIVAL = 5  # more examples of a word, for each time that it has other than its commonest spelling


def _features(words: list[str], index: int) -> Iterator[window.Features]:
    return window.letter_features(words, index, SETS.positions(words[index]))


def _by_set(rows: Sequence[window.Features]) -> Iterator[tuple[int, str, Numbers]]:
    """The number and members of each set that occurs, and which rows are its own."""
    for number, members in enumerate(SETS.sets):
        own = np.flatnonzero([row[FOCUS] == members[0] for row in rows])
        if len(own):
            yield number, members, own


def _scores(model: "Booster", table: NDArray[np.float32]) -> NDArray[np.float64]:
    """A column for each member of the model's set."""
    parts = range(0, model.current_iteration(), AT_ONCE)
    scores = sum(np.asarray(model.predict(table, start, AT_ONCE, raw_score=True)) for start in parts)
    return np.column_stack([np.zeros(len(table)), scores]) if np.ndim(scores) == 1 else np.asarray(scores)


class LightGbm(System):
    """Arabic-SOS: LightGBM over 18 features of each letter, with 8 classes."""

    name = "lightgbm"
    needs = ("lightgbm",)
    defaults = {
        "words": 3_000_000,
        "repeats": 3,
        "majority": 0.5,
        "iterations": 1500,
        "rate": 0.05,
        "leaves": 31,
        "features": 0.6,
    }

    def _shares(self, sentences: list[Sentence]) -> dict[str, float]:
        """How much of each word to keep. A few examples are enough where it has one spelling."""
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for tokens, labels in sentences:
            for token, label in zip(tokens, labels, strict=True):
                spellings[bare(token)][bare(label)] += 1
        return {
            word: (self.settings["repeats"] + PER_RIVAL * (seen.total() - max(seen.values()))) / seen.total()
            for word, seen in spellings.items()
        }

    def _sample(self) -> Iterator[tuple[window.Features, int, float]]:
        """Letters, classes and weights. The majority class is undersampled, and weighted to make up."""
        sentences, chance, majority = self.examples(), random.Random(0).random, self.settings["majority"]
        shares = self._shares(sentences)
        for tokens, labels in sentences:
            words = list(map(bare, tokens))
            for index in (index for index, word in enumerate(words) if chance() < shares[word]):
                for row, letter in zip(_features(words, index), choices(bare(labels[index])), strict=True):
                    number = SETS.letters.index(letter)
                    if number or chance() < majority:
                        yield row, number, 1 if number else 1 / majority

    def _fit(self, members: str, table: NDArray[np.int32], classes: Numbers, weights: Numbers) -> "Booster":
        import lightgbm

        small = len(table) < SMALL
        options = {
            **(
                {"objective": "multiclass", "num_class": len(members)}
                if members[2:]
                else {"objective": "binary"}
            ),
            "learning_rate": self.settings["rate"],
            "num_leaves": self.settings["leaves"],
            "feature_fraction": self.settings["features"],
            "lambda_l2": 1,
            "max_delta_step": 4,
            "max_cat_threshold": 128,
            "cat_smooth": 1 if small else 3,
            "min_data_per_group": 1 if small else 10,
            "min_data_in_leaf": 1 if small else 10,
            "min_data_in_bin": 1,
            "force_col_wise": True,
            "num_threads": self.threads,
            "verbose": -1,
        }
        columns = list(range(len(window.NAMES)))
        data = lightgbm.Dataset(table, classes, weight=weights, categorical_feature=columns)

        def progress(state: lightgbm.callback.CallbackEnv) -> None:
            if state.iteration % 250 == 249:
                self.report(f"{members}: iteration {state.iteration + 1:,} of {state.end_iteration:,}")

        return lightgbm.train(options, data, self.settings["iterations"], callbacks=[progress])

    def train(self) -> None:
        rows, classes, weights = zip(*self._sample(), strict=True)
        values = window.commonest_values(rows, 1 if len(rows) < SMALL else 3)
        table, gains = window.encode(rows, values), np.zeros(len(window.NAMES))
        for number, members, own in _by_set(rows):
            places = np.array(classes)[own] - SETS.letters.index(members)
            model = self._fit(members, table[own], places, np.array(weights)[own])
            model.save_model(self.folder / f"set-{number}.txt")
            gains += model.feature_importance("gain")
        self.save(values, "values")
        self.facts |= {"letters used": len(rows), "feature ranking": window.ranking(gains)}

    def load(self) -> None:
        import lightgbm

        self.models = {path.stem: lightgbm.Booster(model_file=path) for path in self.folder.glob("set-*.txt")}
        self.values = self.saved("values")

    def _letters(self, rows: list[window.Features]) -> list[str]:
        """A letter whose set the training text lacked stays as it is."""
        table = window.encode(rows, self.values).astype(np.float32)
        letters = np.array([row[FOCUS] for row in rows])
        for number, members, own in _by_set(rows):
            if model := self.models.get(f"set-{number}"):
                letters[own] = np.array(list(members))[_scores(model, table[own]).argmax(1)]
        return list(letters.tolist())

    def predict(self, sentences: Rows) -> Rows:
        plain = (list(map(bare, tokens)) for tokens in sentences)
        rows = [row for words in plain for index in range(len(words)) for row in _features(words, index)]
        letters = iter(self._letters(rows))
        return [
            [respell(token, list(islice(letters, len(choices(bare(token)))))) for token in tokens]
            for tokens in sentences
        ]
