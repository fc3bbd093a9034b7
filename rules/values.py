"""The base of every stored value, and field types that hold a file to the same limits as a command."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules import limits
from rules.errors import Refusal
from rules.names import exact
from rules.text import clean, listed, too_long

_PLAIN = re.compile(r"\w+(?: \w+)*", re.ASCII)
"""Text that `clean` would leave as it is."""
_MAX_PADDED = 20
"""Text of so many times its limit is refused even if it is mostly spaces, so that no cache holds it."""


class Frozen(BaseModel):
    """An immutable value. Fields at their default are not stored, so a released default must never change."""

    # Many models are seldom used, and each one that is built takes memory.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. The values are checked when it is stored, not on every step of play."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(unknown)}")
        return self.model_copy(update=changes)


def _cleaned(limit: int) -> AfterValidator:
    @lru_cache(maxsize=256)  # A crowd's sheets have thousands of names, and most are the same few.
    def validate(text: str) -> str:
        if len(text) <= limit and _PLAIN.fullmatch(text):
            return text
        if len(text) > limit * _MAX_PADDED:
            raise ValueError(too_long("It", limit, text))
        try:
            return clean(text, limit, "It")
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return AfterValidator(validate)


Name = Annotated[str, _cleaned(limits.NAME)]
Note = Annotated[str, _cleaned(limits.NOTE)]
Score = Annotated[int, Field(ge=0, le=limits.SCORE)]
Modifier = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]


def _spelled(typed: str, names: Sequence[str]) -> str:
    if typed in names:
        return typed
    if (name := exact(typed, names)) is None:
        raise ValueError(f"“{typed[:60]}” is not {listed(list(names))}")
    return name


def one_of(*names: str) -> AfterValidator:
    """For `Annotated[str, ...]`: one of these names, however it is typed."""
    return AfterValidator(lambda typed: _spelled(typed, names))


def all_of(*names: str) -> AfterValidator:
    """For `Annotated[dict[str, Score], ...]`: a score for each of these names, and put in this order."""

    def validate(scores: dict[str, int]) -> dict[str, int]:
        spelled = {_spelled(typed, names): score for typed, score in scores.items()}
        if missing := [name for name in names if name not in spelled]:
            raise ValueError(f"{listed(missing, 'and')} missing")
        if len(spelled) < len(scores):
            raise ValueError("a score is given twice")
        return {name: spelled[name] for name in names}

    return AfterValidator(validate)
