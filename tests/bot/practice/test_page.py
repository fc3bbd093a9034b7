"""The practice table, played through its page."""

import re

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot import app
from bot.practice import practice_table
from bot.practice.welcome import FOE, tour
from rules.registry import SYSTEMS
from tests.support.browser import CHROMIUM, browsing
from tests.support.dice import Script

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.mark.sampled("tours of the page")
async def test_a_newcomer_takes_the_tour_on_a_small_phone(tmp_path):
    dice = Script(seed=1)
    async with practice_table(dice) as url, browsing(url, width=360, height=640, touch=True) as page:
        answers = {}
        for example in re.findall(r"\[(/.*?)\]", tour(SYSTEMS["d6"], foe_is_here=True)):
            answers[example] = await page.press(f"^{example}")
        assert "HP 32/32" in answers["/newchar name:Jack"]
        assert FOE in answers["/fight start"]
        assert "Re-rolled" in answers["/reroll"]
        assert "just now" in await page.send("/history")

        await page.send("/char export")
        async with page.page.expect_download() as download:
            await page.click(page.page.get_by_role("link").last)
        await (await download.value).save_as(tmp_path / "jack.json")
        seen = len(await page.messages())
        await page.press("Dismiss")
        assert len(await page.messages()) == seen - 1

        await page.sit("Player Two")
        await page.page.reload()
        await page.settle()
        assert "no option called nme" in await page.send("/char import nme:Jill")
        assert await page.box.input_value() == "/char import nme:Jill"
        assert "<i>Jill" in await page.send("/char import name:<i>Jill", file=tmp_path / "jack.json")
        assert "Player Two used" in await page.page.locator(".answer").first.inner_text()

        await page.view("Game file")
        assert "27.8%" in await page.page.locator("#odds").inner_text()
        assert "Bands begins" in await page.press("^Play this game")
        assert await page.page.evaluate("document.documentElement.scrollWidth") == 360

        await page.view("Play")
        await page.send("/newchar Mira")
        example = page.page.locator("#next .example")
        assert (await example.inner_text()).startswith("/odds check"), "the tour follows what was typed"
        seen, box = len(await page.messages()), await example.bounding_box()
        await page.page.mouse.click(box["x"] + 20, box["y"] + 10, click_count=2)
        await page.settle()
        assert "counted once" in await page.answer()
        assert len(await page.messages()) == seen + 1
        await page.press("Close the notice")
        await page.press("Close the tour")
        assert await page.page.get_by_role("alert").count() == 0
        assert not await example.is_visible()


class Everything(commands.Cog):
    """Each kind of control at once, under a message taller than the window."""

    @app_commands.command()
    async def everything(self, interaction):
        options = [discord.SelectOption(label=name, description=f"About {name}") for name in ("Rat", "Bat", "Cat")]
        view = discord.ui.View(timeout=None)
        view.add_item(discord.ui.Select(custom_id="one", placeholder="One", options=options))
        view.add_item(discord.ui.Select(custom_id="some", placeholder="Some", options=options, max_values=2))
        view.add_item(discord.ui.Button(custom_id="form", label="Form"))
        view.stop()
        await interaction.response.send_message("Try </gm award:1>" + "\nand more" * 60, view=view)

    @commands.Cog.listener()
    async def on_press(self, interaction):
        pressed = interaction.data.get("custom_id")
        if pressed == "form":
            form = discord.ui.Modal(title="Five boxes", custom_id="filled")
            for number in range(5):
                form.add_item(discord.ui.Label(text=f"Box {number}", component=discord.ui.TextInput(default="x")))
            form.stop()
            await interaction.response.send_modal(form)
        elif pressed == "filled":
            texts = [part["component"]["value"] for part in interaction.data["components"]]
            await interaction.response.edit_message(content=" ".join(texts))
        elif pressed:
            await interaction.response.edit_message(content=" and ".join(interaction.data["values"]))


@pytest.mark.sampled("tours of the page")
async def test_everything_works_from_the_keyboard_and_each_answer_is_in_view(monkeypatch):
    monkeypatch.setattr(app, "COGS", (*(cog for cog in app.COGS if cog.__name__ != "Buttons"), Everything))
    async with practice_table(Script(3, 4, seed=1)) as url, browsing(url, height=600) as page:

        async def enter(text):
            await page.page.keyboard.type(text)
            await page.keys("Enter")
            return await page.answer()

        async def tab_to(label, key="Shift+Tab"):
            for _ in range(12):
                await page.page.keyboard.press(key)
                if await page.page.locator(":focus").inner_text() == label:
                    return await page.keys("Enter")
            pytest.fail(f"{key} does not reach {label}")

        assert "needs its dice" in await enter("/roll")
        assert "10" in await enter("2d6+3")
        await enter("/newchar Jack")
        await page.keys("/", "c", "h", "e", "Tab")
        assert (await page.suggestions())[:2] == ["Agility", "Dexterity"]
        await page.keys("ArrowDown", "ArrowDown", "Enter", "Enter")
        assert "Dexterity" in await page.answer()

        assert (await enter("/everything")).startswith("Try /gm award")
        await tab_to("/gm award")
        assert await page.box.input_value() == "/gm award "
        await page.keys("Control+a", "Delete")
        await page.page.keyboard.insert_text("/roll 1d4\n" * 3 + "/sheet")
        assert "Jack" in await enter("")

        await tab_to("One")
        assert "About Bat" in await page.dialog.inner_text()
        await page.keys("ArrowDown", "Enter")
        assert await page.answer() == "Bat"
        await tab_to("Some", "Tab")
        await page.keys("Space", "Tab", "Space", "Tab", "Space", "Enter")
        assert await page.answer() is None, "three is one too many"
        await page.keys("Space", "Enter")
        assert await page.answer() == "Bat and Cat"
        await tab_to("Form", "Tab")
        await page.keys("Tab", "a", "Tab", "Tab", "Tab", "b")
        assert await enter("") == "x a x x b"
