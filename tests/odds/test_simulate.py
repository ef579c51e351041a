"""The simulator against chances worked out by hand, and what figures do with their spells."""

from functools import cache

import pytest

from bot.engine.commands.edit import SetField
from bot.engine.commands.roster import Add
from bot.engine.commands.rounds import Begin
from bot.engine.commands.sheet import Sheet
from bot.engine.events.deeds import ItemUsed, SpellCast, Turning
from bot.engine.state import Condition
from bot.engine.state.fight import Opening
from bot.odds.prepare import Setup, change, prepare
from bot.odds.simulate import LONGEST, dice_of, new_copy, play_out, rounds_of
from bot.odds.summary import Odds, percent
from bot.rulesets.registry import new_fight
from bot.text import Refusal


def fight_of(rules, party, foes):
    fight = new_fight(rules)
    for owner, stats in enumerate(party, 1):
        change(fight, Add(Sheet(**stats), owner=owner))
    for stats in foes:
        change(fight, Add(Sheet(**stats)))
    return fight


def scenario_of(fight):
    return prepare(Setup(fight, fight.rules.armoury))[0]


def odds_of(fight, fights):
    scenario = scenario_of(fight)
    odds = Odds(scenario.characters)
    for number in range(fights):
        odds.add(play_out(scenario, dice_of(0, number)))
    return odds


def exact(sides, slow, hits, blows):
    """The hero's chance of winning. Each needs so many `blows`, and on a tie both strike.

    `slow` is each one's weapon speed: with a lower initiative than that, it strikes at −4.
    """

    @cache
    def wins(ours, theirs):
        if not (ours and theirs):
            return float(theirs > 0)
        moved = stays = 0
        for a in range(1, sides + 1):
            for b in range(1, sides + 1):
                p, q = (hit - 0.2 * (die < speed) for hit, die, speed in zip(hits, (a, b), slow, strict=True))
                both = wins(ours - 1, theirs - 1)
                if ours == theirs == 1:
                    both = float(a > b)  # As likely as a < b, where the lower goes first.
                elif theirs == 1 or ours == 1:
                    both = float(ours == 1)
                moved += p * (1 - q) * wins(ours - 1, theirs) + (1 - p) * q * wins(ours, theirs - 1) + p * q * both
                stays += (1 - p) * (1 - q)
        return moved / (sides * sides - stays)

    return wins(*blows)


@pytest.mark.parametrize("blows", [(1, 1), (3, 2)])
@pytest.mark.parametrize(("rules", "sides", "slow"), [("weirth", 10, 0), ("speed", 12, 7), ("bx", 6, 0)])
def test_a_duel_has_its_exact_chance(rules, sides, slow, blows):
    same = {"weapon": "spear", "damage": "2", "to_hit": 0}
    hero, orc = {"name": "Able", "hp": 2 * blows[1], "ac": "[14]"}, {"name": "Orc", "hp": 2 * blows[0], "ac": "[10]"}
    fight = fight_of(rules, [hero | same], [orc | same])
    if rules != "speed":  # Whose first initiative would be rolled here, once for all the fights.
        change(fight, Begin(Opening([])))
    odds = odds_of(fight, 3000)
    assert abs(odds.chance("wins") - exact(sides, (slow, slow), (0.55, 0.35), blows)) < odds.margin < 0.02
    assert odds.risks()[0][1] == odds.chance("loses") and not odds.chance("neither")


def test_a_fight_that_nobody_can_win_is_cut_off():
    fight = fight_of("weirth", [{"name": "Able", "hp": 5, "ac": "[40]"}], [{"name": "Orc", "ac": "[40]"}])
    odds = odds_of(fight, 3)
    assert odds.chance("neither") == 1 and odds.rounds == {LONGEST: 3}


def first_deeds(party, foes, before=lambda fight: None, rules="weirth"):
    fight = fight_of(rules, party, [{"hp": 50, "to_hit": -30} | each for each in foes])
    change(fight, Begin(Opening([])))
    before(fight)
    scenario, dice = scenario_of(fight), dice_of(0, 0)
    events = next(rounds_of(scenario, new_copy(scenario, dice), dice))
    return [each for each in events if isinstance(each, SpellCast | Turning | ItemUsed)]


ABLE, MORA = {"name": "Able", "hp": 20}, {"name": "Mora", "hp": 9}


def test_an_area_spell_is_cast_only_where_it_takes_no_friend():
    def close(fight):
        fight.engage(*(each for each in fight.present() if each.name in ("Able", "Orc")))

    party = [ABLE, MORA | {"spells": "Fireball"}]
    assert first_deeds(party, [{"name": "Orc"}], close) == []
    (cast,) = first_deeds(party, [{"name": "Orc"}, {"name": "Imp"}], close)
    assert [each.name for each in cast.targets] == ["Imp"]


def test_a_spell_is_kept_from_the_immune():
    assert first_deeds([MORA | {"spells": "Sleep"}], [{"name": "Ghoul", "special": "undead"}]) == []


def test_a_heal_waits_for_someone_badly_hurt():
    party = [ABLE, MORA | {"klass": "cleric", "spells": "Cure Light Wounds"}]
    assert first_deeds(party, [{"name": "Orc"}], lambda fight: fight.present()[0].wound(9)) == []
    (cast,) = first_deeds(party, [{"name": "Orc"}], lambda fight: fight.present()[0].wound(10))
    assert [each.name for each in cast.targets] == ["Able"]


def test_a_cleric_turns_only_what_it_could():
    cleric = [MORA | {"klass": "cleric"}]
    assert [type(each) for each in first_deeds(cleric, [{"name": "Zombie", "special": "undead 2"}])] == [Turning]
    assert first_deeds(cleric, [{"name": "Vampire", "special": "undead 8"}]) == []


def test_a_power_is_used_as_often_as_it_may_be():
    dragon = {"name": "Wyrm", "hp": 900, "ac": "[40]", "to_hit": -30, "special": "power Breath x2: 3 fire"}
    scenario, dice = scenario_of(fight_of("weirth", [ABLE], [dragon])), dice_of(0, 0)
    fight = new_copy(scenario, dice)
    assert len(list(rounds_of(scenario, fight, dice))) == LONGEST and fight.present()[0].hp == 14


def test_only_a_certainty_is_shown_as_one():
    assert list(map(percent, (0, 0.001, 0.73, 0.999, 1))) == ["0%", "<1%", "73%", ">99%", "100%"]


def test_one_who_is_paralysed_in_a_lost_fight_counts_as_down():
    ghoul = {"name": "Ghoul", "hp": 900, "to_hit": 20, "special": "on hit: paralysed"}
    odds = odds_of(fight_of("bx", [{"name": "Able", "hp": 900}], [ghoul]), 20)
    assert list(odds.risks()) == [("Able", 1, 0)]


def far_apart(fight):
    change(fight, SetField(distance=500))


def test_a_helpful_spell_takes_only_a_round_with_no_blow_to_make():
    party = [ABLE, MORA | {"spells": "Bless x2"}]
    assert first_deeds(party, [{"name": "Orc"}]) == []
    assert [each.spell for each in first_deeds(party, [{"name": "Orc"}], far_apart)] == ["Bless"]

    def blessed(fight):
        far_apart(fight)
        for figure in fight.present()[:2]:
            figure.conditions += (Condition("blessed", to_hit=1),)

    assert first_deeds(party, [{"name": "Orc"}], blessed) == []


def test_a_cure_that_lifts_paralysis_is_cast_on_the_unhurt():
    def paralyse(fight):
        fight.present()[0].conditions += (Condition("paralysed", stops=True),)

    party = [ABLE, MORA | {"spells": "Cure Light Wounds"}]
    (cast,) = first_deeds(party, [{"name": "Orc"}], paralyse, "bx")
    assert [each.name for each in cast.targets] == ["Able"]
    assert first_deeds(party, [{"name": "Orc"}], paralyse, "weirth") == []


def test_a_power_that_never_runs_out_gives_way_to_a_better_blow():
    giant = {"name": "Giant", "damage": "6d6", "special": "power Boulder: hit roll, 3d6"}
    assert first_deeds([ABLE], [giant]) == []
    assert [each.item for each in first_deeds([ABLE], [giant], far_apart)] == ["Boulder"]
    assert [each.item for each in first_deeds([ABLE], [giant | {"damage": "1d6"}])] == ["Boulder"]


def notes_on(party, foes):
    fight = fight_of("weirth", party, foes)
    _, assumed, unplayed = prepare(Setup(fight, fight.rules.armoury))
    return "\n".join(assumed), unplayed


def test_a_side_whose_only_harm_cannot_be_played_is_refused():
    slime = {"name": "Slime", "damage": "0", "special": "on hit: ask"}
    with pytest.raises(Refusal, match=r"would mean nothing\. Slime has on hit: ask"):
        notes_on([ABLE], [slime])
    assert notes_on([ABLE], [slime, {"name": "Orc"}])[1] == ["Slime: on hit: ask"]


def test_all_that_is_not_played_is_named():
    imp = {"name": "Imp", "special": "starred; power Fade: self, condition unseen; note: fears iron"}
    assert notes_on([MORA | {"klass": "illusionist"}], [imp])[1] == [
        "Mora: spells (none are listed)",
        "Imp: Fade (no effect), the abilities that its book stars, the note “fears iron”",
    ]


def test_only_the_assumptions_that_bear_on_a_fight_are_given():
    assumed, _ = notes_on([ABLE], [{"name": "Orc"}, {"name": "Imp", "morale": 7}])
    assert "fighting to the end: Orc." in assumed and "Spells" not in assumed and "undead" not in assumed
