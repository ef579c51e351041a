"""The book's abilities through the bot: offers, eyes, stops, and the lists of kinds."""

START = "gm: /init start rules:bx auto_roll:false \n ann: /init join name:Able class:fighter hp:60 weapon:long sword"


async def test_daylight_is_offered_and_one_press_turns_it_on_for_the_group(table):
    await table.do(START)
    reply = await table.do("gm: /gm add name:Goblin count:2")
    assert "Daylight: dazzled (−1 to hit)" in reply
    reply = await table.press("gm", reply, "Turn on: Daylight")
    assert "Daylight is on for Goblin 1, 2" in reply and "King: adds Goblin King" in reply and "Daylight:" not in reply
    await table.do("gm: /init begin surprised:none \n gm: /init declare who:Goblin action:attack target:Able")
    await table.do("gm: /init roll")
    assert [each["total"] for each in await table.events("attack")] == [0, 0]


async def test_an_offered_leader_joins_in_hiding_with_its_followers_and_an_undo_offers_it_again(table):
    await table.do(START)
    await table.press("gm", await table.do("gm: /gm add name:Goblin count:2 hidden:true"), "Turn on: King")
    assert (await table.figure("Goblin King"))["hidden"] and "Goblin" not in table.shown()
    assert "King: adds" not in await table.do("gm: /init card who:Goblin")
    await table.do("gm: /gm undo")
    assert "King: adds Goblin King" in await table.do("gm: /init card who:Goblin")


async def test_a_dragons_spells_are_rolled_in_secret(table):
    await table.do(START)
    await table.press("gm", await table.do("gm: /gm add name:White Dragon"), "Turn on: Spells")
    assert (await table.figure("White Dragon"))["spells"] == "Charm Person x3"
    assert "Charm" not in table.shown() + await table.log_text("ann")


async def test_declare_asks_about_eyes_only_once_a_gaze_has_been_seen(table):
    await table.do(f"{START} \n gm: /gm add name:Basilisk \n gm: /init begin surprised:none")
    assert "Eyes" not in await table.press("ann", table.tracker(), "Declare")
    table.faces |= {"1/save/Able/1": 20, "2/chance/Basilisk/1": 6}
    await table.do("ann: /init declare action:attack target:Basilisk \n gm: /init roll")
    assert "Basilisk: gaze, on Able" in table.shown()
    panel = await table.press("ann", table.tracker(), "Declare")
    assert "Eyes: averted" in panel
    assert "Eyes: on a mirror" in await table.press("ann", panel, "Use a mirror")
    await table.do("gm: /init roll")
    (blow,) = await table.events("attack", round=2)
    assert blow["terms"] == [{"value": -1, "label": "mirror"}] and not await table.events("save", round=2)


async def test_a_stop_tells_the_gm_alone_what_to_decide_of_a_monster_and_continue_gives_the_usual_answer(table):
    await table.do(f"{START} armor:heavy \n gm: /gm add name:Rust Monster \n gm: /init begin surprised:none")
    table.faces["1/attack/Rust Monster/1"] = 20
    await table.do("gm: /init declare who:Rust Monster action:attack target:Able \n gm: /init roll")
    assert "To decide: What rusts?" in await table.do("gm: /init status")
    assert "What rusts" not in table.shown()
    await table.do("gm: /init next")
    assert (await table.figure("Able"))["ac"] == 10


async def test_the_bestiary_and_the_rules_give_each_abilitys_kind(table):
    for line in ("gm: /bestiary show name:Treant", "gm: /rules topic:treants"):
        reply = await table.do(line)
        assert "Asked: power Animate trees" in reply and "Offered: offer Forest" in reply
    assert "Played: on hits 1 and 2: 2d8" in await table.do("gm: /bestiary show name:Owlbear")
    assert "Knock: magic-user 2 · colour" in await table.do("gm: /rules topic:spells")


async def test_slow_poison_outlasts_the_fight_and_a_rest(table):
    await table.do(
        "ann: /character save name:Able hp:20 \n gm: /init start auto_roll:false \n ann: /init join name:Able"
    )
    await table.do("gm: /gm effect who:Able effect:poisoned for 2 rounds, then dies")
    await table.end()
    await table.do("ann: /character rest name:Able \n gm: /init start party:true auto_roll:false")
    await table.do("gm: /gm add name:Brute hd:1 \n gm: /init begin surprised:none \n gm: /init roll")
    assert (await table.figure("Able"))["conditions"] == ["poisoned"]
    await table.do("gm: /init roll")
    assert (await table.figure("Able"))["dead"]
