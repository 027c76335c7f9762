"""Checks data from TOML or JSON against a shape.

A shape is a type; `[shape]`, a list of any length; a tuple of shapes, a list of just those; or a table of
shapes. In a table, a key that ends in ? may be left out, and the key `str` stands for every other.
"""

import math
import reprlib
from typing import Any

_NAMES = {
    str: ("text", "texts"),
    int: ("a whole number", "whole numbers"),
    float: ("a number", "numbers"),
    bool: ("true or false", "truth values"),
    list: ("a list", "lists"),
    dict: ("a table", "tables"),
}


def misfit(value: Any, shape: Any, name: str = "the entry") -> str:
    """What is wrong with a value, and what to do; or nothing."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return _table_misfit(value, shape)
    if _fits(value, shape):
        return ""
    return f"{name} is {reprlib.repr(value)}. Make it {_described(shape, False)}."


def _table_misfit(table: dict[str, Any], shape: dict[Any, Any]) -> str:
    keys = {key.rstrip("?"): each for key, each in shape.items() if key is not str}
    for key, value in table.items():
        if key not in keys and str not in shape:
            return f"unknown key {key!r}. Use one of: {', '.join(sorted(keys))}."
        if problem := misfit(value, keys.get(key) or shape[str], key):
            return problem
    missing = (key for key in keys if key in shape and key not in table)
    return next((f"{key} is missing. Add it." for key in missing), "")


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, type):
        if shape is float:
            return type(value) is int or (type(value) is float and math.isfinite(value))
        return shape is object or type(value) is shape
    if isinstance(shape, dict):
        return isinstance(value, dict) and not _table_misfit(value, shape)
    if not isinstance(value, list):
        return False
    shapes = shape * len(value) if isinstance(shape, list) else shape
    return len(shapes) == len(value) and all(map(_fits, value, shapes))


def _described(shape: Any, plural: bool) -> str:
    name = _NAMES[shape if isinstance(shape, type) else dict if isinstance(shape, dict) else list][plural]
    if isinstance(shape, list):
        return f"{name} of {_described(shape[0], True)}"
    if isinstance(shape, tuple):
        alike = shape.count(shape[0]) == len(shape)
        return f"{name} of {len(shape)} {_described(shape[0], True) if alike else 'items'}"
    return name
