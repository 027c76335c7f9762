"""The tasks and systems, by the names that users type."""

import os
import runpy
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec

from lmseg.baselines.system import System
from lmseg.baselines.task import Setup, Task
from lmseg.errors import LmsegError

# Each is a package or module that has a TASK and its SYSTEMS.
TASKS = {
    "segmenter": "segmenter",
    "tagger": "tagger",
    "spelling": "spelling",
    "sentences": "sentences.punctuated",
    "unpunctuated": "sentences",
}
USERS_MODULE = "users_systems"
# What to install for a module, where that has another name.
PACKAGES = {
    **dict.fromkeys(
        ("torch", "gensim", "catboost", "lightgbm", "pycrfsuite", "morfessor"), "lmseg's extra `baselines`"
    ),
    "timbl": "lmseg's extra `timbl`",
}


def open_task(setup: Setup) -> Task:
    task: Task = import_module(f"lmseg.baselines.{TASKS[setup.task]}").TASK(setup)
    return task


def systems_of(task: str) -> dict[str, type[System]]:
    return {system.name: system for system in import_module(f"lmseg.baselines.{TASKS[task]}").SYSTEMS}


def lineage(system: type[System]) -> Iterator[type[System]]:
    """The bases of a system in the order that they are trained, and then itself."""
    if system.base is not None:
        yield from lineage(system.base)
    yield system


def find_system(task: str, name: str) -> type[System]:
    """A system of the task, or the user's own as FILE.py:CLASS."""
    path, _, member = name.rpartition(":")
    if path.endswith(".py"):
        return _users_system(path, member)
    known = systems_of(task)
    for system in known.values():
        for each in lineage(system):
            if each.name == name:
                return each
    if task == "sentences" and name in systems_of("unpunctuated"):
        raise LmsegError(f"{name} finds boundaries in text with no punctuation. Add --unpunctuated.")
    raise LmsegError(f"No system is named {name!r}. Use FILE.py:CLASS, or one of: {', '.join(known)}.")


def _users_system(path: str, member: str) -> type[System]:
    try:
        names = runpy.run_path(path, run_name=USERS_MODULE)
    except Exception as error:
        raise LmsegError(f"{path}: cannot be run: {type(error).__name__}: {error}") from None
    systems = {
        name: each
        for name, each in names.items()
        if isinstance(each, type) and issubclass(each, System) and each.__module__ == USERS_MODULE
    }
    if member not in systems:
        raise LmsegError(f"{path} defines no subclass of lmseg.baselines.System named {member!r}.")
    for name, system in systems.items():
        system.name, system.source = name, f"{os.path.abspath(path)}:{name}"
    return systems[member]


def missing_libraries(system: type[System]) -> str:
    needs = dict.fromkeys(module for each in lineage(system) for module in each.needs)
    missing = [module for module in needs if find_spec(module) is None]
    packages = dict.fromkeys(PACKAGES.get(module, module) for module in missing)
    return f"needs {' and '.join(missing)}: install {' and '.join(packages)}" if missing else ""


def obstacle(system: type[System], setup: Setup) -> str:
    """Why a system cannot run here, if it cannot."""
    uses = (use for each in lineage(system) for use in each.reads if use != "raw")
    lacking = next((f"needs --{use}" for use in uses if not getattr(setup, use)), "")
    return missing_libraries(system) or lacking
