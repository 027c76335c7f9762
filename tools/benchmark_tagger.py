"""Measures the tagger, and prints the figures of docs/tagging.md.

python tools/benchmark_tagger.py DATA [accuracy] [memories] [rules]
"""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
from markdown_table import heading, row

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
    heading("IAHLT, kept out", "PROPN precision", "PROPN recall")
    row("", kept_out["PROPN precision"], kept_out["PROPN recall"])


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
    """What a rule earns on the training corpora: the tokens that it gets right, less the next rule's."""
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


TABLES = {table.__name__: table for table in (accuracy, memories, rules)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
def main(data, names):
    for name in names or TABLES:
        TABLES[name](data)


if __name__ == "__main__":
    main()
