"""Every standard monster fights a seeded party under each rule set, with `smart` on both sides."""

from bot.audit.verify import verify_log
from bot.content.monsters import MONSTERS
from bot.dice.keyed import keyed_dice, seed_hash
from bot.engine.commands.offers import TakeOffer, offers_of
from bot.engine.commands.roster import Add
from bot.engine.commands.rounds import Begin, GoOn, RollRound
from bot.engine.commands.sheet import Sheet
from bot.engine.state import ids
from bot.rulesets.registry import new_fight
from bot.views.log import WHOLE, JsonLog, Log
from bot.views.viewer import Viewer
from tests.support.engine_table import GM, Game, words

ROUNDS = 2
PLAYER = Viewer(100)
PARTY = [
    Sheet(name="Rook", klass="fighter", level=6, hp=60, armor="medium", weapon="long sword +1"),
    Sheet(name="Pip", klass="halfling", level=1, hp=30, weapon="torch"),
    Sheet(name="Mora", klass="magic-user", level=3, hp=30, weapon="dagger", spells="Magic Missile"),
]


def fought(name, rules):
    """Its offers are taken under one rule set, so that it is played both with them and without."""
    seed = f"{name}/{rules}"
    game = Game(new_fight(rules, "Encounter", {"tactics": "smart"}), keyed_dice(seed), seed)
    for sheet in PARTY:
        game.apply(Add(sheet.but(tactic="smart"), owner=PLAYER.user))
    game.apply(Add(MONSTERS[name]))
    foes = [each for each in game.fight.figures.values() if each.owner is None]
    for offer in offers_of(foes[0]) if rules == "speed" else ():
        game.apply(TakeOffer(ids(foes), offer.name))
    game.apply(Begin())
    while game.fight.round <= ROUNDS and not (game.fight.stop and game.fight.stop.round_over):
        game.apply(GoOn() if game.fight.stop else RollRound())
    return game


def faults(game, viewer):
    log = JsonLog(Log(game.view(viewer), 0, seed_hash(game.seed), game.seed))
    return verify_log(log.document([log.piece(game.history(viewer))], WHOLE)).faults


def test_every_monster_fights_and_its_posts_and_logs_hold(rules):
    for name in (each for each in MONSTERS if "(" not in each):
        game = fought(name, rules)
        rounds = game.changes[len(PARTY) + 1 :]
        assert "Rook" in words(each for change in rounds for each in game.public_messages(*change)), name
        for viewer in (GM, PLAYER):
            assert faults(game, viewer) == [], name
