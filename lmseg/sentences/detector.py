"""A model's sentences part, ready to find boundaries where there is no punctuation."""

import numpy as np
from numpy.typing import NDArray

from lmseg.lm.index import gathered
from lmseg.model.store import Arrays, Part
from lmseg.segmenter.part import Segmenter
from lmseg.sentences import transcript
from lmseg.sentences.machine import Machine
from lmseg.sentences.splitter import Splitter
from lmseg.sentences.styles import Styles
from lmseg.sentences.transcript import Transcript
from lmseg.sentences.types import WordTypes
from lmseg.sentences.windows import Cuts
from lmseg.text.protection import Spans

CACHED_TYPES = 250_000
TABLES = ("weights", "stops", "vectors")  # stored as bytes, each with a scale
USUAL = 0.12  # the share of gaps that have a mark
CROWDING = np.array([0.3] * 4 + [0] + [0.3] * 4)  # it reaches no further than the edge between documents


def unpacked(part: Part) -> Arrays:
    """The arrays, with every weight as a float that may be changed."""
    tables = {name: part.arrays[name] * np.float32(part.about["scales"][name]) for name in TABLES}
    return {**part.arrays, **gathered(tables), "pairs": part.arrays["pairs"].copy()}


def spread(chances: NDArray[np.float64], inside: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Lower the odds of a gap whose neighbours are likely boundaries, and raise those of a lone one."""
    reach = len(CROWDING) // 2
    crowding = np.convolve((chances - USUAL) * inside, CROWDING)[reach:-reach]
    moved: NDArray[np.float64] = chances / (chances + (1 - chances) * np.exp(crowding))
    return moved


class Detector:
    """Not safe to share between threads."""

    def __init__(self, part: Part, segmenter: Segmenter, splitter: Splitter) -> None:
        self.splitter = splitter
        self.types = WordTypes(segmenter, part.about["probes"], part.arrays)
        self.styles = Styles(self.types, part.arrays["genres"])
        self.machine = Machine(self.types, unpacked(part))

    def cuts(self, text: str, protected: Spans, stops_only: bool, threshold: float, join_lines: bool) -> Cuts:
        """Where the text has punctuation after all, that decides."""
        if len(self.types.letters) > CACHED_TYPES:
            self.types.clear()
        read = Transcript(self.splitter, self.types)
        read.read(text, protected, join_lines)
        rows, marks, ends = read.rows.data, read.marks, read.ends
        if not rows:
            return []
        chances, stops = self.machine.probabilities(rows, self.styles.find(rows).data, stops_only)
        chances = spread(chances, marks != transcript.EDGE) * stops
        chances[(marks == transcript.STOP) | (marks == transcript.EDGE)] = 1
        chances[marks == transcript.PAUSE] = not stops_only
        chosen = (chances >= threshold) & (ends > 0)
        return list(zip(ends[chosen].tolist(), chances[chosen].tolist(), strict=True))
