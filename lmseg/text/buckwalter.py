"""Buckwalter transliteration. It maps one character to one, so offsets do not move."""

LATIN = "'|>&<}AbptvjHxd*rzs$SDTZEg_fqklmnhwYyFNKaui~o`{PJVG"
ARABIC = (
    "".join(map(chr, [*range(0x621, 0x63B), *range(0x640, 0x653), 0x670, 0x671])) + "\u067e\u0686\u06a4\u06af"
)
_TO_ARABIC = str.maketrans(LATIN, ARABIC)
_TO_LATIN = str.maketrans(ARABIC, LATIN)


def to_arabic(text: str) -> str:
    return text.translate(_TO_ARABIC)


def to_latin(text: str) -> str:
    return text.translate(_TO_LATIN)


def to_arabic_outside(text: str, spans: list[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [to_arabic(text[position:start]), text[start:end]]
        position = end
    return "".join([*parts, to_arabic(text[position:])])
