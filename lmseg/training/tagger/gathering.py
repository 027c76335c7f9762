"""Gathers what a tagger is taught from each decision: the guides' examples, and the memory's."""

from collections import Counter, defaultdict

from lmseg.tagger.layout import EXACT, TAG, TRANSIENT
from lmseg.tagger.part import Knowledge, Workshop
from lmseg.tagger.sheet import cell_of
from lmseg.training.tagger.guides import Course
from lmseg.training.tagger.lessons import Decision
from lmseg.training.tagger.profiles import OPEN
from lmseg.training.tagger.weights import Examples, Numbering, feature_weights, table_of

GUIDE_FOLDS = 3
KNOWN, UNKNOWN, CONTEXTS, EXCEPTIONS = "known", "unknown", "exception", "exceptions"


def _features(knowledge: Knowledge, layer: str, base: str) -> list[str]:
    key = base if layer == TAG or base == CONTEXTS else "feature"
    return list(knowledge.rules["memory"][knowledge.settings["memory"]][key].split())


class Courses(dict[str, Course]):
    """Those of the guides that the memory consults, for a corpus of about `size` tokens."""

    def __init__(self, workshop: Workshop, size: int) -> None:
        for name in (TAG, "feature"):
            used = {slot for base in (KNOWN, UNKNOWN) for slot in _features(workshop.knowledge, name, base)}
            if used.intersection(TRANSIENT[1:]) and sum(workshop.heads(name)):
                self[name] = Course(name, workshop.templates(name), workshop.heads(name), size)
        self.last: object = None

    def note(self, decision: Decision) -> None:
        decider, lesson, layer, _, _, right = decision
        name = "feature" if layer.number else TAG
        if name in self:
            place = name, id(lesson), decider.token()
            if place != self.last:  # a token's features share one example
                self.last = place
                self[name].add(decider.context, lesson.fold % GUIDE_FOLDS, lesson.weight)
            self[name].label(max(layer.number - 1, 0), right)


class Experience:
    """Counts examples by layer and base. All CONTEXTS give the weights for the EXCEPTIONS among them."""

    def __init__(self, workshop: Workshop) -> None:
        self.knowledge, self.rules = workshop.knowledge, workshop.rules
        self.features = {
            (layer, base): _features(self.knowledge, layer, base)
            for layer in workshop.layout.layers
            for base in (KNOWN, UNKNOWN, CONTEXTS)
        }
        self.slots = {
            place: [workshop.layout.slot(slot, place[0]) for slot in slots]
            for place, slots in self.features.items()
        }
        self.exact = list(map(workshop.layout.slot, EXACT))
        self.examples: defaultdict[tuple[str, str], Examples] = defaultdict(Counter)
        self.record = {name: [0, 0] for name in self.rules.names}  # firings and misses

    def note(self, decision: Decision) -> None:
        decider, _, layer, rule, chose, right = decision
        name, context = layer.name, decider.context
        decider.base(layer)
        base = KNOWN if layer.number or decider.is_known() else UNKNOWN
        self.examples[name, base][*context.gather(self.slots[name, base]), right] += 1
        cells = context.gather(self.slots[name, CONTEXTS])
        self.examples[name, CONTEXTS][*cells, right] += 1
        if rule < 0:
            return
        record = self.record[self.rules.names[rule]]
        record[0] += 1
        if chose != right:
            record[1] += 1
            # A miss shows that its word was not settled as the rule has it.
            for place, feature in enumerate(self.features[name, CONTEXTS]):
                if feature == "settled" and cells[place] == cell_of(layer.labels[chose]):
                    cells[place] = cell_of(OPEN)
            self.examples[name, EXCEPTIONS][*context.gather(self.exact), *cells, right] += 1

    def store(self, numbering: Numbering) -> None:
        knowledge = self.knowledge
        knowledge.about["record"] = self.record
        for (layer, base), counted in self.examples.items():
            if base == CONTEXTS:
                continue
            place = layer, CONTEXTS if base == EXCEPTIONS else base
            features = self.features[place]
            weights = feature_weights(table_of(self.examples[place]), knowledge.settings["weighting"])
            if base == EXCEPTIONS:
                # Until it is tuned, the threshold asks only that the first feature match.
                knowledge.thresholds[layer] = round(sum(weights[1:]) + 1e-6, 8)
                features, weights = [*EXACT, *features], [*EXACT.values(), *weights]
            knowledge.bases.setdefault(layer, {})[base] = numbering.instances(
                table_of(counted), features, weights
            )
