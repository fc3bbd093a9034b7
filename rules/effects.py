"""A character's status, and the effects that are the only way to change it.

An effect says what happened, never the resulting total. That lets an earlier effect be amended or voided, and
the later ones applied again on top.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce
from typing import Annotated, Literal, Self, assert_never

from pydantic import Field, model_validator

from rules import limits
from rules.values import Frozen

Hand = Literal["main", "off"]
HANDS: tuple[Hand, ...] = ("main", "off")
Points = Annotated[int, Field(ge=0, le=limits.HP)]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Status(Frozen):
    """What play does to a character, as against what their sheet says."""

    hp: Points
    max_hp: Annotated[int, Field(ge=1, le=limits.HP)]
    tokens: Annotated[int, Field(ge=0, le=limits.TOKENS)] = 0
    earned: Count = 0
    spent: Count = 0
    wound: Count = 0
    acted: bool = False
    touched: bool = False
    """Whether they have acted or been acted on. Until then HP follows the maximum."""
    used: tuple[Hand, ...] = ()
    given_up: tuple[Hand, ...] = ()
    """Hands that blocked, and sit out a turn."""
    owed: tuple[Hand, ...] = ()
    """Hands that blocked after acting in this turn, so that the turn they give up is the next one."""
    thrown: tuple[Hand, ...] = ()
    reloading: Annotated[int, Field(ge=0, le=10)] = 0
    """Turns that must end before the next shot."""
    free_strike_used: bool = False

    @model_validator(mode="after")
    def _within_maximum(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError("hp is more than max_hp")
        return self

    @classmethod
    def new(cls, max_hp: int) -> Self:
        return cls(hp=max_hp, max_hp=max_hp)

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def health(self) -> str:
        """HP as the word that players see for a foe."""
        if self.down:
            return "down"
        if self.hp == self.max_hp:
            return "unhurt"
        return "hurt" if 2 * self.hp > self.max_hp else "badly hurt"


class Does(StrEnum):
    ACT = "act"
    ACT_IN_FIGHT = "act in fight"
    TOUCH = "touch"
    DAMAGE = "damage"
    WOUND = "wound"
    HEAL = "heal"
    BIND = "bind"
    REST = "rest"
    SET_HP = "set hp"
    SET_MAX_HP = "set max hp"
    AWARD = "award"
    REVOKE = "revoke"
    SPEND = "spend"
    USE_HANDS = "use hands"
    BLOCK = "block"
    THROW = "throw"
    PICK_UP = "pick up"
    SHOOT = "shoot"
    FREE_STRIKE = "free strike"
    END_TURN = "end turn"
    JOIN_FIGHT = "join fight"
    LEAVE_FIGHT = "leave fight"
    END_FIGHT = "end fight"


class Effect(Frozen):
    who: int
    does: Does
    amount: Count = 0
    hands: tuple[Hand, ...] = ()


def apply(status: Status, effects: Iterable[Effect]) -> Status:
    """The status after these effects, in order. Tokens may leave their bounds; the caller must refuse that."""
    return reduce(_apply, effects, status)


def _apply(status: Status, effect: Effect) -> Status:
    amount, hands = effect.amount, effect.hands
    match effect.does:
        case Does.ACT:
            return status.but(acted=True, touched=True, given_up=(), owed=())
        case Does.ACT_IN_FIGHT:
            return status.but(acted=True, touched=True)
        case Does.TOUCH:
            return status.but(touched=True)
        case Does.DAMAGE:
            return _at(status, status.hp - amount)
        case Does.WOUND:
            return status if status.down else status.but(wound=max(status.wound, amount))
        case Does.HEAL:
            return _at(status, status.hp + amount).but(wound=0) if amount else status
        case Does.BIND:
            return status.but(wound=0)
        case Does.REST:
            rested = min(status.max_hp, status.hp + (status.max_hp + 1) // 2)
            return status.but(hp=rested, wound=0, thrown=(), given_up=(), owed=())
        case Does.SET_HP:
            return _at(status, amount)
        case Does.SET_MAX_HP:
            return status.but(max_hp=amount, hp=min(status.hp, amount) if status.touched else amount)
        case Does.AWARD:
            return status.but(tokens=status.tokens + amount, earned=status.earned + amount)
        case Does.REVOKE:
            return status.but(tokens=status.tokens - amount, earned=max(0, status.earned - amount))
        case Does.SPEND:
            return status.but(tokens=status.tokens - amount, spent=status.spent + amount)
        case Does.USE_HANDS:
            return status.but(used=_either(status.used, hands))
        case Does.BLOCK:
            owed = tuple(hand for hand in hands if hand in status.used)
            return status.but(given_up=_either(status.given_up, hands), owed=_either(status.owed, owed))
        case Does.THROW:
            return status.but(thrown=_either(status.thrown, hands))
        case Does.PICK_UP:
            return status.but(thrown=tuple(hand for hand in status.thrown if hand not in hands))
        case Does.SHOOT:
            return status.but(reloading=min(amount, 9) + 1)
        case Does.FREE_STRIKE:
            return status.but(free_strike_used=True)
        case Does.END_TURN:
            bled = _at(status, status.hp - status.wound) if status.wound else status
            return bled.but(used=(), given_up=status.owed, owed=(), reloading=max(0, status.reloading - 1))
        case Does.JOIN_FIGHT:
            return status.but(used=(), reloading=0, free_strike_used=False)
        case Does.LEAVE_FIGHT:
            return _out_of_fight(status)
        case Does.END_FIGHT:
            return _out_of_fight(status).but(wound=0, thrown=())
        case _:
            assert_never(effect.does)


def _at(status: Status, hp: int) -> Status:
    hp = max(0, min(status.max_hp, hp))
    return status.but(hp=hp, touched=True, wound=status.wound if hp else 0)


def _out_of_fight(status: Status) -> Status:
    return status.but(used=(), given_up=(), owed=(), reloading=0, free_strike_used=False)


def _either(held: tuple[Hand, ...], more: tuple[Hand, ...]) -> tuple[Hand, ...]:
    return tuple(hand for hand in HANDS if hand in held or hand in more)
