import json
import shutil

import numpy as np
import pytest

import lmseg
from lmseg.model import store


@pytest.fixture
def folder(small_model, tmp_path):
    return shutil.copytree(small_model, tmp_path / "model")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: b"", lambda data: data[:-1] + bytes([data[-1] ^ 1])]
)
def test_every_damaged_array_is_named(folder, damage):
    arrays = list(folder.glob("*.npy"))
    assert arrays
    for path in arrays:
        intact = path.read_bytes()
        path.write_bytes(damage(intact))
        with pytest.raises(lmseg.LmsegError, match=f"{path.name}: missing or damaged.*again"):
            lmseg.load(folder)
        path.write_bytes(intact)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: "[]", "not the manifest"),
        (lambda text: text.replace('"lmseg_format": 1', '"lmseg_format": 99'), "format 99.*Upgrade lmseg"),
        (lambda text: text.replace('"slot": 10', '"slot": "x"'), "edited or damaged"),
    ],
)
def test_a_bad_manifest_gets_a_remedy(folder, change, message):
    path = folder / "manifest.json"
    path.write_text(change(path.read_text("utf-8")), "utf-8")
    with pytest.raises(lmseg.LmsegError, match=message):
        lmseg.load(folder)


def test_a_manifest_is_sorted_and_names_no_folder(small_model):
    text = (small_model / "manifest.json").read_text("utf-8")
    assert text == json.dumps(json.loads(text), sort_keys=True, indent=1, ensure_ascii=False) + "\n"
    assert small_model.parent.name not in text


def test_saving_replaces_a_model_and_nothing_else(folder):
    (folder / "notes.txt").write_text("mine")
    store.save_model(folder, {"other": store.Part({}, {"values": np.arange(3)})})
    assert len(list(folder.glob("*.npy"))) == 1
    assert store.Model(folder).part("other").arrays["values"].tolist() == [0, 1, 2]
    assert (folder / "notes.txt").read_text() == "mine"
    with pytest.raises(lmseg.LmsegError, match="is not a model"):
        store.save_model(folder.parent, {})


def test_a_failed_save_leaves_the_old_model(folder):
    checksum = store.Model(folder).checksum
    with pytest.raises(ValueError, match="pickle"):
        store.save_model(
            folder, {"segmenter": store.Part({}, {"good": np.arange(3), "bad": np.array([None])})}
        )
    assert lmseg.load(folder).model.checksum == checksum
