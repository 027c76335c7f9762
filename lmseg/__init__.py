"""Arabic word segmentation with a morpheme language model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lmseg.checkout import package_path

__path__ = package_path(list(__path__))

if TYPE_CHECKING:
    from lmseg.engine import Engine, load
    from lmseg.errors import LmsegError
    from lmseg.segmenter.result import Segmentation
    from lmseg.text.words import Morpheme, Word

__version__ = "0.1.0"
__all__ = ["Engine", "LmsegError", "Morpheme", "Segmentation", "Word", "load"]
_MODULES = {
    "Engine": "engine",
    "LmsegError": "errors",
    "Morpheme": "text.words",
    "Segmentation": "segmenter.result",
    "Word": "text.words",
    "load": "engine",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `lmseg --help` does not wait for numpy."""
    if name not in _MODULES:
        raise AttributeError(f"module 'lmseg' has no attribute {name!r}")
    return getattr(import_module(f"lmseg.{_MODULES[name]}"), name)
