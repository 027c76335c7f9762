"""Guesses a word's spelling from its letters, its possible stems, and the counts of related words."""

from array import array

from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Probes
from lmseg.spelling import forms
from lmseg.spelling.counts import Counts
from lmseg.spelling.forms import Form, Slot
from lmseg.spelling.rules import Rules
from lmseg.spelling.weights import Weights
from lmseg.text import hashing

MASK = 0xFFFFFFFFFFFFFFFF
BLANK = 1  # in a pattern, stands for a root letter
# The letters before and after a slot that each make a feature, as two digits.
WINDOWS = bytes([0, 1, 2, 3, 4, 10, 20, 30, 11, 21, 31, 41, 51, 12, 22, 32, 13, 23, 33, 14, 24, 15])


class Guesser:
    """`hashes[n]` is the hash of a word's first n letters, and `patterns[n]` that of their pattern."""

    def __init__(self, grammar: Grammar, rules: Rules, counts: Counts, weights: Weights) -> None:
        self.grammar = grammar
        self.counts = counts
        self.weights = weights
        templates = rules["related"]["words"].split()
        self.related = Probes(templates, grammar.alphabet)
        self.shifts = bytes([each.index("_") for each in templates])
        templates = rules["related"]["family"].split()
        self.family = Probes(templates, grammar.alphabet)
        self.alefs = bytes([each.index(rules["sets"]["anywhere"][0]) - 1 for each in templates])
        self.article = hashing.text_hash(grammar.article)
        self.pattern_letters: str = grammar.rules["letters"]["pattern_letters"] + rules["sets"]["word_final"]
        self.powers = self.grammar.powers
        self.hashes = memoryview(array("Q", [0]) * len(self.powers))
        self.patterns = memoryview(array("Q", [0]) * len(self.powers))
        self.attested = 0  # a bit for each choice that a related word mostly has

    def guess(self, form: Form, slot: Slot) -> None:
        """Fill the weights' `shares` as if the word had never been seen."""
        letters, length = form.letters, len(form.letters)
        self.attested = 0
        self.weights.begin(slot.first, slot.size)
        for position in range(length):
            code = ord(letters[position])
            shown = code if letters[position] in self.pattern_letters else BLANK
            self.hashes[position + 1] = hashing.concatenate(self.hashes[position], code, self.powers[1])
            self.patterns[position + 1] = hashing.concatenate(self.patterns[position], shown, self.powers[1])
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
                if slot.position == length - 1 and slot.position > start + 1:
                    self._describe_family(start, length - 1)
        self.weights.weigh(0)

    def _slice(self, hashes: memoryview, start: int, end: int) -> int:
        return (hashes[end] - hashes[start] * self.powers[end - start]) & MASK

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
        base, power = self._slice(self.hashes, start, length), self.powers[length - start]
        for probe in range(self.related.count):
            word = hashing.concatenate(self.related.heads[probe], base, power)
            if word == self.hashes[length]:
                continue
            total = self.counts.look_up(
                forms.slot_key(word, slot.position - start + self.shifts[probe]), slot.size
            )
            verdict = 0
            for choice in range(slot.size):
                count = self.counts.found[choice]
                verdict = 4 * verdict + (count > 0) + (count > 0.2 * total) + (count > 0.8 * total)
                self.attested |= (count > 0.5 * total) << choice
            verdict = 4 * verdict + (total > 3) + (total > 20)
            self.weights.add(70 + probe, verdict, self.hashes[start])
            self.weights.add(80 + probe, verdict, min(length - start, 5))

    def _describe_family(self, start: int, end: int) -> None:
        """Which other endings the letters before a last one take."""
        base, power = self._slice(self.hashes, start, end), self.powers[end - start + 1]
        whole = self._slice(self.hashes, start, end + 1)
        definite = self.counts.frequency(self.article, whole, power, 0)
        profile = definite // 2
        for probe in range(self.family.count):
            tail, power = self.family.tails[probe], self.family.powers[probe]
            frequency = self.counts.frequency(base, tail, power, end - start + self.alefs[probe])
            self.weights.add(90 + probe, 8 * frequency + definite, start > 0)
            profile = 4 * profile + (frequency + 2) // 3
        self.weights.add(99, profile, self.hashes[start])
