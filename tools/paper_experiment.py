"""The experiment of Lee et al. (2003): E by seed size and method, as a table and a plot.

Every column is decoded by the trigram alone. The last two differ in what segmented the raw text.

    python tools/paper_experiment.py DATA -o docs/seeds.png
"""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import click
from markdown_table import heading, row
from matplotlib.figure import Figure

from lmseg.cli.options import report
from lmseg.evaluation.gold import comparable
from lmseg.evaluation.metrics import error_rate
from lmseg.evaluation.segmenter import Gold, judge
from lmseg.formats.corpus import read_corpus
from lmseg.model.store import Model, Part, save_model
from lmseg.morphology import rulebook
from lmseg.morphology.printer import Printer
from lmseg.segmenter.part import Segmenter
from lmseg.training.acquisition.crews import local_crew
from lmseg.training.acquisition.plan import Plan
from lmseg.training.acquisition.run import acquire
from lmseg.training.acquisition.shards import list_files
from lmseg.training.recipe import Corpus, Raw, Recipe, Settings, Text
from lmseg.training.segmenter import Trainer

RAW = ("antcorpus.txt.xz", "wikipedia.txt.xz")
SIZES = (10_000, 20_000, 40_000, 110_000)
METHODS = (
    "most frequent segmentation",
    "trigram",
    "trigram with filter",
    "acquisition by trigram",
    "acquisition by full scorer",
)


def write_seed(data, size, path):
    """The first sentences of PADT's training file that hold `size` Arabic words."""
    with open(path, "w", encoding="utf-8") as seed:
        for sentence in read_corpus(data / "gold/padt/train.conllu.xz"):
            for word in sentence:
                print(word.text, "+".join(word.pieces), "+".join(word.tags), sep="\t", file=seed)
                size -= "\u0621" <= word.text[0] <= "\u064a"
            print(file=seed)
            if size <= 0:
                return


def most_frequent(trainer, gold, verdicts):
    """Each word as the seed most often cuts it; a word that the seed lacks stays whole."""
    alphabet, printer = trainer.grammar.alphabet, Printer(trainer.grammar, gold.printer.scheme)
    seen = defaultdict(Counter)
    for sentence in trainer.sentences:
        for chosen in (example.chosen for example in sentence.examples if example.chosen):
            seen[comparable([chosen.word.letters], alphabet)][
                comparable(printer.forms(chosen), alphabet)
            ] += 1
    wholes = [comparable([verdict.word], alphabet) for verdict in verdicts]
    found = [seen[whole].most_common(1)[0][0] if whole in seen else whole for whole in wholes]
    return [verdict._replace(found=pieces) for verdict, pieces in zip(verdicts, found, strict=True)]


def errors_for(data, size, raw, work):
    write_seed(data, size, work / "seed.tsv")
    recipe = Recipe(
        corpus=[Corpus(str(work / "seed.tsv"), scheme="ud")],
        raw=[Raw(str(file)) for file in list_files(raw)],
        lexicon=[Text(str(data / "lexicons/buckwalter-1.0"))],
        settings=Settings(smoothing="deleted-interpolation"),
    )
    trainer = Trainer(recipe, rulebook.default_rules())
    seed = trainer.train()
    save_model(work / "seed", {"segmenter": seed})
    grown = []
    for scorer in ("lm", "full"):
        plan = Plan(scorer=scorer, update_evidence=False)
        acquire(
            raw,
            Model(work / "seed"),
            work / scorer,
            work / f"work-{scorer}",
            plan,
            local_crew(2),
            None,
            report,
        )
        grown.append(Model(work / scorer).part("segmenter"))
    unfiltered = Part({**seed.about, "settings": {**seed.about["settings"], "filter": False}}, seed.arrays)
    results = []
    for part in (unfiltered, seed, *grown):
        segmenter = Segmenter(part)
        gold = Gold.read(segmenter, data / "gold/wikinews/dev.tsv", "farasa")
        results.append(list(judge(segmenter.decoder("lm"), gold)))
    return [error_rate(each) for each in (most_frequent(trainer, gold, results[0]), *results)]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--raw", multiple=True, help="Raw text to acquire from; by default Wikipedia and the ANT Corpus."
)
@click.option("--size", "sizes", multiple=True, type=int, default=SIZES)
@click.option("-o", "--output", default="seeds.png", help="The plot.")
def main(data, raw, sizes, output):
    rows = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as work:
            rows.append(
                errors_for(data, size, list(raw) or [data / "raw" / name for name in RAW], Path(work))
            )
    heading("Seed words", *METHODS)
    for size, errors in zip(sizes, rows, strict=True):
        row(f"{size:,}", *errors)
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for method, errors in zip(METHODS, zip(*rows, strict=True), strict=True):
        axes.plot([size // 1000 for size in sizes], errors, marker="o", label=method)
    axes.set(xlabel="seed, thousands of words", ylabel="E on WikiNews dev, %", ylim=0)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(output, dpi=110)


if __name__ == "__main__":
    main()
