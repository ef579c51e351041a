"""Putting a split JSON log together again."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.text import Refusal

_ADVICE = "Name every part of one log, and nothing else: firstswing verify log-*.json"


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow")

    part: int
    last_part: bool
    events: list[Any]


def joined(files: list[bytes]) -> bytes:
    """The whole log. A part is not checked alone, since a die's key can follow from an earlier round."""
    try:
        parts = [_Part.model_validate_json(data.decode("utf-8-sig")) for data in files]
    except (ValidationError, UnicodeDecodeError):
        if len(files) == 1:
            return files[0]
        raise Refusal(f"One of those files is not a part of a split log. {_ADVICE}") from None
    parts.sort(key=lambda each: each.part)
    numbers, fields = [each.part for each in parts], parts[0].model_extra or {}
    if len(set(numbers)) < len(parts) or any(each.model_extra != fields for each in parts):
        raise Refusal(f"Those parts are not all of the same log. {_ADVICE}")
    missing = min(set(range(1, len(parts) + 2)) - set(numbers))
    if missing <= len(parts) or not parts[-1].last_part:
        raise Refusal(f"That log is split, and part {missing} is missing. {_ADVICE}")
    return json.dumps(fields | {"events": [event for each in parts for event in each.events]}).encode()
