"""Enumerates every legal prefix*-stem-suffix* reading of a word."""

from array import array
from collections.abc import Collection
from typing import Any

from lmseg.morphology.affixes import Expander
from lmseg.morphology.chains import Chain, Rewrite, stem_rewrites
from lmseg.text import foreign, hashing
from lmseg.text.alphabet import Alphabet, Spelling

LONGEST_WORD = 32  # a longer token is not a word, and passes whole
LONGEST_STEM = 64  # with room for what a rewrite restores
MASK = 0xFFFFFFFFFFFFFFFF


class Reading:
    """One analysis of a word. The scorer fills in the fields from `stem_id` to `rival`."""

    def __init__(self, word: Spelling, prefix: Chain, suffix: Chain) -> None:
        self.word = word
        self.prefix = prefix
        self.suffix = suffix
        self.rewrite: Rewrite | None = None
        self.literal = False  # the stem is not Arabic
        self.stem_key = 0  # the hash of the restored, folded stem
        self.stem_length = 0
        self.stem_id = 0
        self.score = 0  # what no neighbour changes
        self.alone = 0  # the weighted trigram score with no neighbours
        self.rival: Reading | None = None
        self.printed = ""
        self.printer: object = None

    def written_stem(self) -> str:
        return self.word.letters[self.prefix.length : len(self.word.letters) - self.suffix.length]

    def stem(self) -> str:
        """The stem with its spelling restored."""
        written = self.written_stem()
        if self.rewrite is None:
            return written
        return written[: len(written) - len(self.rewrite.written)] + self.rewrite.ending


class Node:
    """A trie of chains, read from the edge of the word inward."""

    def __init__(self) -> None:
        self.letters = ""
        self.children: list[Node] = []
        self.chains: list[Chain] = []

    def child(self, code: int) -> "Node | None":
        for position in range(len(self.letters)):
            if ord(self.letters[position]) == code:
                return self.children[position]
        return None

    def insert(self, path: str, chain: Chain) -> None:
        node = self
        for letter in path:
            child = node.child(ord(letter))
            if child is None:
                child = Node()
                node.letters += letter
                node.children.append(child)
            node = child
        node.chains.append(chain)

    def matches(self, letters: str, position: int, step: int) -> list[Chain]:
        found = list(self.chains)
        node: Node | None = self
        while node is not None and 0 <= position < len(letters):
            node = node.child(ord(letters[position]))
            if node is not None:
                found.extend(node.chains)
            position += step
        return found


class Grammar:
    """The affix and rewrite rules, ready to apply."""

    def __init__(self, rules: dict[str, Any]) -> None:
        self.rules = rules
        self.alphabet = Alphabet(rules)
        self.closing_letters: str = rules["letters"]["closing_letters"]
        self.suffix_letters: str = rules["letters"]["suffix_letters"]
        articles = [a["form"] for _, a in sorted(rules["prefix"].items()) if a["kind"] == "article"]
        self.article: str = articles[0] if articles else ""
        words = " ".join(rules["function_words"].values()).split()
        self.short_stems = "".join([word for word in words if len(word) == 1])
        self.prefixes, self.suffixes = self._chains("prefix"), self._chains("suffix")
        self.rewrites = stem_rewrites(rules, self.alphabet)
        self.prefix_trie, self.suffix_trie = Node(), Node()
        self.clitic_chains: dict[str, Chain] = {}
        self._index_chains()
        self.hashes = memoryview(array("Q", [0]) * (LONGEST_WORD + 1))
        self.powers = memoryview(array("Q", [hashing.power(n) for n in range(LONGEST_STEM + 1)]))

    def _chains(self, side: str) -> list[Chain]:
        chains: list[Chain] = []
        memo: dict[Any, Any] = {}
        for affixes, hosts in Expander(self.rules, side).sequences():
            chain = Chain(len(chains), affixes, hosts, side == "prefix")
            chain.prepare(self.rules, self.alphabet, memo)
            chains.append(chain)
        return chains

    def _index_chains(self) -> None:
        for chain in self.prefixes:
            self.prefix_trie.insert(chain.surface, chain)
            if chain.size and not chain.inflected and not chain.stem_starts:
                self.clitic_chains.setdefault(chain.surface, chain)
        by_affix: dict[str, list[Rewrite]] = {"": [r for r in self.rewrites if not r.before]}
        for chain in self.suffixes:
            self.suffix_trie.insert("".join(reversed(chain.surface)), chain)
            first = chain.innermost
            name = "" if first is None else first.name
            if first is not None and name not in by_affix:
                by_affix[name] = [r for r in self.rewrites if first.is_among(r.before)]
            chain.rewrites = by_affix[name]

    def restrict(self, prefixes: Collection[str], suffixes: Collection[str]) -> None:
        """Filter out the affix sequences that are not named."""
        for chains, names in ((self.prefixes, prefixes), (self.suffixes, suffixes)):
            for chain in chains:
                chain.allowed = not chain.size or chain.name in names

    def whole(self, word: Spelling) -> Reading:
        """The reading with no affix."""
        reading = Reading(word, self.prefixes[0], self.suffixes[0])
        reading.stem_key = hashing.text_hash(self.alphabet.fold(word.letters))
        reading.stem_length = min(len(word.letters), LONGEST_STEM)
        return reading

    def literal(self, clitics: str, token: str) -> Reading:
        """The reading of a token that is not Arabic, after any proclitics."""
        word = self.alphabet.spell(clitics)
        prefix = self.clitic_chains[word.letters] if clitics else self.prefixes[0]
        if word.marks is not None and word.origins is not None:
            word.marks.extend([""] * len(token))
            word.origins.extend(range(len(clitics), len(clitics) + len(token)))
        word.letters += token
        reading = Reading(word, prefix, self.suffixes[0])
        reading.literal = True
        reading.stem_key = hashing.text_hash(foreign.token_class(token))
        return reading

    def readings(self, word: Spelling, unfiltered: bool) -> list[Reading]:
        """Every candidate, and at least one. `unfiltered` adds those that are never chosen unasked."""
        letters = word.letters
        length = len(letters)
        found: list[Reading] = []
        if 0 < length <= LONGEST_WORD:
            for position in range(length):
                code = self.alphabet.fold_code(ord(letters[position]))
                self.hashes[position + 1] = hashing.concatenate(self.hashes[position], code, self.powers[1])
            suffixes = self.suffix_trie.matches(letters, length - 1, -1)
            for prefix in self.prefix_trie.matches(letters, 0, 1):
                for suffix in suffixes:
                    if not prefix.hosts & suffix.hosts or prefix.length + suffix.length >= length:
                        continue
                    if unfiltered or (prefix.allowed and suffix.allowed):
                        self._add_readings(word, prefix, suffix, unfiltered, found)
        return found or [self.whole(word)]

    def _add_readings(
        self, word: Spelling, prefix: Chain, suffix: Chain, unfiltered: bool, found: list[Reading]
    ) -> None:
        letters = word.letters
        start, end = prefix.length, len(letters) - suffix.length
        if prefix.stem_starts and not letters.startswith(prefix.stem_starts, start, end):
            return
        plain = not suffix.listed and self._is_stem(letters, prefix, suffix, unfiltered)
        for rewrite in suffix.rewrites:
            if ord(letters[end - 1]) == rewrite.last and _fits(rewrite, letters, prefix, end):
                reading = self._reading(word, prefix, suffix, end - len(rewrite.written))
                size = min(len(rewrite.ending), LONGEST_STEM - LONGEST_WORD)
                reading.rewrite = rewrite
                reading.stem_key = hashing.concatenate(
                    reading.stem_key, rewrite.ending_key, self.powers[size]
                )
                reading.stem_length += size
                found.append(reading)
                plain = plain and not (rewrite.stems or rewrite.after)
        if plain:
            found.append(self._reading(word, prefix, suffix, end))

    def _is_stem(self, letters: str, prefix: Chain, suffix: Chain, unfiltered: bool) -> bool:
        end = len(letters) - suffix.length
        last = letters[end - 1]
        if suffix.size and last in self.closing_letters:
            return False
        if last in self.suffix_letters and not unfiltered:
            return False
        if end - prefix.length > 1 or prefix.inflected or len(letters) == 1:
            return True
        return not suffix.inflected and last in self.short_stems

    def _reading(self, word: Spelling, prefix: Chain, suffix: Chain, end: int) -> Reading:
        reading = Reading(word, prefix, suffix)
        reading.stem_length = end - prefix.length
        shifted = self.hashes[prefix.length] * self.powers[reading.stem_length]
        reading.stem_key = (self.hashes[end] - shifted) & MASK
        return reading


def _fits(rewrite: Rewrite, letters: str, prefix: Chain, end: int) -> bool:
    kept = end - prefix.length - len(rewrite.written)
    if (kept != 0 if rewrite.fused else kept < 1) or not letters.endswith(rewrite.written, 0, end):
        return False
    if rewrite.after and (prefix.innermost is None or not prefix.innermost.is_among(rewrite.after)):
        return False
    if rewrite.stems:
        return letters[prefix.length : prefix.length + kept] + rewrite.ending in rewrite.stems
    return not (rewrite.fused and prefix.inflected)
