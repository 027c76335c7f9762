"""Tells function words from the rest."""

from collections.abc import Iterator

from lmseg.morphology.affixes import host_mask
from lmseg.morphology.grammar import Grammar, Reading


def _loose_spellings(word: str, folds: dict[str, str]) -> Iterator[str]:
    """Writers drop a first hamza, and swap the two last letters that fold alike."""
    last = folds.get(word[-1], word[-1])
    endings = {word[-1], last, *(letter for letter, plain in folds.items() if plain == last)}
    for spelling in (word, folds.get(word[0], word[0]) + word[1:]):
        yield spelling
        if last != folds.get(word[0]) and len(word) > 1:
            yield from (spelling[:-1] + ending for ending in endings if len(endings) == 2)


class FunctionWords:
    """The words of lexicons/function-words.toml, with the affixes that they can take."""

    def __init__(self, grammar: Grammar) -> None:
        rules = grammar.rules
        self.takes_pronoun = {
            spelling: kind == "with_pronoun"
            for kind, words in sorted(rules["function_words"].items())
            for word in words.split()
            for spelling in _loose_spellings(word, rules["fold"])
        }
        self.particle = host_mask(rules, ["particle"])

    def __contains__(self, reading: Reading) -> bool:
        if reading.rewrite is not None and reading.rewrite.fused:
            return True
        takes_pronoun = self.takes_pronoun.get(reading.stem())
        if takes_pronoun is None or not reading.prefix.hosts & reading.suffix.hosts & self.particle:
            return False
        return takes_pronoun or not reading.suffix.size
