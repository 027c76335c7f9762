"""Trains a tagger: runs the rules, stores their misses, and fills the memory.

Each fold of the corpus is described as if the others were all that had been seen. So its rare words
are unknown, and the guide's guesses are as fallible as they will be on new text.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.model.store import Arrays, Part
from lmseg.morphology import rulebook
from lmseg.tagger import rulefiles
from lmseg.tagger.conventions import OWN, Convention, GoldSentence
from lmseg.tagger.layout import TAG, Rules
from lmseg.tagger.part import Knowledge, Workshop
from lmseg.training.recipe import Recipe
from lmseg.training.tagger import completion
from lmseg.training.tagger.corpora import Source, read_source, token_scheme
from lmseg.training.tagger.gathering import GUIDE_FOLDS, Courses, Experience
from lmseg.training.tagger.guesser import train_guesser
from lmseg.training.tagger.lessons import FOLDS, Decision, Lesson, follow, lessons_of
from lmseg.training.tagger.profiles import Census
from lmseg.training.tagger.thresholds import tuned_thresholds
from lmseg.training.tagger.translation import translated
from lmseg.training.tagger.usage import usage_arrays
from lmseg.training.tagger.weights import Numbering

LENT = ("guesser_weights", "usage_keys", "usage_chosen")
# In so small a corpus, too few words recur to show what a known word is like. It is read again with
# every word known, and only the nearest instances vote.
FEW_TOKENS = 2000


def train_tagger(engine: Engine, recipe: Recipe, report: Callable[[str], None], **settings: Any) -> Part:
    """`settings` may name the `memory`, and override its `weighting`, `metric`, `k` and `votes`."""
    return Trainer(engine, recipe, report, settings).train()


def _memory_settings(rules: Rules, given: dict[str, Any]) -> dict[str, Any]:
    name = given.get("memory", "default")
    if name not in rules["memory"]:
        raise LmsegError(f"No memory is named {name!r}. Use one of: {', '.join(rules['memory'])}.")
    return {key: rules["memory"][name][key] for key in (*rulefiles.CHOICES, "k")} | given | {"memory": name}


class Trainer:
    """The engine lends its segmenter, and what its tagger knows of raw text unless the recipe has its own."""

    def __init__(
        self, engine: Engine, recipe: Recipe, report: Callable[[str], None], settings: dict[str, Any]
    ) -> None:
        self.engine, self.recipe, self.report, self.given = engine, recipe, report, settings
        overlays = rulebook.user_files(engine.options.rules, "tagger")
        rules = rulefiles.overlay(rulefiles.default_rules(), overlays)
        self.knowledge = Knowledge(rules, _memory_settings(rules, settings))
        self.knowledge.about = {"licence": recipe.licence, "sources": recipe.sources()}
        self.sources = [read_source(corpus, report) for corpus in recipe.corpus]
        self.dev = [read_source(corpus, report) for corpus in recipe.calibration]
        self.knowledge.settings |= self._tokens_and_tags()
        if self.knowledge.settings["tags"] != OWN:
            rulefiles.overlay(rules, overlays, is_universal=True)  # for its check of their tags
        if "tagger" in engine.model.manifest["parts"] and not recipe.lexicon:
            self._borrow(Knowledge.of(engine.model.part("tagger")))
        self.workshop = Workshop(self.knowledge, engine.segmenter, engine.schemes)
        if recipe.lexicon:
            report("Learning to guess at words")
            self.knowledge.arrays["guesser_weights"] = train_guesser(self.workshop, recipe)
        self.values: dict[int, str] = {}
        inventory, columns = (
            self.workshop.tagger("rules", values=self.values).inventory,
            self.workshop.layout.columns,
        )
        self.ask = cache(lambda form, name: inventory.attribute(form, columns[name]))

    def _tokens_and_tags(self) -> dict[str, str]:
        if not self.sources:
            raise LmsegError("Nothing to train on. Name a tagged corpus, or a recipe that has one.")
        own = [source.corpus.path for source in self.sources if source.convention == OWN]
        if own and len(own) < len(self.sources):
            raise LmsegError(
                f"{own[0]}: its tags are not UPOS, as another corpus's are. Name its convention."
            )
        return {
            "scheme": token_scheme(self.sources[0], self.engine.segmenter.grammar),
            "tags": OWN if own else "ud",
        }

    def _borrow(self, base: Knowledge) -> None:
        knowledge, rules = self.knowledge, self.knowledge.rules
        knowledge.arrays |= {name: base.arrays[name] for name in LENT if name in base.arrays}
        rules["guide"] = rules["guide"] | {"guesser": base.rules["guide"]["guesser"]}
        rules["sign"] = base.rules["sign"] | rules["sign"]
        if knowledge.arrays:
            knowledge.about["sources"] += [each | {"use": "base"} for each in base.about["sources"]]

    def _read(self, source: Source) -> list[GoldSentence]:
        name = OWN if self.knowledge.settings["tags"] == OWN else source.convention
        sentences = Convention(name, self.knowledge.rules, self.workshop.describer).read(source.sentences)
        if name != OWN:
            completion.find_names(sentences, self.ask)
            completion.infer_features(sentences, self.ask)
        return sentences

    def lessons(self) -> list[Lesson]:
        return [
            each for source in self.sources for each in lessons_of(self._read(source), source.corpus.weight)
        ]

    def train(self) -> Part:
        knowledge, lessons = self.knowledge, self.lessons()
        if knowledge.settings["tags"] == OWN:
            knowledge.rules = translated(self.workshop, [lesson.sentence for lesson in lessons])
            self.workshop = Workshop(knowledge, self.engine.segmenter, self.engine.schemes)
        census = Census(lessons, self.ask, self.workshop.layout.layers)
        knowledge.labels = census.labels
        if TAG not in knowledge.labels:
            raise LmsegError(
                f"{self.sources[0].corpus.path}: no token has a tag to learn. Add tagged sentences."
            )
        if self.recipe.raw and knowledge.settings["tags"] != OWN:
            self.report("Reading how words are used in raw text")
            knowledge.arrays |= usage_arrays(self.engine, self.recipe.raw, census.tags(), self.ask)
        numbering = Numbering(knowledge.names, self.values)
        lexicons = [census.lexicons(numbering, fold) for fold in range(FOLDS)]
        whole, size = census.lexicons(numbering), sum(len(lesson.sentence.tokens) for lesson in lessons)
        again = [(fold, whole) for fold in range(FOLDS) if size < FEW_TOKENS]
        knowledge.settings |= {"k": 1} | self.given if again else {}
        courses = Courses(self.workshop, size)
        for fold, seen in [*enumerate(lexicons), *again] if courses else ():
            self._follow(lessons, fold, seen, courses.note)
        self.report("Running the rules, and filling the memory")
        experience = Experience(self.workshop)
        for part in range(GUIDE_FOLDS):
            knowledge.arrays |= {f"{name}_weights": course.learn(part) for name, course in courses.items()}
            for fold in range(part, FOLDS, GUIDE_FOLDS):
                self._follow(lessons, fold, lexicons[fold], experience.note)
        knowledge.arrays |= whole | {f"{name}_weights": course.learn() for name, course in courses.items()}
        for fold, seen in again:
            self._follow(lessons, fold, seen, experience.note)
        experience.store(numbering)
        knowledge.thresholds |= tuned_thresholds(
            self.workshop, [s for each in self.dev for s in self._read(each)]
        )
        return knowledge.part()

    def _follow(
        self, lessons: list[Lesson], fold: int, lexicons: Arrays, note: Callable[[Decision], None]
    ) -> None:
        if chosen := [lesson for lesson in lessons if lesson.fold == fold]:
            self.knowledge.arrays |= lexicons
            follow(self.workshop.tagger("rules", values=self.values), chosen, note)
