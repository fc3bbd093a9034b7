"""Designing a game at the practice table: in its pane, or in a file that it watches."""

import re

import pytest

from bot.practice import practice_table, welcome, workshop
from bot.practice.channel import Channel
from bot.trouble import Trouble
from rules import SYSTEMS, games
from tests.support.browser import CHROMIUM, browsing
from tests.support.dice import Script
from tests.support.games import EMBER as ARMED

EMBER = """\
name: Ember
stats: Cool, Hard
start: 2 1
check:
  roll: 2d6 + trait
  results:
    Hit: roll >= 7
    Miss: otherwise
"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
@pytest.mark.sampled("tours of the page")
async def test_a_game_is_changed_by_saving_its_file_or_in_the_pane_beside_its_odds(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(workshop, "LOOK_EVERY", 0.05)
    path, renamed = tmp_path / "ember.yaml", EMBER.replace("Hit", "Triumph")
    path.write_text(EMBER, "utf-16")
    async with practice_table(Script(*[6] * 4), game=path) as url, browsing(url, width=360, height=640) as page:
        notice, source = page.page.locator("#unplayed"), page.page.get_by_role("textbox", name="Game file")

        async def write(text):
            await page.click(page.page.locator("#editor"))
            await page.page.keyboard.press("ControlOrMeta+a")
            await page.page.keyboard.insert_text(text)
            await page.settle()

        await page.press("^/newchar name:Jack")
        path.write_text(EMBER.replace("stats", "stat"))
        await notice.wait_for()
        assert "Line 2: " in await notice.inner_text()
        assert "Hit" in await page.send("/check Cool")
        path.unlink()
        path.write_text(renamed)
        await notice.wait_for(state="hidden")
        assert re.search(r"not taken up.\nLine 2: .*Now playing ember.yaml", capsys.readouterr().out, re.DOTALL)

        await page.view("Game file")
        assert await source.input_value() == renamed
        await write(EMBER.replace("Hit", "Glory").replace("+ trait", "+ trat"))
        await page.press("^Line 5: .*trat")
        await page.keys("ArrowLeft", "i")
        await page.page.reload()
        await page.settle()
        assert "83.3%" in await page.page.locator("#odds").inner_text()
        await page.press("^Apply")
        assert "Glory" in await page.send("/check Cool")

        await page.view("Game file")
        await write(EMBER.replace("Cool, Hard", "Cool").replace("2 1", "2"))
        async with page.page.expect_download() as download:
            await page.press("^Download")
        assert (await (await download.value).path()).read_text() == await source.input_value()
        assert "Dropped from the sheets" in await page.press("^Apply")
        await page.press("^Cancel")

        await page.view("Game file")
        await write(EMBER.replace("Hard", "Iron"))
        assert "The stat Hard becomes Iron" in await page.press("^Apply")
        await page.press("^Renamed, or new")
        assert "Jack and Snaggle: Hard 1" in await page.choose("Iron is new")
        for _ in ("the check", "the change"):
            await page.send("/gm undo")
        await page.view("Game file")
        assert "would take that change back" in await page.page.locator("#state").inner_text()
        assert await page.button("^Apply").is_disabled()
    assert path.read_text() == renamed


async def test_a_file_that_is_no_game_opens_no_table(tmp_path):
    path = tmp_path / "ember.yaml"
    with pytest.raises(Trouble, match="can't be read"):
        await practice_table(game=path).__aenter__()
    path.write_text(EMBER.replace("trait", "trat"))
    with pytest.raises(Trouble, match="Line 5: "):
        await practice_table(game=path).__aenter__()


async def test_the_tour_can_be_played_in_every_game(game):
    channel = Channel(game.env, game.bot)
    await game.env.settle()
    for key in (*SYSTEMS, *games.READY, *games.STARTERS):
        await channel.run("GM", f"/campaign start name:{key} system:{key}")
        tour = await channel.read(lambda table: welcome.tour(table.ruleset, foe_is_here=False))
        for command, seat in re.findall(r"\[(/.*)\]\(<#(.*)>\)", tour):
            answer = await channel.run(seat, command)
            asks = answer.messages[0].content.startswith("**Which trait")  # As an attack in Fate does, by a menu.
            is_private = asks or command.startswith(("/odds", "/gm npc"))
            assert answer.private == is_private, (key, answer.messages[0].content)
        await channel.run("GM", "/fight end")


def test_a_games_names_stay_text_in_the_tour():
    game = games.load(games.starter("bands").replace("foes:\n", 'foes:\n  "<b>_x_](y)": 0 0 0 0\n'))
    assert "like:&lt;b&gt;_x_](y)</a>" in welcome.to_html(welcome.tour(game, foe_is_here=False))


async def test_the_pane_gets_even_fights_or_the_mistake():
    (table,) = (await workshop.fights(ARMED + "foes:\n  Tank: {hp: 500, kit: shotgun}\n"))["tables"]
    assert table["rows"][0][:2] == ("Tank", "1")
    assert await workshop.fights(EMBER) == {"tables": []}
    assert "Line 2" in (await workshop.fights(EMBER.replace("stats", "stat")))["mistake"]
