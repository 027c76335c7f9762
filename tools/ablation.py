"""What the trigram, the acquired stems and the learnt weights each add to the bundled model.

    python tools/ablation.py DATA

The weights are learnt again without the trigram, and without the acquired stems.
"""

from math import comb
from pathlib import Path

import click
from benchmark_accuracy import SETS, table
from build_models import trainer_for

from lmseg.evaluation.metrics import error_rate
from lmseg.evaluation.segmenter import Gold, judge
from lmseg.model.store import Model
from lmseg.segmenter.part import Segmenter

NAMES = ["WikiNews dev", "PADT dev", "PADT test", "ArPoT dev", "TALAA"]


def score(part, data, scorer="full"):
    segmenter = Segmenter(part)
    golds = (Gold.read(segmenter, data / "gold" / SETS[name][0], SETS[name][1]) for name in NAMES)
    return [list(judge(segmenter.decoder(scorer), gold)) for gold in golds]


def sign_test(lost, gained):
    """The two-sided probability of so uneven a split by chance."""
    total = lost + gained
    return min(2 * sum(comb(total, k) for k in range(min(lost, gained) + 1)) / 2**total, 1)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data):
    bundled, trainer = Model().part("segmenter"), trainer_for("default", data)
    systems = {
        "everything": score(bundled, data),
        "no trigram": score(trainer.train(bundled, with_trigram=False), data),
        "no acquired stems": score(seed := trainer.train(), data),
        "no learnt weights": score(bundled, data, "lm"),
        "neither weights nor acquired stems": score(seed, data, "lm"),
    }
    rows = []
    for name, sets in systems.items():
        pairs = zip(
            *([v.right for each in s for v in each] for s in (systems["everything"], sets)), strict=True
        )
        changed = [before for before, after in pairs if before != after]
        lost, gained = changed.count(True), changed.count(False)
        rows.append([name, *map(error_rate, sets), lost, gained, f"{sign_test(lost, gained):.1g}"])
    table("Ablation: E, %", ["System", *NAMES, "Words lost", "Words gained", "p"], rows)


if __name__ == "__main__":
    main()
