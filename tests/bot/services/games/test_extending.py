"""A file that extends another game, and a game too long for one form, through the real bot."""

import json

import pytest

from rules import SYSTEMS, games
from tests.support.game import Reply
from tests.support.systems import ROOT

HARBOUR = (ROOT / "tests/rules/games/files/harbour.yaml").read_text("utf-8")


async def the_file(member, command="campaign game"):
    return next(iter((await (await member.privately(command)).files()).items()))


async def change(gm, text):
    return await gm.press(await gm.privately("campaign game", file=("game.yaml", text.encode())), "Confirm")


async def moved(game, gm):
    elsewhere = game.stranger()
    await elsewhere("campaign import", file=await the_file(gm, "campaign export"))
    return elsewhere


@pytest.fixture
async def harbour(gm, ana):
    await ana("newchar", name="Jack")
    await gm("gm award", character="Jack", count=3)
    await ana("check", trait="Stealth")
    await change(gm, HARBOUR)


async def test_a_running_d6_campaign_plays_what_its_file_adds(harbour, game, gm, ana):
    await game.restart()
    stopped = await ana("use", ability="Smuggle", faces=[1])
    assert all(part in stopped for part in ("Stopped", "The watch wants a word.", "Heat +2 (now 2/9)"))
    assert "Drenched" in await ana.press(stopped, "Swim")
    assert "Vanish" not in await ana.full_sheet()
    before = json.loads((await the_file(ana, "char export"))[1])["hp"]
    await gm("gm give", character="Jack", item="Lucky charm")
    assert f"/{before + 2}" in await ana("sheet")
    assert "Lucky charm" in await ana("check", trait="Stealth")
    assert "Heat −1 (now 1/9)" in await ana("use", ability="Vanish")
    assert "Storm" in await gm("use", ability="Make camp", faces=[6])
    assert "ontraband" in await gm.privately("gm npc", name="Sly", like="Smuggler")
    assert "0/40" in await ana("clock", name="Revenge", like="Oath")
    assert "Nobody sails" in await ana("rules", topic="Harbour law")
    assert "Smuggler" not in (await the_file(ana))[1].decode()
    await ana("attack", target="Sly")
    elsewhere = await moved(game, gm)
    assert (await the_file(elsewhere))[1].decode() == HARBOUR
    assert "Heat 1/9" in await elsewhere("sheet", character="Crew")


async def test_its_names_follow_an_edit_and_an_undo_goes_back_to_the_plain_game(harbour, game, gm, ana):
    await ana("use", ability="Smuggle", faces=[1])
    await gm("gm give", character="Jack", item="Lucky charm")
    renamed = HARBOUR.replace("Crew", "Gang").replace("Heat", "Notice").replace("Lucky charm", "Talisman")
    assert "The sheet Crew becomes Gang" in await change(gm, renamed)
    assert "Notice 2/9" in await ana("sheet", character="Gang")
    assert "Talisman" in await ana("sheet")
    await gm("gm undo")
    assert "Heat 2/9" in await ana("sheet", character="Crew")
    await gm.press(await gm.privately("gm undo", entry="4"), "Confirm")
    assert "Smuggle" not in await ana.full_sheet()
    assert "Lucky charm" in await (await moved(game, gm)).full_sheet(character="Jack")


async def test_a_file_must_be_for_the_campaigns_own_system(gm, ana):
    form = await gm.press(await gm.privately("campaign game"), "Edit")
    assert form.form_value.endswith("extends: d6")
    for text in (games.starter("bands"), "extends: adnd"):
        assert "“extends: d6”" in await gm.refused("campaign game", file=("game.yaml", text.encode()))
    await gm("campaign start", name="Docks", file=("game.yaml", HARBOUR.encode()))
    assert "Heat 0/9" in await ana("sheet", character="Crew")
    await gm("campaign start", name="Hills", system="bands")
    assert "extends d6" in await gm.refused("campaign game", file=("game.yaml", HARBOUR.encode()))


async def test_its_authors_words_are_erased_and_its_rolls_stay_open(harbour, game, gm, ana):
    stopped = await ana("use", ability="Smuggle", faces=[1])
    await gm.press(await gm.privately("privacy erase"), "Confirm")
    stored = repr(await game.snapshot())
    assert not any(words in stored for words in ("It hums", "Nobody sails", "wants a word"))
    assert "Drenched" in await ana.press(stopped, "Swim")


async def test_a_long_game_is_edited_a_part_at_a_time(gm):
    await gm("campaign start", name="Saga", system="ironsworn")
    shown = await gm.privately("campaign game")
    assert shown.buttons == []
    form = await gm.choose(shown, shown.controls[0][1]["options"][2]["value"])
    boxes = [row["component"]["value"] for row in form.result.modal["components"]]
    assert boxes[0].startswith("# (the lines before")
    typed = {f"value{at or ''}": box.replace("Pay the Price", "Ask the Oracle") for at, box in enumerate(boxes)}
    await gm.press(Reply(await gm.actor.submit_modal(form.result, typed)), "Confirm")
    was, now = games.starter("ironsworn"), (await the_file(gm))[1].decode()
    assert now != was
    assert now.replace("Ask the Oracle", "Pay the Price") == was.replace("Ask the Oracle", "Pay the Price")


async def test_a_player_reads_neither_its_foes_nor_the_entries_of_its_tables(harbour, gm, ana):
    copy = (await the_file(ana))[1].decode()
    assert "Weather" in games.load(copy).random_tables
    seen = [copy, *[await ana("rules", topic=topic) for topic in ("Added tables", "Added abilities")]]
    seen += [await ana.privately("rules", topic=word) for word in ("Smuggler", "Storm")]
    for command, option in (("gm npc", "like"), ("odds fight", "against"), ("roll", "dice"), ("rules", "topic")):
        seen.append(await ana.suggestions(command, option))
    assert not [word for word in ("Smuggler", "Storm", "Rain") if word in str([*seen[:3], *seen[5:]])]
    assert "Make camp" not in str(await ana.suggestions("use", "ability"))
    assert "Make camp" in str(await gm.suggestions("use", "ability"))


async def test_its_things_are_given_taken_counted_and_mended(harbour, gm, ana):
    dump = "  Dump: {self: {take: all contraband}}\n  Weigh: {roll: total(bulk) * 10 + has(Lucky charm)}\nfoes:"
    await change(gm, HARBOUR.replace("foes:", dump))
    through = await ana("use", ability="Smuggle", faces=[6])
    assert "gains contraband" in through
    await ana.press(through, "Re-roll", faces=[1])
    assert b"ontraband" not in (await the_file(ana, "char export"))[1]
    await gm("gm undo")
    await gm("gm give", character="Jack", item="Lucky charm, 2 contraband")
    assert "61" in await ana("use", ability="Weigh")
    assert "+ 1 Lucky charm" in await ana("check", trait="Stealth")
    assert "Lucky charm" not in await ana("check", trait="Strength")
    assert "loses 3" in await ana("use", ability="Dump")
    assert b"ontraband" not in (await the_file(ana, "char export"))[1]
    await gm("gm undo")
    assert "61" in await ana("use", ability="Weigh")


EVENTS = """\
extends: {system}
things:
  Scar: {{stuck: yes, adds: {{max hp: 1}}}}
sheets:
  Crew: {{one: yes, counters: {{Heat: {{max: 9, start: 0}}}}}}
events:
  Packed: {{on: created, for: players, Crew: {{Heat: +1}}}}
  Felled: {{on: damage, when: excess > 0, self: {{give: Scar}}, Crew: {{Heat: +2}}}}
  Hue and cry: {{when: Crew.Heat >= 3, party: {{condition: Hunted}}}}
  Shock: {{on: damage, when: amount > 50, test: check, trait: {trait}, failure: {{self: {{condition: Dazed}}}}}}
"""


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.sampled
async def test_a_file_adds_events_to_any_built_in_game(game, gm, ana, system):
    text = EVENTS.format(system=system, trait="Stealth" if system == "frayed" else "Strength")
    await gm("campaign start", name="Ours", file=("ours.yaml", text.encode()))
    await ana("newchar", name="Jack", **{"class": "Fighter"} if system == "adnd" else {})
    await gm.slash("gm npc", name="Orc")
    assert "Heat 1/9" in await ana.slash("sheet", character="Crew")
    assert "Felled" in await ana.slash("rules", topic="Added events")
    await gm("gm set", character="Jack", field="HP", value="1")
    assert "Hue and cry, for Crew" in await gm.privately("odds attack", character="Orc", target="Jack")

    felled = await gm("gm damage", character="Jack", amount="99")
    assert all(line in felled for line in ("Jack: Felled", "Jack: Shock", "Crew: Hue and cry", "Jack: Hunted"))
    elsewhere = await moved(game, gm)
    assert "Scar" in await elsewhere.full_sheet(character="Jack")
    await elsewhere("gm undo")
    sheet = await elsewhere.full_sheet(character="Jack")
    assert "Scar" not in sheet
    assert "Hunted" not in sheet
