"""Adds corrected sentences to a tagger, without the corpus that it was trained on."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from lmseg.errors import LmsegError
from lmseg.formats.corpus import Sentence
from lmseg.model.store import Part
from lmseg.tagger.conventions import OWN, Convention, GoldSentence, GoldToken, stray_tag
from lmseg.tagger.describe import Describer
from lmseg.tagger.layout import NONE, TAG
from lmseg.tagger.part import FIX_WEIGHTS, Workshop
from lmseg.training.recipe import Recipe
from lmseg.training.tagger.corpora import read_source
from lmseg.training.tagger.lessons import Decision, Lesson, follow
from lmseg.training.tagger.weights import Numbering

ROUNDS = 8  # a correction may upset another token, which the next round stores


def corrected(workshop: Workshop, recipe: Recipe, report: Callable[[str], None]) -> Part:
    """Store each token that the tagger gets wrong. A newer correction replaces one in the same context."""
    knowledge = workshop.knowledge
    lessons = _lessons(workshop, recipe, report)
    for token in (token for lesson in lessons for token in lesson.sentence.tokens):
        for layer, label in token.labels.items():
            if label not in (*knowledge.labels.get(layer, ()), *knowledge.added.get(layer, ())):
                knowledge.added.setdefault(layer, []).append(label)
    values: dict[int, str] = {}
    numbering = Numbering(knowledge.names, values)
    cells = np.array(list(numbering.numbers))
    fixes: defaultdict[str, dict[tuple[int, ...], int]] = defaultdict(dict)
    for layer, name, base in knowledge.each_base():
        if name == "fixes":
            fixes[layer] = dict(
                zip(map(tuple, cells[base.rows[:, :-2]].tolist()), base.rows[:, -2].tolist(), strict=True)
            )
    slots, misses = [workshop.layout.slot(slot) for slot in FIX_WEIGHTS], []

    def note(decision: Decision) -> None:
        if decision.chose != decision.right:
            misses.append(decision)
            fixes[decision.layer.name][tuple(decision.decider.context.gather(slots))] = decision.right

    for attempt in range(ROUNDS):
        misses.clear()
        follow(workshop.tagger("hybrid", values=values), lessons, note)
        if not attempt:
            report(f"Corrections to store: {len(misses):,}")
        if not misses:
            break
        for layer, stored in fixes.items():
            table = np.array([(*context, label, 1) for context, label in stored.items()])
            instances = numbering.instances(table, list(FIX_WEIGHTS), list(FIX_WEIGHTS.values()))
            knowledge.bases.setdefault(layer, {})["fixes"] = instances
    if misses:
        form = misses[0].lesson.sentence.text
        raise LmsegError(
            f"The corrections label one word in two ways in the same context: {form!r}. Keep one."
        )
    knowledge.about["sources"] = [*knowledge.about["sources"], *recipe.sources()]
    # The user's rules go into the model, since the corrections were found under them.
    record = knowledge.about["record"]
    knowledge.about["record"] = {name: record.get(name, [0, 0]) for name in knowledge.rules["rule"]}
    return knowledge.part()


def _lessons(workshop: Workshop, recipe: Recipe, report: Callable[[str], None]) -> list[Lesson]:
    knowledge = workshop.knowledge
    lessons: list[Lesson] = []
    if not recipe.corpus:
        raise LmsegError("No corrections to add. Name a tagged file.")
    for corpus in recipe.corpus:
        source = read_source(corpus, report)
        convention = OWN if knowledge.settings["tags"] == OWN else source.convention
        if convention == OWN != knowledge.settings["tags"]:
            known = " ".join(knowledge.labels[TAG])
            raise LmsegError(f"{corpus.path}, {stray_tag(source.sentences)}. Use the model's: {known}.")
        sentences = Convention(convention, knowledge.rules, workshop.describer).read(source.sentences)
        for written, sentence in zip(source.sentences, sentences, strict=True):
            _check_features(written, sentence, knowledge.labels, f"{corpus.path}, line {written.line}")
            cut = [word if word[1:] else _cut(workshop.describer, word[0]) for word in sentence.words]
            lessons += map(Lesson, [sentence, sentence._replace(words=cut)][: 1 + (cut != sentence.words)])
    return lessons


def _cut(describer: Describer, token: GoldToken) -> list[GoldToken]:
    """A word as raw text gives it, if its clitics were left on. Its labels go to the stem."""
    if not describer.alphabet.is_word(token.form):
        return [token]
    reading = describer.scorer.word_type(describer.alphabet.spell(token.form)).best
    assert reading is not None
    pieces = describer.printer.pieces(reading)
    if len(pieces) == 1:
        return [token]
    return [
        token._replace(form=form) if kind == "stem" else GoldToken(form, {TAG: "X"}, sure=False)
        for form, kind, _, _ in pieces
    ]


def _check_features(
    written: Sentence, sentence: GoldSentence, known: dict[str, list[str]], place: str
) -> None:
    spelt = {name.lower(): name for name in known}
    for name in (feature.partition("=")[0] for word in written for feature in word.features):
        if spelt.get(name.lower(), name) != name:
            raise LmsegError(f"{place}: no feature is named {name}. Write {spelt[name.lower()]}.")
    for token in sentence.tokens:
        for name, value in token.labels.items():
            if name != TAG and name in known and value not in (*known[name], NONE):
                values = " ".join(known[name])
                raise LmsegError(f"{place}: the model knows no {name}={value}. Use one of: {values}.")
