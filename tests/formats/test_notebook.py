from xml.etree import ElementTree

import pytest

from lmseg.formats.notebook import MOST_ROWS


def rows_of(result):
    table = ElementTree.fromstring(result._repr_html_())
    assert table.get("dir") == "rtl"
    assert {element.tag for element in table.iter()} <= {*"table caption thead tbody tr th td bdi".split()}  # noqa: SIM905
    return [["".join(cell.itertext()) for cell in row] for row in table.find("tbody")], table.findtext(
        "caption"
    )


@pytest.mark.parametrize(
    ("call", "first"),
    [("segment", ["بقلمه", "ب + قلم + ه"]), ("tag", ["ب", "ADP"]), ("stem", ["بقلمه", "قلم"])],
)
def test_text_stays_text(engine, call, first):
    rows, caption = rows_of(getattr(engine, call)("بقلمه <script> &"))
    assert (rows[0][:2], rows[-2][0], rows[-1][0], caption) == (first, "<script>", "&", None)


def test_changes_are_listed(engine):
    (row,), _ = rows_of(engine.standardize("ذهب الى البيت"))
    assert row[:2] == ["الى", "إلى"]


def test_a_long_result_is_cut_short(engine):
    rows, caption = rows_of(engine.segment("باب " * 1500))
    assert (len(rows), caption) == (MOST_ROWS, f"The first {MOST_ROWS} of 1,500")
