"""Reads text files: plain or compressed, in a named encoding or with a byte order mark."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import Any

import webencodings
from xopen import xopen

from lmseg.errors import LmsegError
from lmseg.text.passages import PASSAGE, passage_end

Source = str | os.PathLike[str]

STDIN = "-"
CHUNK = 1 << 17
LONGEST_RUN = 1_000_000  # characters without white space
LONGEST_LINE = 5_000_000  # characters, for the jobs that need a whole line at once
ENCODING_ADVICE = "Name its encoding, for example with --encoding windows-1256."
UTF8_ADVICE = "Save the file as UTF-8."  # for a file that --encoding does not apply to


def source_name(source: Source) -> str:
    return "standard input" if source == STDIN else os.fspath(source)


def file_digest(path: Source) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _open(source: Source) -> AbstractContextManager[Any]:
    if source == STDIN:
        return nullcontext(sys.stdin.buffer)
    if os.path.exists(source) and not os.path.isfile(source):
        return open(source, "rb")  # a pipe, whose first bytes cannot be read twice
    return xopen(source, "rb", threads=0)


def _read_bytes(source: Source) -> Iterator[bytes]:
    try:
        with _open(source) as stream:
            while data := stream.read1(CHUNK):
                yield data
    except Exception as error:  # each decompressor has errors of its own
        reason = getattr(error, "strerror", None) or f"the file is damaged or cut off ({error})"
        raise LmsegError(f"{source_name(source)}: cannot be read: {reason}.") from None


def read_chunks(source: Source, encoding: str = "utf-8", advice: str = ENCODING_ADVICE) -> Iterator[str]:
    """The text as it arrives, with every line end as \\n."""
    name = source_name(source)
    codec = webencodings.lookup(encoding)
    if codec is None:
        raise LmsegError(f"Unknown encoding {encoding!r}. Use utf-8, utf-16le, windows-1256 or the like.")
    decoder = webencodings.IncrementalDecoder(codec, errors="strict")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for data in chain(_read_bytes(source), [b""]):
            text = newlines.decode(decoder.decode(data, final=not data), final=not data)
            if line == 1 and "\0" in text and "\x06" in text:
                # Arabic in UTF-16 is valid UTF-8, and would pass as control characters.
                raise LmsegError(
                    f"{name}, line 1: not {codec.name} text; it may be UTF-16 with no byte "
                    f"order mark. {advice.replace('windows-1256', 'utf-16le')}"
                )
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        found = f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding}"
        raise LmsegError(f"{name}, line {line}: {found}. {advice}") from None


def read_text(source: Source, encoding: str = "utf-8", advice: str = ENCODING_ADVICE) -> str:
    return "".join(read_chunks(source, encoding, advice))


def read_blocks(source: Source, encoding: str = "utf-8") -> Iterator[str]:
    """Whole lines, a few at a time; an over-long line comes in passages. The last ends in \\n."""
    pending, line, ended = "", 1, True
    for chunk in read_chunks(source, encoding):
        pending += chunk
        while end := passage_end(pending, 0) or pending.rfind("\n") + 1:
            block, pending = pending[:end], pending[end:]
            line += block.count("\n")
            ended = block.endswith("\n")
            yield block
        if len(pending) > LONGEST_RUN + PASSAGE:
            raise LmsegError(
                f"{source_name(source)}, line {line}: over {LONGEST_RUN:,} characters with no "
                "white space, which is the limit. Check that the file is text."
            )
    if pending or not ended:
        yield pending + "\n"


def read_batches(
    source: Source, encoding: str = "utf-8", advice: str = ENCODING_ADVICE
) -> Iterator[list[str]]:
    """Lines without their ends, as many at a time as have arrived."""
    parts: list[str] = []
    number = 1
    for chunk in read_chunks(source, encoding, advice):
        *lines, rest = chunk.split("\n")
        if lines:
            lines[0] = "".join([*parts, lines[0]])
            parts = []
            number += len(lines)
            yield lines
        parts.append(rest)
        if sum(map(len, parts)) > LONGEST_LINE:
            raise LmsegError(
                f"{source_name(source)}, line {number}: over {LONGEST_LINE:,} characters, which "
                "is the limit for this job. Split the line."
            )
    if any(parts):
        yield ["".join(parts)]


def read_lines(source: Source, encoding: str = "utf-8", advice: str = ENCODING_ADVICE) -> Iterator[str]:
    for lines in read_batches(source, encoding, advice):
        yield from lines
