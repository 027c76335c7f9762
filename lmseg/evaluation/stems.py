"""Compares stems with those of a segmented corpus."""

from collections import Counter
from typing import Any

from lmseg.engine import Engine
from lmseg.evaluation.gold import comparable
from lmseg.evaluation.metrics import interval
from lmseg.evaluation.report import signature
from lmseg.evaluation.segmenter import Gold, gold_readings
from lmseg.formats.corpus import GoldWord
from lmseg.formats.reading import Source, source_name


def gold_stems(engine: Engine, gold: Gold, word: GoldWord) -> list[str]:
    """The stem of each reading that prints as the gold, folded; if none does, the gold's longest piece."""
    stemming, grammar = engine.stemming(fold=True), engine.segmenter.grammar
    pieces = comparable(word.pieces, grammar.alphabet)
    readings = gold_readings(stemming.decoder, gold, grammar.whole(grammar.alphabet.spell(word.text)), pieces)
    return [stemming.stemmer.form(each) for each in readings] or [
        stemming.stemmer.folded(max(pieces, key=len, default=""))
    ]


def evaluate_stems(
    engine: Engine,
    source: Source,
    most_errors: int = 10,
    encoding: str = "utf-8",
    buckwalter: bool = False,
    *,
    fold: bool = False,
    context: bool = True,
) -> dict[str, Any]:
    """Score an engine's stems on a gold corpus that is cut in the engine's scheme."""
    gold = Gold.read(
        engine.segmenter, source, engine.options.scheme, encoding, buckwalter, engine.options.rules
    )
    is_word, folded = engine.segmenter.grammar.alphabet.is_word, engine.stemming(fold=True).stemmer.folded
    wrong, sizes, errors = [], [], Counter[tuple[str, str, str]]()
    for sentence in gold.sentences:
        stems = engine.stem(" ".join(word.text for word in sentence), fold=fold, context=context)
        found = {each.word_start: folded(each.form) for each in stems}
        start, before = 0, errors.total()
        for word in sentence:
            if is_word(word.text) and found.get(start) not in (expected := gold_stems(engine, gold, word)):
                errors[word.text, expected[0], found.get(start, "")] += 1
            start += len(word.text) + 1
        wrong.append(errors.total() - before)
        sizes.append(sum(is_word(word.text) for word in sentence))
    return {
        "gold": source_name(source),
        "words": sum(sizes),
        "error": 100 * sum(wrong) / sum(sizes),
        "interval": interval(wrong, sizes),
        "commonest_errors": [
            {"count": count, "word": word, "gold": expected, "found": ours}
            for (word, expected, ours), count in errors.most_common(most_errors)
        ],
        "signature": f"{signature(engine)}|fold:{fold}|context:{context}".lower(),
    }


def stem_report(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    lines = [
        f"{result['gold']}: {result['words']:,} Arabic words",
        f"wrong stems    {result['error']:.2f}%  (95% confidence interval {low:.2f} to {high:.2f})",
        f"signature      {result['signature']}",
        *(
            "{count:6}  {word}  gold {gold}  found {found}".format(**each)
            for each in result["commonest_errors"]
        ),
    ]
    return "\n".join(lines) + "\n\n"
