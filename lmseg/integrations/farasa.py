"""farasapy's segmenter and stemmer, with no Java."""

import sys

from lmseg.engine import Engine, load


class _Farasa:
    """Takes farasapy's arguments. They are about its Java process and disk cache, so none has an effect."""

    def __init__(
        self,
        interactive: bool = False,
        logging_level: str = "WARNING",
        binary_path: object = None,
        cache: bool = True,
        cache_dir: object = None,
        *,
        engine: Engine | None = None,
    ) -> None:
        self.engine = engine or load()

    def terminate(self) -> None:
        """There is no process to end."""

    def clear_cache(self) -> None:
        """Nothing is kept on disk."""


class FarasaSegmenter(_Farasa):
    def segment(self, text: str) -> str:
        return self.engine.decode(text, scheme="farasa").strip()

    def desegment(self, text: str, separator: str = " ") -> str:
        return self.engine.join(text.replace(separator, " "), scheme="farasa")


class FarasaStemmer(_Farasa):
    def stem(self, text: str) -> str:
        """Each word without its clitics and article. Farasa goes on to the lemma, and this does not."""
        return str(self.engine.stem(text, scheme="d3")).strip()


def replace_farasapy() -> None:
    """From now on, an import from `farasa.segmenter` or `farasa.stemmer` finds this module's classes."""
    sys.modules["farasa.segmenter"] = sys.modules["farasa.stemmer"] = sys.modules[__name__]
