"""The features of a reading, as positions in a table of weights.

A feature is a template's number and two values, hashed together. Stored weights depend on the
numbers, so a template's meaning never changes within a format version.
"""

from array import array

from lmseg.lm.trigram import Trigram
from lmseg.morphology.grammar import Grammar, Reading
from lmseg.segmenter.evidence import Evidence, Probes
from lmseg.text import hashing
from lmseg.text.alphabet import Spelling

MASK = 0xFFFFFFFFFFFFFFFF
FIRST_FACTOR = 0xD6E8FEB86659FD93
SECOND_FACTOR = 0x9E3779B97F4A7C15
THREE_LETTERS = 0x1FFFFFFFF
MOST_FEATURES = 256
REACH = 6  # tokens on each side that set the register
BINS = 24  # the values of `compared`
LEXICAL = 5  # the first features of a reading name its stem or word; training drops them at times


class WordType:
    """What is known of a token wherever it stands. `best` heads the list of its rival readings."""

    def __init__(self, key: int) -> None:
        self.key = key  # the hash of its folded letters, or of its class
        self.level = 0  # its frequency in raw text
        self.opening = key  # its first two letters
        self.outline = key  # whether it has the article, and its last letter
        self.usage = key  # its frequency, and whether raw text gives it the article
        self.formal = True  # it has the article or a feminine ending, or is not a word
        self.suspect = False  # its last letter may be loosely spelt
        self.best: Reading | None = None
        self.doubt = 0.0  # the share of probability that went to readings since pruned


class Features:
    """Each method that describes something fills `found[:count]`."""

    def __init__(self, grammar: Grammar, vocabulary: Trigram, evidence: Evidence, bits: int) -> None:
        self.grammar = grammar
        self.alphabet = grammar.alphabet
        self.vocabulary = vocabulary
        self.evidence = evidence
        self.shift = 64 - bits
        self.mask = (1 << bits) - 1
        self.base_probes = Probes(grammar.rules["evidence"]["base"], self.alphabet)
        self.stem_probes = Probes(grammar.rules["evidence"]["stem"], self.alphabet)
        self.article = grammar.article
        self.article_key = hashing.text_hash(self.article)
        sign = self.alphabet.spell(grammar.rules["letters"]["suffix_sign"])
        self.signed_letter = sign.letters
        self.sign = sign.vowels[0] if sign.vowels else 0
        self.never_first = self.alphabet.vowel_bits(grammar.rules["letters"]["never_first"])
        self.in_pattern = memoryview(bytearray(0x800))
        for letter in grammar.rules["letters"]["pattern_letters"]:
            self.in_pattern[ord(letter) & 0x7FF] = 1
        self.found = memoryview(array("I", [0]) * MOST_FEATURES)
        self.count = 0
        self.comparisons = memoryview(bytearray(256 * 256))
        for pair in range(256 * 256):
            self.comparisons[pair] = compared(pair & 255, pair >> 8)

    def word_type(self, word: Spelling) -> WordType:
        letters = word.letters
        length = len(letters)
        result = WordType(self._letters(letters, 0, length))
        result.level = self.evidence.level(result.key)
        definite = letters.find(self.article, 0, len(self.article) + 1) >= 0
        result.opening = self._letters(letters, 0, min(length, 2))
        result.outline = 2 * self._letters(letters, max(length - 1, 0), length) + definite
        with_article = hashing.concatenate(self.article_key, result.key, hashing.power(length))
        takes_article = definite or self.evidence.level(with_article) + 24 > max(result.level, 24)
        result.usage = 4 * (result.level // 24) + 2 * takes_article + definite
        result.formal = definite or (length > 0 and letters[length - 1] in self.grammar.suffix_letters)
        return result

    def _letters(self, letters: str, start: int, end: int) -> int:
        """The `text_hash` of a folded slice."""
        key = 0
        for position in range(start, end):
            key = (key * SECOND_FACTOR + self.alphabet.fold_code(ord(letters[position]))) & MASK
        return key

    def _add(self, template: int, first: int, second: int) -> None:
        value = ((first + (template << 40)) * FIRST_FACTOR) & MASK
        value = ((value ^ (value >> 32) ^ second) * SECOND_FACTOR) & MASK
        self.found[self.count] = value >> self.shift
        self.count += 1

    def is_baseless(self, reading: Reading) -> bool:
        """Whether a reading cuts an inflection or a pronoun from a stem that nothing attests.

        A feminine noun's stem is no word by itself, so it is given the benefit of the doubt.
        """
        suffix = reading.suffix
        if reading.stem_id != self.vocabulary.unknown or suffix.feminine:
            return False
        if not (reading.prefix.inflected or suffix.size):
            return False
        power = self.grammar.powers[reading.stem_length]
        with_article = hashing.concatenate(self.article_key, reading.stem_key, power)
        return not (self.evidence.level(reading.stem_key) | self.evidence.level(with_article))

    def describe(self, word: WordType, reading: Reading) -> None:
        """The features that hold wherever the word stands. The stem must have been looked up."""
        self.count = 0
        self._probe_base(reading)
        power = self.grammar.powers[reading.stem_length]
        self.stem_probes.ask(self.evidence, reading.stem_key, power, reading.stem_key, power)
        self._describe_identity(word, reading)
        self._describe_affixes(reading)
        self._describe_letters(reading)
        self._describe_vocabulary(word, reading)
        prefix, suffix = reading.prefix, reading.suffix
        self._add_probes(
            64, self.base_probes, word, prefix.clitic_key ^ (2 * suffix.clitic_key + prefix.inflected)
        )
        self._add_probes(96, self.stem_probes, word, suffix.inflection_key ^ prefix.inflected)
        if reading.word.vowels is not None:
            self._describe_vowels(reading, reading.word.vowels)

    def _describe_identity(self, word: WordType, reading: Reading) -> None:
        prefix, suffix, stem = reading.prefix, reading.suffix, reading.stem_key
        self._add(1, stem, prefix.inflected)
        self._add(2, stem, suffix.inflection_key ^ prefix.inflected)
        self._add(3, stem, prefix.clitic_key)
        self._add(4, stem, suffix.clitic_key)
        typed = ord(reading.word.letters[prefix.length])
        self._add(5, word.key, shape(reading) ^ typed)

    def _describe_affixes(self, reading: Reading) -> None:
        prefix, suffix = reading.prefix, reading.suffix
        self._add(10, prefix.spelt_key, 0)
        self._add(11, suffix.spelt_key, 0)
        self._add(12, prefix.key, suffix.key)
        self._add(13, prefix.inner_key ^ min(reading.stem_length, 9), suffix.inner_key)
        if reading.rewrite is not None:
            self._add(14, reading.rewrite.key, prefix.inner_key)

    def _describe_letters(self, reading: Reading) -> None:
        letters = reading.word.letters
        before, after = reading.prefix.inner_key, reading.suffix.inner_key
        start = reading.prefix.length
        end = min(len(letters) - reading.suffix.length, start + 32)
        if reading.rewrite is not None:
            after ^= reading.rewrite.key
        # Only a word with no inflection can be a foreign name, which its letters give away.
        bare = not (reading.prefix.inflected or reading.suffix.size)
        pattern, recent = 1, 1
        for position in range(start, end):
            code = self.alphabet.fold_code(ord(letters[position])) & 0x7FF
            pattern = (pattern * SECOND_FACTOR + (code if self.in_pattern[code] else 1)) & MASK
            recent = (recent << 11 | code) & THREE_LETTERS
            if position > start:
                self._add(20, recent, bare)
        self._add(21, pattern, reading.prefix.inflected)
        self._add(22, pattern, before)
        self._add(23, pattern, after)
        self._add(24, ord(letters[start]), before)
        self._add(25, self._letters(letters, start, min(start + 2, end)), before)
        self._add(26, self._letters(letters, start, min(start + 3, end)), before)
        self._add(27, ord(letters[end - 1]), after)
        self._add(28, recent & 0x3FFFFF, after)
        self._add(29, recent, after)

    def _describe_vocabulary(self, word: WordType, reading: Reading) -> None:
        origin = level = 0
        if reading.stem_id != self.vocabulary.unknown:
            origin = self.vocabulary.origins[reading.stem_id]
            level = self.vocabulary.levels[reading.stem_id]
        self._add(30, origin + 4 * (level // 16), reading.prefix.inner_key)
        self._add(31, origin + 4 * (level // 16), reading.suffix.inner_key)
        self._add(32, origin + 4 * min(reading.stem_length, 9), word.level // 24)
        whole = not (reading.prefix.size or reading.suffix.size)
        self._add(33, origin + 4 * compared(level, word.level), whole)

    def _probe_base(self, reading: Reading) -> None:
        """Probe the word without its clitics."""
        prefix, suffix = reading.prefix, reading.suffix
        power = self.grammar.powers[reading.stem_length]
        front = hashing.concatenate(prefix.base_key, reading.stem_key, power)
        power = (power * prefix.base_power) & MASK
        free = hashing.concatenate(front, suffix.base_key, suffix.base_power)
        bound = hashing.concatenate(front, suffix.bound_key, suffix.bound_power)
        free_power, bound_power = ((power * suffix.base_power) & MASK, (power * suffix.bound_power) & MASK)
        self.base_probes.ask(self.evidence, free, free_power, bound, bound_power)

    def _add_probes(self, template: int, probes: Probes, word: WordType, affixes: int) -> None:
        probes.answer(self.evidence)
        row = 256 * word.level
        # These weights lie side by side, where the processor's cache keeps them.
        block = hashing.mix(template, affixes) >> self.shift
        attested = highest = 0
        for probe in range(probes.count):
            level = probes.levels[probe]
            self.found[self.count] = (block + BINS * probe + self.comparisons[row + level]) & self.mask
            self.count += 1
            attested = 2 * attested + (level > 0 and level + 48 > word.level)
            highest = max(highest, level)
        self._add(template + 64, attested, affixes)
        self._add(template + 65, self.comparisons[row + highest] + 32 * _ones(attested), affixes)

    def _describe_vowels(self, reading: Reading, vowels: bytes) -> None:
        start, end = reading.prefix.length, len(vowels) - reading.suffix.length
        if vowels[start]:
            self._add(40, vowels[start], reading.prefix.inner_key)
        if vowels[end - 1]:
            self._add(41, vowels[end - 1], reading.suffix.inner_key)
        if vowels[len(vowels) - 1]:
            self._add(42, vowels[len(vowels) - 1], reading.suffix.key)

    def vowel_clashes(self, reading: Reading, vowels: bytes) -> int:
        """How many of the typed vowel marks the rules set against a reading."""
        clashes = int(vowels[reading.prefix.length] & self.never_first != 0 and not reading.prefix.inflected)
        for position in range(reading.prefix.length):
            clashes += vowels[position] & ~reading.prefix.vowels[position] != 0
        start = len(vowels) - reading.suffix.length
        for position in range(reading.suffix.length):
            clashes += vowels[start + position] & ~reading.suffix.vowels[position] != 0
        if len(vowels) > 2 and reading.word.letters.endswith(self.signed_letter):
            has_sign = (vowels[len(vowels) - 1] | vowels[len(vowels) - 2]) & self.sign != 0
            clashes += has_sign and reading.suffix.surface != self.signed_letter
        return clashes

    def describe_context(
        self, word: WordType, reading: Reading, before: WordType, after: WordType, register: int
    ) -> None:
        """The features that tie a reading to the tokens beside it."""
        self.count = 0
        prefix, suffix, both = reading.prefix.key, reading.suffix.key, shape(reading)
        self._add(50, before.key, prefix)
        self._add(51, before.key, suffix)
        self._add(52, after.key, suffix)
        self._add(53, after.key, prefix)
        self._add(54, before.key, both ^ word.key)
        self._add(55, after.key, both ^ word.key)
        self._add(56, before.outline, both)
        self._add(57, after.outline, both)
        self._add(58, before.opening, both)
        self._add(59, after.opening, both)
        self._add(60, before.usage, both)
        self._add(61, after.usage, both)
        self._add(62, register, reading.suffix.inner_key)
        self._add(63, register, prefix)


def shape(reading: Reading) -> int:
    """A hash of everything about a reading but its stem."""
    key = hashing.mix(reading.prefix.key, reading.suffix.key)
    return key if reading.rewrite is None else key ^ reading.rewrite.key


def _ones(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def register_of(formal: int, seen: int) -> int:
    """How much a token's surroundings read like modern prose, from 1 to 5; 0 if they are too few.

    Of the tokens `seen` near it, so many are `formal`. Verse and speech have fewer
    articles and numbers, and far more first and second persons.
    """
    return 0 if seen < 3 else 1 + min(7 * formal // seen, 4)


def compared(level: int, word_level: int) -> int:
    """A frequency against the word's own, in coarse steps. Absence says more of a commoner word."""
    if level == 0:
        return min((word_level + 7) // 16, 6)
    if word_level == 0:
        return 7 + min(level // 16, 4)
    return 12 + min(max(level - word_level + 66, 0) // 12, 11)
