"""Builds the bundled models. The same data gives the same bytes.

python tools/build_models.py DATA [PART...]

A PART is `open`, or one of the default model's. Each of those depends on the ones listed before it.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import click

from lmseg.cli.options import report
from lmseg.model.store import MANIFEST, Model, Part, save_model
from lmseg.morphology import rulebook
from lmseg.training.acquisition.crews import local_crew
from lmseg.training.acquisition.plan import Plan
from lmseg.training.acquisition.run import acquire
from lmseg.training.recipe import read_recipe
from lmseg.training.segmenter import Trainer

RECIPES = Path(__file__).parent / "recipes"
BUNDLED = Path(__file__).parent.parent / "lmseg" / "model" / "bundled"
PARTS = ("segmenter", "spelling", "tagger", "sentences", "open")
# The seed has counted the raw text's words already, and the model must stay under 15 MB.
PLAN = Plan(update_evidence=False, most_ngrams=150_000)


def grown(trainer: Trainer, seed: Part) -> Part:
    """Acquire stems from the recipe's raw text, then learn the weights again with them."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        save_model(work / "seed", {"segmenter": seed})
        raw = [text.path for text in trainer.recipe.raw]
        acquire(raw, Model(work / "seed"), work / "grown", work / "work", PLAN, local_crew(2), None, report)
        return trainer.train(Model(work / "grown").part("segmenter"))


def trainer_for(name: str, data: Path) -> Trainer:
    return Trainer(read_recipe(RECIPES / f"{name}.toml", data), rulebook.default_rules(), report)


def build_segmenter(name: str, data: Path, folder: Path) -> None:
    trainer = trainer_for(name, data)
    others = Model(folder).parts() if (folder / MANIFEST).exists() else {}
    save_model(folder, others | {"segmenter": grown(trainer, trainer.train())})


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("-o", "--output", type=click.Path(path_type=Path), default=BUNDLED)
def main(data, parts, output):
    output.mkdir(exist_ok=True)
    for part in parts or PARTS:
        name = "open" if part == "open" else "default"
        folder = output / name
        if part in ("segmenter", "open"):
            build_segmenter(name, data, folder)
        else:
            options = ["--recipe", RECIPES / f"{part}.toml", "--data", data, "--model", folder, "-o", folder]
            subprocess.run([sys.executable, "-m", "lmseg", "train", part, *options], check=True)


if __name__ == "__main__":
    main()
