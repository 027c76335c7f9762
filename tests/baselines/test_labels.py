import pytest

from lmseg.baselines import window
from lmseg.baselines.catalog import open_task
from lmseg.baselines.segmenter.labels import Split, apply_splits, splits_of
from lmseg.baselines.task import Setup


@pytest.mark.parametrize(
    ("word", "label", "split"),
    [  # the kinds of split in Table 4 of Almuhareb et al.
        ("بابه", "باب+ه", Split()),
        ("وللقلم", "و+ل+القلم", Split(0, "", "ا")),
        ("عليها", "على+ها", Split(1, "ى")),
        ("غرفته", "غرفة+ه", Split(1, "ة")),
        ("ماؤه", "ماء+ه", Split(1, "ء")),
        ("مائه", "ماء+ه", Split(1, "ء")),
        ("مبناه", "مبنى+ه", Split(1, "ى")),
        ("كتبوها", "كتبوا+ها", Split(0, "ا")),
        ("رآها", "رأى+ها", Split(1, "أى")),
        ("للاعبين", "ل+اللاعبين", Split(0, "", "ال")),
    ],
)
def test_a_rewrite_is_a_label_on_one_letter(word, label, split):
    task = open_task(Setup("segmenter", scheme="atb"))
    splits = splits_of(word, task.cuts(word, label), label.split("+"), task.alphabet.fold)
    assert list(splits.values())[-1] == split
    assert apply_splits(word, splits) == label


def test_the_features_of_a_letter():
    (row,) = window.letter_features(["و", "هو", "يكتبها", "الآن"], 2, [1])
    assert dict(zip(window.NAMES, row, strict=True)) == {
        "minus5": " ",
        "minus4": "ه",
        "minus3": "و",
        "minus2": " ",
        "minus1": "ي",
        "focus": "ك",
        "plus1": "ت",
        "plus2": "ب",
        "plus3": "ه",
        "plus4": "ا",
        "plus5": " ",
        "prev2letters": " ي",
        "next2letters": "تب",
        "focus_word_prefix": "يكت",
        "focus_word_suffix": "بها",
        "prev_word_suffix": "هو",
        "following_word_prefix": "الآ",
        "chr_position": "1",
    }
