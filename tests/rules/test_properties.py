"""What holds of any fight. In each test, anything raised but a Refusal is a failure."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import declare, limits, roster, rounds, rulings
from bot.engine.armoury import Armoury
from bot.engine.fight import Opening
from bot.engine.figure import Condition
from bot.engine.orders import Order, Ref
from bot.engine.settings import Settings
from bot.engine.sheet import Sheet
from bot.hosting.verify import verify_log
from bot.render.transcript import as_markdown
from bot.rulesets.registry import RULE_SETS
from bot.views.events import view_events
from bot.views.log import as_json
from bot.views.viewer import CHANNEL
from tests.rules.random_fight import AC, DEX, GM, PLAYERS, UNSEEN, RandomFight
from tests.support.limits import check_rendered

MOVES = 80
SETTINGS = st.builds(
    Settings,
    attacks=st.sampled_from(["bot", "bot", "players"]),
    surprise_on=st.integers(0, 6),
    fend_timing=st.sampled_from(["segment", "interrupt"]),
    shield_stacks=st.booleans(),
    spell_dc_step=st.integers(0, 3),
    draw_penalty=st.sampled_from(["worse", "milder", "flat"]),
    naturals=st.booleans(),
    ac_base=st.sampled_from([19, 20]),
)
NAMES = st.lists(st.text(st.characters(codec="utf-8"), max_size=limits.NAME), max_size=4)
FIGHTS = st.tuples(st.sampled_from(sorted(RULE_SETS)), SETTINGS, st.integers(0, 2**32), NAMES)
SECRETS = re.compile(rf"{UNSEEN}|\b77,?[0-9]{{3}}\b|\[{AC}\]|AC {AC}\b|DEX {DEX}\b|\"(ac|dex)\": ({AC}|{DEX})\b")


def played(setup, **options):
    game = RandomFight(*setup, **options)
    for _ in game.play(MOVES):
        pass
    return game


def text_of(messages):
    return json.dumps([[each.content, *(embed.to_dict() for embed in each.embeds)] for each in messages])


@settings(max_examples=50)
@given(FIGHTS)
def test_every_die_follows_from_the_seed_and_no_key_is_rolled_twice(setup):
    game = played(setup)
    assert [key for key, times in Counter(game.keys).items() if times > 1] == []
    assert sorted(die.key for event in game.events for die in event.dice) == sorted(game.keys)
    for viewer in (GM, PLAYERS[0]):
        assert verify_log(as_json(*game.log(viewer)).encode()).faults == []


@settings(max_examples=20)
@given(FIGHTS)
def test_saving_and_loading_before_every_change_changes_nothing(setup):
    kept, reloaded = played(setup), played(setup, reloads=True)
    assert kept.events == reloaded.events
    assert kept.fight.model_dump_json() == reloaded.fight.model_dump_json()


@settings(max_examples=20)
@given(FIGHTS)
def test_every_post_tracker_and_status_fits_and_keeps_the_secrets(setup):
    game = RandomFight(*setup)
    for events in game.play(MOVES):
        if any(not event.secret for event in events):
            messages = game.public_messages(events) + game.status(PLAYERS[0])
            assert not SECRETS.search(text_of(messages))
            for message in messages + game.status(GM):
                check_rendered(message)


@settings(max_examples=50)
@given(FIGHTS)
def test_no_log_or_reply_of_a_players_has_a_secret(setup):
    game = played(setup)
    log, events = game.log(PLAYERS[0])
    for text in (as_json(log, events), as_markdown(log, events), *game.told_players):
        assert not SECRETS.search(text)
    assert all(getattr(event, "ac", None) is None for event in events)


def with_other_secrets(fight, viewer):
    """The same fight, but for everything that `viewer` must not know."""
    other = fight.model_copy(deep=True)
    for figure in other.figures.values():
        if figure.owner is None:
            figure.own_ac, figure.dex = 3, 4
            if figure.hp is not None:
                figure.hp, figure.max_hp = figure.hp * 3, figure.max_hp * 3
        if figure.hidden:
            figure.name = figure.group = "another"
        if not viewer.commands(figure):
            figure.standing_order = None
            if other.phase == "orders" and figure.id in other.orders:
                other.orders[figure.id] = Order(action="other", note="another")
    return other


@settings(max_examples=20)
@given(FIGHTS)
def test_a_players_view_does_not_depend_on_monsters_numbers_the_hidden_or_others_orders(setup):
    game = RandomFight(*setup)
    for events in game.play(MOVES):
        viewer = game.random.choice([CHANNEL, *PLAYERS])
        assert game.view(viewer) == game.view(viewer, with_other_secrets(game.fight, viewer))
        if not any(event.type == "schedule" for event in events) and game.fight.phase == "orders":
            unrolled = [order.note for order in game.fight.orders.values() if order.note]
            assert not any(note in str(view_events(events, viewer)) for note in unrolled)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("letter", "attacks"), [("🐉", "bot"), ("_", "players")])
def test_300_figures_with_the_longest_names_and_notes_fit(rules, letter, attacks):
    game = RandomFight(rules, Settings(attacks=attacks), 1)
    note = letter * limits.NOTE

    def gather(play):
        stats = {"weapon": "spear", "hp": 2, "to_hit": 5}
        for number in range(1, 151):
            roster.add(play, Sheet(name=f"{number:03}{letter * 37}", level=99, **stats), Armoury(), 10**18 + number)
        roster.add(play, Sheet(name=letter * 40, count=150, side=letter * 39, **stats), Armoury())
        rounds.begin(play, Opening(surprised=[]))

    def afflict(play):
        for number in range(limits.CONDITIONS):
            condition = Condition(name=f"{number}{letter * 39}", to_hit=1, initiative=1)
            rulings.impose(play, play.fight.present()[140:160], condition, 1)

    def order(play):
        for place, figure in enumerate(play.fight.present()):
            action = "fend" if place == 0 else ("attack", "shoot", "move")[place % 3]
            foes = Ref(kind="side", key=letter * 39 if figure.owner else "party")
            declare.give(play.fight, [figure], Order(action=action, named=[foes], note=note))

    for move in (gather, afflict, order, rounds.roll):
        events = game.change(move)
        assert events or len(game.fight.orders) == limits.FIGURES
        for message in game.public_messages(events) + game.status(GM):
            check_rendered(message)
    assert any(event.type == "schedule" for event in game.events)
