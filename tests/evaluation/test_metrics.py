import json
import math

import pytest

from lmseg.evaluation.metrics import boundaries, interval, paired_test


def test_figures_worked_out_by_hand(run, write, small_model):
    # The model cuts every word as its training text does. This gold differs on the last two.
    gold = write("gold.txt", "ذهب ال+طالب إلى ال+مدرس+ة 12 .\nكتابه ه+ذا\n")
    arguments = ["evaluate", "segmenter", gold, "--scheme", "farasa", "--model", small_model]
    result = json.loads(run(*arguments, "--json").out)
    assert (result["words"], result["error"]) == (6, pytest.approx(100 * 2 / 6))
    assert (result["precision"], result["recall"]) == (75, 75)
    assert result["clitic_error"] == pytest.approx(100 / 6)
    assert (result["known"], result["unknown"]) == ({"words": 4, "error": 0}, {"words": 2, "error": 100})
    assert result["commonest_errors"][0] == {"count": 1, "gold": "كتابه", "found": "كتاب+ه"}
    report = run(*arguments).out
    assert "33.33%" in report
    assert result["signature"] in report
    assert result["signature"] not in run(*arguments, "--scorer", "lm").out


def test_boundaries_are_places_in_the_written_word():
    assert boundaries("للبيت", ("ل", "ال", "بيت")) == {1, 2}
    assert boundaries("غرفته", ("غرفة", "ه")) == {4}
    assert boundaries("وللاعبين", ("و", "ل", "اللاعبين")) == {1, 2}


def test_the_interval_matches_the_normal_approximation():
    low, high = interval([1] * 200 + [0] * 1800, [1] * 2000)
    half = 100 * 1.96 * (0.1 * 0.9 / 2000) ** 0.5
    assert (low, high) == pytest.approx((10 - half, 10 + half), abs=0.2)


def test_the_paired_test_matches_the_exact_sign_test():
    first, second = [(1, 1)] * 12 + [(0, 1)] * 4 + [(1, 1)] * 50, [(0, 1)] * 12 + [(1, 1)] * 54
    exact = 2 * sum(math.comb(16, wins) for wins in range(5)) / 2**16
    assert paired_test(first, second) == pytest.approx(exact, abs=0.01)
    assert paired_test(first, first) == 1
