"""The n best segmentations of a line."""

import heapq
from operator import itemgetter

from lmseg.morphology.grammar import Reading
from lmseg.morphology.printer import Printer
from lmseg.segmenter.lattice import Lattice

# A path's score, the hash of what it prints, and the node and rank of the path that it extends.
Path = tuple[int, int, int, int]


def best_paths(lattice: Lattice, printer: Printer, count: int) -> list[tuple[int, list[Reading]]]:
    """Scores and readings, best first. Paths that print alike count as one."""
    incoming: list[list[tuple[int, int]]] = [[] for _ in range(lattice.size)]
    for source, target, score in lattice.arcs or []:
        incoming[target].append((source, score))
    paths: list[list[Path]] = [[(0, 0, -1, 0)]]
    for target in range(1, lattice.size):
        reading = lattice.nodes[target].reading
        printed = "" if reading is None else printer.text(reading)
        distinct: dict[int, Path] = {}
        for source, step in incoming[target]:
            for rank, (score, text, _, _) in enumerate(paths[source]):
                if text not in distinct or score + step > distinct[text][0]:
                    distinct[text] = (score + step, hash((text, printed)), source, rank)
        paths.append(heapq.nlargest(count, distinct.values(), key=itemgetter(0)))
    return [(path[0], _readings(lattice, paths, path)) for path in paths[-1]]


def _readings(lattice: Lattice, paths: list[list[Path]], path: Path) -> list[Reading]:
    readings = []
    while path[2] >= 0:
        reading = lattice.nodes[path[2]].reading
        if reading is not None:
            readings.append(reading)
        path = paths[path[2]][path[3]]
    return readings[::-1]
