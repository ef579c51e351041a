"""Whom an effect takes, and what of it can touch them."""

from dataclasses import replace

from bot.engine import harm
from bot.engine.effects.language import Effect
from bot.engine.fight import Fight, Working
from bot.engine.figure import Figure
from bot.engine.orders import Ref


def _of_group(fight: Fight, effect: Effect, ref: Ref, source: Figure) -> list[Figure]:
    """Of a group that is on both sides, harm is for the enemies and help for the friends."""
    members = fight.members(ref)
    members = [each for each in members if (each.side != source.side) == effect.harmful] or members
    if not effect.heal:
        return [each for each in members if each.standing]
    living = [each for each in members if not (each.removed or each.dead or each.fled) and each.traits.undead is None]
    return sorted(living, key=harm.lacks, reverse=True)


def _named(fight: Fight, effect: Effect, working: Working, source: Figure) -> list[Figure]:
    taken: dict[str, Figure] = {}
    singles = {ref.key for ref in working.named if ref.kind == "figure"}
    for ref in working.named:
        found = _of_group(fight, effect, ref, source) if ref.kind != "figure" else fight.members(ref)
        if ref.kind == "figure" and not (named := found[0]).standing:
            if effect.harmful and named.id not in working.fallen:
                group = (each for each in fight.members(Ref("group", named.group)) if each.side == named.side)
                found = [each for each in group if each.able and each.id not in taken and each.id not in singles][:1]
            elif named.removed or named.fled:
                found = []
        taken |= {each.id: each for each in found}
    return list(taken.values())


def taken_by(fight: Fight, effect: Effect, working: Working) -> list[Figure]:
    """Before hit dice are counted."""
    source = fight.figures[working.source] if working.source else None
    if source is None:
        taken = [fight.figures[ref.key] for ref in working.named]
    elif effect.needs_target:
        taken = _named(fight, effect, working, source)[: effect.most]
    else:
        taken = [source] if effect.on_self else [each for each in fight.standing() if each.side == source.side]
    if effect.area:
        engaged = fight.engaged if fight.engaged_at_roll is None else fight.engaged_at_roll
        near = {foe for each in taken for foe in engaged.get(each.id, ())} - {
            working.source,
            *(each.id for each in taken),
        }
        taken += [each for each in fight.standing() if each.id in near]
    return taken


def is_person(figure: Figure) -> bool:
    human_sized = figure.owner is not None or bool(figure.klass) or figure.true_level <= 4
    return human_sized and figure.traits.undead is None and not figure.traits.beast


def touching(effect: Effect, target: Figure) -> Effect | None:
    """The effect without the parts that the target is immune to. None if it is unaffected."""
    traits = target.traits
    if (
        target.dead
        or (effect.most_hd is not None and target.true_level > effect.most_hd)
        or (effect.persons and not is_person(target))
        or (effect.undead_only and traits.undead is None)
        or (effect.save == "poison" and "poison" in traits.immune)
    ):
        return None
    left = replace(
        effect,
        damage=None if effect.kind in traits.immune else effect.damage,
        heal=effect.heal if traits.undead is None else None,
        condition=None if effect.condition and effect.condition.name in traits.immune else effect.condition,
        lifts=effect.lifts if effect.lifts and target.has(effect.lifts) else None,
    )
    return left if left.damage or left.heal or left.condition or left.lifts or left.dies or left.drain else None
