import json
import textwrap

import pytest

from bot.services.core.presses import Press
from bot.services.taps import moves
from rules import SYSTEMS
from rules.games import load, starter
from tests.support.adnd import faces_for
from tests.support.game import Member, Reply
from tests.support.seats import Player, together

PHONE_COLUMNS, PHONE_LINES = 42, 20
HIT, MISS = [6, 1, 3], [1, 6]


@pytest.fixture
async def card(party, gm):
    """Jack and Mira against two Bandits of 1 HP. The players go first."""
    await gm.privately("gm npc", name="Bandit", count=2, hp=1)
    return await gm("fight start", faces=[6, 1])


async def attack(member, card, *targets, faces=None):
    return await member.pick(await member.press(card, "Attack"), *targets, faces=faces)


def last(reply):
    """Its last message alone, which for a turn's end is the new card."""

    class Last(Reply):
        messages = reply.messages[-1:]

    return Last(reply.result)


async def test_a_round_of_three_against_four_takes_no_typed_command(game, party, gm, ana, ben, monkeypatch):
    cy = game.member("cy")
    await cy("newchar", name="Cato")
    await gm.privately("gm npc", name="Bandit", count=4, like="bandit")
    await gm("gm give", character="Mira", item="healing potion")
    await gm("gm damage", character="Jack", amount="1")
    card = await gm("fight start", faces=[6, 1])
    typed, slash = [], Member.slash
    monkeypatch.setattr(Member, "slash", lambda *given, **options: typed.append(given) or slash(*given, **options))

    for player, name in ((ana, "Jack"), (cy, "Cato")):
        result = await attack(player, card, "Bandit 2", faces=HIT)
        assert f"{name} hits Bandit 2" in result
        card = await player.press(result, "End turn")
    whom = await ben.pick(await ben.press(card, "Use"), "healing potion (1)")
    result = await ben.pick(whom, "Jack")
    assert "Mira uses healing potion on Jack" in result
    card = await ben.press(result, "End turn")
    assert "Round 1: the foes' turn" in card

    menu = await gm.press(card, "Attack")
    assert "Bandit ×4 attack whom?" in menu
    result = await gm.pick(menu, "Jack", "Cato", faces=MISS * 4)
    assert ["Cato" in each.content for each in result.messages[1:]] == [False, True]
    card = await gm.press(last(result), "End turn")
    assert "Round 2: the players' turn" in card
    assert typed == []


async def test_the_menu_is_for_whoever_pressed_and_tells_no_foes_hp(game, card, gm, ana):
    await gm.privately("gm npc", name="Lurker", hidden=True)
    menu = await ana.press(card, "Attack")
    assert (menu.private, menu.text, menu.choices) == (True, "Jack attacks whom?", ["Bandit 1", "Bandit 2"])
    assert "HP" not in str(menu.controls[0][1])
    assert "/fight join" in await game.member("cy").press(card, "Attack")
    assert "Jack has nothing to use" in await ana.press(card, "Use")

    menu = await gm.press(card, "Attack")
    assert (menu.text, menu.choices) == ("Who acts?", ["Jack", "Mira", "Bandit ×2", "Bandit 1", "Bandit 2"])
    result = await gm.pick(await gm.pick(menu, "Mira"), "Bandit 1", faces=MISS)
    assert f"played by <@{gm.id}>" in result


async def test_a_mob_leaves_out_the_fallen_and_those_who_have_acted(party, gm):
    await gm.privately("gm npc", name="Wolf", count=4)
    await gm.privately("gm npc", name="Chief")
    card = await gm("fight start", faces=[1, 6])
    await gm("gm damage", character="Wolf 1", amount="99")
    await gm("check", character="Wolf", trait="Willpower")
    await gm("attack", character="Wolf 2", target="Jack", faces=MISS)
    menu = await gm.press(card, "Attack")
    assert ("Wolf ×2 attack" in menu, "All the foes ×3" in menu.choices) == (True, True)
    card = await gm.press(await gm.pick(menu, "Jack", faces=MISS * 2), "End turn")
    assert (card.text.count(", done"), "▶ Chief" in card) == (3, True)
    assert "Chief attacks whom?" in await gm.press(card, "Attack")


async def test_a_menu_that_has_been_overtaken_rolls_nothing_and_is_offered_afresh(game, card, gm, ana, ben):
    first, second, third, bens = [await member.press(card, "Attack") for member in (ana, ana, ana, ben)]
    await game.restart()
    assert "Bandit 1: down" in await ana.pick(first, "Bandit 1", faces=HIT)
    assert first.choices == []
    assert "just made" in await ana.pick(second, "Bandit 2", faces=())
    assert "has fallen or left" in await ben.pick(bens, "Bandit 1", faces=())
    assert bens.choices == ["Bandit 2"]
    await gm("fight next")
    assert "That turn has passed" in await ana.pick(third, "Bandit 2", faces=())
    assert "This would be out of turn" in third
    await gm("fight end")
    assert "That fight is over" in await ana.pick(third, "Bandit 2", faces=())


async def test_a_mob_whose_menu_is_chosen_from_twice_at_once_attacks_once(game, card, gm):
    await gm.press(card, "Next")
    _, menu = (await gm.press(card, "Attack")).controls[0]
    strike = (moves.strike, Press.read(menu["custom_id"]), menu["options"][0]["value"])
    player = Player(game.bot.responder.referee, game.guild.id, gm.id)
    answers = await together(player.write(*strike), player.write(*strike))
    assert [(len(each.then), "just made" in str(each.news)) for each in answers] == [(1, False), (0, True)]


async def test_use_offers_an_abilitys_likely_targets_and_binds_wounds(card, gm, ana):
    await gm.privately("gm ability", name="Fireball", damage="5", uses=1)
    await gm("gm give", character="Jack", item="Fireball")
    await gm("gm set", character="Mira", field="wound", value="2")
    menu = await ana.press(card, "Use")
    assert menu.choices == ["Fireball (1/1)", "Bind a wound"]
    assert "binding Mira's wound" in await ana.pick(await ana.pick(menu, "Bind a wound"), "Mira")
    menu = await ana.pick(await ana.press(card, "Use"), "Fireball (1/1)")
    assert menu.choices == ["All the foes", "Bandit 1", "Bandit 2", "Mira"]
    await ana.pick(await ana.press(menu, "Back"), "Fireball (1/1)")
    assert "All the foes are down" in await ana.pick(menu, "All the foes")


async def test_fifty_fighters_fit_the_card_and_the_menus(party, gm, ana):
    await gm.privately("gm npc", name="Giant rat of Sumatra", count=49, hp=1)
    card = await gm("fight start", who="Jack, Giant rat of Sumatra", faces=[6, 1])
    menu = await ana.press(card, "Attack")
    assert len(menu.choices) == 49
    await ana.pick(menu, "Giant rat of Sumatra 40", faces=HIT)
    assert card.text.splitlines()[-2:] == [
        "Giant rat of Sumatra 1–39, 41–49: unhurt",
        "Giant rat of Sumatra 40: down",
    ]
    await gm.press(card, "Next")
    menu = await gm.press(card, "Attack")
    assert "Giant rat of Sumatra 49" in menu.choices
    assert "Round 2" in await gm.press(await gm.pick(menu, "Jack", faces=MISS * 48), "End turn")


@pytest.fixture
async def won(card, gm, ana, ben):
    await gm.privately("gm give", character="Bandit", item="5 copper")
    await attack(ana, card, "Bandit 1", faces=HIT)
    return last(await attack(ben, card, "Bandit 2", faces=HIT))


async def belongings(game):
    """Everyone's things and coins, by name."""

    def read(store):
        rows = store.connection.exec_driver_sql("SELECT name, sheet, state FROM characters").all()
        return {name: (json.loads(sheet), state) for name, sheet, state in rows}

    found = await game.bot.database.read(read)
    return {
        name: (sorted(item["name"] for item in sheet.get("gear", ())), sheet.get("purse", 0), state)
        for name, (sheet, state) in found.items()
    }


@pytest.mark.parametrize("order", [("End fight", "Loot", "Clear"), ("Clear", "Loot")])
async def test_the_last_foes_fall_offers_to_end_loot_and_clear_and_all_can_be_undone(game, won, gm, ana, order):
    assert won.buttons[:3] == ["End fight", "Loot", "Clear the fallen"]
    before, offer = await belongings(game), won
    for label in order:
        assert "Only a GM" in await ana.press(offer, label)
        offer = await gm.press(offer, label)
        offer = last(await gm.pick(offer, "Mira") if label == "Loot" else offer)
    assert (offer.buttons, won.text) == ([], "That fight is over")

    after = await belongings(game)
    assert after["Bandit 1"] == after["Bandit 2"] == ([], 0, "removed")
    assert after["Mira"][0] == sorted(before["Mira"][0] + 2 * before["Bandit 1"][0])
    assert [after[name][1] - before[name][1] for name in ("Jack", "Mira")] == [before["Bandit 1"][1]] * 2
    for _ in range(3):
        undone = await gm("gm undo")
    assert await belongings(game) == before
    assert "End fight" in undone.buttons


async def test_loot_is_taken_once_and_not_from_a_foe_who_is_up_again(game, won, gm):
    first, second = await gm.press(won, "Loot"), await gm.press(won, "Loot")
    await gm("gm heal", character="Bandit 1", amount="1")
    assert "End fight" not in won.buttons
    assert "up again" in await gm.pick(first, "Jack")
    await gm("gm damage", character="Bandit 1", amount="1")
    await gm.pick(first, "Jack")
    before = await game.snapshot()
    assert "nothing left" in await gm.pick(second, "Mira")
    assert await game.snapshot() == before


async def test_loot_that_does_not_fit_stays_for_another(game, party, gm):
    await gm.privately("gm npc", name="Rat", count=3, gear="40 daggers")
    await gm("fight start")
    won = last(await gm("gm damage", character="Rat", amount="99"))
    looted = await gm.pick(await gm.press(won, "Loot"), "Jack")
    assert "no room for the rest" in looted
    await gm.pick(await gm.press(looted, "Loot"), "Mira")
    assert [sum("dagger" in name for name in things) for things, *_ in (await belongings(game)).values()] == [
        80,
        40,
        0,
        0,
        0,
    ]


async def test_the_card_follows_every_change_and_an_old_one_shrinks(card, gm, ana):
    await gm("gm damage", character="Jack", amount="13")
    await ana("condition add", name="Blessed", rounds=2)
    assert "HP 19/32 ▰▰▰▱▱, Blessed (2)" in card.raw
    assert "**Bandit 1**: unhurt\n" in card.raw
    assert "Initiative: players [6]" in card
    await gm("gm undo")
    await gm("gm undo")
    assert "Jack: HP 32/32\n" in card
    await gm("fight status")
    assert (card.text, card.buttons) == ("Round 1: the players' turn\n-# Replaced by a later message.", [])


async def test_an_answer_that_reaches_discord_late_leaves_no_stale_card(game, card, gm, ana, monkeypatch):
    """The first answer is held back until a second has been made and sent."""
    responder, held = game.bot.responder, []

    async def hold(exchange, reply, name, outdates):
        held.append((exchange, reply, name, outdates))
        await exchange.defer()

    for command, options in (("gm damage", {"character": "Jack", "amount": "1"}), ("fight status", {})):
        with monkeypatch.context() as patch:
            patch.setattr(responder, "_deliver", hold)
            await gm.actor.slash(gm.channel, command, **options)
        await gm("gm damage", character="Jack", amount="10")
        await responder._deliver(*held.pop())
        await game.env.settle()
        if command == "gm damage":
            assert "Jack: HP 21/32" in card
    assert "Jack**: HP 11/32" in game.channel.history()[-1].content


async def test_results_carry_a_mark_beside_their_words(card, ana):
    results = [
        await ana("check", trait="Agility", faces=[6]),
        await ana("check", trait="Agility", faces=[1]),
        await ana("attack", target="Bandit 1", faces=MISS),
        await ana("attack", target="Bandit 1", faces=HIT),
    ]
    assert [result.raw.split()[:3:2] for result in results] == [
        ["✅", "succeeds**"],
        ["❌", "fails**"],
        ["💨", "misses"],
        ["💥", "hits"],
    ]


async def test_removing_the_acting_fighter_posts_the_next_turn_with_its_ping(party, gm, ana):
    await gm.privately("gm npc", name="Ogre")
    await gm.privately("gm npc", name="Imp")
    card = await gm("fight start", faces=[1, 6])
    await gm("fight next", character="Imp")
    removed = await gm("gm remove", character="Ogre")
    assert ("the players' turn" in removed, card.buttons) == (True, [])
    assert ana.id in [member.id for member in removed.messages[-1].message.mentions]


async def test_a_turn_can_be_ended_from_another_channel(game, card, ana):
    away = ana.at(game.guild.create_text_channel("aside"))
    assert "End turn" in (await away("attack", target="Bandit 1", faces=MISS)).buttons
    assert "Jack is done" in await away("fight next")


async def test_a_draft_is_not_left_out_of_a_fight_silently(gm, ana):
    await gm("campaign start", name="Old", system="adnd")
    await ana("newchar", name="Bob", class_="cleric", faces=faces_for(12, 12, 12, 8, 8, 12))
    await gm.privately("gm npc", name="Orc")
    assert "Bob is left out: still a draft" in await gm("fight start")


async def test_a_gms_attack_on_the_foes_turn_needs_no_character_when_one_foe_is_left_to_act(card, gm):
    assert list(await gm.suggestions("attack", "character"))[:2] == ["Jack", "Mira"]
    await gm.press(card, "Next")
    assert list(await gm.suggestions("attack", "character"))[:4] == ["foes", "Bandit", "Bandit 1", "Bandit 2"]
    assert list(await gm.suggestions("attack", "target"))[:2] == ["Jack", "Mira"]
    refusal = await gm.refused("attack", target="Jack")
    assert ("Bandit 1, or Bandit for the whole mob" in refusal, "/newchar" in refusal) == (True, False)
    await gm("attack", character="Bandit 1", target="Jack", faces=MISS)
    assert "Bandit 2 misses Jack" in await gm("attack", target="Jack", faces=MISS)


@pytest.mark.parametrize("system", [*SYSTEMS, "bands", "d20", "highest"])
@pytest.mark.sampled
async def test_every_game_is_played_by_taps_and_has_a_short_sheet(gm, ana, system):
    await gm("campaign start", name="Other", system=system)
    await ana("newchar", name="Jack", faults="Vain")
    await gm.privately("gm npc", name="Thug", count=2)
    ruleset = SYSTEMS.get(system) or load(starter(system))
    card, sheet = await gm("fight start"), await ana("sheet")
    assert ("HP" in card, "HP" in sheet, "hurt" in card) == (ruleset.shows_hp,) * 3
    assert sum(len(textwrap.wrap(line, PHONE_COLUMNS)) for line in sheet.text.splitlines()) <= PHONE_LINES
    assert ("Re-rolls: 0" in sheet, "Purse: " in sheet) == (True, system not in ("bands", "highest"))

    for _ in range(3):
        if "End fight" in card.buttons or "Round 2" in card:
            break
        member = ana if "▶ Jack" in card else gm
        menu = await member.press(card, "Attack" if ruleset.has_attack else "Check")
        result = await member.pick(menu, menu.choices[0])
        assert "Re-roll" in result.buttons
        if "End turn" in result.buttons:
            card = await member.press(result, "End turn")
        elif "End fight" in result.buttons:
            card = last(result)
        else:
            await member.press(card, "Next")
    assert "Round 2" in card or "End fight" in card.buttons


async def test_a_game_without_attacks_offers_checks(gm, ana):
    text = "name: Talk\nstats: Wit, Grace\ncheck:\n  roll: 1d6 + trait\n  results:"
    text += "\n    Yes: roll >= 4\n    No: otherwise\n"
    await gm("campaign start", name="Talk", file=("talk.yaml", text.encode()))
    await ana("newchar", name="Jack")
    await gm.privately("gm npc", name="Bore", count=2)
    card = await gm("fight start", faces=[1, 6])
    assert card.buttons == ["Check", "Use", "Next"]
    assert "2 × Yes" in await gm.pick(await gm.press(card, "Check"), "Wit", faces=[6, 6])
    await gm.press(card, "Next")
    result = await ana.pick(await ana.press(card, "Check"), "Grace", faces=[6])
    assert "Round 2" in await ana.press(result, "End turn")


async def test_in_a_game_without_hp_a_foe_falls_by_a_lasting_condition(gm, ana):
    await gm("campaign start", name="Crew", system="highest")
    await ana("newchar", name="Jack")
    await gm.privately("gm npc", name="Bruiser", like="Bruiser")
    card = await gm("fight start", faces=[6, 1])
    await attack(ana, card, "Bruiser", faces=[6, 6])
    won = last(await attack(ana, card, "Bruiser", faces=[6, 6]))
    assert ("All the foes are out" in won, "Harm" in won) == (True, False)
    assert "Bruiser is removed" in await gm.press(won, "Clear")


async def test_a_fight_whose_foes_have_all_fled_can_be_ended_from_its_card(card, gm):
    assert "The fight ends" in await gm.press(await gm("fight leave", character="Bandit"), "End fight")


async def test_reading_a_fights_first_entry_does_not_take_the_place_of_its_card(card, gm):
    read = await gm("history", entry=4)
    await gm("gm damage", character="Jack", amount="2")
    assert ("A fight begins" in read, "Jack: HP 30/32" in card) == (True, True)


async def test_a_short_sheet_stays_short_and_the_rest_is_behind_a_button(party, gm, ana, ben):
    await gm("gm give", character="Jack", item=", ".join(f"trinket no {at}" for at in range(20)))
    await ana("char edit", notes="Owes Marta")
    await ana("condition add", name="Blessed", rounds=2)
    await ana("track", name="Torches", change="3")
    sheet = await ana("sheet")
    assert all(part in sheet for part in ("Conditions: Blessed (2)", "Torches 3", " more\nPurse: 60 copper"))
    whole = await ben.press(sheet, "Full sheet")
    assert (whole.private, "Owes Marta" in whole, "trinket no 19" in whole, "Owes" in sheet) == (
        True,
        True,
        True,
        False,
    )
