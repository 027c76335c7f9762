"""Decides the letters of a text, a line at a time."""

from lmseg.spelling import context as gate
from lmseg.spelling.context import ContextModel
from lmseg.spelling.forms import Form, Reader, Slot
from lmseg.spelling.habits import Habits
from lmseg.spelling.typography import retyped
from lmseg.spelling.words import WordModel
from lmseg.text.alphabet import Spelling
from lmseg.text.protection import Spans

# A word's span, how it should be written, and the probability of that.
Edit = tuple[int, int, str, float]


class Speller:
    """Not safe to share between threads."""

    def __init__(self, reader: Reader, words: WordModel) -> None:
        self.reader = reader
        self.words = words
        self.weights = self.words.weights
        self.context = ContextModel(self.weights, reader.edge)
        self.habits = Habits(self.reader.letters, self.reader.sets.often_typed)
        self.afresh = False
        self.least = 0.0

    def edits(self, text: str, protected: Spans, afresh: bool, least: float) -> list[Edit]:
        """The words to change. `afresh` ignores the typed letters; a change needs the probability `least`."""
        self.afresh, self.least = afresh, least
        forms = self.reader.read(text, protected)
        self.context.read(forms)
        found: list[Edit] = []
        start = 0
        for token in range(len(forms) + 1):
            if token == len(forms) or forms[token] is self.reader.edge:
                self._study(start, token)
                for place in range(start, token):
                    self._decide(text, place, found)
                start = token + 1
        return found

    def likeliest(self, text: str, start: int, end: int) -> dict[int, str]:
        """The standard letters of the words in a slice that need them, by where each word starts."""
        found = {}
        for offset, _, written, _ in self.edits(text[start:end], [], False, 0):
            found[start + offset] = self.reader.alphabet.spell(written).letters
        return found

    def alone(self, letters: str) -> str:
        """A word's commonest standard spelling, whatever letters of the sets it has."""
        form = self.reader.word_form(Spelling(letters))
        self.words.weigh(form, 0)
        standard, slot = form.letters or letters, form.slots
        while slot is not None:
            if slot.best:
                standard = self._with(standard, slot, slot.best)
            slot = slot.next
        return standard

    def _study(self, start: int, end: int) -> None:
        """Weigh a line's words, and see how carefully they are typed."""
        self.habits.clear()
        for token in range(start, end):
            form = self.context.forms[token]
            self.words.weigh(form, 0)
            slot = form.slots
            while slot is not None:
                self.habits.note(slot, 1)
                slot = slot.next

    def _decide(self, text: str, token: int, found: list[Edit]) -> None:
        """A word changes as a whole or not at all, so that none is left half right."""
        form: Form = self.context.forms[token]
        slot = None if form.kept else form.slots
        standard, confidence, earlier = form.typed, 1.0, 0
        while slot is not None:
            choice = slot.typed
            if slot.best != slot.typed or slot.doubt > gate.SURE:
                choice = self._choose(token, slot, earlier)
                confidence *= self.weights.shares[choice]
            if choice != slot.typed:
                standard = self._with(standard, slot, choice)
            earlier = 4 * earlier + choice
            slot = slot.next
        if standard is not form.typed and confidence >= self.least:
            start, end = self.reader.scanner.starts[token], self.reader.scanner.ends[token]
            source = text[start:end]
            written = standard if source == form.typed else retyped(source, standard, self.reader.alphabet)
            if written != source:
                found.append((start, end, written, confidence))

    def _with(self, letters: str, slot: Slot, choice: int) -> str:
        return (
            letters[: slot.position] + self.reader.letters[slot.first + choice] + letters[slot.position + 1 :]
        )

    def _choose(self, token: int, slot: Slot, earlier: int) -> int:
        """Leaves each choice's probability in the weights' `shares`."""
        weights = self.weights
        self.context.weigh(token, slot, earlier)
        if not self.afresh:
            self._heed_typing(slot)
        for choice in range(slot.size):
            weights.shares[choice] *= slot.allowed >> choice & 1
        weights.normalize()
        best = weights.best()
        return best if self.afresh or slot.attested >> best & 1 else slot.typed

    def _heed_typing(self, slot: Slot) -> None:
        """Weigh each other letter by the chance that this writer would mistype it so."""
        weights = self.weights
        self.habits.note(slot, -1)
        for choice in range(slot.size):
            if choice != slot.typed:
                weights.shares[choice] *= self.habits.chance(slot, choice)
        self.habits.note(slot, 1)
