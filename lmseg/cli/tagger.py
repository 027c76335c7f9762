"""`lmseg tag`, `lmseg train tagger` and `lmseg evaluate tagger`."""

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from lmseg.cli import options, tasks

deciding = options.together(
    click.option(
        "--method",
        type=click.Choice(["rules", "memory", "hybrid"]),
        default="hybrid",
        show_default=True,
        help="The rules alone, the memory alone, or the memory for the rules' exceptions.",
    ),
    click.option(
        "--classifier",
        type=click.Choice(["ib1", "timbl"]),
        default="ib1",
        show_default=True,
        help="lmseg's own memory-based classifier, or TiMBL.",
    ),
)
convention = click.option(
    "--convention",
    metavar="NAME",
    help="Of the corpus's tags: ud, iahlt, qac or own. By default, told from them.",
)


@click.command()
@options.together(options.files, options.output)
@click.option(
    "--input-format", type=click.Choice(["text", "conllu"]), help="By default, conllu for a .conllu file."
)
@click.option(
    "--format", "layout", type=click.Choice(["text", "jsonl", "conllu"]), help="By default, the input's."
)
@click.option(
    "--tagset", default="ud", show_default=True, metavar="NAME", help="ud, apt, or one from --rules."
)
@click.option("--features", is_flag=True, help="In text, print each token's features after its tag.")
@options.together(
    deciding, options.protect, options.keep_marks, options.model, options.rules, options.scoring
)
@options.together(options.field, options.jobs, options.buckwalter, options.encoding)
def tag(
    files: tuple[str, ...],
    output: str | None,
    input_format: str | None,
    layout: str | None,
    features: bool,
    jobs: int,
    encoding: str,
    **settings: Any,
) -> None:
    """Tag the words and clitics of FILES, or of standard input.

    \b
    Example:
      lmseg tag --format conllu news.txt -o news.conllu
    """
    from lmseg import streams
    from lmseg.tagger.output import TagJob, conllu_blocks

    gc.disable()  # tagging makes no cycles
    named = {"conllu" if ".conllu" in Path(file).suffixes else "text" for file in files}
    if input_format is None and len(named) > 1:
        raise click.UsageError("Only some of the files are named .conllu. Tag each kind in a run of its own.")
    input_format = input_format or named.pop()
    if (input_format, layout) == ("conllu", "jsonl"):
        raise click.UsageError("CoNLL-U input has no offsets for jsonl. Use --format conllu or text.")
    choices: Any = {name: settings.pop(name) for name in ("tagset", "method", "classifier")}
    field = options.chosen_field(settings, input_format == "text" and layout in (None, "text"))
    parts: Iterable[str | bytes]
    job = TagJob(options.open_engine(settings), layout or input_format, features, choices)
    job.engine.session(**choices)  # a bad choice fails before any input is read
    if input_format == "conllu":
        parts = streams.map_items(job.sentence, conllu_blocks(files, encoding), jobs)
    elif job.layout == "text":
        parts = streams.map_blocks(job.block, files, encoding, jobs, spaced=True, field=field)
    else:
        parts = streams.map_lines(job.lines, files, encoding, jobs, together=True)
    options.write(parts, output, [*files, *job.engine.files()])
    options.leave_in_memory(job)


@click.command()
@options.together(tasks.training, convention)
@click.option(
    "--scheme",
    metavar="NAME",
    help="How the corpus cuts words; `words` for not at all. By default, told from it.",
)
@click.option("--dev", multiple=True, type=options.FILE, help="A tagged corpus to tune the thresholds on.")
@tasks.base
@click.option("--add", is_flag=True, help="Add FILES to BASE's tagger as corrections, without training anew.")
@click.option(
    "--memory",
    default="default",
    metavar="NAME",
    help="The features and settings: default, paper, or one from --rules.",
)
@click.option("--weighting", type=click.Choice(["information-gain", "gain-ratio"]), help="Of the features.")
@click.option("--metric", type=click.Choice(["overlap", "mvdm"]), help="Between two values of a feature.")
@click.option("-k", type=click.IntRange(1, 100), help="How many of the nearest distances vote.")
@click.option(
    "--votes", type=click.Choice(["majority", "inverse", "linear"]), help="How distance weighs a vote."
)
@options.together(options.rules, options.encoding)
def train(
    files: tuple[str, ...],
    output: str,
    convention: str | None,
    scheme: str | None,
    dev: tuple[str, ...],
    model: str | None,
    add: bool,
    rules: str | None,
    encoding: str,
    **settings: Any,
) -> None:
    """Train a tagger on FILES: word/TAG text, TSV or CoNLL-U, in any tagset.

    \b
    Example:
      lmseg train tagger train.conllu --dev dev.conllu -o my-model
    """
    from lmseg.training.recipe import Corpus
    from lmseg.training.tagger.corrections import corrected
    from lmseg.training.tagger.trainer import train_tagger

    plan = tasks.open_plan(output, settings)
    for table, paths in ((plan.corpus, files), (plan.calibration, dev)):
        table.extend(
            Corpus(path, encoding=encoding, scheme=scheme or "", convention=convention or "")
            for path in paths
        )
    engine = options.open_engine({"model": model, "rules": rules})
    if add:
        part = corrected(engine.workshop, plan, options.report)
    else:
        part = train_tagger(
            engine, plan, options.report, **{k: v for k, v in settings.items() if v is not None}
        )
    tasks.save(output, {**engine.model.parts(), "tagger": part})


@click.command()
@options.together(tasks.evaluating, convention, deciding)
@click.option("--names-given", is_flag=True, help="Give the tagger the gold's names beforehand.")
@options.together(options.model, options.rules, options.encoding)
def evaluate(
    gold: tuple[str, ...],
    output: str | None,
    convention: str | None,
    model: str | None,
    rules: str | None,
    as_json: bool,
    encoding: str,
    **choices: Any,
) -> None:
    """Score a tagger on each GOLD file: word/TAG text, TSV or CoNLL-U.

    \b
    Example:
      lmseg evaluate tagger test.conllu --method rules
    """
    from lmseg.evaluation.tagger import evaluate_tagger, read_gold, tagger_report
    from lmseg.formats.reading import source_name

    engine, results = options.open_engine({"model": model, "rules": rules}), []
    for file in gold:
        sentences = read_gold(engine, file, convention or "", encoding, options.report)
        results.append({"gold": source_name(file), **evaluate_tagger(engine, sentences, **choices)})
    tasks.write_results(results, tagger_report, as_json, output, [*gold, *engine.files()])
