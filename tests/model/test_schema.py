"""Models whose checksums are right, and whose contents are not."""

import copy
import hashlib
import io
import json
import random
import shutil
from contextlib import suppress

import numpy as np
import pytest

import lmseg
from lmseg.model import store
from lmseg.segmenter.evidence import word_key
from lmseg.spelling.forms import slot_key
from lmseg.text.hashing import text_hash

TEXT = "ذهب الطالب الى المدرسه وقال ان كتابه بـ50"
USES = {
    "segmenter": lambda engine: engine.segment(TEXT).words,
    "spelling": lambda engine: engine.standardize(TEXT),
    "tagger": lambda engine: str(engine.tag(TEXT)),
    "sentences": lambda engine: engine.sentences(TEXT, unpunctuated=True),
}
ARRAY_CHANGES = [
    lambda array: array[:0],
    lambda array: array[: len(array) // 2],
    lambda array: array.astype(np.float64),
    lambda array: array.reshape(-1, 1, 1),
    lambda array: np.full_like(array, np.nan if array.dtype.kind == "f" else np.iinfo(array.dtype).max),
    lambda array: array[::-1].copy(),
]
VALUES = [None, -1, 0, 10**30, 1e308, "", "x", [], {}]


@pytest.fixture(scope="module")
def whole_model(run, small_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    (folder / "raw").write_text("ذهب إلى المدرسة، ثم عاد. وقرأ كتابه.\n", "utf-8")
    (folder / "tagged").write_text("ذهب/VERB الطالب/NOUN إلى/ADP المدرسة/NOUN\n", "utf-8")
    model = shutil.copytree(small_model, folder / "model")
    for task, corpus in (("spelling", "raw"), ("tagger", "tagged"), ("sentences", "raw")):
        run("train", task, folder / corpus, "--model", model, "-o", model)
    return model


@pytest.fixture
def folder(whole_model, tmp_path):
    return shutil.copytree(whole_model, tmp_path / "model")


def sign(folder, manifest):
    (folder / store.MANIFEST).write_text(json.dumps({**manifest, "checksum": store._digest(manifest)}))


def with_array(folder, manifest, part, name, data):
    changed = copy.deepcopy(manifest)
    file = f"{hashlib.sha256(data).hexdigest()}.npy"  # never one that is still mapped
    if not (folder / file).exists():
        (folder / file).write_bytes(data)
    changed["parts"][part]["arrays"][name] = {"file": file, "sha256": file.removesuffix(".npy")}
    sign(folder, changed)


def saved(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


@pytest.mark.parametrize("part", USES)
def test_a_wrong_array_works_or_gets_a_message(folder, part):
    model, chance = store.Model(folder), random.Random(part)
    USES[part](lmseg.load(folder))
    for name, array in model.part(part).arrays.items():
        for change in chance.sample(ARRAY_CHANGES, 2):
            with_array(folder, model.manifest, part, name, saved(change(array)))
            with suppress(lmseg.LmsegError):
                USES[part](lmseg.load(folder))


@pytest.mark.parametrize("part", USES)
def test_a_wrong_value_works_or_gets_a_message(folder, part):
    intact, chance = store.Model(folder).manifest, random.Random(part)
    for _ in range(30):
        manifest = copy.deepcopy(intact)
        table, key = manifest["parts"], part
        while table[key] and isinstance(table[key], dict | list) and (key == part or chance.random() < 0.8):
            table = table[key]
            key = chance.choice(list(table) if isinstance(table, dict) else range(len(table)))
        table[key] = chance.choice(VALUES)
        sign(folder, manifest)
        with suppress(lmseg.LmsegError):
            USES[part](lmseg.load(folder))


@pytest.mark.parametrize(
    "header",
    [
        {"descr": "<u4", "shape": (10**15,)},
        {"descr": "<u4", "shape": (10**30,)},
        {"descr": "<u4", "shape": (10**15, 0)},
        {"descr": "|V0", "shape": (10**15,)},
        {"descr": "|O", "shape": (1,)},
    ],
)
def test_an_absurd_header_is_refused(folder, header):
    buffer = io.BytesIO()
    np.lib.format.write_array_header_1_0(buffer, {**header, "fortran_order": False})
    with_array(folder, store.Model(folder).manifest, "segmenter", "words", buffer.getvalue() + bytes(64))
    with pytest.raises(lmseg.LmsegError, match="missing or damaged"):
        lmseg.load(folder)


def test_an_index_past_its_array_is_named(folder):
    model = store.Model(folder)
    words = model.part("segmenter").arrays["bigram_words"] + 1000
    with_array(folder, model.manifest, "segmenter", "bigram_words", saved(words))
    with pytest.raises(lmseg.LmsegError, match="segmenter part is not valid: the array bigram_words points"):
        lmseg.load(folder)


@pytest.mark.parametrize("part", USES)
def test_a_cut_off_array_is_named_by_the_job_that_needs_it(folder, part):
    path = next(folder.glob(f"{part}-*"))
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(lmseg.LmsegError, match=f"{path.name}: missing or damaged"):
        USES[part](lmseg.load(folder))


def test_the_keys_of_format_1():
    """Users' models are looked up by these. If they change, so must `store.FORMAT`."""
    key = text_hash("كتاب")
    assert (store.FORMAT, key, word_key(key), slot_key(key, 2)) == (
        1,
        10605909448409381756,
        2377091306,
        5854843866459177288,
    )
