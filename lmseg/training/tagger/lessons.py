"""Leads a tagger through gold sentences, putting it right as it goes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lmseg.tagger.conventions import GoldSentence, GoldToken
from lmseg.tagger.decider import Decider, Layer
from lmseg.tagger.tagger import Tagger

FOLDS = 10
UNSTOPPED = 3  # one sentence in so many loses its last stop


class Lesson(NamedTuple):
    sentence: GoldSentence
    fold: int = 0
    weight: float = 1.0
    is_copy: bool = False  # with vowel marks, of the one before


class Decision(NamedTuple):
    """A moment at which the tagger `chose` a label, and the corpus knows the `right` one."""

    decider: Decider
    lesson: Lesson
    layer: Layer
    rule: int
    chose: int
    right: int


def lessons_of(sentences: list[GoldSentence], weight: float) -> Iterator[Lesson]:
    """Folds are runs of sentences, so that a document's rare words fall in one."""
    for number, sentence in enumerate(sentences):
        fold = number * FOLDS // len(sentences)
        # In news, only headlines and bylines lack a stop, and those end in names. Typed text often does.
        if number % UNSTOPPED == 1 and sentence.written[1:] and sentence.written[-1] == ".":
            sentence = sentence._replace(words=sentence.words[:-1])
        yield Lesson(sentence, fold, weight)
        if any(token.vowelled for token in sentence.tokens):
            marked = [[token._replace(form=_vowelled(token)) for token in word] for word in sentence.words]
            yield Lesson(sentence._replace(words=marked), fold, weight, True)


def _vowelled(token: GoldToken) -> str:
    return token.vowelled if token.vowelled and token.form[0].isalpha() else token.form


def follow(tagger: Tagger, lessons: Iterable[Lesson], note: Callable[[Decision], None]) -> None:
    decider = tagger.decider
    numbers = [{label: number for number, label in enumerate(layer.labels)} for layer in decider.layers]

    def watch(layer: Layer, rule: int, chose: int) -> int:
        token = tokens[decider.token()]
        right = numbers[layer.number].get(token.labels.get(layer.name, ""), -1)
        if right >= 0 and (token.sure or layer.number):
            note(Decision(decider, lesson, layer, rule, chose, right))
        elif right < 0 or token.tag == "X":  # an ordinary word, of which the tagger knows more
            return chose
        return right

    decider.watcher = watch
    for lesson in lessons:
        tokens = lesson.sentence.tokens
        tagger.load(lesson.sentence.forms)
        tagger.decide(any(len(token.labels) > 1 for token in tokens))
