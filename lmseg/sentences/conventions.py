"""The marks and word lists of rules/sentences and lexicons/sentences."""

from lmseg.formats.toml import read_toml
from lmseg.morphology import rulebook
from lmseg.morphology.rulecheck import RuleError, check_tables

Conventions = dict[str, list[str]]


def load_conventions(folder: str | None = None) -> Conventions:
    """Each list by its key, with what the user's rule files add to it."""
    shipped = {
        table: entries
        for root in (rulebook.RULES, rulebook.LEXICONS)
        for path in sorted(root.glob("sentences/*.toml"))
        for table, entries in read_toml(path).items()
    }
    lists = {key: members.split() for entries in shipped.values() for key, members in entries.items()}

    def check(found: rulebook.Rules) -> None:
        check_tables(dict.fromkeys(shipped, str), found)
        for table, entries in found.items():
            if unknown := [key for key in entries if key not in shipped[table]]:
                raise RuleError(table, unknown[0], f"unknown key. Use one of: {', '.join(shipped[table])}.")

    for path in rulebook.user_files(folder, "sentences"):
        for entries in rulebook.overlay({}, [path], check, None).values():
            for key, members in entries.items():
                lists[key] += members.split()
    return lists
