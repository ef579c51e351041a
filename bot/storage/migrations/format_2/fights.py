"""This converts the state of a fight."""

import re
from itertools import groupby

from bot.storage.migrations.format_2 import Json, Who, only
from bot.storage.migrations.format_2.events import Names, several, side_initiative, terms, who

# In format 1 a spell did nothing until the GM said what, and a table that played so goes on playing so.
EFFECTS = {"effects": "gm"}
_SETTINGS = {"weirth": "surprise_on fend_timing shield_stacks spell_dc_step", "speed": "draw_penalty"}
_MELEE, _SPELLS = 2, 3  # Steps of a Weirth segment.


def _down(figure: Json) -> bool:
    return figure.get("hp") is not None and figure["hp"] <= 0


def _stopped(figure: Json) -> bool:
    return any(condition["stops"] for condition in figure["conditions"])


def able_sides(fight: Json) -> int:
    """Count how many sides can be seen to fight."""
    seen = (each for each in fight["figures"].values() if not (each["hidden"] or each["removed"]))
    return len({each["side"] for each in seen if not (_down(each) or _stopped(each))})


def _order(old: Json) -> Json:
    return old | {"named": [[ref["kind"], ref["key"]] for ref in old["named"]]}


def _figure(old: Json, rolled_hp: dict[str, int]) -> Json:
    new = {name: value for name, value in old.items() if name not in ("saved_by", "saved_as")}
    if old.get("owner") is not None or old.get("saved_as"):
        new["joined_as"] = old["name"]
    if old["id"] in rolled_hp and rolled_hp[old["id"]] == old.get("max_hp"):
        new["hp_rolled"] = True
    if old.get("standing_order"):
        new["standing_order"] = _order(old["standing_order"])
    return new


def _named(fight: Json, order: Json) -> list[Who]:
    refs = [{"kind": "figure", "key": each} for each in order["targets"]] or order["named"]
    figures = fight["figures"]
    return [
        who(figures[ref["key"]], hidden=figures[ref["key"]]["hidden"])
        if ref["kind"] == "figure"
        else several(ref["key"])
        for ref in refs
    ]


def _ruling(old: Json, fight: Json) -> Json:
    """Format 1 kept a sentence. Its figure's order has most of what that said."""
    figure, order, text = fight["figures"][old["figure"]], fight["orders"][old["figure"]], old["text"]
    new = {"is": "Ruling", "action": order["action"]}
    if order["action"] == "grapple":
        held, actor = Names(fight).figure(text.removeprefix("has hold of "), hidden=old["secret"]), figure["hidden"]
        return new | {"figure": who(figure, hidden=actor), "about": held, "targets": [held], "aside": "and has hold"}
    tail = re.search(r"(?:, (disturbed (?:once|twice|[0-9]+ times)))?(?:: “(.*)”)?\Z", text, re.DOTALL)
    aside, note = tail.groups() if tail else (None, None)
    own = who(figure, hidden=old["secret"])
    new |= {"figure": own, "about": own, "targets": _named(fight, order), "aside": aside, "note": note}
    return new | only(order, "spell note")


def _stop(fight: Json) -> Json:
    old, weirth = fight["stop"], fight["rules"] == "weirth"
    return only(old, "moment segment round_over") | {
        "rulings": [_ruling(each, fight) for each in old["rulings"]],
        "up": [
            {
                "figure": up["figure"],
                "reports": up["fends"],
                "first": weirth and bool(up["fends"]),
                # Format 1 waited for anyone who was up, even one that had fallen.
                "in_tie": _down(fight["figures"][up["figure"]]),
            }
            for up in old["up"]
        ],
    }


def _fends_first(fight: Json) -> Json:
    """Put back in the plan the attacks that wait on a fend's report.

    Format 1 called both at one stop. Format 2 rolls a fended foe's DEX check only while its attack is in the plan.
    """
    stop, figures = fight.get("stop"), fight["figures"]
    if not stop:
        return fight
    free = [up for up in stop["up"] if up["figure"] not in fight["blocked"]]
    free = [up for up in free if not (figures[up["figure"]]["removed"] or _stopped(figures[up["figure"]]))]
    fended = {foe for up in free for foe in up["fends"]}
    closing = (up["figure"] for up in free if fight["orders"][up["figure"]]["action"] in ("attack", "grapple"))
    later = [each for each in closing if each in fended]
    acts = [{"segment": stop["segment"], "step": _MELEE, "figure": each, "shot": 1} for each in later]
    up = [each for each in stop["up"] if each["figure"] not in later]
    return fight | {"plan": acts + fight["plan"], "stop": stop | {"up": up}}


def _weirth(old: Json) -> Json:
    steps = groupby(old["plan"], key=lambda act: (act["segment"], act["step"]))
    return only(old, "all_caught covers disturbed swung_heavy tired") | {
        "surprised": old["caught"],
        "thwarted": dict.fromkeys(old["blocked"], "is held at bay"),
        "latest": {act["figure"]: act["latest"] for act in old["plan"] if act.get("latest") is not None},
        "plan": [
            {
                "moment": f"Segment {segment}",
                "parts": [[act["figure"], act["shot"]] for act in acts],
                "segment": segment,
                "phase": phase,
                "waits": phase == _SPELLS,
            }
            for (segment, phase), acts in steps
        ],
    }


def _speed(old: Json) -> Json:
    figures = old["figures"]
    # A fender now has only its held attack, and that only until a foe sets it off.
    goes = [
        go
        for go in old["plan"]
        if (go["figure"] in old["holding"] if go["held"] else old["orders"][go["figure"]]["action"] != "fend")
    ]
    rollers = {side: figures[score["roller"]] for side, score in old["scores"].items()}
    return only(old, "point_men last_rollers bars") | {
        "thwarted": dict.fromkeys(old["blocked"], "cannot close"),
        "costs": {figure: terms(parts) for figure, parts in old["penalties"].items()},
        "tie": old.get("tie_score"),
        # It was those who stood, and is now those who were able.
        "stood": [each for each in old["stood"] if not _stopped(figures[each])],
        "plan": [
            {"moment": go["moment"], "parts": [[go["figure"], 1]], "tie": go["score"] if go["tied"] else None}
            for go in goes
        ],
        "scores": {
            side: {
                "roller": roller["id"],
                "roll": side_initiative(old["scores"][side]["roll"], who(roller, hidden=roller["hidden"])),
            }
            for side, roller in rollers.items()
        },
    }


def convert(old: Json, sides_at_call: int, rolled_hp: dict[str, int]) -> Json:
    """The last two come from the fight's history. `rolled_hp` is what each figure's hit dice gave."""
    weirth = old["rules"] == "weirth"
    if weirth:
        old = _fends_first(old)
    new = only(old, "rules name phase round weapons spells engaged stops away repeats morale_marks")
    new["settings"] = only(old["settings"], f"auto_roll attacks naturals ac_base {_SETTINGS[old['rules']]}") | EFFECTS
    new["figures"] = {key: _figure(figure, rolled_hp) for key, figure in old["figures"].items()}
    new["sides_at_call"] = sides_at_call
    for orders in ("orders", "last_orders"):
        new[orders] = {key: _order(order) for key, order in old[orders].items()}
    if old.get("stop"):
        new["stop"] = _stop(old)
    return new | (_weirth(old) if weirth else _speed(old))
