"""What is hard in bringing format 1 forward. `corners.py` has the fights."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from bot.audit.verify import verify_log
from bot.engine.commands.command import apply
from bot.engine.commands.rounds import GoOn
from bot.engine.events.deeds import Blow, Lapse
from bot.storage.codec import dump, load_fight
from bot.storage.migrations.format_2.fights import convert
from tests.formats.corners import CHANNELS, FACES, ONWARD, STORED
from tests.formats.places import seat
from tests.formats.stored import assert_kept, restore
from tests.hosting.host import sql

OLD = json.loads(STORED.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
async def places(table):
    channels = seat(table, CHANNELS)
    table.faces |= FACES
    await restore(table, STORED)
    return channels


async def test_each_reader_keeps_their_log_and_each_stop_rolls_the_same_dice(any_table):
    table, channels = any_table, seat(any_table, CHANNELS)
    table.faces |= FACES
    await restore(table, STORED)
    for name, logs in OLD["logs"].items():
        for user, log in logs.items():
            assert_kept(await table.log(user, channels[name]), log)
    for name, lines in ONWARD.items():
        await table.do(lines, channels[name])
        dice = [die for event in (await table.log("gm", channels[name]))["events"] for die in event["dice"]]
        assert dice == OLD["onward"][name], name


def test_a_foe_that_was_held_at_bay_is_still_held():
    with closing(sqlite3.connect(f"{STORED.as_uri()}?immutable=1", uri=True)) as stored:
        old = json.loads(*stored.execute("SELECT fight FROM encounters WHERE name = 'early-fend'").fetchone())
    old["blocked"] = [key for key, figure in old["figures"].items() if figure["name"] == "Orc 2"]
    events = apply(load_fight(dump(convert(old, 2, {}))), GoOn(), lambda *_: 1)
    assert {each.figure.name for each in events if isinstance(each, Blow)} == {"Able", "Orc 1"}
    assert [(each.figure.name, each.reason) for each in events if isinstance(each, Lapse)] == [
        ("Orc 2", "is held at bay")
    ]


async def test_what_was_public_can_be_read_and_what_was_hidden_cannot(table, places):
    players, gms = [await table.log_text(user, "markdown", places["hidden"]) for user in ("ann", "gm")]
    assert "Orc 1: casting Curse, “in a whisper”" in players
    assert "Someone unseen grapples Able" in players
    for secret in ("rafters", "Shade 1", "Shade attacks"):
        assert (secret in gms, secret in players) == (True, False)
    assert "Shade 1 grapples Able, and has hold" in await table.do("gm: /init status", places["hidden"])
    assert "has hold" not in await table.do("ann: /init status", places["hidden"])
    assert "Mora casts Web on Orc: “over the door”" in await table.do("ann: /init status", places["early-fend"])


async def test_an_undo_passes_over_the_players_orders(table, places):
    channel = places["orders"]
    assert "Took back the HP change of Orc 2" in await table.do("gm: /gm undo", channel)
    assert "Took back the order for Orc 1" in await table.do("gm: /gm undo", channel)
    assert "covering Mora" in await table.do("ann: /init status", channel)
    await table.do("gm: /init roll \n gm: /init roll", channel)
    schedules = [event["slots"] for event in (await table.log("gm", channel))["events"] if "slots" in event]
    orders = [{slot["name"]: (slot["source"], slot["targets"]) for slot in slots} for slots in schedules]
    assert [each["Able"] for each in orders] == [("given", ["Orc 1"]), ("standing", ["Orc 2"])]
    assert orders[0]["Mora"] == ("missing", [])


async def test_every_fight_can_be_undone_to_its_start(table, places):
    for channel in places.values():
        while not (await table.attempt("gm: /gm undo", channel)).refused:
            pass
        assert (await table.log("gm", channel))["figures"] == []
    assert "20/20 HP" in await table.do("ann: /character list", places["orders"])


async def test_a_character_follows_its_most_hurt_figure(table, places):
    assert "11/20 HP" in await table.do("ann: /character list", places["orders"])
    await table.end(places["mauled"])
    await table.end(places["grazed"])
    assert "11/20 HP" in await table.do("ann: /character list", places["orders"])


async def test_a_lapsed_clock_restarts_and_a_paused_round_rolls(table, places):
    await table.do("ann: /init declare action:hold", places["lapsed"])
    assert "the clock runs again" in table.shown(places["lapsed"])
    await table.do("ann: /init declare action:hold", places["orders"])
    assert "the clock runs again" not in table.shown(places["orders"])
    await table.do("gm: /gm resume", places["paused"])
    assert "Round 1 · Results" in table.shown(places["paused"])


async def test_a_half_sent_post_goes_out_whole(table, places):
    shown = table.shown(places["half-sent"])
    assert all(part in shown for part in ("cut short", "Round 1 · Segment order", "Round 2 · Orders"))


async def test_old_logs_verify_and_so_does_a_fight_that_goes_on(seeded_table):
    table, channel = seeded_table, seat(seeded_table, CHANNELS)["seeded"]
    await restore(table, STORED)
    await table.do("gm: /gm hp who:Baker change:=40 \n ann: /init edit name:Charlie \n gm: /init roll", channel)
    await table.end(channel)
    for user, old in OLD["ended"].items():
        before, after = verify_log(json.dumps(old).encode()), await table.log_text(user, channel=channel)
        verdict = verify_log(after.encode())
        assert (before.faults, verdict.faults) == ([], [])
        assert verdict.checked > before.checked > 0
        assert "3/initiative/Baker" in after


async def test_old_fights_and_their_servers_leave_effects_to_the_gm(any_table):
    seat(any_table, CHANNELS)
    await restore(any_table, STORED)
    url = any_table.url
    fights = [fight for (fight,) in await sql(url, "SELECT fight FROM encounters WHERE name != 'half-sent'")]
    fights += [zlib.decompress(it) for (it,) in await sql(url, "SELECT before FROM changes WHERE before IS NOT NULL")]
    assert {json.loads(fight)["settings"]["effects"] for fight in fights} == {"gm"}
    ((key, body),) = await sql(url, "SELECT key, body FROM records WHERE kind = 'defaults'")
    assert (key, json.loads(body)) == (str(any_table.guild.id), {"effects": "gm"})


async def test_a_servers_own_defaults_are_kept(table):
    seat(table)
    await restore(table, STORED.with_name("format-1.db"))
    ((body,),) = await sql(table.url, "SELECT body FROM records WHERE kind = 'defaults'")
    assert json.loads(body) == {"naturals": True, "effects": "gm"}
