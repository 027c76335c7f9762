"""A result as a right-to-left table, for Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

MOST_ROWS = 200


def _row(tag: str, cells: Sequence[str]) -> str:
    """Each cell is isolated, so that its direction does not move its neighbours."""
    style = 'style="text-align: right"'
    return "<tr>" + "".join(f"<{tag} {style}><bdi>{escape(cell)}</bdi></{tag}>" for cell in cells) + "</tr>"


def html_table(headings: Sequence[str], rows: Iterable[Sequence[str]], count: int) -> str:
    """`count` is how many rows there are. The classes keep MathJax from reading $ as mathematics."""
    body = "".join(_row("td", row) for row in islice(rows, MOST_ROWS))
    caption = f'<caption dir="ltr">The first {MOST_ROWS} of {count:,}</caption>' if count > MOST_ROWS else ""
    return (
        f'<table dir="rtl" class="tex2jax_ignore mathjax_ignore">{caption}'
        f"<thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>"
    )
