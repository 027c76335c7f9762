"""A tagger with its output settings: from a segmenter's passages to tokens and text."""

from collections.abc import Sequence

from lmseg.segmenter.passage import Passage
from lmseg.segmenter.views import Viewer
from lmseg.tagger.result import Token
from lmseg.tagger.tagger import Analysis, Tagger
from lmseg.tagger.tagsets import Tagset
from lmseg.text.buffer import Buffer
from lmseg.text.table import Label, Table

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

    def label(self, analysis: Analysis, form: str) -> Label:
        """`form` is in Arabic script."""
        return self._name(analysis, form), analysis.tag if self.is_universal else "", analysis.features

    def tokens(self, typed: list[str], words: list[Sequence[str]]) -> list[Token]:
        """Tag one sentence. `words` holds the `typed` tokens in Arabic script."""
        self.tagger.load(words)
        analyses, start = self.tagger.decide(True), 0
        found: list[Token] = []
        for word in words:
            for form in word:
                text = typed[len(found)]
                tag, upos, features = self.label(analyses[len(found)], form)
                values = text, self.viewer.in_script(form), start, start + len(text), tag, upos, features
                found.append(_new(Token, values))
                start += len(text) + 1
        return found

    def table(self, passage: Passage, ends: list[int], source: str, offset: int) -> Table:
        forms, analyses = self.tagger.passage(passage, ends, True)
        table, labels = self.viewer.table(passage, source, offset), []
        for place in range(len(forms)):
            if (analysis := analyses[place]) is not None:
                labels.append(self.label(analysis, forms[place]))
        table.labels = labels
        return table


def tokens_of(table: Table) -> list[Token]:
    assert table.labels is not None
    found: list[Token] = []
    for number in range(len(table.cuts)):
        cut, start = table.cuts[number], table.starts[number]
        for text, form, _, left, right in cut.pieces:
            tag, upos, features = table.labels[len(found)]
            found.append(_new(Token, (text, form, start + left, start + right, tag, upos, features)))
    return found
