"""What holds when a party with the book's spells and items meets its monsters, and most figures play `smart`."""

from collections import Counter

import pytest

from bot.audit.verify import verify_log
from bot.engine.actions.with_effect import friends_caught
from bot.engine.choosing.missing import foreseen
from bot.engine.commands import declare, roster, rounds
from bot.engine.commands.command import apply
from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.engine.core import parse_traits
from bot.engine.state import Order, ids
from bot.engine.traits.natures import Nature, Undead
from bot.engine.traits.regeneration import Regenerates, Returns
from bot.rulesets.registry import RULE_SETS
from bot.storage.codec import dump, load_fight
from tests.properties.random_fight import ABLE_MONSTERS, MARKED, PLAYERS, UNSEEN, RandomFight
from tests.properties.test_properties import SECRETS, text_of
from tests.support.engine_table import GM
from tests.support.limits import check_rendered

ROUNDS = 5
AT_ONCE = 5  # Kinds of monster in one fight.
FIGHTS = range(-(-len(ABLE_MONSTERS) // AT_ONCE))


class BookFight(RandomFight):
    """Its seed says which monsters it has, so that `FIGHTS` have them all. The first is hidden throughout."""

    def __init__(self, rules, seed):
        super().__init__(rules, seed, attacks="bot", effects="bot", tactics="none")
        self.by_the_book = True
        for place, klass in enumerate(("fighter", "cleric", "magic-user", "elf", "halfling")):
            spells = ", ".join(self._spells(klass)) if place in (1, 2, 3) else None
            weapon = self._pick("long sword +1", "silver dagger", "torch", "spear", "short bow", "mace")
            sheet = Sheet(
                name=f"Our {klass}", klass=klass, level=7, hp=self._pick(20, 90), weapon=weapon, spells=spells
            )
            self.apply(roster.Add(sheet.but(tactic="smart"), owner=PLAYERS[place % 3].user, by_gm=True))
        for place in range(AT_ONCE):
            model = ABLE_MONSTERS[(seed + place * len(FIGHTS)) % len(ABLE_MONSTERS)]
            sheet = model.but(special=f"{model.special}; {MARKED}", tactic="smart", count=self._pick(1, 1, 2))
            hides = place == seed // len(FIGHTS) % AT_ONCE
            self.apply(roster.Add(sheet.but(name=UNSEEN, hidden=True) if hides else sheet))
        if self._pick(True, False, False):
            self.apply(SetField(self._pick(0, 30), 2))
        for _ in range(3):
            self.change(self.offer)
        self.apply(rounds.Begin())

    def play(self, rounds):
        """Yields as each round opens."""
        for _ in range(rounds):
            yield
            for figure in self.random.sample(self.fight.present(), 3):
                self.change(self.order, [figure])
            self.change(self.advance)
            while self.fight.stop and not self.fight.stop.round_over:
                self.change(self.advance)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", FIGHTS)
def test_every_die_verifies_and_no_secret_is_told(rules, seed):
    game = BookFight(rules, seed)
    list(game.play(ROUNDS))
    assert [key for key, times in Counter(game.keys).items() if times > 1] == []
    assert sorted(die.key for event in game.history() for die in event.dice) == sorted(game.keys)
    logs = game.logs(PLAYERS[0])
    for each in (logs, game.logs(GM)):
        assert verify_log(each["json"].encode()).faults == []
    messages = [
        message
        for change in game.changes
        if not change[0] or not change[0][0].quiet
        for message in game.public_messages(*change)
    ]
    messages += game.status(PLAYERS[0])
    for text in (*logs.values(), *game.told_players, text_of(messages)):
        assert not SECRETS.search(text)
    for message in messages:
        check_rendered(message)


def as_the_party_sees_it(fight):
    """The same fight, but for the monsters' numbers, what is not plain in their traits, and the hidden."""
    other = load_fight(dump(fight))
    for figure in (each for each in other.figures.values() if each.owner is None):
        plain = [
            it.text
            for it in parse_traits(figure.special).own
            if isinstance(it, Nature | Undead | Regenerates | Returns)
        ]
        figure.special, figure.own_ac, figure.saves = "; ".join([*plain, "note: another"]), 3, "2 2 2 2 2"
        figure.hp, figure.max_hp, figure.removed = figure.hp * 3, figure.max_hp * 3, figure.removed or figure.hidden
    return other


def check_smart(game):
    fight, stored = game.fight, dump(game.fight)
    for key, order in foreseen(fight, fight.present()).items():
        figure, named = fight.figures[key], [each for ref in order.named for each in fight.members(ref)]
        assert not any(each.hidden and each.side != figure.side for each in named if order.named[0].kind == "figure")
        assert not friends_caught(fight, figure, order)
        typed = Order(order.action, order.named, spell=order.spell, item=order.item)
        apply(load_fight(stored), declare.Give([key], typed), game.dice)
    party, other = [each for each in fight.present() if each.owner], as_the_party_sees_it(fight)
    assert foreseen(fight, party) == foreseen(other, other.by_ids(ids(party)))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", FIGHTS[::3])
def test_a_smart_order_is_legal_catches_no_friend_and_depends_on_no_secret(rules, seed):
    game = BookFight(rules, seed)
    for _ in game.play(ROUNDS):
        if game.fight.phase == "orders":
            check_smart(game)
