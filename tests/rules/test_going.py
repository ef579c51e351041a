"""Keeping going, waking, `else` and plans."""

import pytest

from bot.engine.orders import waiting
from tests.support.engine_table import GM

CAST = """
    ann: /init join name:Able hp:20 weapon:long sword
    bob: /init join name:Cuth class:cleric level:3 hp:20 weapon:mace spells:Cure Light Wounds
    gm: /gm add name:Orc count:2 hd:1 hp:50 to_hit:0 morale:7
    gm: /gm add name:Chief hd:2 hp:50 to_hit:0
    gm: /gm add name:Shade hd:1 hp:5 to_hit:20 damage:1 hidden:true
    gm: /init begin surprised:none
"""
GOING = f"""{CAST}
    ann: /init declare action:attack target:Orc 1 rounds:5
    gm: /init roll
"""


def owing(table):
    return [each.name for each in waiting.owing(table.fight) if each.owner]


def told(table):
    return [each["text"].partition(": ")[2] for each in table.events("wake", "ann")]


def test_an_order_lasts_its_rounds_and_no_more(fight, table):
    fight(f"{CAST} ann: /init declare action:attack target:Orc 1 rounds:3 to_hit:2 note:Have at you")
    for left in (3, 2, 1):
        assert (table.figure("Able", "ann")["keeps_going"], owing(table)) == (left, ["Cuth"])
        fight("gm: /init roll")
    assert (owing(table), told(table)) == (["Able", "Cuth"], [])
    blows = table.events("attack", name="Able")
    assert [(bool(each["terms"]), "note" in each) for each in blows] == [(True, True), (False, False), (False, False)]
    assert "keeps_going" not in table.figure("Able", "bob")


def test_most_rounds_caps_an_order_even_after_it_is_given(fight, table):
    fight(f"""{GOING}
        gm: /gm settings most_rounds:2
        gm: /init roll
        refused ann: /init declare action:hold rounds:6
        refused ann: /init declare action:hold rounds:0
    """)
    assert owing(table) == ["Able", "Cuth"]


def test_a_charge_goes_on_as_a_plain_attack(fight, table):
    fight(f"{CAST} ann: /init declare action:charge target:Chief rounds:2 \n gm: /init roll \n gm: /init roll")
    assert [each["action"] for each in table.events("attack", name="Able")] == ["charge", "attack"]


@pytest.mark.parametrize(
    ("happening", "why"),
    [
        ("gm: /gm hp who:Able change:-10", "Able is badly hurt."),
        ("gm: /gm effect who:Able effect:drain 1", "Able went down."),
        ("gm: /gm hp who:Cuth change:=0", "Cuth went down."),
        ("gm: /gm condition who:Cuth name:fled", "Cuth has fled."),
        ("gm: /gm condition who:Cuth name:poisoned", "Cuth is poisoned."),
        ("gm: /gm condition who:Able name:dazzled to_hit:-1", "Able is dazzled."),
        ("gm: /gm reveal who:Shade", "Shade came into sight."),
        ("gm: /gm add name:Wolf hd:2", "Wolf came into sight."),
        ("gm: /gm condition who:Chief name:surrendered", "Chief surrendered."),
        ("dice */morale/*=6 \n gm: /gm morale who:Orc", "the morale of Orc broke."),
        ("gm: /init declare who:Shade action:attack target:Cuth \n gm: /init roll", "someone unseen attacked."),
        (
            "gm: /init declare who:Chief action:cast spell:Shield \n gm: /init roll",
            "Chief showed something new: Shield.",
        ),
        (
            "gm: /init edit who:Orc special:needs silver \n ann: /init edit to_hit:20 \n gm: /init roll",
            "Able hit Orc 1 and did no harm.",
        ),
        ("gm: /gm hp who:Orc, Chief change:=0", "there is no order that it can carry out."),
        ("gm: /init wake", "the GM asks for a new order."),
    ],
)
def test_a_figure_wakes_and_its_player_is_told_why(fight, table, happening, why):
    fight(f"{GOING} {happening}")
    (words,) = told(table)
    assert words.endswith(why)
    assert table.figure("Able", "ann")["keeps_going"] == 0


@pytest.mark.parametrize(
    "happening",
    [
        "gm: /gm hp who:Able change:-9",
        "gm: /gm hp who:Cuth change:-15",
        "gm: /gm hp who:Orc 1 change:=0",
        "gm: /gm condition who:Able name:keen to_hit:1",
        "gm: /gm condition who:Chief name:asleep",
        "gm: /gm add name:Wolf hd:2 hidden:true",
        "gm: /gm add name:Porter hd:1 side:party",
        "gm: /gm add name:Porter hd:1 side:party \n gm: /gm condition who:Porter name:bare ac:-2",
        "gm: /gm add name:Spy hd:1 side:party hidden:true \n gm: /gm hp who:Spy change:=0",
        "gm: /init declare who:Shade action:cast spell:Shield \n gm: /init roll",
        "dice */morale/*=6 \n gm: /gm morale who:Shade score:3",
    ],
)
def test_a_figure_sleeps_through_the_ordinary_and_the_unseen(fight, table, happening):
    fight(f"{GOING} {happening}")
    assert told(table) == [] and "Able" not in owing(table)


def test_only_the_first_sight_of_a_special_hit_wakes(fight, table):
    fight(f"""{CAST}
        gm: /init edit who:Chief to_hit:20 damage:1 special:`on hit: 1 fire`
        gm: /init standing who:Chief action:attack target:Cuth
        ann: /init declare action:attack target:Orc 1 rounds:5
        gm: /init roll
        ann: /init declare action:attack target:Orc 1 rounds:5
        gm: /init roll
    """)
    assert (told(table), owing(table)) == (["Chief showed something new: special attack."], ["Cuth"])


def test_the_gms_figure_wakes_only_when_it_has_no_order_and_in_secret(fight, table):
    fight(f"""{CAST}
        gm: /init declare who:Chief action:attack target:Able rounds:5
        gm: /init roll
        gm: /gm hp who:Chief change:=1
        count 0 wake
        gm: /gm hp who:party change:=0
        count 1 wake secret:true
    """)
    assert told(table) == []


def test_after_a_spell_it_needs_a_standing_order_or_a_tactic(fight, table):
    cure = "bob: /init declare action:cast spell:Cure Light Wounds target:Able rounds:3 \n gm: /init roll"
    fight(f"{CAST} {cure}")
    assert "Cuth" in owing(table)
    fight(f"bob: /init edit spells:any \n bob: /init tactics tactic:melee \n {cure}")
    assert "Cuth" not in owing(table)


@pytest.mark.parametrize("rules", ["weirth", "speed"])  # Under the third, the fallen are dead.
def test_a_line_answers_only_the_thing_that_it_is_about(fight, table):
    fight(f"""{CAST}
        cat: /init join name:Dane hp:9
        bob: /init plan when:a friend is down action:cast spell:Cure Light Wounds
        bob: /init declare action:attack target:Chief rounds:5
        gm: /init roll
        gm: /gm hp who:Able change:=0
    """)
    assert "Cuth" not in owing(table)
    fight("gm: /gm hp who:Dane change:=0")
    assert "Cuth" in owing(table)


def test_a_line_that_is_not_the_next_to_be_taken_answers_nothing(fight, table):
    fight(f"""{GOING}
        ann: /init plan when:I am engaged action:attack
        ann: /init plan when:I am badly hurt action:use item:healing potion
        gm: /gm hp who:Able change:=3
    """)
    assert told(table) == ["Able is badly hurt."]


def test_a_potion_that_is_not_enough_wakes_its_drinker(fight, table):
    fight(f"""{GOING}
        ann: /init plan when:I am badly hurt action:use item:healing potion
        gm: /gm hp who:Able change:=3
        count 0 wake
        gm: /init roll
        count 1 use name:Able
        count 1 wake
    """)


def test_a_cure_goes_to_whoever_lacks_most_and_the_blow_goes_on_after_it(fight, table):
    fight(f"""{CAST}
        cat: /init join name:Dane hp:30
        bob: /init plan when:a friend is hurt action:cast spell:Cure Light Wounds
        gm: /gm hp who:Able change:-2
        gm: /gm hp who:Dane change:-5
        bob: /init declare action:attack target:Chief rounds:3
        gm: /init roll
        gm: /init roll
        gm: /init roll
        expect effect round:2 name:Cuth target:Dane
        expect attack round:3 name:Cuth target:Chief
        shown (plan)
    """)


def test_the_blow_goes_on_with_its_own_weapon_after_a_line_with_another(fight, table):
    fight(f"""{GOING}
        ann: /init plan when:Chief is asleep action:attack weapon:club
        gm: /gm condition who:Chief name:asleep rounds:1
        gm: /init roll
        gm: /init roll
    """)
    blows = table.events("attack", name="Able")
    assert [each["weapon"] for each in blows] == ["long sword", "club", "long sword"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("i badly hurt", "I am badly hurt"),
        ("When I'm HURT.", "I am hurt"),
        ("friend under 5 HP", "a friend is under 5 hp"),
        ("an enemy is paralyzed", "an enemy is paralysed"),
        ("orc 2 engaged", "Orc 2 is engaged"),
        ("Orcs are down", "Orc is down"),
    ],
)
def test_a_when_is_read_as_people_type_it(weirth, table, typed, read):
    weirth(f"{CAST} ann: /init plan when:{typed} action:hold")
    assert table.figure("Able", "ann")["plan"] == [f"When {read}: hold"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("when:I am hrut action:hold", "Say who: I, a friend"),
        ("when:hurt action:hold", "Say who: I, a friend"),
        ("when:Shade is hurt action:hold", "Say who: I, a friend"),
        ("when:Orc 1, Chief down action:hold", "Say who: I, a friend"),
        ("when:an enemy is under 5 hp action:hold", "Only your own HP"),
        ("when:I am hurt action:attack target:Cuth", "never strikes a friend"),
        ("when:I am hurt action:other", "needs your word"),
        ("when:I am hurt action:shoot", "cannot be shot"),
        ("when:I am hurt action:cast", "Name the spell"),
    ],
)
def test_a_line_that_could_never_be_taken_is_refused_with_its_cause(weirth, table, line, cause):
    weirth(CAST)
    assert cause in table.refused(f"ann: /init plan {line}")
    assert table.figure("Able", "ann")["plan"] == []


def test_a_plan_has_five_lines_at_most(weirth, table):
    weirth(CAST + "\n".join(f"ann: /init plan when:I am under {number} hp action:hold" for number in range(1, 6)))
    assert "at most 5 lines" in table.refused("ann: /init plan when:I am hurt action:hold")


def test_else_takes_a_spell_past_the_fallen_and_the_sleeping(fight, table):
    fight(f"""{CAST}
        cat: /init join name:Mora class:magic-user
        cat: /init declare action:cast spell:Magic Missile target:Orc 1 else:Orc 2, Chief
        gm: /gm hp who:Orc 1 change:=0
        gm: /gm condition who:Orc 2 name:asleep
        gm: /init roll
        expect effect name:Mora target:Chief
    """)


@pytest.mark.parametrize(
    "order",
    ["hold else:Chief", "attack target:Orc 1 else:Cuth", "use item:healing potion target:Cuth else:Chief"],
)
def test_else_is_refused_where_it_would_do_nothing(fight, table, order):
    fight(CAST)
    assert table.refused(f"ann: /init declare action:{order}").startswith("❌ else ")


def test_no_round_rolls_by_itself_at_a_table_that_rolls_its_own_attacks(play, table):
    play(f"""gm: /init start attacks:players
        {CAST}
        gm: /gm remove who:Shade, Cuth
        gm: /gm settings tactics:melee
        ann: /init declare action:attack target:Chief rounds:3
    """)
    while table.fight.stop:
        play("gm: /init next")
    assert (table.fight.round, waiting.ready(table.fight, [GM.user])) == (2, True)
