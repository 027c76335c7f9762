"""The language model's vocabulary: its special tokens, their order, and their storage."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.text.hashing import mix, text_hash

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
# Scores are natural logarithms times this, as integers, so that every machine adds them alike.
UNIT = 1024
# Where a stem came from, by its number.
ORIGINS = ("unknown", "seed", "acquired")


def token_key(token: str) -> int:
    return mix(text_hash(token), 0)


def is_stem(token: str) -> bool:
    return token[0] not in "<+" and "#" not in token


def pack(tokens: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(tokens).encode(), np.uint8)


def unpack(packed: NDArray[Any]) -> list[str]:
    return packed.tobytes().decode().split("\n") if len(packed) else []


def levels(counts: NDArray[Any]) -> NDArray[np.uint8]:
    """Counts on a log scale: 0 for none, 1 for one, and 8 more for each doubling."""
    scaled = np.rint(8 * np.log2(np.maximum(counts, 1).astype(np.float64))) + (counts > 0)
    result: NDArray[np.uint8] = np.minimum(scaled, 255).astype(np.uint8)
    return result
