"""The labelled terms that conditions, and the modifier that was typed, add to a sum."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.effects import Does, Effect
from rules.names import fold
from rules.plans import Assault
from rules.scene import Party, S
from rules.text import term

Purpose = Literal["checks", "attacks", "defence", "damage"]
"""Both sides of a contest count as making a check."""
PURPOSES = ("rolls", "checks", "attacks", "defence", "damage")
"""What a bonus can be on, besides a trait. "rolls" is checks and attacks."""


@dataclass(frozen=True)
class Terms:
    """Amounts with their labels. As text it goes on from a sum: " + 1 Blessed − 2 modifier"."""

    parts: tuple[tuple[int, str], ...] = ()

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.parts)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return iter(self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return "".join(term(*part) for part in self.parts)


def terms(party: Party[S], purpose: Purpose, *traits: str, typed: int = 0) -> Terms:
    """All that helps this character for a purpose, or hinders if negative. A check gives its `Ruleset.trait_names`."""
    parts = []
    if helping := (*party.status.conditions, *party.aids):
        fits = {
            purpose,
            *map(fold, traits),
            *(["rolls", fold(party.using)] if purpose in ("checks", "attacks") else []),
        }
        for condition in helping:
            if amount := sum(boost.amount for boost in condition.boosts if fold(boost.on) in fits):
                parts.append((amount, condition.name))
    return Terms((*parts, (typed, party.modifier_name)) if typed else tuple(parts))


def used_up(party: Party[S], counted: Terms) -> tuple[Effect, ...]:
    """The effects that use up those of a roll's conditions which last for one roll."""
    return tuple(Effect(who=party.id, does=Does.DRAW_ON, name=name) for _, name in counted)


def using_up_bonuses(assault: Assault, party: Party[S], purpose: Purpose, *skills: str) -> Assault:
    """An attack that also counted the bonuses on some skills, and so uses up any that last for one roll."""
    used = used_up(party, terms(party, purpose, *skills))
    return replace(assault, effects=(*assault.effects, *used)) if used else assault
