import pytest

import lmseg
from lmseg.formats.corpus import GoldWord
from lmseg.morphology import rulebook
from lmseg.morphology.grammar import Grammar
from lmseg.segmenter.evidence import Evidence
from lmseg.segmenter.morphemes import tokens_of
from lmseg.training import raw
from lmseg.training.labels.clues import Clues
from lmseg.training.labels.gold import GoldLabeller
from lmseg.training.labels.lexicon import Lexicon
from lmseg.training.recipe import Corpus, Raw, read_recipe


@pytest.mark.parametrize("smoothing", ["kneser-ney", "deleted-interpolation"])
@pytest.mark.parametrize("scorer", ["full", "lm"])
def test_two_lines_are_enough(run, write, tmp_path, smoothing, scorer):
    corpus = write("two.txt", "و# ال# كتاب جديد\nكتاب +ها في ال# بيت\n")
    run("train", "segmenter", corpus, "--smoothing", smoothing, "-o", tmp_path / "model")
    assert str(lmseg.load(tmp_path / "model", scorer=scorer).segment("والبيت بيتها")) == "و# ال# بيت بيت +ها"


@pytest.mark.parametrize("scheme", ["lee", "farasa", "sos", "d1", "atb", "d3"])
def test_any_scheme_can_teach(engine, run, write, tmp_path, sentences, scheme):
    text = "\n".join(sentences[:3])
    gold = str(engine.segment(text, scheme=scheme))
    done = run("train", "segmenter", write("gold.txt", gold), "--scheme", scheme, "-o", tmp_path / "model")
    assert "no candidate" not in done.err
    assert str(lmseg.load(tmp_path / "model", scheme=scheme).segment(text)) == gold


def test_our_conllu_can_teach(run, write, tmp_path, sentences):
    text = "\n".join(sentences[:3])
    gold = write("gold.conllu", run("decode", "--scheme", "ud", "--format", "conllu", text=text).out)
    run("train", "segmenter", gold, "--scheme", "ud", "-o", tmp_path / "model")
    assert (
        "E              0.00%"
        in run("evaluate", "segmenter", gold, "--scheme", "ud", "--model", tmp_path / "model").out
    )


def test_training_is_deterministic(run, small_corpus, small_model, tmp_path, files_of):
    run("train", "segmenter", small_corpus, "-o", tmp_path / "again")
    assert files_of(tmp_path / "again") == files_of(small_model)


def test_the_affix_table_and_stems_are_counted(run, small_model):
    affixes = run("export", "affixes", "--model", small_model).out.splitlines()
    assert {"prefix\tب# ال#\t1", "prefix\tو# س# ي#\t1", "suffix\t+ات\t1"} <= set(affixes)
    assert "معلم\t5\tseed" in run("export", "stems", "--model", small_model).out.splitlines()


def test_a_new_affix_works_after_retraining(run, write, tmp_path):
    corpus = write("gold.txt", "ع+ال+باب قلم\nع+ال+بيت باب\n")
    arguments = ["train", "segmenter", corpus, "--scheme", "farasa", "-o", tmp_path / "model"]
    assert "2 match no candidate" in run(*arguments).err
    rules = write(
        "rules/on.toml", '[prefix.on]\nform = "ع"\nkind = "preposition"\nslot = 30\nhosts = ["definite"]\n'
    )
    run(*arguments, "--rules", rules.parent)
    assert str(lmseg.load(tmp_path / "model").segment("عالقلم")) == "ع# ال# قلم"


def test_transliterated_text_needs_its_flag(run, write, tmp_path):
    arguments = ["train", "segmenter", write("gold.txt", "w# Al# ktAb\nktAb +hA\n"), "-o", tmp_path / "model"]
    assert "--buckwalter" in run(*arguments, status=1).err
    run(*arguments, "--buckwalter")
    assert str(lmseg.load(tmp_path / "model").segment("كتابها")) == "كتاب +ها"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[[corpus]]\nfile = "x"\n', "number 1: unknown key 'file'"),
        ('[[corpus]]\npath = "missing.txt"\n', "missing.txt does not exist"),
        ('[settings]\nepochs = "many"\n', "epochs is 'many'"),
        ("[corpora]\n", "not part of a recipe"),
    ],
)
def test_a_broken_recipe_names_the_place(write, content, message):
    with pytest.raises(lmseg.LmsegError, match=f"recipe.toml.*{message}"):
        read_recipe(write("recipe.toml", content))


def test_evidence_keeps_counts_on_a_log_scale(grammar, write):
    text = write("raw.txt", "أَحمد احمد، قلم " * 4 + "باب")
    words = raw.WordCounter(grammar.alphabet).count([Raw(str(text))])
    arrays = raw.evidence_arrays(words)
    levels = [Evidence(arrays).frequency(word, grammar.alphabet) for word in ("إحمد", "قلم", "باب", "بيت")]
    assert levels == [25, 17, 1, 0]
    assert [column.tolist() for column in raw.stored_words(arrays)] == [column.tolist() for column in words]


@pytest.fixture(scope="module")
def labeller(data):
    grammar = Grammar(rulebook.default_rules())
    lexicon = Lexicon(data / "lexicons/buckwalter-1.0", grammar)
    clues = Clues(grammar, lexicon, Evidence(raw.evidence_arrays(raw.NO_WORDS)))
    return GoldLabeller(clues, Corpus("", scheme="ud"))


@pytest.mark.parametrize(
    ("word", "pieces", "tags", "expected"),
    [
        ("والمعلمون", "و المعلمون", "CCONJ NOUN", "و# ال# معلم +ون/number"),
        ("يكتبون", "يكتبون", "VERB", "ي# كتب +ون/subject"),
        ("قانون", "قانون", "NOUN", "قانون"),
        ("سوريا", "سوريا", "PROPN", "سوريا"),
        ("مستواه", "مستوى ه", "NOUN PRON", "مستوي +ه"),
        ("لأن", "لأن", "SCONJ", "ل#/preposition ان"),
    ],
)
def test_tags_and_the_lexicon_settle_what_gold_leaves_open(labeller, word, pieces, tags, expected):
    readings = labeller.clues.readings(word)
    gold = GoldWord(word, tuple(pieces.split()), tuple(tags.split()))
    allowed = labeller.allowed(gold, readings)
    assert {" ".join(tokens_of(each, labeller.clues.alphabet)) for each in allowed} == {expected}
