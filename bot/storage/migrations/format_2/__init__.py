"""Format 1 becomes format 2 as plain JSON. Nothing here may import the engine, which goes on changing."""

from typing import Any

Json = dict[str, Any]
Who = list[Any]  # Id, name, group, owner, and whether it is hidden.


def only(record: Json, names: str) -> Json:
    """Give those of the named fields that have a value."""
    return {name: record[name] for name in names.split() if record.get(name) is not None}
