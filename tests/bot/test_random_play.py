"""Every command and button, at random, in every game. The `long` profile plays more seeds, starters and whole laps."""

import pytest

from rules import SYSTEMS
from rules.games import READY, STARTERS
from tests.support.effort import at_length, tries
from tests.support.evening import assert_imports_the_same
from tests.support.random_play import OF_A_GAME, STAPLES, RandomTable
from tests.support.stored import traces_in

UNLIKE = ("highest", "d20")
"""All game files run the same code, and these two differ the most: the first has no HP."""
SHARING = (("percentile", "frayed", "adnd"), UNLIKE)
"""In the suite, the games of each group share out the commands."""
OTHERS = [name for name in (*SYSTEMS, *READY, *(STARTERS if at_length() else UNLIKE)) if name != "d6"]


def lap(table, system):
    commands = sorted(table.commands)
    if system in READY and not at_length():
        return [*table.chance.sample(commands, 5), *OF_A_GAME]
    for group in SHARING:
        if system in group and not at_length():
            return [*commands[group.index(system) :: len(group)], *STAPLES]
    return [*commands, *STAPLES * 2]


@pytest.mark.parametrize("system", ["d6", *(pytest.param(name, marks=pytest.mark.sampled) for name in OTHERS)])
@pytest.mark.parametrize("seed", range(tries(1, 5)))
async def test_nothing_is_a_bug_the_export_imports_the_same_and_an_erased_member_is_gone(game, ana, system, seed):
    table = RandomTable(game, f"{system} {seed}")
    await table.gather(system)
    await table.play_a_lap(lap(table, system))
    await assert_imports_the_same(game, game.gm)

    assert "is erased" in await ana.press(await ana.privately("privacy erase"), "Confirm")
    assert traces_in(game.url, await game.snapshot(), ana.id) == []
    await assert_imports_the_same(game, game.gm)
