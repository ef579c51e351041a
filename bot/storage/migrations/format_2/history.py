"""This works out what format 2 stores, and format 1 shows only in the course of a fight's changes."""

import re
from dataclasses import dataclass, field

from bot.storage.migrations.format_2 import Json, fights
from bot.storage.migrations.format_2.events import Names

_LAPSED = "The deadline has passed with no order from any player."
_GM_NOTICE = re.compile(r"⟦@([0-9]+)⟧ (is now|is no longer|has taken over)")


@dataclass
class History:
    """This follows one fight's changes, from the first."""

    gms: set[int] = field(default_factory=set)
    lapsed: bool = False
    sides_at_call: int = 2
    rolled_hp: dict[str, int] = field(default_factory=dict)

    def follow_table(self, events: list[Json], user: int) -> None:
        """Follow any change, even one that was undone, since an undo takes back neither the GMs nor the clock."""
        for event in events:
            if event["type"] == "start":
                self.gms = {user}
            elif event["type"] == "gm" and (found := _GM_NOTICE.match(event["text"])):
                named = {int(found[1])}
                self.gms = {"is now": self.gms | named, "is no longer": self.gms - named}.get(found[2], named)
            elif event["type"] in ("call", "stop", "deadline"):
                self.lapsed = event.get("text", "").startswith(_LAPSED)

    def follow_fight(self, events: list[Json], before: Json, after: Json) -> None:
        """Follow a change that was not undone."""
        if any(event["type"] == "call" for event in events):
            self.sides_at_call = fights.able_sides(after)
        keys = [die["key"] for event in events if event["type"] == "hp" for die in event["dice"]]
        for key, figure in after["figures"].items():
            own = f"{after['round']}/hp/{figure['name']}/"
            if key not in before["figures"] and any(each.startswith(own) for each in keys):
                self.rolled_hp[key] = figure["max_hp"]

    def fight(self, old: Json) -> Json:
        return fights.convert(old, self.sides_at_call, self.rolled_hp)

    def table(self, old: Json, fight: Json) -> Json:
        open_for_orders, halted = fight["phase"] == "orders", bool(old["paused"] or old.get("trouble"))
        # In format 1 a round with all its orders rolled as soon as the fight was no longer halted.
        return old | {"lapsed": open_for_orders and self.lapsed, "set_off": open_for_orders and halted}

    def players_order(self, label: Json, events: list[Json], user: int, before: Json, after: Json) -> Json | None:
        """Give the label's new fields, if the change was a player's order, standing order or cover."""
        own = [each for each in after["figures"].values() if each.get("owner") == user and not each["removed"]]
        if user in self.gms:
            return None
        text, other = label["text"], None
        if text.startswith("the order for "):
            kind, figures = "round", _ordered(own, events, "Order")
        elif text.startswith("the standing order for "):
            kind, figures = "standing", _ordered(own, events, "Standing order")
        elif text.startswith("clearing the standing order for "):
            had = [key for key, figure in before["figures"].items() if figure.get("standing_order")]
            kind, figures = "standing", _among([each for each in own if not each.get("standing_order")], text, had)
        elif text.startswith("the cover of "):
            said, _, ally = events[0]["text"].rpartition(": covering ")
            other = None if ally == "nobody." else Names(after).figure(ally.removesuffix(" from volleys."))[0]
            moved = [each["id"] for each in own if before["covers"].get(each["id"]) != other]
            kind, figures = "cover", _among([it for it in own if after["covers"].get(it["id"]) == other], said, moved)
        else:
            return None
        return {"order": kind, "figures": figures, "other": other} if figures else None


def _ordered(own: list[Json], events: list[Json], lead: str) -> list[str]:
    """Each order was logged in a sentence that begins with its figure's name."""
    longest_first = sorted(own, key=lambda figure: -len(figure["name"]))
    found = []
    for text in (event["text"] for event in events if event["type"] == "order"):
        found += [each["id"] for each in longest_first if text.startswith(f"{lead}: {each['name']} ")][:1]
    return found


def _among(figures: list[Json], text: str, changed: list[str]) -> list[str]:
    """Give the figures that a change altered, or that its words name, which may be cut short or give only a group."""
    return [each["id"] for each in figures if each["id"] in changed or each["name"] in text or each["group"] in text]
