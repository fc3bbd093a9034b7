import pytest

from rules.rulebook.common import OPEN_ACTIONS

pytestmark = pytest.mark.usefixtures("tokens")


async def test_later_effects_are_applied_again_in_order(gm, ana, ben):
    await gm("gm set", character="Jack", field="max hp", value="20")
    await gm("gm set", character="Mira", field="strength", value="4")
    first = await ben("attack", target="Jack", faces=[4, 2, 6])
    assert "Jack: HP 7/20" in first
    await gm("gm heal", character="Jack", amount="8")
    assert "Jack: HP 10/20" in await gm("gm damage", character="Jack", amount="5")
    which = await ana.press(first, "Re-roll")
    assert "Jack: HP 15/20" in await ana.press(which, "Mira's hit", faces=[1])


@pytest.mark.parametrize(
    ("faces", "again", "changed"),
    [
        ([1, 6, 1, 6], [6, 3], "Jack's hit 1: [1] → [6]"),
        ([6, 1, 2, 1, 6], [2], "Jack's hit 2: [1] → [2]"),
        ([6, 1, 2, 6, 1, 3], [5], "Jack's damage 1: [2] → [5]"),
    ],
)
async def test_an_attacker_rerolls_their_first_miss_or_else_their_first_damage(ana, faces, again, changed):
    await ana("char edit", gear="dagger, dagger")
    await ana("attack", target="Mira", faces=faces)
    assert changed in await ana("reroll", faces=again)


async def test_hit_miss_hit_again_gives_no_new_damage_roll(ana):
    await ana("attack", target="Mira", faces=[4, 2, 1])
    assert "Mira: HP 32/32" in await ana("reroll", roll="hit", faces=[1])
    again = await ana("reroll", faces=[6])
    assert "Jack hits Mira for 7" in again
    assert "[4] → [1] → [6]" in again


async def test_a_worse_result_stands(ana):
    await ana("check", trait="Agility", faces=[6])
    assert "Jack fails" in await ana("reroll", faces=[1])


async def test_a_stale_button_changes_nothing_and_says_so(ana):
    check = await ana("check", trait="Agility", faces=[1])
    await ana.game.restart()  # So that the old message is not marked, and keeps its button.
    await ana("reroll", faces=[2])
    stale = await ana.press(check, "Re-roll", faces=())
    assert stale.private
    assert "replaced" in stale
    assert "Re-rolls: 1" in await ana("sheet")


async def test_the_button_outlives_a_restart_and_needs_no_permission_to_send(game, ana):
    check = await ana("check", trait="Agility", faces=[1])
    await game.restart()
    game.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    assert "Jack spends a token. Re-rolls: 1" in await ana.press(check, "Re-roll", faces=[6])


async def test_the_old_message_is_marked_and_loses_its_buttons(ana):
    check = await ana("check", trait="Agility", faces=[1])
    await ana("reroll", faces=[6])
    assert "Replaced" in check
    assert check.buttons == []


async def test_without_a_token_nothing_is_rolled_and_the_same_button_works_once_one_is_claimed(gm, ben):
    check = await ben("check", trait="Agility")
    assert "Mira has no re-roll tokens" in await ben.refused("reroll")
    await ben("fault add", fault="Vain")
    asked = await ben.press(await ben.press(check, "Re-roll", faces=()), "Claim a Fault")
    await gm.press(await ben.pick(await ben.pick(asked, "Vain"), "It caused a setback"), "Award")
    assert "Mira spends a token" in await ben.press(check, "Re-roll", faces=[6])


async def test_a_bystander_pays_with_their_own_token_unless_reach_is_own(gm, ana, ben):
    check = await ben("check", trait="Agility", faces=[1])
    assert "Jack spends a token" in await ana.press(check, "Re-roll", faces=[6])
    await gm("campaign rule", name="reroll_reach", value="own")
    check = await ben("check", trait="Agility", faces=[1])
    assert "reroll_reach" in await ana.press(check, "Re-roll", faces=())
    assert await ana.suggestions("reroll", "roll") == {}
    await gm.privately("gm npc", name="Wolf")
    assert (await gm("check", trait="Agility", character="Wolf")).buttons == []


async def test_the_members_character_in_the_action_pays_before_their_active_one(ana):
    check = await ana("check", trait="Agility", faces=[1])
    await ana("newchar", name="Jill")
    assert "Jack spends a token" in await ana.press(check, "Re-roll", faces=[6])


async def test_a_gm_spends_anothers_token_only_by_naming_them(gm, ana, ben):
    check = await ana("check", trait="Agility", faces=[1])
    assert "by naming them" in await gm.press(check, "Re-roll", faces=())
    assert "isn't your character" in await ben.refused("reroll", character="Jack")
    assert f"played by <@{gm.id}>" in await gm("reroll", character="Jack", faces=[6])


@pytest.mark.parametrize("part", [0, 1], ids=["label", "value"])
async def test_a_suggestion_works_by_its_label_or_its_value(ana, part):
    await ana("attack", target="Mira", faces=[4, 2, 1])
    await ana("check", trait="Agility")
    (choice,) = (await ana.suggestions("reroll", "roll", "mira's def")).items()
    assert "Jack misses Mira" in await ana("reroll", roll=choice[part], faces=[6])


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("gm rest", {}, "rested"),
        ("campaign rule", {"name": "pvp", "value": "off"}, "rules have changed"),
        ("fight end", {}, "over"),
    ],
)
async def test_a_roll_closes(gm, ana, command, options, reason):
    await gm("fight start")
    check = await ana("check", trait="Agility")
    await gm(command, **options)
    assert reason in await ana.press(check, "Re-roll", faces=())
    assert "no open roll" in await ana.refused("reroll")


async def test_a_roll_closes_after_enough_actions_but_not_plain_dice(ana, ben):
    await ana("check", trait="Agility", faces=[1])
    for _ in range(OPEN_ACTIONS - 1):
        await ben("check", trait="Agility")
    await ben("roll", dice="d6")
    again = await ana("reroll", faces=[2])
    await ben("check", trait="Agility")
    assert "200 actions" in await ana.press(again, "Re-roll", faces=())


async def test_creation_and_initiative_cannot_be_rerolled(gm, ana):
    await gm("fight start")
    assert "no roll that a token can change" in await ana.refused("reroll", roll="#1")
    assert "no open roll" in await ana.refused("reroll")


async def test_plain_dice_and_a_gms_damage_dice_can_be_rerolled(gm, ana):
    rolled = await ana("roll", dice="2d6+1", faces=[1, 1])
    assert "Rolled 12" in await ana.press(rolled, "Re-roll", faces=[5, 6])
    await gm("gm damage", character="Jack", amount="2d6", faces=[6, 6])
    assert "Jack: HP 29/32" in await ana("reroll", faces=[1, 2])


async def test_a_reroll_mends_the_bleeding_that_followed(gm, ana, ben):
    await ben("char edit", gear="sabre")
    await gm("fight start")
    await ben("attack", target="Jack", faces=[4, 2, 4])
    assert "Jack: HP 14/32, wound 9" in await gm("fight next")
    assert "Jack: HP 32/32\n" in await ana("reroll", faces=[6])


async def test_a_block_takes_a_die_off_once_and_costs_the_hand_until_its_owner_acts(game, ana, ben):
    first = await ben("attack", target="Jack", faces=[4, 2, 4])
    second = await ben("attack", target="Jack", faces=[4, 2, 4])
    await game.restart()
    assert "isn't your character" in await ben.press(first, "Block", faces=())
    blocked = await ana.press(first, "Block", faces=[3])
    assert "Jack: HP 15/32" in blocked
    assert blocked.buttons == ["Re-roll"]
    assert "already blocked" in await ana.press(second, "Block", faces=())
    assert "Block" not in (await ben("attack", target="Jack", faces=[4, 2, 1])).buttons
    await ana("check", trait="Agility")
    assert "Block" in (await ben("attack", target="Jack", faces=[4, 2, 1])).buttons


async def test_someone_who_is_down_cannot_attack_but_can_block_the_hit_that_dropped_them(gm, ana, ben):
    await gm("gm set", character="Jack", field="hp", value="8")
    hit = await ben("attack", target="Jack", faces=[4, 2, 4])
    assert "is down" in await ana.refused("attack", target="Mira")
    assert "Jack: HP 4/32" in await ana.press(hit, "Block", faces=[6])


async def test_a_standing_order_cannot_block_a_new_hit_with_a_hand_used_since(ana, ben):
    await ana("gear block")
    await ben("attack", target="Jack", faces=[1, 6])
    assert "standing order" in await ben("attack", target="Jack", faces=[6, 1, 4, 4])
    assert "standing order" not in await ana("reroll", roll="5 defence", faces=[1, 4])
    assert "standing order" in await ana("reroll", roll="6 damage", faces=[1])


async def test_a_token_goes_on_a_roll_that_can_change_the_result_or_else_the_player_is_asked(ana):
    await ana("attack", target="Mira", modifier=-1, faces=[5, 6])
    assert "Mira's defence: [6] → [1]" in await ana("reroll", faces=[1, 3])

    hopeless = await ana("check", trait="Agility", difficulty="20", faces=[2])
    for asked in (await ana.refused("reroll"), await ana.press(hopeless, "Re-roll", faces=())):
        assert asked.private
        assert "no token is spent yet" in asked
        assert "Jack has 1 token" in asked
    assert "Re-rolls: 0" in await ana.press(asked, "Jack's check", faces=[6])


async def test_a_token_goes_on_the_newest_roll_even_if_it_is_plain_dice(tokens, ana):
    await ana("attack", target="Mira")
    await ana("roll", dice="1d20", faces=[3])
    assert "Rolled 17" in await ana("reroll", faces=[17])
