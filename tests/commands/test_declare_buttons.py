import pytest

FIGHT = """
gm: /init start auto_roll:false
ann: /init join name:Brand level:3 hp:20 weapon:spear
bob: /init join name:Mora hp:20 weapon:sling
gm: /gm add name:Goblin count:3 hp:9
gm: /init begin surprised:none
"""


@pytest.fixture
async def fight(table):
    await table.do(FIGHT)
    return table


async def declare(table, user):
    return await table.press(user, table.tracker(), "Declare")


async def pick_spell(table, user, panel, spell):
    while spell not in panel.options:
        panel = await table.press(user, panel, "More")
    return await table.pick(user, panel, spell)


async def test_an_attack_is_given_in_three_presses(fight):
    targets = await fight.press("ann", await declare(fight, "ann"), "Attack")
    assert targets.options == ["Goblin 1", "Goblin 2", "Goblin 3", "Mora"]
    reply = await fight.pick("ann", targets, "Goblin 2")
    assert reply.private and "Brand attacks Goblin 2 (spear)" in reply
    await fight.do("gm: /init roll")
    assert await fight.events("attack", name="Brand", target="Goblin 2")


async def test_only_what_the_weapon_allows_is_offered(fight):
    panel = await declare(fight, "bob")
    assert panel.buttons[:10] == ["Shoot", "Aim", "Grapple", "Cast", "Use", "Move", "Withdraw", "Flee", "Hold", "Other"]
    with_staff = await fight.pick("bob", panel, "staff")
    assert with_staff.buttons[:3] == ["Attack", "Fend", "Grapple"]
    reply = await fight.pick("bob", await fight.press("bob", with_staff, "Fend"), "Goblin 3")
    assert "Mora fends Goblin 3 (staff)" in reply


async def test_a_fend_offers_as_many_picks_as_the_level_allows(fight):
    foes = await fight.press("ann", await declare(fight, "ann"), "Fend")
    assert foes.controls[0]["max_values"] == 2
    assert "Brand fends Goblin 1 and Goblin 3" in await fight.pick("ann", foes, "Goblin 1", "Goblin 3")


async def test_a_volley_is_offered_groups_and_sides(fight):
    arcs = await fight.press("bob", await declare(fight, "bob"), "Shoot")
    assert arcs.options == ["Goblin", "Brand", "foes (the whole side)"]
    assert "Mora shoots at foes (sling)" in await fight.pick("bob", arcs, "foes (the whole side)")


async def test_a_spell_is_picked_from_a_later_list(fight):
    spells = await fight.press("bob", await declare(fight, "bob"), "Cast")
    assert "Web" not in spells.options
    targets = await pick_spell(fight, "bob", spells, "Web")
    reply = await fight.pick("bob", targets, "Goblin (all 3)")
    assert "Mora casts Web on Goblin" in reply and "2 segments to cast" in reply


async def test_an_unlisted_spell_is_typed_into_a_form(fight):
    spells = await fight.press("bob", await declare(fight, "bob"), "Cast")
    form = await fight.press("bob", spells, "Another spell…")
    refusal = await fight.submit("bob", form, spell="Zorbo's Zap", casting_time="two", note="at the ceiling")
    assert refusal.refused and "not a casting time" in refusal and "You wrote: at the ceiling" in refusal
    form = await fight.press("bob", spells, "Another spell…")
    reply = await fight.submit("bob", form, spell="Zorbo's Zap", casting_time="4", note="at the ceiling")
    assert "Mora casts Zorbo's Zap: “at the ceiling”" in reply and "4 segments" in reply


async def test_buttons_and_an_open_form_work_after_a_restart(fight):
    panel = await declare(fight, "ann")
    await fight.restart()
    form = await fight.press("ann", panel, "Move")
    await fight.restart()
    assert "Brand moves: “to the door”" in await fight.submit("ann", form, note="to the door")
    assert "Round 1 · Mora" in await fight.press("bob", fight.tracker(), "Declare")


async def test_a_note_is_added_to_a_picked_order(fight):
    held = await fight.press("ann", await declare(fight, "ann"), "Hold")
    await fight.submit("ann", await fight.press("ann", held, "Add a note"), note="catches his breath")
    assert "catches his breath" not in fight.shown()
    await fight.do("gm: /init roll")
    assert "Brand holds · “catches his breath”" in fight.shown()


async def test_the_gm_orders_a_whole_group_without_seeing_players_orders(fight):
    await fight.do("ann: /init declare action:move note:behind the altar")
    who = await declare(fight, "gm")
    assert who.options[:2] == ["Goblin (all 3)", "Goblin 1"] and "altar" not in str(who.controls)
    targets = await fight.press("gm", await fight.pick("gm", who, "Goblin (all 3)"), "Attack")
    reply = await fight.pick("gm", targets, "party (the whole side)")
    assert "Goblin 2 attacks Mora" in reply and "Goblin 3 attacks Brand" in reply


async def test_a_player_with_two_figures_is_asked_which(fight):
    await fight.do("ann: /init join name:Hound")
    assert (await declare(fight, "ann")).options == ["Brand", "Hound"]


async def test_same_as_last_round_is_one_press_and_follows_a_fallen_target(fight):
    assert "Same as last round" not in (await declare(fight, "ann")).buttons
    await fight.do("ann: /init declare action:attack target:Goblin 1 \n gm: /init roll")
    panel = await declare(fight, "ann")
    await fight.do("gm: /gm hp who:Goblin 1 change:=0")
    assert "Brand attacks Goblin 2 (spear)" in await fight.press("ann", panel, "Same as last round")


async def test_a_tired_arm_is_not_offered_its_heavy_weapon(fight):
    await fight.do("ann: /init declare action:attack target:Goblin 1 weapon:two-handed sword \n gm: /init roll")
    assert not {"Attack", "Fend", "Same as last round"} & set((await declare(fight, "ann")).buttons)


async def test_the_free_action_offers_only_short_spells_and_nothing_to_the_surprised(table):
    await table.do(FIGHT.replace("surprised:none", "surprised:foes, Brand"))
    assert "Brand is surprised" in await declare(table, "ann")
    spells = await table.press("bob", await declare(table, "bob"), "Cast")
    assert "Fireball" in spells.options and not {"Bless", "Silence"} & set(spells.options)


async def test_the_speed_rules_offer_one_way_to_shoot_and_any_number_of_foes(table):
    await table.do(FIGHT.replace("start", "start rules:speed"))
    assert "Aim" not in (await declare(table, "bob")).buttons
    foes = await table.press("ann", await declare(table, "ann"), "Fend")
    reply = await table.pick("ann", foes, "Goblin (all 3)")
    assert "Brand fends Goblin 1, Goblin 2 and Goblin 3" in reply and "−4 to hit (slow weapon)" in reply


async def test_a_target_deep_in_a_horde_is_reached_by_paging(fight):
    await fight.do("gm: /gm add name:Rat count:60 hp:1")
    targets = await fight.press("ann", await fight.press("ann", fight.tracker(), "Declare"), "Attack")
    for _ in range(2):
        targets = await fight.press("ann", targets, "More")
    assert "Brand attacks Rat 60" in await fight.pick("ann", targets, "Rat 60")


async def test_a_stale_button_or_form_changes_nothing(fight):
    call, form = fight.posts()[-1], await fight.press("ann", await declare(fight, "ann"), "Other")
    await fight.do("gm: /init roll")
    before = await fight.log()
    pressed, sent = await fight.press("ann", call, "Declare"), await fight.submit("ann", form, note="pulls the lever")
    assert pressed.refused and "That was for round 1" in pressed
    assert sent.refused and "You wrote: pulls the lever" in sent
    assert await fight.log() == before


async def test_a_list_is_drawn_anew_under_the_refusal_of_its_pick(fight):
    foes = await fight.press("ann", await declare(fight, "ann"), "Attack")
    await fight.do("gm: /gm condition who:Brand name:held")
    first = await fight.pick("ann", foes, "Goblin 1")
    second = await fight.pick("ann", first, "Goblin 1")
    assert second.refused and second.message.id == foes.message.id and second.text == first.text
    assert second.text.endswith(foes.text) and (second.options, second.buttons) == (foes.options, foes.buttons)
    await fight.do("gm: /gm undo")
    assert "✅ Round 1: Brand attacks Goblin 1" in await fight.pick("ann", second, "Goblin 1")


async def test_a_button_of_an_ended_fight_does_not_reach_the_next(fight):
    call = fight.posts()[-1]
    await fight.end()
    await fight.do(FIGHT)
    assert "a fight that has ended" in await fight.press("ann", call, "Declare")


async def test_an_onlooker_is_told_to_join(fight):
    reply = await declare(fight, "eve")
    assert reply.refused and "/init join" in reply


async def test_only_the_gm_continues_and_only_once(fight):
    await fight.do("bob: /init declare action:cast spell:Enlarge target:Goblin")
    assert "Mora casts Enlarge on Goblin" in await fight.do("gm: /init roll")
    stop = fight.posts()[-1]
    assert "⚖️ Mora casts Enlarge on Goblin" in fight.last_post()
    assert "Only the GM" in await fight.press("ann", stop, "Continue")
    assert not (await fight.press("gm", stop, "Continue")).refused
    assert (await fight.press("gm", stop, "Continue")).refused
    assert "Round 2 · Orders" in fight.last_post()


async def test_several_figures_are_picked_at_once_and_back_retraces_each_step(fight):
    actions = await fight.pick("gm", await declare(fight, "gm"), "Goblin 1", "Goblin 3")
    spells = await fight.press("gm", actions, "Cast")
    panel = await pick_spell(fight, "gm", spells, "Fireball")
    for question in ("Which spell?", "Pick an action", "Whose order?"):
        panel = await fight.press("gm", panel, "Back")
        assert question in panel
    actions = await fight.pick("gm", panel, "Goblin 1", "Goblin 3")
    reply = await fight.pick("gm", await fight.press("gm", actions, "Attack"), "Mora")
    assert "Goblin 1 attacks Mora" in reply and "Goblin 3 attacks Mora" in reply and "Goblin 2 attacks" not in reply
    assert "Back" not in (await declare(fight, "ann")).buttons


async def test_a_missing_action_is_explained(fight):
    panel = await declare(fight, "bob")
    assert (
        "No attack or charge: Mora's sling is no melee weapon." in panel
        and "No fend: Mora's sling has no reach" in panel
    )


async def test_weapons_that_it_has_used_come_first_each_with_its_cost(table):
    await table.do(FIGHT.replace("start", "start rules:speed"))
    for weapon in ("sling", "war hammer"):
        await table.do(f"ann: /init declare action:hold weapon:{weapon} \n gm: /init roll")
    (menu,) = [item for item in (await declare(table, "ann")).controls if "options" in item]
    assert [(each["label"], each["description"].rpartition(" · ")[0]) for each in menu["options"][:4]] == [
        ("war hammer", "in hand · −4 to hit (slow weapon)"),
        ("spear", "carried · −7 to hit (drawing)"),
        ("sling", "carried · −4 to hit (drawing)"),
        ("fist", "−4 to hit (drawing)"),
    ]


@pytest.mark.parametrize("action", ["Other", "Move"])
async def test_a_note_is_added_to_the_words_that_an_order_has(fight, action):
    given = await fight.submit("ann", await fight.press("ann", await declare(fight, "ann"), action), note="the lever")
    reply = await fight.submit("ann", await fight.press("ann", given, "Add a note"), note="quietly")
    assert "“the lever — quietly”" in reply and "will be public" in reply


async def weapons_offered(table, user, panel):
    """Every page of the list, and what autocomplete has."""
    first, listed = panel.options, list(panel.options)
    while (panel := await table.press(user, panel, "More weapons")).options != first:
        listed += panel.options
    typed = [name for text in ("doom", "+") for name in await table.suggestions(user, "init declare", "weapon", text)]
    return [{name for name in names if name == "Doomblade" or "+" in name} for names in (listed, typed)]


async def test_a_player_is_not_offered_the_weapons_that_only_the_gm_knows_of(fight):
    await fight.do("""
        gm: /gm weapon name:Doomblade damage:3d4 speed:9 length:4
        gm: /gm add name:Lurker hp:9 weapon:dagger +3 hidden:true
        gm: /init declare who:Goblin 1 action:attack target:Brand weapon:club +2
    """)
    assert await weapons_offered(fight, "ann", await declare(fight, "ann")) == [set(), set()]
    gms = await fight.pick("gm", await declare(fight, "gm"), "Goblin 2")
    assert await weapons_offered(fight, "gm", gms) == [{"Doomblade", "dagger +3", "club +2"}] * 2
    await fight.do("bob: /init edit weapon:Doomblade")
    assert await weapons_offered(fight, "ann", await declare(fight, "ann")) == [{"Doomblade"}] * 2
