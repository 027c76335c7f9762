"""Reads a corpus as written words with their gold pieces."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from lmseg.engine import load
from lmseg.errors import LmsegError
from lmseg.formats.corpus import GoldWord, read_corpus
from lmseg.formats.reading import Source, read_lines, source_name
from lmseg.morphology.joining import Joiner
from lmseg.text import buckwalter
from lmseg.text.alphabet import Alphabet

Pieces = tuple[str, ...]

USUAL_SCHEMES = ("lee", "farasa", "ud", "atb", "d3", "sos", "d2", "d1", "qac")
_LEE_PREFIX = re.compile("[\u0621-\u0652]# ?[\u0621-\u064a]")
SAMPLE = 3000  # words


def comparable(pieces: Sequence[str], alphabet: Alphabet) -> Pieces:
    """A treebank may add a dagger alef that the word lacks, so that goes with the other marks."""
    plain = (alphabet.spell(piece.replace("\u0670", "")).letters for piece in pieces)
    return tuple(alphabet.fold(piece) for piece in plain if piece)


def read_gold(
    source: Source, joiner: Joiner, encoding: str = "utf-8", transliterated: bool = False
) -> Iterator[list[GoldWord]]:
    """Sentences whose words all have their text, with any punctuation that is stuck on set apart."""
    scheme, alphabet = joiner.scheme, joiner.grammar.alphabet
    arabic = re.compile(f"[{alphabet.word_characters()}]+")
    markers = scheme.prefix_marker, scheme.suffix_marker

    @lru_cache(maxsize=200_000)
    def tokens(gold: GoldWord) -> list[GoldWord]:
        if not gold.text and not any(markers):
            raise LmsegError(
                f"{source_name(source)}: plain text in the {scheme.name} scheme does not show where "
                "words end. Use TSV or CoNLL-U."
            )
        text = gold.text or joiner.join_pieces(gold.pieces)
        cores = arabic.findall(text)
        if len(cores) != 1:
            return [GoldWord(text, ())]
        lead, core, trail = text.partition(cores[0])
        if any(map(str.isalnum, lead + trail)):
            return [GoldWord(trail or lead, ())]
        pieces = tuple(arabic.findall(" ".join(gold.pieces))) if lead or trail else gold.pieces
        parts = [GoldWord(lead, ()), gold._replace(text=core, pieces=pieces), GoldWord(trail, ())]
        return [part for part in parts if part.text]

    any_arabic = False
    for sentence in read_corpus(source, encoding, buckwalter.to_arabic if transliterated else str, markers):
        words = [token for gold in sentence for token in tokens(gold)]
        any_arabic = any_arabic or any(alphabet.is_word(word.text) for word in words)
        yield words
    if not any_arabic:
        raise LmsegError(
            f"{source_name(source)}: no Arabic word found. A table needs words in its first column "
            "and tabs between columns; transliterated text needs --buckwalter."
        )


def guess_scheme(source: Source, encoding: str = "utf-8", transliterated: bool = False) -> str:
    """The scheme in which the bundled model cuts a corpus's first words most as the corpus does."""
    if not os.path.isfile(source):
        raise LmsegError(f"{source_name(source)} can be read only once. Name its scheme with --scheme.")
    convert = buckwalter.to_arabic if transliterated else str
    if any(_LEE_PREFIX.search(convert(line)) for line in islice(read_lines(source, encoding), 100)):
        return "lee"
    engine = load()
    alphabet = engine.segmenter.grammar.alphabet
    sentences = read_gold(source, engine.joiner("lee"), encoding, transliterated)
    words = list(islice((w for sentence in sentences for w in sentence if alphabet.is_word(w.text)), SAMPLE))
    gold = [comparable(word.pieces, alphabet) for word in words]

    def agreement(scheme: str) -> int:
        found = engine.segment_tokens([word.text for word in words], scheme=scheme)
        cuts = (comparable([piece.form for piece in word.morphemes], alphabet) for word in found)
        return sum(map(tuple.__eq__, gold, cuts))

    # Marked text gives no written words, and cannot be in the scheme that has no markers.
    is_table = next(read_corpus(source, encoding))[0].text
    return max((name for name in USUAL_SCHEMES if is_table or name != "ud"), key=agreement)
