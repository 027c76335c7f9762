"""`lmseg compare`."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lmseg.cli import options
from lmseg.errors import LmsegError

if TYPE_CHECKING:
    from lmseg.baselines.system import System

Files = tuple[str, ...]

EXAMPLES = {
    "segmenter": "--train train.conllu --test test.conllu --scheme ud",
    "tagger": "--train train.conllu --test test.conllu",
    "spelling": "--train books.txt --test news.txt",
    "sentences": "--unpunctuated --train news.txt --tune talks.txt --test more-talks.txt",
}
OWN_OPTIONS = {
    "segmenter": options.together(options.corpus_scheme, options.transliterated),
    "sentences": options.together(
        click.option("--unpunctuated", is_flag=True, help="Find boundaries with the punctuation taken out."),
        click.option("--tune", multiple=True, type=options.FILE, help="Speech to train further on."),
    ),
}


@click.group()
def compare() -> None:
    """Train several systems, and score them on the same data.

    \b
    Example:
      lmseg compare segmenter --train train.conllu --test test.conllu -o comparison
    """


def _settings(given: Files, systems: list[type["System"]]) -> dict[str, dict[str, float]]:
    from lmseg.baselines.catalog import lineage

    known = {
        f"{each.name}.{key}": value
        for system in systems
        for each in lineage(system)
        for key, value in each.defaults.items()
    }
    settings: dict[str, dict[str, float]] = {}
    for name, _, text in (each.partition("=") for each in given):
        if name not in known:
            raise LmsegError(
                f"--set {name}: no such setting. These systems have: {', '.join(known) or 'none'}."
            )
        kind = (
            click.IntRange(0)
            if isinstance(known[name], int)
            else click.FloatRange(0, math.inf, max_open=True)
        )
        system, _, key = name.rpartition(".")
        try:
            settings.setdefault(system, {})[key] = kind(text)
        except click.BadParameter as error:
            raise LmsegError(f"--set {name}: {error.message}") from None
    return settings


def _compare(
    train: Files,
    test: Files,
    raw: Files,
    output: Path,
    systems: Files,
    score: Files,
    settings: Files,
    threads: int,
    encoding: str,
    scheme: str | None = "",
    buckwalter: bool = False,
    unpunctuated: bool = False,
    tune: Files = (),
) -> None:
    from lmseg.baselines import comparison
    from lmseg.baselines.catalog import find_system, systems_of
    from lmseg.baselines.table import terminal_table
    from lmseg.baselines.task import Setup
    from lmseg.evaluation.gold import guess_scheme

    task = "unpunctuated" if unpunctuated else str(click.get_current_context().info_name)
    names = dict.fromkeys(name.strip() for each in systems for name in each.split(",") if name.strip())
    chosen = [find_system(task, name) for name in names] if systems else list(systems_of(task).values())
    if len({*(system.name for system in chosen), *score}) < len(chosen) + len(set(score)):
        raise LmsegError("Two systems have the same name. Rename one.")
    if score and len(test) > 1:
        raise LmsegError("--score goes with one --test. Run the command for each; nothing is trained twice.")
    if tune and not unpunctuated:
        raise LmsegError("--tune trains the systems for text with no punctuation. Add --unpunctuated.")
    if scheme is None:
        scheme = guess_scheme((train or test)[0], encoding, buckwalter)
    results = comparison.compare(
        Setup(task, train, raw, tune, scheme, encoding, buckwalter),
        test,
        chosen,
        output,
        outputs=score,
        settings=_settings(settings, chosen),
        threads=threads,
        report=options.report,
    )
    options.write([terminal_table(results)], None)
    options.report(f"Wrote {output / 'report.html'} and {output / 'results.json'}")
    if missed := [*results["failed"], *(results["skipped"] if systems else ())]:
        raise LmsegError(f"No result for {', '.join(missed)}.")


for _task, _example in EXAMPLES.items():
    options.together(
        compare.command(
            _task,
            help=f"Compare systems for the {_task} task.\n\nGive the command again to resume."
            f"\n\n\b\nExample:\n  lmseg compare {_task} {_example} -o comparison",
        ),
        click.option(
            "--train", multiple=True, type=options.FILE, help="Gold to learn from. May be repeated."
        ),
        click.option("--test", multiple=True, required=True, type=options.FILE, help="Each is scored apart."),
        click.option(
            "--raw", multiple=True, type=options.FILE, help="Raw text, for the systems that use it."
        ),
        click.option(
            "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR"
        ),
        click.option(
            "--systems", multiple=True, metavar="A,B", help="Names or FILE.py:CLASS; by default all."
        ),
        click.option("--score", multiple=True, type=options.FILE, help="Another tool's output for the test."),
        click.option(
            "--set", "settings", multiple=True, metavar="SYSTEM.NAME=NUMBER", help="Change a setting."
        ),
        click.option("--threads", type=click.IntRange(1), default=1, show_default=True, help="For training."),
        OWN_OPTIONS.get(_task, options.together()),
        options.encoding,
    )(lambda **given: _compare(**given))


@compare.command()
@click.argument("system", type=click.Path(exists=True, file_okay=False, path_type=Path))
@options.together(options.files, options.output, options.encoding)
def run(system: Path, files: Files, output: str | None, encoding: str) -> None:
    """Run a SYSTEM that a comparison saved on new text.

    \b
    Example:
      lmseg compare run comparison/systems/bilstm news.txt
    """
    from lmseg.baselines import load
    from lmseg.formats.reading import read_batches

    loaded = load(system)

    def lines() -> Iterator[str]:
        for file in files:
            for batch in read_batches(file, encoding):
                yield from (f"{line}\n" for line in loaded.run(batch))

    options.write(lines(), output, [*files, *system.iterdir()])
