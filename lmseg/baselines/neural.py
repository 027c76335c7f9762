"""Training and running a PyTorch network, on a GPU where there is one."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from lmseg.baselines.system import System

Item = TypeVar("Item")

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
PADDING = -100  # the label that the loss ignores
WEIGHTS = "weights.pt"

torch.manual_seed(0)
torch.set_flush_denormal(True)


def _precision() -> AbstractContextManager[object]:
    """bfloat16 is two or three times as fast on a processor that has it, and far slower on others."""
    native = DEVICE.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def batches_of(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=DEVICE)


def fit(
    system: System,
    network: nn.Module,
    batches: list[Item],
    run: Callable[[Item], tuple[Tensor, Tensor]],
) -> None:
    """Train with Adam and save. `run` gives a batch's scores and labels.

    The system's settings are `rate`, `epochs`, and the least number of `updates`, for a small corpus.
    """
    torch.set_num_threads(system.threads)
    settings = system.settings
    epochs = max(settings["epochs"], math.ceil(settings["updates"] / len(batches)), 1)
    steps = epochs * len(batches)
    optimizer = torch.optim.Adam(network.to(DEVICE).train().parameters(), settings["rate"], fused=True)
    rise_and_fall = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(20 * (step + 1), steps - step) / steps
    )
    shuffler = random.Random(0)
    order = (batch for _ in range(epochs) for batch in shuffler.sample(batches, len(batches)))
    losses = []
    for step, batch in enumerate(order, 1):
        with _precision():
            scores, labels = run(batch)
        loss = nn.functional.cross_entropy(scores.float().flatten(end_dim=-2), labels.flatten())
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        rise_and_fall.step()
        losses.append(loss.item())
        if len(losses) >= max(steps // 10, 100):
            system.report(f"update {step:,} of {steps:,}: loss {sum(losses) / len(losses):.4f}")
            losses = []
    size = sum(weights.numel() for weights in network.parameters())
    system.facts |= {"epochs run": epochs, "parameters": size, "device": DEVICE.type}
    torch.save(network.state_dict(), system.folder / WEIGHTS)


def restore(system: System, network: nn.Module, folder: Path) -> None:
    torch.set_num_threads(system.threads)
    network.load_state_dict(torch.load(folder / WEIGHTS, DEVICE, weights_only=True))
    network.to(DEVICE)


@contextmanager
def predicting(network: nn.Module) -> Iterator[None]:
    network.eval()
    with torch.no_grad(), _precision():
        yield
