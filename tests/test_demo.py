import asyncio
import re
import sys

import pytest
from playwright.async_api import async_playwright

from bot.hosting.demo import demo_table
from tests.support.browser import CHROMIUM, Seat, play_a_round


@pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on the PATH to play the demo in")
async def test_a_whole_round_is_played_at_the_demos_page(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", stdout=asyncio.subprocess.PIPE, cwd=tmp_path
    )
    try:
        address = re.search(r"http://\S+", (await asyncio.wait_for(demo.stdout.readline(), 120)).decode())[0]
        assert address.startswith("http://127.0.0.1:")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM)
            seat = Seat(await browser.new_page(viewport={"width": 390, "height": 844}))
            await seat.page.goto(address)
            await play_a_round(seat)
            await seat.sees("Round 1 · Segment order")
            await seat.sees("Round 2 · Orders")
            await browser.close()
    finally:
        demo.terminate()
        await asyncio.wait_for(demo.wait(), 60)
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []


async def test_the_demo_seats_the_speed_rules_and_ignores_a_real_database(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRSTSWING_DATABASE__URL", f"sqlite:///{tmp_path / 'real.db'}")
    async with demo_table("speed") as preview:
        assert "rolls d12" in str(await preview.snapshot())
    assert list(tmp_path.iterdir()) == []
