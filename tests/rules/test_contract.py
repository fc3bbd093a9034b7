"""What every system promises. No test here knows which system it has."""

import contextlib
import re
from functools import cache
from itertools import cycle, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Action, House, Intent, Party, Refusal, Status, odds, replay, reroll, resolve, text
from rules.dice import Tray
from rules.effects import Does
from rules.play import builds
from rules.rulebook import MARKS, Chart, Switch, common
from rules.ruleset import Request
from tests.support.dice import Script
from tests.support.effort import tries
from tests.support.scenes import NAMES, Table, refusal
from tests.support.systems import EVERY_SYSTEM, READY, STARTERS, with_every_number

GAMES = EVERY_SYSTEM | STARTERS | READY
# One class reads what is typed for every game file, so two starters that use all its options stand for the rest.
FUZZED = EVERY_SYSTEM | {name: STARTERS[name] for name in ("pool", "under")}
fuzzed = pytest.mark.parametrize("game", FUZZED.values(), ids=FUZZED)

SEEDS = range(tries(4, 12))
BUILDING = ("stats", "skills", "gear", "race", "class", "favoured", "alignment", "swap", "level", "ac", "size")
ACTING = ("trait", "against", "difficulty", "area", "weapon", "style")
TYPED = st.one_of(
    st.text(max_size=12),
    st.from_regex(r"(none|auto|roll|-?[0-9]{1,5}|[a-z]{1,3}|[0-9]d[0-9]|[ ,;:/()+]){1,4}", fullmatch=True),
)


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def seat(game, sheet, who=1, veiled=False):
    return Party(id=who, name=NAMES[who], sheet=sheet, status=Status.new(game.hp(sheet, House())), veiled=veiled)


@cache
def newcomer(game, seed=0, **options):
    return builds.create(game, Request(options), Tray(Script(seed=seed))).sheet


@cache
def foes(game):
    """The plain one and the ready ones. A die thrown for any of them fails the test."""
    return [Table(game).create(dict(options), foe=True, by_gm=True).sheet for options in ({}, *game.foes.values())]


def actions(game, actor, other, **switches):
    """One of each kind of action that the game has."""
    scene, trait = Table(game).scene, game.traits(actor.sheet)[0]
    yield scene(actor, **switches), Intent(kind="check", trait=trait)
    if game.rolling("oppose") or not game.rolling("check"):
        yield scene(actor, other, **switches), Intent(kind="oppose", trait=trait)
    if game.has_attack:
        yield scene(actor, other, in_fight=True, **switches), Intent(kind="attack", takes_first=True)
    if "group" in game.options:
        yield scene(actor, helpers=(other,), **switches), Intent(kind="group", trait=trait)


@cache
def evening(game):
    return [
        resolve(game, scene, intent, Script(seed=seed))
        for seed, foe in zip(SEEDS, cycle(foes(game)))
        for scene, intent in actions(game, seat(game, newcomer(game, seed)), seat(game, foe, 2))
    ]


def test_a_name_alone_makes_a_finished_armed_character_and_shows_every_die(game):
    for seed in range(tries(25, 100)):
        tray = Tray(Script(seed=seed))
        built = builds.create(game, Request(), tray)
        sheet = built.sheet
        assert game.unfinished(sheet) is None
        weapons = [item for item in game.armoury.catalogue(House()) if item.kind == "weapon"]
        assert not (game.has_attack and weapons) or sheet.held("main").kind == "weapon"
        carried = game.armoury.things.of_kind(sheet, "gear")  # What a player chose to be is in no shop.
        carried = [item for item in carried if item.kind != "other" or game.armoury.goods]  # A game may have no shop.
        assert not any(game.armoury.forbids(sheet, item) or game.armoury.withheld(item, House()) for item in carried)
        assert Table(game).survives(sheet)
        shown = sorted(map(int, re.findall(r"\[(\d+)\]", " ".join(built.steps))))
        assert shown == sorted(face for roll in tray.fresh for face in roll.faces)


def test_a_sheet_survives_a_round_trip_whatever_it_holds(game):
    armoury = game.armoury
    everything = [*armoury.catalogue(House()), armoury.invent("Moonfang", "1d6", None, None, House())]
    sheet = newcomer(
        game, notes="Owes 5 to Zoë", **({"faults": "Never lies; Fears “heights”"} if game.has_tokens else {})
    )
    for each in (*foes(game), armoury.equip(sheet, everything), *(with_every_number(game, sheet, n) for n in (0, 999))):
        assert Table(game).survives(each)
        assert all(heading and words for heading, words in game.describe(each, House()))


def test_a_stored_action_replays_with_no_dice_and_the_same_result(game):
    for played in evening(game):
        stored = Action[game.sheet_type].model_validate_json(played.action.model_dump_json(exclude_defaults=True))
        assert replay(game, stored, Script()).outcome == played.outcome


def test_a_reroll_changes_one_roll_and_the_same_faces_change_nothing(game):
    for played in evening(game):
        for roll in played.outcome.rolls:
            again = reroll(game, played.action, roll.key, Script(*roll.faces)).outcome
            assert again.but(rolls=()) == played.outcome.but(rolls=())
            assert [each.key for each in again.rolls if each.earlier] == [roll.key]


def test_a_result_shows_every_die_and_holds_no_name(game):
    for played in evening(game):
        dice = [die for roll in played.outcome.rolls for die in re.findall(r"\[.*?\]", str(roll))]
        assert len(dice) == sum(len(roll.faces) for roll in played.outcome.rolls)
        assert all(die in str(played) for die in dice)
        assert not re.search(rf"\b({NAMES[1]}|{NAMES[2]})\b", played.outcome.model_dump_json())


@fuzzed
@settings(max_examples=tries(50, 500))
@given(options=st.dictionaries(st.sampled_from(BUILDING), TYPED, min_size=1, max_size=2), who=st.integers(0, 2))
def test_any_build_gives_a_sound_sheet_or_a_refusal_before_any_die(game, options, who):
    request, old = Request(options, by_gm=who > 0, foe=who > 1), newcomer(game)
    for build in (lambda tray: builds.create(game, request, tray), lambda tray: builds.edit(game, old, request, tray)):
        dice = Script(seed=1)
        try:
            sheet = build(Tray(dice)).sheet
        except Refusal:
            assert dice.thrown == 0
        else:
            assert Table(game).survives(sheet)


def test_no_listed_item_is_refused_after_the_dice_of_creation(game):
    for seed, item in enumerate(game.armoury.catalogue(House())):
        dice = Script(seed=seed)
        try:
            builds.create(game, Request({"gear": f"{item.name}, {item.name}"}), Tray(dice))
        except Refusal:
            assert dice.thrown == 0, item.name


@fuzzed
@settings(max_examples=tries(25, 200))
@given(option=st.sampled_from(ACTING), typed=TYPED, modifier=st.sampled_from([0, -1000, 1000, 1001]))
def test_any_action_is_played_or_refused_before_any_die(game, option, typed, modifier):
    for scene, intent in actions(game, seat(game, newcomer(game)), seat(game, foes(game)[0], 2)):
        dice = Script(seed=1)
        try:
            played = resolve(game, scene, intent.but(modifier=modifier, **{option: typed}), dice)
        except Refusal:
            assert dice.thrown == 0
        else:
            assert played.outcome.rolls or "no dice" in str(played)


@fuzzed
@settings(max_examples=tries(20, 100))
@given(typed=TYPED)
def test_any_value_that_a_gm_sets_gives_a_sheet_that_can_be_saved_or_a_refusal(game, typed):
    sheet = newcomer(game)
    for field in game.fields(sheet):
        with contextlib.suppress(Refusal):
            sheet = game.set_field(sheet, field, typed, House())
    assert Table(game).survives(sheet)
    assert game.describe(sheet, House())


def test_an_option_that_the_game_does_not_use_is_refused_by_name(game):
    for option in set(BUILDING) - game.options:
        assert f"doesn't use {option}" in refusal(Table(game).create, {option: "1"})


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.has_attack])
def test_every_ready_foe_can_hurt_and_be_hurt(name):
    game = GAMES[name]
    hero = seat(game, newcomer(game))
    for foe in (seat(game, sheet, 2) for sheet in foes(game)):
        for scene in (Table(game).scene(foe, hero), Table(game).scene(hero, foe)):
            attack = odds.attack_odds(game.plan(scene, Intent(kind="attack", takes_first=True)))
            assert attack.mean > 0 if game.shows_hp else attack.first.success > 0
            assert resolve(game, scene, Intent(kind="attack", takes_first=True), Script(seed=1)).outcome.attack


def test_every_value_offered_for_a_build_is_accepted(game):
    for option in ("race", "class", "favoured", "alignment"):
        for value in game.suggestions(option, None, House()):
            assert Table(game).survives(newcomer(game, **{option: value}))
    for size in game.suggestions("size", None, House()):
        assert Table(game).survives(Table(game).party(size=size).sheet)
    for skill in game.suggestions("weapon skill", None, House()):
        assert game.armoury.invent("Moonfang", "1d6", None, skill, House()).homebrew.skill == skill
    for item in game.armoury.catalogue(House()):
        assert game.armoury.kit(item.name, House()) == [item]


def test_every_form_takes_its_own_choices_and_its_own_text(game):
    classes = [{"class": name} for name in game.suggestions("class", None, House())]
    for seed, options in product(SEEDS, ({}, *classes)):
        sheet = newcomer(game, seed, **options)
        for form in builds.forms(game, sheet, Request()):
            assert len(form.hint) <= 100
            assert len(form.choices) <= 25
            for value in form.choices or [form.value]:
                edited = builds.edit(game, sheet, Request({form.option: value}), Tray(Script(seed=seed))).sheet
                assert Table(game).survives(edited) if form.choices else edited == sheet


@pytest.mark.sampled
def test_every_value_offered_for_an_action_is_accepted(game):
    table, target = Table(game), seat(game, foes(game)[0], 2)
    armed = (game.armoury.equip(target.sheet, [item]) for item in game.armoury.catalogue(House()))
    for sheet in (*(newcomer(game, seed) for seed in SEEDS), *foes(game), *armed):
        alone = table.scene(seat(game, sheet)).but(by_gm=True)
        facing, traits = alone.but(other=target, in_fight=True), game.traits(sheet)
        for trait in traits:
            assert game.plan(alone, Intent(kind="check", trait=trait)).steps[0].throws
        for option in ("difficulty", "area"):
            for value in game.suggestions(option, sheet, House()):
                assert game.plan(alone, Intent(kind="check", trait=traits[0], **{option: value})).steps[0].throws
        for weapon in (None, *game.suggestions("weapon", sheet, House())) if game.has_attack else ():
            for style in (None, *game.suggestions("style", sheet, House(), weapon)):
                attack = game.plan(facing, Intent(kind="attack", takes_first=True, weapon=weapon, style=style))
                assert attack.steps[0].throws


def numbers(outcome, *, unveiled=False):
    """Those in a result, apart from the faces of dice and the harm done, which everyone sees."""
    told = text.fill(" ".join((outcome.detail, *outcome.steps)), lambda who: "", unveiled=unveiled)
    harm = {effect.amount for effect in outcome.effects if effect.does in (Does.DAMAGE, Does.WOUND, Does.GAIN)}
    return {int(number) for number in re.findall(r"\d+", re.sub(r"\[\d+\]", "", told))} - harm


def test_a_veiled_partys_numbers_are_shown_only_to_the_gm(game):
    giant = seat(game, with_every_number(game, foes(game)[0], 737), 2, veiled=True)
    hero, told_to_gm = seat(game, newcomer(game)), set()
    for seed, (scene, intent) in product(SEEDS, (*actions(game, giant, hero), *actions(game, hero, giant))):
        outcome = resolve(game, scene, intent, Script(seed=seed)).outcome
        assert max(numbers(outcome), default=0) < 200, outcome.steps
        told_to_gm |= numbers(outcome, unveiled=True)
    if getattr(game, "dice_scores", None):
        return  # A score that is a die is never so large. test_changing_numbers.py has those.
    # A game whose rolls read only modifiers has none so large, however large the scores are.
    assert max(told_to_gm) >= 700 or set(game.traits(giant.sheet)).isdisjoint(game.fields(giant.sheet))


@pytest.mark.sampled
def test_a_veiled_check_shows_the_same_numbers_whoever_makes_it(game):
    for trait in game.traits(foes(game)[0]):
        scenes = (Table(game).scene(seat(game, sheet, veiled=True)).but(by_gm=True) for sheet in foes(game))
        played = (resolve(game, scene, Intent(kind="check", trait=trait), Script(1, seed=1)) for scene in scenes)
        assert all(numbers(one.outcome) == numbers(other.outcome) for one, other in pairwise(played))


def outcomes(game, switches):
    """What comes of a spread of requests under some house rules, leaving out how it is worded."""
    house, plain = House(switches=switches), foes(game)
    for options in ({}, {"stats": "roll"}, *({"gear": item.name} for item in game.armoury.catalogue(House()))):
        try:
            sheet = builds.create(game, Request(options, house), Tray(Script(seed=1))).sheet
        except Refusal:
            yield "refused"
            continue
        yield game.hp(sheet, house)
        for seed, foe in zip(range(12), cycle(plain)):
            for scene, intent in actions(game, seat(game, sheet), seat(game, foe, 2), **switches):
                styles = game.suggestions("style", sheet, house) if intent.kind == "attack" else ()
                for style in (None, *styles):
                    outcome = resolve(game, scene, intent.but(style=style), Script(seed=seed)).outcome
                    yield outcome.headline, outcome.detail, outcome.effects


@pytest.mark.sampled
def test_every_switch_of_the_games_own_changes_some_outcome(game):
    """The switches that all games share belong to the table, and are tested through the bot."""
    shared = {part.name for topic in common.TOPICS for part in topic.parts if isinstance(part, Switch)}
    for name in game.switches.keys() - shared:
        default, *others = game.switches[name].values
        for value in others:
            pairs = zip(outcomes(game, {name: default}), outcomes(game, {name: value}), strict=False)
            assert any(usual != changed for usual, changed in pairs), f"{name}: {value}"


def test_the_rulebook_is_marked_credited_and_square(game):
    names = [topic.name for topic in game.rulebook]
    assert game.source
    assert len(set(names)) == len(names)
    for part in (part for topic in game.topics for part in topic.parts):
        assert all(rule.mark in MARKS for rule in (part.values.values() if isinstance(part, Switch) else [part]))
        assert not isinstance(part, Chart) or {len(row) for row in part.rows} == {len(part.columns)}
