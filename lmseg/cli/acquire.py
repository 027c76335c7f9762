"""`lmseg acquire`."""

import os
from typing import Any

import click

from lmseg.cli import options
from lmseg.training.acquisition.plan import LEAST_MEMORY, Plan


def _setting(name: str, kind: Any, help: str) -> options.Decorator:
    default = getattr(Plan, name.removeprefix("--").replace("-", "_"))
    return click.option(name, type=kind, default=default, show_default=True, help=help)


@click.command()
@click.argument("raw", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--model", metavar="SEED", help="The model to start from; by default the bundled one.")
@click.option("-o", "--output", required=True, metavar="MODEL", help="The model folder to write.")
@click.option(
    "--workdir", required=True, type=click.Path(file_okay=False), help="For the checkpoint and reports."
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Local processes; by default one a core, up to 8.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--dev", type=options.FILE, metavar="GOLD", help="Score each iteration, and keep the best.")
@_setting("--scheme", str, "Of the dev corpus; by default it is told from that.")
@_setting("--scorer", click.Choice(["full", "lm"]), "What segments the raw text.")
@_setting(
    "--partition-words", click.IntRange(100), "Words in a partition; by default from 100,000 up to 5 million."
)
@_setting("--per-million", click.FloatRange(0, 1e6), "A new stem must occur more often than this.")
@_setting("--least-count", click.IntRange(1), "And at least so many times.")
@_setting(
    "--affix-likelihood", click.FloatRange(0, 1), "Reject a stem whose edge is an affix more often than this."
)
@_setting("--most-ngrams", click.IntRange(0, 3_000_000), "Raw-text n-grams to keep in the model.")
@_setting("--memory", click.IntRange(LEAST_MEMORY), "Megabytes for the main process.")
@click.option(
    "--update-evidence/--keep-evidence", default=True, help="Keep it if the seed has seen this text."
)
@_setting("--field", str, "The field of JSON Lines that holds the text.")
@options.encoding
def acquire(
    raw: tuple[str, ...],
    model: str | None,
    output: str,
    workdir: str,
    jobs: int | None,
    scheduler: str | None,
    dev: str | None,
    **settings: Any,
) -> None:
    """Learn new stems from RAW text: files, folders or JSON Lines.

    If it is stopped, the same command resumes it.

    \b
    Example:
      lmseg acquire medical/ -o medical-model --workdir work
    """
    from lmseg.model.store import Model
    from lmseg.training.acquisition import crews, run

    if scheduler and jobs:
        raise click.UsageError("--jobs is for local processes. Leave it out with --scheduler.")
    crew = crews.dask_crew(scheduler) if scheduler else crews.local_crew(jobs or min(os.cpu_count() or 1, 8))
    run.acquire(list(raw), Model(model), output, workdir, Plan(**settings), crew, dev, options.report)
    options.report(f"Wrote {output}")
