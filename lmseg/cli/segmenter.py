"""`lmseg train segmenter` and `lmseg evaluate segmenter`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lmseg.cli import options


@click.command()
@click.argument("files", nargs=-1, type=options.INPUT)
@options.together(options.training, options.corpus_scheme)
@click.option("--raw", multiple=True, type=options.FILE, help="Raw text for evidence. May be repeated.")
@click.option(
    "--smoothing", type=click.Choice(["kneser-ney", "deleted-interpolation"]), help="Of the trigram."
)
@click.option("--model", metavar="BASE", help="Carry this model's other parts over.")
@click.option(
    "--acquired", metavar="MODEL", help="Keep the stems and n-grams that `acquire` gave this model."
)
@options.together(options.rules, options.transliterated, options.encoding)
def train(
    files: tuple[str, ...],
    output: str,
    scheme: str | None,
    raw: tuple[str, ...],
    recipe: str | None,
    data: Path | None,
    smoothing: str | None,
    model: str | None,
    acquired: str | None,
    rules: str | None,
    buckwalter: bool,
    encoding: str,
) -> None:
    """Train a segmenter on FILES: marked text, TSV or CoNLL-U, cut in --scheme.

    \b
    Example:
      lmseg train segmenter train.conllu --scheme ud --raw news.txt -o my-model
    """
    from lmseg.model.store import Model, check_destination, save_model
    from lmseg.morphology import rulebook
    from lmseg.training.recipe import Corpus, Raw, Recipe, read_recipe
    from lmseg.training.segmenter import Trainer

    check_destination(output)
    parts = Model(model).parts() if model else {}
    grown = Model(acquired).part("segmenter") if acquired else None
    plan = read_recipe(Path(recipe), data) if recipe else Recipe()
    plan.corpus.extend(
        Corpus(file, encoding=encoding, scheme=scheme or "", buckwalter=buckwalter) for file in files
    )
    plan.raw.extend(Raw(file, encoding=encoding) for file in raw)
    if smoothing:
        plan = replace(plan, settings=replace(plan.settings, smoothing=smoothing))
    merged = rulebook.overlay(rulebook.default_rules(), rulebook.user_files(rules))
    save_model(output, {**parts, "segmenter": Trainer(plan, merged, options.report).train(grown)})
    options.report(f"Wrote {output}")


@click.command()
@click.argument("gold", nargs=-1, required=True, type=options.INPUT)
@options.together(options.output, options.corpus_scheme, options.model, options.rules, options.scoring)
@options.together(options.errors, options.as_json, options.transliterated, options.encoding)
def evaluate(
    gold: tuple[str, ...],
    output: str | None,
    scheme: str | None,
    errors: int,
    as_json: bool,
    buckwalter: bool,
    encoding: str,
    **settings: Any,
) -> None:
    """Score a segmenter on each GOLD file: marked text, TSV or CoNLL-U, cut in --scheme.

    \b
    Example:
      lmseg evaluate segmenter test.conllu --scheme ud
    """
    from lmseg.evaluation.gold import guess_scheme
    from lmseg.evaluation.report import evaluate_segmenter, segmenter_report

    reports = []
    for file in gold:
        engine = options.open_engine(
            {**settings, "scheme": scheme or guess_scheme(file, encoding, buckwalter)}
        )
        result = evaluate_segmenter(engine, file, errors, encoding, buckwalter)
        reports.append(json.dumps(result, ensure_ascii=False) + "\n" if as_json else segmenter_report(result))
    options.write(reports, output, [*gold, *engine.files()])
