"""Rewrites the rules for a corpus with a tagset of its own."""

from collections import Counter, defaultdict
from typing import Any

from lmseg.tagger.conventions import GoldSentence
from lmseg.tagger.decider import Layer
from lmseg.tagger.layout import TAG, UPOS, Rules, read_condition, split_slot
from lmseg.tagger.part import Workshop
from lmseg.tagger.rulefiles import default_rules, outcome


def translated(workshop: Workshop, sentences: list[GoldSentence]) -> Rules:
    """A rule gives the tag that its tokens most often have. A condition on NOUN takes the tags that the
    rules mostly call NOUN. The features go, since such a tag says all.
    """
    tagger, rules = workshop.tagger("rules"), workshop.knowledge.rules
    fired: list[tuple[str, str]] = []

    def watch(layer: Layer, rule: int, label: int) -> int:
        fired.append((workshop.rules.names[rule] if rule >= 0 else "", layer.labels[label]))
        return label

    tagger.decider.watcher = watch
    for sentence in sentences:
        tagger.load(sentence.forms)
        tagger.decide(False)
    by_rule: defaultdict[str, Counter[str]] = defaultdict(Counter)
    by_tag: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tokens = (token for sentence in sentences for token in sentence.tokens)
    for (rule, usual), token in zip(fired, tokens, strict=True):
        by_rule[rule][token.tag] += 1
        by_tag[token.tag][usual] += 1
    kinds = {tag: max(counts, key=counts.__getitem__) for tag, counts in by_tag.items()}

    def condition(text: str) -> str:
        slot, values, wanted = read_condition(text, rules, str)
        if split_slot(slot)[0] != TAG:
            return text
        tags = [tag for tag, kind in kinds.items() if kind in values] + ["^"] * ("^" in values)
        return f"{slot} {'=' if wanted else '!='} {' '.join(tags) or '_'}"

    def rewritten(entry: dict[str, Any], key: str) -> dict[str, Any]:
        kept = [text for text in entry.get(key, ()) if split_slot(text.split()[0])[0] not in rules["feature"]]
        return {name: value for name, value in entry.items() if name != "example"} | {
            key: list(map(condition, kept))
        }

    own, usual_rules = {}, default_rules()["rule"]
    for name, rule in rules["rule"].items():
        if outcome(rule, rules["feature"])[0] != TAG:
            continue
        if rule != usual_rules.get(name) and (rule["gives"] in kinds or rule["gives"] not in UPOS):
            own[name] = rule  # the user wrote it in the corpus's tagset
        elif by_rule[name]:
            own[name] = rewritten(rule, "if") | {"gives": max(by_rule[name], key=by_rule[name].__getitem__)}
    anchors = {name: rewritten(entry, "any") for name, entry in rules["anchor"].items()}
    guides = rules["guide"] | {"feature": ""}
    memories = {name: entry | {"feature": TAG} for name, entry in rules["memory"].items()}
    return rules | {
        "rule": own,
        "veto": {},
        "anchor": anchors,
        "feature": {},
        "guide": guides,
        "memory": memories,
    }
