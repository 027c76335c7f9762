"""The standardizer of Arabic-SOS (Mohamed and Sayyed 2019)."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from lmseg.baselines import window
from lmseg.baselines.spelling.task import bare, choices, respell
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows, Sentence
from lmseg.evaluation.spelling import SETS

FOCUS = window.NAMES.index("focus")
AT_ONCE = 20  # iterations, whose trees fit the processor's cache: eight times as fast as all together
PER_RIVAL = 5  # more examples of a word, for each time that it has other than its commonest spelling


def _features(words: list[str], index: int) -> Iterator[window.Features]:
    return window.letter_features(words, index, SETS.positions(words[index]))


class LightGbm(System):
    """Arabic-SOS: LightGBM over 18 features of each letter, with 8 classes."""

    name = "lightgbm"
    needs = ("lightgbm",)
    defaults = {
        "words": 3_000_000,
        "repeats": 3,
        "majority": 0.5,
        "iterations": 1500,
        "rate": 0.1,
        "leaves": 31,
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

    def train(self) -> None:
        import lightgbm

        rows, classes, weights = zip(*self._sample(), strict=True)
        small = len(rows) < 10_000
        values = window.commonest_values(rows, 1 if small else 3)
        options = {
            "objective": "multiclass",
            "num_class": len(SETS.letters),
            "learning_rate": self.settings["rate"],
            "num_leaves": self.settings["leaves"],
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
        table = window.encode(rows, values)
        data = lightgbm.Dataset(
            table, np.array(classes), weight=np.array(weights), categorical_feature=columns
        )

        def progress(state: lightgbm.callback.CallbackEnv) -> None:
            if state.iteration % 100 == 99:
                self.report(f"iteration {state.iteration + 1:,} of {state.end_iteration:,}")

        model = lightgbm.train(options, data, self.settings["iterations"], callbacks=[progress])
        model.save_model(self.folder / "model.txt")
        self.save(values, "values")
        ranking = window.ranking(model.feature_importance("gain"))
        self.facts |= {"letters used": len(rows), "feature ranking": ranking}

    def load(self) -> None:
        import lightgbm

        self.model = lightgbm.Booster(model_file=self.folder / "model.txt")
        self.values = self.saved("values")

    def _letters(self, rows: list[window.Features]) -> list[str]:
        """The likeliest member of each letter's own set."""
        if not rows:
            return []
        table = window.encode(rows, self.values).astype(np.float32)
        scores = sum(
            np.asarray(self.model.predict(table, start, AT_ONCE, raw_score=True, num_threads=self.threads))
            for start in range(0, self.model.current_iteration(), AT_ONCE)
        )
        members = np.array([row[FOCUS] for row in rows])[:, None] == [
            SETS.plain[each] for each in SETS.letters
        ]
        return [SETS.letters[number] for number in np.where(members, scores, -np.inf).argmax(1)]

    def predict(self, sentences: Rows) -> Rows:
        plain = (list(map(bare, tokens)) for tokens in sentences)
        rows = [row for words in plain for index in range(len(words)) for row in _features(words, index)]
        letters = iter(self._letters(rows))
        return [
            [respell(token, list(islice(letters, len(choices(bare(token)))))) for token in tokens]
            for tokens in sentences
        ]
