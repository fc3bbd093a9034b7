"""Play a few steps at the practice table, and photograph them at a phone's width.

From the top of the checkout, with no arguments to remake the README's picture:

    .venv/bin/python -m scripts.screenshot look.png "/newchar Jack" GM "/fight start" "Next turn"

A step is a command, a seat to move to, or else the label of a button or of a menu's option.
"""

import argparse
import asyncio
import math
import re
from collections.abc import Sequence

from bot.practice import practice_table
from bot.practice.channel import SEATS
from bot.practice.welcome import FOE
from tests.support.browser import Page, browsing
from tests.support.dice import Script

TALL = 4000
"""Room for every step, so that none scrolls out of reach of a later one."""


async def take(page: Page, step: str) -> str | None:
    if step.startswith("/"):
        return await page.send(step)
    if step in SEATS:
        await page.sit(step)
        return None
    return await (page.choose if await page.dialog.count() else page.press)(re.escape(step))


async def photograph(path: str, steps: Sequence[str], dice: Script, width: int, *, last: int = 0) -> None:
    """The picture holds the `last` messages that the final seat can see, or all of them."""
    async with practice_table(dice) as url, browsing(url, width=width, height=TALL, scale=2) as page:
        for step in steps:
            print(f"> {step}\n{await take(page, step) or ''}")
        feed = await page.page.locator("#feed").bounding_box()
        first = await page.page.locator(".message").nth(-last).bounding_box()
        await page.page.set_viewport_size({"width": width, "height": TALL - math.ceil(first["y"] - feed["y"]) + 8})
        await page.box.blur()
        await page.settle()
        await page.screenshot(path)


async def for_the_readme() -> None:
    dice = Script(1, 4, 6, 5)  # Jack's hit, the foe's defence, Jack's hit again, and the damage.
    steps = ["/newchar name:Jack", "GM", "/gm award character:Jack count:2", "Player One"]
    await photograph("docs/table.png", [*steps, f"/attack target:{FOE}", "/reroll", "/sheet"], dice, 412, last=2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("picture", nargs="?")
    parser.add_argument("steps", nargs="*")
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.picture and not asked.steps:
        parser.error("give at least one step")
    seeded = Script(seed=asked.seed)
    asyncio.run(photograph(asked.picture, asked.steps, seeded, asked.width) if asked.picture else for_the_readme())
