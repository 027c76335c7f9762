import json
import re

import pytest

import lmseg
from lmseg.evaluation.tagger import evaluate_tagger, read_gold


def as_table(slashed):
    return "\n".join(
        "".join(token.replace("/", "\t") + "\n" for token in line.split()) for line in slashed.splitlines()
    )


def test_another_tagset_is_learnt(own_model):
    engine = lmseg.load(own_model)
    assert engine.tag_text("ويكتب الولد في البيت.") == "و/C يكتب/V الولد/N في/P البيت/N ./STOP"
    assert engine.tag_text("في النافذة", method="rules") == "في/P النافذة/N"
    assert engine.tag("البيت")[0][-3:] == ("N", "", "")
    with pytest.raises(lmseg.LmsegError, match="tagset of its own"):
        engine.tag("البيت", tagset="apt")


def test_a_table_as_people_save_it_gives_the_same_tagger(run, write, tmp_path, own_model, slashed):
    table = write("corpus.tsv", ("word\ttag\n" + as_table(slashed)).replace("\n", "\r\n").encode("utf-16"))
    run("train", "tagger", table, "-o", tmp_path / "model")
    found, wanted = (
        lmseg.load(folder).model.manifest["parts"]["tagger"] for folder in (tmp_path / "model", own_model)
    )
    assert found["arrays"] == wanted["arrays"]


def test_whole_words_stay_whole(run, write, tmp_path):
    corpus = write("corpus.txt", "وكتب/CONJ+V الولد/N درسه/N+PRO\nوقرأ/CONJ+V كتابه/N+PRO\n")
    run("train", "tagger", corpus, "--memory", "paper", "-o", tmp_path / "model")
    assert run("tag", "--model", tmp_path / "model", text="وكتب درسه").out == "وكتب/CONJ+V درسه/N+PRO\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "باب/N\nكتب/V الولد\n", "a.txt, line 2: 'الولد' is not a word, a slash and a tag"),
        ("a.tsv", "باب\tN\nقلم\n", "a.tsv, line 2: expected a word, a tab and its tag"),
        ("a.tsv", "باب\tباب\tN\nبقلم\tب+قلم\n", "a.tsv, line 2: the word has segments but no tag"),
        ("a.tsv", "بباب\tب+باب\tP+N\nوبقلم\tو+ب+قلم\tP+N\n", "a.tsv, line 2: the tags do not pair off"),
        ("a.conllu", "1\tباب\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\tقلم\t_\tNOUN\n", "a.conllu, line 2: 4 columns"),
        ("a.txt", "\n", "a.txt: no tagged word"),
    ],
)
def test_a_malformed_corpus_names_the_line(run, write, tmp_path, name, content, message):
    assert message in run("train", "tagger", write(name, content), "-o", tmp_path / "model", status=1).err
    assert not (tmp_path / "model").exists()


def test_corrections_need_no_corpus(run, write, tmp_path, engine, sentences):
    first, second = tmp_path / "first", tmp_path / "second"
    text = "زار الوفد مصر أمس"
    assert engine.tag(text)[2].tag == "NOUN"
    fixes = write(
        "fixes.txt", "زار/VERB الوفد/NOUN|Case=Acc مصر/PROPN أمس/ADV\nأكل/VERB الولد/NOUN الزنقور/INTJ\n"
    )
    run("train", "tagger", fixes, "--add", "-o", first)
    fixed = lmseg.load(first)
    assert [token.tag for token in fixed.tag(text)] == ["VERB", "NOUN", "PROPN", "ADV"]
    assert fixed.tag(text)[1].features["Case"] == "Acc"
    assert fixed.explain_tags(text)[2][1][0].decided_by == "correction"
    # A known word is corrected beside the same neighbour, and an unknown one anywhere.
    assert fixed.tag("غادر الوفد مصر صباحا")[2].tag == "PROPN"
    assert fixed.tag("في مصر آثار")[1].tag == "NOUN"
    assert fixed.tag("هذا الزنقور كبير")[1].tag == "INTJ"
    assert [fixed.tag(each) for each in sentences] == [engine.tag(each) for each in sentences]
    run(
        "train",
        "tagger",
        write("more.txt", "زار/VERB الوفد/NOUN مصر/X أمس/ADV\n"),
        "--add",
        "--model",
        first,
        "-o",
        second,
    )
    assert lmseg.load(second).tag(text)[2].tag == "X"
    assert lmseg.load(second).tag("هذا الزنقور كبير")[1].tag == "INTJ"


def test_corrections_that_cannot_hold_are_refused(run, write, tmp_path):
    for content, message in [
        ("باب/NOUN\nباب/VERB\n", "two ways"),
        ("باب/NOUN\nباب/NN\n", "line 2: the sentence has the tag 'NN', which is not UPOS"),
        ("باب/NOUN|Case=Foo\n", "line 1: the model knows no Case=Foo"),
        ("باب/NOUN|case=Nom\n", "line 1: no feature is named case. Write Case"),
    ]:
        assert (
            message
            in run("train", "tagger", write("f.txt", content), "--add", "-o", tmp_path / "m", status=1).err
        )


def test_scores_worked_out_by_hand(run, write):
    # The tagger is right, so the gold's two faults are its two errors. X and PROPN count as one.
    gold = write("gold.txt", "في/ADP البيت/NOUN|Case=Nom|Number=Sing مع/VERB جورج/X\n")
    result = json.loads(run("evaluate", "tagger", gold, "--json").out)
    wanted = {
        "tag": 75,
        "features": 75,
        "features but case": 100,
        "tag and features": 50,
        "words, from raw text": 75,
    }
    assert {name: result["measures"][name]["percent"] for name in wanted} == wanted
    assert result["commonest_errors"] == [{"count": 1, "gold": "VERB", "found": "ADP"}]
    assert "--convention" in run("evaluate", "tagger", write("other.txt", "في/IN\n"), status=1).err


def test_the_quranic_corpus_is_read_in_the_treebanks_terms(engine, write):
    rows = [
        "وكتبوها\tو+كتب+و+ها\tREM+V+PRON+PRON\t_+PERF|3MP+PRON:3MP+PRON:3FS",
        "للبيت\tل+ل+بيت\tP+DET+N\t_+_+M|GEN",
    ]
    (sentence,) = read_gold(engine, write("q.tsv", "\n".join(rows)))
    assert sentence.forms == [["و", "كتبوا", "ها"], ["ل", "البيت"]]
    assert sentence.tokens[1].labels == {
        "tag": "VERB", "Aspect": "Perf", "Voice": "Act", "Person": "3", "Gender": "Masc", "Number": "Plur",
    }  # fmt: skip
    assert sentence.tokens[4].labels == {"tag": "NOUN", "Gender": "Masc", "Number": "Sing", "Case": "Gen"}


def test_accuracy_on_the_dev_sets(engine, data):
    def scores(gold, **choices):
        return {
            name: each["percent"]
            for name, each in evaluate_tagger(engine, gold, **choices)["measures"].items()
        }

    padt = read_gold(engine, data / "gold/padt/dev.conllu.xz")
    hybrid, rules = scores(padt), scores(padt, method="rules")
    assert hybrid["tag"] > 96.8
    assert hybrid["unknown words"] > 85
    assert hybrid["words, from spaced text"] > 95.8
    assert hybrid["features"] > 93
    assert 89 < rules["tag"] < hybrid["tag"] - 5
    assert scores(read_gold(engine, data / "gold/quran/dev.tsv"))["apt"] > 92


@pytest.mark.parametrize("method", ["hybrid", "memory"])
def test_a_tiny_corpus_gets_its_own_tags_back(run, write, tmp_path, method):
    corpus = "ذهب/V الولد/N ./PU\nكتب/V محمد/NP رسالة/N ./PU\nقرأ/V كتابا/N جديدا/A ./PU\n"
    run("train", "tagger", write("a.txt", corpus), "-o", tmp_path / "m")
    text = re.sub("/[A-Z]+", "", corpus)
    assert lmseg.load(tmp_path / "m").tag_text(text, method=method) == corpus


def test_tags_in_arabic_and_in_xpos(run, write, tmp_path):
    run("train", "tagger", write("a.tsv", "كتب\tفعل\nالولد\tاسم\n"), "-o", tmp_path / "m")
    tagged = run("tag", "--model", tmp_path / "m", "--format", "conllu", text="كتب الولد").out
    (sentence,) = read_gold(lmseg.load(tmp_path / "m"), write("a.conllu", tagged))
    assert [token.tag for token in sentence.tokens] == ["فعل", "اسم"]


def test_a_users_rules_go_into_the_model(run, write, tmp_path, slashed):
    rule = '[rule.land]\nkind = "non-contextual"\nif = ["word = مصر"]\ngives = "%s"\n'
    for tag, arguments in (("NNP", [write("a.txt", slashed)]), ("PROPN", [write("b.txt", "باب/X"), "--add"])):
        folder = write(f"{tag}/tagger/mine.toml", rule % tag).parent.parent
        run("train", "tagger", *arguments, "--rules", folder, "-o", tmp_path / "m")
        assert lmseg.load(tmp_path / "m").tag("في مصر")[1].tag == tag


def test_a_correction_with_its_clitics_on_goes_to_the_stem(run, write, tmp_path):
    fixes = write("a.txt", "وصلت/VERB سيارته/NOUN للمدينة/PROPN")
    run("train", "tagger", fixes, "--add", "-o", tmp_path / "m")
    wanted = "وصلت/VERB سيارة/NOUN ه/PRON ل/ADP المدينة/PROPN"
    assert lmseg.load(tmp_path / "m").tag_text("وصلت سيارته للمدينة") == wanted
