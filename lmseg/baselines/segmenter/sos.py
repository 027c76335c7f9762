"""Arabic-SOS (Mohamed and Sayyed 2019): does a segment end at this letter?"""

import shutil
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from lmseg.baselines import window
from lmseg.baselines.segmenter.labels import cut_at
from lmseg.baselines.segmenter.task import Segmenting
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows

Letters = list[window.Features]  # of one word, but for its last letter


class LetterClassifier(System):
    task: Segmenting

    @abstractmethod
    def learn(self, words: list[Letters], ends: list[list[int]]) -> None: ...

    @abstractmethod
    def classify(self, words: list[Letters]) -> Iterable[int]:
        """Whether each letter of each word ends a segment."""

    def _can_cut(self, word: str) -> bool:
        return len(word) > 1 and self.task.alphabet.is_word(word)

    def _letters(self, words: list[str], index: int) -> Letters:
        return list(window.letter_features(words, index, range(len(words[index]) - 1)))

    def train(self) -> None:
        """A word with the same cuts is used only so many times: `repeats`."""
        letters, ends, seen = [], [], Counter[tuple[str, str]]()
        for tokens, labels in self.examples():
            words = list(map(self.task.letters, tokens))
            for index, (word, label) in enumerate(zip(words, labels, strict=True)):
                seen[word, label] += 1
                if self._can_cut(word) and seen[word, label] <= self.settings["repeats"]:
                    cuts = self.task.cuts(word, label)
                    letters.append(self._letters(words, index))
                    ends.append([int(position in cuts) for position in range(1, len(word))])
        self.facts["words used"] = len(letters)
        self.learn(letters, ends)

    def predict(self, sentences: Rows) -> Rows:
        rows = [list(map(self.task.letters, tokens)) for tokens in sentences]
        places = [(row, index) for row in rows for index, word in enumerate(row) if self._can_cut(word)]
        ends = iter(self.classify([self._letters(*place) for place in places]) if places else ())
        for row, index in places:
            cuts = [cut for cut, end in enumerate(islice(ends, len(row[index]) - 1), 1) if end]
            row[index] = "+".join(cut_at(row[index], cuts))
        return rows


class CatBoost(LetterClassifier):
    """Arabic-SOS: CatBoost over 18 features of each letter. It cuts, and restores no spelling."""

    name = "catboost"
    needs = ("catboost",)
    defaults = {"words": 300_000, "repeats": 3, "iterations": 800, "depth": 8, "rate": 0.15, "combined": 2}

    def learn(self, words: list[Letters], ends: list[list[int]]) -> None:
        from catboost import CatBoostClassifier, utils

        rows, settings = list(chain.from_iterable(words)), self.settings
        values = window.commonest_values(rows)
        # Asked on a machine with no driver, CatBoost prints an error.
        device = "GPU" if shutil.which("nvidia-smi") and utils.get_gpu_device_count() else "CPU"
        model = CatBoostClassifier(
            iterations=settings["iterations"],
            depth=settings["depth"],
            learning_rate=settings["rate"],
            max_ctr_complexity=settings["combined"],
            cat_features=list(range(len(window.NAMES))),
            one_hot_max_size=64,
            task_type=device,
            thread_count=self.threads,
            allow_writing_files=False,
        )
        model.fit(window.encode(rows, values), list(chain.from_iterable(ends)), verbose=100)
        model.save_model(str(self.folder / "model.cbm"))
        self.save(values, "values")
        self.facts |= {
            "device": device.lower(),
            "feature ranking": window.ranking(model.feature_importances_),
        }

    def load(self) -> None:
        from catboost import CatBoostClassifier

        self.model = CatBoostClassifier().load_model(str(self.folder / "model.cbm"))
        self.values = self.saved("values")

    def classify(self, words: list[Letters]) -> Iterable[int]:
        table = window.encode(list(chain.from_iterable(words)), self.values)
        return map(int, self.model.predict(table, thread_count=self.threads))


class Crf(LetterClassifier):
    """Arabic-SOS's baseline: CRFsuite over the same features. It cuts, and restores no spelling."""

    name = "crf"
    needs = ("pycrfsuite",)
    defaults = {"words": 1_000_000, "repeats": 1000, "iterations": 150, "l1": 0.1, "l2": 0.1}

    def _items(self, letters: Letters) -> Rows:
        return [[f"{column}={value}" for column, value in enumerate(row)] for row in letters]

    def learn(self, words: list[Letters], ends: list[list[int]]) -> None:
        from lmseg.baselines.crf import train_crf

        labels = (list(map(str, row)) for row in ends)
        train_crf(self, zip(map(self._items, words), labels, strict=True))

    def load(self) -> None:
        from lmseg.baselines.crf import open_crf

        self.tag = open_crf(self)

    def classify(self, words: list[Letters]) -> Iterable[int]:
        return (int(end) for letters in words for end in self.tag(self._items(letters)))
