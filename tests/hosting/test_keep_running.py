"""The container's restart loop, round a shell script in place of the bot."""

import asyncio
import os
import re
import signal
from contextlib import asynccontextmanager, suppress
from pathlib import Path

KEEP_RUNNING = Path(__file__).parents[2] / "deploy" / "keep-running"


@asynccontextmanager
async def keeping(folder, script, **env):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        KEEP_RUNNING, "bash", "-c", script, cwd=folder, env=os.environ | env, stderr=pipe, start_new_session=True
    )
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


async def test_the_pause_doubles_up_to_a_limit_and_a_clean_exit_ends_it(tmp_path):
    (tmp_path / "sleep").symlink_to("/usr/bin/true")
    script = 'echo >> starts; [ "$(wc -l < starts)" -eq 9 ]'
    async with keeping(tmp_path, script, PATH=f"{tmp_path}:{os.environ['PATH']}") as process:
        _, said = await process.communicate()
    assert list(map(int, re.findall(rb"again in (\d+) s", said))) == [5, 10, 20, 40, 80, 160, 300, 300]
    assert process.returncode == 0


async def test_status_78_is_not_started_again(tmp_path):
    async with keeping(tmp_path, "echo >> starts; exit 78") as process:
        assert b"would not help" in await process.stderr.readline()
        process.terminate()
        assert await process.wait() == 78
    assert (tmp_path / "starts").read_text() == "\n"


async def test_sigterm_is_passed_on_and_waited_for(tmp_path):
    script = "trap 'sleep 0.2; touch finished; exit 0' TERM; echo up >&2; for _ in {1..600}; do sleep 0.1; done"
    async with keeping(tmp_path, script) as process:
        await process.stderr.readline()
        process.terminate()
        assert await process.wait() == 0
        assert (tmp_path / "finished").exists()
