"""What every feature of a game file stands on: the keys that name a game, and the numbers on a sheet.

A feature is one module with a `Keys` section and a `Feature` class. `GameFile` inherits every section, and `Game` every
class. A feature that overrides one of the hooks below calls `super()`, so that the others have their turn.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from rules import limits
from rules.definitions import Definitions, Listing
from rules.effects.status import Counter, Status
from rules.errors import Refusal
from rules.games.sheet import GameSheet
from rules.games.starting_dice import middling
from rules.goods import queries
from rules.goods.queries import Query
from rules.keys.mistakes import Path
from rules.keys.shapes import Line, Named, Paragraph, split, up_to, whole
from rules.names import fold
from rules.notation import Expression
from rules.rolls import words
from rules.rolls.checking import Checking
from rules.rolls.figures import Figures
from rules.rolls.language import Language
from rules.rolls.speech import Speech
from rules.rulebook import Chart
from rules.ruleset import Ruleset
from rules.scene import Party
from rules.sheet import Item

FORMAT = 1
MAX_TOPICS = 20
RECALCULATED = "It is worked out again whenever it is needed."

Told = tuple[str, Iterable[Chart | str]]
"""A topic of `/rules`, with charts and sentences for it. An empty sentence is left out."""


class Keys(Listing):
    format: Annotated[int, whole(1, 1_000)] = FORMAT
    """The version of this format."""
    extends: Line | None = None
    """Another game, such as d6, to which this file adds. It then needs no other key."""
    credit: Line | None = None
    """Whose game it is."""
    rules: Named[Annotated[tuple[Paragraph, ...], Field(min_length=1), split("\n", str)]] = up_to(MAX_TOPICS)
    """Topics of free text, for /rules."""


class SheetFormula(NamedTuple):
    """A formula that is worked out from one character."""

    number: str
    """The name of the number that it defines, if it defines one."""
    path: Path
    text: str | None
    steady: bool = True
    """Whether it must follow from the sheet alone, and so can't use HP or a counter."""
    shares: bool = False
    """Whether it can read a shared sheet all the same."""
    no_dice: str = RECALCULATED
    """Why it can't have dice, if it can't."""
    once: bool = False
    """Whether its dice are thrown when a character is made. `GameFigures.started` then gives its value."""


class Feature(Ruleset[GameSheet]):
    sheet_type = GameSheet
    names_modifiers = True
    file: Keys
    language: Language
    definitions: Definitions
    dice_scores: Collection[str]
    """The numbers that are sizes of dice."""

    def number_names(self) -> Iterator[str]:
        """The numbers of a character's that formulas can name."""
        return iter(())

    def changing_names(self) -> Iterator[str]:
        """Those of the numbers that change in play."""
        return iter(())

    def bounded_names(self) -> Iterator[str]:
        """Those of the numbers that have a maximum, which a formula reads as `max Body`."""
        return iter(())

    def added(self, figures: "GameFigures", name: str) -> int:
        """What the things that a character holds add to a stat, a skill, a value, `max hp` or a counter's maximum."""
        return 0

    def sheet_formulas(self) -> Iterator[SheetFormula]:
        return iter(())

    def work_out(self, figures: "GameFigures", name: str) -> int:
        """One of the numbers, or a refusal."""
        raise Refusal(f"{self.title} has no number called {name}.")

    def gear(self, figures: "GameFigures", name: str, weapon: Item | None) -> tuple[str, str] | None:
        """The formula and the label of a name that stands for gear."""
        return None

    def counter(self, figures: "GameFigures", name: str) -> Counter | None:
        return None

    def fitted(self, sheet: GameSheet) -> GameSheet:
        """The sheet as this version of the game has it."""
        return sheet

    def check_keys(self, checking: Checking) -> None:
        """Note the mistakes in this feature's keys. Any other key may be wrong too."""

    def check_play(self, checking: Checking) -> None:
        """Note what is well written, and yet can't be what was meant. It is called only for a file with no mistakes."""

    def told(self) -> Iterator[Told]:
        """What `/rules` says of this feature."""
        return iter(())

    @cached_property
    def say(self) -> Speech:
        """Returns a formula as `told` should have it: in words, with the formula itself behind a button."""
        return Speech(self.language, keeps_formulas=True)

    @cached_property
    def own_names(self) -> dict[str, None]:
        """`number_names`, in order and quick to search."""
        return dict.fromkeys((*self.number_names(), *self.maxima))

    @cached_property
    def query(self) -> Callable[[str], Query | None]:
        """What a name reads of a sheet's things, if anything. It is cached, as a long formula has little else."""
        return cache(lambda name: None if name in self.own_names else queries.read(self.armoury.things, name))

    @cached_property
    def needs(self) -> dict[str, set[str]]:
        """The numbers that have formulas, in the file's order, each with the names that its formulas read."""
        found: dict[str, set[str]] = {}
        for entry in self.sheet_formulas():
            if entry.number and entry.text:
                found.setdefault(entry.number, set()).update(self.language.formula(entry.text).names)
        return found

    @cached_property
    def maxima(self) -> dict[str, str]:
        """Each name such as `max Body`, with the number that it bounds. A file's own name wins over one of these."""
        taken = set(map(fold, self.number_names()))
        return {maximum(name): name for name in self.bounded_names() if fold(maximum(name)) not in taken}

    @cached_property
    def changing(self) -> frozenset[str]:
        """The numbers that change in play, and those that follow from them."""
        return self._following(self.changing_names())

    @cached_property
    def private(self) -> frozenset[str]:
        """The numbers of a foe's that players never see."""
        maxima = (name for name, bounded in self.maxima.items() if bounded in self.changing)
        return self._following((words.MAX_HP, *maxima, *self.changing))

    def _following(self, names: Iterable[str]) -> frozenset[str]:
        found = set(names)
        while more := {number for number, used in self.needs.items() if not found.isdisjoint(used)} - found:
            found |= more
        return frozenset(found)

    def figures(self, party: Party[GameSheet]) -> "GameFigures":
        figures = GameFigures(self, party.sheet, party.status, party.common)
        figures.party = party
        return figures


class GameFigures(Figures):
    """Each number is worked out when it is first asked for. Without a status, the character counts as fresh."""

    def __init__(
        self, game: Feature, sheet: GameSheet, status: Status | None = None, common: Mapping[str, int] | None = None
    ) -> None:
        """`common` is as in `Party`, or None if the campaign is not at hand."""
        self._game, self.sheet, self.status, self.common = game, game.fitted(sheet), status, common
        self.things = game.armoury.things
        self._known: dict[str, int] = {}
        self._counters: dict[str, Counter | None] = {}

    @property
    def unhurt(self) -> "GameFigures":
        """With no score hurt and no condition. Maximums and starts follow from these, and so stay as they are."""
        return self._unhurt or self

    @cached_property
    def _unhurt(self) -> "GameFigures | None":
        if not (
            self.status and (self.status.conditions or any(counter.score for counter in self.status.counters.values()))
        ):
            return None
        rest = {name: counter for name, counter in self.status.counters.items() if not counter.score}
        return GameFigures(self._game, self.sheet, self.status.but(counters=rest, conditions=()), self.common)

    def stored(self, name: str) -> Counter | None:
        """What play has done to a counter or a score."""
        return self.status.counters.get(name) if self.status else None

    @property
    def names(self) -> Collection[str]:
        return self._game.own_names.keys()

    def __getitem__(self, name: str) -> int:
        if name not in self._known:
            query = self._game.query(name)
            self._known[name] = (
                queries.answer(self.things, query, self.sheet, self.status)
                if query
                else self._game.work_out(self, name)
            )
        return self._known[name]

    def get(self, name: str) -> int | None:
        """None if it can't be worked out, for whatever must stay readable all the same."""
        try:
            return self[name]
        except Refusal:
            return None

    def value(self, text: str) -> int:
        """The value of a formula with no dice."""
        formula = self._game.language.formula(text)
        value = formula.expression.value({name: self[name] for name in formula.names})
        return limits.within(value, -limits.COUNT, limits.COUNT, f"The value of {text}")

    def dice(self, text: str) -> Expression:
        """A formula with this character's numbers in it, ready to throw."""
        formula = self._game.language.formula(text)
        return formula.expression.bind({name: self[name] for name in formula.names})

    def started(self, name: str, text: str) -> int:
        """The value of a number's formula, with any dice as they fell when the character was made."""
        if not self._game.language.formula(text).has_dice:
            return self.unhurt.value(text)
        value = middling(self.unhurt.dice(text)) + self.sheet.thrown.get(name, 0)
        return limits.within(value, -limits.COUNT, limits.COUNT, f"The value of {text}")

    def counter(self, name: str) -> Counter | None:
        if name not in self._counters:
            self._counters[name] = self._game.counter(self, name)
        return self._counters[name]

    def is_die(self, name: str) -> bool:
        return name in self._game.dice_scores

    def is_private(self, name: str) -> bool:
        return name in self._game.private

    def meaning(self, name: str, weapon: Item | None = None) -> tuple[int | Expression, str]:
        if not (gear := self._game.gear(self, name, weapon)):
            return self[name], name
        text, label = gear
        return self.dice(text) if self._game.language.formula(text).has_dice else self.value(text), label


def maximum(name: str) -> str:
    return f"max {name}"


def chart(title: str, columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Chart | str:
    """A part of `Told`, which is empty if there are no rows."""
    return Chart("W", title, columns, found) if (found := tuple(rows)) else ""
