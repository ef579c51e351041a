"""Penalties to hit, and missiles, under the weapon speed rules. Every d20 here is a 1."""


def penalties(speed, table, score, cases):
    """The penalty that each (stats, order) comes to on this score."""
    joins = "\n".join(f"ann: /init join name:F{place} {stats}" for place, (stats, _) in enumerate(cases))
    orders = "\n".join(
        f"ann: /init declare who:F{place} target:Orc action:{order}" for place, (_, order) in enumerate(cases)
    )
    speed(f"""{joins}
        gm: /gm add name:Orc
        dice 1/initiative/party={score}
        gm: /init begin
        {orders}
        gm: /init roll
    """)
    return [each["total"] - 1 for each in table.events("attack")]


def test_a_score_under_the_weapons_speed_is_minus_4_and_equal_is_not(speed, table):
    cases = [("weapon:trident", "attack"), ("weapon:mace", "attack"), ("weapon:lance", "attack")]
    assert penalties(speed, table, 7, cases) == [0, 0, -4]


def test_drawing_is_the_worse_of_4_and_the_speed_in_place_of_the_slow_penalty(speed, table):
    cases = [
        ("weapon:mace", "attack weapon:dagger"),
        ("weapon:dagger", "attack weapon:mace"),
        ("weapon:mace", "attack weapon:mace"),
        ("weapon:halberd", "attack weapon:halberd thrust"),
    ]
    assert penalties(speed, table, 2, cases) == [-4, -7, -4, -4]


def test_changing_a_halberds_grip_is_no_draw_but_a_quick_weapon_costs_4_on_any_score(speed, table):
    cases = [("weapon:halberd", "attack weapon:halberd thrust"), ("weapon:halberd", "attack weapon:dagger")]
    assert penalties(speed, table, 12, cases) == [0, -4]


def test_encumbrance_adds_to_the_other_penalties(speed, table):
    orders = ["attack", "attack weapon:mace", "grapple"]
    cases = [("encumbered:true weapon:lance", order) for order in orders]
    assert penalties(speed, table, 3, cases) == [-8, -11, -4]


def test_a_grapple_has_speed_3(speed, table):
    assert penalties(speed, table, 2, [("weapon:fist", "grapple")]) == [-4]


def test_a_drawn_weapon_is_in_hand_next_round_and_a_heavy_one_never_tires(speed):
    speed("""
        ann: /init join name:Able weapon:dagger
        gm: /gm add name:Orc
        dice 1/initiative/party=12, 2/initiative/party=10
        gm: /init begin
        ann: /init declare action:attack target:Orc weapon:two-handed sword
        replied −10
        gm: /init roll
        gm: /init roll
        expect attack round:2 weapon:two-handed sword total:1
    """)


def test_a_missile_fires_once_at_the_figure_named_whether_shot_or_aimed(speed):
    speed("""
        ann: /init join name:Pell weapon:dart
        bob: /init join name:Robin weapon:long bow
        gm: /gm add name:Goblin count:3
        dice 1/initiative/party=3
        gm: /init begin
        ann: /init declare action:shoot target:Goblin 3
        bob: /init declare action:aim target:Goblin 3
        gm: /init roll
        count 2 attack
        count 2 attack target:Goblin 3 total:1 segment:null
    """)
