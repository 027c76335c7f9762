import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from lmseg.text import buckwalter, hashing
from lmseg.text.passages import PASSAGE, passages


def test_presentation_forms_read_as_unicode_says(grammar):
    for form in map(chr, range(0xFE80, 0xFEFD)):
        assert grammar.alphabet.spell(form).letters == unicodedata.normalize("NFKC", form)


@given(st.text("أإآؤئابوي\u064e\u0651", min_size=1, max_size=8))
def test_normal_forms_spell_alike(grammar, text):
    spell = grammar.alphabet.spell
    assert spell(unicodedata.normalize("NFD", text)).letters == spell(text).letters


def test_buckwalter_letters_have_their_unicode_names():
    names = [unicodedata.name(each).removeprefix("ARABIC ") for each in buckwalter.to_arabic("'$gY_fF~o`")]
    assert names == [
        "LETTER HAMZA", "LETTER SHEEN", "LETTER GHAIN", "LETTER ALEF MAKSURA", "TATWEEL", "LETTER FEH",
        "FATHATAN", "SHADDA", "SUKUN", "LETTER SUPERSCRIPT ALEF",
    ]  # fmt: skip


@given(st.text(max_size=20), st.text(max_size=20))
def test_hashes_concatenate(left, right):
    joined = hashing.concatenate(hashing.text_hash(left), hashing.text_hash(right), hashing.power(len(right)))
    assert joined == hashing.text_hash(left + right)


def test_passages_break_only_long_lines_and_never_a_line_end():
    text = "a" * (PASSAGE - 1) + "\r\n" + "bb " * PASSAGE + "\nc\n"
    parts = [part for _, part in passages(text)]
    assert "".join(parts) == text
    assert parts[0].endswith("\r\n")
    assert all(len(part) < PASSAGE + 4 and part[-1].isspace() for part in parts)
