"""Instances in TiMBL's format, and TiMBL as the classifier."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import regex

from lmseg.errors import LmsegError
from lmseg.tagger.decider import Decider
from lmseg.tagger.part import Knowledge

OPTIONS = {
    "gain-ratio": "-w1", "information-gain": "-w2", "overlap": "-mO", "mvdm": "-mM",
    "majority": "-dZ", "inverse": "-dID", "linear": "-dIL",
}  # fmt: skip
UNSEEN = "%unseen"


def _escaped(value: str) -> str:
    return regex.sub(r"[%\s\p{C}\\]", lambda found: f"%{ord(found[0]):04X}", value)


def instance_lines(knowledge: Knowledge, layer: str, base: str) -> Iterator[str]:
    """TiMBL's Columns format. An instance is repeated as often as it occurred."""
    stored = knowledge.bases.get(layer, {})
    if base not in stored:
        known = ", ".join(
            f"{each}/{name}" for each, name, _ in knowledge.each_base() if name.endswith("known")
        )
        raise LmsegError(f"The tagger has no base named {layer}/{base}. Use one of: {known}.")
    for *values, label, count in stored[base].rows.tolist():
        cells = [*(knowledge.names[value] for value in values), knowledge.labels[layer][label]]
        yield (" ".join(map(_escaped, cells)) + "\n") * count


def options(settings: dict[str, Any]) -> str:
    """TiMBL's options for the same classifier, or for IGTree if that is the `algorithm`."""
    chosen = " ".join(OPTIONS[settings[key]] for key in ("weighting", "metric", "votes"))
    algorithm = "-a1" if settings.get("algorithm") == "igtree" else "-a0"
    return f"-F Columns {algorithm} {chosen} -k{settings['k']}"


class Timbl:
    """Learns one base when first asked."""

    def __init__(self, knowledge: Knowledge, layer: str, base: str) -> None:
        try:
            import timblapi
        except ImportError:
            raise LmsegError(
                "The timbl classifier needs TiMBL. Install lmseg with its `timbl` extra."
            ) from None
        self.library, self.knowledge, self.place = timblapi, knowledge, (layer, base)
        self.numbers = {_escaped(label): number for number, label in enumerate(knowledge.labels[layer])}

    @cached_property
    def api(self) -> Any:
        api = self.library.TimblAPI(f"{options(self.knowledge.settings)} +vS", "")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "instances")
            with open(path, "w", encoding="utf-8") as stream:
                stream.writelines(instance_lines(self.knowledge, *self.place))
            if not api.learn(str(path)):
                raise LmsegError(
                    f"TiMBL could not learn the base {'/'.join(self.place)}. Use --classifier ib1."
                )
        return api

    def __call__(self, values: Sequence[int]) -> int:
        cells = [UNSEEN if value < 0 else _escaped(self.knowledge.names[value]) for value in values]
        _, label = self.api.classify(" ".join([*cells, "?"]))
        return self.numbers[label]


def hand_over(decider: Decider, knowledge: Knowledge) -> None:
    for layer in decider.layers:
        for name, base in (("known", layer.known), ("unknown", layer.unknown)):
            if base is not None and len(knowledge.labels[layer.name]) > 1:
                base.outside = Timbl(knowledge, layer.name, name)
