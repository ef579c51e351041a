"""`firstswing verify` on a fight with effects: a true log passes, and one with any number changed fails."""

import json

import pytest

from bot.audit.verify import verify_log
from bot.dice.keyed import keyed_dice

FIGHT = """
    ann: /init join name:Cuth class:cleric level:9 hp:900
    bob: /init join name:Sly class:thief level:13 str:18 hp:900 weapon:dagger +1
    cat: /init join name:Able hp:900 to_hit:30 attacks:2 weapon:dagger
    gm: /gm add name:Ogre count:2 hp:900 ac:[0] saves:1 special:resists edged, fire morale:7
    gm: /gm add name:Rat hp:7
    gm: /gm add name:Bones count:2 special:undead
    gm: /gm add name:Ghost hidden:true hp:900
    gm: /init begin surprised:none
    gm: /gm effect who:Ghost effect:2d6
    gm: /gm effect who:Ogre effect:9d6 fire, save breath half
    gm: /gm effect who:Ogre 2 effect:held for 2d4+2 rounds
    gm: /gm effect who:Rat effect:asleep
    gm: /gm effect who:Ogre 1 effect:heal 1d4
    ann: /init declare action:turn
    bob: /init declare action:backstab target:Ogre 2
    gm: /init declare who:Able action:attack target:Ghost, Rat
    gm: /init declare who:Ghost action:use item:curse target:party effect:2d6 cold, save spells half, up to 3
    gm: /init declare who:Ogre 1 action:use item:flaming oil target:Sly
    gm: /init roll
"""
# The first event of a type that has a field, and the field to change.
CHANGES = [
    ("effect_roll", "total", "total"),
    ("effect_roll", "total", "faces"),
    *[("effect", "halved", field) for field in ("damage", "rolled", "halved", "saved")],
    ("effect", "last_round", "last_round"),
    ("effect", "healed", "healed"),
    ("turning", "faces", "faces"),
    ("turning", "faces", "levels"),
    ("save", "die", "die"),
    ("save", "die", "total"),
    ("save", "against", "saved"),
    *[("attack", "defence", field) for field in ("damage", "faces", "multiplier", "damage_terms", "defence", "hit")],
    ("attack", "slain", "slain"),
]


@pytest.fixture(params=["gm", "ann"])
def log(fight, table, request):
    table.dice = keyed_dice(table.seed)
    fight(FIGHT)
    return json.loads(table.logs(table.viewer(request.param))["json"])


def faults(log):
    return verify_log(json.dumps(log).encode()).faults


def changed(value):
    match value:
        case bool():
            return not value
        case int():
            return value + 5
        case [first, *rest]:
            return [changed(first), *rest]
        case dict():
            return value | {"value": value["value"] + 5}
    return None


def test_a_true_log_passes_and_a_changed_number_fails(log):
    assert faults(log) == []
    for kind, having, field in CHANGES:
        event = next(each for each in log["events"] if each["type"] == kind and having in each)
        was, event[field] = event[field], changed(event[field])
        if field == "slain":
            event["damage"] += 1
        assert faults(log), (kind, field)
        event[field] = was


@pytest.mark.parametrize("log", ["gm"], indirect=True)
@pytest.mark.parametrize("kind", ["effect/GM", "rounds/GM", "turn/Cuth"])
def test_true_dice_from_further_on_in_the_count_fail(log, table, kind):
    event = [each for each in log["events"] if each["dice"] and f"/{kind}/" in each["dice"][0]["key"]][-1]
    for die in event["dice"]:
        # One with the same face, so that only its key is wrong.
        keys = (f"1/{kind}/{number}" for number in range(100, 999))
        used = {each["key"] for each in event["dice"]}
        die["key"] = next(key for key in keys if key not in used and table.dice(key, die["sides"]) == die["face"])
    assert any("not numbered from" in fault for fault in faults(log))


def test_a_hidden_casters_name_is_in_nothing_that_a_player_has(fight, table):
    table.dice = keyed_dice(table.seed)
    fight(f"{FIGHT}\n secret Ghost\n secret curse\n shown Someone unseen")


def test_a_fends_damage_is_held_to_its_defence(weirth, table):
    table.dice = keyed_dice(table.seed)
    weirth("""
        ann: /init join name:Able to_hit:30 weapon:spear
        gm: /gm add name:Ogre hp:9 special:resists edged
        gm: /init begin surprised:none
        ann: /fend targets:Ogre
        gm: /init roll
    """)
    log = json.loads(table.logs(table.viewer("gm"))["json"])
    assert faults(log) == []
    next(each for each in log["events"] if each["type"] == "fend")["damage"] = 2
    assert faults(log)


TURNING = """
    ann: /init join name:Cuth class:cleric level:4
    gm: /gm add name:Bones count:3 hd:1 special:undead
    gm: /gm add name:Ghoul count:3 hd:2 special:undead 3
    gm: /gm add name:Lich hd:9 special:undead
    gm: /gm add name:Rat hd:1
    gm: /init begin surprised:none
    ann: /init declare action:turn
    gm: /init roll
"""
TURNING_FORGERIES = {
    "a living one": lambda events, taken: taken[0].update(target="Rat"),
    "too high a rank": lambda events, taken: taken[-1].update(target="Lich"),
    "only turned": lambda events, taken: taken[0].update(dies=None, condition="fled", cause="turned"),
    "one fewer": lambda events, taken: events.remove(taken[-1]),
    "one more": lambda events, taken: events.insert(events.index(taken[-1]), taken[-1] | {"target": "Ghoul 3"}),
    "not the lowest": lambda events, taken: taken[0].update(taken[-1] | {"target": "Ghoul 3"}),
}


def seeded_with(table, keys, total):
    """Take a seed whose d6s under these keys come to this."""
    table.seed = next(str(it) for it in range(999) if sum(keyed_dice(str(it))(key, 6) for key in keys) == total)
    table.dice = keyed_dice(table.seed)


@pytest.mark.parametrize("forgery", TURNING_FORGERIES)
def test_a_turning_is_held_to_its_dice(weirth, table, forgery):
    seeded_with(table, ["1/turn/Cuth/3", "1/turn/Cuth/4"], 6)
    weirth(TURNING)
    log = json.loads(table.logs(table.viewer("gm"))["json"])
    taken = [each for each in log["events"] if each["type"] == "effect"]
    assert [each["target"] for each in taken] == ["Bones 1", "Bones 2", "Bones 3", "Ghoul 1"] and faults(log) == []
    TURNING_FORGERIES[forgery](log["events"], taken)
    assert faults(log) == ["Round 1: those whom Cuth turned do not follow from the dice."]


def test_a_players_copy_of_a_turning_has_no_more_figures_than_levels(weirth, table):
    seeded_with(table, ["1/turn/Cuth/3", "1/turn/Cuth/4"], 3)
    weirth(TURNING)
    log = json.loads(table.logs(table.viewer("ann"))["json"])
    assert faults(log) == []
    place, taken = next(each for each in enumerate(log["events"]) if each[1]["type"] == "effect")
    log["events"].insert(place, taken | {"target": "Ghoul 1"})
    assert faults(log)


@pytest.mark.parametrize(
    ("user", "kind", "change"),
    [
        ("gm", "attack", {"damage": 9}),
        ("ann", "effect", {"condition": "dazed"}),
        ("ann", "down", {"name": "Able"}),
    ],
)
def test_one_who_is_slain_was_asleep_and_loses_the_hp_that_it_had(fight, table, user, kind, change):
    table.dice = keyed_dice(table.seed)
    fight("""
        ann: /init join name:Able weapon:dagger
        gm: /gm add name:Rat hp:9
        gm: /init begin surprised:none
        gm: /gm effect who:Rat effect:2, asleep
        ann: /init declare action:attack target:Rat
        gm: /init roll
        expect attack damage:7
    """)
    log = json.loads(table.logs(table.viewer(user))["json"])
    assert faults(log) == []
    next(each for each in log["events"] if each["type"] == kind).update(change)
    assert faults(log) == ["Round 1: the slaying of Rat does not follow from what came before."]
