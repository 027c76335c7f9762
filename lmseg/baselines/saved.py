"""A trained system on disk: its own files, and a record that is written once they are complete."""

import json
from pathlib import Path
from typing import Any

from lmseg.baselines.catalog import find_system, missing_libraries, open_task
from lmseg.baselines.system import System
from lmseg.baselines.task import Setup
from lmseg.errors import LmsegError
from lmseg.formats.reading import Source
from lmseg.model.store import write_whole

TRAINED = "trained.json"


def read_record(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps(record, ensure_ascii=False).encode())


def create(plan: dict[str, Any], folder: Path) -> System:
    setup = Setup(**plan["setup"])
    system = find_system(setup.task, plan["system"])
    if reason := missing_libraries(system):
        raise LmsegError(f"{system.name} {reason}.")
    return system(open_task(setup), folder, plan["settings"])


def load(folder: Source) -> System:
    """Open a system that `lmseg compare -o DIR` saved as DIR/systems/NAME."""
    record = read_record(Path(folder, TRAINED))
    if not record:
        raise LmsegError(f"{folder}: not a trained system. Name a folder in a comparison's systems/.")
    system = create(record, Path(folder).resolve())
    system.load()
    return system
