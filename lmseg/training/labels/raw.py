"""The readings that a word of raw text may have."""

from lmseg.morphology.chains import INFLECTIONS
from lmseg.morphology.grammar import Reading
from lmseg.training.labels.clues import TWICE, Clues, Readings, affixes_of, keep, likeliest

CLOSE = 4  # levels: about one and a half times


class RawLabeller:
    def __init__(self, clues: Clues) -> None:
        self.clues = clues
        self.article = clues.grammar.article
        rules = clues.grammar.rules
        # Each rewrite that hides a prefix: the letters before it, its own, and those after.
        self.hidden = [
            (
                rules["prefix"][name]["form"],
                rules["prefix"][rule["prefix"]]["form"],
                rule.get("stem_starts", ""),
            )
            for rule in rules["rewrite"].values()
            if "" in rule["written"]
            for name in rule["after"]
            if name in rules["prefix"]
        ]

    def allowed(self, readings: Readings, names: bool) -> Readings:
        """With `names`, a word that the lexicon lacks or misreads is taken for a name."""
        clues = self.clues
        known = clues.known(readings)
        found = [each for each in readings if each in known or clues.is_function_word(each)]
        if found and not clues.is_belied(found):
            return self._by_article(found)
        return self._as_name(readings) if names else []

    def _takes_article(self, word: str, slack: int) -> bool:
        frequency = self.clues.frequency
        return frequency(self.article + word) >= max(frequency(word) - slack, TWICE)

    def _by_article(self, readings: Readings) -> Readings:
        """A word that is about as common with the article has no clitic of its own.

        The lexicon allows زراع+ي, "my growers", but الزراعي shows that it means "agricultural".
        """
        if not self._takes_article(readings[0].word.letters, CLOSE):
            return readings
        return keep(readings, lambda each: all(a.kind in INFLECTIONS for a in affixes_of(each)))

    def _as_name(self, readings: Readings) -> Readings:
        """Cut a name's proclitics if it is commoner without them. A close call is left open."""
        gains = {each: self._gain(each) for each in readings if self.clues.could_be_name(each)}
        return likeliest([each for each, gain in gains.items() if gain >= max(gains.values()) - CLOSE])

    def _gain(self, reading: Reading) -> int:
        articles = [affix.form for affix in reading.prefix.affixes if affix.kind == "article"]
        if reading.prefix.size == len(articles):
            return 0
        if reading.stem_length < 3 or self.clues.is_belied([reading]):
            return -255
        word, frequency = reading.word.letters, self.clues.frequency
        return frequency("".join(articles) + word[reading.prefix.length :]) - frequency(word)

    def _is_noun(self, word: str) -> bool:
        if not self._takes_article(word, 4 * CLOSE):
            return False
        readings = self.clues.readings(word)
        nouns = self.clues.known(readings, "noun")
        return any(not r.prefix.size for r in nouns) and not any(map(self.clues.is_function_word, readings))

    def disguise(self, word: str) -> tuple[str, str] | None:
        """A noun as it would be written where its article is in doubt, and its prefixes there.

        للجنة is ل with لجنة, اللجنة or الجنة, and only context tells which. Corpora have few such
        words, but any of the three in raw text makes one.
        """
        for lead, hidden, start in self.hidden:
            bare = word.removeprefix(hidden)
            if bare.startswith(start):
                if self._is_noun(bare):
                    return lead + bare, f"{lead} " if bare != word else lead
            elif bare != word and self._is_noun(start + bare) and self._is_noun(bare):
                return lead + start + bare, f"{lead} {start}"
        return None

    def allowed_in_disguise(self, readings: Readings, prefixes: str) -> Readings:
        """`prefixes` are as written, with spaces between."""
        return self.clues.known(
            [r for r in readings if " ".join(affix.written for affix in r.prefix.affixes) == prefixes]
        )
