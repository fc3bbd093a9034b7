"""The practice table, played through its page."""

import pytest

from bot.practice import practice_table
from tests.support.browser import CHROMIUM, browsing
from tests.support.dice import Script

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


async def test_the_story_plays_in_a_browser(caplog):
    dice = Script()
    async with practice_table(dice) as table, browsing(table.url) as page:
        (welcome,) = await page.messages()
        assert "/newchar" in welcome

        assert "HP 32/32" in await page.slash("newchar", name="Jack")
        await page.press("Faults")
        await page.fill_form("Fear of heights")
        assert "Fear of heights" in await page.slash("sheet")
        dice.show(4)
        assert "Jack succeeds" in await page.slash("check", trait="agility")
        dice.show(5, 1)
        assert "Jack wins against Bandit" in await page.slash("oppose", trait="strength", target="Bandit")
        dice.show(1, 6)
        assert "Jack misses Bandit" in await page.slash("attack", target="Bandit")

        await page.view_as("Player Two")
        await page.slash("newchar", name="Mira")
        assert "GM" in await page.slash("gm award", character="Mira")
        dice.show(4, 2, 4)
        assert "Jack: HP 22/32" in await page.slash("attack", target="Jack")

        await page.view_as("GM")
        assert "Re-rolls: 2" in await page.slash("gm award", character="Jack", count=2)

        await page.view_as("Player One")
        dice.show(6)
        assert "Mira misses Jack" in await page.slash("reroll")
        assert "HP 32/32 · Re-rolls: 1" in await page.slash("sheet")

        dice.show(1, 6)
        await page.slash("attack", target="Bandit")
        assert "Re-roll which?" in await page.press("^Re-roll$")
        dice.show(2)
        assert "Re-rolled Jack's hit: [1] → [2]" in await page.press("Jack's hit")
    assert not dice.faces
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
