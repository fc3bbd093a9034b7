"""`/odds fight`, and its buttons."""

import re

import pytest

from tests.support.games import EMBER, edited


@pytest.fixture
async def frail(gm, party):
    """Short fights are quick to play out."""
    for name in ("Jack", "Mira"):
        await gm("gm set", character=name, field="HP", value="3")


def chance(reply):
    return int(re.match(r"The party wins: (\d+)% \(±\d+\)", reply.text)[1])


async def test_asking_makes_nobody_until_the_fight_is_started(gm, ana, frail):
    asked = await gm.refused("odds fight", against="2 rats")
    for expected in (
        "Jack and Mira against 2 Rats.",
        "Danger: ",
        "Rounds: usually",
        "of the party's 6",
        "running away",
    ):
        assert expected in asked
    assert re.search(r"Goes down: Jack \d+% · Mira \d+%", asked.text)
    assert "An estimate from 40 simulated fights" in asked
    assert "How many of the party go down" in asked.messages[0].attachments[0].description
    text, two = asked.text, chance(asked)

    more = await gm.press(asked, "One foe more", faces=())
    assert more.private
    assert "against 3 Rats." in more
    assert chance(more) < two
    assert len(more.messages[0].attachments) == 1
    fewer = await gm.press(more, "One foe fewer", faces=())
    assert fewer.text == text

    ids = [item["custom_id"] for _, item in fewer.controls]
    for custom_id in ids:
        assert "Only a GM" in await ana.press_id(custom_id)
    assert "Only a GM" in await ana.refused("odds fight", against="rat")
    assert await ana.suggestions("odds fight", "against") == {}
    assert "ogre, 3 Bandit" in await gm.suggestions("odds fight", "against", "ogre, 3 ban")

    started = await gm.press(fewer, "Start this fight")
    assert not started.private
    assert all(name in started for name in ("Jack", "Mira", "Rat 1", "Rat 2"))
    assert "already a fight" in await gm.press_id(ids[-1])
    assert "Rat 3" not in await gm.slash("char list")


async def test_by_default_it_takes_who_would_start_and_then_the_fight_as_it_stands(gm, frail):
    assert "Name some with against" in await gm.refused("odds fight")
    await gm.privately("gm npc", name="Thug", count=2, hp=1)
    await gm.privately("gm npc", name="Lurker", hidden=True)
    assert "Jack and Mira against 2 Thugs." in await gm.refused("odds fight")
    mixed = await gm.refused("odds fight", who="Jack", against="3 thugs, a rat")
    assert "Jack against 3 Thugs and Rat." in mixed

    await gm("fight start", faces=(6, 1))
    await gm.slash("gm set", character="Thug 1", field="HP", value="0")
    going = await gm.refused("odds fight")
    assert "against Thug 2, from where round 1 stands." in going
    assert going.buttons == ["One foe more"]
    assert "against 2 Thugs, from" in await gm.press(going, "more")

    await gm("fight end")
    started = await gm.press(mixed, "Start this fight")
    assert all(name in started for name in ("Thug 3", "Rat"))
    assert "Mira" not in started


async def test_what_cannot_be_a_fight_is_explained(gm, party):
    for against, why in (
        ("2 dragons", "no foe called “dragons”"),
        ("0 rats", "from 1 to 50"),
        ("49 rats", "at most 50"),
        ("party", "Nobody in the party"),
    ):
        assert why in await gm.refused("odds fight", against=against)
    assert "both sides" in await gm.refused("odds fight", who="Jack", against="Jack")

    peaceful = EMBER[: EMBER.index("attack:")]
    await gm("campaign start", name="Peace", file=("peace.yaml", peaceful.encode()))
    assert "has no attack roll" in await gm.refused("odds fight")

    harmless = edited(peaceful, "name: ", "name: Soft ") + "attack:\n  roll: 1d2\n  results:\n    Tap: otherwise\n"
    await gm("campaign start", name="Soft", file=("soft.yaml", harmless.encode()))
    await gm("newchar", name="Ash")
    await gm.privately("gm npc", name="Pillow")
    endless = await gm.refused("odds fight")
    assert endless.text.startswith("This fight would not end")
    assert "both sides still stand after 100 rounds" in endless
