"""The acquisition loop: segment a partition, accept new stems, retrain, and repeat."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from lmseg.errors import LmsegError
from lmseg.evaluation.gold import guess_scheme
from lmseg.evaluation.metrics import error_rate
from lmseg.evaluation.segmenter import Gold, judge
from lmseg.formats.reading import Source, file_digest
from lmseg.lm.tokens import pack, unpack
from lmseg.model.store import Arrays, Model, Part, check_destination, save_model
from lmseg.segmenter.part import Segmenter
from lmseg.training.acquisition.crews import Crew
from lmseg.training.acquisition.filters import FILTERS, Filters
from lmseg.training.acquisition.growth import grow, without
from lmseg.training.acquisition.harvest import Harvest
from lmseg.training.acquisition.plan import Plan
from lmseg.training.acquisition.shards import list_files, read_shards
from lmseg.training.acquisition.workdir import Workdir

SHARD_WORDS = 100_000
WORD_LENGTH = 6  # characters with the space, on average


class Run:
    """`history` has a row for each iteration, the seed first; `accepted`, each stem's iteration."""

    def __init__(
        self,
        files: list[Path],
        seed: Model,
        workdir: Workdir,
        plan: Plan,
        dev: Source | None,
        report: Callable[[str], None],
    ) -> None:
        self.files, self.workdir, self.plan, self.report = files, workdir, plan, report
        self.seed = seed.part("segmenter")
        segmenter = Segmenter(self.seed)
        segmenter.decoder(plan.scorer)
        self.gold = None
        if dev is not None:
            scheme = plan.scheme or guess_scheme(dev, plan.encoding)
            report(f"Scoring {dev} in the {scheme} scheme.")
            self.gold = Gold.read(segmenter, dev, scheme, plan.encoding)
        self.filters = Filters(self.seed, segmenter.grammar, plan.affix_likelihood)
        self.shard_words = min(plan.partition_size(1), SHARD_WORDS)
        inputs = hashlib.sha256(" ".join(map(file_digest, files)).encode()).hexdigest()
        self.identity = {
            "raw text": inputs,
            "seed model": seed.checksum,
            "dev": dev and file_digest(dev),
            **asdict(plan),
        }
        self.harvest = Harvest.empty()
        self.accepted: dict[str, int] = {}
        self.history: list[dict[str, Any]] = []
        self.shards_done = 0
        self.finished = False
        self.best = self.seed
        if plan.update_evidence and not self.seed.arrays["words"].any():
            report("The seed was trained without raw text, so it has no evidence to update.")

    def _restore(self) -> bool:
        parts = self.workdir.load(self.identity)
        if parts is None:
            return False
        about, arrays = parts["harvest"]
        self.harvest = Harvest.of_arrays(arrays)
        self.accepted = dict(zip(unpack(arrays["accepted"]), arrays["accepted_in"].tolist(), strict=True))
        self.history, self.shards_done, self.finished = (about["history"], about["shards"], about["finished"])
        self.best = parts.get("best", parts["segmenter"])
        self.report(f"Resuming after iteration {len(self.history) - 1}.")
        return True

    def _record(self, current: Part, row: dict[str, Any]) -> None:
        """Score an iteration's segmenter, and make it the checkpoint."""
        if self.gold is not None:
            verdicts = list(judge(Segmenter(current).decoder(self.plan.scorer), self.gold))
            row["error"] = round(error_rate(verdicts), 4)
        self.history.append(row)
        if self._best_iteration() == row["iteration"]:
            self.best = current
        about = {
            "identity": self.identity,
            "history": self.history,
            "shards": self.shards_done,
            "finished": self.finished,
        }
        stems: Arrays = {
            "accepted": pack(list(self.accepted)),
            "accepted_in": np.array(list(self.accepted.values()), np.int64),
        }
        parts = {"segmenter": current, "harvest": Part(about, self.harvest.arrays() | stems)}
        self.workdir.save(parts if self.best is current else {**parts, "best": self.best})
        self.report(_describe(row))

    def _best_iteration(self) -> int:
        """The last of those with the lowest error; with no dev corpus, the last."""
        return int(min(reversed(self.history), key=lambda row: row.get("error", 0))["iteration"])

    def _gather(self, harvests: Iterator[Harvest], progress: "tqdm[Any]") -> int:
        """Add a partition's harvests to the total. Returns its number of words."""
        pending: list[Harvest] = []
        words = 0
        for harvest in chain(harvests, [None]):
            if harvest is not None:
                pending.append(harvest)
                self.shards_done += 1
                words += int(harvest.words.counts.sum())
                progress.update(int(harvest.words.counts.sum()))
            if harvest is None or sum(each.ngrams.size() for each in pending) > self.plan.most_held // 2:
                self.harvest = self.harvest.plus(pending).bounded(self.plan.most_held)
                pending = []
        return words

    def _retrain(self, words: int) -> None:
        iteration, least = len(self.history), self.plan.threshold(words)
        known = set(unpack(self.seed.arrays["tokens"]))
        new = [stem for stem in self.harvest.examples if stem not in known and stem not in self.accepted]
        verdicts = self.filters.sort(new, self.harvest.ngrams, least)
        self.accepted |= dict.fromkeys(verdicts["accepted"], iteration)
        record = {"iteration": iteration, "words": words, "least_count": least, "settings": asdict(self.plan)}
        current = grow(self.seed, self.harvest, self.accepted, self.plan, record)
        sizes = {name: len(stems) for name, stems in verdicts.items()}
        self._record(current, {"iteration": iteration, "words": words, "stems": len(self.accepted), **sizes})

    def iterate(self, crew: Crew) -> None:
        if not self._restore():
            self._record(self.seed, {"iteration": 0, "words": 0})
        if self.finished:
            return
        shards = read_shards(self.files, self.plan.field, self.plan.encoding, WORD_LENGTH * self.shard_words)
        shards = islice(shards, self.shards_done, None)
        upcoming = next(shards, None)
        words = self.history[-1]["words"]
        while upcoming is not None:
            count = max(self.plan.partition_size(len(self.history)) // self.shard_words, 1)
            partition = chain([upcoming], islice(shards, count - 1))
            name = f"iteration {len(self.history)}"
            with tqdm(desc=name, unit=" words", unit_scale=True, disable=None, leave=False) as progress:
                words += self._gather(
                    crew(partition, Model(self.workdir.checkpoint), self.plan.scorer), progress
                )
            upcoming = next(shards, None)
            self.finished = upcoming is None
            self._retrain(words)

    def result(self) -> Part:
        """The best segmenter, less the stems that the user has struck out."""
        if not self.history[-1]["words"]:
            raise LmsegError("The raw text has no Arabic words. Check the files, --encoding and --field.")
        best, counts = self._best_iteration(), self.harvest.ngrams.frequencies()
        stems = sorted(
            (s for s, i in self.accepted.items() if i <= best), key=lambda s: (-counts.get(s, 0), s)
        )
        rows = [
            f"{s}\t{counts.get(s, 0)}\t{self.accepted[s]}\t{self.harvest.examples.get(s, '')}" for s in stems
        ]
        self.workdir.write_curve(self.history)
        struck = self.workdir.struck_stems(rows)
        self.report(
            f"Keeping iteration {best}: {len(stems) - len(struck):,} new stems, {len(struck):,} struck out. "
            f"See {self.workdir.stems}"
        )
        return without(self.best, struck) if struck else self.best


def _describe(row: dict[str, Any]) -> str:
    text = "seed"
    if row["iteration"]:
        rejected = ", ".join(f"{row[name]:,} by {name}" for name in FILTERS)
        text = f"iteration {row['iteration']}: {row['words']:,} words; "
        text += f"{row['accepted']:,} stems accepted; rejected {rejected}"
    return f"{text}; E {row['error']:.2f}%" if "error" in row else text


def acquire(
    raw: list[Source],
    seed: Model,
    output: Source,
    workdir: Source,
    plan: Plan,
    crew: AbstractContextManager[Crew],
    dev: Source | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> None:
    """Grow `seed` on raw text. If stopped, the same call goes on from the last whole iteration."""
    folder = Workdir(workdir)
    target = Path(output).resolve()
    if target == seed.folder.resolve():
        raise LmsegError(f"{output} is the seed, which a resumed run needs unchanged. Name another output.")
    if target == folder.folder.resolve() or target.is_relative_to(folder.checkpoint.resolve()):
        raise LmsegError(f"{output} is the work folder. Name another output.")
    files = list_files(raw, [workdir, output, seed.folder])
    with folder.claimed():
        check_destination(output)
        run = Run(files, seed, folder, plan, dev, report)
        with crew as hired:
            run.iterate(hired)
        save_model(output, {**seed.parts(), "segmenter": run.result()})
