"""The dice that `verify` expects of a Weirth fight."""

from bot.audit.claims import Claim, Record, RoundKeys
from bot.engine.combat.harm import defended

FEND_DAMAGE = 2
_MOST_FENDED = 50  # At level 100.


class WeirthKeys(RoundKeys):
    def numbers(self, blow: Record) -> range:
        """A fend's number is its foe's place among those named."""
        numbers, slot = super().numbers(blow), self.slot(blow)
        if blow["type"] != "fend":
            return numbers
        if slot and blow["target"] in slot["targets"] and not self.renamed:
            place = slot["targets"].index(blow["target"]) + 1
            return range(place, place + 1)
        return range(numbers.start, _MOST_FENDED + 1)

    def adds_up(self, event: Record) -> bool:
        if event["type"] != "fend":
            return True
        return bool(event["damage"] == (defended(FEND_DAMAGE, event.get("defence")) if event["hit"] else 0))

    def claims(self, event: Record) -> list[Claim]:
        claims = super().claims(event)
        if "check_die" in event:
            pairs = [
                f"dex/{foe}/{fender}" for foe in self.names(event["target"]) for fender in self.names(event["name"])
            ]
            claims.append(Claim(pairs, [event["check_die"]], [20]))
        if "arc" in event and event["dice"][0]["key"].startswith(f"{event['round']}/volley/"):
            shots = range(slot["shot"], slot["shot"] + 1) if (slot := self.slot(event)) else range(1, 4)
            claims.append(Claim(self.keys("volley", event["name"], shots), [event["dice"][0]["face"]], [event["arc"]]))
        return claims
