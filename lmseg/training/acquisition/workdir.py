"""The work folder: its lock, its checkpoint, and the reports that are left in it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source, read_lines
from lmseg.model.store import MANIFEST, Model, Part, save_model, write_whole

LOCK = "lmseg-acquire.lock"
OWNER = "lmseg-acquire.txt"
COLUMNS = ("iteration", "words", "accepted", "frequency", "affix", "context", "stems", "error")


class Workdir:
    """The checkpoint is stored as a model is, so it is always that of a whole iteration."""

    def __init__(self, folder: Source) -> None:
        self.folder = Path(folder).absolute()
        self.checkpoint = self.folder / "checkpoint"
        self.stems = self.folder / "stems.tsv"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / OWNER).exists():
            if any(path.name != LOCK for path in self.folder.iterdir()):
                raise LmsegError(f"{self.folder} holds other files. Name a new or empty --workdir.")
            (self.folder / OWNER).write_text("The work folder of `lmseg acquire`.\n")
        lock = FileLock(self.folder / LOCK)
        try:
            lock.acquire(timeout=2)  # the workers of a run just killed may hold it a moment more
        except Timeout:
            raise LmsegError(
                f"{self.folder} is in use by another run. Wait, or name another --workdir."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def load(self, identity: dict[str, Any]) -> dict[str, Part] | None:
        """The last checkpoint, if it was made from the same inputs and settings."""
        if not (self.checkpoint / MANIFEST).exists():
            return None
        try:
            parts = Model(self.checkpoint).parts()
        except LmsegError as error:
            raise LmsegError(f"{error} Or delete {self.folder} to start afresh.") from None
        about = parts["harvest"].about
        if not about["history"][-1]["words"]:
            return None  # nothing was done, so a run that failed at once can be put right
        stored = about["identity"]
        if changed := [name for name in identity if stored.get(name) != identity[name]]:
            raise LmsegError(
                f"{self.folder} belongs to a run with other inputs or settings ({', '.join(changed)}). "
                "Repeat that run's command, or name a new --workdir."
            )
        return parts

    def save(self, parts: dict[str, Part]) -> None:
        save_model(self.checkpoint, parts)

    def struck_stems(self, rows: list[str]) -> set[str]:
        """Write the table of new stems once. After that, return those that the user has taken out."""
        if not self.stems.exists():
            write_whole(
                self.stems,
                "".join(f"{row}\n" for row in ["stem\tcount\titeration\texamples", *rows]).encode(),
            )
            return set()
        stems = {row.split("\t")[0] for row in rows}
        kept = set()
        for number, line in enumerate(read_lines(self.stems, advice="Save the file as UTF-8."), 1):
            stem = line.split("\t")[0].strip().strip('"')
            if stem in stems:
                kept.add(stem)
            elif stem and stem != "stem" and not stem.startswith("#"):
                raise LmsegError(
                    f"{self.stems}, line {number}: {stem!r} is not a stem of this run. Keep the tabs, "
                    "and only delete rows or begin them with #; or delete the file to get it back."
                )
        return stems - kept

    def write_curve(self, history: list[dict[str, Any]]) -> None:
        rows = [COLUMNS, *([row.get(name, "") for name in COLUMNS] for row in history)]
        write_whole(
            self.folder / "iterations.tsv", "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()
        )
        if "error" not in history[0]:
            return
        from matplotlib.figure import Figure

        figure = Figure(figsize=(6, 3.6), layout="constrained")
        axes = figure.subplots()
        axes.plot([row["iteration"] for row in history], [row["error"] for row in history], marker="o")
        axes.set(xlabel="iteration (0 is the seed)", ylabel="E on the dev corpus, %")
        axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
        axes.grid(alpha=0.3)
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=130)
        write_whole(self.folder / "curve.png", image.getvalue())
