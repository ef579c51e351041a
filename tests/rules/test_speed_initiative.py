"""Sides' scores, who rolls them, and the order that follows."""


def rollers(table, side):
    return [each["roller"] for each in table.events("initiative", name=side)]


def test_there_is_no_surprise_or_cover_and_scores_come_before_orders(speed, table):
    speed("""
        ann: /init join name:Able shield:true
        bob: /init join name:Blake
        gm: /gm add name:Orc
        refused gm: /init begin surprised:foes
        dice 1/initiative/party=12
        gm: /init begin
        count 0 surprise
        expect initiative round:1 name:party roller:Able score:12
        expect initiative round:1 name:foes roller:Orc score:1
        refused ann: /init cover ally:Blake
    """)
    assert table.rolled["1/initiative/party"] == 12


def test_the_rollers_dex_and_bonus_are_added_and_the_score_is_not_clamped(speed, table):
    modifiers = {2: -3, 3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3, 19: 3}
    adds = "\n".join(f"gm: /gm add name:F{dex} side:S{dex} dex:{dex}" for dex in modifiers)
    speed(f"""{adds}
        ann: /init join name:Able dex:18 init_bonus:2 encumbered:true armor:heavy
        dice 1/initiative/party=12
        gm: /init begin
    """)
    scores = {each["name"]: each["score"] for each in table.events("initiative")}
    assert scores == {"party": 17} | {f"S{dex}": 1 + value for dex, value in modifiers.items()}


def test_the_roll_passes_from_the_point_man_one_seat_a_player_skipping_the_fallen(speed, table):
    speed("""
        ann: /init join name:Able
        ann: /init join name:Squire
        bob: /init join name:Blake
        gm: /gm add name:Porter side:party
        cat: /init join name:Cole
        gm: /gm add name:Orc count:3
        gm: /init begin first:Blake
        gm: /init roll
        gm: /init roll
        gm: /gm hp who:Blake change:=0
        gm: /init roll
    """)
    assert rollers(table, "party") == ["Blake", "Cole", "Able", "Cole"]
    assert rollers(table, "foes") == ["Orc 1", "Orc 2", "Orc 3", "Orc 1"]


def test_with_no_seated_figure_standing_every_figure_has_a_seat(speed, table):
    speed("""
        ann: /init join name:Able
        ann: /init join name:Squire
        gm: /gm add name:Porter side:party
        gm: /gm add name:Orc
        gm: /init begin
        gm: /gm hp who:Able change:=0
        gm: /init roll
        gm: /init roll
    """)
    assert rollers(table, "party") == ["Able", "Squire", "Porter"]


def test_the_highest_side_goes_first_from_its_roller_and_the_dropped_lose_their_action(speed, table):
    speed("""
        gm: /gm add name:Orc count:2 hp:1
        ann: /init join name:Able
        bob: /init join name:Blake to_hit:20
        cat: /init join name:Cole
        dice 1/initiative/party=8, 1/initiative/foes=7
        gm: /init begin first:Blake
        gm: /init declare who:party action:attack target:Orc 1
        gm: /init declare who:Orc action:attack target:Able
        gm: /init roll
    """)
    assert [each["name"] for each in table.events("attack")] == ["Blake", "Cole", "Able", "Orc 2"]


def test_tied_sides_go_in_joining_order_and_all_who_stood_still_act(speed):
    speed("""
        gm: /gm add name:Orc count:2 hp:9 to_hit:20
        ann: /init join name:Able hp:1 to_hit:20
        bob: /init join name:Blake hp:1
        gm: /gm add name:Wolf side:beasts to_hit:20
        gm: /gm add name:Slug side:vermin hp:1
        dice 1/initiative/party=5, 1/initiative/foes=5, 1/initiative/beasts=9
        gm: /init begin
        gm: /init declare who:Wolf action:attack target:Blake
        gm: /init declare who:Orc 1 action:attack target:Able
        gm: /init declare who:Orc 2 action:other note:howls
        gm: /init declare who:party action:attack target:Slug
        gm: /init declare who:Slug action:attack target:Wolf
        gm: /init roll
        restart
        gm: /init next
        expect down name:Able
        expect attack name:Able total:21
        count 0 attack name:Blake
        count 0 attack name:Slug
    """)


def test_a_new_side_rolls_at_once_before_the_roll_and_next_round_after_it(speed):
    speed("""
        ann: /init join name:Mora
        gm: /gm add name:Orc
        gm: /init begin
        dice 1/initiative/beasts=11
        gm: /gm add name:Wolf side:beasts
        gm: /gm add name:Imp dex:18
        count 1 initiative name:beasts score:11
        count 1 initiative name:foes
        ann: /init declare action:cast spell:Sleep
        gm: /init declare who:Wolf action:attack target:Mora
        gm: /init roll
        expect attack round:1 name:Wolf
        gm: /gm add name:Ghost side:spirits
        gm: /init next
        count 0 initiative round:1 name:spirits
        count 1 initiative round:2 name:spirits
    """)
