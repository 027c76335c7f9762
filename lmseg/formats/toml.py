"""Reads rule files and recipes."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from lmseg.errors import LmsegError
from lmseg.formats.reading import UTF8_ADVICE, read_text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, advice=UTF8_ADVICE)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise LmsegError(f"{path}: not valid TOML: {error}. {_advice(text, str(error))}") from None


def _advice(text: str, error: str) -> str:
    """Editors of Arabic add direction marks, curly quotes and hard spaces, which the eye misses."""
    place = re.search(r"line (\d+), column (\d+)", error)
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found.isascii():
        return "Correct that line."
    name = f"U+{ord(found):04X} {unicodedata.name(found, '')}".strip()
    return f'There stands {name}. Keep all but ASCII within "straight quotes".'
