"""The confusion sets: letters that loose spelling writes alike."""

import re
from collections.abc import Iterator

from lmseg.spelling.rules import Rules, default_rules
from lmseg.text.alphabet import characters

# Marks and tatweel, which may follow a word's last letter.
_MARKS = "".join(characters([["\u064b", "\u065f"], ["\u0640", "\u0640"], ["\u0670", "\u0670"]]))


class ConfusionSets:
    """A letter's number is its place in `letters`, where each set's members lie side by side."""

    def __init__(self, rules: Rules | None = None) -> None:
        table = (rules or default_rules())["sets"]
        anywhere, final = table["anywhere"].split(), table["word_final"].split()
        self.sets = [*anywhere, *final]
        self.letters = "".join(self.sets)
        self.final = "".join(final)
        self.often_typed = table["often_typed"]
        self.plain = {letter: members[0] for members in self.sets for letter in members}
        self._choices = re.compile(f"[{''.join(anywhere)}]|[{self.final}](?![{_MARKS}]*[^\\W\\d_{_MARKS}])")

    def positions(self, text: str) -> Iterator[int]:
        """Where a writer had to choose among a set's letters."""
        return (found.start() for found in self._choices.finditer(text))

    def collapse(self, text: str) -> str:
        """Write each set's first letter for all of it."""
        return self._choices.sub(lambda found: self.plain[found[0]], text)
