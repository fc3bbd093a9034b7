"""The commands that are used most, as calls through the referee. They suit any campaign from `worlds`."""

from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks import worlds
from benchmarks.measuring import table
from bot.services.campaigns import history
from bot.services.characters import faults, sheets
from bot.services.gm import undo
from bot.services.rolls import play, rerolls
from bot.services.suggestions import characters, log
from bot.services.suggestions.matching import by_name, offer
from tests.support.seats import ATTACK, Player, statements

HOT: dict[str, Callable[[Player], Awaitable[object]]] = {
    "`/check`": Player.check,
    "`/attack`": lambda player: player.but(named="Post").write(play.attack, ATTACK, "Post"),
    "`/reroll`": lambda player: player.write(rerolls.reroll),
    "`/gm undo`": lambda player: player.write(undo.undo, None),
    "`/gm award`": lambda player: player.but(named="Jack").write(faults.award, "Jack"),
    "`/sheet`": lambda player: player.read(sheets.sheet, None),
    "`/history`": lambda player: player.read(history.history),
    "`/history character`": lambda player: player.read(history.history, "Mira"),
    "`/gm log`": lambda player: player.read(history.gm_log),
    "Autocomplete of a target": lambda player: player.read(offer, by_name(characters.targets), "", {}),
    "Autocomplete of a roll": lambda player: player.read(offer, log.rolls, "", {}),
}


async def measure(folder: Path) -> str:
    alike: dict[tuple[int, int, int], list[str]] = {}
    async with worlds.seated(await worlds.build(folder / "statements.db", 1, 10 * worlds.SCENE)) as player:
        for name, command in HOT.items():
            with statements(player) as sent:
                await command(player)
            verbs = Counter(statement.split()[0] for statement, _ in sent)
            alike.setdefault((verbs["SELECT"], verbs["INSERT"], len(sent)), []).append(name)
    rows = [(", ".join(names), *counts) for counts, names in alike.items()]
    return table("SQL statements", ("", "Reads", "Writes", "In all, with BEGIN and COMMIT"), rows)
