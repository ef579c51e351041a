import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.engine.events.base import Who
from bot.engine.events.deeds import Schedule, Slot
from bot.rulesets.registry import RULE_SETS
from bot.rulesets.weirth.fight import WeirthFight
from bot.rulesets.weirth.timeline import layout as layouts
from bot.rulesets.weirth.timeline.axis import MOST_SPAN
from bot.rulesets.weirth.timeline.canvas import BAR, COLOURS, stencil
from bot.rulesets.weirth.timeline.lettering import NAME_SIZE, drawable, font, width_of
from bot.rulesets.weirth.timeline.rows import KINDS

draw_timeline = WeirthFight.rules.draw
lay_out = partial(layouts.lay_out, actions=WeirthFight.rules.actions)

ACTIONS = list(RULE_SETS["weirth"].actions)


def slot(name, action, segment, side="party", group=None, **more):
    return Slot(figure=Who(name, name, group or name), side=side, moment="", segment=segment, action=action, **more)


def schedule(*slots):
    return Schedule(round=2, title="Segment order", slots=sorted(slots, key=lambda each: each.segment or 0))


def horde(group, size, action="attack", side="foes"):
    return [slot(f"{group} {number + 1}", action, number % 10 + 1, side, group) for number in range(size)]


PARTY = [
    slot("Pell", "shoot", 3),
    slot("Pell", "shoot", 8, shot=2),
    slot("Brand", "fend", 4, start=7),
    slot("Mora", "cast", 6, start=4, spell="Web"),
    slot("Able", "grapple", 9),
    slot("Odile", "withdraw", 10),
]


def rows_of(*slots):
    bands = lay_out(schedule(*slots)).bands
    return {label: row for band in bands for label, row in zip(band.labels, band.rows, strict=True)}


def marks_of(*slots):
    """Each row's marks, as (kind, first segment, last segment, count)."""
    columns = lay_out(schedule(*slots)).columns
    return {
        label: [
            (mark.kind, columns[mark.start].first, columns[mark.column].last, mark.count)
            for lane in row.lanes
            for mark in lane.marks
        ]
        for label, row in rows_of(*slots).items()
    }


def opened(picture):
    return Image.open(BytesIO(picture.png))


def random_fight(seed):
    dice = random.Random(seed)
    sides, groups, latest = dice.choice([1, 2, 20]), dice.choice([3, 300]), dice.choice([10, 30, 100])
    stem = dice.choice(["Orc", "W" * 32, "🐉" * 32])
    slots = []
    for number in range(dice.choice([2, 20, 300])):
        group, action = dice.randrange(groups), dice.choice(ACTIONS) if number else "attack"
        start = dice.randint(1, latest)
        segment = start + (dice.randint(0, latest) if action == "cast" else 0)
        side, name = f"{stem}{group % sides}!", f"{stem}{group}."
        slots.append(slot(f"{name} {number}", action, segment, side, name, start=start, spell=stem))
    return schedule(*slots)


@pytest.mark.parametrize(
    "slots",
    [[], [slot("Able", "attack", None)], [slot("Able", "hold", 4)], [slot("Mora", "cast", 0, start=0)]],
    ids=["nobody", "no segments", "all hold", "free action"],
)
def test_nothing_is_drawn_for_a_round_without_times(slots):
    assert draw_timeline(schedule(*slots)) is None


def test_a_few_figures_have_a_row_each_with_marks_on_their_segments():
    assert list(marks_of(*PARTY, *horde("Orc", 2), slot("Idle", "hold", 5)).items()) == [
        ("Pell", [("shot", 3, 3, 1), ("shot", 8, 8, 1)]),
        ("Brand", [("fend", 4, 4, 1)]),
        ("Mora", [("spell", 4, 6, 1)]),
        ("Able", [("blow", 9, 9, 1)]),
        ("Odile", [("move", 10, 10, 1)]),
        ("Orc 1", [("blow", 1, 1, 1)]),
        ("Orc 2", [("blow", 2, 2, 1)]),
    ]


def test_a_horde_is_one_row_with_counts_but_its_caster_stands_apart():
    marks = marks_of(*PARTY, *horde("Goblin", 23), slot("Goblin 24", "cast", 5, "foes", "Goblin", start=2))
    assert marks["Goblin ×23"] == [("blow", segment, segment, 3 if segment <= 3 else 2) for segment in range(1, 11)]
    assert marks["Goblin 24"] == [("spell", 2, 5, 1)]


def test_groups_of_one_name_on_two_sides_stay_apart():
    bands = lay_out(schedule(*horde("Guard", 30, side="city"), *horde("Guard", 20, side="party"))).bands
    assert [(band.heading, band.labels) for band in bands] == [("party", ["Guard ×20"]), ("city", ["Guard ×30"])]


def test_a_crowd_of_lone_figures_is_pooled_and_the_party_is_not():
    rows = rows_of(*PARTY, *(slot(f"Bandit {number}", "attack", number % 9 + 1, "foes") for number in range(295)))
    assert list(rows)[:5] == ["Pell", "Brand", "Mora", "Able", "Odile"]
    assert list(rows)[-1] == f"{300 - (len(rows) - 1)} others"


def test_sides_without_room_are_owned_up_to():
    fight = schedule(*(slot(f"Duke {number}", "attack", 3, f"house {number}") for number in range(20)))
    missing = 20 - len(lay_out(fight).bands)
    assert f"Not shown: {missing} figures on {missing} more sides." in draw_timeline(fight).alt


def test_empty_stretches_shrink_and_busy_segments_keep_their_columns():
    slots = [*PARTY, slot("Lich", "cast", 155, "foes", start=55)]
    assert marks_of(*slots)["Lich"] == [("spell", 55, 155, 1)]
    breaks = [(column.first, column.last) for column in lay_out(schedule(*slots)).columns if column.skipped]
    assert breaks == [(11, 54), (56, 154)]


def test_a_shared_column_never_straddles_the_end_of_a_spell():
    orcs = [slot(f"Orc {number}", "attack", number, "foes", "Orc") for number in range(1, 200)]
    [(_, _, last, _)] = marks_of(slot("Mora", "cast", 77, start=2), *orcs)["Mora"]
    assert last == 77


@pytest.mark.parametrize("seed", range(24))
def test_any_fight_is_bounded_and_every_act_has_its_mark(seed):
    fight = random_fight(seed)
    layout, picture = lay_out(fight), draw_timeline(fight)
    assert sum(column.span for column in layout.columns) <= MOST_SPAN
    assert all(left.last + 1 == right.first for left, right in pairwise(layout.columns))
    rows = [row for band in layout.bands for row in band.rows]
    for row in rows:
        for lane in row.lanes:
            assert len({mark.column for mark in lane.marks}) == len(lane.marks)
        for mark in (mark for lane in row.lanes for mark in lane.marks):
            column = layout.columns[mark.column]
            due = [act for act in row.acts if act.kind == mark.kind and column.first <= act.segment <= column.last]
            assert mark.count == len(due)
    drawn = sum(mark.count for row in rows for lane in row.lanes for mark in lane.marks)
    assert (drawn == sum(each.action != "hold" for each in fight.slots)) == (layout.left_out is None)
    image = opened(picture)
    assert image.width == 900
    assert image.height <= 1100
    assert not image.has_transparency_data
    assert len(picture.png) < 100_000
    assert len(picture.alt.encode("utf-16-le")) <= 2 * 1024
    assert all(f"{tag} is " in picture.alt for tag in layout.tags.values())


def painted(colour, *slots):
    """The box round the pixels of about one colour, above the legend."""
    image = opened(draw_timeline(schedule(*slots))).convert("RGB")
    image = image.crop((0, 0, image.width, image.height - 66))
    apart = ImageChops.difference(image, Image.new("RGB", image.size, ImageColor.getrgb(colour)))
    return apart.convert("L").point(lambda level: 255 * (level < 6)).getbbox()


def test_a_blow_on_a_spells_last_segment_is_painted_within_its_bar():
    mora = slot("Mora", "cast", 6, start=4)
    left, _, right, _ = painted(BAR, mora)
    blows = {segment: painted(COLOURS["blow"], mora, slot("Orc", "attack", segment)) for segment in (3, 4, 6, 7)}
    assert blows[3][2] < left < blows[4][0]
    assert blows[6][2] < right < blows[7][0]


@pytest.mark.parametrize(("one", "other"), list(combinations(KINDS, 2)))
def test_marks_differ_in_shape(one, other):
    apart = ImageChops.difference(stencil(one), stencil(other))
    assert sum(apart.histogram()[128:]) > 0.15 * apart.width * apart.height


@pytest.mark.parametrize("name", ["Nguyễn Þórr", "Łucja O’Neil", "Ἀχιλλεύς", "Добрыня", "Їжак Ґанок"])
def test_latin_greek_and_cyrillic_are_kept(name):
    assert list(rows_of(slot(name, "attack", 1))) == [name]
    assert all(font(NAME_SIZE).getmask(letter).getbbox() for letter in name.replace(" ", ""))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Li 李", "Li"),
        ("🧙\u200d♀\ufe0f Mora", "Mora"),
        ("𝓜𝓸𝓻𝓪", "Mora"),
        ("Ａｂｌｅ", "Able"),
        ("محمد", ""),
        ("דוד", ""),
    ],
)
def test_what_the_font_lacks_is_dropped_or_made_plain(name, drawn):
    assert drawable(name) == drawn


def test_a_missing_character_could_not_be_a_box():
    assert font(NAME_SIZE).getmask("李🐉\uffff").getbbox() is None


def test_a_name_with_nothing_to_draw_gets_a_tag_that_the_alt_text_explains():
    slots = [slot("🐉", "attack", 1), *horde("哥布林", 2)]
    assert list(rows_of(*slots)) == ["[A]", "[B] 1", "[B] 2"]
    assert "[A] is 🐉, [B] is 哥布林." in draw_timeline(schedule(*slots)).alt


def test_a_long_name_keeps_its_number():
    [label] = rows_of(slot("Skeleton warrior of the deepest crypt 12", "attack", 1))
    assert label.startswith("Skeleton")
    assert label.endswith("… 12")
    assert width_of(label, NAME_SIZE) <= 104


def test_names_that_shorten_alike_are_told_apart():
    rows = rows_of(*(slot(f"Captain of the Northern {post}", "attack", 1) for post in ("Guard", "Watch")))
    assert [label[:8] for label in rows] == ["[A] Capt", "[B] Capt"]


def test_the_alt_text_gives_the_order_and_who_can_strike_the_caster():
    foes = [slot("Ogre", "attack", 6, "foes"), slot("Troll", "attack", 7, "foes")]
    assert draw_timeline(schedule(*PARTY[:4], *foes)).alt == (
        "Timeline of round 2: 5 figures in segments 3 to 8. Mora casts Web from 4 to 6; Ogre can strike first. "
        "Segment 3: Pell shoots. Segment 4: Brand fends. Segment 6: Ogre strikes; Mora finishes a spell. "
        "Segment 7: Troll strikes. Segment 8: Pell shoots."
    )


def test_threads_draw_the_same_picture():
    fight = schedule(*PARTY, *horde("Goblin", 12))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(draw_timeline, [fight] * 8)) == {draw_timeline(fight)}
