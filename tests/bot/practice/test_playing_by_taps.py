"""A player on a phone goes from a name to a level by taps alone. Only the GM types."""

import re

import pytest

from bot.practice import practice_table
from tests.support.browser import CHROMIUM, browsing
from tests.support.dice import Script

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


class Player:
    def __init__(self, page):
        self.page = page

    async def tap(self, *steps):
        """Press buttons, scrolling back to each if need be. A list is a choice in the newest menu."""
        for step in steps:
            label = "^Choose (one|a target)" if isinstance(step, list) else f"^{step}"
            await self.page.button(label).scroll_into_view_if_needed(timeout=3000)
            answer = await self.page.press(label)
            if isinstance(step, list):
                await self.page.dialog.get_by_text(re.compile(step[0])).last.scroll_into_view_if_needed(timeout=3000)
                answer = await self.page.choose(*step)
        return answer

    async def gm(self, *commands):
        await self.page.sit("GM")
        for command in commands:
            await self.page.send(command)
        await self.page.sit("Player One")


@pytest.mark.parametrize(
    ("game", "trait", "gain"), [("d6", "^Agility", "Stealth"), ("dungeon-world", "^DEX", "Wisdom")]
)
async def test_a_player_who_types_only_a_name_checks_buys_fights_takes_an_offer_and_levels(game, trait, gain):
    dice = Script(seed=1)
    async with practice_table(dice) as url, browsing(url, width=390, height=844, touch=True) as page:
        player = Player(page)
        await player.gm(f"/campaign start name:Road system:{game}", "/gm npc name:Grok hp:40")
        await player.tap("Make a character")
        await page.fill_form("Jack")
        await player.tap("Finish", "Close the tour")
        sheet, feed = page.page.locator(".message").last, await page.page.locator("#feed").bounding_box()
        assert (await sheet.bounding_box())["height"] <= feed["height"], "the sheet fits one screen"

        assert "Entry" in await player.tap("Check$", [trait])
        await player.gm("/gm give character:Jack item:20 " + ("copper" if game == "d6" else "coins"))
        assert "Jack buys" in await player.tap("Sheet$", "Gear$", "Buy$", ["^(bronze )?dagger"])

        dice.show(6, 1)
        await player.gm("/fight start who:Jack, Grok")
        dice.show(*((6, 1, 1) if game == "d6" else (6, 6, 1)))
        assert "Grok" in await player.tap("Attack$", ["^Grok"])
        if game == "d6":
            await player.tap("End turn")
            dice.show(6, 1, 1)
            await player.gm("/attack character:Grok target:Jack")
        offer = "Block" if game == "d6" else "Press on"
        assert offer.lower() in (await player.tap(offer)).lower()

        await player.gm("/fight end", f"/gm xp character:Jack amount:{100 if game == 'd6' else 8}")
        answer = await player.tap("Sheet$", "Level up")
        assert answer == "What does Jack gain?"
        assert gain in await player.tap([f"^{gain}"])
        assert "short of" in await player.tap("Sheet$")
        assert await page.page.evaluate("document.documentElement.scrollWidth") == 390
