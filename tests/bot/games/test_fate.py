"""An evening of Fate Accelerated. The figures are those of its System Reference Document."""

import pytest

CHOICES = "high concept: Sky captain; trouble: Naps; aspect: Lucky; stunt: Duelist"


def fudge(*totals):
    """The faces of four Fudge dice that make each total."""
    return [face for total in totals for face in [3 if total > 0 else 1] * abs(total) + [2] * (4 - abs(total))]


@pytest.fixture(autouse=True)
async def heroes(gm, ana, ben):
    await gm("campaign start", name="Sky", system="fate")
    card = await ana("newchar", name="Reth")
    await ben("newchar", name="Volt", stats="1 1 3 0 2 2", choices=CHOICES)
    assert "to cure" not in await gm("use", ability="New scene", with_="characters 2")
    return card


async def test_characters_fate_points_and_milestones(heroes, gm, ana, ben):
    assert "High concept: Suncaller" in await ana.submit(await ana.press(heroes, "High concept"), "Suncaller")
    await ben.refused("newchar", name="Greedy", stats="3 3 1 1 1 0")
    assert "Fate +1 (now 4)" in await ana.press(await gm("use", ability="Compel", target="Reth"), "Accept")
    assert "Fate 2" in await ben.press(await gm("use", ability="Compel", target="Volt"), "Refuse")
    assert "It happens" in await ben("use", ability="Session stunt")
    assert "None is left" in await ben("use", ability="Session stunt")
    await gm("use", ability="New session")
    assert "Fate 4 " in await ana("sheet")
    assert "Fate 3 " in await ben("sheet")
    assert "It happens" in await ben("use", ability="Session stunt")

    for _ in range(4):
        await ben("use", ability="New stunt")
    assert "Refresh can't go below 1" in await ben("use", ability="New stunt")
    await gm("use", ability="Major milestone reached")
    sheet = await ben("sheet")
    assert "Refresh 2" in sheet
    assert "Flashy rises to 4" in await ben.pick(await ben.press(sheet, "Level up"), "Flashy")


async def test_overcoming_invoking_and_advantages(gm, ana, ben):
    roll = await ana("check", trait="Careful", faces=fudge(-3))
    assert "Reth: Failure" in roll
    roll = await ana.press(roll, "^Invoke to roll again", faces=fudge(-1))
    assert "Reth: Tie" in roll
    roll = await ana.press(roll, "^Stunt")
    assert "Reth: Success (" in roll
    roll = await ben.press(roll, "^Ally invokes")
    assert "Reth: Success with style" in roll
    await ana.press(roll, "Create an advantage")
    sheet = await ana("sheet")
    assert "Fate 2 · Free invokes 2" in sheet
    assert "Advantage: High ground" in await ana.submit(await ana.press(sheet, "Advantage"), "High ground")

    race = await ana("oppose", trait="Quick", target="Volt", faces=fudge(-2, 0))
    assert "Stopped with style" in race
    assert "Free invokes 1" in await ben("sheet")
    assert ": Success (" in await ana.press(await ana.press(race, r"^Free \+2"), r"^Free \+2")
    assert "Free invokes 0" in await ben("sheet")
    await gm("use", ability="New scene")
    assert "High ground" not in await ana("sheet")
    assert "81.5% (22/27)" in await ana.slash("odds check", trait="Quick", with_="Invoke +2")


async def test_a_conflict(gm, ana, ben):
    await gm.privately("gm npc", name="Brute", like="Hired muscle")
    swing = {"character": "Brute", "target": "Volt", "with_": "trait Forceful, against Quick"}
    hit, second = [await gm("attack", **swing, faces=fudge(total, 0)) for total in (2, 1)]
    hit = await gm.press(hit, r"^Invoke \+2")
    assert "Scene: Fate 1" in hit
    # The book's example: 4 shifts go into box 2 and a mild consequence.
    hit = await ben.press(hit, "Stress box 2")
    assert "Now harm 2" in hit
    assert not any("Stress box" in label for label in hit.buttons)
    assert "Hit absorbed" in await ben.press(hit, "Mild")
    assert "Box two has changed since that roll" in await ben.press(second, "Stress box 2")
    await ben.press(second, "Stress box 1")
    assert "Harm: 1 shift\n" in await gm("attack", **swing, faces=fudge(1, 0))
    await gm("gm undo")
    sheet = await ben("sheet")
    assert "Box one 1/1 · Box two 1/1 · Box three 0/1 · Mild 1/1" in sheet
    assert "Taken out" not in sheet
    await ben.submit(await ben.press(sheet, "Mild consequence"), "Sprained ankle")
    assert "Free invokes 1" in await gm.slash("sheet", character="Brute")

    asked = await ben.pick(await ben.privately("attack", target="Brute"), "Flashy")
    assert "Which trait for Volt's target?" in asked
    tie = await ben.pick(asked, "Forceful", faces=fudge(-1, 0))
    assert "Volt attacks Brute: Tie (Flashy against Forceful)" in tie
    styled = await ben("attack", target="Brute", with_="trait Flashy, against Forceful", faces=fudge(2, 0))
    styled = await ben.press(styled, "Trade a shift")
    assert "Free invokes +1 (now 2)" in styled
    choices = await gm.press(styled, "Offers")
    assert [label for label in choices.buttons if "box" in label or "consequence" in label] == ["Stress box 1"]
    assert "Taken out. Now down" in await gm.press(choices, "Stress box 1")

    conceded = await ben("use", ability="Concede", with_="consequences 1")
    assert "1 + 1 consequence = 2" in conceded
    assert "Fate +2 (now 5)" in conceded
    await gm("use", ability="New scene")
    await ben.press(await ben("use", ability="Recover"), "Clear mild")
    sheet = await ben("sheet")
    assert "Box one 0/1 · Box two 0/1 · Box three 0/1 · Mild 0/1" in sheet
    assert "Sprained" not in sheet

    await gm("campaign rule", name="foe_numbers", value="hidden")
    await gm.privately("gm npc", name="Rival", like="Rival")
    roll = await gm("check", character="Rival", trait="Quick")
    assert "costs 1 Free invoke, and Rival has too little." in await gm.press(roll, r"^Free \+2")
