import pytest

from bot.services.campaigns import management


@pytest.fixture
async def sheet(gm, ana, ben):
    await ben("newchar", name="Mira")
    await gm.privately("gm npc", name="Grok")
    await gm.privately("gm npc", name="Lurker", hidden=True)
    return await ana("newchar", name="Jack")


async def walk(member, reply, *steps):
    """Press each button, or choose the first of a menu's choices that has those words."""
    for step in steps:
        if step in reply.buttons:
            reply = await member.press(reply, f"^{step}$")
        else:
            reply = await member.pick(reply, next((it for it in reply.choices if step in it), step))
    return reply


async def test_every_kind_of_roll_is_made_by_taps(sheet, gm, ana, ben):
    assert sheet.buttons[:3] == ["Check", "Gear", "Other"]
    assert "isn't your character" in await ben.press(sheet, "^Check")
    assert "Stealth" in await walk(ana, sheet, "Check", "Stealth")
    assert "difficulty 9" in await walk(ana, sheet, "Check", "With options", "Stealth", "hard")
    assert (await walk(ana, sheet, "Other", "Attack")).choices == ["Grok", "Mira"]
    assert "Grok" in await walk(ana, sheet, "Other", "Attack", "Grok")
    assert "Hearing" in await walk(ana, sheet, "Other", "Contest", "Stealth", "Grok", "Hearing")

    await gm("gm give", character="Jack", item="healing potion")
    await gm("gm damage", character="Mira", amount="5")
    (use,) = (item["custom_id"] for _, item in sheet.controls if item["label"] == "Use")
    assert "Used up" in await walk(ana, sheet, "Use", "ealing potion", "Mira")
    assert "Use" not in sheet.buttons
    assert "nothing to use" in await ana.press_id(use)
    await ana("fault add", fault="Vain")
    assert "Award" in str((await walk(ana, sheet, "Other", "Claim a Fault", "Vain", "It caused")).buttons)
    assert "Agility" in await walk(ana, sheet, "Other", "Claim a Fault", "Vain", "Fail", "Agility")

    await gm("fight start", who="Mira, Grok")
    await walk(ana, sheet, "Other", "Join the fight")
    assert (await walk(ana, sheet, "Other", "Attack")).choices == ["Grok"]
    assert "Buy" not in (await walk(ana, sheet, "Gear")).buttons


async def test_gear_and_counters_move_by_taps_and_the_sheet_follows(sheet, gm, ana):
    await gm("gm give", character="Jack", item="100 copper, 3 torches")
    await walk(ana, sheet, "Gear", "Buy", "dagger")
    await walk(ana, sheet, "Gear", "Wield", "dagger: main hand")
    assert "Main hand: bronze dagger" in sheet
    await walk(ana, sheet, "Gear", "Put in the stash", "All 3 torches")
    assert "orch" not in sheet
    await walk(ana, sheet, "Gear", "Take from the stash", "All 3 torches")
    await walk(ana, sheet, "Gear", "Give", "Mira", "torch")
    assert "Torches 2" in sheet
    await walk(ana, sheet, "Gear", "Drop", "All 2 torches")
    await walk(ana, sheet, "Gear", "Sell", "dagger")
    await walk(ana, sheet, "Gear", "Blocking", "Always")
    assert ("orch" in sheet, "dagger" in sheet, "Standing order: block" in sheet) == (False, False, True)
    assert "20 copper" in await walk(ana, sheet, "Gear", "Pay", "Mira", "20 copper")

    await ana("track", name="Grit", change="2/3")
    assert (await walk(ana, sheet, "Mark", "Grit")).choices == ["+1", "-1", "-2"]
    await walk(ana, sheet, "Mark", "Grit", "-2")
    assert "Grit 0/3" in sheet
    adding = await walk(ana, sheet, "Mark", "Add a condition")
    condition = adding.choices[0]
    await ana.pick(adding, condition)
    assert condition in sheet
    await walk(ana, sheet, "Mark", f"Remove {condition}")
    assert condition not in sheet


async def test_a_doubled_or_stale_tap_does_nothing(sheet, game, gm, ana):
    await gm("gm give", character="Jack", item="100 copper, torch")
    shop, dropping = await walk(ana, sheet, "Gear", "Buy"), await walk(ana, sheet, "Gear", "Drop")
    menu = shop.controls[0][1]
    doubled = f"{menu['custom_id']}:{menu['options'][0]['value']}"
    await ana.pick(shop, shop.choices[0])
    before = await game.snapshot()
    assert "nothing was done twice" in await ana.press_id(doubled)
    assert "nothing was done twice" in await ana.pick(dropping, "torch")
    assert await game.snapshot() == before

    await gm("gear drop", character="Jack", item="torch")
    before = await game.snapshot()
    assert "has changed since" in await ana.pick(dropping, "torch")
    assert await game.snapshot() == before


async def test_an_old_sheet_catches_up_and_none_shows_a_secret(sheet, game, gm, ana):
    await game.restart()
    await gm("gm damage", character="Jack", amount="2")
    await walk(ana, sheet, "Other", "Recap")
    assert "HP 30/32" in sheet
    await gm("gm give", character="Jack", item="healing potion")
    await ana.slash("use", ability="healing potion", secret="gm")
    assert "HP 30/32" in sheet

    hidden = await gm.privately("sheet", character="Lurker")
    assert (await walk(gm, hidden, "Gear", "Drop", "wooden shield")).private
    assert "Lurker" not in str([message.content for message in game.channel.history(viewer=ana.actor)])
    await ana("char retire")
    assert (sheet.text.strip(), sheet.buttons) == ("That sheet is no longer in play", [])


@pytest.mark.parametrize("system", management.offered())
@pytest.mark.sampled
async def test_each_button_leads_somewhere_in_every_game(system, gm, ana):
    await gm("campaign start", name="Road", system=system)
    await gm.privately("gm npc", name="Grok")
    sheet = await ana("newchar", name="Jack")
    if "Draft" in sheet:
        assert "Check" not in sheet.buttons
        return
    other = await walk(ana, sheet, "Other")
    offered = [(label,) for label in ("Check", "Use", "Mark") if label in sheet.buttons]
    offered += [("Other", label) for label in ("Attack", "Contest") if label in other.buttons]
    offered += (
        [("Gear", "Drop")] if "Gear" in sheet.buttons and "Drop" in (await walk(ana, sheet, "Gear")).buttons else []
    )
    for steps in offered:
        reply = await walk(ana, sheet, *steps)
        while reply.choices and "Done" not in reply:
            reply = await ana.pick(reply, reply.choices[0])
        assert "my fault" not in reply
        assert "Done" in reply or steps[0] in ("Use", "Mark"), reply


async def test_a_wound_is_bound_from_the_sheet_only_while_a_friend_bleeds(sheet, gm, ana, ben):
    await gm.privately("gm set", character="Grok", field="wound", value="2")
    assert "Bind a wound" not in (await walk(ana, sheet, "Other")).buttons
    await gm("gm set", character="Mira", field="wound", value="2")
    patients, hers = await walk(ana, sheet, "Other", "Bind a wound"), await ben("sheet")
    late = await walk(ben, hers, "Other", "Bind a wound")
    assert patients.choices == ["Mira"]
    assert "Wound" in hers
    assert "Jack spends the turn binding Mira's wound" in await ana.pick(patients, "Mira")
    assert "Wound" not in hers
    await gm("gm undo")
    assert "Wound" in hers

    await gm("gm set", character="Mira", field="wound", value="0")
    assert "nothing to choose from" in await ben.pick(late, "Mira")


async def test_play_another_offers_only_their_own_and_commands_follow(sheet, ana):
    assert "Play another" not in (await walk(ana, sheet, "Other")).buttons
    await ana("newchar", name="Jill")
    whom = await walk(ana, sheet, "Other", "Play another")
    assert whom.choices == ["Jack", "Jill"]
    switched = await ana.pick(whom, "Jack")
    assert ("Jack" in switched, "Check" in switched.buttons) == (True, True)
    assert (await ana("check", trait="Agility")).text.startswith("Jack")
    await walk(ana, switched, "Other", "Play another", "Jill")
    assert (await ana("check", trait="Agility")).text.startswith("Jill")


async def test_the_sheet_leads_to_the_clocks_and_the_journal_without_their_secrets(sheet, gm, ana):
    await gm.privately("clock", name="Ritual", size=4, hidden=True)
    await gm.privately("note", name="Plot", text="She is a spy.", secret=True)
    assert "Clocks" not in (await walk(ana, sheet, "Other")).buttons
    assert "Plot" not in await walk(ana, sheet, "Other", "Journal")

    await gm("clock", name="Alarm", size=6, change="+2")
    await gm("note", name="Marta", text="Keeps the inn.")
    clocks, journal = await walk(ana, sheet, "Other", "Clocks"), await walk(ana, sheet, "Other", "Journal")
    assert ("Alarm ●●○○○○ 2/6" in clocks, "Ritual" in clocks, clocks.private) == (True, False, True)
    assert ("Marta" in journal, "Plot" in journal, journal.private) == (True, False, True)
    assert "Plot" in await walk(gm, sheet, "Other", "Journal")


async def test_a_menu_of_more_than_a_hundred_choices_is_paged_at_any_question(gm, ana):
    await gm("campaign start", name="Road", system="d6")
    sheet = await ana("newchar", name="Jack")
    for name in ("Ant", "Bat", "Cat", "Dog", "Elk", "Fox"):
        await gm.privately("gm npc", name=name, count=20)
    menu = await walk(ana, sheet, "Other", "Contest", "Stealth")
    first = menu.choices
    menu = await walk(ana, menu, "More choices")
    second = menu.choices
    assert (len(first), len(second), len({*first, *second})) == (100, 20, 120)
    assert "More choices" not in menu.buttons
    menu = await walk(ana, menu, "Back")
    assert menu.choices == first
    menu = await walk(ana, menu, "Back")
    assert "contests with what?" in menu

    menu = await walk(ana, menu, "Stealth", "More choices", second[-1])
    assert (f"{second[-1]} resists with what?" in menu, menu.choices[0]) == (True, "As usual")
    assert f"against {second[-1]}" in await walk(ana, menu, "As usual")
