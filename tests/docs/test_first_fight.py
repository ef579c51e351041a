"""The two pages that take a newcomer through a first fight."""

import re

import pytest

from tests.docs.pages import DOCS

PAGES = {"gm": DOCS / "first-fight-gms.md", "ann": DOCS / "first-fight-players.md"}


def examples(user):
    blocks = re.findall(r"```\n(.*?)```", PAGES[user].read_text(encoding="utf-8"), re.DOTALL)
    return [f"{user}: {line}" for block in blocks for line in block.splitlines()]


@pytest.mark.parametrize("user", PAGES)
def test_a_page_is_under_800_words(user):
    assert len(PAGES[user].read_text(encoding="utf-8").split()) < 800


async def test_a_gm_and_a_player_who_follow_their_pages_play_a_fight(table):
    table.patterns.append(("*surprise*", 6))
    gm, player = examples("gm"), examples("ann")
    begin = gm.index("gm: /init begin") + 1
    rulings = next(place for place, line in enumerate(gm) if "/gm hp" in line)
    await table.do("\n".join([*gm[:begin], *player, *gm[begin:rulings]]))
    assert {each["name"] for each in await table.events("attack", round=1)} >= {"Able", "Goblin 3", "Chief"}
    await table.press("gm", await table.do("\n".join(gm[rulings:])), "End the fight")
    assert "Able: level 2" in await table.do("ann: /character list")
