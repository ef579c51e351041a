"""The form that takes stats as free text."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.limits import walk

ROOT = Path(__file__).parents[2]
FIGHT = "gm: /init start \n ann: /init join name:Able hp:9 \n gm: /gm add name:Rat count:2 hp:3"


def boxes_of(form):
    return {box["custom_id"]: box.get("value") for box in walk(form.result.modal["components"]) if "custom_id" in box}


async def send(table, line, stats):
    """Open the form with this command, and send it with its boxes as they come."""
    form = await table.do(line)
    filled = {name: value for name, value in boxes_of(form).items() if value}
    return await table.submit(line.partition(":")[0], form, **filled, stats=stats)


async def test_a_player_corrects_their_figure_and_the_table_is_told(table):
    await table.do(FIGHT)
    reply = await send(table, "ann: /init edit", "dex 14, armor heavy\nspells Sleep x2, Shield")
    able = await table.figure("Able")
    assert reply.private and (able["dex"], able["armor"], able["shield"]) == (14, "heavy", False)
    assert "Sleep x2, Shield" in reply and "Able" in table.last_post()


async def test_the_form_keeps_who_and_outlasts_a_restart(table):
    form = await table.do(f"{FIGHT} \n gm: /init edit who:Rat 2")
    await table.restart()
    await table.submit("gm", form, who=boxes_of(form)["who"], stats="morale 5")
    assert [(await table.figure(name)).get("morale") for name in ("Rat 1", "Rat 2")] == [None, 5]


@pytest.mark.parametrize(
    ("line", "stats", "cause"),
    [
        ("ann: /init edit", " , ", "changes nothing"),
        ("ann: /init edit", "str 12, dex 0", "dex runs from 1 to 25"),
        ("ann: /init edit", "hidden", "can be given here"),
        ("ann: /init edit who:Rat", "dex 3", "Only its player or the GM"),
        ("ann: /character edit name:Able", "side foes", "can be given here"),
        ("ann: /character edit name:Able", "dex 3", "no saved character"),
        ("gm: /bestiary edit name:Rat", "name Mouse", "can be given here"),
    ],
)
async def test_bad_input_is_refused_with_its_cause_and_changes_nothing(table, line, stats, cause):
    await table.do(FIGHT)
    before, posts = await table.log(), len(table.posts())
    reply = await send(table, line, stats)
    assert reply.refused and cause in reply
    assert await table.log() == before and len(table.posts()) == posts


async def test_a_refused_form_opens_again_as_it_was_left(table):
    typed = {"stats": "dex 14\n**luck** @everyone".ljust(3500, "x"), "name": "n" * 1000, "encounter": "e" * 1000}
    refusal = await table.submit("gm", await table.do("gm: /bestiary edit name:Rat"), **typed)
    again = await table.press("gm", refusal, "Correct it")
    assert refusal.refused and boxes_of(again) == typed
    assert "Saved Rat" in await table.submit("gm", again, name="Rat", stats="hd 1")


async def test_a_saved_character_is_changed_and_renamed(table):
    await table.do("ann: /character save name:Able hp:9")
    await send(table, "ann: /character edit name:Able", "name Abel, level 4")
    await table.do("gm: /init start \n ann: /init join name:Abel")
    abel = await table.figure("Abel")
    assert (abel["level"], abel["hp"]) == (4, 9)


async def test_a_monster_takes_stats_that_have_no_option_in_the_bestiary_or_in_an_encounter(table):
    await table.do("gm: /bestiary save name:Hag hd:3 ac:5")
    await send(table, "gm: /bestiary edit name:Hag", "spells Web")
    await send(table, "gm: /bestiary edit name:Hag encounter:Coven", "count 3, tactic melee")
    assert "Hag: HD 3 · AC 5 · spells Web" in await table.do("gm: /bestiary show name:Hag")
    assert "count 3 · HD 3 · AC 5 · spells Web · tactic melee" in await table.do("gm: /bestiary show name:Coven")


LUCK = """
async def test_luck(table):
    await table.do("gm: /init start \\n gm: /gm add name:Rat \\n ann: /character save name:Able")
    await table.submit("gm", await table.do("gm: /init edit"), who="Rat", stats="luck 2")
    await table.submit("ann", await table.do("ann: /character edit name:Able"), name="Able", stats="Luck: 3")
    await table.submit("gm", await table.do("gm: /bestiary edit name:Imp"), name="Imp", stats="hd 1, luck 4")
    await table.do("ann: /init join name:Able \\n gm: /gm add name:Imp")
    await table.restart()
    assert [figure["luck"] for figure in (await table.log())["figures"]] == [2, 3, 4]
    assert "luck runs from 0 to 9" in await table.submit("ann", await table.do("ann: /init edit"), stats="luck 10")
"""


def test_a_new_stat_needs_only_its_field(tmp_path):
    for folder in ("bot", "cogs", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    fields = {
        "bot/engine/state/stats.py": "luck: int = 0",
        "bot/engine/commands/sheet.py": 'luck: Annotated[int | None, Stat("luck", (0, 9))] = None',
    }
    for name, field in fields.items():
        source = (tmp_path / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(source.replace("\n    dex: ", f"\n    {field}\n    dex: ", 1), encoding="utf-8")
    (tmp_path / "tests/test_luck.py").write_text(LUCK, encoding="utf-8")
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
