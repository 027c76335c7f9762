"""A linear-chain CRF, by CRFsuite. An item is a list of the features that hold."""

from collections.abc import Callable, Iterable

import pycrfsuite

from lmseg.baselines.system import System
from lmseg.baselines.task import Rows

FILE = "model.crfsuite"


def train_crf(system: System, sequences: Iterable[tuple[Rows, list[str]]]) -> None:
    """The system's settings are `l1`, `l2` and `iterations`."""
    settings = system.settings
    parameters = {"c1": settings["l1"], "c2": settings["l2"], "max_iterations": settings["iterations"]}
    trainer = pycrfsuite.Trainer("lbfgs", parameters, verbose=False)
    for items, labels in sequences:
        trainer.append(items, labels)
    trainer.train(str(system.folder / FILE))


def open_crf(system: System) -> Callable[[Rows], list[str]]:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(system.folder / FILE))
    return tagger.tag  # type: ignore[no-any-return]
