"""Scores `lmseg sentences`: its rules, its bundled model, and that model tuned on speech.

python tools/benchmark_sentences.py DATA
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
from markdown_table import heading, row

import lmseg
from lmseg.evaluation.sentences import evaluate_sentences

UNPUNCTUATED = [("eval/news-2m", "bundled"), ("speech/ted-dev", "bundled"), ("speech/ted-dev", "tuned")]
ROWS = [
    ("eval/news-commentary", "bundled", None),
    *((text, model, level) for level in ("pause", "sentence") for text, model in UNPUNCTUATED),
]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data):
    talks = [data / f"speech/{name}-train.txt.xz" for name in ("ted", "talks")]
    with tempfile.TemporaryDirectory() as folder:
        tuned = Path(folder, "tuned")
        subprocess.run(
            [sys.executable, "-m", "lmseg", "train", "sentences", *talks, "--tune", "-o", tuned], check=True
        )
        engines = {"bundled": lmseg.load(), "tuned": lmseg.load(tuned)}
        heading("Text", "Model", "Level", "Precision", "Recall", "F1", "95% interval")
        for text, model, level in ROWS:
            path = data / f"{text}.txt.xz"
            found = evaluate_sentences(engines[model], path, unpunctuated=bool(level), level=level)
            scores = (f"{found[name]:.4f}" for name in ("precision", "recall", "f1"))
            how = (model, level) if level else ("rules", "punctuated")
            bounds = " to ".join(f"{bound:.3f}" for bound in found["interval"])
            row(f"`{text}`", *how, *scores, bounds)


if __name__ == "__main__":
    main()
