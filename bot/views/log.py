"""The record of a fight, as one viewer may read it."""

import json
from dataclasses import dataclass
from typing import Any

from bot.rules.events import Event
from bot.views.fight import FightView, FigureView

FORMAT = 1


@dataclass(frozen=True)
class Log:
    view: FightView
    events: list[Event]
    seed_hash: str
    seed: str | None  # Published when the fight ends.


def figure_record(figure: FigureView) -> dict[str, Any]:
    known = {"name": figure.name, "group": figure.group, "side": figure.side, "wounds": figure.wounds}
    if (stats := figure.stats) is None:
        return known
    numbers = {"hp": stats.hp, "max_hp": stats.max_hp, "ac": stats.ac, "to_hit": stats.to_hit, "damage": stats.damage}
    return known | numbers | {"weapon": figure.weapon} | ({"hidden": True} if figure.hidden else {})


def event_record(event: Event) -> dict[str, Any]:
    fields = event.model_dump(exclude_none=True, exclude={"detail", "pings", "quiet"})
    return {"type": event.type} | fields


def as_json(log: Log) -> str:
    record = {
        "format": FORMAT,
        "name": log.view.name,
        "rules": log.view.rules,
        "settings": log.view.settings.model_dump(),
        "seed_hash": log.seed_hash,
        **({"seed": log.seed} if log.seed else {}),
        "figures": [figure_record(figure) for figure in log.view.figures],
        "events": [event_record(event) for event in log.events],
    }
    return json.dumps(record, ensure_ascii=False, indent=1)
