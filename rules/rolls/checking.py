"""Checking a file's formulas for what its shape can't show: unknown names, names out of place, and limits."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from rules import limits
from rules.abilities import Condition
from rules.abilities.question import Ask
from rules.errors import Refusal
from rules.goods import queries
from rules.goods.queries import HAS
from rules.keys import habits
from rules.keys.mistakes import Path, quoted, slip_for, unknown
from rules.names import exact, fold, resembles
from rules.notation import Expression, Reach
from rules.notation.vocabulary import UnknownName
from rules.rolls import words
from rules.rolls.formula import MAX_IN_A_FORMULA, Formula
from rules.rolls.language import Language
from rules.text import listed

_TRIED = (Reach(1, 6, 1, (1, 6)), *(Reach(number, number, 1, (1, 6)) for number in (0, 1, 10, 100, limits.SCORE)))
"""Values for a formula's names. If it is wrong with each of these, no score will put it right."""
_NOT_HERE = {
    words.TRAIT: "Say which stat or skill it stands for, with a line such as “trait: {stat}”, or use that one's name.",
    words.AGAINST: "Say which of the target's it stands for, with a line such as “against: {stat}”.",
    words.DIFFICULTY: "Add difficulties to the game, with one called normal.",
    words.TARGETS: "It has a value only in an ability.",
}


@dataclass(frozen=True)
class Scope:
    """What a formula in one place of a file may use."""

    names: Collection[str]
    rolls: tuple[str, ...] = ()
    """All the named rolls of the roll that it is in, including those that come after it."""
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    ask: Ask = field(default_factory=dict)


@dataclass
class Checking:
    """Notes each mistake in a file, and goes on to find the rest."""

    fault: Callable[[Path, str], None]
    language: Language
    own: frozenset[str]
    """The names of a character's numbers that have a value in this game."""
    stats: Sequence[str]
    traits: Sequence[str]
    """The stats, skills and values."""
    stored: bool = False
    """Whether the file has been played. Checks that are newer than a release must then pass it by."""
    size: int = 0
    """The terms in the formulas that were checked since `require_size` was last called."""
    read: set[str] = field(default_factory=set)
    """The things' numbers that the formulas checked so far use."""

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Turns a refusal into a mistake at this place in the file."""
        try:
            yield
        except Refusal as refusal:
            self.fault(path, str(refusal))

    def formula(self, path: Path, text: str, scope: Scope, *, no_dice: str = "") -> Formula | None:
        """The formula, unless it has a mistake. `no_dice`, if given, is why it may have none."""
        with self.at(*path):
            try:
                formula = self.language.formula(text, scope.rolls, scope.ask)
            except Refusal as error:
                name = error.name if isinstance(error, UnknownName) else ""
                if advice := habits.rewording(text, tuple(self.stats), name):
                    raise Refusal(advice) from None
                if not name:
                    raise
                raise Refusal(f"Nothing is called {quoted(name)}. {self._instead(name, scope.names)}") from None
            for name in sorted({self._standing_on(name, scope) for name in formula.names}.difference(scope.names)):
                raise Refusal(f"{quoted(name)} can't be used here. {self._why_not(name, scope)}".strip())
            if no_dice and formula.has_dice:
                raise Refusal(f"This can't have dice. {no_dice}")
            size = self.language.size_of(formula)
            limits.at_most(size, MAX_IN_A_FORMULA, "numbers, names and signs in a formula")
            _require_sound(formula.expression)
            habits.require_as_meant(formula.expression)
            if not self.stored:
                chosen = {words.TRAIT, words.AGAINST, *(name for name, asked in scope.ask.items() if asked.traits)}
                habits.require_no_trait_compared(formula.expression, chosen, self.traits)
            self.size += size
            return formula
        return None

    def _standing_on(self, name: str, scope: Scope) -> str:
        """For a name that reads things or the trait, a plain name that has a value in just the same places."""
        things, own = self.language.things, name.removeprefix(words.TARGET)
        if name.startswith((words.TRAIT_IS, words.AGAINST_IS)) and name not in scope.names:
            return name.split()[0]
        if name in scope.names or not (query := queries.read(things, own)):
            return name
        if query.is_call and query.of == HAS:
            known = (*things.listed, *things.priced, *things.conditions, *things.kinds)
            if query.name not in known and self.is_slip(query.name, known):
                raise Refusal(unknown("thing or condition", query.name, known))
        else:
            self.read.add(query.name)
        plain = name.removesuffix(own) + (query.of if query.of in (words.WEAPON, *scope.ask) else self.stats[0])
        return plain if plain in scope.names else name

    def require_size(self, path: Path, limit: int, what: str) -> None:
        with self.at(*path):
            limits.at_most(self.size, limit, f"numbers, names and signs in the formulas of {what}")
        self.size = 0

    def trait(self, path: Path, name: str | None, others: Iterable[str] = ()) -> None:
        if name and not exact(name, known := (*others, *self.traits)):
            self.fault(path, unknown("stat or skill", name, known))

    def plain_name(self, path: Path, name: str) -> bool:
        """Whether a formula could use this as a name. If not, that is a mistake."""
        plain = name[0].isalpha() and not any(sign in name for sign in ".,;:={}[]")
        if not plain:
            self.fault(path, f"Start {quoted(name)} with a letter, and leave out punctuation.")
        return plain

    def in_order(
        self, uses: Mapping[str, Iterable[str]], verb: str, path_of: Callable[[str], Path]
    ) -> list[str] | None:
        """The names, each after those that it uses. None if they go round in a circle, which is a mistake."""
        try:
            return list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
            self.fault(path_of(circle[0]), f"This goes round in a circle: {f' {verb} '.join(circle[:8])}.")
            return None

    def is_slip(self, typed: str, names: Collection[str]) -> bool:
        """Whether a name that could be a plain thing or a plain label was more likely meant as one of these."""
        return resembles(typed, names) or (not self.stored and habits.is_mistyped(typed, names))

    def _instead(self, typed: str, allowed: Collection[str]) -> str:
        if fold(typed) in ("stat", "score", "skill", "attribute") and words.TRAIT in allowed:
            return f"The score being tested is called {words.TRAIT}."
        if fold(typed) in ("foe", "npc", "pc", "player"):
            return "A formula can't tell who plays a character. An event can have a line such as “for: players”."
        begun = (name for name in sorted(allowed) if len(typed) > 2 and fold(name).startswith(fold(typed)))
        if meant := next(begun, None) or slip_for(typed, sorted(allowed)):
            return f"Did you mean {meant}?"
        if self.stats[0] not in allowed:
            return "This can have only dice and numbers."
        return (
            f"The stats are {listed(list(self.stats), 'and')}."
            if self.stats[1:]
            else f"The one stat is {self.stats[0]}."
        )

    def _why_not(self, name: str, scope: Scope) -> str:
        own = name.removeprefix(words.TARGET)
        if name in scope.rolls:
            return "A roll can use only those above it."
        if own in (words.HP, words.MAX_HP) and own not in self.own:
            return "This game has no hp."
        if words.MODIFIER not in scope.names:
            return "It has a value only in a roll."
        if words.TARGET + self.stats[0] not in scope.names and (own != name or name == words.AGAINST):
            return "A check has no target."
        return _NOT_HERE.get(name, "").format(stat=self.stats[0])


def _require_sound(formula: Expression) -> None:
    """Refuse what would be wrong whatever the scores, such as dividing by 0 or throwing too many dice."""
    refusals = []
    for reach in _TRIED:
        try:
            formula.reach(dict.fromkeys(formula.names, reach))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]
