"""Scores sentence boundaries. The end of a document is given, and so is not counted."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import Any, NamedTuple

import numpy as np

from lmseg import __version__
from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.evaluation.metrics import interval
from lmseg.formats.reading import Source, source_name
from lmseg.sentences import transcript
from lmseg.sentences.corpus import read_blocks_of_text, read_into
from lmseg.sentences.engine import Cutting
from lmseg.sentences.types import NO_CLUSTERS, WordTypes

BLOCK = 200  # the words that are resampled together
CONTEXT = 5  # the words shown on each side of an error


class Document(NamedTuple):
    """`flags[i]` tells whether a boundary lies between words i and i + 1."""

    words: list[str]
    flags: list[bool]


def read_unpunctuated(
    engine: Engine, source: Source, level: str = "pause", encoding: str = "utf-8"
) -> Iterator[Document]:
    """Punctuated text's words alone. A boundary is where a mark stood; a line end is none."""
    read = transcript.Transcript(engine.new_splitter(), WordTypes(engine.segmenter, [], NO_CLUSTERS), True)
    read_into(read, source, encoding)
    counted = (transcript.STOP,) if level == "sentence" else (transcript.PAUSE, transcript.STOP)
    marked = zip(read.sources, read.marks.tolist(), strict=True)
    for is_word, entries in groupby(marked, lambda entry: bool(entry[0])):
        if is_word:
            yield _document([(words.split(), mark in counted) for words, mark in entries])


def read_split(source: Source, encoding: str = "utf-8") -> Iterator[Document]:
    """Text with one sentence a line, and a blank line between documents."""
    for text in re.split(r"\n\s*\n", "".join(read_blocks_of_text(source, encoding)).strip()):
        if text:
            yield _document([(line.split(), True) for line in text.split("\n")])


def _document(runs: list[tuple[list[str], bool]]) -> Document:
    flags = [flag and number == len(words) for words, flag in runs for number in range(1, len(words) + 1)]
    return Document([word for words, _ in runs for word in words], flags[:-1])


def find_flags(engine: Engine, words: Sequence[str], **options: Any) -> tuple[list[bool], int]:
    """What `engine.sentences` makes of the words on one line, and how many cuts it makes within a word."""
    ends = {sentence.end for sentence in engine.sentences(" ".join(words), **options)[:-1]}
    flags = [end - 1 in ends for end in accumulate(len(word) + 1 for word in words[:-1])]
    return flags, len(ends) - sum(flags)


def score_flags(gold: Sequence[bool], found: Sequence[bool], strays: int = 0) -> dict[str, Any]:
    """Precision, recall and F1, from 0 to 1. `strays` counts boundaries found elsewhere."""
    expected, given = np.array(gold, bool), np.array(found, bool)
    starts = np.arange(0, len(expected), BLOCK)
    shared, either = (
        np.add.reduceat(each, starts) for each in (1 * (expected & given), 1 * expected + given)
    )
    either[0] += strays
    return {
        "boundaries": int(expected.sum()),
        "precision": float(shared.sum() / max(given.sum() + strays, 1)),
        "recall": float(shared.sum() / max(expected.sum(), 1)),
        "f1": float(2 * shared.sum() / max(either.sum(), 1)),
        "interval": [bound / 100 for bound in interval((2 * shared).tolist(), either.tolist())],
    }


def evaluate_sentences(
    engine: Engine, source: Source, errors: int = 0, encoding: str = "utf-8", **options: Any
) -> dict[str, Any]:
    """Score `engine.sentences`, called with the `options`, on a file."""
    level, threshold, _ = Cutting.of(**options)
    documents = read_unpunctuated(engine, source, level, encoding) if level else read_split(source, encoding)
    wrong: list[dict[str, str]] = []
    gold, found, words, strays = [], [], 0, 0
    for document in documents:
        flags, within = find_flags(engine, document.words, **options)
        gold += document.flags
        found += flags
        words, strays = words + len(document.words), strays + within
        wrong += islice(_errors(document, flags), errors - len(wrong))
    if not any(gold):
        needed = "punctuated text" if level else "one sentence a line, or --unpunctuated"
        raise LmsegError(f"{source_name(source)}: no boundaries within a document to score. Use {needed}.")
    settings = f"level:{level}|threshold:{threshold}" if level else "level:punctuated"
    return {
        "gold": source_name(source),
        "words": words,
        **score_flags(gold, found, strays),
        "errors": wrong,
        "signature": f"model:{engine.model.checksum[:12]}|{settings}|version:{__version__}",
    }


def _errors(document: Document, found: list[bool]) -> Iterator[dict[str, str]]:
    for gap, (expected, given) in enumerate(zip(document.flags, found, strict=True), 1):
        if expected != given:
            before, after = document.words[max(gap - CONTEXT, 0) : gap], document.words[gap : gap + CONTEXT]
            yield {
                "kind": "extra" if given else "missed",
                "before": " ".join(before),
                "after": " ".join(after),
            }


def sentences_report(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    lines = [
        f"{result['gold']}: {result['words']:,} words, {result['boundaries']:,} boundaries",
        f"F1         {result['f1']:.4f}  (95% confidence interval {low:.4f} to {high:.4f})",
        f"precision  {result['precision']:.4f}",
        f"recall     {result['recall']:.4f}",
        f"signature  {result['signature']}",
        *(f"{error['kind']:10} {error['before']} | {error['after']}" for error in result["errors"]),
    ]
    return "\n".join(lines) + "\n\n"
