"""Turns a reading into the pieces of one scheme."""

from os.path import commonprefix

from lmseg.morphology.affixes import Affix
from lmseg.morphology.chains import Chain
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.morphology.schemes import Scheme
from lmseg.text import hashing

# A piece's form and kind, and its first and past-the-last letter in the word.
Piece = tuple[str, str, int, int]


class Side:
    """How a scheme prints one chain: the affixes that it cuts, and the `inner` rest, left on the stem.

    In `atb`, the suffixes of سيار+ت+ه give the cut ه, the `text` " +ه", and the `inner` ة.
    """

    def __init__(self, scheme: Scheme, chain: Chain, is_prefix: bool, most: int) -> None:
        inward = list(chain.affixes) if is_prefix else list(reversed(chain.affixes))
        count = 0
        while count < most and inward[count].kind in scheme.cut:
            count += 1
        forms = [affix.written for affix in inward]
        # A spelling is restored only at a cut.
        for position in range(min(count + 1, len(inward)) if count else 0):
            if scheme.restores(inward[position].rewrite):
                forms[position] = inward[position].form
        self.cuts: list[tuple[str, Affix]] = [
            (forms[position], inward[position]) for position in range(count) if forms[position]
        ]
        self.bare = 0 < count == len(inward)  # the cut is at the stem itself
        if is_prefix:
            self.inner = "".join(forms[count:])
            self.text = "".join([form + scheme.after_prefix for form, _ in self.cuts])
        else:
            self.cuts.reverse()
            self.inner = "".join(reversed(forms[count:]))
            self.text = "".join([scheme.before_suffix + form for form, _ in self.cuts])
        self.length = sum([len(affix.written) for _, affix in self.cuts])


class Printer:
    def __init__(self, grammar: Grammar, scheme: Scheme, keep_marks: bool = False) -> None:
        self.scheme = scheme
        self.keep_marks = keep_marks
        self.alphabet = grammar.alphabet
        self.restored = frozenset([r.name for r in grammar.rewrites if scheme.restores(r.name)])
        # Two slots a chain: as usual, and with its innermost affix left on the stem.
        self.heads: list[Side | None] = [None] * (2 * len(grammar.prefixes))
        self.tails: list[Side | None] = [None] * (2 * len(grammar.suffixes))
        self.uncut: dict[int, set[str]] = {}
        for word in scheme.whole:
            first, second = self.alphabet.fold(word).split()
            affix, stem = (first, second) if first.endswith("#") else (second, first)
            self.uncut.setdefault(hashing.text_hash(stem), set()).add(affix)

    def _side(self, reading: Reading, is_prefix: bool) -> Side:
        chain = reading.prefix if is_prefix else reading.suffix
        sides = self.heads if is_prefix else self.tails
        kept = 0
        if chain.size and reading.stem_key in self.uncut and chain.innermost is not None:
            form = self.alphabet.fold(chain.innermost.form)
            kept = int((form + "#" if is_prefix else "+" + form) in self.uncut[reading.stem_key])
        side = sides[2 * chain.index + kept]
        if side is None:
            side = Side(self.scheme, chain, is_prefix, chain.size - kept)
            sides[2 * chain.index + kept] = side
        return side

    def _core(self, reading: Reading, head: Side, tail: Side) -> str:
        """The piece that holds the stem."""
        at_cut = tail.bare if reading.suffix.size else head.bare
        if reading.rewrite is not None and at_cut and reading.rewrite.name in self.restored:
            return head.inner + reading.stem() + tail.inner
        return head.inner + reading.written_stem() + tail.inner

    def text(self, reading: Reading) -> str:
        """The word with its markers."""
        if reading.printer is not self:
            reading.printed = self.render(reading, " ", " ")
            reading.printer = self
        return reading.printed

    def render(self, reading: Reading, before: str, after: str) -> str:
        """As `text`, between two given characters."""
        head, tail = self._side(reading, True), self._side(reading, False)
        lead, core, trail = head.text, self._core(reading, head, tail), tail.text
        if self.keep_marks and reading.word.marks is not None:
            forms = self.forms(reading)
            count = len(head.cuts)
            lead = "".join([form + self.scheme.after_prefix for form in forms[:count]])
            core = forms[count]
            trail = "".join([self.scheme.before_suffix + form for form in forms[count + 1 :]])
        if reading.literal:
            core = self.scheme.escape(core, " " if lead else before, after)
        return lead + core + trail

    def forms(self, reading: Reading) -> list[str]:
        return [piece[0] for piece in self.pieces(reading)]

    def pieces(self, reading: Reading) -> list[Piece]:
        head, tail = self._side(reading, True), self._side(reading, False)
        found: list[Piece] = []
        _append_cuts(found, head, 0)
        end = len(reading.word.letters) - tail.length
        found.append((self._core(reading, head, tail), "stem", head.length, end))
        _append_cuts(found, tail, end)
        if self.keep_marks and reading.word.marks is not None:
            return [_with_marks(piece, reading.word.letters, reading.word.marks) for piece in found]
        return found


def _append_cuts(found: list[Piece], side: Side, start: int) -> None:
    for form, affix in side.cuts:
        end = start + len(affix.written)
        found.append((form, affix.kind, start, end))
        start = end


def _with_marks(piece: Piece, letters: str, marks: list[str]) -> Piece:
    """Put the typed marks back on a form, which may have gained letters at either end."""
    form, kind, start, end = piece
    written = letters[start:end]
    # Letters gained at the front, the article's, leave the written ones at an offset.
    offset = longest = 0
    for shift in range(len(form) - len(written) + 1):
        shared = len(commonprefix([form[shift:], written]))  # noqa: RUF071
        if shared > longest:
            offset, longest = shift, shared
    marked = list(form)
    for position in range(len(written)):
        marked[min(position + offset, len(form) - 1)] += marks[start + position]
    return "".join(marked), kind, start, end
