"""Reads a tagged corpus as the tagger's tokens, tags and features."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lmseg.errors import LmsegError
from lmseg.formats.corpus import GoldWord, Sentence
from lmseg.tagger.describe import Describer
from lmseg.tagger.layout import NONE, TAG, UPOS, Rules
from lmseg.tagger.tagsets import Table, facts_of

NAMES = ("X", "PROPN")  # treebanks divide names between these
OWN = "own"  # the convention of a corpus whose tags are learnt as they are


class GoldToken(NamedTuple):
    """`labels` has the tag and the features that the corpus gives. A tag that is not `sure` is not learnt."""

    form: str
    labels: dict[str, str]
    sure: bool = True
    vowelled: str = ""

    @property
    def tag(self) -> str:
        return self.labels[TAG]


class GoldSentence(NamedTuple):
    text: str
    written: list[str]
    words: list[list[GoldToken]]

    @property
    def tokens(self) -> list[GoldToken]:
        return [token for word in self.words for token in word]

    @property
    def forms(self) -> list[list[str]]:
        return [[token.form for token in word] for word in self.words]


def tags_of(sentences: Iterable[Sentence]) -> set[str]:
    return {tag for sentence in sentences for word in sentence for tag in word.tags}


def stray_tag(sentences: Iterable[Sentence]) -> str:
    """Names the first tag that is not UPOS, and its place."""
    line, tag = next((each.line, min(tags)) for each in sentences if (tags := tags_of([each]) - UPOS))
    return f"line {line}: the sentence has the tag {tag!r}, which is not UPOS"


def regroup(words: Iterable[Sequence[str]], rules: Rules) -> list[list[int]]:
    """Which words make one, where a text does not show that a pronoun is attached."""
    pronouns = set(rules["list"].get("attached-pronoun", "").split())
    groups: list[list[int]] = []
    hosts = False
    for number, pieces in enumerate(words):
        if hosts and len(pieces) == 1 and pieces[0] in pronouns:
            groups[-1].append(number)
        else:
            groups.append([number])
        hosts = pieces[-1][-1:].isalpha()
    return groups


class Convention:
    def __init__(self, name: str, rules: Rules, describer: Describer) -> None:
        if name != OWN and name not in rules["convention"]:
            known = ", ".join([*rules["convention"], OWN])
            raise LmsegError(f"No convention is named {name!r}. Use one of: {known}.")
        self.entry = entry = rules["convention"].get(name, {"table": []})
        self.rules = rules
        self.describer = describer
        self.layers = set() if name == OWN else set(rules["feature"])
        self.table = Table(entry["table"], rules, describer.alphabet.fold)
        self.defaults = Table(entry.get("defaults", []), rules, describer.alphabet.fold)
        self.word = lru_cache(200_000)(self._word)

    def read(self, sentences: list[Sentence]) -> list[GoldSentence]:
        is_split = all(len(word.pieces) == 1 for sentence in sentences for word in sentence)
        found = []
        for sentence in sentences:
            words, written = [self.word(word) for word in sentence], [word.text for word in sentence]
            if is_split:
                groups = regroup((word.pieces for word in sentence), self.rules)
                words = [[token for number in group for token in words[number]] for group in groups]
                written = ["".join(written[number] for number in group) for group in groups]
            if self.entry.get("complete"):
                words = self._completed(words)
            found.append(GoldSentence(sentence.text or " ".join(written), written, words))
        return found

    def _completed(self, words: list[list[GoldToken]]) -> list[list[GoldToken]]:
        given = {name for word in words for token in word for name in token.labels} - {TAG}
        optional = {name: self.rules["feature"][name].get("optional", "").split() for name in sorted(given)}
        return [
            [
                token._replace(labels={k: NONE for k in optional if token.tag in optional[k]} | token.labels)
                for token in word
            ]
            for word in words
        ]

    def _features(self, analysis: str) -> dict[str, str]:
        translated = self.entry.get("features", {})
        codes: list[str] = []
        for code in analysis.split("|"):
            spelt = re.fullmatch(self.entry["letters"], code) if "letters" in self.entry else None
            codes += spelt[spelt.lastindex or 0] if spelt else [code]
        pairs = (pair.partition("=") for code in codes for pair in translated.get(code, code).split("|"))
        return {name: value for name, _, value in pairs if value}

    def _word(self, word: GoldWord) -> list[GoldToken]:
        tokens: list[GoldToken] = []
        waiting, before = "", {TAG: "^"}
        analyses = (*word.analyses, *[""] * len(word.pieces))
        for place, (form, tag, analysis) in enumerate(zip(word.pieces, word.tags, analyses, strict=False)):
            given = self._features(analysis) | {TAG: tag}
            agrees = all(before.get(name) == given.get(name) for name in ("Person", "Number"))
            facts = {"tag-1": before[TAG], "agrees": "yes" if agrees else "no"}
            facts |= facts_of(form, self.describer.alphabet) | given
            result = next(iter(self.table.results(facts)), tag).replace("{tag}", tag)
            before = given
            if result == ">" and place + 1 < len(word.pieces):
                waiting += form
            elif result == "<" and tokens:
                tokens[-1] = tokens[-1]._replace(form=tokens[-1].form + form)
            else:
                tokens.append(self._token(waiting + form, "X?" if result in "<>" else result, given))
                waiting = ""
        return self._respelt(word.text, tokens) if self.entry.get("respell") else tokens

    def _token(self, form: str, result: str, given: dict[str, str]) -> GoldToken:
        sure = not (self.table.rows and result.endswith("?"))
        labels = {name: value for name, value in given.items() if name in self.layers}
        labels[TAG] = result if sure else result[:-1]
        for default in self.defaults.results(labels):
            labels.setdefault(*default.split("="))
        return GoldToken(form, labels, sure, given.get("Vform", ""))

    def _respelt(self, written: str, tokens: list[GoldToken]) -> list[GoldToken]:
        """Restore the spelling as a reading does that cuts the word in the same places."""
        describer, lengths = self.describer, [len(token.form) for token in tokens]
        reading = describer.scorer.word_type(describer.alphabet.spell(written)).best if tokens[1:] else None
        while reading is not None:
            pieces = describer.printer.pieces(reading)
            if [end - start for _, _, start, end in pieces] == lengths:
                return [token._replace(form=piece[0]) for token, piece in zip(tokens, pieces, strict=True)]
            reading = reading.rival
        return tokens
