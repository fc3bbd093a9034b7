"""Abilities and crowds. Pluck knows nothing of either, so it stands for any system written before them."""

import random
from fractions import Fraction

import pytest

from rules import Effect, House, Intent, Scene, apply, counters, recruit, replay, reroll
from rules.abilities import Ability, Condition
from rules.effects import Counter, Does, overdraft
from rules.odds import plan_odds
from rules.play.rerolling import default_reroll_for
from tests.rules.odds.oracle import decided, spread
from tests.support.dice import Script
from tests.support.scenes import Table, lines, refusal
from tests.support.systems import EVERY_SYSTEM, EXAMPLE

PLUCK = Table(EXAMPLE)
BEN, ORC, CY = (PLUCK.party(who) for who in (1, 2, 3))
FIREBALL = Ability(name="Fireball", against="Wits", damage="2d6", half=True)


def on(*targets, actor=BEN):
    return Scene(actor=actor, other=targets[0] if targets else None, others=targets[1:])


def after(party, played):
    return party.but(status=apply(party.status, [each for each in played.outcome.effects if each.who == party.id]))


def test_one_roll_of_damage_is_shared_and_a_save_halves_it():
    played = PLUCK.play(on(ORC, CY), "use", 6, 6, 1, 1, 3, 4, ability=FIREBALL)
    assert lines(played) == [
        "Ben uses Fireball on 2 targets: 1 saves, 10 damage in all",
        "Damage: [3] + [4] = 7",
        "Orc: saves, 3 damage. Roll: [6] + [6] + 2 = 14, needing 8",
        "Cy: fails to save, 7 damage. Roll: [1] + [1] + 2 = 4, needing 8",
    ]
    again = reroll(
        EXAMPLE,
        played.action,
        default_reroll_for(played.action.plan(EXAMPLE), played.action, played.outcome, 1).key,
        Script(1, 1),
    )
    assert [after(each, again).status.hp for each in (ORC, CY)] == [7, 6]
    assert replay(EXAMPLE, again.action, Script()).outcome == again.outcome


def test_a_failed_check_throws_no_more_dice_and_still_costs():
    mend = Ability(name="Mend", check="Wits", heal="1d6", uses=1)
    played = PLUCK.play(on(ORC), "use", 1, 1, ability=mend)
    assert lines(played)[0] == "Ben uses Mend on Orc: it fails"
    spent = after(BEN, played)
    assert "no uses of Mend left" in refusal(PLUCK.plan, on(ORC, actor=spent), "use", ability=mend)
    rested = spent.but(status=apply(spent.status, EXAMPLE.rest(spent, House())))
    assert counters.of(EXAMPLE, rested, House(), [mend])["Mend"].value == 1


def test_a_condition_has_its_damage_thrown_once_for_all():
    venom = Ability(name="Venom", condition=Condition(name="Poisoned", damage="1d4", rounds="3"))
    played = PLUCK.play(on(ORC, CY), "use", 2, ability=venom)
    assert {(each.damage, each.rounds) for party in (ORC, CY) for each in after(party, played).status.conditions} == {
        (2, 3)
    }


def test_a_cost_in_a_counter_must_be_there_now_and_later():
    mana, zap = Counter(value=3, kept=False), Ability(name="Zap", damage="1d4", cost="2 mana")
    caster = BEN.but(status=BEN.status.but(counters={"Mana": mana}))
    played = PLUCK.play(on(ORC, actor=caster), "use", 1, ability=zap)
    assert after(caster, played).status.counters["Mana"].value == 1
    assert "costs 2 mana, and Ben has 1" in refusal(
        PLUCK.plan, on(ORC, actor=after(caster, played)), "use", ability=zap
    )
    own = [each for each in played.outcome.effects if each.who == 1]
    assert overdraft(caster.status, own) is None
    assert overdraft(caster.status, [*counters.lose(1, "Mana", mana, 2), *own]).does is Does.PAY


@pytest.mark.parametrize(
    ("ability", "targets", "why"),
    [
        (Ability(name="Ward", on_self=True), (ORC,), "only on its user"),
        (Ability(name="Hold", most_targets=1), (ORC, CY), "The limit is 1 targets"),
        (Ability(name="Hex", check="Wits", against="Grit"), (), "Name a target"),
        (FIREBALL.but(against="Luck"), (ORC,), "no score called"),
        (FIREBALL, (ORC, CY.but(status=apply(CY.status, [Effect(who=3, does=Does.KILL)]))), "Cy is dead"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_die(ability, targets, why):
    assert why in refusal(PLUCK.play, on(*targets), "use", ability=ability)


def test_a_crowd_rolls_one_line_each():
    assert lines(PLUCK.play(Scene(actor=ORC, fellows=(CY,)), "check", 6, 6, 1, 1, trait="Grit")) == [
        "1 of 2 succeeds",
        "Orc: success. Roll: [6] + [6] + 2 = 14, needing 8",
        "Cy: failure. Roll: [1] + [1] + 2 = 4, needing 8",
    ]
    mob = PLUCK.play(Scene(actor=ORC, fellows=(CY,), other=BEN), "attack", 6, 6, 2, 6, 6, 3)
    assert (lines(mob)[0], after(BEN, mob).status.hp) == ("Orc and Cy hit Ben for 5 with 2 of 2 strikes", 3)


@pytest.mark.parametrize("ruleset", EVERY_SYSTEM.values(), ids=EVERY_SYSTEM)
@pytest.mark.parametrize("trial", [(), ("check",), ("against",), ("check", "against"), ("to_hit",)], ids="+".join)
@pytest.mark.sampled
def test_the_odds_of_a_use_equal_brute_force(ruleset, trial):
    dice = random.Random(3)
    scene = Scene(actor=recruit(ruleset, 1, "Ann", dice), other=recruit(ruleset, 2, "Orc", dice))
    trait = ruleset.traits(scene.actor.sheet)[0]
    ability = Ability(name="Bolt", damage="1d2+1", half=True, **{how: how == "to_hit" or trait for how in trial})
    intent = Intent(kind="use", ability=ability, modifier=1)
    (odds,), ways = plan_odds(ruleset.plan(scene, intent)), decided(ruleset, scene, intent)
    assert odds.success == spread(ways, lambda played: played.outcome.success).get(True, Fraction())
    assert odds.damage[2] == spread(ways, lambda played: dealt(played, Does.DAMAGE, 2))


def test_the_odds_for_each_of_several_targets_equal_brute_force():
    d6, dice = EVERY_SYSTEM["d6"], random.Random(3)
    cast = [recruit(d6, who, "Orc", dice, stats=stats) for who, stats in enumerate(["agi 3", "agi 4, wil 2"] * 2, 1)]
    scene = on(*cast[1:3], actor=cast[0])
    intent = Intent(kind="use", ability=Ability(name="Surge", against="Agility", damage="1d3", heal="1d2", half=True))
    ways = decided(d6, scene, intent)
    for odds in plan_odds(d6.plan(scene, intent)):
        who = odds.step.target
        assert odds.damage[who] == spread(ways, lambda played, who=who: dealt(played, Does.DAMAGE, who))
        assert odds.healing[who] == spread(ways, lambda played, who=who: dealt(played, Does.HEAL, who))


def dealt(played, does, who):
    return sum(each.amount for each in played.outcome.effects if (each.does, each.who) == (does, who))
