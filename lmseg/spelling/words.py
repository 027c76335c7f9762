"""What a word says of its own spelling: how training text spelt it, or else its stem and letters."""

from array import array
from typing import Any

from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence, Probes
from lmseg.spelling import forms
from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.rules import Rules, words_of
from lmseg.spelling.weights import Weights
from lmseg.text import hashing

MASK = 0xFFFFFFFFFFFFFFFF
COMMON = 40.0  # a word seen so often needs no guess
GUESS = 1.5  # the guess counts as so many occurrences
UNSEEN = 0.02  # for a common word, each choice counts as so many more
EDGE = 1  # stands for the letters beyond a word's ends
# The letters before and after a slot that each make a feature, as two digits.
WINDOWS = bytes([0, 1, 2, 3, 4, 10, 20, 30, 11, 21, 31, 41, 51, 12, 22, 32, 13, 23, 33, 14, 24, 15])


class WordModel:
    """`table` maps a slot's key plus a choice to how often careful text made that choice."""

    def __init__(self, grammar: Grammar, rules: Rules, table: Evidence, weights: Weights) -> None:
        self.grammar = grammar
        self.table = table
        self.weights = weights
        templates = words_of(rules["related"])
        self.related = Probes(templates, grammar.alphabet)
        self.shifts = bytes([each.index("_") for each in templates])
        self.pattern_letters: str = grammar.rules["letters"]["pattern_letters"] + rules["sets"]["word_final"]
        amounts = [0.0] + [2 ** (level / 8) for level in range(255)]
        self.amounts: memoryview[Any] = memoryview(array("d", amounts))
        self.counts: memoryview[Any] = memoryview(array("d", [0.0]) * 4)
        self.hashes = memoryview(array("Q", [0]) * len(self.grammar.powers))
        self.patterns = memoryview(array("Q", [0]) * len(self.grammar.powers))
        self.attested = 0

    def count(self, key: int, size: int) -> float:
        """Fill `counts` for a slot's key, and return their sum."""
        total = 0.0
        for choice in range(size):
            self.counts[choice] = self.amounts[self.table.level(key + choice)]
            total += self.counts[choice]
        return total

    def weigh(self, form: Form, slot: Slot, unseen: int) -> None:
        """Fill in what the word alone says of a slot, leaving out `unseen` uses of the typed letter."""
        weights = self.weights
        self.attested = 0
        common = self.count(slot.key, slot.size) >= COMMON
        if common:
            weights.begin(slot.first, slot.size)
        else:
            self.guess(form, slot)
            self.count(slot.key, slot.size)
        self.counts[slot.typed] = max(self.counts[slot.typed] - unseen, 0.0)
        for choice in range(slot.size):
            self.attested |= (self.counts[choice] > 0) << choice
            weights.shares[choice] = self.counts[choice] + (
                UNSEEN if common else GUESS * weights.shares[choice]
            )
        weights.normalize()
        slot.costs, slot.best, slot.attested = weights.costs(), weights.best(), self.attested
        slot.doubt = 1 - weights.shares[slot.best]
        slot.weighed = True

    def guess(self, form: Form, slot: Slot) -> None:
        """Fill the weights' `shares` as if the word had never been seen."""
        letters, length = form.letters, len(form.letters)
        self.weights.begin(slot.first, slot.size)
        for position in range(length):
            code = ord(letters[position])
            shown = code if letters[position] in self.pattern_letters else EDGE
            self.hashes[position + 1] = hashing.concatenate(
                self.hashes[position], code, self.grammar.powers[1]
            )
            self.patterns[position + 1] = hashing.concatenate(
                self.patterns[position], shown, self.grammar.powers[1]
            )
        self._describe_letters(letters, slot.position)
        # A last letter may itself be a suffix, so a stem may stop just before it.
        last = slot.position - (slot.position == length - 1)
        ends, cuts, one = 0, 0, 1
        for chain in self.grammar.suffix_trie.matches(letters, length - 1, -1):
            if length - chain.length > last:
                ends |= one << (length - chain.length)
        for chain in self.grammar.prefix_trie.matches(letters, 0, 1):
            start = chain.length
            if start <= slot.position and not cuts >> start & 1:
                cuts |= one << start
                self._describe_stems(slot, start, ends, length)
                self._describe_related(slot, start, length)
        self.weights.weigh(0)

    def _slice(self, hashes: memoryview, start: int, end: int) -> int:
        return (hashes[end] - hashes[start] * self.grammar.powers[end - start]) & MASK

    def _describe_letters(self, letters: str, position: int) -> None:
        for window in WINDOWS:
            start, end = position - window // 10, position + window % 10 + 1
            if start >= -1 and end <= len(letters) + 1:
                edges = (start < 0) + 2 * (end > len(letters))
                self.weights.add(
                    window, self._slice(self.hashes, max(start, 0), min(end, len(letters))), edges
                )

    def _describe_stems(self, slot: Slot, start: int, ends: int, length: int) -> None:
        """Each stem that the affix rules leave, from `start` to one of the `ends`."""
        place, prefix = slot.position - start, self.hashes[start]
        self.weights.add(60, prefix, min(place, 3))
        for end in range(start + 1, length + 1):
            if ends >> end & 1:
                stem, suffix = self._slice(self.hashes, start, end), self._slice(self.hashes, end, length)
                pattern = hashing.mix(self._slice(self.patterns, start, end), place)
                self.weights.add(61, stem, place)
                self.weights.add(62, pattern, prefix)
                self.weights.add(63, pattern, suffix)

    def _describe_related(self, slot: Slot, start: int, length: int) -> None:
        """How training text spelt the slot in the same word with other proclitics."""
        base, power = self._slice(self.hashes, start, length), self.grammar.powers[length - start]
        for probe in range(self.related.count):
            word = hashing.concatenate(self.related.heads[probe], base, power)
            if word == self.hashes[length]:
                continue
            total = self.count(forms.slot_key(word, slot.position - start + self.shifts[probe]), slot.size)
            verdict = 0
            for choice in range(slot.size):
                count = self.counts[choice]
                verdict = 4 * verdict + (count > 0) + (count > 0.2 * total) + (count > 0.8 * total)
                self.attested |= (count > 0.5 * total) << choice
            verdict = 4 * verdict + (total > 3) + (total > 20)
            self.weights.add(70 + probe, verdict, self.hashes[start])
            self.weights.add(80 + probe, verdict, min(length - start, 5))
