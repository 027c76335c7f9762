import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lmseg
from lmseg.text.passages import PASSAGE

MESSY = "قال: «وبِقَلَمِهِ» 3.5% ب50 بالـPDF https://example.org/a/b 😀 \u200f\u0670 C++ و/أو <s> _ # اﻷرض.وخرج"


@pytest.mark.parametrize(
    ("text", "word", "wanted"),
    [
        ("جميل يشرب", "جميل", "NP"),
        ("جو جميل", "جميل", "NACSgMNI"),
        ("جو جميل", "جو", "NCSgMNI"),
        ("جو جميل.", "جميل", "NAC"),
        ("جميل يشرب.", "جميل", "NP"),
        ("دخلت بنت.", "بنت", "NCSgF"),
        ("قميص أبيض.", "أبيض", "NAC"),
        ("دخلت بنت", "بنت", "NCSgF"),
        ("دخلت بنت إلى الصف", "بنت", "NCSgF"),
        ("هيهات أن يعود", "هيهات", "PI"),
        ("شتان ما بينهما", "شتان", "PI"),
        ("ما أبيض وجهه", "أبيض", "NAC"),
        ("قميص أبيض", "أبيض", "NAC"),
        ("مدارس", "مدارس", "NCPl"),
        ("أقلام", "أقلام", "NCPl"),
        ("قصور", "قصور", "NCPl"),
        ("ذهب علي إلى السوق", "علي", "NP"),
        ("أنا هنا", "أنا", "NPrPSg1"),
        # Typed marks are evidence.
        ("كَتَبَ الولدُ", "كتب", "VPSg3M"),
        ("هذه كُتُبٌ", "كتب", "NC"),
        ("رأى الولدُ الكلبَ", "الولد", "NCSgMND"),
        ("رأى الولدَ الكلبُ", "الولد", "NCSgMAD"),
        # Loose spelling is read, and printed as typed.
        ("ذهبت الى المدرسه", "المدرسه", "NCSgFGD"),
    ],
)
def test_hard_words(engine, text, word, wanted):
    tags = {token.form: token.tag for token in engine.tag(text, tagset="apt")}
    assert tags[word].startswith(wanted)


def test_clitics_get_their_own_tags(engine):
    tokens = engine.tag("وسيكتبونها لجورج")
    assert str(tokens) == "و/CCONJ س/AUX يكتبون/VERB ها/PRON ل/ADP جورج/PROPN"
    assert tokens[2].features.items() >= {"Aspect": "Imp", "Number": "Plur", "Person": "3"}.items()


@given(
    st.text(
        st.sampled_from([*"البتكمنهوية أ.،\n\r/1a", "\u064e", "\u0640", "\u200f", "\ufefb", "😀"]),
        max_size=40,
    )
)
def test_any_text_is_tagged_as_it_is_segmented(engine, text):
    tokens, pieces = engine.tag(text), engine.segment(text, scheme="ud").morphemes
    assert [(t.text, t.form, t.start, t.end) for t in tokens] == [
        (p.text, p.form, p.start, p.end) for p in pieces
    ]
    assert engine.tag_text(text).split() == str(tokens).split()
    assert engine.tag_text(text).count("\n") == engine.decode(text).count("\n")


def test_the_formats_agree(run, engine, sentences):
    text = "\n".join([*sentences, "", MESSY]) + "\n"
    wanted = [(token.upos, token.feats) for token in engine.tag(text)]
    lines = [json.loads(line) for line in run("tag", "--format", "jsonl", text=text).out.splitlines()]
    assert [line["text"] for line in lines] == text.splitlines()
    assert [
        (m["upos"], m["feats"]) for line in lines for w in line["words"] for m in w["morphemes"]
    ] == wanted
    rows = [line.split("\t") for line in run("tag", "--format", "conllu", text=text).out.splitlines()]
    assert [(row[3], row[5].strip("_")) for row in rows if row[0].isdigit()] == wanted
    printed = run("tag", "--features", "--jobs", "2", text=text).out
    assert [token.rpartition("/")[2].partition("|")[::2] for token in printed.split()] == wanted


def test_conllu_passes_uds_validator(run, write, sentences):
    pytest.importorskip("udtools")
    path = write(
        "out.conllu",
        run("tag", "--format", "conllu", "--tagset", "apt", text="\n".join([*sentences, MESSY])).out,
    )
    code = "from udtools.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", code, "--lang", "ar", "--level", "1", path]
    assert subprocess.run(command, capture_output=True).returncode == 0
    path.write_text(path.read_text(encoding="utf-8").replace("\n2\t", "\n9\t"), encoding="utf-8")
    assert subprocess.run(command, capture_output=True).returncode != 0


TREEBANK = """\
# sent_id = a
1-2\tوكتب\t_\t_\t_\t_\t_\t_\t_\t_
1\tو\tوَ\t_\tC\t_\t2\tcc\t_\t_
2\tكتب\tكَتَب\t_\tV\t_\t0\troot\t_\tGloss=wrote
2.1\tهو\t_\t_\t_\t_\t_\t_\t2:nsubj\t_
3\tالولد\t_\tX\t_\tA=B\t2\tnsubj\t_\t_

"""


def test_conllu_input_keeps_all_but_the_tags(run, write):
    (before,), (after,) = conllu.parse(TREEBANK), conllu.parse(run("tag", write("in.conllu", TREEBANK)).out)
    assert [row["upos"] for row in after] == ["_", "CCONJ", "VERB", "_", "NOUN"]
    assert after[4]["feats"]["Definite"] == "Def"
    for old, new in zip(before, after, strict=True):
        assert {**new, "upos": 0, "feats": 0} == {**old, "upos": 0, "feats": 0}
    assert after.metadata == before.metadata
    failed = run("tag", "--input-format", "conllu", text=TREEBANK.replace("\tnsubj", ""), status=1)
    assert "line 6: 9 columns" in failed.err


def test_tokens_that_are_already_cut(engine):
    assert engine.tag_tokens(["في", "بيت", "هم"])[2].features["Case"] == "Gen"
    assert [token.start for token in engine.tag_tokens(["في", "بيت", "هم"])] == [0, 3, 7]
    assert engine.tag_tokens([]) == ()
    assert engine.tag_tokens(["ـ", "هذا", "بيت"])[0].tag == "PUNCT"
    with pytest.raises(TypeError, match=r"tag\(\)"):
        engine.tag_tokens("في بيت")


def test_a_sentence_is_tagged_alike_wherever_it_stands(engine, sentences):
    alone = [str(engine.tag(sentence + "؟")) for sentence in sentences[2:]]
    assert str(engine.tag("؟ ".join(sentences[2:]) + "؟")) == " ".join(alone)


def test_a_huge_line_and_a_huge_token(run):
    text = "والبيت " * (PASSAGE // 3) + "و" * 100_000 + "\n"
    assert run("tag", text=text).out.count("/") == 2 * (PASSAGE // 3) + 1
    assert run("tag", "--format", "conllu", text=text).out.count("\tCCONJ\t") >= PASSAGE // 3


def test_threads_and_pickles_give_the_same_tags(engine, sentences):
    wanted = [engine.tag(sentence) for sentence in sentences]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lmseg.load().tag, sentences * 10)) == wanted * 10
    assert pickle.loads(pickle.dumps(engine)).tag(sentences[0]) == pickle.loads(pickle.dumps(wanted[0]))


def test_buckwalter():
    assert lmseg.load(buckwalter="both").tag_text("wfy Albyt") == "w/CCONJ fy/ADP Albyt/NOUN"


@pytest.mark.parametrize("method", ["rules", "memory", "hybrid"])
def test_an_explanation_accounts_for_each_label(engine, sentences, method):
    text = " ".join(sentences)
    explained = engine.explain_tags(text, method=method, top=10_000)
    assert [token for token, _ in explained] == list(engine.tag(text, method=method))
    reasons = [reason for _, own in explained for reason in own]
    for token, own in explained:
        assert {r.layer: r.label for r in own if r.label != "_"} == {"tag": token.upos, **token.features}
    for reason in reasons:
        if reason.decided_by == "rule":
            assert reason.label == reason.rule_label or not reason.rule
            assert reason.exception is None or reason.exception.distance > reason.threshold
        elif reason.decided_by == "veto":
            assert reason.label == reason.rule_label
        else:
            assert reason.label in {neighbour.label for neighbour in reason.neighbours}
            assert not reason.rule or reason.exception.distance <= reason.threshold
    assert {reason.decided_by for reason in reasons} >= {"rule" if method == "rules" else "memory"}


def test_bad_choices_are_named(run, engine, write, small_model):
    with pytest.raises(lmseg.LmsegError, match=r"^No method is named"):
        engine.tag("بيت", method="hybird")
    assert "Only some" in run("tag", write("a.txt", ""), write("b.conllu", ""), status=2).err
    assert "ud, apt" in run("tag", "--tagset", "penn", status=1).err
    assert "lmseg train tagger" in run("tag", "--model", small_model, status=1).err
