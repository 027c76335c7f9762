"""Puts segmented text back together.

A join can have several spellings (أداء +ه is أدائه, أداؤه or أداءه). The rewrites, run backward,
propose them; those that the grammar would cut into the same pieces win, the commonest first.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from lmseg.errors import LmsegError
from lmseg.morphology.affixes import spellings
from lmseg.morphology.grammar import Grammar
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme

MOST_SPELLINGS = 32
MOST_PIECES = 20


class Joiner:
    def __init__(self, grammar: Grammar, scheme: Scheme, frequency: Callable[[str], int]) -> None:
        self.grammar = grammar
        self.scheme = scheme
        self.frequency = frequency
        self.printer = Printer(grammar, scheme)
        self.affixes = {side: spellings(grammar.rules, side) for side in ("prefix", "suffix")}
        suffix, arabic = re.escape(scheme.suffix_marker), scheme.arabic
        self.cut = re.compile(rf"{scheme.marker}(?: {suffix}(?={arabic})| )?| {suffix}(?={arabic})")
        # A word that ends in a cut has a stem that is not Arabic.
        self.word = re.compile(rf"(?<!{arabic})(?:{arabic}++(?:{self.cut.pattern}))+{arabic}*+")
        self._join_word = lru_cache(maxsize=100_000)(self._join_marked)

    def join(self, text: str) -> str:
        if not (self.scheme.prefix_marker and self.scheme.suffix_marker):
            raise LmsegError(
                f"The {self.scheme.name} scheme prints no markers to join by. "
                "Decode with a scheme that does, such as atb."
            )
        return self.scheme.unescape(self.word.sub(lambda found: self._join_word(found[0]), text))

    def last_gap(self, text: str) -> int:
        """The last place where text can be cut without parting the pieces of a word."""
        markers = self.scheme.prefix_marker + self.scheme.suffix_marker
        position = len(text) - 1
        while (position := text.rfind(" ", max(len(text) - 4096, 1), position)) > 0:
            if text[position - 1] not in markers and text[position + 1] not in markers:
                return position
        return len(text)

    def _join_marked(self, word: str) -> str:
        own_markers = {*self.cut.findall(word)} <= {self.scheme.after_prefix, self.scheme.before_suffix}
        return self.join_pieces([piece for piece in self.cut.split(word) if piece], own_markers)

    def join_pieces(self, typed: Sequence[str], in_scheme: bool = True) -> str:
        """Pieces that show another scheme's markers are joined by frequency alone."""
        if len(typed) > MOST_PIECES:
            return "".join(typed)
        words = [self.grammar.alphabet.spell(piece) for piece in typed]
        pieces = [each.letters for each in words]
        options = list(islice(self._spellings(pieces, 1), MOST_SPELLINGS))
        best = options[0]
        if len(options) > 1:
            best = max(options, key=lambda option: self._merit(option, pieces if in_scheme else []))
        return "".join(map(_carry_marks, typed, pieces, best, [each.marks for each in words]))

    def _merit(self, option: list[str], pieces: list[str]) -> tuple[bool, bool, int]:
        """Whether a spelling is possible, whether it gives these pieces, and how common it is."""
        closing = tuple(self.grammar.rules["letters"]["closing_letters"])
        surface = "".join(option)
        readings = self.grammar.readings(self.grammar.alphabet.spell(surface), True)
        return (
            not any(piece.endswith(closing) for piece in option[:-1]),
            any(self.printer.forms(each) == pieces for each in readings),
            self.frequency(surface),
        )

    def _spellings(self, pieces: list[str], junction: int) -> Iterator[list[str]]:
        """Each way to write the junctions from this one on, rewritten ones first."""
        if junction >= len(pieces):
            yield pieces
            return
        left, right, rest = pieces[junction - 1], pieces[junction], "".join(pieces[junction:])
        pairs = [*self._affix_changes(left, right, rest), *self._stem_changes(left, right)]
        for pair in dict.fromkeys([*pairs, (left, right)]):
            changed = [*pieces[: junction - 1], *pair, *pieces[junction + 1 :]]
            yield from self._spellings(changed, junction + 1)

    def _is(self, piece: str, side: str, names: list[str]) -> bool:
        return any(a.written == piece and a.is_among(names) for a in self.affixes[side])

    def _affix_changes(self, left: str, right: str, rest: str) -> Iterator[tuple[str, str]]:
        rewrites = self.grammar.rules["rewrite"]
        # The narrowest rule, which writes least, comes first.
        for affix in sorted(self.affixes["prefix"], key=lambda each: len(each.written)):
            if affix.rewrite and right.startswith(affix.form):
                rule = rewrites[affix.rewrite]
                fits = rest.startswith(rule.get("stem_starts", ""), len(affix.form))
                if fits and self._is(left, "prefix", rule["after"]):
                    yield left, affix.written + right.removeprefix(affix.form)
        for affix in self.affixes["suffix"]:
            ends = affix.rewrite and left.endswith(affix.form)
            if ends and self._is(right, "suffix", rewrites[affix.rewrite]["before"]):
                yield left.removesuffix(affix.form) + affix.written, right

    def _stem_changes(self, left: str, right: str) -> Iterator[tuple[str, str]]:
        # Rules for listed words come before general ones.
        for rule in sorted(self.grammar.rewrites, key=lambda r: (not r.fused, not r.stems)):
            if not rule.before:
                if right == rule.ending and self._is(left, "prefix", rule.after):
                    yield left, rule.written
            elif left.endswith(rule.ending):
                fits = left in rule.stems or (left == rule.ending if rule.fused else not rule.stems)
                if fits and self._is(right, "suffix", rule.before):
                    yield left.removesuffix(rule.ending) + rule.written, right


def _carry_marks(typed: str, letters: str, joined: str, marks: list[str] | None) -> str:
    """Write a piece's new letters with the marks that were typed on its old ones."""
    if joined == letters:
        return typed
    if marks is None:
        return joined
    lost = len(letters) - len(joined)
    offset = lost if lost > 0 and letters.endswith(joined) else 0
    kept = marks[offset:] + [""] * len(joined)
    return "".join(letter + kept[position] for position, letter in enumerate(joined))
