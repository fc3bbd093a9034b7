"""A game file's offers: what is offered, what taking one does, and its odds against brute force."""

from collections import defaultdict
from fractions import Fraction

import pytest

from rules import Action, Intent, apply, games, replay, reroll, resolve, take_offer
from rules.effects import Does
from rules.odds import attack_odds, plan_odds, taking
from tests.support.brute_force import every_way
from tests.support.dice import Script
from tests.support.games import BRINK, edited
from tests.support.scenes import Table, lines, public, refusal

GAME = games.load(BRINK)
TABLE = Table(GAME)
ALONE, DUEL = TABLE.scene(TABLE.party(1)), TABLE.scene(TABLE.party(1), TABLE.party(2))


def offered(played):
    return [offer.name for offer in played.outcome.offers]


def take(played, name, *faces, game=GAME, dice=None):
    dice = dice or Script(*faces)
    after = take_offer(game, played.action, next(each for each in played.outcome.offers if each.name == name), dice)
    assert not faces or not dice.faces
    return after


def changes(played):
    kinds = {Does.GAIN: 1, Does.LOSE: -1, Does.DAMAGE: -1, Does.SET_COUNT: 1}
    effects = (effect for effect in played.outcome.effects if effect.does in kinds)
    return [(effect.name or "hp", kinds[effect.does] * effect.amount) for effect in effects]


def test_a_push_throws_only_some_dice_and_its_effects_read_them_as_they_end():
    first = TABLE.play(ALONE, "check", 1, 3, 4, trait="Grit")
    assert offered(first) == ["Time", "Blood", "Sweat", "Push", "Call in a favour"]
    pushed = take(first, "Push", 6, 1)
    assert lines(pushed)[0] == "Ben: Done"
    assert "Ben chooses Push: pool is now [1] [6] [1]. Now hits 1" in lines(pushed)
    assert (changes(pushed), offered(pushed)) == ([("Nerve", -2), ("Drive", 1)], ["Call in a favour"])
    assert [face for roll in pushed.fresh for face in roll.faces] == [6, 1]
    stored = Action[GAME.sheet_type].model_validate_json(pushed.action.model_dump_json(exclude_defaults=True))
    assert replay(GAME, stored, Script()).outcome == pushed.outcome
    assert "Push" not in offered(TABLE.play(ALONE, "check", 1, 6, 1, trait="Grit"))


def test_an_offer_is_taken_at_most_its_times_and_a_change_outlasts_a_later_throw():
    played = TABLE.play(ALONE, "check", 2, 3, 4, trait="Grit")
    for _ in range(3):
        played = take(played, "Call in a favour")
    assert offered(played) == ["Push"]
    assert "Ben chooses Call in a favour: hits +1. Now hits 3" in lines(played)
    assert "Ben chooses Push: pool is now [6] [2] [2]. Now hits 4" in lines(take(played, "Push", 6, 2, 2))


def test_a_results_offers_are_limited_by_choose_and_lapse_with_it():
    first = TABLE.play(ALONE, "check", 2, 3, 4, trait="Grit")
    assert first.outcome.passages == (("check:", "Trouble", ""), ("check:", "Trouble", "Blood"))
    bled = take(first, "Blood", 3)
    assert (changes(bled), offered(bled)) == ([("hp", -3)], ["Push", "Call in a favour"])
    assert changes(take(bled, "Push", 1, 2, 2)) == [("Nerve", -1), ("hp", -3)]
    for saved in (take(bled, "Call in a favour"), reroll(GAME, bled.action, "1.pool", Script(6, 2, 2))):
        assert changes(saved) == [("Drive", 1)]
        assert not any("Blood" in line for line in lines(saved))


def test_a_new_value_is_judged_again_and_the_other_side_may_answer():
    missed = TABLE.play(DUEL, "attack", 1, 4)
    assert offered(missed) == ["Riposte", "Breathe", "Again", "Duck", "Help"]
    weak = TABLE.scene(TABLE.party(1, ("Grit", "0")), TABLE.party(2))
    burned = take(TABLE.play(weak, "attack", 1, 1), "Burn")
    assert "Ben chooses Burn: attack becomes 4 Drive. Now attack 4, margin 1" in lines(burned)
    assert changes(burned) == [("Drive", 0), ("hp", -1)]
    assert [offer.who for offer in burned.outcome.offers if offer.name in ("Duck", "Riposte")] == [2, 2]
    ducked = take(burned, "Duck", 2)
    assert (lines(ducked)[0], changes(ducked)) == ("Ben attacks Orc: Miss", [("Drive", 0)])
    assert apply(weak.actor.status, [e for e in ducked.outcome.effects if e.who == 1]).counters["Drive"].value == 0


def test_an_offer_gives_away_none_of_a_foes_numbers():
    scene = TABLE.scene(TABLE.party(1), TABLE.party(2, ("Wits", "7"), veiled=True))
    played = TABLE.play(scene, "attack", 6, 1)
    assert [offer.name for offer in played.outcome.offers if offer.hidden] == ["Duck"]
    told = public(take(take(played, "Duck", 2), "Again", 5))
    assert [line for line in told if "chooses" in line] == [
        "Orc chooses Duck: guard +2 ([2])",
        "Ben chooses Again: attack is now [5] + 3 Grit = 8",
    ]


def test_an_ability_has_its_own_offers_and_those_of_its_test_and_stores_no_text():
    played = TABLE.play(ALONE, "use", 2, 2, ability=GAME.abilities["Haggle"])
    assert offered(played)[-3:] == ["Push", "Call in a favour", "Boast"]
    assert changes(take(take(played, "Boast"), "Push", 6, 5)) == [
        ("Nerve", 0),
        ("Drive", 1),
        ("Favour", 1),
        ("Nerve", -1),
    ]
    move = "  Look:\n    results:\n      Seen: {when: otherwise, text: Secret words, offers: {Ask: More words}}\n"
    game = games.load(edited(BRINK, "abilities:\n", "abilities:\n" + move))
    looked = Table(game).play(ALONE, "use", ability=game.abilities["Look"])
    stored = looked.action.model_dump_json()
    assert "words" not in stored + looked.outcome.model_dump_json()
    again = replay(game, Action[game.sheet_type].model_validate_json(stored), Script())
    assert again.outcome.passages == (("Look", "Seen", ""), ("Look", "Seen", "Ask"))


POOL = "pool: (trait + modifier)d6\n    hits: count(pool = 6)"
PUSH = "again: pool > 1 and pool < 6"
SMALL = (POOL, "pool: (trait)d3\n    hits: count(pool = 3)", "pool < 6,", "pool < 3,")


@pytest.mark.parametrize(
    ("kind", "names", "edits"),
    [
        ("check", "Push", SMALL),
        ("check", "Blood, Push", (*SMALL, "1d4}", "1d2}")),
        ("check", "Push, Call in a favour, Blood", (*SMALL, "1d4}", "1d2}", "hits > 0", "hits > 1")),
        ("check", "Push, Push", (*SMALL, "Push: {", "Push: {times: 2, ")),
        ("check", "Push", (POOL, "pool: 3d2kh2\n    hits: pool - 3", PUSH, "when: hits < 1, again: pool = 1")),
        ("check", "Push", (POOL, "pool: 1d2 + 1d3\n    hits: matches(pool) - 1", PUSH, "again: pool = lowest(pool)")),
        ("check", "Push", (POOL, "pool: 2d2ro1>=2\n    hits: pool - 1", PUSH, "again: pool < 2")),
        (
            "check",
            "Call in a favour, Push",
            (
                POOL,
                "die: 1d2\n    pool: 2d3\n    hits: count(pool < die)",
                "{hits: +1}",
                "{die: +1}",
                PUSH,
                "again: pool > die",
            ),
        ),
        (
            "check",
            "Push",
            (POOL, "die: 1d2\n    pool: 2d2\n    hits: highest(pool) - die", PUSH, 'again: "die, pool = 1"'),
        ),
        ("attack", "Again, Duck", ("1d6 + Grit", "1d2 + Grit", "1d4 + target", "1d2 + target")),
        ("attack", "Burn, Help, Help", ("1d6 + Grit", "1d4", "1d4 + target", "1d3 + target")),
        ("use", "Boast, Push", SMALL),
    ],
)
@pytest.mark.sampled
def test_the_odds_of_taking_offers_equal_brute_force(kind, names, edits):
    game = games.load(edited(BRINK, *edits))
    scene = DUEL if kind == "attack" else ALONE
    intent = Intent(kind=kind, trait="Wits", ability=game.abilities["Haggle"] if kind == "use" else None)
    victim = 2 if kind == "attack" else 1

    def play(dice):
        played = resolve(game, scene, intent, dice)
        for name in names.split(", "):
            played = take(played, name, game=game, dice=dice) if name in offered(played) else played
        effects = played.outcome.effects
        return played.outcome.success, sum(e.amount for e in effects if (e.does, e.who) == (Does.DAMAGE, victim))

    ways, damage = every_way(play), defaultdict(Fraction)
    for (_, dealt), chance in ways.items():
        damage[dealt] += chance
    plan = taking(game, scene, intent.but(answers=names.lower()))
    (odds,) = plan_odds(plan)
    assert odds.success == sum(chance for (success, _), chance in ways.items() if success)
    assert odds.damage.get(victim, {0: 1}) == damage
    assert kind != "attack" or attack_odds(plan).damage == damage


def test_pushing_twelve_dice_matches_the_closed_form():
    scene = TABLE.scene(TABLE.party(1, ("Grit", "12")))
    (odds,) = plan_odds(taking(GAME, scene, Intent(kind="check", trait="Grit", answers="Push")))
    assert odds.results["Trouble"] == (Fraction(1, 6) + Fraction(4, 6) * Fraction(5, 6)) ** 12


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (PUSH, "again: hits", "“hits” has no dice of its own"),
        (PUSH, "again: Grit > 1", "Name a roll, like “again: pool”"),
        (PUSH, "again: pool + 1", "Name a roll"),
        (PUSH, 'again: "pool = 1, pool = 2"', "named twice"),
        ("hits: count(pool = 6)", "hits: count(pool = 6) + 1d2", "has dice of its own"),
        ("(trait + modifier)d6", "(1d4 + trait + modifier)d6", "only whole"),
        ("{hits: +1}", "{hit: +1}", "hits"),
        ("cost: 1 Favour, times: 3", "cost: 1 Favours owed", "Favour"),
        ("times: 3", "times: 3, by: target", "A check has no target"),
        ("Time: {", "Push: {", "already offers"),
        ("      self: {Drive: +1}", "      choose: 1", "nothing to choose from"),
        ("Riposte, Breathe", "Riposte, Braethe", "Breathe"),
        ("{Drive: -1}", "{Drve: -1}", "Drive"),
        ("when: Drive > roll", "when: 7-9", "comparison"),
        ("Boast: {", "Boast: {again: roll, ", "a roll of its own"),
    ],
)
def test_a_slip_in_an_offer_is_explained_by_its_line(old, new, advice):
    text = edited(BRINK, old, new)
    told = refusal(games.load, text)
    assert advice in told
    assert "ine " in told
