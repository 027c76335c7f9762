"""`lmseg evaluate`."""

import json
from typing import Any

import click

from lmseg.cli import options


@click.group()
def evaluate() -> None:
    """Score a model against gold data.

    \b
    Example:
      lmseg evaluate segmenter dev.tsv --scheme farasa
    """


@evaluate.command()
@click.argument("gold", nargs=-1, required=True, type=options.INPUT)
@options.together(options.output, options.corpus_scheme, options.model, options.rules, options.scoring)
@click.option(
    "--errors", type=click.IntRange(0), default=10, show_default=True, help="How many errors to list."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@options.together(options.transliterated, options.encoding)
def segmenter(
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
