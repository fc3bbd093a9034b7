"""One campaign with no paper, from the inn to a new level, in each of the four games."""

import re
from dataclasses import dataclass, field

import pytest


@dataclass(frozen=True)
class Version:
    """What differs from game to game."""

    mage: dict
    cleric: dict
    archer: dict
    charm: str
    bow: str
    coin: str
    save_fails: tuple
    """The faces for one target of the fireball."""
    save_works: tuple
    low_damage: tuple
    high_damage: tuple
    experience: int
    advanced: str
    taught: dict = field(default_factory=dict)
    mage_level: int = 1
    choice: str | None = None


def adnd(name):
    return {"class_": name, "stats": "12 12 12 12 12 12", "gear": "none"}


GAMES = {
    "d6": Version(
        mage={"gear": "staff"},
        cleric={"gear": "staff"},
        archer={"gear": "none"},
        taught={"Mira": "Fireball", "Bob": "Bless"},
        charm="Charm",
        bow="bow",
        coin="copper",
        save_fails=(6, 1),
        save_works=(1, 6),
        low_damage=(1, 1, 2),
        high_damage=(6, 2, 2),
        experience=100,
        choice="Marksmanship to 4",
        advanced="Jack levels up",
    ),
    "percentile": Version(
        mage={"class_": "magician", "stats": "10 12 10 10 16 10"},
        cleric={"class_": "magician", "stats": "10 12 10 10 16 10"},
        archer={"stats": "10 12 10 10 10 10", "gear": "none"},
        charm="Personality",
        bow="bow",
        coin="coins",
        save_fails=(39,),
        save_works=(38,),
        low_damage=(1, 3),
        high_damage=(5, 5),
        experience=100,
        advanced="Jack reaches level 2",
    ),
    "frayed": Version(
        mage={"class_": "sorcerer"},
        cleric={"class_": "priest"},
        archer={"gear": "none"},
        charm="Social",
        bow="bow",
        coin="coins",
        save_fails=(4, 2),
        save_works=(2, 4),
        low_damage=(4,),
        high_damage=(10,),
        experience=100,
        choice="Ranged to rank 3",
        advanced="Jack reaches level 2",
    ),
    "adnd": Version(
        mage=adnd("magic-user"),
        cleric=adnd("cleric"),
        archer=adnd("fighter"),
        mage_level=5,
        charm="Charisma",
        bow="short bow",
        coin="gp",
        save_fails=(2,),
        save_works=(20,),
        low_damage=(1, 1, 1, 1, 1),
        high_damage=(2, 2, 2, 2, 2),
        experience=2001,
        advanced="Jack reaches level 2",
    ),
}
BANDITS = [f"Bandit {number}" for number in range(1, 5)]


def entry(reply):
    return re.findall(r"Entry (\d+)", reply.text)[-1]


async def hp(gm, *names):
    sheets = [await gm.slash("sheet", character=name) for name in names]
    return [int(re.search(r"HP (\d+)/", sheet.text)[1]) for sheet in sheets]


async def gather(version, gm, players):
    for (name, player), options in zip(players.items(), (version.mage, version.archer, version.cleric), strict=True):
        await gm("newchar", name=name, **options)
        await gm("gm transfer", character=name, member=player)
    if version.mage_level > 1:
        await gm("gm set", character="Mira", field="level", value=str(version.mage_level))
    for name, spell in version.taught.items():
        await gm("gm give", character=name, item=spell)
    await gm("gm set", character="party", field="max hp", value="20")
    await gm("gm set", character="party", field="money", value="10")
    await gm("gm give", character="Jack", item=f"{version.bow}, 20 arrows, healing potion")
    await gm("gm award", character="Mira")


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.sampled
async def test_a_whole_campaign(system, game, gm, ana, ben):
    version, cy = GAMES[system], game.member("cy")
    await gm("campaign start", name="The Barrow Road", system=system)
    await gather(version, gm, {"Mira": ana, "Jack": ben, "Bob": cy})

    # At the inn.
    await gm.privately("gm npc", name="Innkeeper", side="neutral")
    assert "Innkeeper" in await ben("oppose", trait=version.charm, target="Innkeeper")
    await ben.refused("gear pay", amount="11", to="Innkeeper")
    assert f"7 {version.coin}" in await ben("gear pay", amount="3", to="Innkeeper")

    # The party's turn.
    await gm.privately("gm npc", name="Bandit", count=4, hp=30)
    await gm.privately("gm npc", name="Spider", like="Giant spider")
    assert "Innkeeper" not in await gm("fight start", faces=[6, 1])
    sure = {} if system == "adnd" else {"modifier": 50}  # A cleric's spell needs no roll.
    blessing = await cy("use", ability="Bless", target="party", **sure)
    assert "Mira, Jack and Bob: Blessed (" in blessing
    await ben("condition add", name="Cover", bonus=2, on="defence")
    assert "Blessed" in await ben("attack", target="Spider", modifier=-100)
    assert "Arrows 19" in await ben("track", name="arrows", change="-1")

    # The fireball, and a token on its damage.
    await ana.refused("use", ability="Fireball", target="Bandit, Nobody")
    saves = (*version.save_fails, *version.save_works, *version.save_fails, *version.save_works)
    fireball = await ana("use", ability="Fireball", target="Bandit", faces=(*saves, *version.low_damage))
    assert await hp(gm, *BANDITS) == [30 - sum(version.low_damage), 28] * 2
    await game.restart()
    menu = await ana.press(fireball, "^Re-roll$")
    await ana.press(menu, "damage", faces=version.high_damage)
    assert await hp(gm, *BANDITS) == [20, 25, 20, 25]

    # The foes' turn. One is stunned, and one gives up.
    await gm("condition add", name="Stunned", character="Bandit 1", skip=True, rounds=1)
    await gm("gm set", character="Bandit 3", field="side", value="neutral")
    await gm("fight next")
    assert "Cover" in await gm("attack", character="Spider", target="Jack", modifier=-100)
    assert "Poisoned (3)" in await gm("use", ability="Venom", character="Spider", target="Jack", modifier=100)
    mob = await gm("attack", character="Bandit 1, Bandit 2, Bandit 4", target="Bob", modifier=-100)
    assert "Bandit 4" in mob
    death = await gm("gm kill", character="Bob")
    await gm("gm undo", entry=entry(death))
    assert await hp(gm, "Bob") == [20]
    await gm("gm kill", character="Bob")
    await game.restart()
    assert "Stunned" in await gm("fight next")

    # The poison bites, and the potion mends it.
    await gm("fight next")
    assert await hp(gm, "Jack") < [20]
    await ben("use", ability="healing potion")
    assert await hp(gm, "Jack") == [20]
    await ben.refused("use", ability="healing potion")
    await gm("fight end")

    # Loot, rest and a level.
    await gm("gm give", character="party", item=f"40 {version.coin}", split=True)
    assert f"Purse: 27 {version.coin}" in await ben("sheet")
    assert f"Purse: 30 {version.coin}" in await ana("sheet")
    await gm("gm rest")
    assert "dead" in await cy("sheet")
    award = await gm("gm xp", character="party", amount=version.experience)
    await game.restart()
    level = await ben.press(award, "^Level up$")
    level = await ben.choose(level, version.choice) if version.choice else level
    assert version.advanced in level
    assert not level.private
    assert f"#{entry(level)}" in await gm.refused("gm undo", entry=entry(award))
    await gm("gm undo", entry=entry(level))
    await gm("gm undo", entry=entry(award))
    assert "Level up" not in (await ben("sheet")).buttons
