"""Runs a bot as a real process that can reach only loopback."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import sys
import tempfile
from pathlib import Path

INJECT = Path(__file__).with_name("inject")
# It needs FLOOR_DATABASE, a file's path or a PostgreSQL URL, in its environment.
FLOOR = (sys.executable, "-P", str(Path(__file__).with_name("floor.py")))


class LaunchError(Exception):
    pass


class BotProcess:
    def __init__(self, standin, process, log, shards, after_login):
        self.pid = process.pid
        self._standin = standin
        self._process = process
        self._log = log
        self._shards = shards
        self._after_login = after_login
        self._final_output = None

    @property
    def returncode(self):
        """None while it runs; minus the signal's number if one killed it."""
        return self._process.returncode

    @property
    def output(self):
        """Its stdout and stderr so far."""
        if self._final_output is not None:
            return self._final_output
        handle = self._log.fileno()
        return os.pread(handle, os.fstat(handle).st_size, 0).decode(errors="replace")

    def rss(self, *, peak=False):
        """Its resident memory in bytes. Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[1]) * 1024

    async def ready(self, wait=30.0):
        """Wait until each of its shards has logged in and read its guilds. Its on_ready comes later."""

        def connected():
            return all(self._standin.gateway.is_ready(shard, after_login=self._after_login) for shard in self._shards)

        try:
            await self._standin.until(lambda: self.returncode is not None or connected(), wait=wait)
        except TimeoutError:
            raise LaunchError(f"Not ready after {wait} s:\n{self.output[-4000:]}") from None
        if self.returncode is not None:
            raise LaunchError(f"Exited with {self.returncode} before it was ready:\n{self.output[-4000:]}")

    async def exited(self, wait=15.0):
        """Wait for it to end, and give its exit code."""
        try:
            return await asyncio.wait_for(self._process.wait(), wait)
        except TimeoutError:
            raise TimeoutError(f"Still running after {wait} s:\n{self.output[-4000:]}") from None

    async def kill(self):
        self.send_signal(signal.SIGKILL)
        return await self.exited()

    async def terminate(self, wait=15.0):
        self.send_signal(signal.SIGTERM)
        return await self.exited(wait)

    def send_signal(self, number):
        # Not Process.send_signal, which can reap a dead child behind asyncio's back and lose its exit code.
        if self.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def close(self):
        await self.kill()
        self._final_output = self.output


@contextlib.asynccontextmanager
async def launch(standin, command, *, env=None, cwd=None, shards=None, ready=True, wait=30.0):
    """Run a Python program against the stand-in, and kill it on leaving if it still runs.

    `env` adds to this process's environment, and None removes a name. DISCORD_TOKEN defaults to the stand-in's.
    `shards` are the ones to wait for, by default all. With `ready=False`, nothing is waited for.
    """
    command = _resolve(command)
    _refuse_isolation(command)
    shards = list(range(standin.shard_count) if shards is None else shards)
    after_login = standin.gateway.logins
    # A file, since a pipe would need a reader that competes with the bot for the processor.
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *command,
            env=_environment(standin, env or {}),
            cwd=cwd,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        bot = BotProcess(standin, process, log, shards, after_login)
        try:
            if ready:
                await bot.ready(wait)
            yield bot
        finally:
            await bot.close()


def _resolve(command):
    """Look beside this Python first, so that "firstswing" works without activating the virtual environment."""
    program, *arguments = map(str, command)
    found = shutil.which(program, path=Path(sys.executable).parent) or shutil.which(program)
    if found is None:
        raise LaunchError(f"No program {program!r}")
    return [os.path.abspath(found), *arguments]


def _refuse_isolation(command):
    """Python's -E, -I and -S would skip the sitecustomize, and the guard with it."""
    with open(command[0], "rb") as program:
        line = program.readline(512)
    words = line.decode(errors="replace").split()[1:] if line.startswith(b"#!") else command[1:]
    for word in words:
        if re.fullmatch(r"-[A-Za-z]*[EIS][A-Za-z]*", word):
            raise LaunchError(f"{word} would keep Python from loading the stand-in's guard")


def _environment(standin, extra):
    # A proxy on loopback would be a way round the guard.
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env = inherited | {"DISCORD_TOKEN": standin.token, "STANDIN_PORT": standin.port, "PYTHONUNBUFFERED": 1} | extra
    env["STANDIN_TOKEN"] = env.pop("DISCORD_TOKEN")
    env["PYTHONPATH"] = os.pathsep.join(str(path) for path in (INJECT, env.get("PYTHONPATH")) if path)
    return {name: str(value) for name, value in env.items() if value is not None}
