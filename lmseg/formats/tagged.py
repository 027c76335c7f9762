"""Reads tagged corpora: word/TAG text, TSV and CoNLL-U."""

from collections.abc import Callable

from lmseg.errors import LmsegError
from lmseg.formats.corpus import Sentence, read_corpus
from lmseg.formats.reading import Source, source_name

RARE = 1000  # at most one word in so many may have the wrong number of tags


def read_tagged(
    source: Source, encoding: str = "utf-8", report: Callable[[str], None] = print
) -> list[Sentence]:
    """Sentences with a tag for each piece. If no word has two tags, each tag is its whole word's."""
    sentences = list(read_corpus(source, encoding, tagged=True))
    for sentence in sentences:
        sentence[:] = [
            word._replace(tags=tuple("_".join(tag.split()) for tag in word.tags)) for word in sentence
        ]
    words = [word for sentence in sentences for word in sentence]
    if not any(tag != "_" for word in words for tag in word.tags):
        raise LmsegError(f"{source_name(source)}: no tagged word found. Use word/TAG text, TSV or CoNLL-U.")
    if all(len(word.tags) == 1 for word in words):
        for sentence in sentences:
            sentence[:] = [
                word._replace(pieces=(word.text,)) if word.pieces[1:] else word for word in sentence
            ]
        return sentences
    lines = [line for sentence in sentences for line in sentence.uneven]
    problem = "the tags do not pair off with the segments"
    if len(lines) * RARE > len(words):
        raise LmsegError(f"{source_name(source)}, line {lines[0]}: {problem}. Give each segment one tag.")
    for line in lines:
        report(f"{source_name(source)}, line {line}: {problem}, so its sentence is left out.")
    return [sentence for sentence in sentences if not sentence.uneven]
