import re

import pytest

pytestmark = pytest.mark.usefixtures("either_game", "tokens")
GIVEAWAYS = ("Stealth", "succeeds", "fails", "[6]", "[5]", "psst")


def leaks(*seen):
    return [word for word in GIVEAWAYS if word in str(seen)]


@pytest.mark.parametrize(("secret", "viewers"), [("gm", {"ana", "gm"}), ("blind", {"gm"})])
async def test_a_stub_shows_its_roll_only_to_those_who_may_view_it(game, ana, secret, viewers):
    stub = await ana("check", trait="Stealth", secret=secret, note="psst", faces=[6])
    assert not leaks(stub)
    for name in ("ana", "ben", "gm"):
        viewed = await getattr(game, name).press(stub, "View")
        assert viewed.private
        assert ("succeeds (Stealth" in viewed) == (name in viewers)


async def test_a_stub_is_not_the_commands_own_answer_under_which_discord_would_show_the_options(gm):
    for command in ("check", "gm call"):
        options = {"character": "Jack"} if command == "check" else {}
        stub = await gm(command, trait="Stealth", modifier=-2, secret="blind", **options)
        assert stub.result.ephemeral
        assert [message.ephemeral for message in stub.messages] == [False]


async def test_a_roll_for_me_is_kept_even_from_gms(gm, ana):
    assert "succeeds (Stealth" in await ana.privately("check", trait="Stealth", secret="me", faces=[6])
    await ana.privately("reroll", faces=[5])
    assert not leaks(await gm.privately("gm log"), await gm.suggestions("gm undo", "entry"))
    await gm.refused("gm undo", entry="5")
    await gm.refused("reroll", character="Jack")


@pytest.mark.parametrize("secret", ["me", "gm", "blind"])
@pytest.mark.sampled
async def test_a_secret_leaks_by_no_other_way(gm, ana, ben, secret):
    await gm("gm award", character="Mira")
    await ana.slash("oppose", trait="Stealth", target="Mira", secret=secret, note="psst", faces=[6, 1])
    public = [await (ana if secret == "me" else gm).slash("reroll", character="Jack", faces=[5])]
    public += [await gm("history"), await gm("history", character="Jack"), await gm("gm undo")]
    assert not leaks([reply for reply in public if not reply.private], await gm("history"))
    assert not leaks(
        await ben.suggestions("reroll", "roll"),
        await ben.refused("reroll"),
        await ben.refused("reroll", roll="6/1.contest"),
        await ben.refused("history", entry=6),
        await ben.refused("history", entry=7),
    )
    assert "0 dice" in await ben("luck")


async def test_only_a_gm_reveals_or_rerolls_a_blind_roll(gm, ana, either_game):
    await ana("check", trait="Agility")
    stub = await ana("check", trait="Stealth", secret="blind", faces=[1])
    assert "blind" in await ana.refused("reroll")
    assert (await ana.press(stub, "Reveal")).private
    stub = await gm("reroll", character="Jack", faces=[6])
    assert not leaks(stub)
    assert {"d6": "[1] → [6]", "file": "Re-rolled Jack's check"}[either_game] in await gm.press(stub, "Reveal")
    assert "Jack spends a token" in await ana("history")
    assert "3 dice" in await ana("luck", character="Jack")


async def test_only_a_gms_attack_can_be_secret(gm, ana):
    assert "Only a GM's attack" in await ana.refused("attack", target="Mira", secret="gm")
    assert "Mira" not in await gm("attack", character="Jack", target="Mira", secret="gm")


async def test_a_gms_log_has_every_secret_roll_that_they_may_see(gm, ana):
    await gm.privately("gm npc", name="Rat")
    await gm("attack", character="Rat", target="Jack", secret="gm", note="from the rafters")
    await ana("check", trait="Stealth", secret="blind")
    await ana("roll", dice="1d7", secret="gm")
    log = await gm.privately("gm log")
    assert [word for word in ("from the rafters", "Stealth", "d7") if word not in log] == []
    assert log.text.count("· secret") == 4


async def test_a_hidden_foe_does_not_exist_for_players_until_a_gm_names_it(gm, ana):
    async def seen():
        refusals = [await ana.refused("attack", target=name) for name in ("Assassin", "Assasin", "As")]
        lists = [await gm("char list"), await gm("history"), await ana.refused("sheet", character="Assassin")]
        return [reply.text for reply in refusals + lists], await ana.suggestions("attack", "target")

    before = await seen()
    await gm.privately("gm npc", name="Assassin", hidden=True)
    await gm.privately("gm damage", character="Assassin", amount="1d4")
    await gm.privately("gm award", character="Assassin")
    await gm("check", character="Assassin", trait="Stealth", secret="gm")
    assert await seen() == before
    assert "Assassin" not in await gm("gm undo")
    assert "Assassin" in await gm.privately("char list", hidden=True)
    await gm("attack", character="Assassin", target="Jack")
    assert "Assassin" in await ana.suggestions("attack", "target")


async def test_a_hidden_foe_gives_up_its_name_rather_than_be_found_out(gm, ben):
    await gm.privately("gm npc", name="Assassin", hidden=True)
    await ben("char rename", name="Assassin")
    assert "Assassin 1 has a new name" in await gm.privately("gm log")


async def test_players_never_see_a_foes_hp_or_sheet(gm, ana):
    assert "HP 777/777" in await gm.privately("gm npc", name="Ogre", hp=777)
    shown = [await ana("attack", target="Ogre", faces=[6, 1, 1]), await gm("gm damage", character="Ogre", amount="400")]
    assert "Ogre: badly hurt" in shown[1]
    shown += [await gm("fight start"), await gm("char list"), await gm("history"), await gm("gm undo", entry="7")]
    shown += [await ana.refused("sheet", character="Ogre"), await ana.refused("odds attack", target="Ogre")]
    assert not any(f"{number}/" in reply or "/777" in reply for reply in shown for number in (770, 370))


async def test_hidden_foe_numbers_sit_behind_a_gms_button(gm, ana, either_game):
    await gm("campaign rule", name="foe_numbers", value="hidden")
    await gm.privately("gm npc", name="Ogre", stats="agility 77")
    attack = await ana("attack", target="Ogre", faces=[6, 2])
    assert {"d6": "Hit: 3 Polearms + [6] = 9 v [2]\n", "file": "Defence: [2]\n"}[either_game] in attack
    assert not re.search(r"\b(77|79)\b", (await ana("history")).text)
    assert "Only a GM" in await ana.press(attack, "Numbers")
    assert "+ [2] = 79" in await gm.press(attack, "Numbers")


async def test_a_foe_that_is_hidden_again_goes_unnamed(gm, ana):
    await gm.privately("gm npc", name="Bandit")
    await ana("attack", target="Bandit", faces=[6, 1, 1])
    await gm.privately("gm set", character="Bandit", field="hidden", value="yes")
    await gm.privately("char rename", character="Bandit", name="Vampire")
    assert "Vampire" in str(await gm.suggestions("gm undo", "entry"))
    assert "Vampire" not in str([await ana("history"), await ana.suggestions("reroll", "roll"), await ana("reroll")])


async def test_a_secret_page_does_not_exist_for_players_until_it_is_revealed(gm, ana):
    async def seen():
        asked = [
            await ana.slash("note", **name) for name in ({}, {"name": "Marta"}, {"name": "Cult"}, {"name": "psst"})
        ]
        asked += [await gm("history"), await gm("history", character="Jack"), await gm("recap", everyone=True)]
        (copy,) = (await (await ana.privately("privacy export")).files()).values()
        return [(reply.text, reply.choices) for reply in asked], await ana.suggestions("note", "name"), copy

    await ana("note", name="Marta", text="Runs the inn")
    before = await seen()
    await gm.privately("note", name="Cult", text="psst", secret=True)
    await gm.privately("note", name="Marta", text="psst, a spy", secret=True)
    await gm.privately("note", name="Marta", text="psst, for the duke")  # With a secret page there, it goes on that.
    await gm.privately("note", name="Cult", text="psst again")
    await gm.privately("gm undo")
    assert await seen() == before
    assert "Only a GM" in await ana.refused("note", name="Cult", secret=True)
    assert list(await gm.suggestions("note", "name")) == ["Cult", "Marta"]
    assert (await gm.privately("note", name="psst")).choices == ["Cult (secret)", "Marta (secret)"]
    assert not leaks(await gm("note", name="Marta", secret=False))

    both = await gm.privately("note", name="Marta")
    assert "Jack: Runs the inn\nThe GM: psst, a spy\npsst, for the duke" in await gm.press(both, "Reveal")
    assert "a spy" in await ana("note", name="Marta")
    await gm("gm undo")
    assert not leaks(await ana("note", name="Marta"), await ana.suggestions("note", "name"), await gm("history"))


async def test_a_hidden_foe_can_speak_and_stay_hidden(gm, ana):
    await gm.privately("gm npc", name="Assassin", hidden=True)
    await gm("say", text="Boo", character="Assassin")
    assert "Assassin" not in await ana.suggestions("attack", "target")


@pytest.mark.parametrize(
    ("command", "options"), [("clock", {"size": 4}), ("newchar", {}), ("note", {"text": "Look into it"})]
)
async def test_a_player_who_takes_a_secrets_name_is_answered_as_for_any_name(party, gm, ana, command, options):
    for name in ("Doom", "Doom 1", "Cafe", "Zoë"):
        await gm.privately("clock", name=name, size=8, hidden=True)
    await gm.privately("gm npc", name="Lurker", hidden=True)
    await gm.privately("note", name="Plot", text="A spy", secret=True)

    async def answer(name):
        reply = await ana(command, name=name, **options)
        return re.sub(r"Entry \d+", "", reply.text.replace(name, "Plain")), len(reply.buttons)

    plain = await answer("Plain")
    assert [await answer(name) for name in ("Doom", "Café", "Zoe", "Lurker", "Plot")] == [plain] * 5
    seen = [await ana("history"), await ana("clock"), await ana.privately("recap")]
    assert not re.findall(r"Doom \d|Lurker \d|new name|0/8|A spy", str(seen))
    assert (await gm.privately("clock", hidden=True)).text.count("0/8") == 4


@pytest.mark.parametrize("secret", ["me", "gm", "blind"])
async def test_a_posted_sheet_gives_no_sign_of_a_secret_and_shows_no_more_than_a_players_sheet_command(
    gm, ana, ben, secret
):
    await gm.privately("gm npc", name="Lurker", hidden=True)
    posted = await ana("sheet")
    before = posted.text
    await ana.slash("check", trait="Agility", secret=secret, faces=[1])
    await (gm if secret == "blind" else ana).slash("reroll", character="Jack", faces=[6])
    await gm("attack", character="Lurker", target="Jack", modifier=20, secret="gm")
    assert posted.text == before

    await gm("gm award", character="Jack")
    assert posted.text != before
    assert posted.text == (await ben("sheet", character="Jack")).text
