"""Why each word was cut as it was."""

from collections.abc import Iterator
from typing import NamedTuple

from lmseg.lm.tokens import ORIGINS
from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.decoder import Decoder
from lmseg.segmenter.morphemes import tokens_of
from lmseg.segmenter.passage import Passage


class Candidate(NamedTuple):
    """One reading. Scores are natural logarithms, with the other words read as they were chosen."""

    segmented: str
    morphemes: tuple[str, ...]
    rules: tuple[str, ...]
    stem: str  # "seed", "acquired" or "unknown"
    trigram: float
    weights: float
    context: float
    probability: float
    chosen: bool


class Explanation(NamedTuple):
    """A word's candidates: the chosen one, then the others by probability."""

    text: str
    start: int
    end: int
    candidates: tuple[Candidate, ...]


def explain(
    exact: Decoder, chosen: Passage, every: Passage, printer: Printer, source: str, offset: int
) -> Iterator[Explanation]:
    """`chosen` is a passage as decoded, and `every` the same from `exact`, which prunes nothing."""
    for token, winner in enumerate(chosen.readings):
        if winner is None or winner.literal:
            continue
        candidates = []
        reading = every.words[token].best
        while reading is not None:
            candidates.append(_candidate(exact, chosen, every, token, reading, printer))
            reading = reading.rival
        candidates.sort(key=lambda each: (not each.chosen, -each.probability))
        start, end = (offset + each for each in chosen.span(token))
        yield Explanation(source[start:end], start, end, tuple(candidates))


def _trigram_score(decoder: Decoder, passage: Passage, token: int, reading: Reading) -> int:
    scorer = decoder.scorer
    total = scorer.morphemes.walk(reading, decoder.state_before(passage, token))
    for following in [*passage.readings[token + 1 : token + scorer.lm.order], None][: scorer.lm.order - 1]:
        if following is None:
            return total + scorer.lm.score(scorer.lm.state, scorer.lm.end)
        total += scorer.morphemes.walk(following, scorer.lm.state)
    return total


def _candidate(
    decoder: Decoder, chosen: Passage, every: Passage, token: int, reading: Reading, printer: Printer
) -> Candidate:
    scorer, words, winner = decoder.scorer, every.words, chosen.readings[token]
    assert winner is not None
    before = words[token - 1] if token else scorer.edge
    after = words[token + 1] if token + 1 < len(words) else scorer.edge
    affixes = [*reading.prefix.affixes, *reading.suffix.affixes]
    rules = [name for affix in affixes for name in (affix.name, affix.rewrite) if name]
    rules += [reading.rewrite.name] if reading.rewrite else []
    shares = every.rivals.get(token, [(reading, 1.0)])
    return Candidate(
        segmented=printer.text(reading),
        morphemes=tuple(tokens_of(reading, scorer.grammar.alphabet)),
        rules=tuple(rules),
        stem=ORIGINS[scorer.features.vocabulary.origin(reading.stem_key)],
        trigram=scorer.lm_weight * _trigram_score(decoder, chosen, token, reading) / scorer.nat,
        weights=reading.score / scorer.nat,
        context=scorer.context(words[token], reading, before, after, every.register(token)) / scorer.nat,
        probability=sum(share for rival, share in shares if rival is reading),
        chosen=(reading.prefix, reading.suffix, reading.rewrite)
        == (winner.prefix, winner.suffix, winner.rewrite),
    )
