import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.dice.keyed import keyed_dice, seed_hash
from bot.rulesets.registry import NAMES
from tests.support.script import Script
from tests.support.table import text_of

FIGHT = """
gm: /init start
ann: /init join name:Able hp:200 level:3 to_hit:9 weapon:spear
gm: /gm add name:Orc count:2 hd:20
gm: /init begin surprised:none
"""
ORDERS = "gm: /init declare who:Orc action:attack target:Able \n ann: /fend targets:Orc"


def verify(tmp_path, log):
    (tmp_path / "log.json").write_text(json.dumps(log))
    return CliRunner().invoke(main, ["verify", str(tmp_path / "log.json")])


async def test_an_undone_round_keeps_its_orders_and_dice_and_waits_for_the_gm(seeded_table):
    table = seeded_table
    await table.do(FIGHT.replace("start", "start deadline:1h") + ORDERS)
    first = await table.events("fend")
    assert "Took back the roll of round 1" in await table.do("gm: /gm undo")
    assert "Undo: the GM took back the roll of round 1" in table.last_post()
    await table.do("ann: /fend targets:Orc")
    await table.wait(600)
    assert await table.events("fend") == []
    await table.do("gm: /init roll")
    assert await table.events("fend") == first and len(first) == 2
    await table.do(ORDERS)
    assert len(await table.events("schedule")) == 2


async def test_undo_goes_back_step_by_step_to_the_start(any_table):
    table, states = any_table, []
    await table.do("gm: /init start auto_roll:false")
    for line in [*FIGHT.splitlines()[2:], ORDERS.split("\n")[0], "gm: /init roll", "gm: /gm remove who:Orc 1"]:
        states += [await table.log()] if line.startswith("gm") else []
        await table.do(line)
    for state in reversed(states):
        posts = len(table.posts())
        await table.do("gm: /gm undo")
        now = await table.log()
        assert {**now, "events": [each for each in now["events"] if each["type"] != "undo"]} == state
        assert len(table.posts()) == posts + 1
    assert "nothing left to undo" in await table.refused("gm: /gm undo")


async def test_a_player_whose_order_cannot_outlast_an_undo_is_pinged_and_it_stays_secret(table):
    await table.do(FIGHT + "ann: /init declare action:move note:to the lever")
    mark = table.mark()
    await table.do("gm: /gm undo")
    assert table.pings("ann", mark) == 1 and "order for Able no longer stands" in table.last_post()
    assert "lever" not in table.shown() and await table.events("order") == []


async def test_a_co_gm_sees_secrets_and_undo_does_not_unseat_them(table):
    await table.do(FIGHT + "gm: /gm share user:cat \n cat: /gm hp who:Orc 1 change:=77 \n gm: /gm undo")
    assert "hp" in await table.figure("Orc 1", "cat")
    await table.do("gm: /gm share user:cat remove:true")
    assert "hp" not in await table.figure("Orc 1", "cat")
    assert "needs a GM" in await table.refused("gm: /gm share user:gm remove:true")


async def test_a_manager_sees_no_secret_until_taking_over_in_public(table):
    await table.do(FIGHT)
    assert "Manage Server" in await table.refused("ann: /gm takeover")
    assert "hp" not in await table.figure("Orc 1", "mod")
    mark = table.mark()
    await table.do("mod: /gm takeover")
    assert "has taken over as GM" in table.shown() and table.pings("gm", mark) == 1
    assert "hp" in await table.figure("Orc 1", "mod") and "hp" not in await table.figure("Orc 1", "gm")


@pytest.mark.parametrize(
    "line",
    [
        "ann: /init declare action:attack target:Grizzlewick",
        "ann: /init declare action:attack target:Grizzlewik",
        "ann: /init declare action:shoot target:ghosts",
        "ann: /init declare action:hold who:Grizzlewick",
        "ann: /init card who:Grizzlewick",
        "ann: /init cover ally:Grizzlewick",
        "ann: /init edit who:Grizzlewick dex:3",
    ],
)
async def test_naming_a_hidden_figure_gets_the_same_reply_as_naming_nobody(table, line):
    await table.do(FIGHT)
    before = await table.refused(line)
    await table.do("gm: /gm add name:Grizzlewick side:ghosts hidden:true")
    assert (await table.refused(line)).raw == before.raw


@pytest.mark.parametrize("rules", NAMES)
async def test_nothing_that_the_gm_does_with_a_hidden_figure_reaches_a_player(table, rules):
    timed = "" if rules == "bx" else "casting_time:1"
    blow = "init declare action:attack target:Able" if rules == "bx" else "fend targets:Able"
    await Script(table).play(f"""
        gm: /init start rules:{rules} deadline:1h
        ann: /init join name:Able hp:200
        gm: /gm add name:Orc hp:9
        gm: /gm add name:Grizzlewick side:Wraiths hidden:true hp:7919 weapon:staff to_hit:20
        gm: /init begin surprised:none
        gm: /init edit who:Grizzlewick dex:18
        gm: /gm condition who:Grizzlewick name:Shrouded rounds:1 to_hit:1
        gm: /gm save who:Grizzlewick against:10
        replied only you see this
        gm: /gm morale who:Grizzlewick
        gm: /gm hp who:Grizzlewick change:-1d6
        gm: /gm undo
        gm: /init declare who:Orc action:attack target:Grizzlewick
        ann: /init declare action:hold
        wait 50
        gm: /init declare who:Grizzlewick action:cast spell:Zorbo {timed} target:Able note:cackles
        replied Grizzlewick casts Zorbo on Able
        shown someone unseen casts a spell on Able
        gm: /init next
        gm: /{blow} who:Grizzlewick
        gm: /init roll
        gm: /gm remove who:Grizzlewick
        gm: /gm undo
        secret Grizzlewick
        secret Wraiths
        secret Shrouded
        secret Zorbo
        secret cackles
    """)
    panel = await table.press("ann", await table.press("ann", table.tracker(), "Declare"), "Attack")
    assert panel.options == ["Orc"]
    await table.end()
    for file in table.posts()[-1].attachments:
        assert b"Grizzlewick" not in await file.read()


async def test_hidden_changes_leave_the_channel_untouched(table):
    await table.do(FIGHT)
    mark = table.mark()
    await table.do("gm: /gm add name:Orc count:2 hidden:true \n gm: /init declare who:Orc 3, Orc 4 action:hold")
    assert not [each for each in table.env.http_requests[mark:] if each.path.startswith("/channels/")]
    await table.do("gm: /gm add name:Orc")
    assert "Orc 1–3 · unhurt" in text_of(table.tracker())


async def test_the_opening_post_seals_the_seed_and_the_closing_post_opens_it(seeded_table, tmp_path):
    table = seeded_table
    await table.do(FIGHT + ORDERS)
    assert "published when the fight ends" in verify(tmp_path, await table.log()).output
    await table.end()
    transcript, log = [await file.read() for file in table.posts()[-1].attachments]
    log = json.loads(log)
    assert seed_hash(log["seed"]) in text_of(table.posts()[0]) and log["seed"] in text_of(table.posts()[-2])
    assert b"Round 1" in transcript and "hp" not in log["figures"][1]
    for copy in (log, await table.log()):
        result = verify(tmp_path, copy)
        assert result.exit_code == 0 and result.output.startswith("OK: all")


@pytest.mark.parametrize("places", [("die",), ("face",), ("die", "face", "total")])
async def test_verify_names_a_die_that_was_changed(seeded_table, tmp_path, places):
    await seeded_table.do(FIGHT + ORDERS)
    await seeded_table.end()
    log = await seeded_table.log("ann")
    fend = next(each for each in log["events"] if each["type"] == "fend")
    step = 1 if fend["die"] < 20 else -1
    for place in places:
        (fend["dice"][0] if place == "face" else fend)[place] += step
    result = verify(tmp_path, log)
    assert result.exit_code == 1 and "1/attack/Able/1" in result.output


async def test_verify_refuses_another_seed_and_a_file_that_is_no_log(seeded_table, tmp_path):
    await seeded_table.do("gm: /init start")
    await seeded_table.end()
    result = verify(tmp_path, await seeded_table.log() | {"seed": "0" * 64})
    assert result.exit_code == 1 and "not the one whose hash" in result.output
    assert "not a First Swing JSON log" in verify(tmp_path, [1]).output


@pytest.mark.parametrize(
    ("kind", "tamper"),
    [
        ("attack", lambda event: event.update(damage=50, damage_dice=None, faces=[], dice=event["dice"][:1])),
        ("attack", lambda event: event.update(hit=False)),
        ("schedule", lambda event: event["slots"][0].update(die=11)),
        (
            "initiative",
            lambda event: event.update(die=1, score=1, terms=[]) or event["dice"][0].update(face=1, sides=1),
        ),
    ],
    ids=["damage without dice", "a hit turned round", "the die in the segment order", "a one-sided die"],
)
async def test_verify_finds_other_tampering(seeded_table, tmp_path, kind, tamper):
    await seeded_table.do(FIGHT + "gm: /init declare who:Orc action:attack target:Able \n gm: /init roll")
    await seeded_table.end()
    log = await seeded_table.log()
    assert verify(tmp_path, log).exit_code == 0
    tamper(next(each for each in log["events"] if each["type"] == kind))
    assert verify(tmp_path, log).exit_code == 1


async def test_a_lone_figure_does_not_cover_up_a_hidden_group_of_its_name(table):
    await table.do(FIGHT + "gm: /gm add name:Rat count:3 hidden:true")
    assert "now called Other Rat" in await table.do("gm: /gm add name:Rat")
    assert "Other Rat (all 3)" in (await table.press("gm", table.tracker(), "Declare")).options
    assert "Revealed: Other Rat 1–3" in await table.do("gm: /gm reveal who:Other Rat")


async def test_a_player_given_part_of_a_group_orders_that_part_and_not_by_the_gms_notes(table):
    await table.do(FIGHT + "gm: /init standing who:Orc action:move note:to the Lurker")
    await table.do("gm: /gm assign who:Orc 2 player:bob")
    assert "Lurker" not in await table.do("bob: /init status")
    reply = await table.do("bob: /init declare who:Orc action:hold")
    assert "Orc 2 holds" in reply and "Orc 1" not in reply


SHARED_GROUP = FIGHT + "gm: /gm assign who:Orc 2 player:bob \n bob: /init declare action:move note:to the door"


@pytest.mark.parametrize("who", ["Orc", "foes"])
async def test_an_order_to_a_group_or_side_leaves_a_players_own_order(table, who):
    await table.do(SHARED_GROUP)
    reply = await table.do(f"gm: /init declare who:{who} action:hold")
    assert "Orc 1 holds" in reply and "Left as their players ordered: Orc 2" in reply
    await table.do("gm: /init roll")
    assert "Orc 2 moves" in table.shown()


async def test_same_as_last_round_for_a_group_leaves_a_players_own_order(table):
    await table.do(FIGHT + ORDERS)
    await table.do("gm: /gm assign who:Orc 2 player:bob \n bob: /init declare action:move")
    panel = await table.pick("gm", await table.press("gm", table.tracker(), "Declare"), "Orc (all 2)")
    assert "Orc 1 attacks Able" in await table.press("gm", panel, "Same as last round")
    await table.do("gm: /init roll")
    assert "Orc 2 moves" in table.shown()


@pytest.mark.parametrize("who", ["Orc 2", "Orc, Orc 2", "Orc 1-2"])
async def test_the_gm_replaces_a_players_order_by_naming_the_figure(table, who):
    await table.do(SHARED_GROUP)
    assert "Orc 2 holds" in await table.do(f"gm: /init declare who:{who} action:hold")


async def test_the_gm_replaces_the_orders_of_a_side_that_has_given_them_all(table):
    await table.do(FIGHT + "ann: /init declare action:move")
    assert "Able holds" in await table.do("gm: /init declare who:party action:hold")


async def test_a_gm_with_a_character_can_change_their_own_order_to_the_party(table):
    await table.do(FIGHT + "gm: /init join name:Hal hp:9 \n gm: /init declare who:party action:move")
    assert "Able holds" in await table.do("gm: /init declare who:party action:hold")


@pytest.mark.parametrize("kind", ["attack", "fend", "initiative", "save", "roll"])
@pytest.mark.parametrize("forged", ["{stem}/{number}", "{key}{number}", "{key}/again {number}", "{stem}{number}/1"])
async def test_verify_takes_a_die_under_no_key_but_its_own(seeded_table, tmp_path, kind, forged):
    table = seeded_table
    await table.do(FIGHT + "gm: /init declare who:Orc action:attack target:Able \n ann: /fend targets:Orc 1")
    await table.do("gm: /gm save who:Able against:9 \n ann: /roll dice:1d20")
    await table.end()
    log = await table.log("ann")
    assert verify(tmp_path, log).exit_code == 0
    die = next(each for each in log["events"] if each["type"] == kind)["dice"][0]
    # Another key with the same face, so that only the key is wrong.
    keys = (forged.format(key=die["key"], stem=die["key"].rpartition("/")[0], number=n) for n in range(2, 2000))
    die["key"] = next(key for key in keys if keyed_dice(log["seed"])(key, die["sides"]) == die["face"])
    assert verify(tmp_path, log).exit_code == 1
