"""Takes the README's screenshot from the demo: `python -m tests.screenshot [FILE]`."""

import asyncio
import io
import sys

from PIL import Image
from playwright.async_api import async_playwright, expect

from bot.dice.keyed import keyed_dice
from bot.hosting.demo import demo_table
from tests.support.browser import CHROMIUM, SEED, Seat, play_a_round

SCALE = 2


async def main(path="docs/round.png", seed=SEED):
    async with demo_table("weirth", dice=keyed_dice(seed)) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        seat = Seat(await browser.new_page(viewport={"width": 410, "height": 2400}, device_scale_factor=SCALE))
        await seat.page.goto(preview.url)
        await play_a_round(seat)
        await seat.take("Fighter", "Brand joins")
        post = seat.channel.locator("> article", has_text="Segment order")
        await expect(post.locator("article img").first).to_have_js_property("naturalWidth", 900)
        await seat.page.mouse.move(0, 0)
        results = await post.locator("article", has_text="Round 1 · Results").bounding_box()
        top = (await post.bounding_box())["y"]
        cut, height = (int((y - top) * SCALE) for y in (results["y"] - 3, results["y"] + results["height"] + 3))
        shot = Image.open(io.BytesIO(await post.screenshot()))
    # One phone-wide post as far as its results, in two columns.
    width = shot.width
    sheet = Image.new("RGB", (2 * width, max(cut, height - cut)), shot.getpixel((1, cut)))
    sheet.paste(shot.crop((0, 0, width, cut)))
    sheet.paste(shot.crop((0, cut, width, height)), (width, 0))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
