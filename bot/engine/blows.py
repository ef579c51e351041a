"""Hit rolls and damage: finding whom a blow goes to, rolling it, and landing it."""

from functools import lru_cache
from typing import Any, TypeVar

from bot.engine import harm
from bot.engine.armoury import Weapon
from bot.engine.classes import ability_bonus
from bot.engine.effects.applying import apply_effect, lands
from bot.engine.effects.traits import OnHit
from bot.engine.events import Blow, Lapse, Ruling, Slaying, Term, Turn, terms, total_of
from bot.engine.field import Reaches, is_loose, reach
from bot.engine.fight import Fight, Up, Working
from bot.engine.figure import Figure, whos
from bot.engine.orders import Order, Ref
from bot.engine.play import Play, Swing, engage

B = TypeVar("B", bound=Blow)


def redirected(fight: Fight, figure: Figure, target: Figure, reaches: Reaches | None = None) -> Figure | None:
    """The first able one of the target's group, of the enemies engaged with `figure`, or of an enemy's side."""
    engaged, found = fight.engaged.get(figure.id, ()), None
    first_engaged = None
    for each in fight.figures.values():
        same_side = each.side == target.side
        if not (same_side or each.id in engaged) or each.hidden or each is figure or not each.able:
            continue
        if reaches and not reaches(each):
            continue
        if same_side and each.group == target.group:
            return each
        if each.side != figure.side:
            first_engaged = first_engaged or (each if each.id in engaged else None)
            found = found or each
    return first_engaged or found


def stand_in(fight: Fight, figure: Figure, target: Figure) -> Figure | None:
    return target if target.standing else redirected(fight, figure, target)


def find_target(play: Play[Any], figure: Figure, order: Order, named: Figure) -> tuple[Figure, dict[str, Any]] | None:
    """Whom a blow goes to, with the fields that tell how it came to them. With no one, it lapses."""
    fight, there = play.fight, named.standing or (named.id in order.fallen and named.can_rise)
    reaches = reach(fight, figure, order, now=True) if fight.field else None
    if there and (reaches is None or reaches(named)):
        return named, {}
    across = fight.field and fight.field.distance and not (is_loose(named) and named.id in fight.field.struck)
    if reaches and fight.field and across and fight.action(order).finishes:
        play.tell_deed(Lapse(figure=figure.who, reason=f"is still {fight.field.distance} ft away"))
        return None
    fallen, why = (None, None) if named.hidden else (named.who, "is out of reach" if there else named.absence)
    if foe := redirected(fight, figure, named, reaches):
        return foe, {"turned_from": fallen, "turned_why": why}
    play.tell_deed(Lapse(figure=figure.who, reason="has no target", fallen=fallen, fallen_why=why))
    return None


@lru_cache(maxsize=256)
def attacks_in(damage: str) -> tuple[str, ...]:
    return tuple(damage.split("/"))


def _take_note(order: Order) -> str | None:
    """An order's note is told once, with its first deed."""
    note, order.note = order.note, None
    return note


def _other_terms(
    fight: Fight, figure: Figure, order: Order, weapon: Weapon | None, target: Figure, timing: str
) -> list[Term]:
    """What is added to a hit roll besides the figure's own to hit and conditions."""
    parts, melee = fight.penalties(figure), timing == "melee"
    if figure.klass and not figure.own_to_hit:
        ability = ("STR", ability_bonus(figure.strength or 10)) if melee else ("DEX", ability_bonus(figure.dex))
        parts = terms(ability) + parts
    answer = fight.orders.get(target.id)
    fleeing = melee and answer is not None and answer.action == "flee"
    if fleeing or order.to_hit or (weapon and weapon.plus):
        parts = parts + terms(
            ("weapon", weapon.plus if weapon else 0), ("declared", order.to_hit), ("fleeing", 2 if fleeing else 0)
        )
    return parts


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
    return fight.action(order).finishes and fight.settings.applies_effects and (target.helpless or target.down)


def roll_blow(
    play: Play[Any],
    event: B,
    figure: Figure,
    order: Order,
    target: Figure,
    number: int,
    damage: str | None,
    place: int = 0,
) -> B:
    """Fill in a blow that has only its figures, its action and its own terms. It lands with the others of its step."""
    fight = play.fight
    action = fight.action(order)
    weapon = fight.weapon_of(figure, order) if action.armed else None
    if weapon:
        event.weapon = weapon.name
    if order.note:
        event.note = _take_note(order)
    if (target.conditions or order.fallen) and _is_helpless(fight, order, target):
        event.hit, event.terms = True, []
    else:
        die = play.die(f"attack/{figure.key}/{number}", 20)
        parts = figure.hit_terms() + _other_terms(fight, figure, order, weapon, target, action.timing) + event.terms
        face = die.face
        total, ac = face + total_of(parts), fight.ac_of(target)
        hit = lands(play, face, total, ac)
        event.dice, event.die, event.terms = [die], face, parts
        event.total, event.ac, event.descending_ac = total, ac, fight.descending(ac)
        event.hit, event.natural = hit, hit != (total >= ac)
    if event.hit and weapon:
        event.defence = harm.defence(target, weapon) if target.special else None
        if damage and damage != "0":
            _roll_damage(play, event, figure, order, weapon, number, damage)
    play.tell_deed(event)
    play.swings.append(Swing(figure, target, event, place))
    return event


def slays(play: Play[Any], figure: Figure, order: Order, target: Figure, more: dict[str, Any]) -> bool:
    """Tell a blow that takes all of a sleeping monster's HP, if this is one."""
    fight, weapon = play.fight, play.fight.weapon_of(figure, order)
    if target.owner is not None or target.down or not (target.has("asleep") and _is_helpless(fight, order, target)):
        return False
    if harm.defence(target, weapon) == "none":
        return False
    first = not any(swing.target is target and isinstance(swing.event, Slaying) for swing in play.swings)
    event = Slaying(figure=figure.who, action=order.action, target=target.who, hit=True, **more)
    event.weapon, event.note, event.damage = weapon.name, _take_note(order), target.hp or 0 if first else 0
    play.tell_deed(event)
    play.swings.append(Swing(figure, target, event))
    return True


def _has_struck(fight: Fight, figure: Figure) -> None:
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
) -> Up:
    """Leave the roll to the figure's player, at a table that rolls its own attacks."""
    fight = play.fight
    action = fight.action(order)
    own = [term for term in figure.hit_terms() if term.label != "to hit"]
    weapon = fight.weapon_of(figure, order) if action.armed else None
    turn = kind(
        figure=figure.who,
        action=order.action,
        weapon=weapon and weapon.name,
        note=_take_note(order),
        target=min(foes, key=lambda foe: foe.hidden).who,
        targets=whos(foes),
        terms=own + _other_terms(fight, figure, order, weapon, foes[0], action.timing) + penalties,
        **more,
    )
    play.tell_deed(turn)
    play.stop.up.append(Up(figure.id, in_tie=not figure.able))
    if action.timing != "missile":
        _has_struck(fight, figure)
        for foe in foes:
            engage(fight, figure, foe)
    return play.stop.up[-1]


def _on_hit(play: Play[Any], swing: Swing, trait: OnHit) -> None:
    figure, target, effect = swing.figure, swing.target, trait.effect
    only_condition = effect and not (effect.damage or effect.heal or effect.lifts or effect.dies or effect.drain)
    if target.down or (effect and effect.condition and only_condition and target.has(effect.condition.name)):
        return
    applies = effect is not None and play.fight.settings.applies_effects
    if effect and applies:
        working = Working(figure.id, effect.text, [Ref("figure", target.id)], level=figure.true_level, trait=trait.key)
        if not figure.needs_consent(trait.key):
            apply_effect(play, working, "on a hit")
            return
        play.stop.waiting.append(working)
    ruling = Ruling(
        figure.who, target.who, swing.event.action, [target.who], aside="and hits", notes=figure.traits.notes
    )
    ruling.effect, ruling.waits = effect.in_words(figure.true_level) if effect else None, applies
    if ruling not in play.stop.rulings:
        play.stop.rulings.append(ruling)


def land(play: Play[Any]) -> None:
    """Apply together the blows that have been rolled, and then what they bring with them."""
    fight, swings, play.swings = play.fight, play.swings, []
    hits, stood = [], {}
    for swing in swings:
        if swing.target.standing:
            stood[swing.target.id] = swing.target
        if swing.event.hit:
            hits.append(swing)
    for swing in hits:
        slain = isinstance(swing.event, Slaying)
        if slain and swing.target.hp is None:
            harm.set_hp(swing.target, 0)
        harm.hurt(play, swing.target, swing.event.damage, by=None if slain else swing.figure)
    if hits:
        harm.tell_fallen(play, stood.values())
    for swing in swings:
        figure, target = swing.figure, swing.target
        if fight.rules.actions[swing.event.action].timing != "missile":
            _has_struck(fight, figure)
            if figure.standing and target.standing:
                engage(fight, figure, target)
    fight.landed(play, swings)
    for swing in hits:
        if swing.place and swing.figure.special and swing.event.defence != "none":
            for trait in swing.figure.traits.on_hit:
                if trait.blow in (None, swing.place):
                    _on_hit(play, swing, trait)
