import re

import pytest

import lmseg
from lmseg.tagger import rulefiles
from lmseg.tagger.layout import Layout
from lmseg.tagger.tagger import Analysis
from lmseg.tagger.tagsets import Tagset

RULES = rulefiles.default_rules()


def rule_applied(engine, example, layer):
    """The name of the rule that decides the bracketed token."""
    tokens = example.split()
    place = next(number for number, token in enumerate(tokens) if "[" in token)
    words = [word.split("+") for word in re.sub(r"[\[\]]", "", example).replace(" +", "+").split()]
    tagger, fired = engine.workshop.tagger("rules"), {}

    def watch(decided, rule, label):
        fired[tagger.decider.token(), decided.name] = engine.workshop.rules.names[rule] if rule >= 0 else None
        return label

    tagger.decider.watcher = watch
    tagger.load(words)
    tagger.decide(True)
    return fired.get((place, layer))


@pytest.mark.parametrize("name", RULES["rule"])
def test_a_rule_applies_to_its_example(engine, name):
    rule = RULES["rule"][name]
    assert rule_applied(engine, rule["example"], rulefiles.outcome(rule, RULES["feature"])[0]) == name


@pytest.mark.parametrize("name", RULES["veto"])
def test_a_veto_holds_in_its_example(engine, name):
    veto = RULES["veto"][name]
    place = next(number for number, token in enumerate(veto["example"].split()) if "[" in token)
    tagger, held = engine.workshop.tagger("hybrid"), []

    def watch(layer, rule, label):
        for barred in rulefiles.barred(veto, RULES["feature"]):
            if (tagger.decider.token(), layer.name) == (place, barred[0]):
                number = layer.labels.index(barred[1])
                held.append(tagger.decider.is_barred(layer, number) and label != number)
        return label

    tagger.decider.watcher = watch
    tagger.load([word] for word in re.sub(r"[\[\]]", "", veto["example"]).split())
    tagger.decide(True)
    assert held == [True] * len(veto["bars"].split())


def test_a_veto_overrules_the_memory_and_the_rules(write):
    assert lmseg.load().tag("كتب الولد")[0].tag == "VERB"
    veto = '[veto.mine]\nif = ["word = كتب"]\nbars = "VERB"\n'
    engine = lmseg.load(rules=write("rules/tagger/mine.toml", veto).parent.parent)
    token, (reason, *_) = engine.explain_tags("كتب الولد")[0]
    assert (token.tag, reason.decided_by) == ("NOUN", "veto")


def test_a_veto_of_every_rule_leaves_no_label(write):
    veto = '[veto.mine]\nif = ["word = الوفد"]\nbars = "NOUN"\n'
    engine = lmseg.load(rules=write("rules/tagger/mine.toml", veto).parent.parent)
    assert engine.tag("زار الوفد")[1].tag == "_"


def test_the_bundled_tagger_has_the_current_rules(engine):
    assert engine.workshop.knowledge.rules == RULES


def test_a_contextual_rule_is_one_that_looks_at_neighbours():
    for name, rule in RULES["rule"].items():
        looks = any(re.match(r"\S+([-+]\d|@\S+) ", condition) for condition in rule["if"])
        assert looks == (rule["kind"] == "contextual"), name


@pytest.mark.parametrize("name", RULES["pattern"])
def test_a_pattern_fits_its_example(grammar, name):
    from lmseg.tagger.patterns import Patterns

    fold = grammar.alphabet.fold
    patterns = Patterns(fold(" ".join(entry["templates"] for entry in RULES["pattern"].values())).split())
    entry = RULES["pattern"][name]
    assert patterns.find(fold(entry["example"])) in fold(entry["templates"]).split()


@pytest.mark.parametrize("name", RULES["tagset"])
def test_a_tagset_prints_its_example(grammar, name):
    word, tag, features, printed = RULES["tagset"][name]["example"]
    labels = dict(pair.split("=") for pair in features.split("|") if pair)
    assert Tagset(RULES, name, grammar.alphabet).name(Analysis({"tag": tag, **labels}), word) == printed


def test_every_attribute_is_documented(root):
    page = (root / "docs" / "tagging-rules.md").read_text(encoding="utf-8")
    described = {name.split(".")[0] for name in Layout(RULES).columns} - {*RULES["sign"], *RULES["feature"]}
    assert not [name for name in described if f"`{name}`" not in page]


def test_a_users_rule_applies_at_once_and_first(write):
    text = "زار الوفد مصر"
    assert lmseg.load().tag(text)[-1].tag == "NOUN"
    rule = (
        '[list]\nland = "مصر"\n[rule.land]\nkind = "non-contextual"\nif = ["word = @land"]\ngives = "PROPN"\n'
    )
    folder = write("rules/tagger/mine.toml", rule).parent.parent
    assert lmseg.load(rules=folder).tag(text)[-1].tag == "PROPN"


def test_a_changed_rule_has_no_stored_exceptions(write):
    rule = '[rule.definite-noun]\nkind = "general"\nif = ["article = yes"]\ngives = "X"\n'
    engine = lmseg.load(rules=write("rules/tagger/mine.toml", rule).parent.parent)
    assert engine.tag("فتح الولد الباب")[1].tag == "X"


def test_a_users_tagset_is_printed(run, write):
    table = '[tagset.coarse]\ntable = [["tag = VERB", "V{Person}"], ["", "other"]]\n'
    folder = write("rules/tagger/mine.toml", table).parent.parent
    assert (
        run("tag", "--rules", folder, "--tagset", "coarse", text="يكتب الولد").out == "يكتب/V3 الولد/other\n"
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('if = ["colour = red"]\ngives = "NOUN"', "no attribute is named 'colour'"),
        ('if = ["word = @missing"]\ngives = "NOUN"', "no list or pattern is named 'missing'"),
        ('if = ["word"]\ngives = "NOUN"', "is not a condition"),
        ('if = ["tag+1 = NOUN"]\ngives = "ADJ"', "not decided by then"),
        ('if = ["word-7 = x"]\ngives = "ADJ"', "names no place"),
        ('if = "word = x"\ngives = "NOUN"', "Make it a list"),
        ('if = []\ngives = "NOUN"\nthen = 1', "unknown key 'then'"),
        ("if = []", "gives is missing"),
        ('if = []\ngives = "PRPN"', "'PRPN' is no UPOS tag"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(write, entry, message):
    path = write("rules/tagger/mine.toml", f'# mine\n\n[rule.bad]\nkind = "general"\n{entry}\n')
    with pytest.raises(lmseg.LmsegError, match=rf"mine.toml, line 3: rule.bad: .*{re.escape(message)}"):
        lmseg.load(rules=path.parent.parent).tag("باب")


def test_a_table_that_needs_training_is_refused(write):
    path = write("rules/tagger/mine.toml", '[sign]\nmine = { base = "ك_" }\n')
    with pytest.raises(lmseg.LmsegError, match="lmseg train tagger"):
        lmseg.load(rules=path.parent.parent).tag("باب")


def test_the_report_accounts_for_every_rule(run):
    rows = [line.split("\t") for line in run("export", "rules").out.splitlines()[1:]]
    assert [row[0] for row in rows] == list(RULES["rule"])
    assert sum(float(row[4]) for row in rows if "=" not in row[2]) == pytest.approx(100, abs=0.5)
    assert all(int(row[3]) > int(row[6]) for row in rows)
