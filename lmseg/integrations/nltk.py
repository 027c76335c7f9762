"""NLTK's tokenizer, tagger and stemmer interfaces."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Unpack

from nltk.stem.api import StemmerI
from nltk.tag.api import TaggerI
from nltk.tokenize.api import TokenizerI

from lmseg.engine import Engine, load
from lmseg.tagger.engine import Choices

CACHED_STEMS = 250_000


class Tokenizer(TokenizerI):  # type: ignore[misc]
    """The pieces of the engine's scheme, without markers. The default, `ud`, is what `Tagger` expects."""

    def __init__(self, engine: Engine | None = None) -> None:
        self.engine = engine or load(scheme="ud")

    def tokenize(self, s: str) -> list[str]:
        return self.engine.pieces(s).forms

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        """Where each token is typed. Its spelling there may differ: سيارت for سيارة."""
        _, starts, ends = self.engine.pieces(s)
        return zip(starts, ends, strict=True)


class Tagger(TaggerI):  # type: ignore[misc]
    """Tags a sentence whose clitics are cut. The choices are those of `Engine.tag`."""

    def __init__(self, engine: Engine | None = None, **choices: Unpack[Choices]) -> None:
        self.engine = engine or load()
        self.choices = choices

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        return [(token.text, token.tag) for token in self.engine.tag_tokens(tokens, **self.choices)]


class Stemmer(StemmerI):  # type: ignore[misc]
    """Stems a word on its own. With `fold`, spellings that writers confuse give one stem."""

    def __init__(self, engine: Engine | None = None, fold: bool = False) -> None:
        self.engine = stemming = engine or load()
        self.fold = fold
        self._stem = lru_cache(CACHED_STEMS)(lambda word: str(stemming.stem(word, fold=fold, context=False)))

    def stem(self, token: str) -> str:
        return self._stem(token)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.engine, self.fold)
