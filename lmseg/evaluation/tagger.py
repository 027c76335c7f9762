"""Scores a tagger on gold tokens, and from raw text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from lmseg.tagger.conventions import GoldSentence, GoldToken
from lmseg.tagger.decider import Layer
from lmseg.tagger.layout import NONE, TAG
from lmseg.tagger.tagger import Analysis, Tagger
from lmseg.tagger.tagsets import Tagset, facts_of

NAMES = ("X", "PROPN")  # one tag, since treebanks divide names between them


def merged(tag: str) -> str:
    return NAMES[1] if tag in NAMES else tag


class Tally:
    """Right answers and totals, by measure and then by sentence."""

    def __init__(self) -> None:
        self.right: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.total: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.sentence = 0

    def add(self, measure: str, is_right: bool) -> None:
        self.right[measure][self.sentence] += is_right
        self.total[measure][self.sentence] += 1

    def percent(self, measure: str) -> float:
        return 100 * self.right[measure].total() / self.total[measure].total()


def tag_gold(tagger: Tagger, sentence: GoldSentence, names_given: bool = False) -> list[Analysis]:
    tagger.load(sentence.forms)
    labels = tagger.decider.layers[0].labels
    for number, token in enumerate(sentence.tokens):
        if names_given and token.tag in NAMES and NAMES[1] in labels:
            tagger.decider.give(number, 0, labels.index(NAMES[1]))
    return tagger.decide(True)


def judge(tally: Tally, token: GoldToken, found: Analysis, has_features: bool, apt: Tagset | None) -> None:
    is_right = merged(token.tag) == merged(found.tag)
    tally.add("tag", is_right)
    if found.tag == "PROPN":
        tally.add("PROPN precision", token.tag == "PROPN")
    if token.tag == "PROPN":
        tally.add("PROPN recall", found.tag == "PROPN")
    if not has_features:
        return
    given = {name: value for name, value in token.labels.items() if name != TAG and value != NONE}
    if token.tag == "PROPN":  # which has none here
        given = {}
    wrong = {name for name, value in given.items() if found.labels.get(name) != value}
    for name in given:
        tally.add(name, name not in wrong)
    tally.add("features", not wrong)
    tally.add("features but case", wrong <= {"Case"})
    tally.add("tag and features", is_right and not wrong)
    tally.add("tag and features but case", is_right and wrong <= {"Case"})
    if apt is not None:
        form = facts_of(token.form, apt.alphabet)
        ours = found.labels | {TAG: merged(found.tag)} | form
        # What the gold leaves open cannot be wrong.
        gold = (ours if is_right else form) | token.labels | {TAG: merged(token.tag)}
        tally.add("apt", apt.spell(ours) == apt.spell(gold))
        tally.add("apt but case", apt.spell(ours | {"Case": ""}) == apt.spell(gold | {"Case": ""}))
