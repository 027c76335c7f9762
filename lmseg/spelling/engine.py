"""The engine's calls for orthography."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from lmseg.errors import LmsegError
from lmseg.morphology import rulebook
from lmseg.segmenter.engine import SegmentingEngine, require_text
from lmseg.spelling.result import Change, Standardization
from lmseg.text import buckwalter
from lmseg.text.passages import passages

if TYPE_CHECKING:
    from lmseg.spelling.part import Orthography
    from lmseg.spelling.speller import Speller

SURE = 0.9


class SpellingEngine(SegmentingEngine):
    @cached_property
    def _orthography(self) -> "Orthography":
        from lmseg.spelling.part import Orthography
        from lmseg.spelling.rules import overlay

        part = self.model.part("spelling")
        rules = overlay(part.about["rules"], rulebook.user_files(self.options.rules, "spelling"))
        return Orthography(part, self.segmenter.grammar, rules["keep"])

    def new_speller(self) -> "Speller":
        """A speller with a cache of its own."""
        return self._orthography.speller()

    @cached_property
    def _speller(self) -> "Speller":
        return self.new_speller()

    def _speller_opener(self) -> Callable[[], "Speller"] | None:
        return self.new_speller if "spelling" in self.model.manifest["parts"] else None

    def standardize(self, text: str, *, all: bool = False, threshold: float | None = None) -> Standardization:
        """Restore ا أ إ آ, final ي ى and final ه ة, where the model is sure.

        With `all`, every such letter is decided afresh, for text that is known to be collapsed.
        A letter changes only if its probability reaches `threshold`: 0.9, or 0 with `all`.
        """
        require_text(text, "standardize")
        least = (0 if all else SURE) if threshold is None else threshold
        if not 0 <= least <= 1:
            raise LmsegError(f"The threshold is {threshold}. Use 0 to 1.")
        changes = []
        for offset, part in passages(text):
            part, spans = self._prepare(part)
            with self._lock:
                edits = self._speller.edits(part, spans, all, least)
            for start, end, form, confidence in edits:
                start, end = start + offset, end + offset
                form = buckwalter.to_latin(form) if self._reads_latin else form
                changes.append(Change(text[start:end], form, start, end, confidence))
        return Standardization(text, tuple(changes))
