"""Each network scores `span` tokens, and also sees `margin` tokens on each side of them."""

import torch
from torch import Tensor, nn


class Network(nn.Module):
    span: int
    margin: int


class Convolutional(Network):
    span = 1
    margin = 2

    def __init__(self, size: int) -> None:
        super().__init__()
        self.filters = nn.Sequential(
            nn.Conv2d(1, 32, 3), nn.ReLU(), nn.Conv2d(32, 64, 2), nn.MaxPool2d((2, 3), (1, 3)), nn.ReLU()
        ).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.dense = nn.Sequential(
            *(nn.Linear(64 * ((size - 3) // 3), 2048), nn.ReLU()),
            *(nn.Linear(2048, 4096), nn.ReLU()),
            *(nn.Linear(4096, 2048), nn.ReLU()),
            *(nn.Dropout(0.2), nn.Linear(2048, 2)),
        )

    def forward(self, vectors: Tensor) -> Tensor:
        scores: Tensor = self.dense(self.filters(vectors.unsqueeze(1)).flatten(1))
        return scores.unsqueeze(1)


class Attentive(Network):
    """An encoder, and a decoder with additive attention over it.

    The paper's decoder has to find the next word through attention alone. Here the encoder runs both
    ways, and the output layer also reads its state at the same token.
    """

    span = 40
    margin = 4

    def __init__(self, size: int, units: int = 128, attention: int = 32) -> None:
        super().__init__()
        self.encoder = nn.LSTM(size, units, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTMCell(size + 2 * units, units)
        self.key = nn.Linear(2 * units, attention)
        self.query = nn.Linear(units, attention, bias=False)
        self.relevance = nn.Linear(attention, 1, bias=False)
        self.output = nn.Sequential(nn.Linear(3 * units, units), nn.ReLU(), nn.Linear(units, 2))

    def forward(self, vectors: Tensor) -> Tensor:
        encoded = self.encoder(vectors)[0]
        keys = self.key(encoded)
        hidden = memory = vectors.new_zeros(len(vectors), self.decoder.hidden_size)
        states = []
        for vector in vectors[:, : -self.margin].unbind(1):
            weights = self.relevance(torch.tanh(keys + self.query(hidden).unsqueeze(1))).softmax(1)
            context = (weights * encoded).sum(1)
            hidden, memory = self.decoder(torch.cat([vector, context], 1), (hidden, memory))
            states.append(hidden)
        both = torch.cat([torch.stack(states, 1), encoded[:, : -self.margin]], 2)
        scores: Tensor = self.output(both[:, self.margin :])
        return scores
