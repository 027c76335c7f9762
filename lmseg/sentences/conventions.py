"""The marks and word lists of rules/sentences and lexicons/sentences."""

from lmseg.errors import LmsegError
from lmseg.morphology import rulebook
from lmseg.morphology.rulecheck import RuleError

Conventions = dict[str, list[str]]


def load_conventions(folder: str | None = None) -> Conventions:
    """Each list by its key, with what the user's rule files add to it."""
    shipped = {
        table: entries
        for root in (rulebook.RULES, rulebook.LEXICONS)
        for path in sorted(root.glob("sentences/*.toml"))
        for table, entries in rulebook.parse(path).items()
    }
    lists = {key: members.split() for entries in shipped.values() for key, members in entries.items()}
    for path in rulebook.user_files(folder, "sentences"):
        for table, entries in rulebook.parse(path).items():
            if table not in shipped or not isinstance(entries, dict):
                known = ", ".join(f"[{name}]" for name in shipped)
                raise LmsegError(f"{path}: {table!r} is not a table of sentence rules. Use {known}.")
            for key, members in entries.items():
                if problem := _problem(key, members, list(shipped[table])):
                    raise LmsegError(f"{rulebook.locate(path, RuleError(table, key, problem))}: {problem}")
                lists[key] += members.split()
    return lists


def _problem(key: str, members: object, keys: list[str]) -> str | None:
    if key not in keys:
        return f"unknown key {key!r}. Use one of: {', '.join(keys)}."
    if not isinstance(members, str):
        return f"{key} is {members!r}. Make it one text, with white space between its members."
    return None
