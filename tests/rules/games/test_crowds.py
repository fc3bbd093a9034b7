"""The limits on the work of one action, where things and offers meet many targets."""

from rules import Intent, Scene, games, resolve, take_offer
from tests.support.dice import Script
from tests.support.scenes import Table, refusal

GAME = """\
name: Crowd
stats: Grit
hp: 5
things: {rope: {slots: 1}}
values: {Load: total(slots)}
check: {roll: 1d6, results: {Done: otherwise}}
abilities:
  Shove: {target: {damage: target.Load}}
  Volley: {together: yes, roll: 1d6, offers: {Push: {again: roll, times: 5}}}
"""


def aimed(game, name, count):
    party = Table(game).party()
    actor, other, *others = (party.but(id=who) for who in range(1, count + 2))
    return Scene(actor=actor, other=other, others=tuple(others)), Intent(kind="use", ability=game.abilities[name])


def test_offers_and_full_packs_count_towards_an_actions_size():
    offers = ", ".join(f"Way {number}: {{self: {{condition: Odd}}}}" for number in range(25))
    kit = ", ".join(f"tool {number}" for number in range(99))
    game = games.load(f"{GAME}  Tempt: {{roll: 1d6, offers: {{{offers}}}}}\nkit: {kit}\n")
    assert "formulas are too long" in refusal(game.plan, *aimed(game, "Tempt", 30))
    assert "too much on their sheets" in refusal(game.plan, *aimed(game, "Shove", 50))
    assert len(game.plan(*aimed(game, "Shove", 30)).steps) == 30


def test_a_roll_on_fifty_can_be_amended_only_a_few_times():
    game, dice = games.load(GAME), Script(seed=1)
    played = resolve(game, *aimed(game, "Volley", 50), dice)
    while played.outcome.offers:
        (offer,) = played.outcome.offers
        played = take_offer(game, played.action, offer, dice)
    assert (len(played.action.choices), dice.thrown) == (3, 4)


def test_the_limit_on_dice_holds_for_a_save_in_a_game_that_a_file_extends():
    quake = "Quake: {test: save, against: Agility, target: {damage: 400d2 + target.hp}}"
    game = games.load(f"name: Quakes\nextends: d6\nabilities:\n  {quake}\n")
    assert len(game.plan(*aimed(game, "Quake", 2)).steps) == 2
    assert "1,000 dice in one action" in refusal(game.plan, *aimed(game, "Quake", 3))
