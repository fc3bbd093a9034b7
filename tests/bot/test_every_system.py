"""Every system through the real bot. No test here knows which system it has."""

import json
import re

import pytest
from discord.app_commands import Choice

from bot.cogs import campaigns
from bot.services.core import features
from rules import SYSTEMS, House, limits
from rules.play import builds
from rules.rulebook import Rule
from rules.sheet import Item
from rules.text import fill, tag, unmarked
from tests.support.systems import EVERY_SYSTEM, with_every_list_full, with_every_number

SURE = limits.MODIFIER


@pytest.fixture(params=EVERY_SYSTEM.values(), ids=EVERY_SYSTEM)
def ruleset(request, monkeypatch):
    """The manual's example is registered for the length of a test, as its line in the registry would."""
    ruleset, offered = request.param, campaigns._SYSTEMS
    before = offered[:]
    if ruleset.key not in SYSTEMS:
        monkeypatch.setitem(SYSTEMS, ruleset.key, ruleset)
        offered.append(Choice(name=ruleset.key, value=ruleset.key))
    yield ruleset
    offered[:] = before


@pytest.fixture
async def trait(ruleset, gm, ana, ben):
    """Start a campaign with Ana's Jack and Ben's Mira in it, and give something that they can check."""
    await gm("campaign start", name="Trial", system=ruleset.key)
    await ana("newchar", name="Jack")
    await ben("newchar", name="Mira")
    return next(iter(await ana.suggestions("check", "trait")))


async def test_money_is_given_paid_and_spent_in_the_shop(trait, ruleset, gm, ana, ben):
    def coins(count):
        return ruleset.armoury.money(ruleset.armoury.amount(str(count)))

    await gm("gm set", character="party", field="Money", value="10")
    await gm("gm stock", item="lute", price="12")
    assert f"Mira · Purse: {coins(15)}" in await ana("gear pay", amount="5", to="Mira")
    assert f"Purse: {coins(3)}" in await ben("gear buy", item="lute")
    assert f"Purse: {coins(5)}" in await ana("sheet")


@pytest.mark.sampled
async def test_conditions_counters_and_a_gms_abilities_work(trait, gm, ana, ben):
    await gm("gm set", character="Mira", field="HP", value="50")
    await gm("condition add", name="Doomed", character="Mira", bonus=-SURE)
    await gm.privately("gm ability", name="Bolt", against=trait, damage="1d4+2", cost="2 Mana")
    await gm("gm give", character="Jack", item="Bolt")
    await ana("track", name="Mana", max=3)
    assert "mean damage" in await ana.privately("odds use", ability="Bolt", target="Mira")
    cast = await ana("use", ability="Bolt", target="Mira")
    assert ("Doomed" in cast, "Mana 1/3" in cast, hp(await ben("sheet")) < 50) == (True, True, True)
    assert "Mana 3/3" in await gm("gm undo")
    assert hp(await ben("sheet")) == 50


def hp(reply):
    return int(re.search(r"HP (\d+)/", reply.text)[1])


async def land_a_blow(attacker, target, **options):
    for _ in range(20):
        if re.search(r" hits .* for \d", (blow := await attacker("attack", target=target, **options)).text):
            return blow
    raise AssertionError("twenty attacks did no damage")


async def exported(member, **options):
    (data,) = (await (await member.privately("char export", **options)).files()).values()
    return json.loads(data)


def upload(document):
    return "hero.json", json.dumps(document).encode()


@pytest.mark.sampled
async def test_an_evenings_opening(trait, game, gm, ana, ben):
    assert re.match("Jack (succeeds|fails)", (await ana("check", trait=trait)).text)
    assert re.match("Jack (wins|loses) against Mira", (await ana("oppose", trait=trait, target="mira")).text)

    await gm("gm set", character="Mira", field="HP", value="500")
    blow = await land_a_blow(ana, "Mira", modifier=5)
    assert hp(await ben("sheet")) == 500 - int(re.search(r" for (\d+)", blow.text)[1])

    await gm("gm award", character="Jack")
    await game.restart()
    again = await ana("reroll")
    assert "Re-rolled Jack's" in again
    damage = re.search(r" hits Mira for (\d+)", again.text)
    assert hp(await ben("sheet")) == 500 - int(damage[1] if damage else 0)
    assert "Re-rolls: 0" in await ana("sheet")

    await gm("gm undo", entry=re.search(r"Entry (\d+)", blow.text)[1])
    assert hp(await ben("sheet")) == 500
    assert "Re-rolls: 1" in await ana("sheet")


@pytest.mark.sampled
async def test_a_fight_with_a_ready_foe(trait, ruleset, gm, ana):
    await gm.privately("gm npc", name="Brute", like=next(iter(ruleset.foes), None), hp=1, faces=())
    assert "Round 1" in await gm("fight start")
    assert "Brute: down" in await land_a_blow(ana, "Brute", modifier=20)
    await gm("fight next")
    await gm("fight end")
    assert "Brute is down" in await gm.refused("attack", character="Brute", target="Jack")


@pytest.mark.sampled
async def test_odds_are_given_for_every_action_and_throw_no_dice(trait, ana):
    asked = {"check": {"trait": trait}, "oppose": {"trait": trait, "target": "Mira"}, "attack": {"target": "Mira"}}
    for action, options in asked.items():
        assert re.match(
            r"[\d.]+% .*to (succeed|hit)", (await ana.privately(f"odds {action}", faces=(), **options)).text
        )
    assert "1) " in await ana.privately("odds weapons", faces=())


@pytest.mark.sampled
async def test_a_character_comes_back_from_their_file_as_they_were(trait, gm, ana):
    await gm("gm weapon", name="Moonfang", damage="1d6")
    await gm("gm give", character="Jack", item="Moonfang")
    await gm("gm award", character="Jack", count=3)
    document = await exported(ana)
    await gm.press(await ana("char import", file=upload(document), name="Twin"), "Approve")
    assert await exported(ana, character="Twin") == document | {"name": "Twin"}
    assert "Moonfang" in await ana("attack", target="Mira", weapon="moonfang")


@pytest.mark.sampled
async def test_each_shared_switch_changes_play(trait, gm, ana, ben):
    async def rule(name, value):
        await gm("campaign rule", name=name, value=value)

    await gm.privately("gm npc", name="Brute")
    shown = await gm("check", trait=trait, character="Brute")
    await rule("foe_numbers", "hidden")
    assert len((await gm("check", trait=trait, character="Brute")).buttons) == len(shown.buttons) + 1

    await gm("gm award", character="Jack", count=2)
    assert "reroll_reach" not in await ana.press(await ben("check", trait=trait), "Re-roll")
    await rule("reroll_reach", "own")
    assert "reroll_reach" in await ana.press(await ben("check", trait=trait), "Re-roll", faces=())

    await ana("attack", target="Mira", modifier=-SURE)
    await rule("pvp", "off")
    assert "pvp is off" in await ana.refused("attack", target="Mira")

    assert "Initiative: players" in await gm("fight start")
    await gm("fight end")
    await rule("initiative", "individual")
    assert re.search(r"Jack: \[\d\]( \+ \d+ agility)? = \d+", (await gm("fight start")).text)


@pytest.mark.sampled
async def test_every_rule_and_every_ware_can_be_read(trait, ruleset, gm, ana):
    lacking = features.lacking(ruleset)
    for topic in (topic for topic in ruleset.rulebook if topic.needs not in lacking):
        read = await ana.read_on(await ana("rules", topic=topic.name))
        assert all(
            unmarked(fill(part.text, tag)) in read
            for part in topic.parts
            if isinstance(part, Rule) and part.needs not in lacking
        )
    designs = [longest(at) for at in range(limits.HOMEBREW)]
    for name in designs:
        await gm("gm weapon", name=name, damage=f"1d{limits.WEAPON_SIDES}")
    shop, armoury = await ana.read_on(await ana("gear shop")), ruleset.armoury
    listed = [item.name for item in armoury.catalogue(House())]
    assert all(unmarked(words) in shop for words in (*armoury.notes(House()), *listed, *designs))


def longest(at, size=limits.NAME):
    """Distinct text at a limit, in characters that are doubled by escaping or count twice in Discord."""
    return ("X" + chr(97 + at // 26) + chr(97 + at % 26) + "*🎲" * size)[:size]


@pytest.fixture
async def giants(trait, ruleset, gm, ana):
    """Two of the GM's characters, with every list full and every number at its limit. Gives their sheet."""
    document = await exported(ana)
    sheet = with_every_number(ruleset, builds.load(ruleset, document["sheet"]), limits.SCORE)
    sheet = with_every_list_full(ruleset, sheet, longest)
    weapon = ruleset.armoury.invent(longest(99), f"1d{limits.WEAPON_SIDES}", None, None, House())
    loot = [Item(name=longest(at), kind="other") for at in range(limits.ITEMS - 1)]
    sheet = ruleset.armoury.equip(sheet, [weapon, *loot]).but(
        faults=tuple(longest(at, limits.NOTE) for at in range(limits.FAULTS)),
        notes=tuple(longest(at + limits.FAULTS, limits.NOTE) for at in range(limits.NOTES)),
        purse=limits.PURSE,
        fixed_hp=limits.HP,
    )
    document |= {"hp": limits.HP, "tokens": limits.TOKENS, "sheet": sheet.model_dump(mode="json")}
    for at in (1, 0):
        await gm("char import", file=upload(document), name=longest(at))
    return sheet


@pytest.mark.sampled
async def test_the_largest_sheet_can_be_read_in_full_and_still_edited(giants, ruleset, gm):
    card = await gm.full_sheet()
    for label in (label for label in card.buttons if label not in ("More", "Sheet")):
        opened = await gm.press(card, f"^{label}$")
        assert opened.result.modal or opened.choices or "/char edit" in opened

    read = re.sub(r"-# Press More.*\n.*|\s", "", await gm.read_on(card))
    described = [words for _, words in ruleset.describe(giants, House())]
    for words in (*giants.faults, *giants.notes, *(item.name for item in giants.gear), *described):
        assert re.sub(r"\s", "", words) in read

    await gm("fault remove", fault=next(iter((await gm.suggestions("fault remove", "fault")).values())))
    await gm("gear drop", item=longest(5))
    await gm("char edit", notes="Short")
    edited = (await exported(gm))["sheet"]
    assert (len(edited["faults"]), len(edited["gear"]), edited["notes"]) == (9, 99, ["Short"])


@pytest.mark.sampled
async def test_every_reply_fits_with_everything_at_its_maximum(giants, ruleset, trait, gm):
    """The test table fails any reply, label or suggestion that is past Discord's limits."""
    hero, rival, note = longest(0), longest(1), longest(0, limits.NOTE)
    await gm("fight start")
    for command, options in (
        ("check", {"trait": ruleset.traits(giants)[-1]}),
        ("oppose", {"trait": trait, "target": rival}),
        ("attack", {"target": rival}),
    ):
        played = await gm(command, modifier=SURE, note=note, **options)
        assert hero in played
        assert note in await gm.read_on(played)
        first, *_ = await gm.suggestions("reroll", "roll")
        assert "Re-rolled" in await gm.read_on(await gm("reroll", roll=first))
        await gm.privately(f"odds {command}", modifier=SURE, **options)
    for command, option in (("check", "trait"), ("attack", "weapon"), ("reroll", "roll"), ("gm undo", "entry")):
        await gm.suggestions(command, option)
    for command in ("gm undo", "fight status", "history", "char list"):
        assert hero in await gm.read_on(await gm(command))
