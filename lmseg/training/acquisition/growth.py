"""Makes the next segmenter from the seed and all that has been harvested."""

from collections.abc import Collection
from typing import Any

import numpy as np

from lmseg.lm.counts import NgramCounts, Table, add_tables
from lmseg.lm.estimate import estimate
from lmseg.lm.tokens import UNKNOWN
from lmseg.model.store import Arrays, Part
from lmseg.training.acquisition.filters import seed_frequencies
from lmseg.training.acquisition.harvest import Harvest
from lmseg.training.acquisition.plan import Plan
from lmseg.training.raw import commonest, evidence_arrays, stored_words


def _evidence(seed: Part, words: Table) -> Arrays:
    """The seed's evidence with the new words, kept on the scale that its weights were learnt for."""
    old = stored_words(seed.arrays)
    if not len(old.keys):
        return {}
    keys, counts = add_tables([old, words])
    scale = min(2 * old.counts.sum() / counts.sum(), 1)
    total = Table(keys, np.rint(counts * scale).astype(np.int64))
    most = 2 * max(len(old.keys), seed.about["settings"]["most_words"])
    return evidence_arrays(commonest(total.where(total.counts >= old.counts.min()), most))


def _retrained(base: Part, counts: NgramCounts) -> Arrays:
    return {**base.arrays, **estimate(counts, base.about["settings"]["smoothing"], seed_frequencies(base))}


def grow(seed: Part, harvest: Harvest, accepted: Collection[str], plan: Plan, record: dict[str, Any]) -> Part:
    """A stem that is not accepted counts as an unknown one, which teaches where those stand."""
    counts = NgramCounts.of_model(seed.arrays)
    known = {*counts.tokens, *accepted}
    raw = harvest.ngrams.renamed(lambda t: UNKNOWN if t in harvest.examples and t not in known else t)
    arrays = _retrained(seed, counts.plus(raw.pruned(plan.most_ngrams)))
    if plan.update_evidence:
        arrays |= _evidence(seed, harvest.words)
    return Part({**seed.about, "acquisition": record}, arrays)


def without(part: Part, struck: Collection[str]) -> Part:
    counts = NgramCounts.of_model(part.arrays).renamed(lambda token: UNKNOWN if token in struck else token)
    return Part(part.about, _retrained(part, counts))
