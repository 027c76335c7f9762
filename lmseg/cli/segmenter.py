"""`lmseg train segmenter` and `lmseg evaluate segmenter`."""

from dataclasses import replace
from typing import Any

import click

from lmseg.cli import options, tasks


@click.command()
@options.together(tasks.training, options.corpus_scheme)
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
    smoothing: str | None,
    model: str | None,
    acquired: str | None,
    rules: str | None,
    buckwalter: bool,
    encoding: str,
    **settings: Any,
) -> None:
    """Train a segmenter on FILES: marked text, TSV or CoNLL-U, cut in --scheme.

    \b
    Example:
      lmseg train segmenter train.conllu --scheme ud --raw news.txt -o my-model
    """
    from lmseg.model.store import Model
    from lmseg.morphology import rulebook
    from lmseg.training.recipe import Corpus, Raw
    from lmseg.training.segmenter import Trainer

    parts = Model(model).parts() if model else {}
    grown = Model(acquired).part("segmenter") if acquired else None
    plan = tasks.open_plan(output, settings)
    plan.corpus.extend(
        Corpus(file, encoding=encoding, scheme=scheme or "", buckwalter=buckwalter) for file in files
    )
    plan.raw.extend(Raw(file, encoding=encoding) for file in raw)
    if smoothing:
        plan = replace(plan, settings=replace(plan.settings, smoothing=smoothing))
    merged = rulebook.overlay(rulebook.default_rules(), rulebook.user_files(rules))
    tasks.save(output, {**parts, "segmenter": Trainer(plan, merged, options.report).train(grown)})


@click.command()
@options.together(tasks.evaluating, options.corpus_scheme, options.model, options.rules, options.scoring)
@options.together(options.transliterated, options.encoding)
def evaluate(**settings: Any) -> None:
    """Score a segmenter on each GOLD file: marked text, TSV or CoNLL-U, cut in --scheme.

    \b
    Example:
      lmseg evaluate segmenter test.conllu --scheme ud
    """
    from lmseg.evaluation.report import evaluate_segmenter, segmenter_report

    tasks.evaluate_cuts(evaluate_segmenter, segmenter_report, **settings)
