"""A tagger as text."""

from collections.abc import Iterator

from lmseg.tagger.explain import Neighbour, Reason
from lmseg.tagger.layout import EXACT
from lmseg.tagger.part import Knowledge
from lmseg.tagger.result import Token
from lmseg.tagger.rulefiles import outcome


def rule_lines(knowledge: Knowledge) -> Iterator[str]:
    """How each rule fared in training. Coverage is its share of the decisions that its like made."""
    rules, record = knowledge.rules["rule"], knowledge.about["record"]
    layers = {name: outcome(rule, knowledge.rules["feature"])[0] for name, rule in rules.items()}
    yield "rule\tkind\tgives\ttokens\tcoverage\tprecision\texceptions\n"
    for name, rule in rules.items():
        fired, missed = record[name]
        total = sum(record[other][0] for other in rules if layers[other] == layers[name])
        shares = f"{100 * fired / total:.2f}\t{100 - 100 * missed / fired:.1f}" if fired else "0.00\t"
        yield f"{name}\t{rule['kind']}\t{rule['gives']}\t{fired}\t{shares}\t{missed}\n"


def _neighbour(each: Neighbour) -> str:
    features = " ".join(f"{name}={value}" for name, value in each.features.items() if name not in EXACT)
    return f"{each.distance:8.4f}  {each.label} ×{each.times}  {features}"


def reason_lines(token: Token, reasons: list[Reason]) -> Iterator[str]:
    yield f"{token.start}-{token.end} {token.form}\n"
    for reason in reasons:
        yield f"  {reason.layer}: {reason.label}, by {reason.decided_by}\n"
        if reason.rule:
            yield f"    rule       {reason.rule} gives {reason.rule_label}\n"
        if reason.exception is not None:
            yield f"    exception  {_neighbour(reason.exception)}  (threshold {reason.threshold:.4f})\n"
        yield from (f"    neighbour  {_neighbour(each)}\n" for each in reason.neighbours)
    yield from ("\n", "")
