"""Every example in the rule files, and what a broken file says."""

import itertools

import pytest

import lmseg
from lmseg.morphology import rulebook
from lmseg.morphology.grammar import Grammar
from lmseg.morphology.joining import Joiner
from lmseg.morphology.printer import Printer
from lmseg.morphology.schemes import Scheme

STANDARD = rulebook.default_rules()
DIALECTS = rulebook.overlay(STANDARD, rulebook.user_files("dialects"))


def entries(rules, *tables):
    return [
        pytest.param(t, name, entry, id=f"{t}.{name}") for t in tables for name, entry in rules[t].items()
    ]


@pytest.fixture(scope="module")
def dialects():
    return Grammar(DIALECTS)


def printer(grammar, name):
    return Printer(grammar, Scheme(STANDARD["scheme"], name, grammar.alphabet))


@pytest.mark.parametrize(("side", "name", "affix"), entries(DIALECTS, "prefix", "suffix"))
def test_affix_example(dialects, side, name, affix):
    lee = printer(dialects, "lee")
    word = Joiner(dialects, lee.scheme, lambda _: 0).join(affix["example"])
    readings = [
        r for r in dialects.readings(dialects.alphabet.spell(word), False) if lee.text(r) == affix["example"]
    ]
    assert name in {each.name for reading in readings for each in getattr(reading, side).affixes}


@pytest.mark.parametrize(("table", "name", "rule"), entries(STANDARD, "rewrite", "fused"))
def test_rewrite_example(grammar, table, name, rule):
    word, expected = rule["example"]
    atb = printer(grammar, "atb")
    readings = [r for r in grammar.readings(grammar.alphabet.spell(word), False) if atb.text(r) == expected]
    used = {a.rewrite for r in readings for a in (*r.prefix.affixes, *r.suffix.affixes)}
    used |= {r.rewrite.name for r in readings if r.rewrite}
    assert ("fused" if table == "fused" else name) in used


@pytest.mark.parametrize(("table", "name", "scheme"), entries(STANDARD, "scheme"))
def test_scheme_example(engine, table, name, scheme):
    word, expected = scheme["example"]
    assert str(engine.segment(word, scheme=name)) == expected


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("lee", "و# س# ي# فتح +ون +ها ل# ال# معلم +ات غرف +ت +ه"),
        ("sos", "و+س+ي+فتح+ون+ها ل+ل+معلم+ات غرف+ت+ه"),
        ("farasa", "و+س+يفتح+ون+ها ل+ال+معلم+ات غرف+ت+ه"),
        ("arabert", "و+ س+ يفتح +ون +ها ل+ ال+ معلم +ات غرف +ت +ه"),
        ("d1", "و+ سيفتحونها للمعلمات غرفته"),
        ("d2", "و+ س+ يفتحونها ل+ المعلمات غرفته"),
        ("atb", "و+ س+ يفتحون +ها ل+ المعلمات غرفة +ه"),
        ("d3", "و+ س+ يفتحون +ها ل+ ال+ معلمات غرفة +ه"),
        ("ud", "و س يفتحون ها ل المعلمات غرفة ه"),
    ],
)
def test_the_nine_schemes(engine, scheme, expected):
    assert str(engine.segment("وسيفتحونها للمعلمات غرفته", scheme=scheme)) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("سيارته", "سيارة +ه"), ("بيته", "بيت +ه"), ("مداه", "مدى +ه"), ("دنياه", "دنيا +ه"),
        ("إليه", "إلى +ه"), ("فيه", "في +ه"), ("أدائه", "أداء +ه"), ("حلفاؤه", "حلفاء +ه"),
        ("مبادئه", "مبادئ +ه"), ("كتبوها", "كتبوا +ها"), ("يدعوهم", "يدعو +هم"), ("رآه", "رأى +ه"),
        ("للاجئين", "ل+ اللاجئين"), ("مما", "من +ما"), ("عمن", "عن +من"), ("يجب ألا يذهب", "يجب أن +لا يذهب"),
    ],
)  # fmt: skip
def test_the_model_decides_rewrites(engine, word, expected):
    assert str(engine.segment(word, scheme="atb")) == expected


@pytest.mark.parametrize("word", ["وبكتابهم", "فسيكتبونها", "والمعلمتين", "أفتكتبان", "كلكم"])
def test_enumeration_matches_brute_force(word):
    """Try every affix in every slot, with only the rewrites that these words need."""

    def sides(side):
        slots = sorted({affix["slot"] for affix in STANDARD[side].values()})
        choices = [[None, *(a for a in STANDARD[side].values() if a["slot"] == slot)] for slot in slots]
        return [[affix for affix in chosen if affix] for chosen in itertools.product(*choices)]

    def written(suffixes):
        feminine = (
            len(suffixes) > 1 and suffixes[0]["form"] == "ة" and suffixes[1]["form"] in ("ين", "ان", "ا", "ي")
        )
        if any(each.get("final") for each in suffixes[feminine:-1]) or any(
            each.get("listed") for each in suffixes
        ):
            return "?"
        return "".join(each["form"] for each in suffixes).replace("ة", "ت" if feminine else "ة")

    expected = set()
    heads = [(p, head) for p in sides("prefix") if word.startswith(head := "".join(a["form"] for a in p))]
    tails = [(s, tail) for s in sides("suffix") if word.endswith(tail := written(s))]
    for (prefixes, head), (suffixes, tail) in itertools.product(heads, tails):
        kinds = {affix["kind"] for affix in prefixes}
        hosts = {name for name, host in STANDARD["host"].items() if host.get("needs") in (None, *kinds)}
        if (
            hosts.intersection(*(a["hosts"] for a in prefixes + suffixes))
            and len(head + tail) <= len(word) - 2
        ):
            expected.add((head, tail))
    grammar = Grammar(STANDARD)
    readings = grammar.readings(grammar.alphabet.spell(word), False)
    readings = [r for r in readings if r.prefix.surface != "وا"]  # أ, loosely spelt
    assert {(r.prefix.surface, r.suffix.surface) for r in readings if r.stem_length > 1} == expected


def test_a_users_scheme_applies_at_once(write):
    path = write(
        "rules/mine.toml", '[scheme.mine]\nlike = "d1"\nalso_cut = ["pronoun"]\nsuffix_marker = "@@"\n'
    )
    engine = lmseg.load(rules=path.parent, scheme="mine")
    assert str(engine.segment("وبكتابه")) == "و+ بكتاب @@ه"
    assert engine.join("و+ بكتاب @@ه") == "وبكتابه"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[scheme.x\n", "not valid TOML.*line 1"),
        ('\n[scheme.x]\ncuts = ["article"]\n', "line 2: scheme.x: unknown key 'cuts'.*cut,"),
        ('[scheme.x]\ncut = "article"\n', "line 1: .*Make it a list"),
        ('[scheme.x]\ncut = ["articel"]\n', "line 1: .*'articel' is not defined.*article"),
        ('[scheme.x]\nlike = "x"\n', "circle"),
        ('[prefix.x]\nform = "ع"\n', "kind is missing"),
        ('[rewrite.x]\nwritten = ["ا"]\n', "exactly one of"),
        ("[schemes.x]\n", "not a table of rules"),
        ('[evidence]\nstem = ["ال"]\n', "line 2: .*one _"),
    ],
)
def test_a_broken_rule_file_names_the_place(write, content, message):
    with pytest.raises(lmseg.LmsegError, match=f"mine.toml.*{message}"):
        lmseg.load(rules=write("rules/mine.toml", content).parent)
