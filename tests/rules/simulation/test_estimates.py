"""Simulated fights, against exact solutions and against full play."""

import random
from functools import cache
from itertools import pairwise

import pytest

import rules
from rules import SYSTEMS, House, Intent, Scene, Status, games
from rules.effects import ActiveCondition
from rules.odds import attack_odds
from rules.play.fights import Fight, Fighter
from rules.simulation import estimates, even, even_fights, fight_odds, playing
from tests.support.effort import tries
from tests.support.full_fights import FullFights
from tests.support.games import edited
from tests.support.scenes import refusal
from tests.support.systems import EVERY_SYSTEM, EXAMPLE, READY, STARTERS

D6 = SYSTEMS["d6"]
DUEL = """\
name: Duel
stats: Body
start: 2
hp: 1
check:
  roll: 1d6
  results:
    Done: otherwise
attack:
  roll: 1d6
  results:
    Hit:
      when: roll >= 4
      target: {damage: 1}
    Miss: otherwise
"""
FIGHTING = {name: game for name, game in (EVERY_SYSTEM | STARTERS | READY).items() if game.has_attack}


def duel(*changes, more=""):
    return games.load(edited(DUEL, *changes) + more)


def heroes(game, *ids, **options):
    return [rules.recruit(game, who, f"Hero {who}", random.Random(who), **options) for who in ids]


def foes(game, name, count, first=11):
    foe = even.ready_foe(game, name, game.foes[name], House(), random.Random(1))
    return [foe.but(id=who) for who in range(first, first + count)]


def armed(who, gear):
    return even.ready_foe(D6, f"Hero {who}", {"gear": gear}, House(), random.Random(1)).but(id=who)


def having(fighter, **status):
    return fighter.but(status=fighter.status.but(**status))


def odds_of(game, party, others, fights=1_000, **more):
    return fight_odds(game, party, others, random.Random(1), fights=fights, **more)


def assert_as_in_full_play(game, party, others, fights=8, house=None):
    """With the same dice, every fight ends the same way. It gives the endings."""
    full = FullFights(game, party, others, random.Random(3), house)
    arena = playing.Arena(game, house or House(), random.Random(3), estimates.allowance(10**9))
    arena.admit(party, others)
    endings = [full.play() for _ in range(fights)]
    assert [arena.play(full.party, full.foes) for _ in range(fights)] == endings
    return endings


@pytest.mark.parametrize("game", [EXAMPLE, SYSTEMS["frayed"], SYSTEMS["adnd"]], ids=lambda game: game.key)
@pytest.mark.sampled
def test_a_duel_agrees_with_its_exact_solution(game):
    ours, theirs = (
        having(hero, hp=min(hp, hero.status.hp)) for hero, hp in zip(heroes(game, 1, 2), (7, 5), strict=True)
    )
    blows, blows_back = (
        attack_odds(game.plan(Scene(actor=actor, other=other), Intent(kind="attack"))).damage
        for actor, other in ((ours, theirs), (theirs, ours))
    )

    @cache
    def wins(hp, foe_hp):
        """When we are to strike, and when they are."""
        if min(hp, foe_hp) <= 0:
            return (hp > 0,) * 2
        hit = sum(chance * wins(hp, foe_hp - dealt)[1] for dealt, chance in blows.items() if dealt)
        struck = sum(chance * wins(hp - dealt, foe_hp)[0] for dealt, chance in blows_back.items() if dealt)
        first = (hit + blows.get(0, 0) * struck) / (1 - blows.get(0, 0) * blows_back.get(0, 0))
        return first, struck + blows_back.get(0, 0) * first

    found = odds_of(game, [ours], [theirs], abilities={1: [], 2: []})
    assert found.wins == pytest.approx(float(sum(wins(ours.status.hp, theirs.status.hp)) / 2), abs=found.margin)
    assert found.down[1] == pytest.approx(1 - found.wins)
    assert found.margin < 0.032


def test_a_fight_goes_on_from_whose_turn_it_is_and_from_present_conditions():
    game = duel()
    ours, theirs = heroes(game, 1, 2)
    fight = Fight(number=1, fighters={1: Fighter(side="players"), 2: Fighter(side="foes")}, turn="players", round=7)
    poisoned = having(ours, conditions=(ActiveCondition(name="Poisoned", damage=1),))
    held = having(theirs, conditions=(ActiveCondition(name="Held", skip=True, rounds=1),))
    for exact, party, others, more in (
        (2 / 3, ours, theirs, {}),
        (1 / 3, ours, theirs, {"acted": [1]}),
        (1 / 2, poisoned, theirs, {}),
        (1 / 2 + 1 / 2 * 2 / 3, ours, held, {}),
    ):
        found = odds_of(game, [party], [others], 2_500, fight=fight, **more)
        assert found.wins == pytest.approx(exact, abs=found.margin)
    assert odds_of(game, [ours], [theirs], fight=fight).rounds == (1, 1, 2)


def test_two_against_one_agrees_with_its_exact_solution():
    game = duel()
    found = odds_of(game, heroes(game, 1, 2), heroes(game, 3), 2_500)
    # From our turn: w = 3/4 + 1/4 (w/2 + 1/3), so w = 20/21. From theirs it is w/2 + 1/3.
    assert found.wins == pytest.approx((20 / 21 + 10 / 21 + 1 / 3) / 2, abs=found.margin)
    assert float(found.fallen[2]) == pytest.approx(1 - found.wins)
    assert found.hp_lost == pytest.approx(sum(found.down.values()))


def test_a_party_is_even_with_its_doubles():
    potion = "kit: potion\nabilities:\n  potion:\n    item: yes\n    targets: 1\n    target: {heal: 2}\n"
    game = duel("hp: 1", "hp: 2", more=potion)
    doubles = [hero.but(npc=True) for hero in heroes(game, 4, 5, 6)]
    found = odds_of(game, heroes(game, 1, 2, 3), doubles, 500)
    assert found.wins == pytest.approx(1 / 2, abs=found.margin)


@pytest.mark.sampled("long fights")
def test_events_on_every_hit_leave_room_for_a_margin_of_three_points():
    game = READY["mausritter"]
    party = [even.created(game, House(), hero, random.Random(1)) for hero in heroes(game, 1, 2, 3, 4)]
    assert odds_of(game, party, foes(game, "Rat", 4), 1_100).widest_margin <= 0.03


@pytest.mark.parametrize("name", FIGHTING)
@pytest.mark.sampled
def test_every_game_plays_as_it_does_in_full(name):
    game = FIGHTING[name]
    ready = [foes(game, foe, 1, 11 + at)[0] for at, foe in enumerate(list(game.foes)[1:4])]
    assert_as_in_full_play(game, heroes(game, 1, 2, 3), ready or heroes(game, 4, 5, 6))


@pytest.mark.sampled("long fights")
def test_wounds_reloading_blocks_spells_potions_and_house_rules_play_as_they_do_in_full():
    kits = ("light crossbow, healing potion", "spear", "sabre, sabre")
    party = [armed(who, kit) for who, kit in enumerate(kits, 1)]
    party[2] = party[2].but(sheet=party[2].sheet.but(always_blocks=True))
    party += heroes(D6, 4, gear="none", knows="Fireball, Mend, Wither, Second wind, Bless")
    others = [*foes(D6, "Bear", 1), *foes(D6, "Giant spider", 2, 12), *foes(D6, "Skeleton", 2, 14)]
    for switches in ({"reach_strike": "on", "initiative": "individual"}, {"ultralight": "on"}):
        house = House(switches=switches)
        sides = ([it.but(status=Status.new(D6.hp(it.sheet, house))) for it in side] for side in (party, others))
        assert_as_in_full_play(D6, *sides, 12, house)
    assert odds_of(D6, party, others, 1).unused == ("Bless",)


@pytest.mark.sampled("long fights")
def test_rules_that_read_hp_or_the_round_are_shown_them():
    game = duel("hp: 1", "hp: 6", "roll >= 4", "roll + target.hp >= 6", "damage: 1", "damage: 7 - hp")
    assert_as_in_full_play(game, heroes(game, 1, 2), heroes(game, 3, 4), 60)
    adnd = SYSTEMS["adnd"]
    veteran = even.ready_foe(adnd, "Veteran", {"class": "Fighter", "level": "7"}, House(), random.Random(1))
    assert_as_in_full_play(adnd, [veteran.but(id=1)], foes(adnd, "Ogre", 2), 30)


def test_a_game_says_who_is_down():
    game = duel("hp: 1", "hp: 1\ndown: Body = 0", "{damage: 1}", "{damage: 1, Body: -1}")
    endings = assert_as_in_full_play(game, heroes(game, 1), heroes(game, 2), 40)
    assert min(ending.rounds for ending in endings) == 2
    assert any(ending.winner == "players" and not ending.hp for ending in endings)


@pytest.mark.sampled("long fights")
def test_events_things_and_effects_on_the_party_play_as_they_do_in_full():
    more = """\
things:
  scar: {adds: {Body: 1}}
events:
  Born: {on: created, self: {Body: -1}}
  Wounded: {on: damage, self: {Body: -excess}}
  Rally: {on: turn, when: hp = 0, self: {heal: 1d2 - 1}}
  Scarred: {when: Body < 3, self: {give: scar}}
foes:
  Imp: {hp: 2}
"""
    hurts = (
        "{damage: 1}",
        "{damage: 1d2 + has(scar)}",
        "Miss: otherwise",
        "Miss: {when: otherwise, party: {damage: 1}}",
    )
    game = duel("start: 2", "start: 4", "hp: 1", "hp: 3\ndown: Body = 0", *hurts, more=more)
    imps = foes(game, "Imp", 2)
    assert imps[0].status.counters["Body"].value == 3
    assert len(set(assert_as_in_full_play(game, heroes(game, 1, 2, 3), imps, tries(15, 40)))) > 5


def test_an_event_reaches_the_rest_of_the_party():
    game = duel("roll >= 4", "roll >= 1", more="events:\n  Burst: {on: damage, party: {damage: 1}}\n")
    fight = Fight(number=1, fighters={1: Fighter(side="players"), 3: Fighter(side="foes")}, turn="players")
    assert odds_of(game, heroes(game, 1, 2), heroes(game, 3), 5, fight=fight).down == {1: 1, 2: 1}
    game = duel("hp: 1", "hp: 4", more="events:\n  Burst: {on: damage, party: {damage: 1d2 - 1}}\n")
    assert len(set(assert_as_in_full_play(game, heroes(game, 1, 2), heroes(game, 3)))) > 1


def test_an_event_with_dice_agrees_with_its_exact_solution():
    game = duel("roll >= 4", "roll >= 1", more="events:\n  Luck: {on: damage, self: {heal: 1d2 - 1}}\n")
    fight = Fight(number=1, fighters={1: Fighter(side="players"), 2: Fighter(side="foes")}, turn="players")
    found = odds_of(game, heroes(game, 1), heroes(game, 2), fight=fight)
    assert found.wins == pytest.approx(2 / 3, abs=found.margin)


def test_a_target_takes_a_free_offer_that_spares_them_and_nobody_rests_in_a_fight():
    shrug = """{damage: blow}
      offers:
        Shrug: {by: target, when: target.Luck > 0, change: {blow: -1}, target: {Luck: -1}}"""
    more = "counters:\n  Luck: {max: 2}\nabilities:\n  Nap: {self: {heal: 1}}\n  Smite: {target: {damage: 9}}\n"
    game = duel(
        "roll: 1d6\n  results:\n    Hit",
        "roll: {roll: 3 + 1d2, blow: 1}\n  results:\n    Hit",
        "{damage: 1}",
        shrug,
        more=more,
    )
    found = odds_of(game, heroes(game, 1), heroes(game, 2), 20)
    assert (found.rounds, found.unused) == ((3, 3, 3), ("Nap", "Smite"))
    assert_as_in_full_play(game, heroes(game, 1, 2), heroes(game, 3, 4))


def test_reloading_a_free_strike_and_a_shield_each_count():
    def wins(gear, **switches):
        party, others = heroes(D6, 1, gear=gear), heroes(D6, 2, gear="bow")
        return odds_of(D6, party, others, 500, house=House(switches=switches)).wins

    assert wins("spear", reach_strike="on") > wins("spear") + 0.05
    assert wins("hand spear, shield") > wins("hand spear") + 0.05
    sure = [having(hero, hp=1) for hero in heroes(D6, 2)]
    archer = having(armed(1, "heavy crossbow"), reloading=2)
    fight = Fight(number=1, fighters={1: Fighter(side="players"), 2: Fighter(side="foes")}, turn="players")
    assert odds_of(D6, [archer], sure, 100, fight=fight).rounds[0] == 3


def test_an_ability_is_used_while_it_lasts_if_it_beats_an_attack():
    bolt = "abilities:\n  Bolt:\n    taught: yes\n    uses: 2\n    targets: 2\n    target: {damage: 1}\n"
    game = duel("roll >= 4", "roll >= 7", more=bolt)
    (mage,) = heroes(game, 1, knows="Bolt")
    assert odds_of(game, [mage], heroes(game, 2, 3, 4, 5), 20).rounds == (2, 2, 2)
    assert odds_of(game, [mage], heroes(game, 2, 3, 4, 5, 6), 5).unfinished == 1


def test_an_ability_that_a_condition_lends_ends_with_it():
    lent = "conditions:\n  Raging: {gives: Smash}\nabilities:\n  Smash: {uses: 9, targets: 1, target: {damage: 1}}\n"
    game = duel("roll >= 4", "roll >= 7", more=lent)
    raging = having(*heroes(game, 1), conditions=(ActiveCondition(name="Raging", rounds=2),))
    assert odds_of(game, [raging], heroes(game, 2, 3), 20).rounds == (2, 2, 2)
    assert odds_of(game, [raging], heroes(game, 2, 3, 4), 5).unfinished == 1


def test_a_potion_gets_a_friend_up_once():
    potion = "kit: potion\nabilities:\n  potion:\n    item: yes\n    targets: 1\n    target: {heal: 1}\n"
    game = duel("roll >= 4", "roll >= 7", more=potion)
    healer, *fallen, foe = heroes(game, 1, 2, 3, 4)
    fallen = [having(friend, hp=0).but(sheet=friend.sheet.but(gear=())) for friend in fallen]
    found = odds_of(game, [healer, *fallen], [foe], 2)
    assert (found.hp_lost, found.down) == (-1, {1: 0, 2: 1, 3: 1})


@pytest.mark.parametrize(("game", "foe"), [(SYSTEMS["adnd"], "Orc"), (STARTERS["d20"], "Orc")], ids=["adnd", "d20"])
@pytest.mark.sampled
def test_another_foe_or_a_wound_never_helps(game, foe):
    party = heroes(game, 1, 2)
    wounded = [having(party[0], hp=1), party[1]]
    for fights in ([(party, 1), (party, 2), (party, 3)], [(party, 2), (wounded, 2)]):
        found = [odds_of(game, side, foes(game, foe, count), 200) for side, count in fights]
        assert all(worse.wins <= better.wins + better.margin for better, worse in pairwise(found))
        assert found[-1].wins < found[0].wins


def test_the_same_seed_gives_the_same_odds_and_more_work_widens_the_margin(monkeypatch):
    monkeypatch.setattr(estimates, "MAX_WORK", 1_000_000)
    small, again, large = (odds_of(D6, heroes(D6, *range(1, size + 1)), foes(D6, "Wolf", size)) for size in (1, 1, 6))
    assert small == again
    assert 0 < large.fights < small.fights
    assert large.margin > small.margin
    assert odds_of(D6, heroes(D6, 1), heroes(D6, 2), has_time=lambda: False).fights == 1
    monkeypatch.setattr(estimates, "MAX_WORK", 10)
    assert "too much work" in refusal(odds_of, D6, heroes(D6, 1), heroes(D6, 2))


def test_the_margin_is_wilsons():
    assert estimates.margin(0.5, 2_500) == pytest.approx(0.01958, abs=1e-5)
    assert estimates.margin(1, 100) == pytest.approx(0.0370, abs=1e-4)


def test_what_is_no_fight_is_refused():
    peaceful = games.load(DUEL[: DUEL.index("attack")])
    assert "has no attack roll" in refusal(odds_of, peaceful, heroes(peaceful, 1), heroes(peaceful, 2))
    assert "each side" in refusal(odds_of, D6, heroes(D6, 1), [])
    assert "twice" in refusal(odds_of, D6, heroes(D6, 1), heroes(D6, 1))


def test_an_even_fight_is_the_number_that_comes_nearest_to_a_half():
    game = duel(more="foes:\n  Double: {hp: 1}\n  Wall: {hp: 999}\n")
    double, wall = even_fights(game, random.Random(1))
    assert (double.foe, double.number) == ("Double", 4)
    assert double.wins == pytest.approx(0.5, abs=double.margin)
    assert (wall.number, wall.wins) == (1, 0)
