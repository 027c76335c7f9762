"""Who segments the shards: this process, local workers, or a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial

from lmseg.errors import LmsegError
from lmseg.model.store import Model
from lmseg.training.acquisition.harvest import Harvest, harvest_shard
from lmseg.workers import in_order, local_workers

# Takes shards, a checkpoint and a scorer's name; gives each shard's harvest, in order.
Crew = Callable[[Iterable[str], Model, str], Iterator[Harvest]]


def _task(checkpoint: Model, scorer: str) -> Callable[[str], Harvest]:
    return partial(harvest_shard, name=checkpoint.checksum, segmenter=str(checkpoint.folder), scorer=scorer)


@contextmanager
def local_crew(jobs: int) -> Iterator[Crew]:
    if jobs == 1:
        yield lambda shards, checkpoint, scorer: map(_task(checkpoint, scorer), shards)
        return
    with local_workers(jobs) as pool:
        yield lambda shards, checkpoint, scorer: in_order(pool, _task(checkpoint, scorer), shards, 3 * jobs)


@contextmanager
def dask_crew(address: str) -> Iterator[Crew]:
    """Workers need no shared disk. The scheduler keeps each task, so it can rerun a dead worker's."""
    try:
        import dask.config
        import distributed
    except ImportError:
        raise LmsegError('--scheduler needs Dask. Install the extra: pip install ".[dask]"') from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LmsegError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`."
        ) from None

    def crew(shards: Iterable[str], checkpoint: Model, scorer: str) -> Iterator[Harvest]:
        # A task's result, not scattered data, which would be lost with the worker that held it.
        part = client.submit(checkpoint.part("segmenter")._replace, pure=False)
        ahead = 3 * max(sum(client.nthreads().values()), 1)
        return in_order(
            client.get_executor(pure=False), harvest_shard, shards, ahead, checkpoint.checksum, part, scorer
        )

    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        try:
            yield crew
        except (
            distributed.KilledWorker,
            CancelledError,
            distributed.comm.CommClosedError,
            ImportError,
        ) as error:
            raise LmsegError(
                f"The cluster at {address} failed: {error!r}. Check that it runs, with this version of lmseg "
                "on every worker; then repeat the command to resume."
            ) from None
