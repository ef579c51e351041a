"""Any die that a script does not set is a 1, so `to_hit:20` always hits and no bonus always misses."""

import pytest

from tests.support.engine_script import EngineScript
from tests.support.engine_table import EngineTable


@pytest.fixture
def table():
    return EngineTable()


@pytest.fixture
def play(table):
    return EngineScript(table).play


@pytest.fixture
def weirth(play):
    """Play a script in a Weirth fight that rolls when the GM says."""
    return lambda script: play(f"gm: /init start auto_roll:false\n{script}")


@pytest.fixture
def speed(play):
    """The same under the weapon speed rules."""
    return lambda script: play(f"gm: /init start rules:speed auto_roll:false\n{script}")
