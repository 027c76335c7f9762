"""Runs an engine over files of any size. Output comes in parts; an empty one ends a batch."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.formats import writers
from lmseg.formats.reading import Source, read_batches, read_blocks, source_name
from lmseg.segmenter.result import Spacer
from lmseg.sentences.engine import Cutting
from lmseg.sentences.printing import LAYOUTS
from lmseg.sentences.windows import assemble, decide, windows
from lmseg.text.passages import PASSAGE
from lmseg.text.words import Word

Item = TypeVar("Item")
Result = TypeVar("Result")
LinePrinter = Callable[[str, int], Iterable[str]]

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


def map_blocks(
    function: Callable[[str], str],
    files: Iterable[Source],
    encoding: str = "utf-8",
    jobs: int = 1,
    spaced: bool = False,
) -> Iterator[str]:
    """Print each block: some whole lines with their ends, or a passage of a line of any length.

    `spaced` puts a space between two passages of a line, for a function that drops white space.
    """
    spacer = Spacer()
    blocks = (block for file in files for block in read_blocks(file, encoding))
    for printed in map_items(function, blocks, jobs):
        yield from (spacer.add(printed) if spaced else printed, "")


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


def _print_batch(function: LinePrinter, batch: Batch) -> Iterator[str]:
    for offset, line in enumerate(batch.lines):
        try:
            parts = iter(function(line, batch.number + offset))
            while some := list(islice(parts, 1000)):
                yield from filter(None, ["".join(some)])
        except LmsegError as error:
            raise LmsegError(f"{batch.name}, line {batch.first + offset}: {error}") from None


def _print_whole(function: LinePrinter, batch: Batch) -> Iterable[str]:
    return ["".join(_print_batch(function, batch))]


def map_lines(
    function: LinePrinter, files: Iterable[Source], encoding: str = "utf-8", jobs: int = 1
) -> Iterator[str]:
    """Print the parts of `function(line, number)` for each line. Its errors get the file and the line."""
    printer = partial(_print_batch if jobs == 1 else _print_whole, function)
    for parts in map_items(printer, _batches(files, encoding), jobs):
        yield from parts
        yield ""


class Job(NamedTuple):
    """What `decode` was asked for."""

    engine: Engine
    layout: str = "text"
    pretokenized: bool = False
    nbest: int | None = None

    def block(self, text: str) -> str:
        return self.engine.decode(text, pretokenized=self.pretokenized)

    def _words(self, line: str) -> Iterable[Word]:
        return self.engine.words(line, pretokenized=self.pretokenized)

    def line(self, line: str, number: int) -> Iterator[str]:
        if self.nbest:
            return self._alternatives(line, number, self.nbest)
        if self.layout == "jsonl":
            return writers.json_line(line, self._words(line))
        spans = [(0, len(line))] if self.pretokenized else self.engine.sentence_spans(line)
        if len(line) > PASSAGE:  # decoded twice, so as not to hold all its words
            return writers.conllu_line(str(number), line, spans, self._words(line), self._words(line))
        words = list(self._words(line))
        return writers.conllu_line(str(number), line, spans, words, words)

    def _alternatives(self, line: str, number: int, count: int) -> Iterator[str]:
        ranked = self.engine.nbest(line, count, pretokenized=self.pretokenized)
        if self.layout == "jsonl":
            yield from writers.json_alternatives(line, ranked)
            return
        for rank, (score, found) in enumerate(ranked, 1):
            if self.layout == "text":
                yield f"{number}\t{rank}\t{score:.3f}\t{found}\n"
            else:
                whole = [(0, len(line))]
                yield from writers.conllu_line(f"{number}.{rank}", line, whole, found, found, score=score)


def decode_files(job: Job, files: Iterable[Source], encoding: str = "utf-8", jobs: int = 1) -> Iterator[str]:
    if job.layout == "text" and not job.nbest:
        return map_blocks(job.block, files, encoding, jobs, spaced=True)
    return map_lines(job.line, files, encoding, jobs)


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
