"""The bundled models against public gold data."""

import lzma

import pytest

import lmseg
from lmseg.evaluation.report import evaluate_segmenter


@pytest.mark.parametrize(
    ("options", "path", "measure", "most"),
    [
        ({"scheme": "farasa"}, "wikinews/dev.tsv", "error", 0.6),
        ({"scheme": "farasa", "scorer": "lm"}, "wikinews/dev.tsv", "error", 2.6),
        ({"scheme": "farasa", "model": "open"}, "wikinews/dev.tsv", "error", 1.1),
        ({"scheme": "ud"}, "padt/dev.conllu.xz", "error", 1.0),
        ({"scheme": "atb"}, "arpot/dev.tsv", "clitic_error", 1.5),
        ({"scheme": "qac"}, "quran/dev.tsv", "clitic_error", 1.5),
    ],
)
def test_error(data, options, path, measure, most):
    assert evaluate_segmenter(lmseg.load(**options), data / "gold" / path)[measure] <= most


def test_rules_and_training_are_enough_for_dialects(data, root, run, tmp_path):
    recipe = ["--recipe", root / "tools/recipes/dialects.toml", "--data", data]
    run("train", "segmenter", *recipe, "--rules", "dialects", "-o", tmp_path / "model")
    sets = list(data.glob("gold/dialects/*-dev.tsv"))
    dialect, standard = (
        sum(evaluate_segmenter(lmseg.load(model, scheme="farasa"), path)["error"] for path in sets) / 4
        for model in (tmp_path / "model", None)
    )
    assert dialect <= 8 < standard


@pytest.mark.parametrize("name", ["reviews", "ocr", "vowelled", "presentation-forms"])
def test_messy_text_keeps_its_lines(data, run, name):
    path = data / "eval" / f"{name}.txt.xz"
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        assert run("decode", path).out.count("\n") == sum(1 for _ in lines)
