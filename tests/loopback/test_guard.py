"""Failing closed. Nothing here connects to, or looks up, anything but loopback: the events are only raised."""

import sys

import pytest

from tests.loopback import LaunchError, StandIn, launch
from tests.loopback.inject import standin_guard

CHILD = """
import os, socket, sys

socket.create_connection(("localhost", int(os.environ["STANDIN_PORT"]))).close()
with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
    server.bind("socket")
    server.listen()
    client.connect("socket")
try:
    sys.audit("socket.getaddrinfo", "elsewhere.invalid", 443, 0, 0, 0)
except PermissionError:
    print("guarded")
"""


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


def events(host):
    yield from ((f"socket.{name}", (None, (host, 443))) for name in ("connect", "sendto", "sendmsg"))
    yield from ((f"socket.{name}", (host,)) for name in ("getaddrinfo", "gethostbyname", "gethostbyaddr"))
    yield "socket.getnameinfo", ((host, 443),)


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", "elsewhere.invalid", b"127.0.0.1.invalid", ""])
def test_the_guard_refuses_other_hosts(host):
    for event, args in events(host):
        with pytest.raises(PermissionError):
            standin_guard.audit(event, args)
    with pytest.raises(PermissionError):
        standin_guard.checked(lambda *args: pytest.fail("It was called"))(None, (host, 443))


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "localhost", b"localhost"])
def test_the_guard_allows_loopback(host):
    for event, args in events(host):
        standin_guard.audit(event, args)


async def test_a_launched_process_is_guarded_and_keeps_its_local_sockets(standin, tmp_path):
    async with launch(standin, [sys.executable, "-c", CHILD], cwd=tmp_path, ready=False) as child:
        assert await child.exited() == 0, child.output
    assert child.output.endswith("guarded\n")


async def test_a_process_that_cannot_be_patched_never_starts(standin, tmp_path):
    (tmp_path / "discord.py").write_text("")
    command = [sys.executable, "-c", "print('started')"]
    async with launch(standin, command, env={"PYTHONPATH": tmp_path}, ready=False) as child:
        assert await child.exited() == 97
    assert "started" not in child.output


@pytest.mark.parametrize("flag", ["-I", "-S", "-sE"])
async def test_a_python_that_would_skip_the_guard_is_not_run(standin, tmp_path, flag):
    script = tmp_path / "script"
    script.write_text(f"#!{sys.executable} {flag}\n")
    script.chmod(0o700)
    for command in ([sys.executable, flag, "-c", "pass"], [script]):
        with pytest.raises(LaunchError, match="guard"):
            async with launch(standin, command):
                pass
