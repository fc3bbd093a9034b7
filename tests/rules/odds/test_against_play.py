"""The odds are those of the real thing, as exact fractions."""

import contextlib
import copy
import random
from functools import partial

import pytest

from rules import SYSTEMS, Intent, Refusal, reroll
from rules.dice import Dice, Throw
from rules.effects import HANDS
from rules.odds import attack_odds, plan_odds
from rules.plans import Assault, Grade, Guard, Harm, Strike, Trial
from rules.play.rerolling import likeliest_rerolls
from tests.rules.odds.oracle import damage, decided, duel, every_way, generated, most_ways, spread

every_system = pytest.mark.parametrize("ruleset", SYSTEMS.values(), ids=SYSTEMS)


def check_trial(ruleset, scene, intent):
    (odds,) = plan_odds(ruleset.plan(scene, intent))
    ways = decided(ruleset, scene, intent)
    success = with_token = sum(chance for played, chance in ways if played.outcome.success)
    for played, chance in ways:
        if not played.outcome.success:
            again = every_way(
                partial(reroll, ruleset, played.action, likeliest_rerolls(played.outcome, scene.actor.id)[0].key)
            )
            with_token += chance * sum(share * (new.outcome.success if new else success) for new, share in again)
    assert (odds.success, odds.with_token) == (success, with_token)
    assert sum(odds.results.values()) == 1
    for grade in (Grade.EXCEPTIONAL_SUCCESS, Grade.EXCEPTIONAL_FAILURE):
        assert odds.results[str(grade)] == sum(share for played, share in ways if str(grade) in played.outcome.detail)


def check_attack(ruleset, scene, intent):
    odds = attack_odds(ruleset.plan(scene, intent))
    ways = decided(ruleset, scene, intent)
    assert odds.damage == spread(ways, damage)
    assert odds.mean == sum(damage(played) * chance for played, chance in ways)
    assert odds.drop == sum(chance for played, chance in ways if damage(played) >= scene.target.status.hp)
    missed = sum(chance for played, chance in ways if played.outcome.rolls[0].key in played.outcome.failed)
    assert odds.first.success == 1 - missed


@every_system
@pytest.mark.parametrize("kind", ["check", "oppose"])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.sampled
def test_a_trial_has_the_odds_of_play(ruleset, kind, seed):
    source = random.Random(f"{kind}{seed}")
    while True:
        scene = generated(ruleset, source).but(by_gm=True)
        trait = source.choice(ruleset.traits(scene.actor.sheet))
        intent = Intent(kind=kind, trait=trait, modifier=source.randint(-2, 3))
        if kind == "check":
            return check_trial(ruleset, scene.but(other=None), intent)
        with contextlib.suppress(Refusal):  # Not every trait can be contested, or by every target.
            return check_trial(ruleset, scene, intent)


@every_system
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sampled
def test_an_attack_has_the_odds_of_play(ruleset, seed):
    source = random.Random(seed)
    while True:
        scene, intent = generated(ruleset, source), Intent(kind="attack", modifier=source.randint(-2, 2))
        if most_ways(ruleset.plan(scene, intent)) <= 4_000:
            return check_attack(ruleset, scene, intent)


def contest(edge, sides=3):
    """A small trial that can tie."""
    throws = (Throw(1, "hit", Dice(1, sides)), Throw(2, "defence", Dice(1, sides)))
    return Trial("test", throws, lambda a, b: Grade.TIE if a + edge == b else Grade.of(a + edge > b), lambda *_: ())


def blow(edge, bonus):
    def harm(totals, blocked):
        return Harm(max(0, 3 * totals[0] - blocked), totals[0])

    return Strike(contest(edge), (Throw(1, "damage", Dice(1, 2, bonus)),), harm, lambda *_: ())


def playing(plan):
    """A game in which every contest and attack is this one."""
    game = copy.copy(SYSTEMS["d6"])
    game.oppose = game.attack = lambda *_: plan
    return game


@pytest.mark.parametrize(
    ("hands", "orders", "hp"), [(0, True, 5), (1, True, 5), (2, True, 5), (1, False, 5), (1, True, 0)]
)
def test_a_standing_order_spends_one_hand_on_each_hit_until_none_is_left(hands, orders, hp):
    scene = duel(next(iter(SYSTEMS.values())))
    target = scene.target.but(sheet=scene.target.sheet.but(always_blocks=orders), status=scene.target.status.but(hp=hp))
    assault = Assault((blow(0, 0), blow(1, 1)), guard=Guard(HANDS[:hands], Dice(1, 2)))
    check_attack(playing(assault), scene.but(other=target), Intent(kind="attack"))


@pytest.mark.parametrize("edge", [-3, -1, 0, 1, 3])
def test_a_token_that_makes_a_tie_starts_the_contest_afresh(edge):
    check_trial(playing(contest(edge)), duel(next(iter(SYSTEMS.values()))), Intent(kind="oppose"))


def test_a_contest_that_can_only_tie_is_never_won():
    (odds,) = plan_odds(contest(0, sides=1).as_plan(1, 2))
    assert (odds.success, odds.with_token, any(odds.results.values())) == (0, 0, False)
