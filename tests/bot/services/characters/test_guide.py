"""From Make a character to a whole character, by taps."""

import pytest

from bot.services.campaigns import management
from bot.services.core.presses import SubmitForm
from tests.support.adnd import BOB, faces_for
from tests.support.game import Reply


def boxes(opened):
    found = {label["label"]: label["component"] for label in opened.result.modal["components"]}
    assert 1 <= len(found) <= 5
    assert len(opened.result.modal["custom_id"]) <= 100
    return found


def shown(box):
    return next((option["value"] for option in box.get("options", ()) if option.get("default")), box.get("value"))


async def send(member, opened, faces=(), **given):
    """Submit a form as it stands, but for the boxes that are named."""
    assert given.keys() <= boxes(opened).keys()
    values = {}
    for label, box in boxes(opened).items():
        if (value := given.get(label, shown(box))) is not None:
            values[box["custom_id"]] = [str(value)] if "options" in box else value
    member.game.dice.show(*faces)
    return Reply(await member.actor.submit_modal(opened.result, values))


async def begin(gm, member, system, faces=(), **chosen):
    await gm("campaign start", name="Saga", system=system)
    return await send(member, await member.press(await member("help"), "Make a character"), faces, Name="Jo", **chosen)


@pytest.mark.parametrize("system", management.offered())
@pytest.mark.sampled
async def test_every_game_leads_to_a_sheet_with_no_typing_but_the_name(gm, ana, system):
    card = await begin(gm, ana, system)
    assert "Step 1 of" in card
    for _ in range(20):
        if "Finish" not in card.buttons:
            break
        control = card.controls[0][1]
        if control["type"] == 3:
            opened = await ana.pick(card, *card.choices[-control["max_values"] :])
        else:
            opened = await ana.press(card, f"^{control['label']}$")
        if opened.result.modal and not all("options" in box for box in boxes(opened).values()):
            assert control["label"] not in ("Stats", "Statistics", "Attributes", "Skills")
            opened = await ana.press(card, "Skip" if "Skip" in card.buttons else "Finish")  # It takes their own words.
        while opened.result.modal:
            opened = await send(ana, opened)
            if "Continue" in opened.buttons:
                opened = await ana.press(opened, "Continue")
        assert not opened.private, opened
        assert opened.messages[0].id == card.messages[0].id
    assert "Step " not in card
    assert card.buttons == (await ana("sheet")).buttons


async def test_six_scores_take_two_forms_and_a_wrong_total_loses_nothing(game, gm, ana, ben):
    card = await begin(gm, ana, "d6")
    assert "isn't your character" in await ben.press(card, "Keep")
    first = await ana.press(card, "Statistics")
    assert first.result.modal["components"][0]["description"] == "Each from 1 to 5, 18 in all."
    await send(ana, first, Agility=5, Dexterity=4)
    assert "So far: Agility 5, Dexterity 4, Intelligence 3." in card
    await game.restart()
    refusal = await send(ana, await ana.press(card, "Continue"), Strength=2)
    assert "must total 18, and these total 20" in refusal
    again = await ana.press(refusal, "Try again")
    assert [shown(box) for box in boxes(again).values()] == ["5", "4", "3"]
    card = await send(ana, again)
    second, doubled = await ana.press(card, "Continue"), await ana.press(card, "Continue")
    assert shown(boxes(second)["Strength"]) == "2"
    await send(ana, second, Willpower=1)
    assert "Step 2 of 3: Skills" in card
    before = await game.snapshot()
    assert "nothing was done" in await send(ana, doubled, Strength=2, Willpower=1)
    assert await game.snapshot() == before
    await send(ana, await ana.pick(card, "Stealth", "Charm"), Stealth=4, Charm=2)
    await ana.press(card, "Finish")
    sheet = await ana.full_sheet()
    assert "Agility 5, Dexterity 4, Intelligence 3, Perception 3, Strength 2, Willpower 1" in sheet
    assert "Stealth 4, Charm 2" in sheet
    await gm("gm undo")
    assert "Stealth 4" not in await ana.full_sheet()


async def test_what_decides_the_dice_is_chosen_with_the_name(gm, ana):
    refusal = await begin(gm, ana, "percentile", Race="Elf", **{"Favoured attribute": "Strength"})
    assert "Only humans" in refusal
    again = await ana.press(refusal, "Try again")
    assert [shown(box) for box in boxes(again).values()] == ["Jo", "Elf", "Strength"]
    left_open = await ana.press(refusal, "Try again")
    card = await send(ana, again, **{"Favoured attribute": None})
    assert "Agility (favoured)" in card
    await gm("campaign start", name="Other", system="adnd")
    assert "nobody was made" in await send(ana, left_open, Name="Al", Race="Elf")


async def test_the_d6_games_statistics_are_rolled_only_under_its_house_rule_and_then_stand(game, gm, ana):
    await gm("campaign start", name="Saga", system="d6")
    opened = await ana.press(await ana("help"), "Make a character")
    assert [option["label"] for option in boxes(opened)["Statistics"]["options"]] == ["Roll"]
    assert "Step 1 of 3: Statistics" in await send(ana, opened, Name="Al")
    assert game.dice.thrown == 0

    opened = await ana.press(await ana("help"), "Make a character")
    card = await send(ana, opened, [5, 4, 3, 2, 1, 5], Name="Jo", Statistics="Roll")
    assert (game.dice.thrown, "Step 1 of 2: Skills" in card) == (6, True)
    await ana.press(card, "Finish")
    sheet = await ana.full_sheet()
    assert "Agility 5, Dexterity 4, Intelligence 3, Perception 2, Strength 1, Willpower 5" in sheet
    assert "Statistics" not in sheet.buttons

    left_open = await ana.press(await ana("help"), "Make a character")
    await gm("campaign rule", name="rolled_stats", value="off")
    assert list(boxes(await ana.press(await ana("help"), "Make a character"))) == ["Name"]
    assert "nobody was made" in await send(ana, left_open, Name="Cy", Statistics="Roll")


async def test_an_adnd_class_that_the_dice_allow_is_settled_with_the_name(game, gm, ana):
    card = await begin(gm, ana, "adnd", BOB, Class="Cleric")
    assert (game.dice.thrown, "Step 1 of 2: Alignment" in card) == (len(BOB), True)
    await ana.pick(card, "Lawful Neutral")
    await ana.press(card, "Finish")
    assert ("Cleric, level 1" in card, "HP 6/6" in card) == (True, True)


async def test_an_adnd_class_that_the_dice_refuse_is_chosen_again_from_those_allowed(gm, ana):
    card = await begin(gm, ana, "adnd", faces_for(12, 12, 12, 8, 8, 12), Class="Cleric")
    assert ("A cleric needs Wisdom 9" in card, "Step 1 of 3: Class" in card) == (True, True)
    assert card.choices == ["Fighter", "Thief"]
    await ana.pick(card, "Thief", faces=[4, 1, 1])
    assert ("Alignment" in card, "Lawful Good" in card.choices) == (True, False)
    await ana.pick(card, "Neutral Evil")
    await ana.press(card, "Finish")
    assert ("Thief, level 1" in card, "HP 4/4" in card, "Check" in card.buttons) == (True, True, True)


async def test_a_class_brings_its_own_steps_and_scores_are_arranged_from_the_sheet_too(gm, ana):
    card = await begin(gm, ana, "dungeon-world")
    await ana.pick(card, "Fighter")  # It is what they have already.
    assert "Race\nChoose 1.\nNow: Human" in card
    await ana.press(card, "Finish")
    first = await ana.press(await ana("char edit"), "Stats")
    assert [option["label"] for option in boxes(first)["Strength"]["options"]] == ["16", "15", "13", "12", "9", "8"]
    halfway = await send(ana, first, Strength=8)
    assert halfway.private
    await send(ana, await ana.press(halfway, "Continue"), Charisma=16)
    assert "Strength 8" in await ana.full_sheet()


async def test_a_button_of_an_earlier_release_asks_by_name_and_its_form_is_still_read(gm, ana):
    card = await ana("newchar", name="Jo")
    campaign = next(item["custom_id"] for _, item in card.controls if item.get("label") == "Statistics").split(":")[1]
    opened = await ana.press_id(f"open:{campaign}:1:stats")
    assert list(boxes(opened)) == ["Agility", "Dexterity", "Intelligence"]
    old = SubmitForm.read(":".join(opened.result.modal["custom_id"].split(":")[:5]))
    assert (old.option, old.places, old.guided) == ("stats", "", False)
