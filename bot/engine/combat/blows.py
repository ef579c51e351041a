"""Blows are rolled one by one, and those of a step land together."""

from typing import Any

from bot.engine.combat import harm
from bot.engine.combat.rolls import roll_to_hit, weighed
from bot.engine.core import Attempt, Fight, Play, Rule, Swing, Wound, is_helpless, own_rules, sleep_of
from bot.engine.events.base import Term, terms, total_of
from bot.engine.events.deeds import Blow, Slaying, Turn
from bot.engine.field.lines import is_loose
from bot.engine.state import Figure, Order, Weapon, whos
from bot.engine.state.classes import ability_bonus
from bot.engine.state.fight import OwedRoll


def _take_note(order: Order) -> str | None:
    """An order's note is told once, with its first deed."""
    note, order.note = order.note, None
    return note


def _attempt(fight: Fight, figure: Figure, order: Order, weapon: Weapon | None, target: Figure, melee: bool) -> Attempt:
    parts = figure.hit_terms()
    if figure.klass and not figure.own_to_hit:
        parts += terms(("STR", ability_bonus(figure.strength or 10)) if melee else ("DEX", ability_bonus(figure.dex)))
    parts += fight.penalties(figure)
    if order.to_hit or (weapon and weapon.plus):
        parts += terms(("weapon", weapon.plus if weapon else 0), ("declared", order.to_hit))
    return weighed(fight, figure, target, parts, melee=melee)


def _roll_damage(
    play: Play[Any], event: Blow, figure: Figure, order: Order, weapon: Weapon, number: int, damage: str
) -> None:
    rolled, dice = play.roll(f"damage/{figure.key}/{number}", damage)
    total = rolled.total
    if figure.klass or figure.conditions:
        strong = (
            figure.fights_by_class and play.fight.action(order).timing == "melee" and not figure.kit.get(weapon.name)
        )
        bonuses = [(each.name, each.damage) for each in figure.conditions]
        event.damage_terms = terms(("STR", ability_bonus(figure.strength or 10) if strong else 0), *bonuses)
        total += total_of(event.damage_terms)
    event.dice += dice
    event.damage_dice, event.faces, event.multiplier = damage, rolled.faces, order.multiplier
    event.damage = harm.defended(max(1, total * order.multiplier), event.defence)


def _is_helpless(fight: Fight, order: Order, target: Figure) -> bool:
    return fight.action(order).finishes and fight.settings.applies_effects and (is_helpless(target) or target.down)


def roll_blow(
    play: Play[Any],
    event: Blow,
    figure: Figure,
    order: Order,
    target: Figure,
    number: int,
    damage: str | None,
    place: int = 1,
) -> None:
    """Fill in a blow that has only its figures, its action and its own terms. It lands with the others of its step."""
    fight = play.fight
    action = fight.action(order)
    weapon, melee = fight.weapon_of(figure, order) if action.armed else None, action.timing == "melee"
    if weapon:
        event.weapon = weapon.name
    if order.note:
        event.note = _take_note(order)
    if (target.conditions or order.fallen) and _is_helpless(fight, order, target):
        event.hit, event.terms = True, []
    else:
        roll_to_hit(play, event, _attempt(fight, figure, order, weapon, target, melee), number)
    if event.hit and weapon:
        if target.special or target.conditions:
            event.defence = harm.share_of(target, Wound(weapon.kind, weapon))
        if damage and damage != "0":
            _roll_damage(play, event, figure, order, weapon, number, damage)
    play.tell_deed(event)
    play.swings.append(Swing(figure, target, event, melee, place))


def slays(play: Play[Any], figure: Figure, order: Order, target: Figure, more: dict[str, Any]) -> bool:
    """Tell a blow that takes all of a sleeping monster's HP, if this is one."""
    fight, weapon = play.fight, play.fight.weapon_of(figure, order)
    if target.owner is not None or target.down or not (sleep_of(target) and _is_helpless(fight, order, target)):
        return False
    if harm.share_of(target, Wound(weapon.kind, weapon)) == "none":
        return False
    first = not any(swing.target is target and isinstance(swing.event, Slaying) for swing in play.swings)
    event = Slaying(figure=figure.who, action=order.action, target=target.who, hit=True, **more)
    event.weapon, event.note, event.damage = weapon.name, _take_note(order), target.hp or 0 if first else 0
    play.tell_deed(event)
    play.swings.append(Swing(figure, target, event, True, 1))
    return True


def _closes(fight: Fight, figure: Figure, foes: list[Figure]) -> None:
    for foe in foes:
        fight.engage(figure, foe)
    if fight.field and is_loose(figure) and figure.id not in fight.field.struck:
        fight.field.struck.append(figure.id)


def call_up(
    play: Play[Any],
    kind: type[Turn],
    figure: Figure,
    order: Order,
    foes: list[Figure],
    penalties: list[Term],
    **more: Any,
) -> OwedRoll:
    """Leave the roll to the figure's player, at a table that rolls its own attacks."""
    fight = play.fight
    action = fight.action(order)
    weapon = fight.weapon_of(figure, order) if action.armed else None
    parts = _attempt(fight, figure, order, weapon, foes[0], action.timing == "melee").terms
    turn = kind(
        figure=figure.who,
        action=order.action,
        weapon=weapon and weapon.name,
        note=_take_note(order),
        target=min(foes, key=lambda foe: foe.hidden).who,
        targets=whos(foes),
        terms=[term for term in parts if term.label != "to hit"] + penalties,
        **more,
    )
    play.tell_deed(turn)
    play.stop.up.append(OwedRoll(figure.id, in_tie=not figure.able))
    if action.timing != "missile":
        _closes(fight, figure, foes)
    return play.stop.up[-1]


def land(play: Play[Any]) -> None:
    """Apply together the blows that have been rolled, and then what they bring with them."""
    fight, swings, play.swings = play.fight, play.swings, []
    hits = [swing for swing in swings if swing.event.hit]
    were_standing = {swing.target.id: swing.target for swing in swings if swing.target.standing} if hits else {}
    for swing in hits:
        slain = isinstance(swing.event, Slaying)
        if slain and swing.target.hp is None:
            harm.set_hp(swing.target, 0)
        harm.hurt(play, swing.target, swing.event.damage, by=None if slain else swing.figure)
    if hits:
        harm.tell_fallen(play, were_standing.values())
    for swing in swings:
        if swing.melee:
            _closes(fight, swing.figure, [swing.target] if swing.figure.standing and swing.target.standing else [])
    fight.landed(play, swings)
    for swing in hits:
        for rule in own_rules(swing.figure, Rule.after_hit):
            rule.after_hit(play, swing)
        for rule in own_rules(swing.target, Rule.after_being_hit):
            rule.after_being_hit(play, swing)
