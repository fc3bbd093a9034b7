import math
from collections import defaultdict

import pytest

from rules import SYSTEMS, Effect, House, Intent, Refusal, Status, apply, games
from rules.effects import Does
from rules.odds import rank_weapons
from rules.systems.d6 import RULESET as D6
from tests.rules.odds.oracle import decided, duel, most_ways, spread
from tests.support.scenes import Table

every_system = pytest.mark.parametrize("ruleset", SYSTEMS.values(), ids=SYSTEMS)


def against(scene, hp):
    return scene.but(other=scene.target.but(status=Status.new(hp)))


def armed(ruleset, scene, *kit):
    return scene.but(actor=scene.actor.but(sheet=ruleset.armoury.equip(scene.actor.sheet, kit)))


def played_out(ruleset, scene, intent):
    """The mean length of a fight, applying the real effects turn after turn until it is all but surely over."""
    who, cycle = scene.target.id, 1 + ruleset.plan(scene, intent).reload
    ways = decided(ruleset, scene, intent)
    attacks = spread(ways, lambda played: tuple(effect for effect in played.outcome.effects if effect.who == who))
    standing, turns = {scene.target.status.model_dump_json(): 1.0}, 0
    turn = 0
    while sum(standing.values()) > 1e-7:
        turns += sum(standing.values())
        before, standing = standing, defaultdict(float)
        for stored, chance in before.items():
            status = Status.model_validate_json(stored)
            for effects, share in attacks.items() if turn % cycle == 0 else [((), 1)]:
                if not (after := apply(status, (*effects, Effect(who=who, does=Does.END_TURN)))).down:
                    standing[after.model_dump_json()] += chance * share
        turn += 1
    return turns


def homebrew(damage, tags):
    return House(weapons=(D6.armoury.invent("Oddity", damage, tags, None, House()),))


def by_name(scene, house):
    return {ranked.weapon: ranked for ranked in rank_weapons(D6, scene, house)}


@every_system
def test_every_usable_weapon_is_ranked_best_first(ruleset):
    scene = duel(ruleset)
    ranking = rank_weapons(ruleset, scene, House())
    weapons = [item for item in ruleset.armoury.catalogue(House()) if item.kind == "weapon"]
    usable = {item.name for item in weapons if not ruleset.armoury.forbids(scene.actor.sheet, item)}
    assert usable <= {ranked.weapon for ranked in ranking}
    assert [ranked.turns for ranked in ranking] == pytest.approx(sorted(ranked.turns for ranked in ranking))


@every_system
@pytest.mark.sampled
def test_the_turns_are_those_of_play(ruleset):
    scene, checked = against(duel(ruleset), 9), 0
    for ranked in rank_weapons(ruleset, scene, House())[::-1]:
        holding = armed(ruleset, scene, ruleset.armoury.parse(ranked.weapon, House()))
        intent = Intent(kind="attack", weapon=ranked.weapon, style=ranked.style or None)
        if checked < 2 and most_ways(ruleset.plan(holding, intent)) <= 4_000:
            assert ranked.turns == pytest.approx(played_out(ruleset, holding, intent))
            checked += 1
    assert checked


@pytest.mark.parametrize("tags", ["slash", "slash, slow load", "stab, slow load", "hack"])
@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.sampled("fights played out")
def test_wounds_reloading_and_blocks_count_as_in_play(tags, blocks):
    house, scene = homebrew("1d3", tags), against(duel(D6), 20)
    scene = scene.but(other=scene.target.but(sheet=scene.target.sheet.but(always_blocks=blocks)))
    expected = played_out(D6, armed(D6, scene, *house.weapons), Intent(kind="attack"))
    assert by_name(scene, house)["Oddity"].turns == pytest.approx(expected)


@pytest.mark.sampled("fights played out")
def test_a_pair_is_given_only_for_weapons_that_leave_a_hand_free():
    house, scene = homebrew("1d2", "slash"), against(duel(D6), 20)
    ranking = by_name(scene, house)
    expected = played_out(D6, armed(D6, scene, *house.weapons * 2), Intent(kind="attack"))
    assert ranking["Oddity"].paired == pytest.approx(expected)
    assert ranking["bronze barbarian axe"].paired is None


def test_a_style_that_works_only_once_is_never_the_best():
    scene = duel(D6, {"skills": "marksmanship 5, polearms 1"})
    spear = by_name(scene, House(switches={"reach_strike": "on"}))["bronze spear"]
    assert spear.style == "both ends"


def test_the_ranking_is_from_full_health_whatever_has_happened():
    scene = duel(D6)
    hurt = scene.but(
        actor=scene.actor.but(status=scene.actor.status.but(hp=0, thrown=("main",))),
        other=scene.target.but(status=scene.target.status.but(hp=1, wound=4)),
    )
    assert by_name(hurt, House()) == by_name(scene, House())


def test_a_target_that_cannot_be_hit_is_never_dropped():
    scene = duel(D6)
    scene = scene.but(other=scene.target.but(sheet=D6.set_field(scene.target.sheet, "Agility", "20", House())))
    assert {(ranked.turns, ranked.mean) for ranked in by_name(scene, House()).values()} == {(math.inf, 0)}


@pytest.mark.parametrize(("hp", "dice", "named"), [(100_000, "1d6", "less HP"), (30, "20d1000", "Oddity")])
def test_a_ranking_too_large_is_refused_with_its_cause(hp, dice, named):
    with pytest.raises(Refusal, match=f"2,000,000 steps.*{named}"):
        by_name(against(duel(D6), hp), homebrew(dice, "stab"))


FRAIL = """\
name: Frail
stats: Body
start: 2
hp: 2
down: Body = 0
weapons: {club: 1d2, maul: 4, dart: 0}
check: {roll: 1d6, results: {Done: otherwise}}
attack:
  roll: 1d2
  results:
    Hit: {when: roll = 2, target: {damage: weapon}}
    Miss: otherwise
events:
  Wounded: {on: damage, self: {Body: -excess}}
"""


def test_in_a_game_with_its_own_down_weapons_are_ranked_by_that():
    """Four points drop the target, and half of all attacks hit. A club needs 23/8 hits on average to deal four."""
    table = Table(games.load(FRAIL))
    scene = table.scene(table.party(1), table.party(2))
    ranks = [(ranked.weapon, ranked.turns) for ranked in rank_weapons(table.ruleset, scene, House())]
    assert ranks == [("maul", 2), ("club", pytest.approx(2 * 23 / 8)), ("dart", math.inf)]


def test_a_target_who_can_recover_is_followed_round_and_a_ready_game_fits_the_limit():
    """Each hit of a maul leaves them down, unless they shrug it off."""
    shrug = (
        "  Shrug: {on: damage, roll: 1d2, results: {Up: {when: roll = 1, self: {Body: +2, heal: 2}}, No: otherwise}}"
    )
    table = Table(games.load(FRAIL + shrug))
    assert rank_weapons(table.ruleset, table.scene(table.party(1), table.party(2)), House())[0].turns == pytest.approx(
        4
    )
    mice = Table(games.load(games.starter("mausritter")))
    assert 1 < rank_weapons(mice.ruleset, mice.scene(mice.party(1), mice.party(2)), House())[0].turns < 3
