"""Reads the corpora of a recipe, and tells their scheme and convention."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.evaluation.gold import guess_scheme
from lmseg.formats.corpus import Sentence
from lmseg.formats.tagged import read_tagged
from lmseg.morphology.grammar import Grammar
from lmseg.tagger.conventions import OWN, tags_of
from lmseg.tagger.layout import UPOS
from lmseg.tagger.part import WHOLE_WORDS
from lmseg.training.recipe import Corpus

MOST_TAGS = 1000


class Source(NamedTuple):
    corpus: Corpus
    convention: str
    sentences: list[Sentence]


def read_source(corpus: Corpus, report: Callable[[str], None]) -> Source:
    sentences = read_tagged(corpus.path, corpus.encoding, report)
    tags = tags_of(sentences)
    if len(tags) > MOST_TAGS:
        raise LmsegError(
            f"{corpus.path}: {len(tags):,} different tags, and the limit is {MOST_TAGS:,}. "
            "Check that the tags are in the right column."
        )
    kept = sentences[: len(sentences) - round(len(sentences) * corpus.held_out)]
    return Source(corpus, corpus.convention or ("ud" if tags <= UPOS else OWN), kept)


def token_scheme(source: Source, grammar: Grammar) -> str:
    """How raw text must be cut, to give tokens like the corpus's."""
    if source.corpus.scheme:
        return source.corpus.scheme
    words = [word for sentence in source.sentences for word in sentence]
    if any(word.pieces[1:] for word in words):
        return guess_scheme(source.corpus.path, source.corpus.encoding) if source.convention == OWN else "ud"
    # No word is shown cut, but its clitics may stand as tokens of their own.
    kinds = {rule["form"]: rule["kind"] for rule in grammar.rules["prefix"].values()}
    kinds |= {
        rule["form"]: rule["kind"] for rule in grammar.rules["suffix"].values() if rule["kind"] == "feminine"
    }
    alone = Counter(kinds.get(word.text) for word in words)
    common = {kind for kind, count in alone.items() if count * 100 > len(words)}
    if source.convention != OWN:
        return "ud" if common - {None} or len(words) < 100 else WHOLE_WORDS
    choices = (("feminine", "farasa"), ("article", "d3"), ("preposition", "ud"))
    return next((scheme for kind, scheme in choices if kind in common), WHOLE_WORDS)
