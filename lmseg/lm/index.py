"""Look-up in a sorted array of hashes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError

HUGE_PAGE = 2**21


def view(array: NDArray[Any], dtype: Any) -> memoryview:
    """A view whose items are plain ints when interpreted, and C values when compiled."""
    if array.dtype != dtype or array.ndim != 1:
        raise LmsegError("An array of the model has the wrong type. Train the model again.")
    return np.ascontiguousarray(array).data


def gathered(arrays: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Copies in one block. numpy asks for huge pages for it, which halves the cost of a random read."""
    sizes = [-(-array.nbytes // 64) * 64 for array in arrays.values()]
    block = np.empty(sum(sizes) + HUGE_PAGE, np.uint8)
    start = -block.ctypes.data % HUGE_PAGE
    copies = {}
    for (name, array), size in zip(arrays.items(), sizes, strict=True):
        copies[name] = block[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
        copies[name][...] = array
        start += size
    return copies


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
