"""Where the rules meet the service or Discord. The rules themselves are tested in tests/rules."""


async def test_a_fight_keeps_the_values_that_it_started_with(play):
    await play("""
        mod: /campaign settings surprise_on:4
        gm: /init start
        mod: /campaign settings surprise_on:1
        ann: /init join name:Able
        gm: /gm add name:Orc
        dice 0/surprise/party=4
        gm: /init begin
        expect surprise side:party surprised:true
    """)


async def test_surprise_on_is_read_for_one_side(play):
    await play("""
        gm: /init start
        ann: /init join name:Able
        gm: /gm add name:Orc
        dice 0/surprise/party=4, 0/surprise/foes=4
        gm: /init begin surprise_on:party 4
        expect surprise side:party surprised:true
        expect surprise side:foes surprised:false
    """)


async def test_replies_carry_the_numbers_and_the_engines_advice(play):
    await play("""
        gm: /init start auto_roll:false
        gm: /gm settings ac_base:20
        ann: /init join name:Able ac:4
        replied 4 [16]
        bob: /init join name:Blake
        gm: /gm add name:Orc hp:9 ac:5
        replied 5 [15]
        gm: /gm hp who:Orc change:+50
        replied Healing stops at the maximum
        gm: /init begin surprised:none
        gm: /gm condition who:Orc name:stunned rounds:1
        replied Orc: stunned (cannot act, until the end of round 1)
        ann: /init declare action:attack target:Blake
        replied Blake is an ally
        ann: /init standing action:attack target:Blake
        replied Able attacks Blake
        replied Blake is an ally
    """)


async def test_the_hidden_and_the_gms_orders_are_in_no_suggestion_or_message(play):
    await play("""
        gm: /init start auto_roll:false
        ann: /init join name:Able
        gm: /gm add name:Orc
        gm: /gm add name:Ghost side:spirits hidden:true
        gm: /init begin surprised:none
        gm: /init declare who:Ghost action:attack target:Able
        gm: /init roll
        gm: /init declare who:Orc action:other note:zugzwang
        secret Ghost
        secret spirits
        secret zugzwang
    """)


async def test_each_classs_version_of_a_spell_is_suggested(table):
    await table.do("gm: /init start")
    found = await table.suggestions("gm", "init declare", "spell", "hold pe")
    assert [name[: name.index(")") + 1] for name in found] == ["Hold Person (cleric)", "Hold Person (magic-user)"]
