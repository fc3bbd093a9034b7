"""Commands as they are typed at the practice table, and what it suggests meanwhile."""

import re

import pytest

from bot.practice import command_line, option_values
from bot.practice.channel import Channel
from bot.practice.command_line import Mistake
from bot.practice.completion import complete
from bot.practice.option_values import Upload
from bot.practice.welcome import FOE, making_the_foe, tour
from rules.registry import SYSTEMS
from tests.support.systems import ROOT

MANUAL = [ROOT / "README.md", *(page for page in (ROOT / "docs").rglob("*.md") if page.name != "adding-a-system.md")]
"""That page's commands are for a system that the reader has yet to add."""


@pytest.fixture
async def channel(game):
    channel = Channel(game.env, game.bot)
    await game.env.settle()
    return channel


def understood(channel, text, upload=None):
    line = command_line.read(text, channel.commands)
    return line.command.qualified_name, option_values.values(line, channel.present, upload)


def printed(page, commands):
    """Its whole commands: no paths, no bare names that need an option, and none of the reference's synopses."""
    groups = {name.split()[0] for name in commands}
    for quoted, alone in re.findall(r"`(/[a-z][^`]*)`|^(/[a-z].*)", page.read_text("utf-8"), re.MULTILINE):
        text = (quoted or alone).replace("\\|", "|")
        first, *rest = text[1:].split()
        line = command_line.split(text, commands)
        if "/" in first or (not rest and (first in groups or page.name in ("hosting.md", "scaling.md"))):
            continue
        if not line or line.given or line.stray:
            yield text, line is not None and any(map(command_line.takes_file, line.command.parameters))


async def test_every_command_printed_in_the_manual_reaches_the_bot(channel):
    """The bot may refuse one that comes out of its story, but a bug is logged, and so fails the test."""
    commands = dict(command for page in sorted(MANUAL) for command in printed(page, channel.commands))
    failures = []
    for text, takes_file in commands.items():
        try:
            await channel.run("GM", text, Upload("any", b"any") if takes_file and "system:" not in text else None)
        except Mistake as mistake:
            failures.append(f"{text}: {mistake}")
    assert failures == [], "print a whole command, naming members as @GM, @Player One or @Player Two"
    assert len(commands) > 40


def test_the_ready_foe_takes_no_name_that_the_manual_uses():
    assert FOE in tour(SYSTEMS["d6"], foe_is_here=True)
    assert [page.name for page in MANUAL if f"name:{FOE}" in page.read_text("utf-8")] == []


def test_a_line_is_read_as_it_was_meant(channel):
    two = channel.seats["Player Two"]
    for text, name, options in [
        ("/newchar name:Jack", "newchar", {"name": "Jack"}),
        ("  `/NewChar Name: Jack the Lad`\n", "newchar", {"name": "Jack the Lad"}),
        ("/newchar Jack faults:Rule one: never lie", "newchar", {"name": "Jack", "faults": "Rule one: never lie"}),
        ("/newchar stats:agi 4, wil 2 name:Jack", "newchar", {"name": "Jack", "stats": "agi 4, wil 2"}),
        ("/newchar name:Jack class:thief gear:", "newchar", {"name": "Jack", "class": "thief"}),
        ("/roll 2d6+3", "roll", {"dice": "2d6+3"}),
        ("/roll 1d6/2 note:at 10:30 secret:GM", "roll", {"dice": "1d6/2", "note": "at 10:30", "secret": "gm"}),
        ("/check Stealth modifier:−2", "check", {"trait": "Stealth", "modifier": -2}),
        ("/oppose Stealth target:Guard", "oppose", {"trait": "Stealth", "target": "Guard"}),
        ("/sheet Jack", "sheet", {"character": "Jack"}),
        ("/char list hidden:yes", "char list", {"hidden": True}),
        ("/char list [hidden]", "char list", {}),
        ("/gm  mute member:@Player Two", "gm mute", {"member": two}),
        ("/gm transfer member:player two character:Jack", "gm transfer", {"character": "Jack", "member": two}),
    ]:
        assert understood(channel, text) == (name, options), text
    upload = Upload("jack.json", b"{}")
    assert understood(channel, "/char import Jill", upload) == ("char import", {"file": upload, "name": "Jill"})


def test_no_command_has_a_type_of_option_that_the_table_cannot_read(channel):
    used = {option.type.name for command in channel.commands.values() for option in command.parameters}
    assert used <= {"string", "integer", "boolean", "user", "mentionable", "attachment"}, "see option_values.py"


def test_a_mistake_is_explained(channel):
    for text, reason, amended in [
        ("hello", "begin with a slash", None),
        ("/", "Choose one", None),
        ("/gm", "Choose one", None),
        ("/newch", "Did you mean /newchar?", "/newchar name:"),
        ("/atack target:Rat", "Did you mean /attack?", None),
        ("/gm awrd Jack", "Did you mean /gm award?", None),
        ("/roll", "needs its dice", "/roll dice:"),
        ("/roll dice:", "needs its dice", None),
        ("/oppose Stealth", "needs its target", "/oppose Stealth target:"),
        ("/newchar nme:Jack", "no option called nme", None),
        ("/check trait:Stealth dificulty:hard", "no option called dificulty", None),
        ("/check trait:Stealth trait:Charm", "only once", None),
        ("/check sneakily trait:Stealth", "no place for “sneakily”", None),
        ("/check Stealth modifier:lots", "takes a whole number", None),
        ("/check Stealth secret:yes", "takes me, gm or blind", None),
        ("/gm mute @Nobody", "@Player One, @Player Two or @GM", None),
        ("/char import file:jack.json", "Attach a file", None),
    ]:
        with pytest.raises(Mistake, match=re.escape(reason)) as raised:
            understood(channel, text)
        assert raised.value.amended == amended, text


async def test_commands_options_and_values_are_suggested(channel):
    async def lines(text):
        return [each.line for each in (await complete(channel, "Player One", text)).suggestions]

    await channel.run("Player One", "/newchar Jack")
    assert len(await lines("/")) == len(channel.commands)
    assert await lines("") == []
    assert (await lines("/roll"))[0] == "/roll dice:"
    assert (await lines("/awa"))[0] == "/gm award character:"
    assert "/check trait:Stealth " in await lines("/check trait:")
    assert {"/check Stealth ", "/check trait:"} <= set(await lines("/check "))
    assert "/check trait:" in await lines("/check tra")
    assert (await lines("/oppose trait:stea"))[0] == "/oppose trait:Stealth target:"
    assert (await lines("/check Stealth "))[0] == "/check Stealth difficulty:"
    assert "/check Stealth modifier:" in await lines("/check Stealth mod")
    assert await lines("/gm mute member:tw") == ["/gm mute member:@Player Two "]
    assert (await complete(channel, "GM", "/char import")).takes_file


async def test_the_answer_to_a_private_menu_is_its_result_and_not_the_closed_menu(channel):
    await channel.run("Player One", "/newchar Jack")
    await channel.run("GM", "/gm npc name:Rat count:2")
    card = await channel.run("GM", "/fight start")
    (asked,) = (await channel.press("Player One", card.messages[0].id, card.button("Attack"))).messages
    menu = asked.components[0]["components"][0]
    answer = await channel.choose("Player One", asked.id, menu["custom_id"], [menu["options"][0]["value"]])
    assert "Rat 1" in answer.messages[0].content
    assert channel.causes[answer.messages[0].id].seat == "Player One"


@pytest.mark.parametrize("system", ["d6", "percentile", "frayed", "adnd"])
def test_the_practice_tables_goblin_is_a_goblin(system):
    assert making_the_foe(SYSTEMS[system]).endswith("like:Goblin")
