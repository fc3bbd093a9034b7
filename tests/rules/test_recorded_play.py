"""Every built-in game and starter plays as it was recorded: the same dice, results, effects and exact odds.

Wording is not recorded. After a change of rules that is meant, run `python -m tests.rules.test_recorded_play` and read
the diff. If a built-in game's dice keys or effects change, its `version` must go up too.
"""

import hashlib
import random
from fractions import Fraction

import pytest

from rules import SYSTEMS, House, Intent, Refusal, Scene, counters, odds, recruit, replay, reroll, resolve, take_offer
from rules.abilities import Ability
from rules.effects import ActiveCondition, Boost, Does, Effect, apply
from tests.support.systems import EXAMPLE, ROOT, STARTERS

RECORDS = ROOT / "tests" / "fixtures" / "play"
GAMES = {key: SYSTEMS[key] for key in ("d6", "percentile", "frayed", "adnd")} | {"pluck": EXAMPLE}
GAMES |= {f"starter-{name}": game for name, game in STARTERS.items()}
BLESSED = ActiveCondition(name="Blessed", boosts=(Boost(amount=1), Boost(amount=2, on="damage")), once=True)
WARDED = ActiveCondition(name="Warded", boosts=(Boost(amount=1, on="defence"), Boost(amount=2, on="checks")))
ATTACK = Intent(kind="attack")


def bearing(party, effect):
    return party.but(status=apply(party.status, [Effect(who=party.id, **effect)]))


def cases(game):
    """Each has a name, a scene, an intent, and how many seeds to play it with."""
    source = random.Random(1)
    ann, ben, cy, di = (recruit(game, who, f"P{who}", source) for who in (1, 2, 3, 4))
    first, second = game.traits(ann.sheet)[:2]
    check, oppose = Intent(kind="check", trait=first), Intent(kind="oppose", trait=first, against=second)
    duel = Scene(actor=ann, other=ben, by_gm=True)
    helped = duel.but(
        actor=bearing(ann, {"does": Does.AFFLICT, "condition": BLESSED}),
        other=bearing(ben, {"does": Does.AFFLICT, "condition": WARDED}),
    )
    yield "check", duel.but(other=None), check, 3
    yield "check with conditions", helped.but(other=None), check.but(modifier=-2), 2
    yield "checks by three", duel.but(other=None, fellows=(cy, di)), check, 2
    yield "group check", duel.but(other=None, helpers=(cy, di)), check.but(kind="group"), 2
    yield "oppose", duel, oppose, 8
    yield "oppose with conditions", helped, oppose, 2
    yield "oppose by three", duel.but(fellows=(cy, di)), oppose, 3
    yield "attack", duel, ATTACK, 4
    yield "attack with conditions", helped.but(in_fight=True), ATTACK.but(modifier=1), 4
    yield "mob", duel.but(fellows=(cy, di), in_fight=True), ATTACK, 3
    if "block" in game.options:
        yield from blocking_cases(game, duel, (cy, di), source)
    made_up = [
        Ability(name="Blast", against=second, damage="2d4", half=True),
        Ability(name="Hex", check=first, against=second, damage="1d4+1"),
        Ability(name="Dart", to_hit=True, damage="1d4", uses=1),
        Ability(name="Prayer", check=first, heal="1d4"),
    ]
    user = recruit(game, 1, "P1", source, **{"class": "magician"}) if game.key == "percentile" else ann
    for name, counter in counters.of(game, user, House()).items():
        user = bearing(user, {"does": Does.GAIN, "name": name, "counter": counter, "amount": 2})
    for ability in (*game.abilities.values(), *made_up):
        using, scene = Intent(kind="use", ability=ability), duel.but(actor=user)
        yield f"{ability.name} on oneself", scene.but(other=None), using, 1
        yield f"{ability.name} on one", scene, using, 2
        yield f"{ability.name} on three", scene.but(others=(cy, di)), using, 1
        yield f"{ability.name} by two", scene.but(fellows=(user.but(id=3),)), using, 1


def blocking_cases(game, duel, mob, source):
    for gear in ("sabre, sabre", "barbarian axe"):
        attacker, shielded = recruit(game, 1, "P1", source), recruit(game, 2, "P2", source)
        shielded = shielded.but(sheet=game.armoury.outfit(shielded.sheet, "sabre, shield", House(), free=True))
        attacker = attacker.but(sheet=game.armoury.outfit(attacker.sheet, gear, House(), free=True))
        for ordered in (False, True):
            target = shielded.but(sheet=shielded.sheet.but(always_blocks=ordered))
            scene, name = duel.but(actor=attacker, other=target), f"{gear} on a shield{' by order' * ordered}"
            yield name, scene, ATTACK, 4
            yield f"mob with {name}", scene.but(fellows=mob), ATTACK, 2
    yield "ultralight", duel.but(house=House(switches={"ultralight": "on"})), ATTACK, 4


def told(played):
    outcome = played.outcome
    dice = " ".join(f"{roll.key}={','.join(map(str, roll.faces))}" for roll in outcome.rolls)
    effects = ", ".join(told_effect(effect) for effect in outcome.effects if effect.does is not Does.TOUCH)
    offers = "".join(f" | block {offer.step} {'/'.join(offer.hands)} {offer.damage}" for offer in outcome.offers)
    return f"{dice} | {'exceptional ' * outcome.exceptional}{'yes' if outcome.success else 'no'} | {effects}{offers}"


def told_effect(effect):
    parts = [effect.who, effect.does, effect.amount, *effect.hands, effect.name]
    if condition := effect.condition:
        parts += [condition.name, *(f"{boost.amount:+}{boost.on}" for boost in condition.boosts), condition.rounds]
        parts += [condition.damage and f"-{condition.damage}hp", condition.skip and "skip", condition.once and "once"]
    return " ".join(str(part) for part in parts if part)


def told_spread(spread):
    """Its mean, and a digest of every chance in it."""
    chances = sorted((amount, str(chance)) for amount, chance in spread.items() if chance)
    mean = sum((amount * chance for amount, chance in spread.items()), Fraction())
    return f"{float(mean):.3f}#{hashlib.sha256(repr(chances).encode()).hexdigest()[:6]}"


def told_odds(game, scene, intent):
    if intent.kind == "attack":
        found = odds.attack_odds(game.plan(scene, intent))
        return f"{found.first.success} token {found.first.with_token} {told_spread(found.damage)} drop {found.drop}"
    if intent.kind != "use":
        (found,) = odds.plan_odds(game.plan(scene, intent))
        return f"{found.success} token {found.with_token} unaided {found.unaided}"
    steps = []
    for step in odds.plan_odds(game.plan(scene, intent)):
        amounts = {"damage": step.damage, "healing": step.healing}
        spreads = [f"{who} {noun} {told_spread(each)}" for noun in amounts for who, each in amounts[noun].items()]
        steps.append(" ".join([str(step.success), *spreads]))
    return "; ".join(steps)


def record(game):
    for name, scene, intent, seeds in cases(game):
        try:
            game.plan(scene, intent)
        except Refusal:
            yield f"{name}: refused"
            continue
        if not scene.fellows:
            yield f"{name}, odds: {told_odds(game, scene, intent)}"
        for seed in range(seeds):
            source = random.Random(f"{name} {seed}")
            played = resolve(game, scene, intent, source)
            assert replay(game, played.action, None).outcome == played.outcome
            yield f"{name}, {seed}: {told(played)}"
            if played.outcome.offers:
                offer = played.outcome.offers[-1]
                played = take_offer(game, played.action, offer.but(hands=offer.hands[:1]), source)
                yield f"{name}, {seed}, blocked: {told(played)}"
            if played.outcome.rolls and (seed or intent.kind != "use"):
                played = reroll(game, played.action, played.outcome.rolls[0].key, source)
                yield f"{name}, {seed}, re-rolled: {told(played)}"


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.sampled
def test_a_game_plays_as_it_was_recorded(key):
    assert list(record(GAMES[key])) == (RECORDS / f"{key}.txt").read_text("utf-8").splitlines()


if __name__ == "__main__":
    for key, game in GAMES.items():
        (RECORDS / f"{key}.txt").write_text("".join(f"{line}\n" for line in record(game)), "utf-8", newline="\n")
