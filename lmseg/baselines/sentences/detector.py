"""Feeds a boundary network with windows of a text's tokens."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from lmseg.baselines.neural import DEVICE, PADDING, fit, predicting
from lmseg.baselines.sentences.networks import Network
from lmseg.baselines.sentences.task import END
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows, Sentence
from lmseg.baselines.vectors import Vectors

BATCH = 128  # windows, when predicting
MOST_HELD_OUT = 20_000  # words, and at most a tenth, on which the threshold is chosen
SMALL = 2_000  # words: from fewer, none can be spared


class Detector:
    def __init__(self, network: Network, vectors: Vectors, pieces: Callable[[str], Sequence[str]]) -> None:
        self.network = network
        self.vectors = vectors
        self.pieces = pieces

    def _windows(self, documents: Rows) -> tuple[Tensor, Tensor, Tensor]:
        """A table of vectors; each window's rows in it; and the words that end at its tokens, or PADDING."""
        span, margin = self.network.span, self.network.margin
        vocabulary, tokens, ends = {"": 0}, [0] * margin, []
        for words in documents:
            for word in words:
                tokens += [vocabulary.setdefault(piece, len(vocabulary)) for piece in self.pieces(word)]
                ends.append(len(tokens) - 1)
            tokens += [0] * margin
        tokens += [0] * span
        numbers = torch.full([len(tokens)], PADDING)
        numbers[ends] = torch.arange(len(ends))
        table = torch.from_numpy(self.vectors.of(list(vocabulary))) * self.vectors.size**0.5
        windows = torch.tensor(tokens).unfold(0, span + 2 * margin, span)
        words_ended = numbers[margin:-margin].unfold(0, span, span)
        used = (words_ended != PADDING).any(1)
        return table.to(DEVICE), windows[used].to(DEVICE), words_ended[used].to(DEVICE)

    def _chances(self, table: Tensor, windows: Tensor, words: Tensor) -> Tensor:
        with predicting(self.network):
            scores = torch.cat([self.network(table[batch]) for batch in torch.split(windows, BATCH)])
        return scores.float().softmax(2)[..., 1][words != PADDING]

    def chances(self, documents: Rows) -> list[float]:
        """Of a boundary after each word."""
        return self._chances(*self._windows(documents)).tolist() if any(documents) else []

    def learn(self, system: System, documents: list[Sentence]) -> float:
        """Returns the threshold with the best F1. Of windows with no boundary, the share `others` is used."""
        table, windows, words = self._windows([document.tokens for document in documents])
        flags = torch.tensor([label == END for each in documents for label in each.labels], device=DEVICE)
        labels = torch.where(words == PADDING, PADDING, flags[words.clamp(0)].long())
        order = torch.randperm(len(windows), device=DEVICE)
        held_out = int(len(order) * min(MOST_HELD_OUT / len(flags), 0.1))
        held, rest = (order[:held_out], order[held_out:]) if len(flags) >= SMALL else (order, order)
        chosen = torch.rand(len(rest), device=DEVICE) < system.settings["others"]
        rest = rest[chosen | (labels[rest] == 1).any(1)]
        system.facts["words used"] = int((labels[rest] != PADDING).sum())
        batches = list(torch.split(rest, system.settings["batch"]))
        fit(system, self.network, batches, lambda batch: (self.network(table[windows[batch]]), labels[batch]))
        gold = labels[held][words[held] != PADDING]
        return best_threshold(self._chances(table, windows[held], words[held]), gold)


def best_threshold(chances: Tensor, gold: Tensor) -> float:
    """Half way between the last chance that is taken and the first that is not."""
    ranked, order = chances.sort(descending=True)
    taken = torch.arange(1, len(gold) + 1, device=gold.device)
    best = int((gold[order].cumsum(0) / (taken + gold.sum())).argmax())
    return float(ranked[best : best + 2].mean())
