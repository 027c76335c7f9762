"""The results as one HTML page that needs no other file."""

import base64
import io
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lmseg.baselines import table
from lmseg.baselines.plot import speed_plot


def _plot(measure: str, systems: list[table.Results]) -> str:
    """A data address, or nothing if no system was timed."""
    timed = [system for system in systems if "speed" in system]
    if not timed:
        return ""
    image = io.BytesIO()
    speed_plot(measure, timed).savefig(image, format="svg")
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def page(results: table.Results) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return templates.get_template("page.html").render(results=results, table=table, plot=_plot)
