"""What holds of reach and of tactics in any fight."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.keyed import keyed_dice
from bot.engine.choosing.missing import foreseen
from bot.engine.combat import blows
from bot.engine.commands import roster, rounds
from bot.engine.commands.command import apply
from bot.engine.commands.declare import Give
from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.engine.events.deeds import Blow
from bot.engine.state import Order
from bot.rulesets.registry import RULE_SETS, new_fight
from bot.storage.codec import dump, load_fight
from tests.properties.random_fight import RandomFight
from tests.properties.test_properties import FIGHTS, MANY, MOVES
from tests.support.engine_table import GM
from tests.support.limits import check_rendered

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def on_a_field(rules, *setup, **settings):
    game = RandomFight(rules, *setup, **settings)
    game.apply(SetField(game.random.choice([0, 0, 30]), game.random.choice([1, 2])))
    return game


def in_reach(fight, figure, weapon, target):
    """The manual's rule, written again without the engine's help."""

    def loose(each):
        return each.hidden or each.rank == "loose"

    def as_in_line(each):
        line = [it for it in fight.by_ids(fight.field.line) if it.side == each.side and not loose(it)]
        return each in line or not any(it.able for it in line)

    if loose(figure) or loose(target) or (not target.able and target.id in fight.engaged.get(figure.id, ())):
        return True
    long = weapon is not None and fight.weapons[weapon].long
    return fight.field.distance == 0 and as_in_line(target) and (as_in_line(figure) or long)


def test_no_blow_is_made_out_of_reach(rules, monkeypatch):
    roll_blow, checked = blows.roll_blow, []

    def checking(play, event, figure, order, target, *rest):
        roll_blow(play, event, figure, order, target, *rest)
        fight = play.fight
        if fight.field and fight.action(order).timing == "melee":
            checked.append(in_reach(fight, figure, event.weapon, target))

    monkeypatch.setattr(blows, "roll_blow", checking)
    for seed in range(40):
        for _ in on_a_field(rules, seed, attacks="bot").play(MOVES):
            assert all(checked), seed
    assert len(checked) > 200


def with_other_secrets(fight):
    """The same fight, but for everyone's numbers and the orders that were given."""
    other = load_fight(dump(fight))
    other.orders = {key: Order("other", note="another") for key in other.orders}
    for figure in other.figures.values():
        figure.own_ac, figure.dex, figure.saves, figure.morale = 3, 4, "", 2
        figure.hp = figure.hp and figure.hp * 7
    return other


def without_smart(fight):
    """That tactic may read the party's HP and its own numbers, so `test_book.py` has its properties."""
    other = load_fight(dump(fight))
    for figure in other.figures.values():
        figure.plan = []  # A plan reads wounds too, and `test_going.py` has its properties.
        if other.tactic_of(figure) == "smart":
            figure.tactic = "melee"
    return other


@MANY
@given(setup=FIGHTS)
def test_a_tactics_order_is_legal_and_depends_on_no_secret(rules, setup):
    game = on_a_field(rules, *setup, tactics="melee")
    for _ in game.play(MOVES):
        fight = without_smart(game.fight)
        if fight.phase != "orders":
            continue
        chosen, stored = foreseen(fight, fight.present()), dump(fight)
        other = with_other_secrets(fight)
        assert chosen == foreseen(other, other.present())
        for key, order in chosen.items():
            assert not any(each.hidden or each.fled for each in fight.by_ids(order.targets))
            assert not (order.weapon or order.spell or order.item)
            apply(given_by_hand := load_fight(stored), Give([key], Order(order.action, order.named)), game.dice)
            assert given_by_hand.orders[key].targets == order.targets
        unseen = {each.id for each in fight.present() if each.hidden and each.side != "foes"}
        foes = [each for each in fight.present() if each.side == "foes" and each.id not in fight.engaged]
        before = foreseen(fight, foes)
        for figure in other.by_ids(unseen):
            figure.removed = True
        assert before == foreseen(other, other.by_ids(each.id for each in foes))


@MANY
@given(seed=st.integers(0, 2**32))
def test_two_sides_with_tactics_come_to_blows(rules, seed):
    pick, fight, dice = random.Random(seed).choice, new_fight(rules), keyed_dice(str(seed))
    for name, side in zip("ABCDEF", ["party", "foes"] * pick([1, 2, 3]), strict=False):
        stats = {"rank": pick(["front", "rear", "loose"]), "weapon": pick(list(fight.rules.armoury.weapons))}
        stats |= {"tactic": pick(["melee", "shoot"]), "special": pick([None, "move 10", "move 120"])}
        apply(fight, roster.Add(Sheet(name=name, side=side, count=pick([1, 3]), **stats)), dice)
    apply(fight, SetField(pick([0, 5, 60, 200]), pick([None, 1, 2])), dice)
    apply(fight, rounds.Begin(), dice)
    # The slowest lines close 20 feet a round.
    assert any(isinstance(event, Blow) for _ in range(12) for event in apply(fight, rounds.RollRound(), dice))


@pytest.mark.parametrize("letter", ["🐉", "_"])
def test_a_field_of_many_sides_with_the_longest_names_fits(rules, letter):
    game = RandomFight(rules, 1, tactics="melee")
    for number in range(120):
        sheet = Sheet(
            name=f"{number:03}{letter * 37}", side=f"side {number % 5}", rank="loose" if number > 99 else None
        )
        apply(game.fight, roster.Add(sheet), game.dice)
    game.apply(SetField(9999, 10))
    game.apply(rounds.Begin())
    for message in game.public_messages(*game.changes[-1]) + game.status(GM):
        check_rendered(message)
