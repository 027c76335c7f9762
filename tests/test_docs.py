"""The examples in the README and the docs run, and print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(text):
    return [pytest.param(page, id=page.name) for page in PAGES if text in page.read_text("utf-8")]


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", pages_with("```console"))
def test_commands(page, tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    for example in re.split(r"^\$ ", blocks, flags=re.MULTILINE)[1:]:
        command, expected = example.split("\n", 1)
        printed = subprocess.check_output(["bash", "-c", command], cwd=tmp_path, env=environment)
        assert printed.decode() == expected, command


@pytest.mark.parametrize("page", pages_with("```pycon"))
def test_python(page):
    for library in re.findall(r"^>>> (?:import|from) (\w+)", page.read_text("utf-8"), re.MULTILINE):
        pytest.importorskip(library)
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", pages_with("]("))
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower(), anchor
