"""The scripted fights with the standard monsters and spells."""

from pathlib import Path

import pytest

FIGHTS = sorted((Path(__file__).parents[1] / "fights" / "book").glob("*.fight"))


@pytest.mark.parametrize("script", FIGHTS, ids=lambda path: path.stem)
def test_a_fight_by_the_book_goes_as_written(book, script):
    book(script.read_text(encoding="utf-8"))
