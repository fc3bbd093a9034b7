"""A token goes by default on a roll that can change the result."""

import random
from functools import partial

import pytest

from rules import SYSTEMS, Intent, reroll, resolve
from rules.play.rerolling import default_reroll_for
from tests.rules.odds.oracle import duel, every_way
from tests.support.dice import Script
from tests.support.systems import EVERY_SYSTEM, STARTERS

D6 = SYSTEMS["d6"]
ATTACK = Intent(kind="attack")


def default(game, played, who=1):
    roll = default_reroll_for(played.action.plan(game), played.action, played.outcome, who)
    return roll and roll.key


@pytest.mark.parametrize(
    ("intent", "faces", "who", "key"),
    [
        (ATTACK, (2, 5), 1, "1.hit"),
        (ATTACK.but(modifier=-1), (5, 6), 1, "2.defence"),
        (ATTACK.but(modifier=-3), (1, 6), 1, None),
        (ATTACK, (4, 2, 3), 1, "1.damage"),
        (ATTACK, (4, 2, 3), 2, "2.defence"),
        (ATTACK, (6, 2, 3), 2, "1.hit"),
        (ATTACK.but(modifier=9), (6, 2, 3), 2, "1.damage"),
        (Intent(kind="oppose", trait="Strength"), (1, 6), 1, "1.contest"),  # A 6 would tie, and so start afresh.
        (Intent(kind="check", trait="Strength", difficulty="10"), (2,), 1, None),
    ],
)
def test_the_likeliest_roll_is_passed_over_if_it_cannot_change_the_result(intent, faces, who, key):
    scene = duel(D6).but(other=None) if intent.kind == "check" else duel(D6)
    assert default(D6, resolve(D6, scene, intent, Script(*faces)), who) == key


@pytest.mark.parametrize("game", [*EVERY_SYSTEM.values(), *STARTERS.values()], ids=lambda game: game.key)
def test_a_failed_check_has_a_default_just_when_some_faces_would_change_it(game):
    scene = duel(game).but(other=None)
    for modifier in (-100, -1):
        intent = Intent(kind="check", trait=game.traits(scene.actor.sheet)[0], modifier=modifier)
        played = resolve(game, scene, intent, random.Random(modifier))
        told = (played.outcome.headline, played.outcome.detail)
        changing = {
            roll.key
            for roll in played.outcome.rolls
            for again, _ in every_way(partial(reroll, game, played.action, roll.key))
            if (again.outcome.headline, again.outcome.detail) != told
        }
        assert default(game, played) in (changing or {None})
