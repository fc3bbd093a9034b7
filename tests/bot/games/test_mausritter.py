"""An evening of Mausritter. The figures are those of its SRD, version 2.3.1."""

from tests.support.evening import export

WORKING = ("[", " = ", "- With ", "change:", "shared, shared")


def shows(reply, *lines):
    assert [line for line in lines if line not in reply] == [], reply
    return reply


async def test_an_evening(gm, ana, ben):
    await gm("campaign start", name="Hedge", system="mausritter")

    # Attributes keep two of three dice. HP and pips are a d6 each, and together they give the background.
    pip = await ana("newchar", name="Pip", choices="axe", faces=[6, 4, 1, 2, 3, 5, 3, 3, 3, 2, 1])
    shows(pip, "STR 10, DEX 8, WIL 6", "Mendicant priest")
    shows(await ana("sheet"), "HP 2/2", "Purse: 1 pip", "Spell: Restore", "holy symbol", "Slots used 5")
    await ben("newchar", name="Fig", faces=[4, 4, 4, 4, 4, 4, 6, 6, 6, 1, 1])
    shows(await ben("sheet"), "Test subject", "Magic Missile", "heavy armour", "Slots used 6")

    shows(await ana.slash("rules", topic="axe"), "uses 3, repair 2, medium")

    # Saves, with advantage, and opposed.
    shows(await ana("check", trait="STR", faces=[10]), "Saved")
    shows(await ana("check", trait="DEX", with_="advantage", faces=[17, 8]), "Saved")
    shows(await ana("oppose", trait="STR", target="Fig", faces=[3, 7]), "Wins")

    # Attacks always hit. Damage past HP comes off STR, and calls for a save on what is left.
    await gm.privately("gm npc", name="Rat", like="Rat")
    assert "medium" not in shows(await ana("attack", target="Rat", with_="both paws", faces=[2]), "for 2")
    shows(await gm("attack", character="Rat", target="Fig", with_="impaired", faces=[1]), "no damage")
    shows(await gm("attack", character="Rat", target="Pip", faces=[5, 8]), "STR −3", "gains Injured", "Incapacitated")
    shows(await ana("sheet"), "STR 7/10", "down", "Slots used 6")
    await ben("use", ability="Tend", target="Pip", faces=[1])
    shows(await ana("check", trait="STR", faces=[2, 8]), "Failed")

    shows(await ben("oppose", trait="WIL", target="Pip", against="DEX", faces=[5, 1, 19]), "Wins")

    # Usage.
    shows(await ana("use", ability="After a fight", with_="axe", faces=[4]), "axe uses −1")
    await gm("gm give", character="Pip", item="9 pips")
    shows(await ana("use", ability="Repair", with_="axe"), "axe uses +1", "loses 2 pips")

    # A spell deals its sum and its dice. Each 4 to 6 marks a use, and each 6 costs d6 WIL and a save.
    cast = await ben("use", ability="Cast", target="Rat", with_="Magic Missile, power 2", faces=[6, 1, 3, 20, 10])
    shows(cast, "9 damage", "Magic Missile uses −1", "WIL −3", "gains Drained")
    await ben("use", ability="Recharge", with_="Magic Missile")

    # An eleventh slot brings disadvantage.
    await gm("gm give", character="Fig", item="4 treasures")
    shows(await ben("check", trait="DEX", faces=[1, 9]), "Failed")

    # The three rests.
    await gm("gm damage", character="Fig", amount="1")
    shows(await ben("use", ability="Short rest", faces=[1]), "HP 1/1")
    slept = shows(await ana("use", ability="Long rest"), "rations uses −1")
    shows(await ana.press(slept, "Restore STR", faces=[2]), "STR +2 (now 9/10)")
    shows(await ana("use", ability="Full rest", with_="free"), "loses Injured")
    shows(await ana("sheet"), "STR 10,")

    # Time is a shared sheet, and nobody to pay.
    gear = await ana.press(await ana("sheet"), "^Gear$")
    assert (await ana.press(gear, "^Pay$")).choices == ["Someone with no sheet", "Fig", "Rat"]
    assert "Time" not in {**await ana.suggestions("gear give", "to"), **await gm.suggestions("gm give", "character")}
    assert "Time" in await gm.suggestions("track", "character")
    assert "can't hold things" in await ana.refused("gear pay", amount="1", to="Time")
    time = await ana("sheet", character="Time")
    assert (time.buttons, "Purse" in time) == ([], False)

    # Every third Turn has an encounter roll, and every sixth burns a lit torch.
    await ana("use", ability="Light", with_="torch")
    turns = [await gm("use", ability="Next turn", faces=faces) for faces in ([], [], [2], [], [], [1])]
    shows(turns[2], "Omen")
    shows(turns[5], "Encounter", "Pip: torches uses −1")
    watches = [await gm("use", ability="Next watch", faces=faces) for faces in ([], [5], [], [5])]
    shows(watches[3], "Fig: gains Hungry, gains Exhausted")
    assert "Hungry" not in await ana("sheet")

    # A level takes 1,000 XP. Each attribute rises on a d20 above it, and HP becomes 2d6 if that is more.
    award = await gm("gm xp", character="Pip", amount=1000)
    await ana.press(award, "Level up", faces=[11, 8, 20, 3, 4])
    shows(await ana("sheet"), "STR 11, DEX 8, WIL 7", "HP 7/7", "Grit 1", "2,000 short of level 3")

    # The exported story has what came of each roll, and none of its arithmetic.
    story = (await export(gm))["md"].decode()
    shows(story, "Rat attacks Pip: Hit", "Pip: STR −3", "Pip: gains Injured", "Pip: axe uses −1")
    assert [line for line in story.splitlines() if any(map(line.__contains__, WORKING))] == []
