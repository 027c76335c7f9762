"""What `Engine.tag` returns."""

from typing import NamedTuple


class Token(NamedTuple):
    """A word, or one of its clitics. `text` is the source from `start` to `end`; `form` is what prints.

    `tag` is in the chosen tagset. `upos` and `feats` are as in CoNLL-U, and empty where there are none.
    """

    text: str
    form: str
    start: int
    end: int
    tag: str
    upos: str
    feats: str

    @property
    def features(self) -> dict[str, str]:
        return dict(pair.partition("=")[::2] for pair in self.feats.split("|") if pair)


class Tagging(tuple[Token, ...]):
    """The tokens of a text. `str()` gives them as form/TAG."""

    def __str__(self) -> str:
        return " ".join(f"{token.form}/{token.tag}" for token in self)

    def __repr__(self) -> str:
        return f"<Tagging {str(self)!r}>"

    def _repr_html_(self) -> str:
        from lmseg.formats.notebook import html_table

        rows = ((token.form, token.tag, token.feats) for token in self)
        return html_table(("Token", "Tag", "Features"), rows, len(self))
