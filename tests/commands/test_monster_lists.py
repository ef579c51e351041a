from tests.readers.files import as_csv, as_xlsx, book, saved

HEADINGS = ["Monster", "No. Appearing", "HD", "AC", "Attacks", "Damage"]


def monsters(count):
    return [HEADINGS, *([f"Kind {number}", "1d6", 2, "6 (hide)", 2, "1d4"] for number in range(count))]


async def test_a_list_of_a_thousand_fills_the_bestiary(any_table):
    table = any_table
    assert "Saved 1000 monsters" in await table.do("gm: /bestiary import", file=("all.xlsx", as_xlsx(monsters(1000))))
    await table.do("gm: /init start \n gm: /gm add name:Kind 999")
    assert {"hd": "2", "ac": 13, "damage": "1d4/1d4"}.items() <= (await table.figure("Kind 999")).items()
    assert "1,001 entries" in await table.refused("gm: /bestiary import", file=("one.csv", b"name,hd\nImp,1"))
    assert "1,001 rows" in await table.refused("gm: /bestiary import", file=("all.csv", as_csv(monsters(1001))))


async def test_a_row_with_only_a_name_brings_the_saved_monster(table):
    await table.do("gm: /bestiary save name:Fen Hag hd:7 \n gm: /init start")
    await table.do("gm: /gm import", file=("fen.csv", b"name,count,hd\nfen hag,,"))
    assert [each["hd"] for each in (await table.log())["figures"]] == ["7"]


async def test_a_list_does_not_replace_what_is_saved(table):
    await table.do("gm: /bestiary save name:Kind 0 hd:9")
    reply = await table.do("gm: /bestiary import", file=("all.csv", as_csv(monsters(2))))
    assert "Saved 1 monster" in reply and "name is taken: Kind 0" in reply
    assert "HD 9" in await table.do("gm: /bestiary show name:Kind 0")


async def test_a_roster_rolls_its_counts_and_knows_the_standard_monsters(table):
    await table.do("gm: /init start")
    table.faces["count/2/1"] = 3
    reply = await table.do(
        "gm: /gm import", file=("crypt.csv", b"name,count,hd\nGhoul,1d6,\nSkeleton Lord,,5\nWight,,")
    )
    assert "rolled 3 on 1d6" in reply and "namesakes are: Skeleton Lord" in reply
    assert [each["hd"] for each in (await table.log())["figures"]] == ["2", "2", "2", "5", "3"]
    assert (await table.figure("Skeleton Lord"))["special"] == "undead"


async def test_a_roster_of_two_tabs_brings_a_caster_at_the_rear(table):
    casters = [["name", "count", "hd", "rank", "spells"], ["Hag", "1d2", 3, "rear", "Sleep"]]
    data = saved(book(Guards=[["name", "count", "hd"], ["Orc", "1d2", 1]], Casters=casters))
    table.faces["count/Guards/2/1"] = 2
    await table.do("gm: /init start \n ann: /init join name:Able hp:9")
    assert "rear rank" in await table.do("gm: /gm import", file=("lair.xlsx", data))
    assert [each["name"] for each in (await table.log())["figures"]] == ["Able", "Orc 1", "Orc 2", "Hag"]
    await table.do("gm: /init begin surprised:none")
    await table.refused("gm: /init declare who:Hag action:cast spell:Web target:Able")
    await table.do("gm: /init declare who:Hag action:cast spell:Sleep target:Able")
