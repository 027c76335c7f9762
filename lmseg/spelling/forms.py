"""Tokens as the speller sees them: collapsed letters, and the choices that they leave open."""

from lmseg.morphology import grammar as limits
from lmseg.morphology.grammar import Grammar
from lmseg.spelling.rules import Rules, words_of
from lmseg.spelling.sets import ConfusionSets
from lmseg.text import foreign, hashing
from lmseg.text import scanner as kinds
from lmseg.text.alphabet import Spelling
from lmseg.text.protection import Spans
from lmseg.text.scanner import Scanner

# What a token is to a search for the governing verb. Each class of verb has a role from GOVERNOR on.
PLAIN = 0
STOP = 1
GOVERNED = 2
GOVERNOR = 3

CODES = 0x800
MOST_PROCLITIC = 4  # letters, as in وبال
CACHED_FORMS = 200_000


class Slot:
    """A place where a writer chooses among letters `first` to `first + size - 1` of the sets."""

    def __init__(self, position: int, typed: int, first: int, size: int, key: int) -> None:
        self.position = position  # among the word's letters
        self.typed = typed  # from 0, like every choice within a set
        self.first = first
        self.size = size
        self.key = key
        self.allowed = 15  # a bit for each choice that the typed marks allow
        self.next: Slot | None = None
        # What the word alone says, once its form is weighed.
        self.costs = 0  # for each choice, 16 bits of negative log probability
        self.best = 0
        self.doubt = 0.0  # the probability that `best` is wrong
        self.support = 0  # from 0 to 4, how often training saw the word
        self.attested = 0  # a bit for each choice that training saw, in this word or a related one


class Form:
    """A token wherever it stands. Its keys hash collapsed letters, or the class of a non-word."""

    def __init__(self, key: int) -> None:
        self.letters = ""
        self.typed = ""  # the letters before collapsing
        self.key = key
        self.bare = key  # without a conjunction
        self.bare_length = 0
        self.core = key  # without what looks like proclitics
        self.opening = key  # its first two letters
        self.ending = key  # its last two
        self.outline = key  # whether it has the article, and its last letter
        self.weighed = False
        self.kind = key  # once weighed: its outline, its likeliest letters, and whether it takes the article
        self.role = PLAIN
        self.kept = False  # the user wants it left alone
        self.slots: Slot | None = None


class Reader:
    """Turns text into forms. `edge` stands for the end of a line."""

    def __init__(self, grammar: Grammar, rules: Rules) -> None:
        self.alphabet = grammar.alphabet
        self.article = grammar.article
        self.scanner = Scanner(self.alphabet, frozenset(grammar.clitic_chains))
        self.sets = ConfusionSets(rules)
        self.letters = self.sets.letters
        self.never_carries = rules["never_carries"]
        # By code point: a letter's number plus one, its set's first number and size, and where it counts.
        self.numbers, self.firsts = memoryview(bytearray(CODES)), memoryview(bytearray(CODES))
        self.sizes, self.final = memoryview(bytearray(CODES)), memoryview(bytearray(CODES))
        for members in self.sets.sets:
            for letter in members:
                self.numbers[ord(letter)] = self.letters.index(letter) + 1
                self.firsts[ord(letter)] = self.letters.index(members)
                self.sizes[ord(letter)] = len(members)
                self.final[ord(letter)] = letter in self.sets.final
        self.collapsing = str.maketrans(self.sets.plain)
        prefixes = grammar.rules["prefix"].values()
        self.conjunctions = tuple([each["form"] for each in prefixes if each["kind"] == "conjunction"])
        self.roles = dict.fromkeys(map(self.sets.collapse, words_of(rules["governed"])), GOVERNED)
        self.governors = {name: role for role, name in enumerate(sorted(rules["governors"]), GOVERNOR)}
        for name, role in self.governors.items():
            self.roles.update(dict.fromkeys(self.sets.collapse(rules["governors"][name]).split(), role))
        self.kept = {self.alphabet.spell(word).letters for word in words_of(rules["keep"])}
        self.clitics = frozenset(["", *grammar.clitic_chains])
        self.edge = Form(0)
        self.edge.role = STOP
        self.cache: dict[int, Form] = {}
        self.capacity = CACHED_FORMS

    def read(self, text: str, protected: Spans) -> list[Form]:
        """A form for each of the scanner's tokens."""
        if len(self.cache) > self.capacity:
            self.cache = {}
        scanner = self.scanner
        scanner.scan(text, protected, False)
        forms = []
        for token in range(scanner.count):
            form = self.cache.get(scanner.keys[token])
            if form is None:
                form = self._form(text[scanner.starts[token] : scanner.ends[token]], scanner.kinds[token])
                self.cache[scanner.keys[token]] = form
            forms.append(form)
        return forms

    def _form(self, source: str, kind: int) -> Form:
        if kind == kinds.BREAK:
            return self.edge
        if kind == kinds.WORD and len(source) <= 4 * limits.LONGEST_WORD:
            return self.word_form(self.alphabet.spell(source))
        name = foreign.token_class(source)
        form = Form(hashing.text_hash(source if name == foreign.PUNCTUATION else name))
        form.role = STOP if name == foreign.STOP else PLAIN
        return form

    def word_form(self, word: Spelling) -> Form:
        letters = word.letters.translate(self.collapsing)
        length = len(letters)
        form = Form(hashing.text_hash(letters))
        if length > limits.LONGEST_WORD:
            return form
        form.letters, form.typed = letters, word.letters
        bare = letters[1:] if length > 2 and letters.startswith(self.conjunctions) else letters
        form.role = self.roles.get(letters, PLAIN) or self.roles.get(bare, PLAIN)
        form.bare, form.bare_length = hashing.text_hash(bare), len(bare)
        cut = min(length - 3, MOST_PROCLITIC)
        while cut > 0 and letters[:cut] not in self.clitics:
            cut -= 1
        form.core = hashing.text_hash(letters[max(cut, 0) :])
        form.opening = hashing.text_hash(letters[:2])
        form.ending = hashing.text_hash(letters[max(length - 2, 0) :])
        definite = letters.find(self.article, 0, len(self.article) + 1) >= 0
        form.outline = 2 * ord(letters[length - 1]) + definite
        for cut in range(length if self.kept else 0):
            form.kept = form.kept or (word.letters[cut:] in self.kept and letters[:cut] in self.clitics)
        for position in range(length - 1, -1, -1):
            code = ord(word.letters[position])
            if code < CODES and self.numbers[code] and (position == length - 1 or not self.final[code]):
                self._add_slot(form, word, position, code)
        return form

    def _add_slot(self, form: Form, word: Spelling, position: int, code: int) -> None:
        first = self.firsts[code]
        slot = Slot(
            position, self.numbers[code] - 1 - first, first, self.sizes[code], slot_key(form.key, position)
        )
        if word.marks is not None and word.marks[position]:
            for choice in range(slot.size):
                never = self.never_carries.get(self.letters[first + choice], "")
                if choice != slot.typed and set(never) & set(word.marks[position]):
                    slot.allowed -= 1 << choice
        slot.next, form.slots = form.slots, slot


def slot_key(word_key: int, position: int) -> int:
    """A choice is counted under this plus its number."""
    return hashing.mix(word_key, position) >> 2 << 2
