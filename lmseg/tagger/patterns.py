"""Matches stems against the templates of rules/tagger/patterns.toml."""

from collections.abc import Iterable

from lmseg.tagger import layout

RADICALS = "\u0641\u0639\u0644"  # ف ع ل


class Patterns:
    def __init__(self, templates: Iterable[str]) -> None:
        self.by_length: dict[int, list[str]] = {}
        for template in sorted(dict.fromkeys(templates), key=_blanks):
            self.by_length.setdefault(len(template), []).append(template)

    def find(self, stem: str) -> str:
        templates = self.by_length.get(len(stem))
        for template in templates or ():
            position = 0
            while position < len(stem) and (
                template[position] == stem[position] or template[position] in RADICALS
            ):
                position += 1
            if position == len(stem):
                return template
        return layout.NONE


def _blanks(template: str) -> int:
    return sum(map(template.count, RADICALS))
