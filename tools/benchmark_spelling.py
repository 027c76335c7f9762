"""The accuracy figures in docs/spelling.md and docs/stemming.md.

python tools/benchmark_spelling.py DATA [--model MODEL]
"""

import tempfile
from pathlib import Path

import click
from benchmark_accuracy import SETS, table

import lmseg
from lmseg.evaluation import spelling
from lmseg.evaluation.metrics import error_rate
from lmseg.evaluation.segmenter import Gold, judge
from lmseg.evaluation.spelling_report import evaluate_spelling
from lmseg.evaluation.stems import evaluate_stems
from lmseg.formats.corpus import read_corpus
from lmseg.formats.reading import read_text
from lmseg.morphology import rulebook
from lmseg.segmenter.part import Segmenter
from lmseg.training.recipe import Corpus, Raw, Recipe
from lmseg.training.segmenter import Trainer

collapse = spelling.SETS.collapse


def restorer(engine, **options):
    return lambda text: str(engine.standardize(text, **options))


def letters(engine, data):
    functions = restorer(engine, all=True), restorer(engine)
    texts = {
        "News": evaluate_spelling(*functions, data / "eval/news-2m.txt.xz", most_words=200_000),
        "Books": evaluate_spelling(*functions, data / "raw/hindawi-premodern.txt.xz"),
    }
    rows = []
    for name, result in texts.items():
        scores = result["collapsed"]
        figures = [f"{scores[key]:.4f}" for key in ("accuracy", "macro_f1")]
        rows.append(
            [
                name,
                f"{scores['letters']:,}",
                *figures,
                *(f"{each['f1']:.3f}" for each in scores["classes"].values()),
            ]
        )
    table(
        "--all, on collapsed text", ["Text", "Letters", "Accuracy", "Macro-F1", *spelling.SETS.letters], rows
    )
    rows = [
        [name, f"{r['untouched']['words']:,}", r["untouched"]["changed_per_1000"]]
        for name, r in texts.items()
    ]
    table("The default, on edited text", ["Text", "Words", "Changed in 1,000"], rows)
    scores = evaluate_spelling(*functions, data / "gold/zaebuc/dev.tsv")["corrections"]
    row = ["ZAEBUC dev", f"{scores['errors']:,}", f"{scores['precision']:.4f}", f"{scores['recall']:.4f}"]
    table("The default, on real errors", ["Text", "Errors", "Precision", "Recall"], [row])


def three_inputs(new_decoder, gold, engine):
    """E on standard, collapsed, and collapsed then standardized input."""
    loose = gold.respelt(collapse)
    inputs = gold, loose, loose.respelt(restorer(engine, all=True))
    # A ة that is cut off stays wrong, as the number of pieces differs.
    return [error_rate([each.undotted() for each in judge(new_decoder(), text)]) for text in inputs]


def small_segmenter(data, respell):
    """Trained on PADT and a little raw news, both respelt."""
    with tempfile.TemporaryDirectory() as folder:
        gold, raw = Path(folder, "gold.tsv"), Path(folder, "raw.txt")
        raw.write_text(respell(read_text(data / "raw/antcorpus.txt.xz")), encoding="utf-8")
        with open(gold, "w", encoding="utf-8") as rows:
            for sentence in read_corpus(data / "gold/padt/train.conllu.xz"):
                for text, pieces, tags, _ in (word for word in sentence if word.pieces):
                    cut = "+".join([*pieces[:-1], respell(pieces[-1])])
                    print(respell(text), cut, "+".join(tags), sep="\t", file=rows)
                print(file=rows)
        recipe = Recipe(corpus=[Corpus(str(gold), scheme="ud")], raw=[Raw(str(raw))])
        return Segmenter(Trainer(recipe, rulebook.default_rules()).train())


def segmentation(engine, data, train):
    def gold(segmenter, name):
        return Gold.read(segmenter, data / "gold" / SETS[name][0], SETS[name][1])

    other = lmseg.load("open")
    for name in ("WikiNews dev", "PADT test"):
        for system, segmenter, new_decoder in (
            ("`decode`", engine.segmenter, engine.new_decoder),
            ("reading letters as typed", engine.segmenter, engine.segmenter.decoder),
            ("`decode --model open`", other.segmenter, other.new_decoder),
        ):
            yield [name, system, *three_inputs(new_decoder, gold(segmenter, name), engine)]
    for spelt, respell in (("standard", str), ("collapsed", collapse)) if train else ():
        segmenter = small_segmenter(data, respell)
        figures = three_inputs(segmenter.decoder, gold(segmenter, "PADT test"), engine)
        yield ["PADT test", f"trained on {spelt} PADT", *figures]


def stems(model, data):
    for name in ("WikiNews dev", "PADT test", "TALAA"):
        engine, path = lmseg.load(model, scheme=SETS[name][1]), data / "gold" / SETS[name][0]
        choices = {}, {"context": False}, {"context": False, "fold": True}
        yield [
            name,
            f"`{SETS[name][1]}`",
            *(evaluate_stems(engine, path, **each)["error"] for each in choices),
        ]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model")
@click.option("--train/--no-train", default=True, help="Also train two small segmenters, as the paper does.")
def main(data, model, train):
    engine = lmseg.load(model)
    letters(engine, data)
    heading = ["Set", "Segmenter", "Standard", "Collapsed", "Standardized"]
    table("E by the input's spelling, %", heading, segmentation(engine, data, train))
    table(
        "Wrong stems, %", ["Set", "Scheme", "Default", "`--no-context`", "and `--fold`"], stems(model, data)
    )


if __name__ == "__main__":
    main()
