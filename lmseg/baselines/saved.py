"""A trained system on disk: its own files, and a record that is written once they are complete."""

import json
from pathlib import Path
from typing import Any

from lmseg.baselines.catalog import find_system, lineage, missing_libraries, open_task
from lmseg.baselines.system import System
from lmseg.baselines.task import Setup
from lmseg.errors import LmsegError
from lmseg.formats.reading import Source, file_digest
from lmseg.model.store import write_whole

TRAINED = "trained.json"


def read_record(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
        return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_whole(path, json.dumps(record, ensure_ascii=False).encode())


def seal(folder: Path, record: dict[str, Any]) -> None:
    """Mark a system as trained, with a checksum of each file that it saved."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    files = {path.relative_to(folder).as_posix(): file_digest(path) for path in paths}
    write_record(folder / TRAINED, {**record, "files": files})


def read_sealed(folder: Path) -> dict[str, Any]:
    """Empty unless the files are as they were saved: some libraries crash on a damaged model."""
    record = read_record(folder / TRAINED)
    whole = "files" in record and all(
        (folder / name).is_file() and file_digest(folder / name) == digest
        for name, digest in record["files"].items()
    )
    return record if whole else {}


def create(plan: dict[str, Any], folder: Path) -> System:
    setup = Setup(**plan["setup"])
    system = find_system(setup.task, plan["system"])
    if reason := missing_libraries(system):
        raise LmsegError(f"{system.name} {reason}.")
    return system(open_task(setup), folder, plan["settings"])


def load(folder: Source) -> System:
    """Open a system that `lmseg compare -o DIR` saved as DIR/systems/NAME."""
    if not Path(folder, TRAINED).is_file():
        raise LmsegError(f"{folder}: not a trained system. Name a folder in a comparison's systems/.")
    record = read_sealed(Path(folder))
    if not record:
        raise LmsegError(f"{folder}: its files are damaged. Give the comparison's command again.")
    system = create(record, Path(folder).resolve())
    for base in lineage(system.base) if system.base else ():
        if not read_sealed(system.folder.with_name(base.name)):
            raise LmsegError(f"{folder}: needs {base.name} beside it, which is missing or damaged.")
    system.load()
    return system
