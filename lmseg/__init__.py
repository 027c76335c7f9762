"""Arabic segmentation, tagging, stemming, spelling and sentence boundaries."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lmseg.checkout import package_path

__path__ = package_path(list(__path__))

if TYPE_CHECKING:
    from lmseg.engine import Engine, load
    from lmseg.errors import LmsegError
    from lmseg.segmenter.result import Segmentation
    from lmseg.segmenter.stems import Stems
    from lmseg.sentences.result import Sentence
    from lmseg.spelling.result import Change, Standardization
    from lmseg.tagger.result import Tagging, Token
    from lmseg.text.words import Morpheme, Pieces, Stem, Word

__version__ = "0.1.0"
__all__ = [
    "Change", "Engine", "LmsegError", "Morpheme", "Pieces", "Segmentation", "Sentence", "Standardization",
    "Stem", "Stems", "Tagging", "Token", "Word", "load",
]  # fmt: skip
_MODULES = {
    "engine": ("Engine", "load"),
    "errors": ("LmsegError",),
    "segmenter.result": ("Segmentation",),
    "segmenter.stems": ("Stems",),
    "sentences.result": ("Sentence",),
    "spelling.result": ("Change", "Standardization"),
    "tagger.result": ("Tagging", "Token"),
    "text.words": ("Morpheme", "Pieces", "Stem", "Word"),
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `lmseg --help` does not wait for numpy."""
    for module, names in _MODULES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"lmseg.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'lmseg' has no attribute {name!r}")
