"""A model on disk: a folder of `.npy` arrays and a manifest that lists them.

An array's file name holds its checksum, so a new model is written beside the old one, and
replacing the manifest switches from one to the other in a single step.
"""

import hashlib
import io
import json
import mmap
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.format import open_memmap
from numpy.typing import NDArray

from lmseg.errors import LmsegError
from lmseg.formats.output import replacing
from lmseg.formats.reading import Source
from lmseg.formats.shapes import misfit
from lmseg.model.schema import MANIFEST_SHAPE, REMEDY, check_part

Arrays = dict[str, NDArray[Any]]

FORMAT = 1
MANIFEST = "manifest.json"
LARGEST_MANIFEST = 50_000_000  # bytes
BUNDLED = Path(__file__).parent / "bundled"
_ARRAY_FILE = re.compile(r"[a-z_]+-[a-z_]+-[0-9a-f]{12}\.npy")


class Part(NamedTuple):
    """One job's share of a model. `about` holds its settings, rules, sources and licence."""

    about: dict[str, Any]
    arrays: Arrays


def compact(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _digest(manifest: dict[str, Any]) -> str:
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def find_model(name: Source | None) -> Path:
    """A model's folder. The name of a bundled model means that model, unless it is also one here."""
    if name is None:
        return BUNDLED / "default"
    if not (Path(name) / MANIFEST).exists() and (BUNDLED / name / MANIFEST).exists():
        return BUNDLED / name
    return Path(os.path.abspath(name))


class Model:
    def __init__(self, name: Source | None = None) -> None:
        self.folder = find_model(name)
        self.manifest = self._read_manifest()
        self.checksum: str = self.manifest["checksum"]

    def _read_manifest(self) -> dict[str, Any]:
        path = self.folder / MANIFEST
        if not path.is_file():
            names = ", ".join(sorted(each.parent.name for each in BUNDLED.glob(f"*/{MANIFEST}")))
            raise LmsegError(
                f"{self.folder}: not a model, as it has no {MANIFEST}. Name a folder that "
                f"`lmseg train` wrote, or a bundled model: {names}."
            )
        try:
            if path.stat().st_size > LARGEST_MANIFEST:
                raise ValueError(f"over {LARGEST_MANIFEST:,} bytes")
            manifest = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise LmsegError(f"{path}: damaged: {error}. {REMEDY}") from None
        if not isinstance(manifest, dict) or type(manifest.get("lmseg_format")) is not int:
            raise LmsegError(f"{path}: not the manifest of an lmseg model. Name another folder.")
        if manifest["lmseg_format"] > FORMAT:
            raise LmsegError(
                f"{path}: the model has format {manifest['lmseg_format']}, and this lmseg reads "
                f"up to format {FORMAT}. Upgrade lmseg."
            )
        if manifest.get("checksum") != _digest(manifest):
            raise LmsegError(f"{path}: edited or damaged: its checksum does not match. {REMEDY}")
        if manifest["lmseg_format"] < 1 or misfit(manifest, MANIFEST_SHAPE):
            raise LmsegError(f"{path}: not a valid list of parts and arrays. {REMEDY}")
        return manifest

    def part(self, name: str) -> Part:
        """Map a part's arrays, after checking them."""
        if name not in self.manifest["parts"]:
            raise LmsegError(f"{self.folder}: the model has no {name}. Run `lmseg train {name}`.")
        about = dict(self.manifest["parts"][name])
        files = about.pop("arrays")
        arrays = {key: self._map(**entry) for key, entry in files.items()}
        try:
            check_part(name, about, arrays)
        except ValueError as error:
            raise LmsegError(f"{self.folder}: its {name} part is not valid: {error}. {REMEDY}") from None
        return Part(about, arrays)

    def parts(self) -> dict[str, Part]:
        return {name: self.part(name) for name in self.manifest["parts"]}

    def _map(self, file: str, sha256: str) -> NDArray[Any]:
        path = self.folder / Path(file).name
        try:
            with open(path, "rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
                if hashlib.sha256(data).hexdigest() != sha256:
                    raise ValueError("its checksum does not match")
                size = len(data)
            array = np.asarray(open_memmap(path, mode="r"))
            # An array with no items, or with items of no size, could claim any shape.
            if array.dtype.kind not in "iuf" or max(array.shape, default=size + 1) > size:
                raise ValueError("not an array of numbers")
            return array
        except Exception as error:  # numpy parses the header as Python, which can fail in many ways
            reason = getattr(error, "strerror", None) or error
            raise LmsegError(f"{path}: missing or damaged: {reason}. {REMEDY}") from None


def check_destination(folder: Source) -> None:
    """Refuse a place where a model would overwrite something else."""
    path = Path(os.path.abspath(folder))
    if not path.exists():
        if not path.parent.is_dir():
            raise LmsegError(f"{path}: its folder does not exist. Create it first.")
        return
    with suppress(OSError):
        if not any(path.iterdir()) or b'"lmseg_format"' in (path / MANIFEST).read_bytes():
            return
    raise LmsegError(f"{path} exists and is not a model, so it is left alone. Name another output.")


def save_model(folder: Source, parts: Mapping[str, Part]) -> None:
    check_destination(folder)
    path = Path(os.path.realpath(folder))
    if (path / MANIFEST).exists():
        _write(path, parts)
        return
    temporary = path.with_name(f".part-{path.name}")
    shutil.rmtree(temporary, ignore_errors=True)  # left by a run that was killed
    temporary.mkdir()
    try:
        _write(temporary, parts)
        with suppress(FileNotFoundError):
            path.rmdir()
        os.replace(temporary, path)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def _write(folder: Path, parts: Mapping[str, Part]) -> None:
    manifest: dict[str, Any] = {"lmseg_format": FORMAT, "parts": {}}
    written = set()
    for name, part in parts.items():
        files = {}
        for key, array in part.arrays.items():
            buffer = io.BytesIO()
            np.save(buffer, array, allow_pickle=False)
            digest = hashlib.sha256(buffer.getbuffer()).hexdigest()
            files[key] = {"file": f"{name}-{key}-{digest[:12]}.npy", "sha256": digest}
            write_whole(folder / files[key]["file"], buffer.getvalue())
            written.add(files[key]["file"])
        manifest["parts"][name] = {**part.about, "arrays": files}
    manifest["checksum"] = _digest(manifest)
    text = json.dumps(manifest, sort_keys=True, indent=1, ensure_ascii=False) + "\n"
    write_whole(folder / MANIFEST, text.encode())
    for stale in folder.iterdir():
        ours = _ARRAY_FILE.fullmatch(stale.name) or re.match(r"\.part\d+-", stale.name)
        if ours and stale.name not in written:
            with suppress(PermissionError):  # Windows keeps a file that is still mapped
                stale.unlink()


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that is complete on disk before it has its name."""
    with replacing(path) as temporary, open(temporary, "wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
