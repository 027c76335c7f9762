"""Tunes how close a token must be to a stored exception, for the memory to decide it again."""

from collections import Counter, defaultdict
from itertools import accumulate

from lmseg.tagger.conventions import GoldSentence
from lmseg.tagger.decider import Layer
from lmseg.tagger.memory import UNIT
from lmseg.tagger.part import FARTHEST_EXCEPTION, Workshop

TOLERANCE = 0.0003  # the accuracy that may be given up for fewer searches


def tuned_thresholds(workshop: Workshop, sentences: list[GoldSentence]) -> dict[str, float]:
    """For each layer, the threshold that is most accurate, or nearly so with fewer searches."""
    tagger = workshop.tagger("hybrid")
    decider = tagger.decider
    gains: defaultdict[str, Counter[int]] = defaultdict(Counter)  # from searching, at each distance
    totals = Counter[str]()

    def watch(layer: Layer, rule: int, label: int) -> int:
        base = decider.base(layer)
        if rule < 0 or layer.exceptions is None or base is None:
            return label
        token, recalled = tokens[decider.token()], base.answer(decider.context, False)
        layer.exceptions.ask(decider.context)
        nearest = layer.exceptions.memory.neighbours(FARTHEST_EXCEPTION)
        if token.sure and layer.name in token.labels and nearest:
            right = token.labels[layer.name]
            totals[layer.name] += 1
            gains[layer.name][nearest[0][0]] += (layer.labels[recalled] == right) - (
                workshop.rules.labels[rule] == right
            )
        return recalled if nearest else label

    decider.watcher = watch
    for sentence in sentences:
        tokens = sentence.tokens
        tagger.load(sentence.forms)
        tagger.decide(True)
    tuned = {}
    for name, by_distance in gains.items():
        distances = sorted(by_distance)
        sums = list(accumulate(by_distance[distance] for distance in distances))
        enough = next(n for n, total in enumerate(sums) if total >= max(sums) - TOLERANCE * totals[name])
        # Up to the next distance that the sentences had, nothing changes on them.
        following = distances[enough + 1] if enough + 1 < len(distances) else distances[enough] + UNIT
        tuned[name] = round(max(distances[enough], following - UNIT // 10_000) / UNIT + 1e-8, 8)
    return tuned
