"""Supplies what a treebank leaves open: which of its X are names, noun gender, and the construct state."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from lmseg.tagger.conventions import NAMES, GoldSentence, GoldToken
from lmseg.tagger.layout import NONE, TAG

Ask = Callable[[str, str], str]  # a form and an attribute's name, to its value
UNSAID = GoldToken("", {TAG: NONE})


def _each(
    sentences: list[GoldSentence], change: Callable[[GoldToken, GoldToken, GoldToken], GoldToken]
) -> None:
    """`change` gets a token between its neighbours."""
    for sentence in sentences:
        tokens = [UNSAID, *sentence.tokens, UNSAID]
        changed = map(change, tokens, tokens[1:], tokens[2:])
        sentence.words[:] = [[next(changed) for _ in word] for word in sentence.words]


def find_names(sentences: list[GoldSentence], ask: Ask) -> None:
    """Where X is the usual tag for names, make those PROPN, and mask the ordinary words among them."""
    tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for token in sentence.tokens:
            if ask(token.form, "shape") == "arabic":
                tags[ask(token.form, "word")][token.tag] += 1
    if sum(counts["X"] - counts["PROPN"] for counts in tags.values()) <= 0:
        return

    def is_closed(token: GoldToken) -> bool:
        return ask(token.form, "list") != NONE and not ask(token.form, "as-name").startswith("yes")

    def is_name(token: GoldToken) -> bool:
        """Whether an X could be nothing else."""
        counts = tags.get(ask(token.form, "word"), Counter()) if token.tag in NAMES and token.sure else None
        if not counts or ask(token.form, "as-name") == "no" or is_closed(token):
            return False
        least = 0.6 if ask(token.form, "as-noun") == "noun" else 0.25
        return sum(counts[tag] for tag in NAMES) >= least * counts.total()

    def change(before: GoldToken, token: GoldToken, after: GoldToken) -> GoldToken:
        shape = ask(token.form, "shape") if token.tag == "X" and token.sure else "foreign"
        if shape != "arabic":
            return token if shape in ("foreign", "letter") else token._replace(sure=False)
        is_inflected = ask(token.form, "prefix") != NONE or ask(token.form, "suffix").startswith("subject")
        beside_name = (is_name(before) or is_name(after)) and not (is_closed(token) or is_inflected)
        if is_name(token) or beside_name:
            return token._replace(labels={TAG: "PROPN"})
        return token._replace(sure=False)

    _each(sentences, change)


def infer_features(sentences: list[GoldSentence], ask: Ask) -> None:
    agreed: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for noun, adjective in pairwise(sentence.tokens):
            shared = all(
                noun.labels.get(n) == adjective.labels.get(n) for n in ("Number", "Case", "Definite")
            )
            if (
                (noun.tag, adjective.tag) == ("NOUN", "ADJ")
                and shared
                and noun.labels.get("Number") == "Sing"
            ):
                agreed[ask(noun.form, "base")][adjective.labels.get("Gender", NONE)] += 1

    def gender(token: GoldToken) -> str:
        if token.labels["Number"] == "Sing":
            votes = agreed[ask(token.form, "base")]
            # One adjective may belong to an earlier noun.
            if abs(votes["Fem"] - votes["Masc"]) > 1:
                return "Fem" if votes["Fem"] > votes["Masc"] else "Masc"
            if ask(token.form, "feminine") == "yes":
                return "Fem"
        return ask(token.form, "as-gender").rstrip("?")

    def change(_: GoldToken, token: GoldToken, following: GoldToken) -> GoldToken:
        inferred = {}
        if token.tag == "NOUN" and "Number" in token.labels and (found := gender(token)) in ("Masc", "Fem"):
            inferred["Gender"] = found
        if token.tag in ("NOUN", "ADJ") and "Case" in token.labels:
            annexed = following.tag == "PRON" or following.labels.get("Case") == "Gen"
            has_article = ask(token.form, "article") == "yes"
            inferred["Definite"] = "Def" if has_article else "Cons" if annexed else "Ind"
        return token._replace(labels=inferred | token.labels)

    _each(sentences, change)
