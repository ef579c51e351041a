"""These stop a figure without making it helpless."""

from bot.engine.core import ConditionKind
from bot.engine.state.conditions import FLED


class Stopping(ConditionKind):
    stops, about = True, "It cannot act."


class Webbed(Stopping):
    name = "webbed"


class Stunned(Stopping):
    name, spellings = "stunned", ("stun",)


class Charmed(Stopping):
    name, spellings, outlasts_rest = "charmed", ("charm",), True


class Petrified(Stopping):
    name, spellings, outlasts_rest = "petrified", ("stone", "turned to stone", "petrification"), True


class Fled(Stopping):
    name, outlasts_rest, outlasts_fight = FLED, True, False
    about = "It counts as fallen, and cannot be named."


class Fleeing(Stopping):
    name, about, outlasts_fight = "fleeing", "", False


class Surrendered(Stopping):
    name, spared, outlasts_fight = "surrendered", True, False
    about = "It cannot act, and is struck only by an order that someone gives."
