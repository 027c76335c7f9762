"""Expands the affix rules into every legal sequence of prefixes, and of suffixes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from lmseg.errors import LmsegError

MOST_SEQUENCES = 50_000
MOST_AFFIXES = 8


class Affix(NamedTuple):
    """One spelling of an affix rule."""

    name: str
    kind: str
    written: str  # the letters in the word
    form: str  # the letters once `rewrite` is undone
    token: str  # its name in the language model
    rewrite: str
    rule: dict[str, Any]

    def is_among(self, names: list[str]) -> bool:
        """Rules refer to affixes by name or by kind."""
        return self.name in names or self.kind in names


def host_mask(rules: dict[str, Any], hosts: list[str]) -> int:
    return sum(1 << bit for bit, host in enumerate(sorted(rules["host"])) if host in hosts)


def spellings(rules: dict[str, Any], side: str) -> list[Affix]:
    """Each affix of one side as plainly, loosely and otherwise written, in text order."""
    shared = Counter(form for form, _ in {(r["form"], r["kind"]) for r in rules[side].values()})
    found = []
    for name, rule in sorted(rules[side].items(), key=lambda item: (item[1]["slot"], item[0])):
        form, kind = rule["form"], rule["kind"]
        token = f"{form}#" if side == "prefix" else f"+{form}"
        token += f"/{kind}" if shared[form] > 1 else ""
        for written in [form, *rule.get("loose", [])]:
            found.append(Affix(name, kind, written, written, token, "", rule))
        for rewrite, change in sorted(rules["rewrite"].items()):
            if change.get(side) == name:
                found += [Affix(name, kind, w, form, token, rewrite, rule) for w in change["written"]]
    return found


class Expander:
    """Yields one side's sequences, each with the mask of the hosts that take it."""

    def __init__(self, rules: dict[str, Any], side: str) -> None:
        self.rules = rules
        self.side = side
        self.affixes = [(a, host_mask(rules, a.rule["hosts"])) for a in spellings(rules, side)]
        self.changes = [rule for rule in rules["rewrite"].values() if side in rule]
        self.needs = [
            (host["needs"], host_mask(rules, [name]))
            for name, host in rules["host"].items()
            if "needs" in host
        ]

    def sequences(self) -> Iterator[tuple[tuple[Affix, ...], int]]:
        pending: list[tuple[tuple[Affix, ...], int]] = [((), (1 << len(self.rules["host"])) - 1)]
        for sequence, hosts in pending:
            if len(pending) > MOST_SEQUENCES or len(sequence) > MOST_AFFIXES:
                raise LmsegError(
                    f"The rules allow over {MOST_SEQUENCES:,} {self.side} sequences, or over "
                    f"{MOST_AFFIXES} affixes in one. Put rival affixes in the same slot."
                )
            if usable := self._usable_hosts(sequence, hosts):
                yield sequence, usable
            last = sequence[-1] if sequence else None
            slot = last.rule["slot"] if last else None
            for affix, mask in self.affixes:
                later = slot is None or affix.rule["slot"] > slot
                if later and hosts & mask and self._may_follow(last, affix):
                    pending.append(((*sequence, affix), hosts & mask))

    def _may_follow(self, last: Affix | None, affix: Affix) -> bool:
        if self.side == "prefix":
            if affix.rewrite:
                return bool(last and last.is_among(self.rules["rewrite"][affix.rewrite]["after"]))
            changes = [rule for rule in self.changes if rule["prefix"] == affix.name]
            return not (last and any(last.is_among(rule["after"]) for rule in changes))
        if last is None:
            return True
        if last.rewrite:
            return affix.is_among(self.rules["rewrite"][last.rewrite]["before"])
        return not last.rule.get("final") and not affix.rule.get("listed")

    def _usable_hosts(self, sequence: tuple[Affix, ...], hosts: int) -> int:
        if self.side == "suffix":
            unfinished = sequence and sequence[-1].rewrite
            lonely = len(sequence) == 1 and not sequence[0].rule.get("alone", True)
            return 0 if unfinished or lonely else hosts
        for kind, mask in self.needs:
            if not any(affix.kind == kind for affix in sequence):
                hosts &= ~mask
        return hosts
