"""Every standard spell and item is used at a foe, at a friend and with no target, with seeded dice."""

import json

import pytest

from bot.audit.verify import verify_log
from bot.dice.keyed import keyed_dice
from bot.engine.commands.declare import Give
from bot.engine.commands.rounds import GoOn, RollRound
from bot.engine.state import Order, Ref
from bot.storage.codec import dump, load_fight
from tests.support.engine_table import GM, Game

FIGURES = """
    ann: /init join name:Mora level:9 hp:90
    bob: /init join name:Brand class:fighter level:2 hp:90 weapon:long sword
    cat: /init join name:Nob hp:4
    gm: /gm add name:Orc count:3 hp:30
    gm: /gm add name:Wight hp:30
    gm: /gm add name:Pit Viper hp:30 special:snake
    gm: /init begin surprised:none
    gm: /gm effect who:Nob, Orc 3 effect:dies
    gm: /gm hp who:Brand change:-9
    gm: /init declare who:Orc action:attack target:Brand
    bob: /init declare action:attack target:Orc 1
"""


def orders(armoury):
    """Give one for each effect that a spell or an item has."""
    spells = {it.effect: Order("cast", spell=it.name) for it in armoury.spells.values()}
    return spells | {it.effect: Order("use", item=it.name) for it in armoury.items.values()}


def finish_round(game):
    game.apply(RollRound())
    while game.fight.phase == "stopped":
        game.apply(GoOn())


@pytest.mark.parametrize("target", ["foes", "party", None])
def test_each_is_played_told_and_verified(fight, book, table, target):
    table.dice = keyed_dice(table.seed)
    fight(FIGURES)
    start, mora = dump(table.fight), next(it.id for it in table.fight.present() if it.name == "Mora")
    for effect, order in orders(table.fight.rules.armoury).items():
        seed = f"{order.spell or order.item} at {target}"
        game = Game(load_fight(start), keyed_dice(seed), seed)
        order.named = [Ref("side", target)] if target else []
        assert game.lines(GM, game.apply(Give([mora], order)))
        finish_round(game)
        if "then" in (effect or ""):
            finish_round(game)
        assert all(game.public_messages(*change) for change in game.changes[1:]), seed
        log = game.logs(GM)["json"]
        assert any(it["type"] in ("spell", "use", "lapse") for it in json.loads(log)["events"]), seed
        assert verify_log(log.encode()).faults == [], seed


@pytest.mark.parametrize(
    "effect",
    ["stunned for 1d4 rounds, holds on (1d3)", "stunned for 1d4 turns, also enemies, stunned for 1d4 turns"],
)
@pytest.mark.parametrize("target", ["Brand", "Ghost"])
def test_a_rolled_length_is_verified_beside_a_hold_or_after_a_hidden_target(fight, table, effect, target):
    table.dice = keyed_dice(table.seed)
    fight(f"""
        ann: /init join name:Brand hp:20
        gm: /gm add name:Blob hp:20
        gm: /gm add name:Ghost hp:20 hidden:true
        gm: /init begin surprised:none
        gm: /init declare who:Blob action:use item:ooze target:{target} effect:{effect}
        gm: /init roll
        expect effect target:{target} condition:stunned
    """)
    for user in ("gm", "ann"):
        assert verify_log(table.logs(table.viewer(user))["json"].encode()).faults == []
