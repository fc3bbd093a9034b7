"""Shared sheets, tables, `together`, `like` and `extends`, without the bot."""

import pickle
from fractions import Fraction
from itertools import product

import pytest

import rules
from rules import SYSTEMS, House, Intent, Party, Scene, Status, games
from rules.dice import Tray
from rules.effects import Does
from rules.odds import plan_odds, taking
from rules.play import builds
from rules.ruleset import Request
from tests.support.brute_force import every_way
from tests.support.dice import Script
from tests.support.systems import EVERY_SYSTEM, ROOT, STARTERS

HEIST, HARBOUR = ((ROOT / f"tests/rules/games/files/{name}.yaml").read_text("utf-8") for name in ("heist", "harbour"))


def scene_of(game, targets=0):
    sheet = builds.create(game, Request({}, House(), by_gm=True, foe=True), Tray(Script())).sheet
    actor, *others = (Party(id=who, sheet=sheet, status=Status.new(6)) for who in range(1, targets + 2))
    return Scene(actor=actor, other=others[0] if others else None, others=tuple(others[1:]))


def use(game, name):
    return Intent(kind="use", ability=game.abilities[name])


def hit(resolution):
    return [effect.who for effect in resolution.outcome.effects if effect.does is Does.DAMAGE]


def test_together_throws_one_shot_and_a_cover_for_each_and_its_odds_are_those_of_play():
    game = games.load(HEIST)
    scene, volley = scene_of(game, 2), use(game, "Volley")
    played = rules.resolve(game, scene, volley, Script(13, 1, 4))
    assert hit(played) == [2]
    assert hit(rules.reroll(game, played.action, "1.shot", Script(20))) == [2, 3]
    hits = [
        hit(rules.resolve(game, scene, volley, Script(*faces))) for faces in product(range(1, 21), *[range(1, 5)] * 2)
    ]
    counted = [Fraction(sum(who in each for each in hits), len(hits)) for who in (2, 3)]
    assert [step.success for step in plan_odds(game.plan(scene, volley))] == counted


VOLLEY = """\
name: Volley
stats: Aim
hp: 6
check: {roll: 1d6, results: {Done: otherwise}}
abilities:
  Volley:
    together: yes
    roll: {shot: 1d4}
    target_roll: {cover: 1d2}
    results:
      Hit: {when: shot > cover + 1, target: {damage: 1}}
      Miss: {when: otherwise, offers: {Loose again: {again: shot}}}
    offers:
      Push: {again: shot < 3}
      Steady: {change: {shot: +1d2}}
      Duck: {by: target, change: {shot: -1}}
      Jostle: {by: target, again: shot}
      Adjust: {when: shot = cover, change: {shot: +2}}
"""


@pytest.mark.parametrize("names", ["Push", "Steady, Push", "Duck", "Duck, Steady"])
@pytest.mark.sampled
def test_odds_with_an_offer_on_a_shared_roll_equal_brute_force(names):
    game = games.load(VOLLEY)
    scene, volley = scene_of(game, 2), use(game, "Volley")

    def play(dice):
        played = rules.resolve(game, scene, volley, dice)
        for name in names.split(", "):
            for offer in [offer for offer in played.outcome.offers if offer.name == name]:
                played = rules.take_offer(game, played.action, offer, dice)
        return tuple(hit(played))

    ways = every_way(play)
    counted = [sum(chance for hits, chance in ways.items() if who in hits) for who in (2, 3)]
    assert [step.success for step in plan_odds(taking(game, scene, volley.but(answers=names)))] == counted


@pytest.mark.parametrize("names", ["Loose again", "Jostle", "Adjust", "Duck, Push"])
def test_odds_are_refused_where_one_target_brings_an_offer_that_changes_the_roll_for_all(names):
    game = games.load(VOLLEY)
    volley = use(game, "Volley").but(answers=names)
    with pytest.raises(rules.Refusal, match="Ask about one target"):
        taking(game, scene_of(game, 2), volley)
    assert 0 < plan_odds(taking(game, scene_of(game, 1), volley))[0].success < 1


def test_together_makes_one_attack_roll_in_a_built_in_game():
    game = games.load(
        "extends: adnd\nabilities:\n  Sweep: {test: attack, together: yes, success: {target: {damage: 1}}}"
    )
    assert hit(rules.resolve(game, scene_of(game, 3), use(game, "Sweep"), Script(20))) == [2, 3, 4]


def test_a_draw_replays_with_the_dice_of_its_entry_and_changes_no_odds():
    game = games.load(HEIST.replace("Rumour: {draw: Gossip}", "Sail: {like: check, trait: Wits, draw: Weather}"))
    played = rules.resolve(game, scene_of(game), use(game, "Sail"), Script(6, 6, 3, 2))
    assert "Weather: A storm for 3 days, and Comets" in str(played)
    assert rules.replay(game, played.action, Script()).outcome == played.outcome
    assert plan_odds(game.plan(scene_of(game), use(game, "Sail")))[0].success == Fraction(1, 2)


def test_like_adds_to_a_result_and_keeps_its_condition():
    own = "abilities:\n  Feint:\n    like: check\n    trait: Wits\n    results:\n      clean: {self: {Stress: -2}}\n"
    feint = games.load(HEIST[: HEIST.index("abilities:")] + own).abilities["Feint"]
    assert (feint.results["Clean"].when, feint.results["Clean"].to_self) == ("roll >= 5", {"Stress": "-2"})
    assert feint.results["Seen"].to_sheets == {"Crew": {"Heat": "+2"}}


@pytest.mark.parametrize("name", [*SYSTEMS, "bands", *games.READY[:1]])
def test_any_game_can_be_extended_and_keeps_what_it_had(name):
    base = SYSTEMS.get(name) or games.load(games.starter(name))
    text = f"extends: {name}\nsheets:\n  Gang: {{one: yes, stats: Fame, start: 2}}\n"
    text += "abilities:\n  Boast: {roll: Gang.Fame + 1d2}"
    game = pickle.loads(pickle.dumps(games.load(text)))
    assert (game.key, game.title, game.sheet_type) == (base.key, base.title, base.sheet_type)
    assert game.abilities.keys() == {*base.abilities, "Boast"}
    assert game.foes == base.foes
    assert "Boast" not in base.abilities
    assert "= 3" in str(rules.resolve(game, scene_of(game), use(game, "Boast"), Script(1)))


def test_an_installed_system_can_be_extended(monkeypatch):
    key, system = next(iter(EVERY_SYSTEM.items()))
    monkeypatch.setitem(SYSTEMS, key, system)
    game = games.load(f"extends: {key}\nthings: charm")
    assert game.armoury.named("charm", House()).name == "charm"
    assert not system.armoury.things.listed


def test_a_file_that_extends_a_file_can_replace_any_key():
    game, base = games.load("extends: bands\nhp: 99\nweapons:\n  whip: 1"), STARTERS["bands"]
    assert game.hp(game.plain, House()) == 99
    assert [*game.file.weapons] == [*base.file.weapons, "whip"]


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (HEIST, "Crew: {Heat: +2}", "Crew: {Haet: +2}", "Line 29: There is no effect or counter called “Haet”"),
        (HEIST, "Crew: {Heat: +2}", "Oath: {Rank: +2}", "Line 29: There is no sheet with “one: yes” called “Oath”"),
        (HEIST, "Crew: {Heat: +2}", "Crew: {damage: 2}", "Line 29: That sheet has no hp"),
        (HEIST, "trait + Crew.Tier", "trait + Crew.Teir", "Line 25: Nothing is called “Crew.Teir”"),
        (
            HEIST,
            "  Stress: {max: 9, start: 0}",
            "  Stress: Crew.Tier + 1\ndown: Stress = 0",
            "Line 9: This can't use Stress, which follows",
        ),
        (HEIST, "hp: 6", "hp: 6\narmour: {mail: {protection: 1, needs: Pull > 1}}", "Line 5: This can't use Pull"),
        (HEIST, "hp: 6", "hp: Crew.Tier", "Line 4: This must follow from the sheet alone"),
        (HEIST, "hp: 6", "hp: 6\ndown: Pull < 0", "Line 5: This can't use Pull"),
        (HEIST, "Heat / 3", "Wanted + 1", "Line 10: This goes round in a circle"),
        (HEIST, "Heat / 3", "1 / Heat", "Line 18: "),
        (HEIST, "draw: Weather", "draw: Wether", "Line 37: There is no table called “Wether”"),
        (HEIST, "[Crows, Comets]", '[Crows, "[Weather]"]', "Line 21: Those tables would be rolled for ever"),
        (HEIST, "4-5 Rain", "5 Rain", "Line 22: "),
        (HEIST, "{draw: Gossip}", "{like: chek}", "Line 38: There is no roll or ability above this called “chek”"),
        (HARBOUR, "extends: d6", "extends: d7", "Line 1: This must be a game that this bot has: d6"),
        (HARBOUR, "rules:", "hp: 3\nrules:", "Line 30: The d6 game is built in"),
        (HARBOUR, "max hp: 2", "Strength: 2", "Line 3: In The d6 game a thing can add only to max hp"),
        (
            HARBOUR,
            "rules:",
            "events:\n  Ow: {on: rest, self: {heal: Mood}}\nrules:",
            "Line 31: Nothing is called “Mood”",
        ),
        (HARBOUR, "trait: Stealth", "trait: Sailing", "Line 26: There is no stat or skill called “Sailing”"),
        (HARBOUR, "dagger, 2", "daggerr of doom, 2", "Line 29: There is no item called"),
    ],
    ids=lambda value: value[:20] if len(value) < 100 else "",
)
def test_a_slip_is_explained_by_its_line(text, old, new, expected):
    assert old in text
    with pytest.raises(games.Mistakes) as found:
        games.load(text.replace(old, new))
    assert any(str(mistake).startswith(expected) for mistake in found.value.mistakes), found.value.mistakes
