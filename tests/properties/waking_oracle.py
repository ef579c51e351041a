"""This reads a player's own JSON log as that player would, and objects to any round that should have asked them.

It follows the manual's list of what wakes a figure, and uses nothing of the engine.
"""

import re
from collections import Counter

from tests.properties.going_fight import HARMFUL, PARTY

WOUNDS = "hurt|under"


class Reader:
    def __init__(self, name, max_hp, asked):
        """`asked` holds the rounds in which the figure's player was waited for, or was away."""
        self.name, self.asked = name, asked
        self.hp = self.max_hp = max_hp
        self.last_round = -1  # Of its last order.
        self.reasons = set()  # Each is what happened, and to whom.
        self.lines, self.sights, self.down = [], set(), set()
        self.counts = Counter()

    def read(self, events):
        for event in events:
            if event.get("unseen") and (event.get("target") in PARTY or set(event.get("targets", ())) & {*PARTY}):
                self.reasons |= set() if "healed" in event or "lifted" in event else {("unseen", None)}
            if handle := getattr(self, f"_{event['type']}", None):
                handle(event)
        return self.counts

    def _in_danger(self):
        return self.hp is None or self.hp * 2 <= self.max_hp

    def _change_hp(self, change):
        if self.hp is not None:
            self.hp += change
        if change < 0:
            self.reasons.add(("hurt", self.name))

    def _saw(self, who, what):
        # `Ghoul 2` is of the group `Ghoul`.
        if (
            who not in PARTY
            and who != "someone unseen"
            and (sight := (who.rstrip(" 0123456789"), what)) not in self.sights
        ):
            self.sights.add(sight)
            self.reasons.add(("new sight", None))

    def _got(self, who, condition):
        if who in PARTY and who not in self.down and condition in (*HARMFUL, "fled"):
            self.reasons.add((condition, who))
        elif who not in PARTY and condition == "surrendered":
            self.reasons.add(("surrender", None))

    def _order(self, event):
        if event["text"].startswith(f"Order: {self.name} "):
            rounds = re.search(r"for up to (\d) rounds", event["text"])
            self.last_round, self.reasons = event["round"] + (int(rounds[1]) if rounds else 1) - 1, set()

    def _plan(self, event):
        self.lines.append(re.search(r"When (.+?):", event["text"])[1])

    def _join(self, event):
        if not set(event["names"]) & {*PARTY}:
            self.reasons.add(("enemy", None))

    _reveal = _join

    def _morale(self, event):
        if event.get("holds") is False and event["name"] not in PARTY:
            self.reasons.add(("morale", None))

    def _spell(self, event):
        self._saw(event["name"], event.get("spell") or event.get("item") or event.get("what"))

    _use = _ability = _spell

    def _save(self, event):
        if "source" in event and event["source"] != event["name"]:
            self._saw(event["source"], "special")

    def _attack(self, event):
        if event["target"] == self.name and not event.get("subdues"):
            self._change_hp(-event["damage"])
        if event["name"] == self.name and event["hit"] and event.get("defence") == "none":
            self.reasons.add(("no harm", None))

    def _effect(self, event):
        if event.get("cause") == "on a hit":
            self._saw(event["name"], "special")
        self._got(event["target"], event.get("condition"))
        self.down -= {event["target"]} if event.get("rises") else set()
        if event["target"] == self.name:
            self._change_hp(event.get("healed", 0) - event.get("damage", 0) - event.get("drained_hp", 0))
            self.max_hp = self.max_hp and self.max_hp - event.get("drained_hp", 0)
            self.reasons |= {("level", None)} if event.get("drained") else set()

    def _down(self, event):
        if event["name"] in PARTY:
            self.reasons.add(("down", event["name"]))
            self.down.add(event["name"])

    def _hp(self, event):
        """This is the GM's `/gm hp`."""
        (name,) = event["names"]
        if "down" not in event["text"]:
            self.down.discard(name)
        elif name not in self.down:
            self._down({"name": name})
        if name == self.name and (now := re.search(r"([−-]?\d+)/(\d+)", event["text"])):
            self._change_hp(int(now[1].replace("−", "-")) - (self.hp or 0))
            self.max_hp = int(now[2])

    def _condition(self, event):
        for name in event["names"] if not event["text"].startswith("No longer") else ():
            for condition in (each for each in (*HARMFUL, "surrendered") if each in event["text"]):
                self._got(name, condition)

    def _has_line_about(self, what, who):
        subject = "I am" if who == self.name else "a friend is"
        about = rf"({subject}|{who} is) (badly )?({WOUNDS if what == 'hurt' else what})"
        return who is not None and any(re.match(about, line) for line in self.lines)

    def _schedule(self, event):
        slot = next((each for each in event["slots"] if each["name"] == self.name), None)
        reasons = {each for each in self.reasons if each[0] != "hurt" or self._in_danger()}
        if slot is None or slot["source"] == "given":
            return
        if event["round"] in self.asked:
            self.counts.update(what for what, _ in reasons if event["round"] <= self.last_round)
            return
        where = f"{self.name} was not asked in round {event['round']}"
        assert event["round"] <= self.last_round, f"{where}, after its order had run out"
        unanswered = [each for each in reasons if not self._has_line_about(*each)]
        assert not unanswered, f"{where}, in spite of {unanswered}"
        lasting = {("down", each) for each in self.down} | ({("hurt", self.name)} if self.hp is not None else set())
        assert slot["source"] == "plan" or not reasons & lasting, f"{where}, and took no line about {reasons}"
        self.counts["answered" if reasons else "slept"] += 1
