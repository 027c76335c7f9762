"""What each part of a model holds, in format 1.

Checksums catch damage. These checks catch a model that was written wrongly, before its numbers are
used as sizes and indexes. Keys and arrays that are not named here are allowed.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.formats.shapes import misfit

Arrays = dict[str, NDArray[Any]]
About = dict[str, Any]

REMEDY = "Copy, install or train the model again."
MANIFEST_SHAPE = {"parts": {str: {"arrays": {str: {"file": str, "sha256": str}}, str: object}}, str: object}
MOST_TOKENS = (1 << 22) - 2  # a trigram's state keeps a token's number, plus one, in 22 bits
GENRE_STEMS, MOST_GENRES = 16384, 32  # a word's style, which is one byte, has 8 values for each genre
LARGEST_SETTING = 1e6  # of any weight, scale or threshold

_COMPACT = "u1 u2 u4 u8"  # counts and numbers are stored in the smallest type that holds them
_TEXTS = {str: str}
_SOURCE = {"use": str, "name": str, "credit": str, "licence": str}
_COMMON = {"licence": str, "sources": [_SOURCE], "settings": dict, str: object}
_SHAPES: dict[str, dict[Any, Any]] = {
    "segmenter": {
        "rules": {str: dict}, "settings": {"filter": bool, str: object}, "lm_weight": int,
        "calibration": {"full": (float, float), "lm": (float, float)},
        "prefixes": {str: int}, "suffixes": {str: int},
    },
    "spelling": {
        "rules": {"sets": {"anywhere": str, "word_final": str, str: str}, "keep": _TEXTS, str: _TEXTS},
    },
    "tagger": {
        "rules": {str: [(str, object)]}, "labels": {str: [str]}, "added": {str: [str]},
        "settings": {
            "scheme": str, "tags": str, "metric": str, "votes": str, "weighting": str, "k": int, str: object,
        },
        "bases": [(str, str, [str], [float], int)], "thresholds": {str: float}, "record": {str: (int, int)},
    },
    "sentences": {"probes": [str], "scales": {str: float}},
}  # fmt: skip


@contextmanager
def interpreting(name: str) -> Iterator[None]:
    """For the code that first makes sense of a part: what it cannot use is the model's fault."""
    try:
        yield
    except LmsegError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError) as error:
        raise LmsegError(f"The model's {name} part is not valid: {error!r}. {REMEDY}") from error


def check_part(name: str, about: About, arrays: Arrays) -> None:
    """Raises `ValueError`. A part of another name is carried along unread."""
    if name in _SHAPES:
        if problem := misfit(about, _COMMON | _SHAPES[name]):
            raise ValueError(problem.rpartition(". ")[0])
        for key, array in arrays.items():
            if array.dtype.kind == "f" and not (np.abs(array) <= LARGEST_SETTING).all():
                raise ValueError(f"the array {key} holds what is not a usable number")
        _CHECKS[name](about, arrays)


def _array(arrays: Arrays, name: str, types: str, length: int | None = None, below: int = 0) -> NDArray[Any]:
    """An array of one dimension and one of the `types`. If `below` is given, its values are indexes."""
    if name not in arrays:
        raise ValueError(f"the array {name} is missing")
    array = arrays[name]
    if array.ndim != 1 or array.dtype not in types.split() or length not in (None, len(array)):
        raise ValueError(f"the array {name} has the wrong type or size")
    if below and array.max(initial=0) >= below:
        raise ValueError(f"the array {name} points outside another")
    return array


def _table(arrays: Arrays, name: str, types: str) -> NDArray[Any]:
    """An array of two dimensions."""
    table = arrays.get(name)
    if table is None or table.ndim != 2 or not table.size or table.dtype not in types.split():
        raise ValueError(f"the array {name} is missing, or has the wrong type or size")
    return table


def _moderate(name: str, *numbers: float) -> None:
    if any(abs(number) > LARGEST_SETTING for number in numbers):
        raise ValueError(f"{name} is too large")


def _count_texts(arrays: Arrays, name: str) -> int:
    """Of an array that is UTF-8 with a line for each."""
    text = _array(arrays, name, "u1").tobytes().decode()
    return text.count("\n") + 1 if text else 0


def _check_level(arrays: Arrays, name: str, parents: int, tokens: int) -> int:
    """One level of the trigram's trie: a run of rising words for each parent. Returns its size."""
    words = _array(arrays, f"{name}_words", "u4", below=tokens)
    firsts = _array(arrays, f"first_{name}", "u4", parents + 1)
    _array(arrays, f"{name}_scores", "i2", len(words))
    _array(arrays, f"{name}_counts", _COMPACT, len(words))
    if firsts[0] or firsts[-1] != len(words) or (firsts[1:] < firsts[:-1]).any():
        raise ValueError(f"the array first_{name} is out of order")
    rising = np.concatenate([[True], words[1:] > words[:-1], [True]])
    rising[firsts] = True
    if not rising.all():
        raise ValueError(f"the array {name}_words is out of order")
    return len(words)


def _check_segmenter(about: About, arrays: Arrays) -> None:
    tokens = _count_texts(arrays, "tokens")
    if not 0 < tokens <= MOST_TOKENS or b"\n\n" in b"\n" + arrays["tokens"].tobytes() + b"\n":
        raise ValueError(f"it needs 1 to {MOST_TOKENS:,} tokens, none of them empty")
    for name in ("token_keys", "token_checks"):
        _array(arrays, name, "u4", tokens)
    for name in ("seed_counts", "unigram_counts"):
        _array(arrays, name, _COMPACT, tokens)
    for name in ("unigram_scores", "unigram_backoffs"):
        _array(arrays, name, "i2", tokens)
    bigrams = _check_level(arrays, "bigram", tokens, tokens)
    _array(arrays, "bigram_backoffs", "i2", bigrams)
    _check_level(arrays, "trigram", bigrams, tokens)
    _array(arrays, "words", "u4")
    if len(_array(arrays, "weights", "i1")) not in (1 << bits for bits in range(10, 27)):
        raise ValueError("the array weights has the wrong size")
    _moderate("lm_weight", about["lm_weight"])
    _moderate("calibration", *about["calibration"]["full"], *about["calibration"]["lm"])


def _check_spelling(about: About, arrays: Arrays) -> None:
    sets = [about["rules"]["sets"][place].split() for place in ("anywhere", "word_final")]
    letters = "".join(members := [*sets[0], *sets[1]])
    if not (all(sets) and letters.isalpha() and len(letters) <= 8 and max(map(len, members)) <= 4):
        raise ValueError("its sets do not have up to 4 letters each, and 8 in all")
    _array(arrays, "words", "u4")
    if not 8 <= len(_array(arrays, "weights", "u2")) < 1 << 27:  # a place among the weights has 32 bits
        raise ValueError("the array weights has the wrong size")


def _check_tagger(about: About, arrays: Arrays) -> None:
    names, flat, start = _count_texts(arrays, "names"), _array(arrays, "instances", _COMPACT), 0
    for layer, _, features, weights, count in about["bases"]:
        end = start + count * (len(features) + 2)
        if count < 1 or end > len(flat) or len(weights) != len(features) or min(weights, default=-1) < 0:
            raise ValueError(f"an instance base of {layer} has the wrong size or weights")
        rows, start = flat[start:end].reshape(count, -1), end
        labels = len(about["labels"].get(layer, ())) + len(about["added"].get(layer, ()))
        if rows[:, :-2].max() >= names or rows[:, -2].max() >= labels:
            raise ValueError(f"an instance of {layer} has an unknown value or label")
        _moderate("a feature's weight", *weights)
    _moderate("a threshold", *about["thresholds"].values())
    if any(name not in about["record"] for name, _ in about["rules"].get("rule", ())):
        raise ValueError("a rule has no record")
    if not 1 <= about["settings"]["k"] <= 100:
        raise ValueError("k is not from 1 to 100")
    for key in (name.removesuffix("_keys") for name in arrays if name.endswith("_keys")):
        keys = _array(arrays, f"{key}_keys", "u4")
        profiles = 0 if key == "usage" else len(_table(arrays, f"{key}_profiles", _COMPACT))
        _array(arrays, f"{key}_chosen", _COMPACT, len(keys), profiles)


def _check_sentences(about: About, arrays: Arrays) -> None:
    _array(arrays, "clusters", "u2", len(_array(arrays, "words", "u4")))
    for name in ("weights", "stops", "vectors"):
        _array(arrays, name, "i1")
        _moderate(f"the scale of {name}", about["scales"].get(name, math.inf))
    _array(arrays, "pairs", "f4")
    stems, genres = _table(arrays, "genres", "i1").shape
    _array(arrays, "biases", "f4", genres)
    if stems != GENRE_STEMS or genres > MOST_GENRES:
        raise ValueError("the array genres has the wrong size")
    if any(probe.count("_") != 1 for probe in about["probes"]):
        raise ValueError("a probe does not have one _")


_CHECKS: dict[str, Callable[[About, Arrays], None]] = {
    "segmenter": _check_segmenter,
    "spelling": _check_spelling,
    "tagger": _check_tagger,
    "sentences": _check_sentences,
}
