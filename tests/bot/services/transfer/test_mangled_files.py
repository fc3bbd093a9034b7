"""Whatever is done to a campaign's file, it is refused, or else every command can cope with what it brought."""

import asyncio
import contextlib
import json
import random
from itertools import count

import pytest

from bot.model.facts.rolls import Called
from bot.services.campaigns import history, management
from bot.services.characters import sheets
from bot.services.core.presses import Block
from bot.services.fights import turns
from bot.services.gear import shop
from bot.services.gm import approvals, undo
from bot.services.rolls import calls, play, rerolls, secrets
from bot.services.taps import offers
from bot.services.transfer import exporting, importing
from bot.ui import render
from rules import Refusal
from tests.support.seats import ATTACK

ROUNDS = 10
ODD = [None, True, False, 0, 1, 2, 3, 7, 30, -1, 10**9, 2**40, 1.5, "", "x", "⟦2⟧", "⟪", "x" * 3000, [], [1], [[]], {}]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(inner)


def mangle(document, chance):
    """Change one value: drop it, make it odd, or give it what that field has somewhere else."""
    found = list(places(document))
    field = chance.choice(sorted({str(key) for _, key in found}))
    alike = [(holder, key) for holder, key in found if str(key) == field]
    (holder, key), (donor, at) = chance.choice(alike), chance.choice(alike)
    how = chance.choice(["drop", "odd", "swap"])
    if how == "drop":
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(chance.choice(ODD) if how == "odd" else donor[at]))


def press_on_a_request(table, number):
    is_call = isinstance(table.entry(number).fact, Called)
    return calls.answer(table, number) if is_call else approvals.answer(table, number, 1)


def uses(last_entry):
    yield from ((each,) for each in (management.show, history.history, history.gm_log, turns.status, shop.show))
    yield from ((sheets.sheet, name) for name in ("Jack", "Mira", "Ogre"))
    yield sheets.roster, 1
    for number in range(last_entry, 8, -1):
        yield secrets.reveal, number
        yield rerolls.reroll, str(number), "Jack"
        yield offers.block, Block(campaign=0, entry=number, revision=1, strike=1)
        yield calls.view, number
        yield press_on_a_request, number
    yield play.attack, ATTACK, "Ogre", "Mira"
    yield (turns.next_turn,)
    for number in range(last_entry + 6, 0, -1):
        yield undo.undo, str(number)
    yield (turns.status,)


async def attempt(player, use):
    with contextlib.suppress(Refusal):
        render.page(await player.write(*use))


@pytest.mark.parametrize("system", ["d6", "frayed"])
@pytest.mark.sampled
async def test_nothing_that_imports_makes_a_command_crash(player, format1, system):
    chance, servers, imported = random.Random(system), count(1), 0
    text = (format1 / f"{system}-campaign.json").read_bytes()
    for _ in range(ROUNDS):
        document, gm = json.loads(text), player.but(guild=next(servers))
        mangle(document, chance)
        try:
            await importing.import_campaign(gm.referee, gm.seat(), json.dumps(document).encode())
        except Refusal:
            continue
        imported += 1
        await asyncio.gather(*(attempt(gm, use) for use in uses(len(document.get("entries", ())))))
        ana = gm.but(member=int(json.loads(text)["characters"][0]["owner"]))
        await ana.erase()
        await exporting.export_campaign(gm.referee, gm.seat())
    assert 0 < imported < ROUNDS
