"""The commands that are used most, as calls through the referee. They suit any campaign from `worlds`."""

from collections.abc import Awaitable, Callable

from bot.services import amendments, faults, history, play, sheets, suggestions, undo
from tests.support.seats import ATTACK, Player

HOT: dict[str, Callable[[Player], Awaitable[object]]] = {
    "/check": Player.check,
    "/attack": lambda player: player.write(play.attack, ATTACK, "Post"),
    "/reroll": lambda player: player.write(amendments.reroll),
    "/gm undo": lambda player: player.write(undo.undo, None),
    "/gm award": lambda player: player.write(faults.award, "Jack"),
    "/sheet": lambda player: player.read(sheets.sheet, None),
    "/history": lambda player: player.read(history.history),
    "/history character": lambda player: player.read(history.history, "Mira"),
    "/gm log": lambda player: player.read(history.gm_log),
    "Autocomplete of a target": lambda player: player.read(suggestions.offer, suggestions.targets, "", {}),
    "Autocomplete of a roll": lambda player: player.read(suggestions.offer, suggestions.rolls, "", {}),
}
