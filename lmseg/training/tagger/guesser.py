"""Teaches the guesser, from words of raw text that a lexicon labels. No entry reaches the model."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from lmseg.formats.reading import read_blocks
from lmseg.tagger.bases import Vocabulary
from lmseg.tagger.layout import GUESSES
from lmseg.tagger.part import Workshop
from lmseg.text.buckwalter import to_arabic
from lmseg.training.labels.lexicon import Lexicon, Stem
from lmseg.training.raw import WordCounter
from lmseg.training.recipe import Recipe
from lmseg.training.tagger.guides import Course

LEAST = 3  # occurrences of a word
# The categories of Buckwalter's tables that inflect for gender, as adjectives and participles do.
_AGREEING = re.compile("Nall|N-ap|N/ap|Nel|NK")


def _answers(
    stems: list[Stem], has_ending: bool, is_feminine: bool, is_rarer: Callable[[str], bool]
) -> dict[str, str]:
    """`is_feminine` says that the word agrees as feminine in raw text, as plurals of things do too.

    `is_rarer` says whether it is much rarer there than a given lemma.
    """
    verbs = [stem for stem in stems if stem.word_class == "verb"]
    nouns = [stem for stem in stems if stem.word_class == "noun" or stem.adjective]
    is_name = any(stem.word_class == "name" and not stem.adjective for stem in stems)
    kinds = {
        "adjective" if stem.adjective else "either" if _AGREEING.match(stem.category) else "noun"
        for stem in nouns
    }
    answers = {
        "as-verb": "no" if not verbs else "passive" if all("Pass" in v.category for v in verbs) else "active",
        "as-noun": "no" if not kinds else kinds.pop() if len(kinds) == 1 else "either",
        "as-name": "yes" if is_name else "no" if stems else "unlisted",
    }
    if nouns:
        if is_feminine and not has_ending:
            nouns = [stem for stem in nouns if stem.plural] or nouns
        plural = {stem.plural for stem in nouns}
        answers["as-plural"] = "either" if len(plural) == 2 else "yes" if plural.pop() else "no"
        singulars = [stem.lemma for stem in nouns if stem.plural]
        if answers["as-plural"] == "either" and any(map(is_rarer, singulars)):
            answers["as-plural"] = "likely"
        feminine = {
            stem.lemma.split("_")[0].endswith("p") or (not stem.plural and (has_ending or is_feminine))
            for stem in nouns
        }
        if len(feminine) == 1:
            answers["as-gender"] = "Fem" if feminine.pop() else "Masc"
    return answers


def _count(workshop: Workshop, recipe: Recipe) -> tuple[Counter[str], set[str]]:
    """The words of the raw text, and the bases that mostly follow a feminine demonstrative."""
    grammar, lists = workshop.segmenter.grammar, workshop.knowledge.rules["list"]
    singular = set(lists["demonstrative"].split()) - set(f"{lists['dual']} {lists['plural']}".split())
    finder, feminine = WordCounter(grammar.alphabet).words, lists["feminine"].split()
    counts, votes = Counter[str](), Counter[tuple[str, bool]]()
    for text in recipe.raw:
        for block in read_blocks(text.path, text.encoding):
            words = finder.findall(block)
            counts.update(words)
            votes.update(
                (word.removeprefix(grammar.article), pointer in feminine)
                for pointer, word in pairwise(words)
                if pointer in singular and word.startswith(grammar.article)
            )
    return counts, {base for base, _ in votes if votes[base, True] > 1 + 2 * votes[base, False]}


def train_guesser(workshop: Workshop, recipe: Recipe) -> NDArray[Any]:
    describer, grammar = workshop.describer, workshop.segmenter.grammar
    lexicon = Lexicon(Path(recipe.lexicon[0].path), grammar)
    counts, feminine = _count(workshop, recipe)

    def is_rarer(base: str, lemma: str) -> bool:
        other = grammar.alphabet.spell(to_arabic(lemma.split("_")[0])).letters
        return counts[grammar.article + other] > 2 * counts[grammar.article + base]

    tokens: dict[str, None] = {}
    for word, count in counts.items():
        if count >= LEAST and grammar.alphabet.is_word(word):
            best = describer.scorer.word_type(grammar.alphabet.spell(word)).best
            assert best is not None
            stem = next(form for form, kind, _, _ in describer.printer.pieces(best) if kind == "stem")
            tokens[grammar.alphabet.spell(stem).letters] = None
    inventory = workshop.inventory(Vocabulary([]))
    course = Course("guesser", workshop.templates("guesser"), workshop.heads("guesser"), len(tokens))
    for token in tokens:
        readings = grammar.readings(grammar.alphabet.spell(token), False)
        whole = [each for each in readings if len(describer.printer.pieces(each)) == 1]
        found = [(stem, exact, each) for each in whole for stem, exact in lexicon.analyses(each)]
        found = [triple for triple in found if triple[1]] or found
        has_ending = any(
            each.suffix.feminine or any(affix.name == "plural-at" for affix in each.suffix.affixes)
            for _, _, each in found
        )
        base = token.removeprefix(grammar.article)
        answers = _answers(
            [stem for stem, _, _ in found], has_ending, base in feminine, partial(is_rarer, base)
        )
        inventory.clear()
        inventory.row(token, False)
        course.add(inventory.context)
        for head, (name, choices) in enumerate(GUESSES.items()):
            if name in answers:
                course.label(head, choices.index(answers[name]))
    return course.learn()
