"""Abilities and conditions as a game or a GM defines them. Amounts are formulas over the sheet of whoever uses one."""

from typing import Annotated

from pydantic import Field

from rules import limits
from rules.text import listed
from rules.values import Frozen, Name, Note

Formula = Annotated[str, Field(max_length=limits.NOTE)]


class Bonus(Frozen):
    amount: Formula
    on: Name = "rolls"


class Condition(Frozen):
    name: Note
    bonus: Formula = ""
    on: Name = "rolls"
    """One of `modifiers.PURPOSES`, a trait, or a family of traits."""
    damage: Formula = ""
    """Lost at the end of each of the bearer's turns. Its dice are thrown once, when it is added."""
    skip: bool = False
    rounds: Formula = ""
    once: bool = False
    """Whether the next roll that it bears on uses it up, as with a feat that is invoked."""
    also: Annotated[tuple[Bonus, ...], Field(max_length=limits.BOOSTS - 1)] = ()

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return (Bonus(amount=self.bonus, on=self.on), *self.also) if self.bonus else self.also

    @property
    def summary(self) -> str:
        """What it does, in a few words. A plain label has none."""
        signed = [(f"+{each.amount}".replace("+-", "−"), each.on) for each in self.bonuses]
        parts = [f"{amount} on {on}" for amount, on in signed]
        parts += [f"{self.damage} damage a turn"] if self.damage else []
        parts += ["turns skipped"] if self.skip else []
        parts += ["for one roll"] if self.once else []
        parts += [f"for {self.rounds} round{'' if self.rounds == '1' else 's'}"] if self.rounds else []
        return ", ".join(parts)


class Ability(Frozen):
    """A spell, a technique or a potion. Its formulas may also use `targets`, the number that it is used on."""

    name: Note
    text: str = ""
    """One line that says what it does, in place of `summary`."""
    check: Name | None = None
    """A trait of the user's. With `against` it makes a contest."""
    against: Name | None = None
    """A trait of each target's. Alone, it is a saving throw."""
    difficulty: Name | None = None
    area: Name | None = None
    to_hit: bool = False
    """Whether it needs a roll to hit, as an attack does."""
    modifier: Formula = ""
    """To the user's roll."""
    save_modifier: Formula = ""
    damage: Formula = ""
    heal: Formula = ""
    condition: Condition | None = None
    cure: Name | None = None
    """A condition that it removes."""
    half: bool = False
    """Whether it deals half its damage where it fails."""
    uses: Annotated[int, Field(ge=1, le=limits.USES)] | None = None
    """Between rests."""
    cost: Note | None = None
    """A number and then a counter or an item: "2 Endurance", "1 arrow"."""
    item: bool = False
    """Whether it is a thing, which anyone who carries one can use up."""
    most_targets: Annotated[int, Field(ge=1, le=limits.TARGETS)] | None = None
    on_self: bool = False
    """Whether it works on its user alone."""
    personal: bool = False
    """Whether its name is a player's own text, which no headline may hold."""

    @property
    def hostile(self) -> bool:
        """Whether a target would sooner be spared it."""
        condition = self.condition or Condition(name=self.name)
        hinders = any(each.amount.lstrip().startswith(("-", "−")) for each in condition.bonuses)
        return bool(self.damage or self.against or self.to_hit or condition.damage or condition.skip or hinders)

    @property
    def summary(self) -> str:
        """What it does and what it takes, in a line."""
        if self.text:
            return self.text
        does = [f"{self.damage} damage"] if self.damage else []
        does += [f"heals {self.heal}"] if self.heal else []
        if self.condition:
            does.append(self.condition.name + (f" ({self.condition.summary})" if self.condition.summary else ""))
        does += [f"ends {self.cure}"] if self.cure else []
        saves = self.against and not self.check
        parts = [
            listed(does, "and"),
            self._trial,
            f"half damage {'on a save' if saves else 'where it fails'}" if self.half else "",
            f"{self.uses} a rest" if self.uses else "",
            f"costs {self.cost}" if self.cost else "",
            "used up" if self.item else "",
        ]
        return "; ".join(filter(None, parts)) or "the GM says what it does"

    @property
    def _trial(self) -> str:
        difficulty = f" (difficulty {self.difficulty})" if self.difficulty else ""
        if self.check and self.against:
            return f"{self.check} against {self.against}"
        if self.check:
            return f"needs a check on {self.check}{difficulty}"
        if self.against:
            return f"each target saves on {self.against}{difficulty}"
        return "needs a roll to hit" if self.to_hit else ""
