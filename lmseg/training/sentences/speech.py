"""Makes text that is more like speech out of written text.

Written Arabic has long sentences, and begins most with و or ف. Talks have short ones that follow each
other with no conjunction, which a model would otherwise seldom see.
"""

import numpy as np
from numpy.typing import NDArray

from lmseg.sentences import transcript
from lmseg.sentences.types import WordTypes
from lmseg.training.sentences.clusters import column

TYPICAL_LENGTH = 12  # words; the chance that a sentence is picked falls by a factor of e with each
MOST_FORMAL = 0.36  # the share of a picked sentence's words that have the article or a feminine ending
DROPPED = {transcript.PAUSE: 0.4, transcript.STOP: 0.7}  # how often a conjunction after the mark goes


def spliced(
    types: WordTypes, rows: NDArray[np.int32], marks: NDArray[np.uint8], generator: np.random.Generator
) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """Short, informal sentences, end to end, with many of their conjunctions dropped."""
    lasts = np.flatnonzero(marks >= transcript.STOP)
    lengths = np.diff(lasts, prepend=-1)
    formal = np.add.reduceat(column(types, "formal").astype(np.int32)[rows], lasts - lengths + 1)
    picked = (marks[lasts] == transcript.STOP) & (formal < MOST_FORMAL * lengths)
    picked &= lengths < TYPICAL_LENGTH * (0.7 + generator.standard_exponential(len(lasts)))
    kept = np.repeat(picked, lengths)
    rows, marks = rows[kept], marks[kept]
    chances = np.array([DROPPED.get(mark, 0) for mark in range(transcript.EDGE)])[np.roll(marks, 1)]
    dropped = (generator.random(len(rows)) < chances) & (column(types, "conjunction")[rows] > 0)
    joined, places = np.unique(rows[dropped], return_inverse=True)
    bare = [types.add(types.letters[row][1:] or "x") for row in joined.tolist()]
    rows[dropped] = np.array(bare, np.int32)[places]
    return rows, marks
