"""The Bi-LSTM's network, over the letters of a sentence and the space after each word."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from lmseg.baselines.neural import DEVICE, PADDING, batches_of, fit, padded, predicting
from lmseg.baselines.system import System
from lmseg.baselines.task import Rows
from lmseg.baselines.vectors import Vectors

RARER = 4.0  # log odds against a new label
WINDOW = 5
LAYERS = 3
UNITS = 100
LONG = 2000  # letters
BATCH = 32  # sentences, when predicting


class LetterNetwork(nn.Module):
    def __init__(
        self, symbols: list[str], width: int, labels: int, vectors: Vectors | None, dropout: float
    ) -> None:
        super().__init__()
        self.codes = {symbol: code for code, symbol in enumerate(symbols, 1)}  # 0 is outside the sentence
        self.width = width
        self.vectors = vectors
        self.dropout = nn.Dropout(dropout)
        inputs = WINDOW * width + (vectors.size if vectors else 0)
        self.lstm = nn.LSTM(inputs, UNITS, LAYERS, batch_first=True, bidirectional=True, dropout=dropout)
        self.output = nn.Linear(2 * UNITS, labels)
        # Only five of the one-hot inputs are on at a time, so the usual small weights would pass little on.
        for name, weights in self.lstm.named_parameters():
            if name.startswith("weight_ih"):
                nn.init.normal_(weights, std=0.3 if "l0" in name else 0.12)
        # Splits are rare. A network that must learn that first saturates, and stalls.
        nn.init.constant_(self.output.bias[1:], -3.5)

    def forward(self, rows: Rows) -> Tensor:
        codes = padded([[self.codes.get(each, self.width) for each in " ".join([*row, ""])] for row in rows])
        windows = nn.functional.pad(codes, (WINDOW // 2, WINDOW // 2)).unfold(1, WINDOW, 1)
        inputs = torch.eye(self.width + 1, device=DEVICE)[:, 1:][windows].flatten(2)
        if self.vectors:
            spread = [
                self.dropout(torch.from_numpy(self.vectors.of(row))).repeat_interleave(
                    torch.tensor([len(word) + 1 for word in row]), 0
                )
                for row in rows
            ]
            inputs = torch.cat([inputs, nn.utils.rnn.pad_sequence(spread, batch_first=True).to(DEVICE)], 2)
        scores: Tensor = self.output(self.lstm(inputs)[0])
        return scores

    def add_labels(self, more: int) -> None:
        """Each starts as a rarer copy of the last label."""
        rows = [*range(self.output.out_features), *[-1] * more]
        weight, bias = self.output.weight.detach()[rows], self.output.bias.detach()[rows]
        bias[self.output.out_features :] -= RARER
        self.output = nn.Linear(2 * UNITS, len(rows))
        self.output.load_state_dict({"weight": weight, "bias": bias})

    def learn(self, system: System, rows: Rows, labels: list[list[int]]) -> None:
        def run(batch: Sequence[int]) -> tuple[Tensor, Tensor]:
            return self([rows[each] for each in batch]), padded([labels[each] for each in batch], PADDING)

        fit(system, self, _by_length(rows, system.settings["batch"]), run)

    def label(self, rows: Rows) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in rows]
        with predicting(self):
            for batch in _by_length(rows, BATCH):
                chances = self([rows[each] for each in batch]).float().softmax(2)
                # Whether to split is decided by all kinds of split together.
                best = (chances[..., 1:].argmax(2) + 1) * (chances[..., 0] < 0.5)
                for each, labels in zip(batch, best.tolist(), strict=True):
                    found[each] = labels[: _length(rows[each])]
        return found


def _length(words: list[str]) -> int:
    return sum(map(len, words)) + len(words)


def _by_length(rows: Rows, size: int) -> list[Sequence[int]]:
    """Batches that need little padding. A very long sentence goes alone."""
    lengths = list(map(_length, rows))
    order = sorted(range(len(rows)), key=lengths.__getitem__)
    usual = [number for number in order if 0 < lengths[number] <= LONG]
    return [*batches_of(usual, size), *([number] for number in order if lengths[number] > LONG)]
