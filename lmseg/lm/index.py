"""Look-up in a sorted array of hashes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError


def view(array: NDArray[Any], dtype: Any) -> memoryview:
    """A view whose items are plain ints when interpreted, and C values when compiled."""
    if array.dtype != dtype or array.ndim != 1:
        raise LmsegError("An array of the model has the wrong type. Train the model again.")
    return np.ascontiguousarray(array).data


class KeyIndex:
    """Finds evenly spread 32-bit keys. `firsts[b]` is where the keys with the top bits b begin."""

    def __init__(self, keys: NDArray[np.uint32]) -> None:
        bits = max(len(keys).bit_length() - 1, 1)
        self.shift = 32 - bits
        self.keys = view(keys, np.uint32)
        firsts = np.zeros((1 << bits) + 1, np.uint32)
        np.cumsum(np.bincount(keys >> self.shift, minlength=1 << bits), out=firsts[1:])
        self.firsts = view(firsts, np.uint32)

    def find(self, key: int) -> int:
        """The first position of the key, or -1."""
        bucket = key >> self.shift
        for position in range(self.firsts[bucket], self.firsts[bucket + 1]):
            if self.keys[position] == key:
                return position
        return -1
