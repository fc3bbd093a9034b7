"""A campaign in a game of the group's own, through the real bot."""

import json
import re

import pytest

from bot.model import rulesets
from bot.model.definitions.games import GameVersion
from bot.services.games import boxes
from bot.storage import writer
from rules import games
from tests.support.game import Reply
from tests.support.games import EMBER, edited
from tests.support.systems import STARTERS


def upload(text):
    return "my game.txt", text.encode()


async def the_file(member, command="campaign game", **options):
    reply = await member.privately(command, **options)
    files = await reply.files()
    assert files, reply
    return next(iter(files.items()))


async def submit(member, opened, *texts):
    values = {f"value{at or ''}": text for at, text in enumerate(texts)}
    return Reply(await member.actor.submit_modal(opened.result, values))


async def change(gm, text):
    return await gm.press(await gm.privately("campaign game", file=upload(text)), "Confirm")


def entry(reply):
    return re.search(r"Entry (\d+)", reply.text)[1]


async def standing(gm, name):
    """A character's HP and counters."""
    document = json.loads((await the_file(gm, "char export", character=name))[1])
    return document["hp"], {
        name: each["value"] for name, each in document.get("counters", {}).items() if each.get("value")
    }


@pytest.fixture
async def ember(gm, ana):
    assert "Ashes begins (Ember)" in await gm("campaign start", name="Ashes", file=upload(EMBER))
    await ana("newchar", name="Jack")


@pytest.fixture
def forgetful(monkeypatch):
    """No game is kept ready, so each is read from the database whenever it is needed."""
    monkeypatch.setattr(rulesets.GAMES, "get", lambda digest: None)


class Loaded:
    """Dice that show their highest face, or their lowest."""

    def __init__(self, script, monkeypatch):
        self.high = True
        monkeypatch.setattr(script, "_rest", self)

    def randint(self, low, high):
        return high if self.high else low


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.sampled
async def test_a_starter_plays_a_fight_a_reroll_an_undo_a_change_and_a_move(name, game, gm, ana, monkeypatch, request):
    if name == "bands":
        request.getfixturevalue("forgetful")
    starter, stat = STARTERS[name], STARTERS[name].file.stats[0]
    await gm("campaign start", name="Trial", system=name)
    assert (await the_file(gm))[1].decode() == games.starter(name)
    await ana("newchar", name="Jack")
    await gm.privately("gm npc", name="Brute", like=next(iter(starter.foes)), hp=50, faces=())
    await gm("gm award", character="Jack")
    assert "Round 1" in await gm("fight start")
    fresh, dice = await standing(gm, "Brute"), Loaded(game.dice, monkeypatch)

    dice.high = False
    weak = await ana("attack", target="Brute")
    assert re.match(f"Jack attacks Brute: ({'|'.join(starter.file.attack.results)})", weak.text)
    grazed, dice.high = await standing(gm, "Brute"), True
    assert "Re-rolled Jack's attack" in await ana("reroll")
    assert await standing(gm, "Brute") not in (fresh, grazed)
    await gm("gm undo", entry=entry(weak))
    assert await standing(gm, "Brute") == fresh
    await gm("fight end")

    odds = (await ana.privately("odds check", trait=stat, faces=())).text
    assert all(re.search(rf"^{result}: [\d.]+%", odds, re.MULTILINE) for result in starter.file.check.results)
    assert f"The stat {stat} becomes Vim." in await change(gm, re.sub(rf"\b{stat}\b", "Vim", starter.text))
    checked = await ana("check", trait="vim")

    elsewhere = game.stranger()
    await elsewhere("campaign import", file=await the_file(gm, "campaign export"))
    assert await the_file(elsewhere) == await the_file(gm)
    assert "Re-rolled Jack's" in await elsewhere("reroll", character="Jack")
    await elsewhere("gm undo", entry=entry(checked))
    await elsewhere("gm undo")
    assert (await the_file(elsewhere))[1].decode() == starter.text
    assert stat in await elsewhere("check", character="Jack", trait=stat)


async def test_the_rules_explain_only_the_marks_that_they_use(ember, ana):
    index = await ana.slash("rules", topic="Fights")
    assert "our house default" in index
    assert "secondary source" not in index


async def test_many_long_slips_in_a_form_fit_one_answer(ember, gm):
    form = await gm.press(await gm.privately("campaign game"), "Edit")
    slips = "".join(f"  Value {at}: {'unheard_of_' * 6}\n" for at in range(12))
    refused = await submit(gm, form, f"{form.form_value}\nvalues:\n{slips}")
    assert "“Value 0: unheard_of_" in refused
    assert "Try again" in refused.buttons


async def test_a_gm_edits_the_game_in_a_form_and_a_slip_loses_nothing(ember, gm, ana):
    assert (await ana.privately("campaign game")).buttons == []
    form = await gm.press(await gm.privately("campaign game"), "Edit")
    slipped = edited(form.form_value, "Cool, Hard", "Cool, Iron", "roll >= 7", "roll >= 8")
    refused = await submit(gm, form, slipped)
    assert refused.private
    assert "Line 5: “hp: 6 + Hard”. Nothing is called “Hard”" in refused
    form = await gm.press(refused, "Try again")
    assert form.form_value == slipped

    asked = await submit(gm, form, slipped.replace("Hard", "Iron"))
    assert "The stat Hard becomes Iron." in asked
    assert "Hard 1" in await ana("sheet")
    assert (await gm.press(asked, "Edit again")).form_value == slipped.replace("Hard", "Iron")
    assert not (await gm.press(asked, "Confirm")).private
    assert (await ana("check", trait="iron", faces=[3, 3])).text.startswith("Jack: Miss")
    assert "nothing was changed" in await gm.press(asked, "Confirm")


@pytest.mark.both_databases
async def test_a_change_is_shown_first_closes_rolls_and_can_be_undone(forgetful, ember, game, gm, ana):
    await gm("gm award", character="Jack")
    roll = await ana("check", trait="Hot", faces=[1, 1])
    before = json.loads((await the_file(ana, "char export"))[1])
    text = edited(EMBER, "Cool, Hard, Hot", "Hard, Hot", "2 1 0 -1", "1 0 -1", "6 +", "3 +", "Experience", "Fate")
    asked = await gm.privately("campaign game", file=upload(text))
    assert re.search(r"Dropped from the sheets\W+Jack: Cool 2", asked.text)
    assert "HP 7/7 → 4/4" in asked
    await game.restart()
    await gm.press(asked, "Confirm")
    sheet = await ana("sheet")
    assert ("HP 4/4" in sheet, "Fate 1" in sheet, "Cool" in sheet) == (True, True, False)
    assert "the rules have changed since" in await ana.press(roll, "Re-roll", faces=())

    await gm("gm undo")
    assert json.loads((await the_file(ana, "char export"))[1]) == before
    assert "Jack: Strong hit" in await ana.press(roll, "Re-roll", faces=[6, 6])


async def test_a_score_that_the_gm_was_not_shown_is_not_dropped(ember, gm, ben):
    asked = await gm.privately("campaign game", file=upload(edited(EMBER, ", Sharp", "", " 0 -1", " 0")))
    await ben("newchar", name="Mira", stats="0 0 0 3")
    again = await gm.press(asked, "Confirm")
    assert "Mira: Sharp 3" in again
    assert "Sharp 3" in await ben("sheet")


async def test_a_counter_and_a_weapon_are_added_and_what_is_taken_out_stays_on_the_sheet(ember, gm, ana):
    text = edited(
        EMBER, "counters:", "counters:\n  Grit: 3", "  shotgun: 1d4 + 1\n", "", "weapons:", "weapons:\n  axe: 4"
    )
    asked = await gm.privately("campaign game", file=upload(edited(text, "kit: shotgun", "kit: axe")))
    assert all(line in asked for line in ("Jack: gains Grit 3/3", "Jack: the rules of shotgun"))
    await gm.press(asked, "Confirm")
    await ana("gear buy", item="axe")
    sheet = await ana("sheet")
    assert all(words in sheet for words in ("Grit 3/3", "shotgun", "axe"))


async def test_a_games_own_initiative_and_rest_are_rolled(gm, ana):
    await gm("campaign start", name="A", file=upload(EMBER + "initiative: 1d20 + Cool\nrest: 1d4 + Hard\n"))
    await ana("newchar", name="Jack")
    await gm("gm damage", character="Jack", amount="6")
    rested = await gm("gm rest", faces=[2])
    assert ("Jack: [2] + 1 Hard = 3" in rested, "HP 4/7" in rested) == (True, True)
    await gm.privately("gm npc", name="Rat")
    assert "Jack: [11] + 2 Cool = 13" in await gm("fight start", faces=[11, 3])


async def test_a_files_items_taught_abilities_prices_and_levels_work(gm, ana):
    await gm("campaign start", name="A", system="under")
    await ana("newchar", name="Jack", faces=[3] * 9)
    await gm.privately("gm npc", name="Hound", like="Hound", hp=20)
    await gm("gm damage", character="Jack", amount="5")
    assert "HP 5/7" in await ana("use", ability="salve", faces=[2])
    await ana.refused("use", ability="salve")
    assert "5 silver" in await ana("gear buy", item="salve")

    await ana.refused("use", ability="Witchfire", target="Hound")
    await gm("gm give", character="Jack", item="Witchfire")
    burnt = await ana("use", ability="Witchfire", target="Hound", faces=[20, 6, 3])
    assert burnt.text.startswith("Jack uses Witchfire on Hound: Catches fire, 6 damage")
    assert "Burning (2)" in burnt

    level = await ana.press(await gm("gm xp", character="Jack", amount=100), "^Level up$")
    assert "Will rises to 10" in await ana.choose(level, "Will")
    assert "/9" in await ana("sheet")


async def test_a_game_without_hp_speaks_of_none(gm, ana):
    await gm("campaign start", name="A", system="highest")
    replies = [await ana("newchar", name="Jack"), await gm.privately("gm npc", name="Thug"), await gm("fight start")]
    replies += [await ana("attack", target="Thug"), await gm.privately("odds attack", character="Jack", target="Thug")]
    assert not any(re.search("HP|mean damage|drop", reply.text) for reply in replies)
    assert "no HP" in await ana.refused("odds weapons")


async def test_a_game_without_money_shows_a_purse_only_once_it_holds_something(gm, ana):
    await gm("campaign start", name="A", system="highest")
    assert "Purse" not in await ana("newchar", name="Jack")
    await gm("gm give", character="Jack", item="5 coins")
    assert "Purse: 5 coins" in await ana("sheet")


async def test_a_game_file_counts_against_the_servers_day(ember, game, gm, monkeypatch):
    monkeypatch.setattr(writer, "MAX_STORED_PER_DAY", 20_000)
    await game.restart()
    assert "Confirm" in (await gm.privately("campaign game", file=upload(EMBER + "# short"))).buttons
    assert "stored its limit" in await gm.refused("campaign game", file=upload(EMBER + "#" * 30_000))


async def test_what_is_refused_changes_nothing(gm, ana):
    assert "extends: d6" in (await the_file(gm))[1].decode()
    assert "either a system or a game file" in await gm.refused("campaign start", name="A")
    assert "not both" in await gm.refused("campaign start", name="A", system="bands", file=upload(EMBER))
    assert "Line 2: " in await gm.refused("campaign start", name="A", file=upload(edited(EMBER, "stats", "stat")))
    await gm("campaign start", name="A", file=upload(EMBER))
    assert "Only a GM" in await ana.refused("campaign game", file=upload(EMBER + "# mine"))
    assert "the same as the game now" in await gm.refused("campaign game", file=("a.yaml", EMBER.encode("utf-16")))
    assert "256 KiB" in await gm.refused("campaign game", file=upload("#" * 600_000))
    # One this long is checked in the worker.
    assert "Line 5: " in await gm.refused(
        "campaign game", file=upload(edited(EMBER, "6 + Hard", "6 + X") + "#" * 9_000)
    )


async def test_a_files_text_stays_text(gm, ana):
    loud = "@everyone **x** [a](http://b.example) <@1>"
    await gm("campaign start", name="A", file=upload(edited(EMBER, "Strong hit", f'"{loud}"', "Ember", f'"{loud}"')))
    await ana("newchar", name="Jack")
    for reply in (await ana("check", trait="Cool", faces=[6, 6]), await ana.slash("rules", topic="Checks")):
        assert loud in reply
        assert not re.search(r"@everyone|\*\*x|\[a\]\(http://|<@1>", reply.raw)


async def test_a_character_moves_between_campaigns_of_the_same_game(ember, game, ana):
    jack, elsewhere = await the_file(ana, "char export"), game.stranger()
    await elsewhere("campaign start", name="Other", system="bands")
    assert "the file's is Ember" in await elsewhere.refused("char import", file=jack)
    await elsewhere("campaign start", name="Less", file=upload(edited(EMBER, ", Sharp", "", " 0 -1", " 0")))
    assert "has no place for: Sharp −1" in await elsewhere.slash("char import", file=jack)
    await elsewhere("campaign start", name="Later", file=upload(EMBER))
    await change(elsewhere, EMBER.replace("Hard", "Iron"))
    assert "Iron 1" in await elsewhere("char import", file=jack)


async def test_an_export_whose_game_was_spoiled_is_refused(ember, gm):
    document = json.loads((await the_file(gm, "campaign export"))[1])
    document["campaign"]["game"] = edited(EMBER, "6 + Hard", "6 + X")
    assert "campaign.game: Line 5" in await gm.refused(
        "campaign import", file=("a.json", json.dumps(document).encode())
    )


async def test_only_so_many_versions_are_kept(ember, game, gm, monkeypatch):
    monkeypatch.setattr(GameVersion, "most", 2)
    for hp in "78":
        await change(gm, edited(EMBER, "6 +", f"{hp} +"))
    assert sum(row.kind == "game" for row in (await game.snapshot())["definitions"]) == 2
    await gm("gm undo")
    assert "can't be undone" in await gm.refused("gm undo")
    assert b"hp: 7 +" in (await the_file(gm))[1]


async def test_erasing_its_author_takes_out_its_prose_and_the_game_plays_on(forgetful, game, gm, ana):
    await gm("campaign start", name="Ashes", file=upload(EMBER + "# first whisper"))
    await ana("newchar", name="Jack")
    await change(gm, EMBER + "credit: a whisper\nrules:\n  Lore: another whisper\n")
    await gm.privately("campaign game", file=upload(EMBER + "# unconfirmed whisper"))
    assert (await the_file(gm, "privacy export"))[1].count(b"whisper") == 4
    await gm.press(await gm.privately("privacy erase"), "Confirm")
    stored = repr(await game.snapshot())
    assert "whisper" not in stored
    assert str(gm.id) not in stored
    assert "Jack: Strong hit" in await ana("check", trait="Cool", faces=[4, 4])


def test_the_games_kept_ready_are_bounded():
    games = rulesets._Games(7_000)
    first, second, third = (games.keep(STARTERS[name]) for name in ("bands", "pool", "d20"))
    assert [games.get(each.digest) for each in (first, second, third)] == [None, second, third]


@pytest.mark.parametrize("weapons", [0, 100, 250, 350])
def test_a_file_comes_back_whole_from_the_boxes_of_a_form(weapons):
    listed = "".join(f"  weapon number {number} 🎲: 1d6 + 1   # a note on it\n" for number in range(weapons))
    text = STARTERS["bands"].text.replace("weapons:\n", f"weapons:\n{listed}")
    parts = boxes.split(text)
    assert all(part == part.strip() and len(part.encode("utf-16-le")) <= 8_000 for part in parts)
    assert boxes.join(parts) == text.strip()
    assert boxes.split(text * 9) is None
