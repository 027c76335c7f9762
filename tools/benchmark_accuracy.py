"""Every accuracy figure in docs/results.md.

    python tools/benchmark_accuracy.py DATA [--model MODEL]

PyPI `farasa` is scored too, if it is installed.
"""

from collections import Counter
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import click
import numpy as np
from markdown_table import heading, row

import lmseg
from lmseg.evaluation.gold import comparable
from lmseg.evaluation.metrics import clitic_error, error_rate, summarize
from lmseg.evaluation.segmenter import Gold, gold_readings, judge
from lmseg.formats.reading import read_lines
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme
from lmseg.segmenter.views import calibrated

SETS = {
    "WikiNews dev": ("wikinews/dev.tsv", "farasa"),
    "PADT dev": ("padt/dev.conllu.xz", "ud"),
    "PADT test": ("padt/test.conllu.xz", "ud"),
    "ArPoT dev": ("arpot/dev.tsv", "atb"),
    "Quran dev": ("quran/dev.tsv", "qac"),
    "TALAA": ("talaa/eval.tsv", "sos"),
}
IMPERFECT = {"ي", "ت", "ن", "ا"}


def table(title, names, rows):
    print(f"\n## {title}")
    heading(*names)
    for cells in rows:
        row(*cells)


def f1(hits, expected, found):
    return f"{2 * hits / max(expected + found, 1):.3f}"


def by_farasa(verdicts, alphabet):
    from farasa.segmentation import segmentLine

    cut = {word: "+".join(segmentLine(word)).split("+") for word in {v.word for v in verdicts}}
    return [each._replace(found=comparable(cut[each.word], alphabet)) for each in verdicts]


def overview(engine, verdicts):
    grammar = engine.segmenter.grammar
    for name, found in verdicts.items():
        summary = summarize(found, grammar)
        peer = ["", ""]
        if find_spec("farasa"):
            theirs = by_farasa(found, grammar.alphabet)
            peer = [error_rate(theirs) if SETS[name][1] == "farasa" else "", clitic_error(theirs, grammar)]
        interval = "{:.2f} to {:.2f}".format(*summary["interval"])
        yield [
            name,
            SETS[name][1],
            f"{len(found):,}",
            summary["error"],
            interval,
            summary["clitic_error"],
            *peer,
        ]


def rewrite_case(decoder, gold, word, pieces):
    """The rewrite that turns a word into these pieces: None for none, "other" if no rule does."""
    alphabet = decoder.grammar.alphabet
    if ("".join(pieces),) == comparable([word], alphabet):
        return None
    for reading in gold_readings(decoder, gold, decoder.grammar.whole(alphabet.spell(word)), pieces):
        outermost = [
            a.rewrite for a in (*reading.prefix.affixes, *reading.suffix.affixes[-2:-1]) if a.rewrite
        ]
        return reading.rewrite.name if reading.rewrite else outermost[-1]
    return "other"


def rewrites(decoder, gold, verdicts):
    expected, found, hits = Counter(), Counter(), Counter()
    for verdict in verdicts:
        case = rewrite_case(decoder, gold, verdict.word, verdict.gold)
        found[rewrite_case(decoder, gold, verdict.word, verdict.found)] += 1
        expected[case] += 1
        hits[case] += verdict.right
    del expected[None], found[None], hits[None]
    for case, count in expected.most_common():
        yield [case, count, 100 * hits[case] / count, f1(hits[case], count, found[case])]
    yield [
        "all",
        expected.total(),
        100 * hits.total() / expected.total(),
        f1(hits.total(), expected.total(), found.total()),
    ]


def imperfect_prefixes(verdicts):
    def prefix(pieces):
        rest = [p for p in pieces[:-1] if p not in ("و", "ف", "س", "ل")]
        return rest[0] if rest and rest[0] in IMPERFECT else None

    pairs = [(prefix(each.gold), prefix(each.found)) for each in verdicts]
    hits = sum(gold is not None and gold == found for gold, found in pairs)
    return f1(hits, *(sum(side is not None for side in column) for column in zip(*pairs, strict=True)))


def reliability(engine, verdicts):
    line = engine.segmenter.about["calibration"]["full"]
    confidence = np.array([calibrated(each.probability, *line) for each in verdicts])
    right = np.array([each.right for each in verdicts])
    edges = [0, 0.6, 0.8, 0.95, 0.99, 1]
    for low, high in pairwise(edges):
        band = (confidence > low) & (confidence <= high)
        yield [
            f"{low} to {high}",
            int(band.sum()),
            f"{confidence[band].mean():.3f}",
            f"{right[band].mean():.3f}",
        ]


def round_trips(engine, path):
    """Words that `join` gives back as the tokenizer found them, marks aside."""
    lines = list(read_lines(path))
    schemes = {**engine.schemes, "tokens": {"cut": [], "prefix_marker": "", "suffix_marker": ""}}
    grammar = engine.segmenter.grammar
    plain = Printer(grammar, Scheme(schemes, "tokens", grammar.alphabet))
    passages = [passage for _, passage in engine.passages("\n".join(lines), weigh=False)]
    tokens = [passage.render(plain).split("\n") for passage in passages]
    for scheme in ("lee", "sos", "farasa", "arabert", "d1", "d2", "atb", "d3"):
        total = wrong = 0
        for passage, expected in zip(passages, tokens, strict=True):
            joined = engine.join(engine.viewer(scheme).text(passage), scheme=scheme).split("\n")
            for ours, theirs in zip(map(str.split, joined), map(str.split, expected), strict=True):
                total += len(theirs)
                wrong += sum(map(str.__ne__, ours, theirs)) if len(ours) == len(theirs) else len(theirs)
        yield [scheme, f"{100 - 100 * wrong / total:.4f}"]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model")
@click.option("--join/--no-join", default=True, help="Also join 2M words in each scheme.")
def main(data, model, join):
    engine = lmseg.load(model)
    decoder = engine.new_decoder()
    golds = {
        name: Gold.read(engine.segmenter, data / "gold" / path, scheme)
        for name, (path, scheme) in SETS.items()
    }
    verdicts = {name: list(judge(decoder, gold)) for name, gold in golds.items()}
    heading = [
        "Set",
        "Scheme",
        "Words",
        "E",
        "95% interval",
        "Clitic error",
        "Farasa port: E",
        "clitic error",
    ]
    table("Error, %", heading, overview(engine, verdicts))
    trigram = engine.segmenter.decoder("lm")
    table(
        "Trigram alone",
        ["Set", "E"],
        [[n, error_rate(list(judge(trigram, golds[n])))] for n in list(SETS)[:3]],
    )
    print("\nF1 of imperfect prefixes on TALAA:", imperfect_prefixes(verdicts["TALAA"]))
    heading = ["Rewrite", "Words", "Right, %", "F1"]
    table(
        "Rewrites, PADT test",
        heading,
        list(rewrites(decoder, golds["PADT test"], verdicts["PADT test"]))[-1:],
    )
    pooled = verdicts["PADT dev"] + verdicts["PADT test"]
    table("Rewrites, PADT dev and test", heading, rewrites(decoder, golds["PADT test"], pooled))
    table(
        "Confidence, PADT test",
        ["Confidence", "Words", "Mean", "Right"],
        reliability(engine, verdicts["PADT test"]),
    )
    if join:
        table("Join", ["Scheme", "Tokens back, %"], round_trips(engine, data / "eval/news-2m.txt.xz"))


if __name__ == "__main__":
    main()
