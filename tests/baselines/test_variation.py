"""What the Bi-LSTM sees in an epoch."""

from collections import Counter

from lmseg.baselines.segmenter.labels import Split, apply_splits
from lmseg.baselines.segmenter.variation import Variation, Word


def seen(variation, epochs):
    return Counter(apply_splits(*word) for _ in range(epochs) for row in variation.epoch() for word in row)


def test_proclitics_move_between_stems_that_start_alike():
    words = [
        Word("ومكتبته", {1: Split(), 6: Split(1, "ة")}),
        Word("مكان", {}),
        Word("قلم", {}),
        Word("للبيت", {1: Split(beginning="ا")}),
        Word("به", {1: Split()}),
    ]
    assert set(seen(Variation([words], 4, 1), 30)) == {
        *("و+مكتبة+ه", "مكتبة+ه", "مكان", "و+مكان"),
        *("قلم", "ل+البيت", "ب+ه"),
    }


def test_only_frequent_words_are_thinned():
    counts = seen(Variation([[Word("في", {})] * 400 + [Word("نادر", {})] * 4], 4, 0), 10)
    assert counts["نادر"] == 40
    assert 330 < counts["في"] < 470  # a tenth of 4,000
