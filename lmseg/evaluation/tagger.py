"""Scores a tagger on gold tokens, and from raw text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from typing import Any, Unpack

from lmseg import __version__
from lmseg.engine import Engine
from lmseg.errors import LmsegError
from lmseg.evaluation.gold import comparable
from lmseg.evaluation.metrics import interval
from lmseg.formats.reading import Source, source_name
from lmseg.formats.tagged import read_tagged
from lmseg.tagger.conventions import NAMES, OWN, Convention, GoldSentence, GoldToken, stray_tag, tags_of
from lmseg.tagger.engine import Choices
from lmseg.tagger.layout import NONE, TAG, UPOS
from lmseg.tagger.tagger import Analysis, Tagger
from lmseg.tagger.tagsets import Tagset, facts_of

MEASURES = (
    "tag", "known words", "unknown words", "words, from spaced text", "words, from raw text",
    "Arabic words, from raw text", "PROPN precision", "PROPN recall", "features", "features but case",
    "tag and features", "tag and features but case", "apt", "apt but case",
)  # fmt: skip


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


def _right_words(engine: Engine, text: str, sentence: GoldSentence, choices: Choices) -> Iterator[bool]:
    """For each word, whether the text gives all its tokens, with their tags."""
    alphabet = engine.segmenter.grammar.alphabet
    found = engine.tag(text, **choices)
    gold = [comparable([token.form], alphabet) for token in sentence.tokens]
    ours = [comparable([token.form], alphabet) for token in found]
    blocks = SequenceMatcher(None, gold, ours, autojunk=False).get_matching_blocks()
    tags = {a + n: merged(found[b + n].tag) for a, b, size in blocks for n in range(size)}
    # Raw text gives no token for a mark or tatweel that stands alone.
    right = (tags.get(n) == merged(token.tag) or not gold[n] for n, token in enumerate(sentence.tokens))
    return (all(list(islice(right, len(word)))) for word in sentence.words)


def _judge_raw(tally: Tally, engine: Engine, sentence: GoldSentence, choices: Choices) -> None:
    for is_right in _right_words(engine, " ".join(sentence.written), sentence, choices):
        tally.add("words, from spaced text", is_right)
    for word, is_right in zip(
        sentence.written, _right_words(engine, sentence.text, sentence, choices), strict=True
    ):
        tally.add("words, from raw text", is_right)
        if engine.segmenter.grammar.alphabet.is_word(word):
            tally.add("Arabic words, from raw text", is_right)


def read_gold(
    engine: Engine,
    source: Source,
    convention: str = "",
    encoding: str = "utf-8",
    report: Callable[[str], None] = print,
) -> list[GoldSentence]:
    """A corpus in the tagger's own terms. Its convention is told from its tags, if not named."""
    knowledge, sentences = engine.workshop.knowledge, read_tagged(source, encoding, report)
    tags = tags_of(sentences)
    fitting = [name for name, entry in knowledge.rules["convention"].items() if entry.get("known_by") in tags]
    if knowledge.settings["tags"] == OWN:
        convention = OWN
    elif not (convention := convention or ("ud" if tags <= UPOS else next(iter(fitting), ""))):
        raise LmsegError(
            f"{source_name(source)}, {stray_tag(sentences)}, as the model's are. "
            "Name the corpus's --convention, or train a tagger on its tagset."
        )
    return Convention(convention, knowledge.rules, engine.workshop.describer).read(sentences)


def evaluate_tagger(
    engine: Engine,
    sentences: list[GoldSentence],
    names_given: bool = False,
    errors: int = 10,
    **choices: Unpack[Choices],
) -> dict[str, Any]:
    """Each measure's percentage, count and 95% interval. `choices` are a `method` and a `classifier`."""
    session, tally, mistakes = engine.session(**choices), Tally(), Counter[tuple[str, str]]()
    tagger, alphabet = session.tagger, engine.segmenter.grammar.alphabet
    apt = Tagset(engine.workshop.knowledge.rules, "apt", alphabet) if session.is_universal else None
    for tally.sentence, sentence in enumerate(sentences):
        has_features = any(
            name != TAG and value != NONE for t in sentence.tokens for name, value in t.labels.items()
        )
        analyses = tag_gold(tagger, sentence, names_given)
        for token, found, is_known in zip(sentence.tokens, analyses, tagger.decider.known(), strict=True):
            judge(tally, token, found, has_features, apt)
            is_right = merged(token.tag) == merged(found.tag)
            tally.add("known words" if is_known else "unknown words", is_right)
            mistakes[token.tag, found.tag] += not is_right
        if not names_given:
            _judge_raw(tally, engine, sentence, choices)
    tags = Counter(token.tag for sentence in sentences for token in sentence.tokens)
    measures = {
        name: {
            "percent": tally.percent(name),
            "of": totals.total(),
            "interval": interval([tally.right[name][number] for number in totals], list(totals.values())),
        }
        for name in (*MEASURES, *engine.workshop.layout.layers[1:])
        if (totals := tally.total[name]) and (tags["PROPN"] > tags["X"] or "PROPN" not in name)
    }
    commonest = [
        {"count": n, "gold": gold, "found": ours} for (gold, ours), n in (+mistakes).most_common(errors)
    ]
    settings = {"model": engine.model.checksum[:12], **choices, "names": "given" if names_given else "found"}
    signature = "|".join(f"{name}:{value}" for name, value in (settings | {"version": __version__}).items())
    return {"measures": measures, "commonest_errors": commonest, "signature": signature}


def tagger_report(result: dict[str, Any]) -> str:
    lines = [f"{result['gold']}: percent right, with the 95% confidence interval"]
    for name, measure in result["measures"].items():
        low, high = measure["interval"]
        lines.append(f"{name:29}{measure['percent']:6.2f}  ({low:.2f} to {high:.2f}) of {measure['of']:,}")
    lines.append(f"{'signature':29}{result['signature']}")
    if result["commonest_errors"]:
        lines.append("commonest errors")
        lines += [f"{e['count']:6}  gold {e['gold']}  found {e['found']}" for e in result["commonest_errors"]]
    return "\n".join(lines) + "\n\n"
