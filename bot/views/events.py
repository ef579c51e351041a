"""Events as one viewer may know them."""

from collections.abc import Iterable
from typing import Any

from bot.rules.events import (
    Attack,
    Deed,
    Down,
    Event,
    Fend,
    FendReport,
    Initiative,
    Lapse,
    Manoeuvre,
    Morale,
    Notice,
    Roll,
    Save,
    Schedule,
    SpellCast,
    Surprise,
    Turn,
    Wait,
)
from bot.views.viewer import Viewer

UNSEEN = "someone unseen"

_DEED = "name group moment segment unseen"
_MARK = "action weapon note turned_from turned_why covering arc terms"
_CHECK = "check_die check_against no_check blocked"
_BLOW = f"{_DEED} {_MARK} target die total against hit natural damage damage_dice faces"
_PUBLIC = {
    kind: ("type", "round", "dice", "user", "secret", *fields.split())
    for kind, fields in {
        Surprise: "side die on surprised figures",
        Initiative: "name roller die terms modifier score fixed",
        Schedule: "title slots",
        Attack: _BLOW,
        Fend: f"{_BLOW} {_CHECK}",
        FendReport: f"{_DEED} target damage {_CHECK}",
        Turn: f"{_DEED} {_MARK} targets",
        SpellCast: f"{_DEED} spell targets note disturbed dc",
        Manoeuvre: f"{_DEED} action targets note",
        Lapse: f"{_DEED} reason",
        Down: _DEED,
        Save: "name group die terms total against saved",
        Morale: "name faces terms total holds",
        Roll: "expression faces dropped total reason",
        Wait: "",
        Notice: "text pings quiet keys",
    }.items()
}
# A die's key holds its roller's name, so the dice go too.
_MASK: dict[str, Any] = {
    "name": UNSEEN, "group": UNSEEN, "dice": [], "weapon": None, "spell": None, "note": None, "disturbed": None,
    "dc": None,
}  # fmt: skip


def view_event(event: Event, viewer: Viewer) -> Event | None:
    if viewer.gm:
        return event.model_copy(update={"text": event.detail}) if isinstance(event, Notice) and event.detail else event
    if event.secret and (event.user is None or event.user != viewer.user):
        return None
    fields = {name: getattr(event, name) for name in _PUBLIC[type(event)]}
    if isinstance(event, Schedule):
        seen = (slot.model_copy(update={"note": None}) for slot in event.slots if not slot.secret)
        fields["slots"] = [
            each.model_copy(update={"spell": None, "targets": []}) if each.veiled else each for each in seen
        ]
    elif isinstance(event, Deed) and event.unseen:
        fields |= {name: blank for name, blank in _MASK.items() if name in fields}
        if "terms" in fields:
            fields["terms"] = [term.model_copy(update={"label": "to hit"}) for term in fields["terms"]]
    return type(event)(**fields)


def view_events(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    return [seen for event in events if (seen := view_event(event, viewer))]
