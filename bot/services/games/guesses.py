"""The menus with which a GM corrects a guess about what was renamed."""

import zlib
from collections.abc import Sequence
from itertools import chain, islice

from bot.services.core import views
from bot.services.core.presses import CorrectGuess
from bot.services.core.views import MAX_CHOICES, Choice, Menu
from rules.games.edits import Edit, Pair

_PROMPT = "Renamed, or new? Correct me"
_MAX_MENUS = 4
"""A message has five rows, and one is for its buttons."""


def _corrections(edit: Edit) -> dict[str, tuple[Pair, bool]]:
    """Each thing that a GM could say, by its value in a menu: a pair of names, and whether it is a rename."""
    answers = chain(((pair, False) for pair in edit.renames), ((pair, True) for pair in edit.other_pairs))
    return {str(zlib.crc32(repr(answer).encode())): answer for answer in islice(answers, _MAX_MENUS * MAX_CHOICES)}


def menus(edit: Edit, press: CorrectGuess) -> list[Menu]:
    choices = [
        Choice(f"{new} is {old}, renamed", value, f"Whoever has the {kind} {old} keeps it, as {new}")
        if renamed
        else Choice(f"{new} is new", value, f"It is not the {kind} {old}, which is gone")
        for value, ((kind, old, new), renamed) in _corrections(edit).items()
    ]
    return views.menus(_PROMPT, press, choices, MAX_CHOICES, later=_PROMPT)


def answers(edit: Edit, chosen: Sequence[str]) -> list[tuple[Pair, bool]]:
    corrections = _corrections(edit)
    return [corrections[value] for value in chosen if value in corrections]
