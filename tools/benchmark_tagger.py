"""Measures the tagger, and prints the tables of docs/tagging.md.

python tools/benchmark_tagger.py DATA [accuracy] [memories] [rules] [speed]
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click
from benchmark_speed import SENTENCE, median, unpack

import lmseg
from lmseg.evaluation.tagger import evaluate_tagger, read_gold
from lmseg.model.store import save_model
from lmseg.training.recipe import Corpus, Recipe, read_recipe
from lmseg.training.tagger.lessons import Lesson, follow
from lmseg.training.tagger.trainer import Trainer, train_tagger

RECIPE = Path(__file__).parent / "recipes" / "tagger.toml"
PADT = "gold/padt/{}.conllu.xz"
MEMORIES = {
    "`--memory paper`: IB1-IG, 12 features": {"memory": "paper"},
    "the same, with gain ratio, k = 5 and linear votes": {
        "memory": "paper", "weighting": "gain-ratio", "k": 5, "votes": "linear",
    },
    "the default's features, k = 1": {"k": 1},
    "the default's features, MVDM": {"metric": "mvdm"},
    "the default": {},
}  # fmt: skip
# NLTK is timed on tokens that are already cut, once it has been trained.
PERCEPTRON = """import sys, time
from nltk.tag.perceptron import PerceptronTagger
from lmseg.formats.tagged import read_tagged
tagger = PerceptronTagger(load=False)
tagger.train([[pair for w in s for pair in zip(w.pieces, w.tags)] for s in read_tagged(sys.argv[1])], nr_iter=5)
start = time.process_time()
for line in open(sys.argv[2], encoding="utf-8"):
    print(*(f"{token}/{tag}" for token, tag in tagger.tag(line.split())))
open(sys.argv[3], "w").write(str(time.process_time() - start))"""
EACH_LINE = "import sys, lmseg\nengine = lmseg.load()\nfor line in open(sys.argv[1], encoding='utf-8'): engine.tag(line)"


def row(*cells):
    print(
        "|",
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def heading(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def scores(engine, sentences, **choices):
    return {
        name: each["percent"]
        for name, each in evaluate_tagger(engine, sentences, **choices)["measures"].items()
    }


def accuracy(data):
    engine = lmseg.load()
    test, quran = (
        read_gold(engine, data / PADT.format("test")),
        read_gold(engine, data / "gold/quran/dev.tsv"),
    )
    results = {
        (method, given): [scores(engine, gold, method=method, names_given=given) for gold in (test, quran)]
        for given in (False, True)
        for method in ("rules", "memory", "hybrid")
    }
    heading("Measure", "PADT test", "Quran dev")
    for name, percent in results["hybrid", False][0].items():
        row(name, percent, results["hybrid", False][1].get(name, ""))
    heading("Method", "Names given", "PADT test: tag", "APT tag", "Quran dev: tag", "APT tag")
    for (method, given), found in results.items():
        row(method, "yes" if given else "no", *(each[name] for each in found for name in ("tag", "apt")))
    corpus = next(each for each in read_recipe(RECIPE, data).corpus if each.held_out)
    sentences = read_gold(engine, corpus.path, corpus.convention)
    kept_out = scores(engine, sentences[-round(len(sentences) * corpus.held_out) :])
    print(
        f"\nIAHLT, kept out: PROPN precision {kept_out['PROPN precision']:.1f}, recall {kept_out['PROPN recall']:.1f}"
    )


def memories(data):
    base = lmseg.load()
    train, dev = (Corpus(str(data / PADT.format(name))) for name in ("train", "dev"))
    heading("Memory", "Alone", "Hybrid", "Unknown words", "Features", "Training, s")
    for name, settings in MEMORIES.items():
        start = time.process_time()
        part = train_tagger(base, Recipe(corpus=[train], calibration=[dev]), lambda _: None, **settings)
        seconds = time.process_time() - start
        with tempfile.TemporaryDirectory() as folder:
            save_model(folder, {"segmenter": base.model.part("segmenter"), "tagger": part})
            engine = lmseg.load(folder)
            gold = read_gold(engine, dev.path)
            alone, hybrid = (scores(engine, gold, method=method) for method in ("memory", "hybrid"))
        row(name, alone["tag"], hybrid["tag"], hybrid["unknown words"], hybrid["features"], round(seconds))


def rules(data):
    """What each rule earns on the training corpora: the tokens that it gets right, less those that the next would."""
    recipe = read_recipe(RECIPE, data)
    trainer = Trainer(lmseg.load(), Recipe(corpus=recipe.corpus), lambda _: None, {})
    ruleset, earned = trainer.workshop.rules, Counter()

    def note(decision):
        right, rule = decision.layer.labels[decision.right], decision.rule
        if rule >= 0:
            other = ruleset.first(rule + 1, ruleset.spans[decision.layer.name][1], decision.decider.context)
            earned[rule] += (ruleset.labels[rule] == right) - (other >= 0 and ruleset.labels[other] == right)

    follow(trainer.workshop.tagger("rules"), [Lesson(each.sentence) for each in trainer.lessons()], note)
    heading("Rule", "Earns")
    for number in sorted(range(len(ruleset.names)), key=earned.__getitem__):
        row(ruleset.names[number], earned[number])


def speed(data):
    command = [sys.executable, "-m", "lmseg"]
    with tempfile.TemporaryDirectory() as folder:
        large, cut, short, clock = (Path(folder, name) for name in ("large", "cut", "short", "clock"))
        unpack(data / "eval/news-2m.txt.xz", large)
        short.write_text(SENTENCE + "\n", encoding="utf-8")
        median([*command, "decode", "--scheme", "ud", large, "-o", cut], 1)
        with open(cut, encoding="utf-8") as lines:
            tokens = sum(len(line.split()) for line in lines)
        _, memory = median([sys.executable, "-c", PERCEPTRON, data / PADT.format("train"), cut, clock], 1)
        baseline = float(clock.read_text())
        print(f"\n{tokens:,} tokens")
        heading("System", "Tokens a second", "Against NLTK", "Peak MB", "One sentence, s")
        row("NLTK's `PerceptronTagger`", f"{tokens / baseline:,.0f}", "1.0×", round(memory), "")
        for options in ("", "--method memory", "--method rules", "--features", "--features --method memory", "--tagset apt", "--format conllu", None):  # fmt: skip
            run = (
                [sys.executable, "-c", EACH_LINE] if options is None else [*command, "tag", *options.split()]
            )
            seconds, memory = median([*run, large], 3 if options in ("", "--method memory") else 1)
            name = "`engine.tag`, line by line" if options is None else f"`{f'lmseg tag {options}'.strip()}`"
            row(
                name,
                f"{tokens / seconds:,.0f}",
                f"{baseline / seconds:.1f}×",
                round(memory),
                median([*run, short], 3)[0],
            )


TABLES = {table.__name__: table for table in (speed, accuracy, memories, rules)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
def main(data, names):
    for name in names or TABLES:
        TABLES[name](data)


if __name__ == "__main__":
    main()
