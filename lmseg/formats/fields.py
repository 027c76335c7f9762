"""Works on one field of a line of JSON. The rest of the line stays as typed, digit for digit."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.json_writer import quote

_DECODER = json.JSONDecoder(parse_int=float, strict=False)  # `int` refuses a very long number
_SEPARATOR = re.compile(r"\s*[{,:]?\s*")


class Field(NamedTuple):
    """The field to read, and the one to write."""

    name: str
    into: str


def _past_separator(line: str, position: int) -> int:
    match = _SEPARATOR.match(line, position)
    assert match is not None
    return match.end()


def _spans(line: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each member of a valid object, with where its value lies."""
    end = 0
    while line[start := _past_separator(line, end)] != "}":
        name, end = _DECODER.raw_decode(line, start)
        start = _past_separator(line, end)
        _, end = _DECODER.raw_decode(line, start)
        yield name, (start, end)


def _parse(line: str) -> dict[str, Any]:
    advice = "--field needs JSON Lines: one object on each line."
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        raise LmsegError(f"not JSON: {getattr(error, 'msg', 'nested too deeply')}. {advice}") from None
    if not isinstance(record, dict):
        raise LmsegError(f"not a JSON object. {advice}")
    return record


def with_field(function: Callable[[str], str], field: Field, line: str, _: int) -> list[str]:
    """A blank line stays blank, and a null field gives null."""
    if not line.strip():
        return [line + "\n"]
    record = _parse(line)
    if field.name not in record:
        names = ", ".join(map(repr, list(record)[:10])) or "none"
        raise LmsegError(f"no field is named {field.name!r}. Its fields: {names}.")
    text = record[field.name]
    if not isinstance(text, str | None):
        raise LmsegError(f"the field {field.name!r} is not a string. Name one that is.")
    value, spans = "null" if text is None else quote(function(text)), dict(_spans(line))
    if field.into in spans:
        start, end = spans[field.into]
    else:
        start = end = spans[field.name][1]
        value = f", {quote(field.into)}: {value}"
    return [f"{line[:start]}{value}{line[end:]}\n"]
