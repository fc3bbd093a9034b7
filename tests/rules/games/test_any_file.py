"""Any file gives a game or a refusal, and a game that loads never gives a bug in play."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import (
    Intent,
    Scene,
    games,
)
from rules.games import erasing
from tests.support.any_file import character, exercise, loaded, play
from tests.support.games import BRINK, EMBER, FILES
from tests.support.mutants import DICE, SEEDS, Mutant, formula
from tests.support.numbers import DICE as STEPPED
from tests.support.numbers import GRIT
from tests.support.systems import STARTERS
from tests.support.things import PACK

ASKING, EVENTS = ((FILES / f"{name}.yaml").read_text("utf-8") for name in ("asking", "events"))
TEXTS = [EMBER, ASKING, EVENTS, *(game.text for game in STARTERS.values())]
IN_A_ROLL = ("modifier", "hp", "weapon", "armour", "target.weapon", "target.armour", "target.level", "Experience")
AFTER_A_ROLL = ("roll", "highest(roll)", "lowest(roll)", "matches(roll)", "count(roll > {})")


def mutant(source):
    """A game with a line or two changed: most often a formula, in words that suit it, so that many still load."""
    lines = [line.split(" #")[0] for line in source.choice(TEXTS).split("\n") if line.strip() and line[0] != "#"]
    stats = next(line for line in lines if line.startswith("stats:"))[7:].split(", ")
    for _ in range(source.randint(1, 2)):
        at = source.choice(
            [at for at, line in enumerate(lines) if re.search(r"roll|: .*(\dd|[a-z] [-+*/] |weapon)", line)]
        )
        key, _, value = lines[at].partition(": ")
        words = ["0", "1", "2", "-1", "7", "1000", "level", *stats]
        if key.strip() in ("roll", "target_roll"):
            words += [*DICE, *IN_A_ROLL[:4]]
        elif key.strip() in ("damage", "heal") or "roll" in value:
            words += [*IN_A_ROLL, *AFTER_A_ROLL, *(DICE if key.strip() in ("damage", "heal") else ())]
        if source.random() < 0.1:
            lines[source.randrange(len(lines))] = source.choice(lines)
        elif source.random() < 0.3:
            lines[at] = f"{key}: {formula(source, words)}"
        else:
            lines[at] = f"{key}: ({value}) {source.choice('+-*/')} ({formula(source, words)})"
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled("mutated files")
def test_a_changed_game_that_still_loads_plays_without_a_bug(seed):
    source = random.Random(seed)
    playable = [game for _ in range(10) if (game := loaded(mutant(source)))]
    assert len(playable) >= 3
    for game in playable:
        exercise(game, source)
    text = playable[0].text
    assert games.load(erasing.apply(text, erasing.cuts(text, lambda place: True))).file.check == playable[0].file.check


@pytest.mark.parametrize("seed", SEEDS[::3], ids=lambda seed: seed["name"])
@pytest.mark.sampled("mutated files")
def test_a_real_game_with_other_effects_offers_and_events_plays_without_a_bug(seed):
    """scripts/fuzz_games.py does this for as long as it is asked to."""
    source = random.Random(0)
    changed = Mutant(seed, source)
    assert loaded(changed.text())
    for _ in range(2):
        changed.change(source)
    if game := loaded(changed.text()):
        exercise(game, source)


def renumbered(source):
    """A game whose numbers change in play, with any formulas in its effects, its bounds and its `down`."""
    text, stats = source.choice([(GRIT, ("Body", "Nerve", "Climb")), (STEPPED, ("Bash", "Sway", "Brawl"))])
    steady = ["0", "1", "-1", "7", "1000", "level", *stats[:2], f"max {stats[0]}"]
    changing = [*steady, *stats, f"max {stats[2]}", "Experience"]
    keys = [*stats, "Experience", *(["hp", "Drive"] if text is GRIT else [])]
    effects = [f'{key}: "{source.choice(["", "= "])}{formula(source, [*changing, *DICE])}"' for key in keys]
    twist = f"  Twist: {{self: {{{', '.join(effects[::2])}}}, target: {{{', '.join(effects[1::2])}}}}}\n"
    swaps = {
        "abilities:\n": f"abilities:\n{twist}",
        "Body = 0 or": f"({formula(source, changing, 1)}) < -1 or",
        "hp: 1d6": f"hp: ({formula(source, [*steady, *DICE], 1)})",
        "{start: 1d4}": f'{{start: "{formula(source, [*steady, *DICE], 1)}", min: "{formula(source, steady, 1)}"}}',
    }
    for was, now in swaps.items():
        text = text.replace(was, now)
    return text


@pytest.mark.sampled("mutated files")
def test_a_game_whose_numbers_change_plays_without_a_bug():
    source = random.Random(0)
    playable = [game for _ in range(16) if (game := loaded(renumbered(source)))]
    assert len(playable) >= 3
    for game in playable:
        exercise(game, source)


def reoffered(source):
    """A game with any dice under its offers, and any formulas in them."""
    plain = ["0", "1", "2", "-1", "7", "Grit", "Drive"]
    read = [*plain, "hits", "pool", "highest(pool)", "matches(pool)", "count(pool > {})"]
    dice = source.choice(["(trait)d3", "3d3kh2 + 1d2", "2d3!", "if(Grit > 2, 2d4, 1dF)", "3d4t3", "max(1d4, 1d3)"])
    change = source.choice(["", "= "]) + formula(source, [*read, "1d2"], 1)
    swaps = {
        "(trait + modifier)d6": f"{dice} + modifier",
        "pool > 1 and pool < 6": f'"pool < ({formula(source, read, 0)})", times: 2',
        "{hits: +1}": f'{{{source.choice(["hits", "pool"])}: "{change}"}}',
        "{damage: 1d4}": f'{{damage: "{formula(source, [*read, "(hits)d2"], 1)}"}}',
        "choose: 1": f"choose: hits + {formula(source, read, 0)}",
    }
    text = BRINK
    for was, now in swaps.items():
        text = text.replace(was, now)
    return text


@pytest.mark.sampled("mutated files")
def test_a_game_with_any_offers_plays_without_a_bug():
    source = random.Random(0)
    playable = [game for _ in range(8) if (game := loaded(reoffered(source)))]
    assert len(playable) >= 4
    for game in playable:
        exercise(game, source)


def repacked(source):
    """A game of things, with any formulas in what reads them and in the effects on them."""
    steady = ["0", "1", "-1", "7", "1000", "level", "Body", "total(slots)", "has(Fatigue)", "has(knack)", "lantern.oil"]
    words = [*steady, *DICE, "weapon.edge", "total(target.slots)", "has(target.Poisoned)", "target.armour.slots"]
    things = ["lantern", "spear", "Soldier", "Fatigue", "Drill", "aspect", "knack", "turnip"]

    def some():
        return ", ".join(f"({formula(source, words, 1)}) {name}" for name in source.sample(things, 2))

    worn = f'{source.choice(["weapon.edge", "lantern.oil"])}: "{source.choice(["", "= "])}{formula(source, words, 1)}"'
    twist = f'  Twist: {{self: {{give: "{some()}", {worn}}}, target: {{take: "{some()}"}}}}\n'
    swaps = {
        "abilities:\n": f"abilities:\n{twist}",
        "needs: has(Soldier)": f'needs: "{formula(source, steady, 1)}"',
        "bonus: level": f'bonus: "level + ({formula(source, steady, 1)})"',
        "hp: 6": f"hp: 6 + ({formula(source, steady[:7], 1)})",
    }
    text = PACK
    for was, now in swaps.items():
        text = text.replace(was, now, 1)
    return text


@pytest.mark.sampled("mutated files")
def test_a_game_of_things_plays_without_a_bug():
    source = random.Random(0)
    playable = [game for _ in range(12) if (game := loaded(repacked(source)))]
    assert len(playable) >= 3
    for game in playable:
        exercise(game, source)


def reshared(source):
    """A game with shared sheets, with any formulas on them and in the effects that reach them."""
    own = ["0", "1", "-1", "7", "1000", "Tier", "Heat", "max Heat"]
    words = ["0", "1", "-1", "1000", "Nerve", "Pull", "Crew.Heat", "Crew.max Coin", "Crew.Wanted", *DICE]
    crew, party = (f'"{source.choice(["", "= "])}{formula(source, words, 1)}"' for _ in range(2))
    twist = f"  Twist: {{Crew: {{Coin: {crew}, Tier: {crew}}}, party: {{Stress: {party}}}, draw: Weather}}\n"
    swaps = {
        "abilities:\n": f"abilities:\n{twist}",
        "Heat / 3": formula(source, own, 1),
        "4 * Tier": f"({formula(source, own[:6], 0)})",
    }
    text = (FILES / "heist.yaml").read_text("utf-8")
    for was, now in swaps.items():
        text = text.replace(was, now)
    return text


@pytest.mark.sampled("mutated files")
def test_a_game_with_shared_sheets_plays_without_a_bug():
    source = random.Random(0)
    playable = [game for _ in range(10) if (game := loaded(reshared(source)))]
    assert len(playable) >= 3
    for game in playable:
        exercise(game, source)
        actor, other = (character(game, source, who) for who in (1, 2))
        crew, oath = (other.but(id=who, sheet=game.plain.but(kind=kind)) for who, kind in ((3, "Crew"), (4, "Oath")))
        for ability in game.abilities.values():
            target = None if ability.on_self else source.choice([other, crew, oath])
            scene = Scene(actor=actor, other=target, players=(actor, other), shared=(crew,))
            play(game, scene, Intent(kind="use", ability=ability), source.randrange(1_000))


PIECES = st.sampled_from(
    [*"\n:-[]{},&*!|>'\"#\t“\\", "\n  ", ": ", "- ", "---\n", "? ", "\0", "name", "results", "when"]
)


@settings(max_examples=100)
@given(at=st.integers(0, len(EMBER)), cut=st.integers(0, 40), put=st.lists(PIECES | st.text(max_size=3), max_size=5))
def test_any_slip_gives_a_game_or_its_mistakes(at, cut, put):
    game = loaded(EMBER[:at] + "".join(put) + EMBER[at + cut :])
    assert game is None or games.load(game.text).digest == game.digest
