"""Things in a game file, through the real bot: effects that give, take and wear them, and how those are mended."""

import re

import pytest

from tests.support.things import PACK


def upload(text):
    return "pack.yaml", text.encode()


def entry(reply):
    return re.search(r"Entry (\d+)", reply.text)[1]


@pytest.fixture
async def pack(gm, ana):
    await gm("campaign start", name="Road", file=upload(PACK))
    await ana("newchar", name="Jack")
    await gm("gm award", character="Jack", count=5)


async def test_a_reroll_and_its_undo_mend_what_was_given(pack, gm, ana):
    tired = await ana("check", trait="Body", faces=[1])
    assert "Jack: gains Fatigue" in tired
    await ana("gear buy", item="helmet")
    sheet = await ana("sheet")
    assert all(line in sheet for line in ("Body 1", "Fatigue; helmet", "Background: Soldier", "HP 8/8", "Drill"))
    assert "can't be put down" in await ana.refused("gear drop", item="Fatigue")
    assert "can't be put down" in await ana.refused("gear give", item="Soldier", to="Stash")
    await ana.press(tired, "Re-roll", faces=[6])
    assert "Pack: Lanterns 2; helmet" in await ana("sheet")
    await gm("gm undo")
    assert "Fatigue" in await ana("sheet")
    assert "loses Fatigue" in await ana("use", ability="Sleep")
    await gm("gm undo", entry=entry(tired))
    await gm("gm undo")
    assert "Pack: Lanterns 2; helmet" in (sheet := await ana("sheet"))
    assert "Fatigue" not in sheet


async def test_maximum_hp_follows_what_a_reroll_gives_and_takes(pack, gm, ana):
    prayer = await ana("use", ability="Pray", faces=[1])
    await gm("gm damage", character="Jack", amount="2")
    await ana.press(prayer, "Re-roll", faces=[6])
    assert "HP 9/11" in await ana("sheet")
    await ana("reroll", roll=entry(prayer), faces=[5])
    assert "HP 9/11" in await ana("sheet")
    await ana("reroll", roll=entry(prayer), faces=[2])
    assert "HP 6/8" in (sheet := await ana("sheet"))
    assert "Vigour" not in sheet


async def test_wear_is_mended_beneath_later_wear(pack, gm, ana):
    first = await ana("use", ability="Burn", with_="lantern")
    assert "lantern oil −1" in first
    await ana("use", ability="Burn", with_="lantern")
    assert "lantern (slots 1, oil 1/3); lantern (slots 1, oil 3)" in await ana.full_sheet()
    await gm("gm undo", entry=entry(first))
    assert "oil 2/3" in await ana.full_sheet()
    await ana("use", ability="Burn", with_="lantern")
    assert "loses lantern" in await ana("use", ability="Burn", with_="lantern")
    assert "Pack: lantern (slots 1, oil 3)\n" in await ana.full_sheet()


async def test_what_was_given_and_is_spent_stands(pack, gm, ana):
    found = await ana("use", ability="Forage", faces=[3])
    assert "gains 3 lanterns, gains turnip" in found
    await ana("gear sell", item="4 lanterns")
    assert "is spent or changed now" in await ana.refused("reroll", roll=entry(found))
    assert "is spent or changed now" in await gm.refused("gm undo", entry=entry(found))
    await gm("gm undo")
    await ana("reroll", roll=entry(found), faces=[1])
    assert "Lanterns 3" in await ana("sheet")


async def test_picks_are_typed_or_made_by_menu_and_a_change_takes_back_their_gifts(pack, gm, ana, ben):
    assert list(await ben.suggestions("newchar", "choices", "Smith, Ha")) == ["Smith, Haggler"]
    assert "can't take Shield wall" in await ben.refused("newchar", name="Bo", choices="Smith, Shield wall")
    assert "Did you mean Soldier?" in await ben.refused("newchar", name="Bo", choices="Soldeir")
    assert "has 1 background to choose" in await ben.refused("newchar", name="Bo", choices="Smith, Soldier")
    bo = await ben("newchar", name="Bo", choices="smith; Tall, dark and late")
    assert all(line in bo for line in ("Smith (+1 on Mend. You know metal.)", "Haggler", "Tall, dark and late"))
    card = await ana("sheet")
    assert all(line in card for line in ("Background: Soldier", "Knack: Shield wall", "Aspect: 2 to choose"))
    await ana("gear sell", item="lantern")
    assert "came with lantern" in await ana.pick(await ana.press(card, "Background"), "Smith")
    await gm("gm undo")
    await ana.pick(await ana.press(card, "Background"), "Smith")
    sheet = await ana("sheet")
    assert all(line in sheet for line in ("Background: Smith", "Knack: Haggler", "HP 6/6"))
    assert not any(gone in sheet for gone in ("spear", "Lantern", "Drill"))
    assert "Aspect" not in (await ana.press(await ana.full_sheet(), "^Gear")).form_value


async def test_an_open_pick_needs_no_gm_and_a_changed_one_does(pack, gm, ana):
    await ana("check", trait="Body", faces=[6])
    await ana.submit(await ana.press(await ana("sheet"), "Aspect"), "Owes the Guild; 3 brothers lost")
    assert "Aspect: Owes the Guild; 3 brothers lost" in await ana("sheet")
    asked = await ana.submit(await ana.press(await ana("sheet"), "Aspect"), "Owes nobody; 3 brothers lost")
    assert "Approve" in asked.buttons
    menu = await ana.press(await gm("gm xp", character="Jack", amount=10), "Level up")
    assert menu.choices == ["Body", "Nerve", "Haggler", "Veteran", "A new aspect"]
    assert "Gains Veteran" in await ana.pick(menu, "Veteran")
    assert "Body 3" in (sheet := await ana("sheet"))
    assert "1 to choose" in sheet
    await ana("char edit", choices="aspect: Never again")
    assert "Never again" in await ana("sheet")


async def test_own_words_go_with_their_player(pack, game, gm, ana):
    await ana("char edit", choices="Zanzibar exile")
    await ana("check", trait="Body", faces=[1])
    await ana("char edit", choices="Zanzibar prince")
    renounced = await ana("use", ability="Renounce", with_="Zanzibar prince", faces=[6])
    await ana.press(renounced, "Re-roll", faces=[5])
    await gm("gear drop", item="Zanzibar exile", character="Jack")
    assert "Zanzibar" in str(await game.snapshot())
    await ana.press(await ana.privately("privacy erase"), "Confirm")
    assert "Zanzibar" not in str(await game.snapshot())


async def test_a_condition_shows_what_it_adds(pack, gm, ana):
    await gm("condition add", name="Poisoned", character="Jack")
    assert "Poisoned: slots 1, Body −1. It burns." in (sheet := await ana.full_sheet())
    assert "Body 1," in sheet


async def test_a_condition_for_one_roll_may_be_on_an_ability(pack, gm, ana):
    assert "Give a bonus too" in await ana.refused("condition add", name="Keen", once=True)
    assert "for one roll" in await ana("condition add", name="Keen", bonus=2, on="Mend", once=True)
    assert "Keen" not in (await ana("check", trait="Body", faces=[6])).text.split("\n")[1]
    assert "+ 2 Keen" in await ana("use", ability="Mend", faces=[1])
    assert "Keen" not in await ana("use", ability="Mend", faces=[1])


async def test_things_follow_a_rename_and_an_export(pack, gm, ana):
    await ana("char edit", choices="Stubborn")
    await ana("use", ability="Burn", with_="lantern")
    tired = await ana("check", trait="Body", faces=[1])
    exported = next(iter((await (await gm.privately("campaign export")).files()).items()))
    renamed = PACK
    for was, now in {"lantern": "lamp", "oil": "fuel", "Soldier": "Guard", "aspect": "trouble"}.items():
        renamed = renamed.replace(was, now)
    await gm.press(await gm.privately("campaign game", file=upload(renamed)), "Confirm")
    sheet = await ana.full_sheet()
    assert all(line in sheet for line in ("lamp (slots 1, fuel 2/3)", "Background: Guard", "Trouble: ", "Stubborn"))
    elsewhere = gm.game.stranger()
    await elsewhere("campaign import", file=exported)
    await elsewhere("gm undo", entry=entry(tired))
    assert "oil 2/3" in (sheet := await elsewhere.full_sheet(character="Jack"))
    assert "Fatigue (" not in sheet


async def test_a_change_of_rules_names_who_loses_a_kind_of_pick_or_a_things_wear(pack, gm, ana):
    await ana("use", ability="Burn", with_="lantern")
    dry = re.sub(r"  Burn:.*(?=  Forage:)", "", PACK.replace(", oil: 3", ""), flags=re.DOTALL)
    assert "Jack: the rules of oil" in await gm.privately("campaign game", file=upload(dry))
    plain = re.sub(r", (2 aspects|aspect)\b|  choose: aspect\n|  Renounce:.*(?=  Burden:)", "", PACK, flags=re.DOTALL)
    assert "Jack: the rules of aspect" in await gm.privately("campaign game", file=upload(plain))


CURSED = """\
name: Cursed
stats: Body
hp: 12 / (1 + has(Ward) - has(Curse))
things: {Curse: {stuck: yes}, Ward: {stuck: yes}}
check:
  roll: 1d6
  results: {Safe: roll > 1, Cursed: {when: otherwise, self: {give: Curse}}}
abilities:
  Pray: {self: {give: Ward}}
"""


@pytest.mark.parametrize("more", ["", "events:\n  Ouch: {on: damage, text: Ouch.}\n"], ids=["plain", "with events"])
async def test_no_effect_reroll_or_undo_leaves_hp_unworkable(gm, ana, more):
    await gm("campaign start", name="Road", file=upload(CURSED + more))
    await ana("newchar", name="Jack")
    await gm("gm award", character="Jack")
    unworkable = "Maximum HP can't be worked out"
    assert unworkable in await ana.privately("check", trait="Body", faces=[1])
    safe = await ana("check", trait="Body", faces=[2])
    assert unworkable in await ana.privately("reroll", roll=entry(safe), faces=[1])
    assert "HP 12/12" in await ana("sheet")
    prayer = await ana("use", ability="Pray")
    await ana("check", trait="Body", faces=[1])
    assert unworkable in await gm.refused("gm undo", entry=entry(prayer))
    assert "HP 6/12" in await ana("sheet")


TRANCE = """\
name: Trance
stats: Body
hp: 6
money: {coin: pips, start: 1d2, prices: {satchel: 9, torch: 1}}
counters:
  Mana: {max: 2, start: 2}
things:
  Pauper: {kind: background, gives: torch}
  Heir: {kind: background, gives: "20 pips, torch"}
  satchel: {gives: "2 torches, 3 pips"}
choose: background
conditions:
  Raging: {adds: {max hp: 4, max Mana: 2}, gives: Smash, needs: hp > 2, rounds: 3}
  Withered: {adds: {max hp: -4}, rare: yes}
  Haunted: {gives: "2 torches, 5 pips"}
check:
  roll: 1d6
  results: {Calm: roll > 1, Spooked: {when: otherwise, self: {condition: Haunted}}}
abilities:
  Smash: {uses: 2, self: {hp: = max hp, Mana: = max Mana}}
  Busk: {self: {give: 1d6 pips, take: 1 pip}}
"""


def shows(reply, *parts):
    return all(part in reply for part in parts)


@pytest.fixture
async def trance(gm, ana):
    await gm("campaign start", name="Road", file=upload(TRANCE))
    await ana("newchar", name="Jack", faces=[2])


async def test_a_condition_lends_an_ability_and_raises_maximums_while_it_lasts(trance, game, gm, ana):
    assert "Smash" in await ana.refused("use", ability="Smash")
    raging = await ana("condition add", name="Raging")
    assert shows(await ana("sheet"), "HP 6/10", "Mana 2/4", "Smash 2/2")
    await ana("use", ability="Smash")
    elsewhere = game.stranger()
    export = next(iter((await (await gm.privately("campaign export")).files()).items()))
    await elsewhere("campaign import", file=export)
    sheet = await elsewhere("sheet", character="Jack")
    assert all(part in sheet for part in ("HP 10/10", "Mana 4/4", "Smash 1/2"))
    alone = next(iter((await (await ana.privately("char export")).files()).items()))
    assert "HP 10/10" in await gm("char import", file=alone, name="Jill")
    await gm("gm set", character="Jill", field="HP", value="12")
    assert "HP 12/12" in await gm.slash("sheet", character="Jill")
    await gm("gm rest")
    assert ("HP 6/6" in (sheet := await ana("sheet")), "Mana 2/2" in sheet, "Smash" in sheet) == (True, True, False)
    await elsewhere("gm undo", entry=entry(raging))
    assert "HP 6/6" in await elsewhere("sheet", character="Jack")


async def test_a_player_adds_a_condition_only_if_it_is_open_to_them(trance, gm, ana):
    assert "Only a GM" in await ana.refused("condition add", name="Withered")
    await gm("condition add", name="Withered", character="Jack")
    assert "HP 2/2" in await ana("sheet")
    assert "can take Raging only if" in await ana.refused("condition add", name="Raging")
    await gm("gm undo")
    assert "HP 6/6" in await ana("sheet")


async def test_a_condition_brings_things_and_coins_once(trance, gm, ana):
    assert "Only a GM" in await ana.refused("condition add", name="Haunted")
    await gm("condition add", name="Haunted", character="Jack")
    await ana("check", trait="Body", faces=[1])
    assert shows(await ana("sheet"), "Torches 3", "7 pips")
    await gm("gm undo")
    await gm("gm undo")
    await gm("gm award", character="Jack")
    spooked = await ana("check", trait="Body", faces=[1])
    assert shows(await ana("sheet"), "Torches 3", "7 pips")
    await ana.press(spooked, "Re-roll", faces=[6])
    assert "2 pips" in (sheet := await ana("sheet"))
    assert "Torches" not in sheet


async def test_coins_come_with_a_pick_a_purchase_or_an_effect_and_never_from_nothing(trance, gm, ana):
    await ana("char edit", choices="Heir")
    assert "22 pips" in await ana("sheet")
    await ana("gear buy", item="satchel")
    assert shows(await ana("sheet"), "16 pips", "Torches 3")
    assert "now spent" in await ana.refused("char edit", choices="Pauper")
    await ana("gear sell", item="satchel, 2 torches")
    assert "22 pips" in await ana("sheet")
    await ana("char edit", choices="Pauper")
    await ana("use", ability="Busk", faces=[4])
    await gm("gm give", character="Jack", item="satchel")
    assert "Purse: 8 pips" in await ana("sheet")


async def test_a_condition_means_the_same_whoever_gives_it_a_bonus(gm, ana):
    await gm("campaign start", name="Road", file=upload(TRANCE.replace("roll: 1d6", "roll: 1d6 + modifier")))
    await ana("newchar", name="Jack")
    assert "Only a GM" in await ana.refused("condition add", name="Withered", bonus=1)
    await gm("condition add", name="Withered", character="Jack", bonus=1)
    assert "HP 2/2" in await ana("sheet")
    assert "only if" in await ana.refused("condition add", name="Raging", bonus=1)


async def test_a_change_of_rules_reaches_a_borne_condition_and_says_what_does_not(gm, ana):
    text = TRANCE.replace("gives: Smash,", "gives: Smash, damage: 1,")
    await gm("campaign start", name="Road", file=upload(text))
    await ana("newchar", name="Jack")
    await ana("condition add", name="Raging")
    await ana("use", ability="Smash")
    asked = await gm.privately("campaign game", file=upload(text.replace("max hp: 4", "max hp: 1")))
    assert "HP 10/10 → 7/7" in await gm.press(asked, "Confirm")
    asked = await gm.privately("campaign game", file=upload(re.sub("  Raging.*\n", "", text)))
    assert shows(asked, "the rules of Raging (except 1 damage a turn, until it ends)", "HP 7/7 → 6/6")
    await gm("gm undo")
    assert "HP 10/10" in await ana("sheet")


@pytest.mark.parametrize(("rest", "healed"), [("", "HP 5/6"), ("rest: max hp\n", "HP 6/6")])
async def test_a_rest_heals_toward_the_maximum_that_it_restores(gm, ana, rest, healed):
    await gm("campaign start", name="Road", file=upload(TRANCE + rest))
    await ana("newchar", name="Jack")
    await gm("condition add", name="Withered", character="Jack", rounds=2)
    assert healed in await gm("gm rest")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ("self: {condition: Raging, Mana: +2}", ["Mana 4/4"]),
        ("self: {give: amulet, Mana: +2}", ["Mana 4/4"]),
        ("roll: 1d1 + 1, self: {max Mana: +roll, Mana: +roll, max hp: +2, heal: 2}", ["Mana 4/4", "HP 8/8"]),
        ("self: {condition: Haunted}, party: {condition: Haunted}", ["Torches 3", "6 pips"]),
    ],
)
async def test_an_effect_counts_those_before_it(gm, ana, effects, expected):
    text = TRANCE.replace("things:\n", "things:\n  amulet: {adds: {max Mana: 2}}\n") + f"  Try: {{{effects}}}\n"
    await gm("campaign start", name="Road", file=upload(text))
    await ana("newchar", name="Jack", faces=[1])
    assert "no further" not in await ana("use", ability="Try")
    assert shows(await ana("sheet"), *expected)


async def test_an_events_own_condition_adds_and_a_purchase_tells_its_price(gm, ana):
    event = "events:\n  Fury: {on: created, conditions: {Mad: {adds: {Body: 2}}}, self: {condition: Mad}}\n"
    await gm("campaign start", name="Road", file=upload(TRANCE + event))
    await ana("newchar", name="Jack", choices="Heir")
    assert "Body 2" in await ana("sheet")
    assert "for 9 pips" in await ana("gear buy", item="satchel")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("satchel: 9", "satchel: 4", "Line 10: That would sell for more than satchel costs"),
        ("hp: 6\n", "hp: 6\nweapons: {bow: {damage: 1, gives: torch}}\n", "Give bow a price of at least 1"),
        ("Busk: {", "Busk: {conditions: {Raging: {adds: {Body: 1}}}, ", "Another condition of this name"),
    ],
)
async def test_a_file_is_refused_if_it_would_mint_money_or_give_a_name_two_meanings(gm, old, new, told):
    assert told in await gm.refused("campaign start", name="Road", file=upload(TRANCE.replace(old, new)))


async def test_effects_and_costs_use_the_coins_of_an_extended_game(gm, ana):
    text = """\
extends: adnd
conditions:
  Paid: {gives: "2 gp, 3 sp"}
abilities:
  Beggar: {self: {take: "all gp, all sp"}}
  Bounty: {self: {condition: Paid, give: 1 gold}}
  Bribe: {cost: 2 gp, self: {take: 1 sp}}
"""
    await gm("campaign start", name="Road", file=upload(text))
    await ana("newchar", name="Jack", class_="fighter")
    await ana("use", ability="Beggar")
    assert "gains 2 gp, gains 3 sp" in await ana("use", ability="Bounty")
    await ana("use", ability="Bribe")
    assert "Jack has 1 gp 2 sp" in await ana.refused("use", ability="Bribe")


async def test_an_imported_condition_adds_what_it_does_in_its_new_campaign(game, gm, ana):
    text = "extends: d6\nconditions:\n  Big: {adds: {max hp: 8}}\n"
    await gm("campaign start", name="Road", file=upload(text))
    await ana("newchar", name="Jack")
    await ana("condition add", name="Big")
    alone = next(iter((await (await ana.privately("char export")).files()).items()))
    assert "HP 32/32" in await game.stranger()("char import", file=alone)


async def test_what_a_foe_gains_or_loses_is_not_told_where_that_is_one_of_its_hidden_numbers(gm, ana):
    more = "  Fleece:\n    target: {take: (target.Drive) pence, give: (target.hp) turnips, Drive: -target.Drive}\n"
    more += "  Rob:\n    target: {take: all pence}\n"
    await gm("campaign start", name="Road", file=upload(PACK + more))
    await ana("newchar", name="Jack")
    await gm.privately("gm npc", name="Ogre", hp=47)
    await gm.privately("gm give", character="Ogre", item="80 pence")
    fleeced = await ana("use", ability="Fleece", target="Ogre")
    assert "Ogre: loses pence, gains turnips, Drive changes" in fleeced
    assert "Ogre: loses 3 pence, gains 47 turnips, Drive −3" in await gm.press(fleeced, "Numbers")
    assert "Jack: loses 3 pence, gains 8 turnips" in await gm("use", ability="Fleece", character="Ogre", target="Jack")
    await gm("campaign rule", name="foe_numbers", value="hidden")
    assert "Ogre: loses pence" in await ana("use", ability="Rob", target="Ogre")
