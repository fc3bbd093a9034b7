"""The amounts of one result's effects, each with a label of its own for its dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.modifiers import Terms
from rules.notation.operations import Operation
from rules.notation.operators import ADD, COMPARISON
from rules.notation.terms import Labelled, Name, Number
from rules.plans import Amount, Rolls
from rules.rolls import working
from rules.rolls.formula import Formula
from rules.rolls.throwing import Line, Throwing, reads_target
from rules.rolls.words import TARGET, WEAPON


@dataclass
class Amounts:
    """A label is part of its dice's key, so stored rolls replay only while labels stay as they are."""

    throwing: Throwing
    labels: set[str]
    """The labels that are in use."""
    shared: dict[str, Amount] | None = None
    """The amounts that all targets share, by label. None if nothing is to be shared."""
    result: str = ""
    """Targets may meet different results, whose shared dice need different labels."""
    target: str = ""
    """Where one step has several targets, it tells their own dice apart."""
    whose: str = ""
    """The same for each of the party."""
    offer: str = ""
    """Tells the dice of an offer that is taken from those of its result."""
    dice: int = field(default=0, init=False)
    """The most dice that the amounts can throw."""

    def of(self, label: str, heading: str, text: str, more: Terms = Terms(), *, zero_told: bool = True) -> Amount:  # noqa: B008
        throwing, setting = self.throwing, self.throwing.setting
        formula = throwing.formula(text)
        if more:
            bonus = Labelled(Number(more.total), more.parts[0][1] if len(more.parts) == 1 else "from conditions")
            formula = Formula.of(replace(formula.expression, term=Operation(ADD, (formula.expression.term, bonus))))
        if not (formula.names or formula.has_dice or more):
            return Amount.of(formula.expression.value())
        shared = None if reads_target(formula) or not formula.names.isdisjoint(throwing.named) else self.shared
        if shared is not None and self.result:
            label, heading = f"{label} ({self.result})", f"{heading} ({self.result})"
        elif shared is None and self.target:
            label = f"{label} v {self.target}"
        label = self.label(f"{label} for {self.whose}" if self.whose else label)
        if shared and label in shared and not self.result:
            return shared[label]
        thrower = setting.other.party if TARGET + WEAPON in formula.names else setting.actor
        line = replace(throwing.line(label, thrower.id, formula), heading=heading)
        self.dice += line.reach.dice
        # One number alone is told by its effect, and so is a condition that counts as 1 or 0.
        alone = isinstance(formula.expression.term, Name) or _is_test(formula)
        amount = self._amount(line, told=line.has_dice or not alone, zero_told=zero_told or line.has_dice)
        return amount if shared is None else shared.setdefault(label, replace(amount, shared=True))

    def gives_away(self, text: str) -> bool:
        """Whether an amount reads a hidden number itself. What a roll came to is an outcome, which players see."""
        throwing, formula = self.throwing, self.throwing.formula(text)
        read = formula.names - throwing.named.keys()
        return not _is_test(formula) and any(throwing.setting[name].hidden for name in read)

    def label(self, wanted: str) -> str:
        """One that is not taken, which it then is."""
        wanted = f"{wanted} ({self.offer})" if self.offer else wanted
        while wanted in self.labels:
            wanted = f"more {wanted}"
        self.labels.add(wanted)
        return wanted

    def _amount(self, line: Line, *, told: bool, zero_told: bool) -> Amount:
        throwing = self.throwing

        def value(rolls: Rolls) -> int:
            return rolls[line.label].total if line.has_dice else line.value(throwing.falls(rolls))

        def explains(rolls: Rolls) -> bool:
            """Its effect tells the total. Whether a hidden amount has a line must not depend on its numbers."""
            return line.has_dice or line.hidden or working.explains(line.given(throwing.falls(rolls)))

        def tell(rolls: Rolls) -> Sequence[str]:
            worth_telling = told and (zero_told or value(rolls)) and explains(rolls)
            return [throwing.told(line, throwing.falls(rolls), rolls, optional=True)] if worth_telling else ()

        return Amount(value, throwing.call(line), tell)


def _is_test(formula: Formula) -> bool:
    term = formula.expression.term
    return isinstance(term, Operation) and term.operator.binding <= COMPARISON
