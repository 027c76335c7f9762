"""A spaCy tokenizer and tagger. spaCy imports this through entry points, so it loads the engine late."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

import lmseg

if TYPE_CHECKING:
    from lmseg.tagger.result import Token


class Tokenizer(DummyTokenizer):  # type: ignore[misc]
    """Tokens are slices of the text, with their forms in `norm_`. All its state is in the config."""

    def __init__(self, vocab: Vocab, engine: "lmseg.Engine") -> None:
        self.vocab = vocab
        self.engine = engine

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        norms: dict[int, str] = {}
        position = 0
        for form, start, end in [*zip(*self.engine.pieces(text), strict=True), ("", len(text), len(text))]:
            if start > position:  # a token owns one space after it, and any more make a token
                words.append(text[position:start])
                spaces.append(False)
                position = start
            if end > start:
                word, space = text[start:end], text[end : end + 1] == " "
                if form != word:
                    norms[len(words)] = form
                words.append(word)
                spaces.append(space)
                position = end + space
        doc = Doc(self.vocab, words, spaces)
        for number, form in norms.items():
            doc[number].norm_ = form
        return doc


class Tagger:
    """Tags the text itself, so it follows any tokenizer. A token of several pieces goes by its longest."""

    def __init__(self, engine: "lmseg.Engine", tagset: str, method: str) -> None:
        self.engine, self.tagset, self.method = engine, tagset, method

    def __call__(self, doc: Doc) -> Doc:
        tagged = self.engine.tag(doc.text, tagset=self.tagset, method=self.method)
        ends = [piece.end for piece in tagged]
        for token in doc:
            start, end = token.idx, token.idx + len(token)
            if piece := _longest(tagged, bisect_right(ends, start), end):
                token.tag_, token.pos_ = piece.tag, piece.upos
                token.set_morph(piece.feats)
            else:
                token.tag_, token.pos_ = ("_SP", "SPACE") if token.is_space else ("X", "X")
        return doc


def _longest(tagged: Sequence["Token"], first: int, end: int) -> "Token | None":
    """Of the pieces from `first` on that begin before the offset `end`."""
    best = None
    while first < len(tagged) and tagged[first].start < end:
        if best is None or len(tagged[first].form) > len(best.form):
            best = tagged[first]
        first += 1
    return best


@registry.tokenizers("lmseg.Tokenizer.v1")  # type: ignore[untyped-decorator]
def create_tokenizer(
    model: str | None = None,
    scheme: str = "ud",
    rules: str | None = None,
    lexicon: str | None = None,
    protect: Sequence[str] = (),
) -> Callable[[Language], Tokenizer]:
    engine = lmseg.load(model, scheme=scheme, rules=rules, lexicon=lexicon, protect=protect)
    return lambda nlp: Tokenizer(nlp.vocab, engine)


@Language.factory(  # type: ignore[untyped-decorator]
    "lmseg_tagger",
    default_config={"model": None, "tagset": "ud", "method": "hybrid"},
    assigns=["token.tag", "token.pos", "token.morph"],
)
def create_tagger(nlp: Language, name: str, model: str | None, tagset: str, method: str) -> Tagger:
    """With no model named, it shares the tokenizer's engine."""
    shared = model is None and isinstance(nlp.tokenizer, Tokenizer)
    return Tagger(nlp.tokenizer.engine if shared else lmseg.load(model), tagset, method)
