"""A figure's natures are the words that effects and traits pick it by, such as `undead`, `large` or `enemy`."""

import re

from bot.engine.core.condition import CONDITIONS
from bot.engine.core.fight import Fight
from bot.engine.core.trait import traits_of
from bot.engine.names import closest, loosely
from bot.engine.state import FightState, Figure
from bot.engine.state.classes import FAMILY
from bot.engine.state.conditions import standard
from bot.engine.state.orders import Eyes
from bot.text import Refusal, listed

SIZES = ("small", "man-sized", "large", "huge")
# A trait can give a figure any of these, and each brings those that it is mapped to.
NATURES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*SIZES, "beast", "person", "mindless", "enchanted", "flier", "fiery", "icy", "mighty"), ()),
    **dict.fromkeys(("giant", "leader", "vampire"), ()),
    **dict.fromkeys(("human", "elf", "humanoid"), ("person",)),
    **dict.fromkeys(("dwarf", "halfling"), ("person", "small")),
    **dict.fromkeys(("animal", "dragon", "lycanthrope"), ("beast",)),
    **dict.fromkeys(("slime", "plant"), ("beast",)),
    "conjured": ("enchanted",),
    "snake": ("beast", "animal"),
    "golem": ("beast", "enchanted", "mindless"),
}
KIND = "kind "  # It comes before a nature of the GM's own.
# These follow from a figure's stats, or from how the fight stands.
STATES = (
    "undead", "armoured", "arcane", "warrior", "surprised", "engaged", "attacking", "looking", "parrying", "ally",
    "enemy",
)  # fmt: skip


def size_of(figure: Figure) -> str:
    natures = traits_of(figure).natures
    if own := [size for size in SIZES if size in natures]:
        return own[-1]
    if figure.is_monster and figure.hit_dice >= (4, 1):
        return "large" if figure.hit_dice == (4, 1) else "huge"
    return "small" if figure.klass in ("dwarf", "halfling") else "man-sized"


def eyes_of(fight: FightState, figure: Figure) -> Eyes:
    """One whose player has not said averts them, from the round after its side saw a gaze."""
    return figure.eyes or ("averted" if fight.gaze_seen.get(figure.side, fight.round) < fight.round else "open")


def _is_person(figure: Figure, natures: set[str]) -> bool:
    human_sized = figure.owner is not None or bool(figure.klass) or figure.true_level <= 4
    return "person" in natures or (human_sized and natures.isdisjoint(("undead", "beast")))


def _attacks(fight: Fight, figure: Figure) -> bool:
    order = fight.orders.get(figure.id) if fight.phase == "stopped" else None
    return figure.id in fight.engaged or (order is not None and fight.action(order).strikes)


def has_nature(fight: Fight, figure: Figure, word: str, seen_by: Figure | None = None) -> bool:
    """A condition's name serves as one too. `seen_by` is whose ally or enemy it may be."""
    natures = traits_of(figure).natures
    match word:
        case _ if word in SIZES:
            return size_of(figure) == word
        case _ if word in natures or word == figure.klass:
            return True
        case "person":
            return _is_person(figure, natures)
        case "human":
            folk = figure.owner is not None or bool(figure.klass) or (not natures and _is_person(figure, natures))
            return folk and not any(has_nature(fight, figure, it) for it in ("elf", "dwarf", "halfling", "undead"))
        case "armoured":
            return figure.armor != "none" or (figure.owner is not None and figure.base_ac > 13)  # DEX gives 13 at best.
        case "arcane":
            return FAMILY.get(figure.klass) in ("magic-user", "elf") or bool(figure.spells and not figure.klass)
        case "warrior":
            return FAMILY.get(figure.klass) in ("fighter", "dwarf") or (figure.owner is not None and not figure.klass)
        case "surprised":
            return figure.id in fight.surprised
        case "engaged":
            return figure.id in fight.engaged
        case "attacking":
            return any(_attacks(fight, each) for each in fight.able() if each.side == figure.side)
        case "looking":
            return eyes_of(fight, figure) == "open" and not figure.has("blinded")
        case "parrying":
            order = fight.orders.get(figure.id) if fight.phase == "stopped" and figure.able else None
            return order is not None and fight.action(order).guards
        case "ally" | "enemy":
            return (seen_by is not None and seen_by.side == figure.side) == (word == "ally")
    return figure.has(word)


class Natures:
    """This is a list such as `elf or huge`. A figure fits it by having any."""

    def __init__(self, text: str) -> None:
        known = [*NATURES, *STATES, *CONDITIONS]
        self.words = [self._read(word, known) for word in re.split(r" or ", text.lower())]

    @staticmethod
    def _read(word: str, known: list[str]) -> str:
        if word.startswith(KIND):
            return word
        if word.startswith("condition "):
            return standard(word.removeprefix("condition "))
        if found := next((each for each in known if loosely(each) == loosely(standard(word))), None):
            return found
        near = closest(word, known)
        raise Refusal(f"Did you mean {near[0]}?" if near else "⟦rules⟧ natures lists what a figure can be.")

    def __str__(self) -> str:
        return listed(self.words, last="or")

    def fit(self, fight: Fight, figure: Figure, seen_by: Figure | None = None) -> bool:
        return any(has_nature(fight, figure, word, seen_by) for word in self.words)
