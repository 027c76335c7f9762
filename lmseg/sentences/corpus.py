"""Reads punctuated text, to learn from or to score against."""

import os
from collections.abc import Iterator

from lmseg.formats.reading import Source, read_blocks, read_lines
from lmseg.sentences.transcript import Transcript

LONGEST_DOCUMENT = 1_000_000  # characters; a longer one is read as several


def _treebank_text(source: Source, encoding: str) -> Iterator[str]:
    for line in read_lines(source, encoding):
        if line.startswith("# newdoc"):
            yield "\n"
        elif line.startswith("# text ="):
            yield line.partition("=")[2].strip() + "\n"


def read_blocks_of_text(source: Source, encoding: str = "utf-8") -> Iterator[str]:
    """A plain file's text, or the `# text` lines of a CoNLL-U file."""
    reader = _treebank_text if ".conllu" in os.path.basename(source).lower() else read_blocks
    return reader(source, encoding)


def read_into(transcript: Transcript, source: Source, encoding: str = "utf-8") -> None:
    """Add a file's documents, which blank lines part."""
    pending = ""
    for block in read_blocks_of_text(source, encoding):
        pending += block
        if len(pending) > LONGEST_DOCUMENT:
            end = pending.rfind("\n\n") + 1 or len(pending)
            transcript.read(pending[:end], [], True)
            pending = pending[end:]
    transcript.read(pending, [], True)
