"""Prints an analysis in a tagset of rules/tagger/tagsets.toml."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from lmseg.errors import LmsegError
from lmseg.tagger.layout import NONE, Rules, read_condition
from lmseg.tagger.tagger import Analysis
from lmseg.text.alphabet import Alphabet


class Table:
    """Rows of conditions, each with a result."""

    def __init__(self, rows: list[list[str]], rules: Rules, fold: Callable[[str], str]) -> None:
        self.rows = [
            ([read_condition(each, rules, fold) for each in conditions.split(";") if each.strip()], result)
            for conditions, result in rows
        ]

    def results(self, facts: Mapping[str, str]) -> list[str]:
        """Those of the rows whose conditions all hold."""
        return [
            result
            for tests, result in self.rows
            if all((facts.get(slot, NONE) in values) == wanted for slot, values, wanted in tests)
        ]


def facts_of(form: str, alphabet: Alphabet) -> dict[str, str]:
    """What a table can ask of a token's form."""
    typed = alphabet.spell(form).letters
    shape = ("letter" if len(typed) == 1 else "arabic") if alphabet.is_word(form) else "foreign"
    return {"word": alphabet.fold(typed), "typed": typed, "shape": shape}


class Tagset:
    def __init__(self, rules: Rules, name: str, alphabet: Alphabet) -> None:
        if name not in rules["tagset"]:
            raise LmsegError(f"No tagset is named {name!r}. Use one of: {', '.join(rules['tagset'])}.")
        entry = rules["tagset"][name]
        self.alphabet = alphabet
        self.table = Table(entry["table"], rules, alphabet.fold)
        self.codes: dict[str, dict[str, str]] = entry.get("codes", {})
        self.is_plain = entry["table"] == [["", "{tag}"]]
        tests = [test for tests, _ in self.table.rows for test in tests]
        self.notable = {word for test in tests if test.slot in ("word", "typed") for word in test.values}
        self._gist = lru_cache(200_000)(self._find_gist)
        self._print = lru_cache(None)(self._find_name)

    def name(self, analysis: Analysis, form: str) -> str:
        return analysis.tag if self.is_plain else self._print(analysis, self._gist(form))

    def _find_gist(self, form: str) -> tuple[tuple[str, str], ...]:
        """The facts that the table could tell from those of any other word."""
        facts = facts_of(form, self.alphabet)
        return tuple(
            (slot, value) for slot, value in facts.items() if slot == "shape" or value in self.notable
        )

    def _find_name(self, analysis: Analysis, gist: tuple[tuple[str, str], ...]) -> str:
        return self.spell(analysis.labels | dict(gist))

    def spell(self, facts: Mapping[str, str]) -> str:
        codes = defaultdict(str, {k: self.codes.get(k, {}).get(value, value) for k, value in facts.items()})
        template = next(iter(self.table.results(facts)), "{tag}")
        for name in template.split("{")[1:]:
            name = name.partition("}")[0]
            template = template.replace(f"{{{name}}}", codes[name])
        return template
