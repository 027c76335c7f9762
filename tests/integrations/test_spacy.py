import pickle
import subprocess
import sys
from importlib.metadata import entry_points

import pytest
from hypothesis import given
from hypothesis import strategies as st

spacy = pytest.importorskip("spacy")
import lmseg.integrations.spacy  # noqa: E402, F401  (registers, where the package is not installed)

TEXT = "وصل الطالبُ  بسيارته.\n"
PARTS = [*"والبمهةى \n\r\t.،x7\u064e\u0640\u200f\u00a0\ufef7\ufdf2😀", "عليّ", "للغة", "مما", "بالـPDF"]


def pipeline(**options):
    nlp = spacy.blank("ar", config={"nlp": {"tokenizer": {"@tokenizers": "lmseg.Tokenizer.v1", **options}}})
    nlp.add_pipe("lmseg_tagger")
    return nlp


def described(doc):
    return [(token.text_with_ws, token.norm_, token.pos_, token.tag_, str(token.morph)) for token in doc]


@pytest.fixture(scope="module")
def pipelines():
    return pipeline(), pipeline(scheme="lee")


def test_tokens_norms_and_tags(pipelines):
    doc = pipelines[0](TEXT)
    assert [token.text for token in doc] == ["وصل", "الطالبُ", " ", "ب", "سيارت", "ه", ".", "\n"]
    assert (doc[1].norm_, doc[4].norm_) == ("الطالب", "سيارة")
    assert " ".join(token.pos_ for token in doc) == "VERB NOUN SPACE ADP NOUN PRON PUNCT SPACE"
    assert doc[1].morph.get("Definite") == ["Def"]


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_the_text_is_kept(pipelines, text):
    for nlp in pipelines:
        doc = nlp(text)
        assert doc.text == text
        assert all(token.pos_ for token in doc)


def test_the_tagger_follows_other_tokens(pipelines):
    nlp = spacy.blank("ar")
    nlp.add_pipe("lmseg_tagger", config={"tagset": "apt"})
    doc = nlp("وصل بسيارته")
    assert [token.pos_ for token in doc] == ["VERB", "NOUN"]
    assert doc[0].tag_ != "VERB"
    assert [(token.text, token.pos_) for token in pipelines[1]("الطالب")] == [
        ("ال", "NOUN"),
        ("طالب", "NOUN"),
    ]


def test_saving_keeps_the_options(tmp_path):
    nlp = pipeline(scheme="d3", protect=["بسيارته"])
    nlp.to_disk(tmp_path)
    copies = [spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))]
    copies.append(spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes()))
    assert [token.text for token in nlp(TEXT)][1:5] == ["ال", "طالبُ", " ", "بسيارته"]
    assert all(described(copy(TEXT)) == described(nlp(TEXT)) for copy in copies)


def test_workers(pipelines, sentences):
    docs = pipelines[0].pipe(sentences, n_process=2, batch_size=2)
    assert list(map(described, docs)) == [described(pipelines[0](text)) for text in sentences]


@pytest.mark.skipif(not entry_points(name="lmseg_tagger"), reason="needs this version installed")
def test_entry_points_load_a_pipeline_with_no_import(pipelines, tmp_path):
    pipelines[0].to_disk(tmp_path)
    code = f"import spacy; print(*(token.pos_ for token in spacy.load('.')({'وقال'!a})))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [b"CCONJ", b"VERB"]
