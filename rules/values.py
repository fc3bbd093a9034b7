"""The base of every stored value, and field types that hold a file to the same limits as a command."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules import limits
from rules.errors import Refusal
from rules.names import exact
from rules.text import clean, listed

_put = object.__setattr__


class Frozen(BaseModel):
    """An immutable value. Fields at their default are not stored, so a released default must never change."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. The values are checked when it is stored, not on every step of play."""
        if not changes.keys() <= self.__dict__.keys():
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        # What `model_copy` does, in a third of the time: an attack makes a dozen copies.
        copy = object.__new__(type(self))
        _put(copy, "__dict__", self.__dict__ | changes)
        _put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _put(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _put(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


class _Cleaned(dict[str, str]):
    """Texts as `clean` gives them. Sheets are read far more often than they change, and a few names fill them."""

    _MOST = 2048

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def __missing__(self, text: str) -> str:
        try:
            cleaned = clean(text, self._limit, "It")
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        if len(self) >= self._MOST:
            self.clear()
        if len(text) <= self._limit:
            self[text] = cleaned
        return cleaned


Name = Annotated[str, AfterValidator(_Cleaned(limits.NAME).__getitem__)]
Note = Annotated[str, AfterValidator(_Cleaned(limits.NOTE).__getitem__)]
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
