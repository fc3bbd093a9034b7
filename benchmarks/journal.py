"""A journal that has every page that it can, each of them full, beside an ordinary attack."""

import random
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

from benchmarks import worlds
from benchmarks.hosts import hosted
from benchmarks.measuring import interleaved, ms, table
from bot.model.definitions.journal import MAX_PAGE, JournalPage, SecretPage
from bot.services.journal import writing

_VOCABULARY = 10_000


async def measure(folder: Path, share: float, rounds: int) -> str:
    """`share` is how much of the limit on pages to fill. The words are made up, and as unevenly used as real ones."""
    chance = random.Random(1)
    words = ["".join(chance.choices(ascii_lowercase, k=2 + chance.randint(0, 7))) for _ in range(_VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))
    url = await worlds.build(folder / "journal.db", 1, worlds.SCENE)
    async with worlds.seated(url) as player:
        for kind in (JournalPage, SecretPage):
            for number in range(round(kind.most * share)):
                text = " ".join(chance.choices(words, cum_weights=weights, k=1_000))[:MAX_PAGE]
                await player.write(writing.add, f"{kind.KIND} {number}", text, kind is SecretPage)
    asked = {
        "A word that is on every page": words[0],
        "A rarer word": words[200],
        "A word that is on none": "unwritten",
        "A page by its name": "journal page 1",
    }
    async with hosted(folder, 1, url) as host:

        async def look_up(name: str) -> None:
            await (await replace(next(host.players), manager=True).send("note", name=name)).finished()

        searches = (partial(look_up, name) for name in asked.values())
        attack, *times = await interleaved(rounds, partial(host.command, "attack", target="Post"), *searches)
    timed = zip(("`/attack`", *asked), (attack, *times), strict=True)
    rows = [(name, ms(time), f"{time / attack:.1f}") for name, time in timed]
    return table("Searching a full journal", ("", "It takes", "Ratio"), rows)
