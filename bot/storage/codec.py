"""Fights and events are stored as text."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from msgspec import json

from bot.engine.core import Fight
from bot.engine.events.base import Event
from bot.rulesets.registry import FIGHTS


def event_classes(parent: type[Event] = Event) -> Iterator[type[Event]]:
    for child in parent.__subclasses__():
        yield child
        yield from event_classes(child)


_ANY_EVENT: Any = reduce(or_, event_classes())
_FIGHTS: json.Decoder[Fight] = json.Decoder(reduce(or_, FIGHTS.values()))
_EVENTS: json.Decoder[list[Event]] = json.Decoder(list[_ANY_EVENT])
load_fight, load_events = _FIGHTS.decode, _EVENTS.decode


def dump(value: object) -> str:
    return json.encode(value).decode()
