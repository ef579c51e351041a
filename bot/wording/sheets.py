"""A saved sheet in words."""

from typing import Any

from bot.engine.commands.sheet import FIELDS, Sheet

_FIRST = ("count", "hd", "hp", "hp_each", "ac", "to_hit", "thac0", "weapon", "damage", "kit")


def _stat(field: str, value: Any) -> str:
    label = FIELDS[field].label
    if value is True:
        return label
    if field == "kit":
        value = [f"{name} {damage}" if damage else name for name, damage in value.items()]
    if isinstance(value, list):
        return f"{label} {', '.join(map(str, value))}"
    return f"{label} {FIELDS[field].show(value)}"


def sheet_words(sheet: Sheet) -> str:
    """Every stat that was given."""
    given = {field: value for field, value in sheet.given().items() if field != "name" and value is not False}
    fields = dict.fromkeys(field for field in (*_FIRST, *given) if field in given)
    return " · ".join(_stat(field, given[field]) for field in fields) or "default stats"
