"""What to train on: corpora, raw text, a labelling lexicon, and settings."""

from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, TypeVar

from lmseg.errors import LmsegError
from lmseg.formats.shapes import misfit
from lmseg.formats.toml import read_toml

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Text:
    """A file, and the words that credit it in the manifest."""

    path: str
    credit: str = ""
    licence: str = ""
    encoding: str = "utf-8"


@dataclass(frozen=True)
class Corpus(Text):
    scheme: str = ""  # told from the corpus, if not named
    weight: float = 1.0
    buckwalter: bool = False
    sometimes_uncut: str = ""  # a kind of affix that the corpus does not always cut
    convention: str = ""  # of its tags, for a tagger; told from them, if not named
    held_out: float = 0.0  # the share of its last sentences that a tagger does not learn from


@dataclass(frozen=True)
class Raw(Text):
    label: bool = False  # let the lexicon label its words, as further examples
    names: bool = False  # and take the words that the lexicon lacks for names
    weight: float = 1.0  # how much each of its words teaches a speller


@dataclass(frozen=True)
class Settings:
    smoothing: str = "kneser-ney"
    filter: bool = True  # drop the affix sequences that training never saw
    epochs: int = 2  # passes over all examples
    gold_epochs: int = 5  # then over the corpora alone
    weight_bits: int = 21
    most_words: int = 600_000  # of raw-text evidence
    most_ngrams: int = 3_000_000
    label_weight: float = 0.2  # of an example that the lexicon labelled
    label_count: int = 3  # how often a raw word must occur to be labelled
    count_labels: bool = False  # whether those that have one label also train the trigram


@dataclass(frozen=True)
class Recipe:
    corpus: list[Corpus] = field(default_factory=list)
    raw: list[Raw] = field(default_factory=list)
    lexicon: list[Text] = field(default_factory=list)
    calibration: list[Corpus] = field(default_factory=list)
    settings: Settings = Settings()
    licence: str = ""

    def sources(self) -> list[dict[str, str]]:
        """The manifest's list: names of files, never where they were."""
        return [
            {
                "use": use,
                "name": "/".join(Path(text.path).parts[-1:]),
                "credit": text.credit,
                "licence": text.licence,
            }
            for use in TABLES
            for text in getattr(self, use)
        ]


TABLES: dict[str, type[Text]] = {"corpus": Corpus, "raw": Raw, "lexicon": Text, "calibration": Corpus}


def _entry(kind: type[Entry], found: Any, place: str) -> Entry:
    keys: Any = fields(kind)  # type: ignore[arg-type]
    if problem := misfit(found, {key.name + "?" * (key.default is not MISSING): key.type for key in keys}):
        raise LmsegError(f"{place}: {problem}")
    for key, value in found.items():
        if type(value) in (int, float) and not 0 <= value < 1e9:
            raise LmsegError(f"{place}: {key} is {value!r}. Use 0 to a billion.")
    return kind(**found)


def read_recipe(path: Path, data: Path | None = None) -> Recipe:
    """Paths are relative to `data`, or else to the recipe's own folder."""
    found = read_toml(path)
    settings = _entry(Settings, found.pop("settings", {}), f"{path}, [settings]")
    if not 10 <= settings.weight_bits <= 26:
        raise LmsegError(f"{path}, [settings]: weight_bits is {settings.weight_bits}. Use 10 to 26.")
    recipe = Recipe(settings=settings, licence=str(found.pop("licence", "")))
    for table, entries in found.items():
        if table not in TABLES or not isinstance(entries, list):
            known = ", ".join(f"[[{name}]]" for name in TABLES)
            raise LmsegError(f"{path}: {table!r} is not part of a recipe. Use {known} or [settings].")
        for number, each in enumerate(entries, 1):
            place = f"{path}, [[{table}]] number {number}"
            text = _entry(TABLES[table], each, place)
            located = (data or path.parent) / text.path
            if not located.exists():
                raise LmsegError(f"{place}: {located} does not exist. Correct the path.")
            getattr(recipe, table).append(replace(text, path=str(located)))
    return recipe
