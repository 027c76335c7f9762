"""JSON Lines and CoNLL-U."""

import json
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise, repeat

from lmseg.text.words import Word

_encode = json.JSONEncoder(ensure_ascii=False).encode
# JSON allows these in a string, but many line readers break at them.
_BREAKS = ("\x85", "\u2028", "\u2029")
_UNTAGGED = "_\t_\t_"


def quote(text: str) -> str:
    if text.isalpha():
        return f'"{text}"'
    quoted: str = _encode(text)
    for character in _BREAKS:
        if character in quoted:
            quoted = quoted.replace(character, f"\\u{ord(character):04x}")
    return quoted


def json_word(word: Word, extras: Sequence[str] | None) -> str:
    """`extras` has further members for each morpheme's object, each with a comma before it."""
    morphemes = [
        f'{{"text": {quote(text)}, "form": {quote(form)}, "kind": {quote(kind)}, '
        f'"start": {start}, "end": {end}{"" if extras is None else extras[place]}}}'
        for place, (text, form, kind, start, end) in enumerate(word.morphemes)
    ]
    return (
        f'{{"text": {quote(word.text)}, "start": {word.start}, "end": {word.end}, '
        f'"confidence": {word.confidence:.4f}, "morphemes": [{", ".join(morphemes)}]}}'
    )


def json_words(words: Iterable[Word], extras: Iterable[Sequence[str]] | None = None) -> Iterator[str]:
    yield '"words": ['
    following = iter(extras or ())
    for position, word in enumerate(words):
        printed = json_word(word, next(following, None))
        yield ", " + printed if position else printed
    yield "]"


def json_line(
    text: str, words: Iterable[Word], extras: Iterable[Sequence[str]] | None = None
) -> Iterator[str]:
    """One line of JSON, in parts, so that a huge line needs no huge string."""
    yield f'{{"text": {quote(text)}, '
    yield from json_words(words, extras)
    yield "}\n"


def json_alternatives(text: str, ranked: Iterable[tuple[float, Iterable[Word]]]) -> Iterator[str]:
    yield f'{{"text": {quote(text)}, "nbest": ['
    for position, (score, words) in enumerate(ranked):
        yield f'{", " if position else ""}{{"score": {score:.3f}, '
        yield from json_words(words)
        yield "}"
    yield "]}\n"


def _cell(text: str) -> str:
    return unicodedata.normalize("NFC", text if text.isalpha() else " ".join(text.split())) or "_"


def _with_spacing(words: Iterable[Word], line: str) -> Iterator[tuple[Word, bool]]:
    for word, following in pairwise(chain(words, [None])):
        assert word is not None
        yield word, following is None or any(map(str.isspace, line[word.end : following.start]))


def conllu_line(
    name: str,
    line: str,
    spans: Sequence[tuple[int, int]],
    words: Iterable[Word],
    again: Iterable[Word],
    tags: Iterable[Sequence[str]] | None = None,
    score: float | None = None,
) -> Iterator[str]:
    """A CoNLL-U sentence for each of a line's `spans`; several are named `name-1`, `name-2` and so on.

    The words are given twice, for the text and the rows. `tags` gives, for each word, one string of the
    UPOS, XPOS and FEATS cells for each of its pieces.
    """
    cells = repeat(None) if tags is None else iter(tags)
    scored = "" if score is None else f"# score = {score:.3f}\n"
    texts, rows = _by_sentence(line, spans, words), _by_sentence(line, spans, again)
    for (number, text), (_, sentence) in zip(texts, rows, strict=True):
        yield f"# sent_id = {name}{f'-{number}' if len(spans) > 1 else ''}\n{scored}# text = "
        space = False
        for word, spaced in text:
            # Built from the tokens, since a validator compares it with them.
            yield " " * space + _cell(word.text)
            space = spaced
        yield "\n"
        yield from _rows(sentence, cells)


def _by_sentence(
    line: str, spans: Sequence[tuple[int, int]], words: Iterable[Word]
) -> Iterator[tuple[int, Iterator[tuple[Word, bool]]]]:
    starts = [start for start, _ in spans]
    return groupby(_with_spacing(words, line), lambda pair: bisect_right(starts, pair[0].start))


def _rows(words: Iterable[tuple[Word, bool]], tags: Iterator[Sequence[str] | None]) -> Iterator[str]:
    """A sentence's rows. A word's own row holds its source text; a piece's row, its form."""
    number = 1
    for word, spaced in words:
        size = len(word.morphemes)
        cells = next(tags) or [_UNTAGGED] * size
        notes = [f"Confidence={word.confidence:.4f}"]
        if size == 1 and word.morphemes[0].form != word.text and word.morphemes[0].form.isalpha():
            notes.append(f"Norm={_cell(word.morphemes[0].form)}")
        if not spaced:
            notes.append("SpaceAfter=No")
        notes.append(f"TokenRange={word.start}:{word.end}")
        index, own = (f"{number}-{number + size - 1}", _UNTAGGED) if size > 1 else (str(number), cells[0])
        yield f"{index}\t{_cell(word.text)}\t_\t{own}\t_\t_\t_\t{'|'.join(notes)}\n"
        for offset, piece in enumerate(word.morphemes if size > 1 else ()):
            span = f"Kind={piece.kind}|TokenRange={piece.start}:{piece.end}"
            yield f"{number + offset}\t{_cell(piece.form)}\t_\t{cells[offset]}\t_\t_\t_\t{span}\n"
        number += size
    yield "\n"
