"""The card's chances, against every face of the dice through the real engine."""

from fractions import Fraction
from itertools import product

import pytest

from bot.engine import declare, roster, rounds
from bot.engine.armoury import Armoury
from bot.engine.events import Attack
from bot.engine.fight import Opening, Play
from bot.engine.orders import Order, Ref
from bot.engine.settings import Settings
from bot.engine.sheet import Sheet
from bot.rulesets.registry import RULE_SETS

SHEETS = [
    Sheet(weapon="long sword"),
    Sheet(weapon="dagger", dex=18, strength=16),
    Sheet(weapon="halberd", dex=3, armor="heavy", shield=True),
    Sheet(weapon="spear", dex=14, armor="light", shield=True, init_bonus=2),
    Sheet(weapon="heavy crossbow", dex=6, init_bonus=-4, encumbered=True),
]


def duel(rules, sheet, faces):
    play = Play(RULE_SETS[rules](name="Duel", settings=Settings(shield_stacks=True)), lambda key, _: faces.get(key, 1))
    (able,) = roster.add(play, sheet.model_copy(update={"name": "Able"}), Armoury(), owner=1)
    (foe,) = roster.add(play, Sheet(name="Foe", hp=99), Armoury())
    return play, able, foe


def card(rules, sheet):
    play, able, _ = duel(rules, sheet, {})
    return play.fight.card(able, [play.fight.weapons[able.weapon]])


def first_blows(rules, sheet, line, faces):
    play, able, foe = duel(rules, sheet, faces)
    rounds.begin(play, Opening(surprised=[]))
    for figure, target, action in ((able, foe, line.action), (foe, able, "attack")):
        declare.give(play.fight, [figure], Order(action=action, named=[Ref(kind="figure", key=target.id)]))
    rounds.roll(play)
    blows = [event for event in play.events if isinstance(event, Attack)]
    return [next(blow for blow in blows if blow.name == name) for name in ("Able", "Foe")]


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
