import pytest

from tests.hosting.host import Host
from tests.loopback import StandIn


@pytest.fixture
async def standin():
    # A long limit, so that a busy machine fails nothing.
    async with StandIn(interaction_limit=60) as standin:
        yield standin
        assert not standin.unknown


@pytest.fixture
def channel(standin):
    return standin.add_channel(standin.add_guild())


@pytest.fixture
def host(standin, tmp_path):
    return Host(standin, tmp_path)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, for commands that run in the test's own process and have no token."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
