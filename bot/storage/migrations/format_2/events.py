"""Format 1's events gave names and flags of secrecy. Format 2's give figures, and secrecy follows from them."""

from bot.storage.migrations.format_2 import Json, Who, only

GMS_ONLY = 0


def who(figure: Json, *, hidden: bool) -> Who:
    return [figure["id"], figure["name"], figure["group"], figure.get("owner"), hidden]


def several(name: str, *, hidden: bool = False) -> Who:
    """Stand for a group or a side."""
    return ["", name, name, None, hidden]


def terms(old: list[Json]) -> list[list[object]]:
    return [[term["value"], term["label"]] for term in old]


def notice(topic: str, text: str, number: int, to: int | None = None) -> Json:
    return {"is": "Notice", "round": number, "topic": topic, "text": text, "to": to}


class Names:
    """This holds the figures of a fight by their names at one moment. Whether one was hidden is the event's to say."""

    def __init__(self, fight: Json) -> None:
        # A name can pass on from a figure that has left.
        figures = sorted(fight["figures"].values(), key=lambda figure: not figure["removed"])
        self.figures = {figure["name"]: figure for figure in figures}

    def figure(self, name: str, group: str | None = None, *, hidden: bool = False) -> Who:
        # An undone event may name a figure that no stored state has.
        found = self.figures.get(name, {"id": name, "name": name, "group": name})
        return who(found | {"group": group or found["group"]}, hidden=hidden)

    def targets(self, names: list[str], *, hidden: bool = False) -> list[Who]:
        return [
            self.figure(name, hidden=hidden) if name in self.figures else several(name, hidden=hidden) for name in names
        ]


def _common(old: Json) -> Json:
    new = {"round": old["round"], "dice": [[die["key"], die["sides"], die["face"]] for die in old["dice"]]}
    return new | ({"terms": terms(old["terms"])} if "terms" in old else {})


def side_initiative(old: Json, roller: Who) -> Json:
    side = {"is": "SideInitiative", "side": old["name"], "among": roller, "roller": roller}
    return side | _common(old) | only(old, "die modifier score")


def _aimed(old: Json, names: Names) -> Json:
    new = only(old, "action weapon arc")
    if old.get("turned_from"):
        new |= {"turned_from": names.figure(old["turned_from"]), "turned_why": "is down"}
    if old.get("covering"):
        new["covering"] = names.figure(old["covering"])
    if old["type"] == "turn":
        targets = names.targets(old["targets"], hidden=old["secret"])
        return new | {"is": "VolleyTurn" if "arc" in new else "Turn", "target": targets[0], "targets": targets}
    kind = "FendBlow" if old["type"] == "fend" else "VolleyBlow" if "arc" in new else "Blow"
    new |= only(old, "die total ac hit natural damage damage_dice faces check_die blocked")
    return new | {"is": kind, "target": names.figure(old["target"], hidden=old["secret"])}


def _deed(old: Json, names: Names) -> Json:
    """A deed was secret when none of those that it touched was in sight."""
    new = only(old, "moment segment") | {"figure": names.figure(old["name"], old["group"], hidden=old["unseen"])}
    targets = names.targets(old.get("targets", []), hidden=old["secret"])
    match old["type"]:
        case "attack" | "fend" | "turn":
            return new | _aimed(old, names)
        case "fend_report":
            target = names.figure(old["target"], hidden=old["secret"])
            return new | {"is": "FendReport", "target": target} | only(old, "damage check_die blocked")
        case "spell":
            kind = "SpellCast" if old.get("disturbed") is None else "TimedSpell"
            return new | {"is": kind, "targets": targets} | only(old, "spell note disturbed dc")
        case "manoeuvre":
            kind = "Improvisation" if old["action"] == "other" else "Manoeuvre"
            return new | {"is": kind, "targets": targets} | only(old, "action note")
        case "lapse":
            return new | {"is": "Lapse", "reason": old["reason"]}
    return new | {"is": "Down"}


def _slot(old: Json, names: Names) -> Json:
    return only(old, "side moment segment start action shot weapon spell note source die") | {
        "figure": names.figure(old["name"], old["group"], hidden=old["secret"]),
        "targets": names.targets(old["targets"]),
        "terms": terms(old["terms"]),
    }


def _schedule_notes(old: Json, names: Names) -> list[Json]:
    """Format 1's schedule showed notes, and the names of the GM's spells. Format 2's does not, so they follow it."""
    said: dict[tuple[str, bool], dict[str, None]] = {}
    for slot in old["slots"]:
        parts = []
        if slot.get("spell") and names.figures.get(slot["name"], {}).get("owner") is None:
            parts.append(f"casting {slot['spell']}")
        if slot.get("note"):
            # With no order, the note is the condition that kept the figure from giving one.
            parts.append(slot["note"] if slot["source"] == "missing" else f"“{slot['note']}”")
        if parts:
            said.setdefault((", ".join(parts), slot["secret"]), {})[slot["name"]] = None
    return [
        notice("note", f"{', '.join(figures)}: {text}", old["round"], GMS_ONLY if secret else None)
        for (text, secret), figures in said.items()
    ]


def _fields(old: Json, names: Names, rules: str) -> Json:
    secret = old["secret"]
    if "moment" in old:
        return _deed(old, names)
    match old["type"]:
        case "surprise":
            among, figures = several(old["side"], hidden=secret), names.targets(old["figures"], hidden=secret)
            return {"is": "Surprise", "among": among, "figures": figures} | only(old, "side surprised die on")
        case "initiative" if old.get("roller"):
            return side_initiative(old, names.figure(old["roller"], hidden=secret))
        case "initiative":
            figure = names.figure(old["name"], hidden=secret)
            return {"is": "FigureInitiative", "figure": figure} | only(old, "die modifier score fixed")
        case "schedule":
            kind = "SegmentOrder" if rules == "weirth" else "Schedule"
            return {"is": kind, "title": old["title"], "slots": [_slot(slot, names) for slot in old["slots"]]}
        case "save":
            figure = names.figure(old["name"], old["group"], hidden=secret)
            return {"is": "Save", "figure": figure} | only(old, "die total against saved")
        case "morale":
            return {"is": "Morale", "among": several(old["name"], hidden=secret)} | only(old, "faces total score holds")
        case "roll":
            return {"is": "Roll", "private": secret} | only(old, "user expression faces dropped total reason")
        case "call" | "stop":
            return {"is": "Wait", "stopped": old["type"] == "stop"}
    to = (old.get("user") or GMS_ONLY) if secret else None
    return notice(old["type"], old["text"], old["round"], to) | only(old, "detail pings")


def convert(events: list[Json], fight: Json) -> list[Json]:
    """`fight` is the format 1 state that the events led to."""
    names, new = Names(fight), []
    for old in events:
        new.append(_common(old) | _fields(old, names, fight["rules"]))
        if old["type"] == "schedule":
            new += _schedule_notes(old, names)
    return new
