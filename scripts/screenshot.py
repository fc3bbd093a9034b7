"""Remake docs/reroll.png: an attack and its re-roll at the practice table, at a phone's width.

From the top of the checkout: .venv/bin/python -m scripts.screenshot
"""

import asyncio

from bot.practice import practice_table
from tests.support.browser import browsing
from tests.support.dice import Script


async def main() -> None:
    dice = Script(4, 2, 4, 6)  # The Bandit's hit, Jack's defence, the damage, and Jack's defence again.
    async with practice_table(dice) as table, browsing(table.url, width=412, height=1000, scale=2) as page:
        await page.slash("newchar", name="Jack")
        await page.view_as("GM")
        await page.slash("gm award", character="Jack", count=2)
        await page.slash("attack", target="Jack", character="Bandit")
        await page.view_as("Player One")
        await page.slash("reroll")
        await page.screenshot("docs/reroll.png", newest=2)


if __name__ == "__main__":
    asyncio.run(main())
