"""One player orders for those of their side who have no order."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.table import text_of


@pytest.fixture(params=["weirth", "speed", "bx"])
async def called(table, request):
    await table.do(f"""
        gm: /init start rules:{request.param}
        ann: /init join name:Brand hp:20 weapon:long sword
        bob: /init join name:Cuth hp:20 weapon:mace
        cat: /init join name:Pell hp:20 weapon:club
        gm: /gm add name:Orc count:2 hp:9
        gm: /init caller player:ann
        gm: /init begin surprised:none
    """)
    return table


async def test_only_the_gm_names_a_caller_and_only_the_caller_calls(called):
    assert f"caller <@{called.user('ann').id}>" in text_of(called.tracker())
    await called.refused("bob: /init caller player:bob")
    await called.refused("gm: /init caller player:gm")
    await called.refused("bob: /init declare who:Brand action:hold")
    assert "only the party" in await called.refused("ann: /init declare who:Orc 1 action:hold")
    for line in ("edit who:Cuth hp:1", "standing who:Cuth action:hold", "leave who:Cuth", "card who:Cuth"):
        await called.refused(f"ann: /init {line}")
    await called.do("gm: /init caller")
    await called.refused("ann: /init declare who:Cuth action:hold")
    await called.do("gm: /gm undo \n ann: /init declare who:Cuth action:hold")


async def test_the_post_marks_a_called_order_and_a_side_spares_those_with_one(called):
    await called.do("cat: /init declare action:hold \n gm: /init declare who:Orc action:hold")
    await called.do("ann: /init declare who:party action:attack target:Orc")
    marked = [line for line in called.shown().splitlines() if "by the caller" in line]
    assert len(marked) == 1 and "Cuth" in marked[0]
    assert {each["name"] for each in await called.events("attack")} == {"Brand", "Cuth"}


async def test_a_player_replaces_a_called_order_which_the_caller_then_cannot_see(called):
    await called.do("bob: /init standing action:hold note:password")
    await called.do("ann: /init declare who:Cuth action:attack target:Orc 1")
    await called.do("ann: /init declare who:Cuth action:attack target:Orc 2")
    assert "You called: Cuth attacks Orc 2" in await called.do("ann: /init status")
    assert "attacks Orc 2" in await called.do("bob: /init status")
    assert "attacks Orc 2" not in (await called.do("cat: /init status")).text + await called.log_text("cat")
    await called.do("bob: /init declare action:other note:password")
    assert "already" in await called.refused("ann: /init declare who:Cuth action:hold")
    assert "You called" not in await called.do("ann: /init status")
    assert "password" not in await called.log_text("ann") + "".join(each.text for each in called.told["ann"])


async def test_declare_offers_the_caller_those_with_no_order(called):
    await called.do("cat: /init declare action:hold")
    reply = await called.do("ann: /init declare action:hold")
    assert "as the caller give an order for Cuth" in reply
    assert await called.suggestions("ann", "init declare", "who") == ["Brand", "Cuth"]
    panel = await called.press("ann", reply, "Declare")
    assert panel.options == ["Brand", "Cuth"]
    panel = await called.press("ann", await called.pick("ann", panel, "Cuth"), "Attack")
    assert "Cuth attacks Orc 1" in await called.pick("ann", panel, "Orc 1")
    await called.do("gm: /init roll")
    panel = await called.pick("ann", await called.press("ann", called.tracker(), "Declare"), "Cuth")
    (again,) = [each for each in panel.buttons if "Same" in each or "Repeat" in each]
    assert "Cuth attacks Orc 1" in await called.press("ann", panel, again)


async def test_the_caller_confirms_a_called_blow_at_an_ally(called):
    await called.do("gm: /init declare who:Orc action:hold \n ann: /init declare who:Brand, Pell action:hold")
    asked = await called.do("ann: /init declare who:Cuth action:attack target:Pell")
    assert "is rolled" in await called.press("ann", asked, "Confirm")


async def test_the_gms_ally_takes_a_called_order_and_keeps_its_secrets(called):
    await called.do("gm: /gm add name:Guide side:party hp:5 damage:7d7 special:`power Gaze: 1d6`")
    await called.do("gm: /gm add name:Spy side:party hidden:true hp:5")
    panel = await called.press("ann", called.tracker(), "Declare")
    assert "Spy" not in panel.options
    panel = await called.pick("ann", panel, "Guide")
    assert "Use" not in panel.buttons and "7d7" not in json.dumps(panel.controls)
    assert "Gaze" not in await called.refused("ann: /init declare who:Guide action:use item:G target:Orc 1")
    reply = await called.do("ann: /init declare who:party action:hold")
    assert "Guide" in reply and "Spy" not in reply


async def test_a_caller_with_no_figure_is_exported_and_erased(called):
    await called.do("gm: /init caller player:dan \n dan: /init declare who:Cuth action:hold")
    (file,) = (await called.do("dan: /privacy action:export")).message.attachments
    (fight,) = json.loads(await file.read())["fights"]
    assert fight["caller"] and [each["type"] for each in fight["events"]] == ["caller", "order"]
    await called.press("dan", await called.do("dan: /privacy action:delete"), "Delete my data")
    with closing(sqlite3.connect(called.database)) as connection:
        assert str(called.user("dan").id) not in "".join(connection.iterdump())
    await called.refused("dan: /init declare who:Pell action:hold")
    await called.do("gm: /init roll")
