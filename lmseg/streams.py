"""Runs an engine over files of any size. Output comes as UTF-8, in parts; an empty one ends a batch."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.formats.conllu_writer import conllu_alternative, conllu_lines
from lmseg.formats.fields import Field, with_field
from lmseg.formats.json_writer import json_alternatives, json_lines
from lmseg.formats.reading import Source, read_batches, read_blocks, source_name
from lmseg.sentences.engine import Cutting
from lmseg.sentences.printing import LAYOUTS
from lmseg.sentences.windows import assemble, decide, windows
from lmseg.text.passages import Spacer, whole_lines

Item = TypeVar("Item")
Result = TypeVar("Result")
Printer = Callable[[str, int], Iterable[str | bytes]]  # takes text, and the number of its first line

_function: Callable[[Any], Any] | None = None  # in a worker process


def _adopt(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function


def _work(item: Any) -> Any:
    assert _function is not None
    return _function(item)


def map_items(function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1) -> Iterator[Result]:
    """A lazy `map` in `jobs` processes, each with one copy of the function, which must pickle."""
    if jobs == 1:
        yield from map(function, items)
        return
    from lmseg.workers import in_order, local_workers

    with local_workers(jobs, _adopt, function) as pool:
        yield from in_order(pool, _work, items, 4 * jobs)


def _encoded(part: str | bytes) -> bytes:
    """Only a JSON escape can bring in half a surrogate pair, and it leaves as one."""
    return part if isinstance(part, bytes) else part.encode(errors="backslashreplace")


def _print_block(function: Callable[[str], str], block: str) -> bytes:
    return _encoded(function(block))


def map_blocks(
    function: Callable[[str], str],
    files: Iterable[Source],
    encoding: str = "utf-8",
    jobs: int = 1,
    spaced: bool = False,
    field: Field | None = None,
) -> Iterator[bytes]:
    """Print each block: some whole lines with their ends, or a passage of a line of any length.

    `spaced` puts a space between two passages of a line, for a function that drops white space.
    With a `field`, the files are JSON Lines, and the function is given that field of each.
    """
    if field is not None:
        yield from map_lines(partial(with_field, function, field), files, encoding, jobs)
        return
    spacer = Spacer()
    blocks = (block for file in files for block in read_blocks(file, encoding))
    for printed in map_items(partial(_print_block, function), blocks, jobs):
        yield from (spacer.add(printed) if spaced else printed, b"")


class Batch(NamedTuple):
    """Lines of one file. `first` counts from the start of that file, `number` from that of all."""

    name: str
    first: int
    number: int
    lines: list[str]


def _batches(files: Iterable[Source], encoding: str) -> Iterator[Batch]:
    number = 1
    for file in files:
        first = 1
        for lines in read_batches(file, encoding):
            yield Batch(source_name(file), first, number, lines)
            first, number = first + len(lines), number + len(lines)


def _print_lines(function: Printer, batch: Batch) -> Iterator[bytes]:
    for offset, line in enumerate(batch.lines):
        try:
            yield from filter(None, map(_encoded, function(line, batch.number + offset)))
        except LmsegError as error:
            raise LmsegError(f"{batch.name}, line {batch.first + offset}: {error}") from None


def _print_together(function: Printer, batch: Batch) -> Iterator[bytes]:
    number = batch.number
    for text in whole_lines("\n".join([*batch.lines, ""])):
        yield from filter(None, map(_encoded, function(text, number)))
        number += text.count("\n")


def _print_whole(printer: Callable[[Batch], Iterator[bytes]], batch: Batch) -> Iterable[bytes]:
    return [b"".join(printer(batch))]


def map_lines(
    function: Printer, files: Iterable[Source], encoding: str = "utf-8", jobs: int = 1, together: bool = False
) -> Iterator[bytes]:
    """Print the parts of `function(line, number)` for each line. Its errors get the file and the line.

    `together` gives it many lines at a time, with their ends.
    """
    printer = partial(_print_together if together else _print_lines, function)
    batches = _batches(files, encoding)
    for parts in map_items(printer if jobs == 1 else partial(_print_whole, printer), batches, jobs):
        yield from parts
        yield b""


class Job(NamedTuple):
    """What `decode` was asked for."""

    engine: Engine
    layout: str = "text"
    pretokenized: bool = False
    nbest: int | None = None

    def block(self, text: str) -> str:
        return self.engine.decode(text, pretokenized=self.pretokenized)

    def lines(self, text: str, number: int) -> Iterator[bytes]:
        tables = self.engine.tables(text, pretokenized=self.pretokenized)
        if self.layout == "jsonl":
            return json_lines(text, tables)
        if self.pretokenized:
            return conllu_lines(text, number, [line.span() for line in re.finditer("[^\n]+", text)], tables)
        return conllu_lines(text, number, self.engine.sentence_spans(text), tables)

    def alternatives(self, line: str, number: int) -> Iterator[str | bytes]:
        ranked = self.engine.nbest(line, self.nbest or 1, pretokenized=self.pretokenized)
        if self.layout == "jsonl":
            yield from json_alternatives(line, ((score, found.tables()) for score, found in ranked))
            return
        for rank, (score, found) in enumerate(ranked, 1):
            if self.layout == "text":
                yield f"{number}\t{rank}\t{score:.3f}\t{found}\n"
            else:
                yield from conllu_alternative(line, f"{number}.{rank}", score, found.tables())


def decode_files(
    job: Job, files: Iterable[Source], encoding: str = "utf-8", jobs: int = 1, field: Field | None = None
) -> Iterator[bytes]:
    if job.nbest:
        return map_lines(job.alternatives, files, encoding, jobs)
    if job.layout == "text":
        return map_blocks(job.block, files, encoding, jobs, spaced=True, field=field)
    return map_lines(job.lines, files, encoding, jobs, together=True)


def sentence_files(
    engine: Engine,
    cutting: Cutting,
    layout: str,
    files: Iterable[Source],
    encoding: str = "utf-8",
    jobs: int = 1,
) -> Iterator[str]:
    cut = partial(engine.cuts, cutting)
    cut("")  # a missing part or a bad rule fails before any input is read
    for file in files:
        parts = windows(read_blocks(file, encoding), cutting.join_lines)
        yield from LAYOUTS[layout](assemble(map_items(partial(decide, cut), parts, jobs)))


def join_files(engine: Engine, files: Iterable[Source], encoding: str = "utf-8") -> Iterator[str]:
    engine.join("")  # a scheme with no markers fails before any input is read
    for file in files:
        pending = ""
        for block in read_blocks(file, encoding):
            # A passage of a long line may stop within a word.
            text = pending + block
            end = len(text) if text.endswith("\n") else engine.joiner().last_gap(text)
            pending = text[end:]
            yield from (engine.join(text[:end]), "")
