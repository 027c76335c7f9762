"""Changes letters within a word as it was typed, keeping its marks and its letters' shapes."""

import unicodedata
from functools import cache

from lmseg.text.alphabet import PRESENTATION_FORMS, Alphabet, characters

WASLA = "\u0671\ufb50\ufb51"  # typed only by someone who knows that the alef has no hamza


def _shape(character: str) -> tuple[str, str]:
    """A presentation form's place in the word, such as <final>, and its letters."""
    return unicodedata.decomposition(character).partition(" ")[0], unicodedata.normalize("NFKC", character)


@cache
def _presentation_forms() -> dict[tuple[str, str], str]:
    return {_shape(form): form for form in characters(PRESENTATION_FORMS)}


def _redrawn(character: str, letter: str, alphabet: Alphabet) -> str:
    """A character with another last letter."""
    letters = alphabet.spell(character).letters[:-1] + letter
    if character < PRESENTATION_FORMS[0][0]:
        return letters
    return _presentation_forms().get((_shape(character)[0], letters), character)


def retyped(source: str, standard: str, alphabet: Alphabet) -> str:
    """`standard` takes the place of the word's repaired letters."""
    spelling, typed = alphabet.spell(source), list(source)
    origins = spelling.origins
    for position, letter in enumerate(standard):
        if letter == spelling.letters[position]:
            continue
        if origins is None:
            typed[position] = letter
            continue
        start, end = origins[position], [*origins, len(source)][position + 1]
        # Within a ligature, or with a dagger alef, there is no character to change.
        if start == end or source[start] in WASLA or alphabet.dagger in source[start:end]:
            continue
        typed[start] = _redrawn(source[start], letter, alphabet)
        for place in range(start + 1, end):
            if alphabet.composed.get(source[start] + source[place]):
                typed[place] = ""  # a hamza or madda that was typed apart
    return "".join(typed)
