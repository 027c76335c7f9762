"""Makes the runs of docs/comparisons.md with `lmseg compare`, and prints their tables.

    python tools/compare_systems.py DATA WORK [RUN...] [--plots docs]

WORK keeps the subsets and the trained systems, so a second call resumes.
"""

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

import click
from markdown_table import heading, row

from lmseg.baselines import table
from lmseg.baselines.plot import speed_plot
from lmseg.formats.reading import read_lines

RUN = 50  # lines that stay together
# Each subset's source, which runs of lines it takes (the first, and the step), and its words.
SUBSETS = {
    "books.txt": ("raw/hindawi-pd.txt.xz", 0, 9, 1_000_000),
    "other-pages.txt": ("raw/hindawi-pd.txt.xz", 4, 180, 50_000),
    "wikipedia.txt": ("raw/wikipedia.txt.xz", 0, 8, 1_000_000),
    "tunisian-news.txt": ("raw/antcorpus.txt.xz", 0, 1, 1_000_000),
    "saudi-news.txt": ("eval/news-2m.txt.xz", 0, 1, 100_000),
    "saudi-news-start.txt": ("eval/news-2m.txt.xz", 0, 1, 25_000),
}
PADT = "--train data/gold/padt/train.conllu.xz --test data/gold/padt/test.conllu.xz"
WRITING = "--train tunisian-news.txt --train wikipedia.txt --train books.txt"
RAW = "--raw data/raw/antcorpus.txt.xz --raw data/raw/wikipedia.txt.xz"
SPEECH = "--tune data/speech/ted-train.txt.xz --tune data/speech/talks-train.txt.xz"
RUNS = {
    "segmenter": f"segmenter {PADT} --scheme ud {RAW}",
    "tagger": f"tagger {PADT}",
    "spelling": "spelling --train books.txt --train wikipedia.txt "
    "--test saudi-news.txt --test other-pages.txt",
    "sentences": f"sentences {WRITING} --test data/eval/news-commentary.txt.xz",
    "unpunctuated": f"sentences --unpunctuated {WRITING} {SPEECH} "
    "--test data/speech/ted-dev.txt.xz --test saudi-news-start.txt",
}


def write_subset(target, source, first, step, words):
    lines = read_lines(source)
    runs = iter(lambda: list(islice(lines, RUN)), [])
    with target.open("w", encoding="utf-8") as stream:
        for line in (line for run in islice(runs, first, None, step) for line in run):
            if words <= 0:
                break
            words -= len(line.split())
            stream.write(line + "\n")


def print_table(title, rows):
    names, *body = ([cell.replace("*", r"\*") for cell in cells] for cells in rows)
    print(f"\n## {title}")
    heading(*names)
    for cells in body:
        row(*cells)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.argument("runs", nargs=-1, type=click.Choice(list(RUNS)))
@click.option("--plots", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder.")
@click.option("--systems", help="Only these.")
def main(data, work, runs, plots, systems):
    work.mkdir(exist_ok=True)
    if not (work / "data").exists():
        for name, (source, *part) in SUBSETS.items():
            write_subset(work / name, data / source, *part)
        (work / "data").symlink_to(data)
    for run in runs or RUNS:
        options = [
            *RUNS[run].split(),
            "--threads",
            "1",
            "-o",
            run,
            *(["--systems", systems] if systems else []),
        ]
        subprocess.run([sys.executable, "-m", "lmseg", "compare", *options], cwd=work, check=True, stdout=2)
        results = json.loads((work / run / "results.json").read_bytes())
        for test in results["tests"]:
            print_table(f"{run}: {test['file']}", table.rows(results["measure"], test["systems"]))
        if plots:
            figure = speed_plot(results["measure"], results["tests"][0]["systems"])
            figure.savefig(plots / f"compare-{run}.png", dpi=100)


if __name__ == "__main__":
    main()
