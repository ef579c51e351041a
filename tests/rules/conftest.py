"""Any die that a script does not set is a 1, so `to_hit:20` always hits and no bonus always misses."""

import pytest

from bot.rulesets.registry import RULE_SETS
from tests.support.checked_table import CheckedTable
from tests.support.engine_commands import by_the_book
from tests.support.engine_script import EngineScript


class RulesScript(EngineScript):
    def do_now(self, rest):
        """`now 2 orders`, or `now 1 stopped`."""
        assert f"{self.table.fight.round} {self.table.fight.phase}" == rest

    def do_unshown(self, text):
        assert text.casefold() not in self.table.shown().casefold(), self.table.shown()


@pytest.fixture
def table():
    return CheckedTable()


@pytest.fixture
def play(table):
    return RulesScript(table).play


@pytest.fixture
def book(play, table):
    """Play a script in which a standard monster's name brings that monster."""
    table.commands["gm add"] = by_the_book
    return play


@pytest.fixture(params=RULE_SETS)
def rules(request):
    return request.param


@pytest.fixture
def fight(play, table, rules):
    """Play a script under each rule set. Where sides roll initiative, the party wins it."""
    table.faces |= {f"{number}/initiative/party": 6 for number in range(1, 10)}
    play(f"gm: /init start rules:{rules} auto_roll:false naturals:false")
    return play


@pytest.fixture
def weirth(play):
    """Play a script in a Weirth fight that rolls when the GM says."""
    return lambda script: play(f"gm: /init start auto_roll:false\n{script}")


@pytest.fixture
def speed(play):
    """The same under the weapon speed rules."""
    return lambda script: play(f"gm: /init start rules:speed auto_roll:false\n{script}")
