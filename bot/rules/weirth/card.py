"""The tally beside each weapon that the Weirth rules suggest."""

from fractions import Fraction

from bot.rules.armoury import Weapon
from bot.rules.card import CardLine
from bot.rules.events import total_of
from bot.rules.figure import Figure
from bot.rules.orders import Action, Order
from bot.rules.weirth.initiative import SHOTS, STRONG, modifiers, segment_of
from bot.rules.weirth.state import WeirthState
from bot.text import counted, listed

D10 = range(1, 11)


def tires(figure: Figure, weapon: Weapon) -> bool:
    return weapon.heavy and figure.strength is not None and figure.strength < STRONG


def _line(fight: WeirthState, figure: Figure, title: str, action: Action, weapon: Weapon) -> CardLine:
    parts = modifiers(figure, action, weapon, fight.settings)
    segments = [segment_of(die, total_of(parts)) for die in D10]
    # Within a segment missiles come before melee, so a shot wins a tie.
    firsts = sum(own < foe or (own == foe and action == "aim") for own in segments for foe in D10)
    facts = [f"segments {segments[0]}–{segments[-1]}"]
    if action != "grapple":
        facts.append(f"damage {figure.damage_with(weapon)}")
    if action == "aim" and (later := SHOTS[weapon.rate_of_fire][1:]):
        facts.append(f"shoots again {listed(map(str, later))} segments later")
    if action == "attack" and weapon.fends:
        grip = fight.weapon_of(figure, Order(action="fend", weapon=weapon.name))
        facts.append(f"fends {counted(fight.fend_limit(figure) or 1, 'foe')}{'' if grip == weapon else ' as a thrust'}")
    if action != "grapple" and tires(figure, weapon):
        facts.append("every other round")
    used = None if action == "grapple" else weapon.name
    return CardLine(title, action, used, parts, Fraction(firsts, 100), "to act before an unmodified foe", facts)


def card(fight: WeirthState, figure: Figure, weapons: list[Weapon]) -> list[CardLine]:
    lines = []
    for weapon in weapons:
        if weapon.length is not None:
            lines.append(_line(fight, figure, weapon.name, "attack", weapon))
        if weapon.rate_of_fire:
            title = weapon.name if weapon.length is None else f"{weapon.name}, thrown"
            lines.append(_line(fight, figure, title, "aim", weapon))
    return [*lines, _line(fight, figure, "grapple", "grapple", weapons[0])]
