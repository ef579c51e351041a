"""The card's chances, against every face of the dice through the real engine."""

from fractions import Fraction
from itertools import product

import pytest

from bot.engine.commands.command import apply
from bot.engine.commands.declare import Give
from bot.engine.commands.roster import Add
from bot.engine.commands.rounds import Begin, RollRound
from bot.engine.commands.sheet import Sheet
from bot.engine.events.deeds import Blow
from bot.engine.state import Order, Ref
from bot.engine.state.fight import Opening
from bot.rulesets.registry import new_fight

SHEETS = [
    Sheet(weapon="long sword"),
    Sheet(weapon="dagger", dex=18, strength=16),
    Sheet(weapon="halberd", dex=3, armor="heavy", shield=True),
    Sheet(weapon="spear", dex=14, armor="light", shield=True, init_bonus=2),
    Sheet(weapon="heavy crossbow", dex=6, init_bonus=-4, encumbered=True),
]


def duel(rules, sheet):
    fight = new_fight(rules, choices={"shield_stacks": True} if rules == "weirth" else {})
    for command in (Add(sheet.but(name="Able"), owner=1), Add(Sheet(name="Foe", hp=99))):
        apply(fight, command, lambda *_: 1)
    return fight, *fight.present()


def card(rules, sheet):
    fight, able, _ = duel(rules, sheet)
    return fight.card(able, [fight.weapons[able.weapon]])


def first_blows(rules, sheet, line, faces):
    fight, able, foe = duel(rules, sheet)
    missile = "aim" if fight.weapons[able.weapon].length is None or line.title.endswith("thrown") else "attack"
    action = "grapple" if line.title == "grapple" else missile
    commands = [
        Begin(Opening(surprised=[])),
        Give([able.id], Order(action, [Ref("figure", foe.id)])),
        Give([foe.id], Order("attack", [Ref("figure", able.id)])),
        RollRound(),
    ]
    events = [event for each in commands for event in apply(fight, each, lambda key, _: faces.get(key, 1))]
    blows = [event for event in events if isinstance(event, Blow)]
    return [next(blow for blow in blows if blow.figure.name == name) for name in ("Able", "Foe")]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.weapon)
def test_the_chance_to_act_before_an_unmodified_foe(sheet):
    for line in card("weirth", sheet):
        firsts, segments = 0, []
        for own_die, foes_die in product(range(1, 11), repeat=2):
            own, foes = first_blows("weirth", sheet, line, {"1/initiative/Able": own_die, "1/initiative/Foe": foes_die})
            # Two blows in one step land together, so neither is first.
            firsts += (own.segment, own.action != "aim") < (foes.segment, True)
            segments.append(own.segment)
        assert line.chance == Fraction(firsts, 100), line.title
        assert f"segments {min(segments)}–{max(segments)}" in line.facts


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.weapon)
def test_the_chance_of_the_speed_penalty(sheet):
    for line in card("speed", sheet):
        blows = [first_blows("speed", sheet, line, {"1/initiative/party": die})[0] for die in range(1, 13)]
        slowed = sum(blow.total - blow.die == -4 - 4 * bool(sheet.encumbered) for blow in blows)
        assert line.chance == Fraction(slowed, 12), line.title
