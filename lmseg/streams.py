"""Runs an engine over files of any size. Output comes in parts; an empty one ends a batch."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.formats import writers
from lmseg.formats.reading import Source, read_batches, read_blocks, source_name
from lmseg.segmenter.result import Spacer
from lmseg.text.passages import PASSAGE
from lmseg.text.words import Word


class Batch(NamedTuple):
    """Lines of one file. `first` counts from the start of that file, `number` from that of all."""

    name: str
    first: int
    number: int
    lines: list[str]


class Job(NamedTuple):
    engine: Engine
    layout: str = "text"
    pretokenized: bool = False
    nbest: int | None = None

    def block(self, text: str) -> str:
        return self.engine.decode(text, pretokenized=self.pretokenized)

    def batch(self, batch: Batch) -> Iterator[str]:
        for offset, line in enumerate(batch.lines):
            try:
                parts = self._line(line, batch.number + offset)
                while some := "".join(islice(parts, 1000)):
                    yield some
            except LmsegError as error:
                raise LmsegError(f"{batch.name}, line {batch.first + offset}: {error}") from None

    def _words(self, line: str) -> Iterable[Word]:
        return self.engine.words(line, pretokenized=self.pretokenized)

    def _line(self, line: str, number: int) -> Iterator[str]:
        if self.nbest:
            yield from self._alternatives(line, number, self.nbest)
        elif self.layout == "jsonl":
            yield from writers.json_line(line, self._words(line))
        elif len(line) <= PASSAGE:
            words = list(self._words(line))
            yield from writers.conllu_sentence(str(number), line, words, words)
        else:  # decoded twice, so as not to hold all its words
            yield from writers.conllu_sentence(str(number), line, self._words(line), self._words(line))

    def _alternatives(self, line: str, number: int, count: int) -> Iterator[str]:
        ranked = self.engine.nbest(line, count, pretokenized=self.pretokenized)
        if self.layout == "jsonl":
            yield from writers.json_alternatives(line, ranked)
            return
        for rank, (score, found) in enumerate(ranked, 1):
            if self.layout == "text":
                yield f"{number}\t{rank}\t{score:.3f}\t{found}\n"
            else:
                yield from writers.conllu_sentence(f"{number}.{rank}", line, found, found, score)


_job: Job | None = None  # in a worker process


def _adopt(job: Job) -> None:
    global _job
    _job = job


def _work(item: str | Batch) -> str:
    assert _job is not None
    return _job.block(item) if isinstance(item, str) else "".join(_job.batch(item))


def _batches(files: Iterable[Source], encoding: str) -> Iterator[Batch]:
    number = 1
    for file in files:
        first = 1
        for lines in read_batches(file, encoding):
            yield Batch(source_name(file), first, number, lines)
            first, number = first + len(lines), number + len(lines)


def _in_workers(job: Job, items: Iterable[str | Batch], jobs: int) -> Iterator[str]:
    from lmseg.workers import in_order, local_workers

    with local_workers(jobs, _adopt, job) as pool:
        yield from in_order(pool, _work, items, 4 * jobs)


def decode_files(job: Job, files: Iterable[Source], encoding: str = "utf-8", jobs: int = 1) -> Iterator[str]:
    if job.layout == "text" and not job.nbest:
        blocks = (block for file in files for block in read_blocks(file, encoding))
        spacer = Spacer()
        for printed in map(job.block, blocks) if jobs == 1 else _in_workers(job, blocks, jobs):
            yield from (spacer.add(printed), "")
    elif jobs == 1:
        for batch in _batches(files, encoding):
            yield from chain(job.batch(batch), [""])
    else:
        for printed in _in_workers(job, _batches(files, encoding), jobs):
            yield from (printed, "")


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
