"""The record of a fight, as one viewer may read it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.rules.events import Event
from bot.views.fight import FightView, FigureView

FORMAT = 1


@dataclass(frozen=True)
class Log:
    """All but the events, which can be too many to hold."""

    view: FightView
    version: int
    seed_hash: str
    seed: str | None  # Published when the fight ends.


@dataclass(frozen=True)
class Part:
    """Which of a document's files this is."""

    number: int
    last: bool


WHOLE = Part(1, last=True)


def figure_record(figure: FigureView) -> dict[str, Any]:
    known = {"name": figure.name, "group": figure.group, "side": figure.side, "wounds": figure.wounds}
    if (stats := figure.stats) is None:
        return known
    numbers = {"hp": stats.hp, "max_hp": stats.max_hp, "ac": stats.ac, "to_hit": stats.to_hit, "damage": stats.damage}
    return known | numbers | {"weapon": figure.weapon} | ({"hidden": True} if figure.hidden else {})


def event_record(event: Event) -> dict[str, Any]:
    fields = event.model_dump(exclude_none=True, exclude={"detail", "pings", "quiet"})
    return {"type": event.type} | fields


def json_lines(records: Iterable[dict[str, Any]]) -> bytes:
    return b",\n".join(json.dumps(record, ensure_ascii=False).encode() for record in records)


def json_document(fields: dict[str, Any], lists: dict[str, list[bytes]], part: Part) -> bytes:
    """An object of some fields, and of lists whose items `json_lines` has written."""
    if part != WHOLE:
        fields = fields | {"part": part.number, "last_part": part.last}
    chunks = [json.dumps(fields, ensure_ascii=False, indent=1).removesuffix("\n}").encode()]
    for name, items in lists.items():
        chunks += [f',\n "{name}": [\n'.encode(), b",\n".join(items), b"\n ]"]
    return b"".join([*chunks, b"\n}\n"])


class JsonLog:
    name = "log.json"

    def __init__(self, log: Log) -> None:
        self.log = log

    def piece(self, events: Iterable[Event]) -> bytes:
        return json_lines(map(event_record, events))

    def document(self, pieces: list[bytes], part: Part) -> bytes:
        log = self.log
        fields = {
            "format": FORMAT,
            "name": log.view.name,
            "rules": log.view.rules,
            "settings": log.view.settings.model_dump(),
            "seed_hash": log.seed_hash,
            **({"seed": log.seed} if log.seed else {}),
        }
        figures = json_lines(map(figure_record, log.view.figures))
        return json_document(fields, {"figures": [figures], "events": pieces}, part)


def as_json(log: Log, events: Iterable[Event]) -> str:
    writer = JsonLog(log)
    return writer.document([writer.piece(events)], WHOLE).decode()
