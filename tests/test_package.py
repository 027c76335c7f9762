import ast
import gc
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import lmseg

# A module may import only from its own line and those above it.
LAYERS = [
    {"errors", "checkout", "rules", "lexicons", "__version__"},
    {"text", "workers"},
    {"formats", "model"},
    {"morphology"},
    {"lm"},
    {"segmenter"},
    {"spelling", "sentences", "tagger"},
    {"engine", "streams"},
    {"evaluation", "training"},
    {"baselines", "integrations", "cli"},
    {"decode", "__main__", "__init__"},
]


def test_compiled_modules_are_in_use_and_fresh(root):
    """A stale extension would hide an edited source file."""
    declarations = list((root / "lmseg").rglob("*.pxd"))
    assert declarations
    for declaration in declarations:
        module = importlib.import_module(".".join(declaration.relative_to(root).with_suffix("").parts))
        binary = Path(module.__file__)
        assert binary.suffix != ".py", f"{binary} is not compiled: install the package"
        if binary.parent == declaration.parent:
            newest = max(declaration.with_suffix(suffix).stat().st_mtime for suffix in (".py", ".pxd"))
            assert binary.stat().st_mtime >= newest, f"{binary} is stale: install the package again"


def test_the_package_under_test_is_this_checkout(root):
    installed = Path(lmseg.__path__[0])
    for source in (root / "lmseg").rglob("*.py"):
        copy = installed / source.relative_to(root / "lmseg")
        assert copy.read_bytes() == source.read_bytes(), f"{copy} is stale: install the package again"


def test_cached_readings_stay_out_of_the_collector(grammar):
    assert not gc.is_tracked(grammar.whole(grammar.alphabet.spell("باب")))


def test_imports_follow_the_layers(root):
    rank = {name: number for number, layer in enumerate(LAYERS) for name in layer}
    for source in (root / "lmseg").rglob("*.py"):
        own = source.relative_to(root / "lmseg").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "lmseg":
                used = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                assert all(rank[name] <= rank[own] for name in used), f"{source} imports {used}"


def test_every_public_name_loads():
    assert [getattr(lmseg, name).__name__ for name in lmseg.__all__] == lmseg.__all__


def test_decoding_imports_no_trainer():
    code = "import sys, lmseg; lmseg.load().segment('والباب').words; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lmseg.segmenter.decoder" in loaded
    assert not [
        name for name in loaded if name.startswith(("lmseg.training", "matplotlib", "tqdm", "conllu"))
    ]


INTERPRETED = """
import sys
from importlib.machinery import FileFinder, SourceFileLoader
usual = sys.path_hooks[-1]
sources = FileFinder.path_hook((SourceFileLoader, [".py"]))
sys.path_hooks[-1] = lambda path: (sources if path.startswith(sys.argv[1]) else usual)(path)
import lmseg, lmseg.segmenter.features as features
assert features.__file__.endswith(".py")
words = lmseg.load().segment(sys.stdin.buffer.read().decode())
print(ascii([(word.morphemes, round(word.confidence, 4)) for word in words]))
"""


def test_compiled_and_interpreted_code_agree(sentences):
    text = "\n".join([*sentences, "وَبِقَلَمِهِ كتاباً بالـPDF"])
    printed = subprocess.check_output(
        [sys.executable, "-c", INTERPRETED, lmseg.__path__[0]], input=text.encode()
    )
    compiled = [(word.morphemes, round(word.confidence, 4)) for word in lmseg.load().segment(text)]
    assert printed.decode().strip() == ascii(compiled)


@pytest.mark.parametrize("name", ["default", "open"])
def test_a_bundled_model_is_small_and_credited(name):
    model = lmseg.load(name).model
    assert sum(path.stat().st_size for path in model.folder.glob("segmenter-*")) < 15_000_000
    assert sum(path.stat().st_size for path in model.folder.parent.glob("*/*")) < 50_000_000
    for about, _ in model.parts().values():
        assert about["licence"]
        assert all(source["credit"] and source["licence"] for source in about["sources"])


def test_nothing_non_commercial_reaches_the_open_model():
    about = lmseg.load("open").segmenter.about
    assert not [each for each in [about, *about["sources"]] if "NC" in each["licence"]]
