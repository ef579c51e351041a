"""The worker processes, and `firstswing odds`."""

import asyncio
import json
import pickle
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine.commands.roster import Add
from bot.engine.commands.sheet import Sheet
from bot.odds.prepare import Setup, change
from bot.odds.worker import Share
from bot.odds.workers import Workers
from bot.rulesets.registry import new_fight
from bot.text import Refusal

ENDLESS = 10**8


@pytest.fixture
def setup():
    fight = new_fight("weirth")
    change(fight, Add(Sheet(name="Able", hp=5), owner=1))
    change(fight, Add(Sheet(name="Orc")))
    return Setup(fight, fight.rules.armoury)


async def test_a_worker_that_dies_costs_only_that_answer(setup):
    workers = Workers(2)
    with pytest.raises(Refusal, match="Ask again"):
        await workers.play(
            setup, ENDLESS, enough=lambda odds: odds.fights == 1 and next(iter(workers.processes)).kill()
        )
    assert not workers.processes and (await workers.play(setup, 10)).odds.fights == 10


async def test_closing_ends_the_workers(setup):
    workers, seen = Workers(2), set()

    def close(_):
        seen.update(workers.processes)
        workers.close()

    with pytest.raises(Refusal):
        await workers.play(setup, ENDLESS, enough=close)
    assert len(seen) == 2 and all(each.returncode is not None for each in seen)


async def test_the_clock_stops_a_long_run(setup):
    assert (await Workers(1).play(setup, ENDLESS, seconds=0.05)).odds.fights < ENDLESS


async def test_a_worker_prepares_the_fight_and_may_have_much_to_say_of_it(setup):
    notes = "; ".join(f"note: {number} {'🐉' * 59}" for number in range(20))
    for letter in "abcdefghijklmnopqrst":
        change(setup.fight, Add(Sheet(name=f"Imp {letter}", hp=1, special=letter.join(notes.split("0 ", 1)))))
    unplayed = (await Workers(1).play(setup, 1)).unplayed
    assert len(unplayed) == 20 and len("".join(unplayed).encode()) > 2**16


def test_there_are_no_more_workers_than_the_processors_that_may_be_used(monkeypatch):
    # A test cannot set a container's quota. The same call reads both.
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert Workers().size == 1


async def test_a_server_asks_one_at_a_time_and_another_waits():
    workers = Workers()

    async def ask(server):
        async with workers.turn(server):
            return server

    async with workers.turn(1):
        other = asyncio.create_task(ask(2))
        with pytest.raises(Refusal, match="already"):
            await ask(1)
        await asyncio.sleep(0)
        assert not other.done()
    assert (await other, await ask(1)) == (2, 1)


def test_a_worker_ends_with_its_parents_pipe_and_imports_little(setup):
    share = pickle.dumps(Share(setup, 0, range(ENDLESS)))
    command = [sys.executable, "-X", "importtime", "-m", "bot.odds.worker"]
    ended = subprocess.run(command, input=share, capture_output=True, timeout=60, check=True)
    imported = {line.split("|")[-1].strip() for line in ended.stderr.decode().splitlines()}
    assert "bot.engine" in imported and not imported & {"discord", "sqlalchemy", "PIL", "asyncio"}


@pytest.fixture
def odds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("name,class,level,hp,ac,weapon\nBrand,fighter,3,14,5,spear\n")
    (tmp_path / "foes.txt").write_text("2 Goblins: AC 6, HD 1-1, Dmg 1d6\n\nOrc: AC 6, HD 1, Dmg 1d6\n")
    return lambda line: CliRunner().invoke(main, ["odds", "party.csv", *line.split()])


def test_the_command_compares_on_the_same_dice(odds):
    result = odds("foes.txt --fights 25 --json --bleeding on --compare weirth --compare bx --compare always=brand:fend")
    first, same, other, fending = json.loads(result.stdout)
    assert first == same and other["rules"] == "bx" and fending["rounds"] != first["rounds"]
    assert first["fights"] == 25 and first["characters"][0]["down"] == first["loses"] == pytest.approx(
        1 - first["wins"]
    )


def test_the_command_prints_a_table(odds):
    lines = odds("foes.txt --fights 5 --ac-base 20 --surprise-on 0 --width 1").stdout.splitlines()
    assert lines[1].startswith("party wins") and "Assumed:" in lines


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("none.csv", "none.csv"),
        ("foes.txt --bleeding maybe", "bleeding can be on or off"),
        ("foes.txt --draw-penalty flat", "weirth rules have no draw_penalty"),
        ("foes.txt --compare chess", "--compare cannot use"),
        ("foes.txt --rules bx --always Brand:fend", "have no fend"),
        ("foes.txt --always Brand:cast", "no blow at chosen foes"),
        ("foes.txt --always Brand", "no colon"),
        ("party.csv", "party.csv: There is already a figure"),
    ],
)
def test_the_command_names_what_is_wrong(odds, line, cause):
    result = odds(line)
    assert result.exit_code == 1 and cause in result.stderr


def answers(odds, tmp_path, name, text, more=""):
    (tmp_path / name).write_text(text)
    return json.loads(odds(f"{name} --fights 20 --json {more}").stdout)


def test_the_command_stops_at_a_margin_of_2_points_unless_a_number_is_given(odds, tmp_path):
    (tmp_path / "wraith.csv").write_text("name,count\nWraith,1\n")
    early, whole = (json.loads(odds(f"wraith.csv --json {more}").stdout) for more in ("", "--fights 200"))
    assert (early["fights"], whole["fights"]) == (134, 200) and early["margin"] <= 0.02


def test_a_count_given_as_dice_comes_from_the_seed(odds, tmp_path):
    first, *others = answers(odds, tmp_path, "rats.csv", "name,count,hp\nRat,1d20,1\n", "--compare weirth " * 3)
    assert others == [first] * 3 and "on 1d20 for the count" in first["assumed"][0]


def test_a_name_alone_brings_the_standard_monster(odds, tmp_path):
    assert answers(odds, tmp_path, "wraith.csv", "name,count\nWraith,1\n")["wins"] == 0


def test_stat_blocks_are_read_as_they_are_when_pasted(odds, tmp_path):
    (tmp_path / "party.csv").write_text("name,class,level,hp\nCuth,cleric,9,1\n")
    text = "Skeleton\n\nAC 7, HD 1, hp 900, Dmg 1d6\nZombie: AC 8, HD 1, hp 900, Dmg 1d8\n"
    answer = answers(odds, tmp_path, "dead.txt", text)
    assert answer["wins"] > 0 and not any("Not read" in line for line in answer["assumed"])


def test_a_roster_gives_spells_and_ranks(odds, tmp_path):
    rows = 'name,hp,ac,spells,rank\nMora,1,9,"Sleep x2, Enlarge",Rear\nWall,900,[40],,\n'
    (tmp_path / "party.csv").write_text(rows)
    answer = json.loads(odds("foes.txt --fights 20 --json --width 1").stdout)
    assert answer["not_played"] == ["Mora: Enlarge (no effect)"] and answer["characters"][0]["down"] == 0


def test_a_corridor_can_be_compared_with_the_open(odds, tmp_path):
    wide, narrow = answers(odds, tmp_path, "imps.csv", "name,count,hp\nImp,6,1\n", "--compare width=1")
    assert narrow["wins"] > wide["wins"]
