"""Streams raw text from files, folders and JSON Lines, in shards of a steady size."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source, read_blocks, read_lines
from lmseg.text.passages import passages

_JSON_LINES = re.compile(r"\.(jsonl|ndjson|json)(\.\w+)?$", re.IGNORECASE)
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


def list_files(sources: Iterable[Source], skipped: Iterable[Source] = ()) -> list[Path]:
    """Each file named or under a folder named, but for hidden ones and those under `skipped`."""
    ours = [Path(each).resolve() for each in skipped]
    files = []
    for source in map(Path, sources):
        if source.is_file():
            files.append(source)
            continue
        if not source.is_dir():
            raise LmsegError(f"{source}: not a file or folder. A run must be able to read its input again.")
        found = [
            path
            for path in sorted(source.rglob("*"), key=lambda each: each.parts)
            if path.is_file()
            and not any(
                p.startswith(".") or p.lower() in _SYSTEM_FILES for p in path.relative_to(source).parts
            )
            and not any(path.resolve().is_relative_to(folder) for folder in ours)
        ]
        if not found:
            raise LmsegError(f"{source}: no files in this folder. Name one that holds raw text.")
        files += found
    return files


def _json_texts(path: Path, field: str, encoding: str) -> Iterator[str]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        place = f"{os.fspath(path)}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise LmsegError(f"{place}: not JSON ({error}). Put one object on each line.") from None
        if not isinstance(record, dict) or not isinstance(record.get(field, 0), str | None):
            raise LmsegError(f"{place}: no text in a field named {field!r}. Name the right one with --field.")
        yield from (passage for _, passage in passages(f"{record[field] or ''}\n"))


def _pieces(path: Path, field: str, encoding: str) -> Iterator[str]:
    """Single lines, so that shards do not depend on how a file is stored."""
    blocks = (
        _json_texts(path, field, encoding) if _JSON_LINES.search(path.name) else read_blocks(path, encoding)
    )
    for block in blocks:
        *lines, rest = block.split("\n")
        yield from (line + "\n" for line in lines if line.strip())
        if rest:
            yield rest


def read_shards(files: list[Path], field: str, encoding: str, size: int) -> Iterator[str]:
    parts, held = [], 0
    for path in files:
        for piece in _pieces(path, field, encoding):
            parts.append(piece)
            held += len(piece)
            if held >= size:
                yield "".join(parts)
                parts, held = [], 0
    if parts:
        yield "".join(parts)
