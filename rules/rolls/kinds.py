"""What every kind of effect stands on. `rules.rolls.effects` lists them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules import typed
from rules.abilities import Condition
from rules.effects.status import Counter
from rules.goods.things import Things
from rules.keys.mistakes import Path
from rules.modifiers import Terms
from rules.names import exact, fold
from rules.plans import Amount, Change
from rules.rolls import words
from rules.rolls.amounts import Amounts
from rules.rolls.checking import Checking, Scope
from rules.rolls.figures import Figures
from rules.rolls.speech import AS_WRITTEN, Speech, spoken_name

SIGN = re.compile("[-−–]")


@dataclass(frozen=True)
class Recipient:
    """The character whom some effects are for, as an action is planned."""

    figures: Figures
    amounts: Amounts
    prefix: str = ""
    """Goes before the label of each amount: "own "."""
    more_damage: Terms = field(default_factory=Terms)
    """What the actor's conditions add to damage."""
    follows_success: bool = False
    """Whether the effects are under an ability's `success` or `failure`."""

    @property
    def id(self) -> int:
        return self.figures.party.id

    def amount(self, label: str, what: str, text: str, more: Terms = Terms(), *, zero_told: bool = True) -> Amount:  # noqa: B008
        """`label` keys its dice, and so never changes. `what` is what a reply calls it."""
        heading = f"{what} {'to' if what.endswith('damage') else 'for'} {self.figures.party.tag}"
        named = self.prefix or self.amounts.whose or self.amounts.target
        amount = self.amounts.of(self.prefix + label, heading if named else what, text, more, zero_told=zero_told)
        return replace(amount, hidden=True) if self.figures.party.npc and self.amounts.gives_away(text) else amount


@dataclass(frozen=True)
class Meanings:
    """What an effect's names mean, for wording or judging it outside any action."""

    conditions: Mapping[str, Condition]
    counters: Mapping[str, Counter] = field(default_factory=dict)
    """As they start."""
    short: bool = False
    """As in `Ability.short`."""
    say: Speech = AS_WRITTEN
    things: Things = field(default_factory=Things)

    def listed(self, text: str) -> list[Condition]:
        """The conditions that an effect names. One that nobody has defined is a plain label."""
        found = []
        for name in [text] if self.short else typed.items(text):
            known = exact(name, self.conditions)
            found.append(self.conditions[known].but(name=known) if known else Condition(name=name))
        return found


class Kind(ABC):
    """One key of an effect. Each method takes the key and the text after it, as the file has them."""

    def formulas(self, text: str) -> list[str]:
        """The formulas in the text."""
        return [text]

    @abstractmethod
    def check(self, checking: Checking, path: Path, key: str, text: str, scope: Scope) -> None:
        """Note each mistake in a file's effect."""

    @abstractmethod
    def changes(self, to: Recipient, key: str, text: str) -> Iterator[Change]:
        """Plan it. Any refusal comes now, before the first die."""

    @abstractmethod
    def told(self, key: str, text: str, meanings: Meanings) -> str:
        """What it does, in a few words."""

    def harms(self, key: str, text: str, meanings: Meanings) -> bool:
        """Whether a target would sooner be spared it. The house rule `pvp` asks."""
        return False


class OfNumber(Kind):
    """An effect on the number that its key names. Its formula is a change, or after `=` a new value."""

    def formulas(self, text: str) -> list[str]:
        return [text.removeprefix("=").strip()]

    def check(self, checking: Checking, path: Path, key: str, text: str, scope: Scope) -> None:
        if formula := self.formulas(text)[0]:
            checking.formula(path, formula, scope)
        else:
            checking.fault(path, f"Put the new value after the sign, like “{key}: = 2”.")

    def told(self, key: str, text: str, meanings: Meanings) -> str:
        said = meanings.say(formula := self.formulas(text)[0])
        key = spoken_name(key)
        if text.startswith("="):
            return f"{key} set to {said}"
        read = meanings.say.read(formula)
        return (
            f"{key} {text}"
            if said == formula and not (read and read.names)
            else f"{key} changes by {said.removeprefix('+')}"
        )

    def harms(self, key: str, text: str, meanings: Meanings) -> bool:
        if text.startswith("="):  # Only a return to its maximum is surely no loss.
            return fold(self.formulas(text)[0]) != fold(f"{words.TARGET}max {key}")
        return bool(SIGN.search(text))
