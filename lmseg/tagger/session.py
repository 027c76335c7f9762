"""A tagger with its output settings: from a segmenter's passages to tokens and text."""

from collections.abc import Sequence

from lmseg.segmenter.passage import Passage
from lmseg.segmenter.views import Viewer
from lmseg.tagger.result import Token
from lmseg.tagger.tagger import Analysis, Tagger
from lmseg.tagger.tagsets import Tagset
from lmseg.text.buffer import Buffer
from lmseg.text.words import Word

_new = tuple.__new__


class Session:
    """`is_universal` says that the tagger's own tags are UPOS."""

    def __init__(self, tagger: Tagger, tagset: Tagset, viewer: Viewer, is_universal: bool) -> None:
        self.tagger = tagger
        self.tagset = tagset
        self.is_plain: bool = tagset.is_plain
        self.viewer = viewer
        self.is_universal = is_universal

    def _name(self, analysis: Analysis, form: str) -> str:
        return analysis.tag if self.is_plain else self.tagset.name(analysis, form)

    def text(self, passage: Passage, ends: list[int], with_features: bool) -> str:
        """Tokens as form/TAG, or form/TAG|Name=Value. Features are decided only if they are printed."""
        forms, analyses = self.tagger.passage(passage, ends, with_features or not self.is_plain)
        output, in_line = Buffer(16 * len(forms)), False
        for place in range(len(forms)):
            analysis, form = analyses[place], forms[place]
            if in_line and analysis is not None:
                output.add(ord(" "))
            output.add_text(self.viewer.in_script(form))
            in_line = analysis is not None
            if analysis is not None:
                output.add(ord("/"))
                output.add_text(self._name(analysis, form))
                if with_features and analysis.features:
                    output.add(ord("|"))
                    output.add_text(analysis.features)
        return output.text()

    def token(self, text: str, form: str, start: int, end: int, analysis: Analysis) -> Token:
        """`form` is in Arabic script."""
        upos = analysis.tag if self.is_universal else ""
        values = (
            text,
            self.viewer.in_script(form),
            start,
            end,
            self._name(analysis, form),
            upos,
            analysis.features,
        )
        return _new(Token, values)

    def words(
        self, passage: Passage, ends: list[int], source: str, offset: int
    ) -> list[tuple[Word, Sequence[Token]]]:
        forms, analyses = self.tagger.passage(passage, ends, True)
        found: list[tuple[Word, Sequence[Token]]] = []
        place = 0
        for word in self.viewer.words(passage, source, offset):
            tokens = []
            for text, _, _, start, end in word.morphemes:
                while (analysis := analyses[place]) is None:
                    place += 1
                tokens.append(self.token(text, forms[place], start, end, analysis))
                place += 1
            found.append((word, tokens))
        return found
