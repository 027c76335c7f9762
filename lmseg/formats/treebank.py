"""Rebuilds the written words of a CoNLL-U sentence."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_comment_line

from lmseg.formats.corpus import GoldWord, Sentence
from lmseg.formats.table import BadLine

_ARABIC_WORD = re.compile("[\u0621-\u065f\u0670]+")
_WEAK = re.compile("[^\u0621-\u064a]|[\u0621-\u0627\u0629\u062a\u0640\u0644-\u0646\u0648-\u064a]")
_MOST_PIECES = 6


@lru_cache(100_000)
def _parsed(field: str, cell: str) -> Any:
    """Most cells recur, and rows share their values."""
    cell = re.sub(" +", " ", cell.strip(" ")) if " " in cell else cell
    return DEFAULT_FIELD_PARSERS[field]([cell], 0) if field in DEFAULT_FIELD_PARSERS else cell


def parse_rows(
    block: list[tuple[int, str]], fields: Sequence[str] = DEFAULT_FIELDS
) -> tuple[dict[str, Any], list[tuple[int, Any]]]:
    """A sentence's comments, and the first `fields` of its rows, with their line numbers."""
    comments: dict[str, Any] = {}
    rows = []
    for number, line in block:
        line = line.strip()
        if line.startswith("#"):
            comments.update(parse_comment_line(line))
            comments[line.lstrip("# ")] = None
            continue
        if line.count("\t") != len(DEFAULT_FIELDS) - 1:
            found = line.count("\t") + 1
            raise BadLine(number, f"{found} columns. CoNLL-U has 10, separated by tabs.")
        try:
            row = dict(zip(fields, map(_parsed, fields, line.split("\t")), strict=True))
        except (ParseException, ValueError) as error:
            raise BadLine(number, f"{str(error).rstrip('.')}. Correct that field.") from None
        if row["id"] is None or not row["form"]:
            raise BadLine(number, "the row has no ID or no FORM. Fill it in.")
        rows.append((number, row))
    return comments, rows


def treebank_words(block: list[tuple[int, str]], convert: Callable[[str], str]) -> Sentence:
    comments, rows = parse_rows(block)
    if any("text_mismatch" in key for key in comments):
        return Sentence()
    column = "upos" if any(row["upos"] not in ("_", None) for _, row in rows) else "xpos"
    words = [
        GoldWord(
            convert(text),
            tuple(convert(r["form"]) for r in parts),
            tuple(r[column] or "_" for r in parts),
            tuple(map(_analysis, parts)),
        )
        for text, parts in group_ranges(rows)
    ]
    text = convert(comments.get("text") or "")
    sentence = Sentence(_group_by_text(words, text))
    sentence.text = text
    return sentence


def _analysis(row: Any) -> str:
    """FEATS as Name=Value, and what some treebanks keep in MISC: UniMorph features, and the vowelled form."""
    found = [f"{name}={value}" for name, value in (row["feats"] or {}).items()]
    misc = row["misc"] or {}
    if misc.get("UniMorph"):
        found += misc["UniMorph"].split(";")
    if misc.get("Vform"):
        found.append(f"Vform={misc['Vform']}")
    return "|".join(found)


def group_ranges(rows: list[tuple[int, Any]]) -> Iterator[tuple[str, list[Any]]]:
    rows = [(n, row) for n, row in rows if isinstance(row["id"], int) or row["id"][1] == "-"]
    position = 0
    while position < len(rows):
        number, row = rows[position]
        position += 1
        if isinstance(row["id"], int):
            yield row["form"], [row]
            continue
        first, _, last = row["id"]
        parts = [part for _, part in rows[position : position + last - first + 1]]
        if len(parts) != last - first + 1 or parts[0]["id"] != first or parts[-1]["id"] != last:
            raise BadLine(number, f"the words of range {first}-{last} do not follow it. Add them.")
        position += len(parts)
        yield row["form"], parts


def _plain(text: str) -> str:
    """Letters without marks or hamzas, which treebanks respell."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", text))).replace("\u0640", "")


def _group_by_text(words: list[GoldWord], text: str) -> Iterator[GoldWord]:
    """Merge tokens that `# text` writes as one word, for treebanks that lack range lines."""
    written = [word for word in _ARABIC_WORD.findall(text) if _plain(word)]
    position = next_written = 0
    while position < len(words):
        word, size = words[position], 1
        if _ARABIC_WORD.fullmatch(word.text):
            # Looking a few words ahead gets back in step after a mismatch.
            for ahead, target in enumerate(written[next_written : next_written + 4]):
                if found := _matching_size(words[position : position + _MOST_PIECES], target):
                    size, next_written = found, next_written + ahead + 1
                    break
            if size > 1:
                group = words[position : position + size]
                _, *columns = zip(*group, strict=True)
                word = GoldWord(written[next_written - 1], *(sum(column, ()) for column in columns))
        position += size
        yield word


def _matching_size(words: list[GoldWord], target: str) -> int:
    """How many tokens spell the target, but for the weak letters that change at a join."""
    if words[0].text == target:
        return 1
    plain, joined, near = _plain(target), "", []
    for size, word in enumerate(words, 1):
        if not _ARABIC_WORD.fullmatch(word.text):
            break
        joined += _plain(word.text)
        if joined == plain:
            return size
        gained = len(joined) - len(plain)
        alike = _WEAK.sub("", joined) == _WEAK.sub("", plain) and joined[:1] == plain[:1]
        if alike and 0 <= gained <= 2 and joined[-1:] == plain[-1:]:
            near.append(size)
    return near[0] if near else 0
