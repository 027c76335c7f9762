"""64-bit hashes that are the same compiled or interpreted, on every platform.

Stored models hold these values, so they never change within a format version.
"""

MASK = 0xFFFFFFFFFFFFFFFF
BASE = 0x9E3779B97F4A7C15
STIR = 0xD6E8FEB86659FD93


def text_hash(text: str) -> int:
    """A polynomial hash, so that `concatenate` can extend it without seeing the text again."""
    value = 0
    for position in range(len(text)):
        value = (value * BASE + ord(text[position])) & MASK
    return value


def power(length: int) -> int:
    """The factor that shifts a hash past `length` more characters."""
    value = 1
    for _ in range(length):
        value = (value * BASE) & MASK
    return value


def concatenate(left: int, right: int, right_power: int) -> int:
    """The `text_hash` of two texts joined."""
    return (left * right_power + right) & MASK


def mix(first: int, second: int) -> int:
    """Combine two values into one whose bits are evenly spread."""
    value = (first * STIR) & MASK
    value = ((value ^ (value >> 32) ^ second) * BASE) & MASK
    return value ^ (value >> 29)
