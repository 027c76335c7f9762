"""Fits the map from the model's probabilities to how often it is right."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmseg.evaluation.segmenter import Gold, judge
from lmseg.model.store import Part
from lmseg.segmenter.part import MARGINS, Segmenter
from lmseg.segmenter.views import log_odds
from lmseg.training.recipe import Corpus

UNCHANGED = [1.0, 0.0]


def _fit(odds: NDArray[Any], right: NDArray[Any]) -> list[float]:
    """Logistic regression on the log odds, by damped Newton steps, drawn slightly toward no change."""
    inputs = np.stack([odds, np.ones(len(odds))], axis=1)
    line = np.zeros(2)
    for _ in range(60):
        predicted = 1 / (1 + np.exp(-inputs @ line))
        gradient = inputs.T @ (right - predicted) - (line - UNCHANGED)
        curvature = (inputs.T * (predicted * (1 - predicted))) @ inputs + np.eye(2)
        line += 0.5 * np.linalg.solve(curvature, gradient)
    return [round(float(value), 2) for value in line]


def calibrate(part: Part, corpora: list[Corpus]) -> Part:
    """Without held-out corpora, the confidence is the model's own probability."""
    lines = dict.fromkeys(MARGINS, UNCHANGED)
    if corpora:
        segmenter = Segmenter(part)
        golds = [Gold.read(segmenter, c.path, c.scheme, c.encoding, c.buckwalter) for c in corpora]
        for scorer in MARGINS:
            verdicts = [each for gold in golds for each in judge(segmenter.decoder(scorer), gold)]
            odds = np.array([log_odds(each.probability) for each in verdicts])
            lines[scorer] = _fit(odds, np.array([each.right for each in verdicts], float))
    return Part({**part.about, "calibration": lines}, part.arrays)
