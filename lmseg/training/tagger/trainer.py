"""Trains a tagger: runs the rules, stores their misses, and fills the memory.

Each fold of the corpus is described as if the others were all that had been seen. So its rare words
are unknown, and the guide's guesses are as fallible as they will be on new text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.model.store import Arrays, Model, Part
from lmseg.morphology import rulebook
from lmseg.tagger import decider as deciding
from lmseg.tagger import rulefiles
from lmseg.tagger.bases import Vocabulary
from lmseg.tagger.conventions import OWN, Convention, GoldSentence
from lmseg.tagger.layout import EDGE, EXACT, TAG, TRANSIENT, USAGE_LEVELS
from lmseg.tagger.part import Knowledge, Workshop
from lmseg.tagger.sheet import cell_of
from lmseg.training.recipe import Recipe
from lmseg.training.tagger import completion, profiles
from lmseg.training.tagger.corpora import Source, read_source, token_scheme
from lmseg.training.tagger.guesser import train_guesser
from lmseg.training.tagger.guides import Course
from lmseg.training.tagger.lessons import FOLDS, Decision, Lesson, follow, lessons_of
from lmseg.training.tagger.thresholds import tuned_thresholds
from lmseg.training.tagger.translation import translated
from lmseg.training.tagger.usage import usage_arrays
from lmseg.training.tagger.weights import Examples, Numbering, feature_weights, table_of

GUIDE_FOLDS = 3
LENT = ("guesser_weights", "usage_keys", "usage_chosen")


def train_tagger(engine: Engine, recipe: Recipe, report: Callable[[str], None], **settings: Any) -> Part:
    """`settings` may name the `memory`, and override its `weighting`, `metric`, `k` and `votes`."""
    return Trainer(engine, recipe, report, settings).train()


class Trainer:
    """The engine lends its segmenter, and its tagger's guesser if the recipe has no lexicon to teach one."""

    def __init__(
        self, engine: Engine, recipe: Recipe, report: Callable[[str], None], settings: dict[str, Any]
    ) -> None:
        rules = rulefiles.overlay(
            rulefiles.default_rules(), rulebook.user_files(engine.options.rules, "tagger")
        )
        name, segmenter = settings.get("memory", "default"), engine.segmenter
        if name not in rules["memory"]:
            raise LmsegError(f"No memory is named {name!r}. Use one of: {', '.join(rules['memory'])}.")
        settings = (
            {"memory": name}
            | {key: rules["memory"][name][key] for key in (*rulefiles.CHOICES, "k")}
            | settings
        )
        if not recipe.corpus:
            raise LmsegError("Nothing to train on. Name a tagged corpus, or a recipe that has one.")
        self.engine, self.recipe, self.report = engine, recipe, report
        self.sources = [read_source(corpus, report) for corpus in recipe.corpus]
        own = [source.corpus.path for source in self.sources if source.convention == OWN]
        if own and len(own) < len(self.sources):
            raise LmsegError(
                f"{own[0]}: its tags are not UPOS, as another corpus's are. Name its convention."
            )
        scheme = token_scheme(self.sources[0], segmenter.grammar)
        self.knowledge = Knowledge(rules, settings | {"scheme": scheme, "tags": OWN if own else "ud"})
        self.knowledge.about = {"licence": recipe.licence, "sources": recipe.sources()}
        self.workshop = Workshop(self.knowledge, segmenter, engine.schemes)
        self.values = {
            cell_of(text): text for text in (EDGE, *deciding.MARGINS, *map(str, range(USAGE_LEVELS)))
        }
        self.numbering = Numbering(self.knowledge.names, self.values)
        self._find_guesser(engine.model)
        inventory, columns = (
            self.workshop.inventory(Vocabulary([]), self.values),
            self.workshop.layout.columns,
        )
        self.ask = cache(lambda form, name: inventory.attribute(form, columns[name]))

    def _find_guesser(self, model: Model) -> None:
        knowledge, rules = self.knowledge, self.knowledge.rules
        if self.recipe.lexicon:
            self.report("Learning to guess at words")
            knowledge.arrays["guesser_weights"] = train_guesser(self.workshop, self.recipe)
        elif "guesser_weights" in model.manifest["parts"].get("tagger", {}).get("arrays", ()):
            base = Knowledge.of(model.part("tagger"))
            knowledge.arrays |= {name: base.arrays[name] for name in LENT if name in base.arrays}
            rules["guide"] = rules["guide"] | {"guesser": base.rules["guide"]["guesser"]}
            rules["sign"] = base.rules["sign"] | rules["sign"]
            knowledge.about["sources"] += [s for s in base.about["sources"] if s["use"] in ("raw", "lexicon")]
            self.workshop = Workshop(knowledge, self.workshop.segmenter, self.workshop.schemes)

    def _read(self, source: Source) -> list[GoldSentence]:
        sentences = Convention(source.convention, self.knowledge.rules, self.workshop.describer).read(
            source.sentences
        )
        if source.convention != OWN:
            completion.find_names(sentences, self.ask)
            completion.infer_features(sentences, self.ask)
        return sentences

    def train(self) -> Part:
        knowledge = self.knowledge
        lessons = [
            lesson
            for source in self.sources
            for lesson in lessons_of(self._read(source), source.corpus.weight)
        ]
        dev = [s for corpus in self.recipe.calibration for s in self._read(read_source(corpus, self.report))]
        if knowledge.settings["tags"] == OWN:
            knowledge.rules = translated(self.workshop, [lesson.sentence for lesson in lessons])
            self.workshop = Workshop(knowledge, self.workshop.segmenter, self.workshop.schemes)
        self.report(f"Counting {sum(len(each.sentence.tokens) for each in lessons):,} tokens")
        whole, folds = self._count(lessons)
        courses = self._courses(lessons, folds)
        self.report("Running the rules, and filling the memory")
        self._remember(lessons, folds, courses)
        knowledge.arrays |= whole | {f"{name}_weights": course.learn() for name, course in courses.items()}
        knowledge.thresholds |= tuned_thresholds(self.workshop, dev)
        return knowledge.part()

    def _count(self, lessons: list[Lesson]) -> tuple[Arrays, list[Arrays]]:
        """The lexicons of the whole corpus, and those without each fold."""
        counts, parts = profiles.new_counts(), [profiles.new_counts() for _ in range(FOLDS)]
        found: defaultdict[str, Counter[str]] = defaultdict(Counter)
        events = Counter(
            (lesson.fold, token.form, token.sure, tuple(token.labels.items()))
            for lesson in lessons
            for token in lesson.sentence.tokens
            if not lesson.is_copy
        )
        for (fold, form, sure, labels), count in events.items():
            for key in profiles.KEYS:
                entries = counts[key][self.ask(form, key)], parts[fold][key][self.ask(form, key)]
                for layer, label in labels:
                    if sure if layer == TAG else key == "word":
                        found[layer][label] += count
                        for entry in entries:
                            entry[layer][label] += count
        self.knowledge.labels = {layer: sorted(labels) for layer, labels in found.items()}
        if self.recipe.raw and self.knowledge.settings["tags"] != OWN:
            self.report("Reading how words are used in raw text")
            tags = {word: layers[TAG] for word, layers in counts["word"].items()}
            self.knowledge.arrays |= usage_arrays(self.engine, self.recipe.raw, tags, self.ask)
        least = {layer: profiles.enough(counts["word"], layer) for layer in self.workshop.layout.layers}
        folds = [profiles.lexicon_arrays(counts, least, self.numbering, part) for part in parts]
        return profiles.lexicon_arrays(counts, least, self.numbering), folds

    def _follow(
        self, lessons: list[Lesson], fold: int, lexicons: Arrays, note: Callable[[Decision], None]
    ) -> None:
        self.knowledge.arrays |= lexicons
        tagger = self.workshop.tagger("rules", values=self.values)
        follow(tagger, [lesson for lesson in lessons if lesson.fold == fold], note)

    def _features(self, layer: str, base: str) -> list[str]:
        key = base if layer == TAG or base == "exception" else "feature"
        return list(self.knowledge.rules["memory"][self.knowledge.settings["memory"]][key].split())

    def _courses(self, lessons: list[Lesson], folds: list[Arrays]) -> dict[str, Course]:
        """The examples of the guides that the memory consults."""
        workshop, courses = self.workshop, {}
        size = sum(len(lesson.sentence.tokens) for lesson in lessons)
        for name in (TAG, "feature"):
            used = {*self._features(name, "known"), *self._features(name, "unknown")}
            if used.intersection(TRANSIENT[1:]) and sum(workshop.heads(name)):
                courses[name] = Course(name, workshop.templates(name), workshop.heads(name), size)
        last: list[object] = []

        def note(decision: Decision) -> None:
            decider, lesson, layer, _, _, right = decision
            if course := courses.get("feature" if layer.number else TAG):
                if last != [course, id(lesson), decider.token()]:
                    last[:] = course, id(lesson), decider.token()
                    course.add(decider.context, lesson.fold % GUIDE_FOLDS, lesson.weight)
                course.label(max(layer.number - 1, 0), right)

        for fold, lexicons in enumerate(folds if courses else ()):
            self._follow(lessons, fold, lexicons, note)
        return courses

    def _remember(self, lessons: list[Lesson], folds: list[Arrays], courses: dict[str, Course]) -> None:
        knowledge, layout, rules = self.knowledge, self.workshop.layout, self.workshop.rules
        examples: defaultdict[tuple[str, str], Examples] = defaultdict(Counter)
        fired, missed = Counter[int](), Counter[int]()

        exact = list(map(layout.slot, EXACT))

        @cache
        def slots(layer: str, base: str) -> list[int]:
            return [layout.slot(slot, layer) for slot in self._features(layer, base)]

        def note(decision: Decision) -> None:
            decider, _, layer, rule, _, right = decision
            name, context = layer.name, decider.context
            decider.base(layer)
            base = "known" if layer.number or decider.is_known() else "unknown"
            examples[name, base][*context.gather(slots(name, base)), right] += 1
            cells = context.gather(slots(name, "exception"))
            examples[name, "exception"][*cells, right] += 1
            if rule >= 0:
                is_miss = rules.labels[rule] != layer.labels[right]
                fired[rule] += 1
                missed[rule] += is_miss
                if is_miss:
                    # A miss shows that its word was not settled as the rule has it.
                    for place, feature in enumerate(self._features(name, "exception")):
                        if feature == "settled" and cells[place] == cell_of(rules.labels[rule]):
                            cells[place] = cell_of(profiles.OPEN)
                    decider.is_exception(layer, rule)
                    examples[name, "exceptions"][*context.gather(exact), *cells, right] += 1

        for guide_fold in range(GUIDE_FOLDS):
            knowledge.arrays |= {
                f"{name}_weights": course.learn(guide_fold) for name, course in courses.items()
            }
            for fold in range(guide_fold, FOLDS, GUIDE_FOLDS):
                self._follow(lessons, fold, folds[fold], note)
        knowledge.about["record"] = {name: [fired[n], missed[n]] for n, name in enumerate(rules.names)}
        self._store(examples)

    def _store(self, examples: dict[tuple[str, str], Examples]) -> None:
        knowledge, rules = self.knowledge, self.workshop.rules
        labels = (label for layer in knowledge.labels.values() for label in layer)
        self.values |= {
            cell_of(text): text for text in (*knowledge.names, *rules.names, *rules.labels, *labels)
        }
        for (layer, base), counted in examples.items():
            if base == "exception":
                continue
            key = "exception" if base == "exceptions" else base
            features = self._features(layer, key)
            weights = feature_weights(table_of(examples[layer, key]), knowledge.settings["weighting"])
            if base == "exceptions":
                # Until it is tuned, the threshold asks only that the first feature match.
                knowledge.thresholds[layer] = round(sum(weights[1:]) + 1e-6, 8)
                features, weights = [*EXACT, *features], [*EXACT.values(), *weights]
            instances = self.numbering.instances(table_of(counted), features, weights)
            knowledge.bases.setdefault(layer, {})[base] = instances
