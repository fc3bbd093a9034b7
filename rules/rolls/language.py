"""The names that formulas can use in one game, or in one use of an ability, and the formulas as read with them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from rules import notation
from rules.abilities.question import Ask
from rules.abilities.sheet_kind import PLAIN_CLOCK, SheetKind
from rules.errors import Refusal
from rules.goods import queries
from rules.goods.things import Things
from rules.names import exact
from rules.notation import Expression
from rules.notation.operations import Operation
from rules.notation.operators import COMPARISON
from rules.notation.terms import Name, Number, Term
from rules.rolls import words
from rules.rolls.formula import Formula
from rules.tables import RollTable


@dataclass(eq=False)
class Language:
    numbers: Sequence[str]
    """The names of a character's numbers."""
    counters: Collection[str] = ()
    """Those of the numbers that are counters."""
    difficulties: Mapping[str, int] = field(default_factory=dict)
    gear_size: int = 0
    """The most terms that a weapon or an armour can stand for."""
    typed: bool = False
    """Whether formulas are read as `/roll` reads dice, where a name may be cut short and a note may follow."""
    scores: Collection[str] = ()
    """Those of the numbers that an effect can hurt."""
    maxima: Collection[str] = ()
    """Those of the numbers that are maximums, which an effect can change."""
    coin: str | None = None
    """The number that is the purse."""
    coins: Mapping[str, int] = field(default_factory=dict)
    """The coins that an effect can give and take, each with its worth in the smallest."""
    things: Things = field(default_factory=Things)
    sheets: Mapping[str, SheetKind] = field(default_factory=dict)
    tables: Mapping[str, RollTable] = field(default_factory=dict)
    _read: dict[object, Formula] = field(default_factory=dict, init=False)

    @cached_property
    def reserved(self) -> tuple[str, ...]:
        """The names that no roll may take."""
        return (*self.numbers, *words.OF_A_ROLL, *(words.TARGET + name for name in self.numbers))

    @cached_property
    def changeable(self) -> tuple[str, ...]:
        """The numbers that an effect's key can name. Such a name wins over any kind of effect that is not reserved."""
        return (*self.counters, *self.scores)

    @cached_property
    def of_sheets(self) -> tuple[str, ...]:
        """What can be read of a target that is a shared sheet or a clock. Any other name wins over one of these."""
        kinds = (*self.sheets.values(), PLAIN_CLOCK)
        return tuple(dict.fromkeys(words.TARGET + name for kind in kinds for name in kind.numbers))

    @cached_property
    def changeable_on_sheets(self) -> tuple[str, ...]:
        return tuple(name for kind in (*self.sheets.values(), PLAIN_CLOCK) for name in kind.changeable)

    @cached_property
    def lasting(self) -> tuple[str, ...]:
        """The further keys of an effect, which change the sheet itself."""
        return (*self.maxima, *filter(None, [self.coin]))

    def formula(self, text: str, rolls: tuple[str, ...] = (), ask: Ask | None = None) -> Formula:
        """`rolls` are the named rolls that it may read, and `ask` the questions."""
        ask = ask or {}
        key = (text, rolls, *((name, question.kind, *question.named.items()) for name, question in ask.items()))
        if key not in self._read:
            names = (*self.reserved, *words.UNRESERVED, *self.of_sheets)
            tests = (test for test in (words.TRAIT_IS, words.AGAINST_IS) if test in text.lower())
            names += tuple(test + name for test in tests for name in self.numbers)
            if self.typed and not rolls:
                expression = amount(notation.parse(text, self.numbers, in_full=names), text)
            else:
                of_things = partial(queries.spelled, self.things, holders=[name for name in ask if ask[name].kind])
                expression = notation.formula(text, (*ask, *names, *_compared_answers(text, ask)), rolls, of_things)
            if ask:
                expression = replace(expression, term=expression.term.rewritten(partial(_answer_as_number, ask)))
            self._read[key] = Formula.of(expression)
        return self._read[key]

    def size_of(self, formula: Formula) -> int:
        """In terms, with the largest weapon or armour in place of each mention of one."""
        gear = sum(name in words.EITHERS_ARMS for name in formula.summed)
        return formula.size + gear * self.gear_size


def _compared_answers(text: str, ask: Ask) -> list[str]:
    """An answer is a name only after a comparison, so that one such as "d6" or "no" changes no other formula."""
    answers = (answer for question in ask.values() for answer in question.named)
    return [answer for answer in answers if re.search(rf"[=<>≠≤≥] ?{re.escape(answer)}", text, re.IGNORECASE)]


def _answer_as_number(ask: Ask, term: Term) -> Term:
    """`stakes = dire` becomes `stakes = 2`."""
    match term:
        case Operation(operands=(Name() as asked, Name() as other)) if term.operator.binding == COMPARISON:
            named = ask[asked.name].named if asked.name in ask else {}
            if answer := exact(other.name, named):
                if list(named.values()).count(named[answer]) > 1:
                    raise Refusal(f"Another answer has the same number as {answer}, so this can't tell them apart.")
                return Operation(term.operator, (asked, Number(named[answer])))
    return term


def amount(expression: Expression, text: str) -> Expression:
    """Refuse typed dice that are several rolls, or that succeed or fail."""
    if len(expression.rolls) > 1 or expression.target:
        raise Refusal(f"“{text[:60]}” is not one amount. Give a number, or one roll like 2d6+1.")
    return expression
