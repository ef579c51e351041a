from pathlib import Path

import pytest

from tests.support.script import Script

FIGHTS = sorted((Path(__file__).parent / "fights").glob("*.fight"))


@pytest.mark.parametrize("fight", FIGHTS, ids=lambda path: path.stem)
async def test_a_scripted_fight_goes_as_written(any_table, fight):
    await Script(any_table).play(fight.read_text(encoding="utf-8"))
