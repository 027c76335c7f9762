"""lmseg itself as a system."""

from lmseg.baselines.system import System
from lmseg.engine import load


class Ours(System):
    """Is trained by `lmseg train`. One that reads no files has its base's model, or else the bundled one."""

    name = "lmseg"
    job = ""
    scorer = "full"

    def arguments(self) -> list[str]:
        """For `lmseg train`, other than the output and the encoding."""
        return ["--", *self.task.setup.train]

    def train(self) -> None:
        from lmseg.cli.main import train

        if self.reads:
            common = ["-o", str(self.folder / "model"), "--encoding", self.task.setup.encoding]
            train.main([self.job, *common, *self.arguments()], standalone_mode=False)

    def load(self) -> None:
        folder = self.folder if self.reads else self.base_folder() if self.base else None
        model = folder / "model" if folder else None
        self.engine = load(model, scheme=self.task.setup.scheme or "lee", scorer=self.scorer)


class Bundled(Ours):
    name = "lmseg-default"
    pretrained = True
    reads: tuple[str, ...] = ()
