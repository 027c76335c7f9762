"""A reading as a sequence of the language model's words."""

from array import array

from lmseg.lm.trigram import LanguageModel
from lmseg.morphology.chains import Chain
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.text import foreign
from lmseg.text.alphabet import Alphabet

ROW = 9  # room for the ids of the longest chain


def stem_token(reading: Reading, alphabet: Alphabet) -> str:
    """A stem's name in our own models: restored and folded, or the class of a non-word."""
    if reading.literal:
        return foreign.token_class(reading.written_stem())
    return alphabet.fold(reading.stem())


def tokens_of(reading: Reading, alphabet: Alphabet) -> list[str]:
    return [*reading.prefix.name.split(), stem_token(reading, alphabet), *reading.suffix.name.split()]


class Morphemes:
    """Scores whole readings with one language model."""

    def __init__(self, grammar: Grammar, lm: LanguageModel) -> None:
        self.alphabet = grammar.alphabet
        self.lm = lm
        self.prefix_ids = self._ids(grammar.prefixes, True)
        self.suffix_ids = self._ids(grammar.suffixes, False)

    def _ids(self, chains: list[Chain], is_prefix: bool) -> memoryview:
        ids = array("i", [0]) * (ROW * len(chains))
        for chain in chains:
            for position, affix in enumerate(chain.affixes):
                token = affix.token
                if self.lm.lee_tokens:
                    token = affix.form + "#" if is_prefix else "+" + affix.written
                ids[ROW * chain.index + position] = self.lm.word_id(token)
        return memoryview(ids)

    def stem_id(self, reading: Reading) -> int:
        if self.lm.lee_tokens:
            fused = reading.rewrite is not None and reading.rewrite.fused
            typed = reading.stem() if fused else reading.written_stem()
            word = self.lm.word_id(typed)
            return word if word != self.lm.unknown else self.lm.word_id(self.alphabet.fold(typed))
        return self.lm.word_id(stem_token(reading, self.alphabet))

    def walk(self, reading: Reading, state: int) -> int:
        """The log probability of a reading after a state. `lm.state` is then the state after it."""
        lm = self.lm
        lm.state = state
        total = 0
        row = ROW * reading.prefix.index
        for position in range(row, row + reading.prefix.size):
            total += lm.score(lm.state, self.prefix_ids[position])
        total += lm.score(lm.state, reading.stem_id)
        row = ROW * reading.suffix.index
        for position in range(row, row + reading.suffix.size):
            total += lm.score(lm.state, self.suffix_ids[position])
        return total
