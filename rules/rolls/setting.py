"""What the names in a formula stand for in one action: who is in it, what they hold, and what they are testing."""

from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules import limits, typed
from rules.abilities import Condition
from rules.abilities.question import Ask
from rules.errors import Refusal
from rules.goods import queries
from rules.goods.queries import Query
from rules.modifiers import Terms
from rules.names import exact, fold, pick, same
from rules.notation import Expression
from rules.notation.terms import Labelled, Number, Term
from rules.nouns import after_one
from rules.rolls import shared
from rules.rolls.figures import Figures
from rules.rolls.formula import Formula
from rules.rolls.language import Language
from rules.rolls.words import (
    AGAINST,
    AGAINST_IS,
    DIFFICULTY,
    HP,
    MAX_HP,
    MODIFIER,
    NORMAL,
    TARGET,
    TARGETS,
    TRAIT,
    TRAIT_IS,
    WEAPON,
)
from rules.scene import Party, Scene
from rules.sheet import Item

_SPELLED = {HP: "HP", MAX_HP: "maximum HP"}


class Meaning(NamedTuple):
    """What one name stands for."""

    value: int | Expression
    """An expression only for gear that has dice."""
    label: str
    hidden: bool = False
    """Whether it is a number that players may not see."""
    die: bool = False
    counts: bool = False
    """Whether its label says what it counts, as "bonds" does, and is no proper name."""

    @property
    def labelled(self) -> Term:
        if not isinstance(self.value, int):
            return Labelled(self.value.term, self.label)
        return Labelled(Number(self.value), after_one(self.label) if self.counts and self.value == 1 else self.label)


class Answer(NamedTuple):
    """To one question of a roll."""

    name: str
    value: int
    label: str
    """How a card tells it. It is empty for an answer such as 0 or none."""
    trait: str | None = None
    """The actor's number that it stands for, in place of `value`."""
    item: Item | None = None

    @property
    def is_amount(self) -> bool:
        return self.name == str(self.value)


class Around(NamedTuple):
    """Where to find those whom an action reaches besides its actor and its target."""

    scene: Scene[Any]
    figures: Callable[[Party[Any]], Figures]


@dataclass
class Setting:
    language: Language
    ours: Figures
    """The actor's numbers."""
    theirs: Figures | None = None
    """The target's numbers."""
    trait: str | None = None
    against: str | None = None
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    """What the names of conditions mean. Any other is a plain label."""
    difficulty: str | None = None
    """As it was typed."""
    modifiers: Terms = field(default_factory=Terms)
    weapon: Item | None = None
    """The actor's, if it is not the one in hand."""
    by_gm: bool = False
    targets: int = 1
    ask: Ask = field(default_factory=dict)
    answers: Mapping[str, Answer] = field(default_factory=dict)
    around: Around | None = None
    _known: dict[str, Meaning] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.ours = shared.seen(self.language.sheets, self.ours)
        self.theirs = self.theirs and shared.seen(self.language.sheets, self.theirs)
        self.trait = self.answers[TRAIT].trait if TRAIT in self.answers else self.trait
        self.against = self.answers[AGAINST].trait if AGAINST in self.answers else self.against

    def __getitem__(self, name: str) -> Meaning:
        if name not in self._known:
            self._known[name] = self._meaning(name)
        return self._known[name]

    @property
    def actor(self) -> Party[Any]:
        return self.ours.party

    @property
    def other(self) -> Figures:
        if self.theirs is None:
            raise Refusal("That roll needs a target. Name one.")
        return self.theirs

    @property
    def holders(self) -> list[str]:
        """The questions that ask for a thing."""
        return [name for name, question in self.ask.items() if question.kind]

    def copy(self, figures: Figures, holder: str) -> Item | None:
        """The copy that a name such as weapon, lantern or an asked-for tool stands for."""
        if holder in self.answers:
            item = self.answers[holder].item
            return item and self.language.things.copies(self.actor.sheet, item.name)[0]
        if holder == WEAPON and self.weapon and figures is self.ours:
            return self.weapon
        return queries.copy(self.language.things, figures.party.sheet, holder)

    def bound(self, formula: Formula, rolls: Container[str] = ()) -> Expression:
        """With a labelled value in place of each name, but for those of rolls."""
        return formula.filled({name: self[name].labelled for name in formula.names if name not in rolls})

    def hides(self, formula: Formula) -> bool:
        """Whether a formula that reads no roll uses a number that players may not see."""
        return any(self[name].hidden for name in formula.names)

    def number(self, text: str) -> int:
        """The value of a formula that reads no roll, and must have no dice."""
        formula = self.language.formula(text, (), self.ask)
        with discreetly(formula, hidden=self.hides(formula)):
            bound = self.bound(formula)
            if bound.has_dice:
                raise Refusal(f"“{text[:60]}” has dice, and only a number will do there.")
            return bound.value()

    def _meaning(self, name: str) -> Meaning:
        if name in self.answers and name != AGAINST:
            answer = self.answers[name]
            return (
                self[answer.trait]
                if answer.trait
                else Meaning(answer.value, name if answer.is_amount else answer.label or name, counts=answer.is_amount)
            )
        for test, tested in ((TRAIT_IS, self.trait), (AGAINST_IS, self.against)):
            if name.startswith(test) and name not in self.ours.names:
                return Meaning(int(fold(name.removeprefix(test)) == fold(tested or "")), name)
        if name in WORDS and name not in self.ours.names:
            return WORDS[name](self)
        if name.startswith(TARGET) and name not in self.actor.status.counters:
            own = self._of(self.other, name.removeprefix(TARGET))
            return own._replace(label=f"{self.other.party.tag}'s {own.label}")
        return self._of(self.ours, name)

    def _of(self, figures: Figures, name: str) -> Meaning:
        party = figures.party
        may_be_a_foe = not party.played and (self.by_gm or party.id != self.actor.id)
        if name in party.common:
            return Meaning(party.common[name], name.replace(".", "'s "))
        if name not in figures.names:
            if spelled := isinstance(figures, shared.SheetFigures) and same(name, figures.names):
                return self._of(figures, spelled)
            if tracked := party.status.counters.get(name):
                return Meaning(tracked.value, name, party.veiled or may_be_a_foe)
            if query := queries.read(self.language.things, name):
                return self._of_things(figures, query)
            advice = shared.AIM_AT_ONE * (TARGET + name in self.language.of_sheets)
            raise Refusal(f"That uses {name}, and {party.name} has no such number.{advice}")
        hidden = party.veiled or (may_be_a_foe and figures.is_private(name))
        try:
            value, label = figures.meaning(name, self.weapon if figures is self.ours else None)
        except Refusal:
            if hidden:
                raise Refusal(f"{party.name}'s {name} can't be worked out. A GM can check their sheet.") from None
            raise
        return Meaning(value, _SPELLED.get(label, label), hidden, figures.is_die(name))

    def _of_things(self, figures: Figures, query: Query) -> Meaning:
        things, party = self.language.things, figures.party
        if query.is_call:
            return Meaning(queries.answer(things, query, party.sheet, party.status), query.label, party.veiled)
        item = self.copy(figures, query.of)
        label = f"{item.base} {query.name}" if item and item.base else query.label
        return Meaning(things.number_of(item, query.name), label, party.veiled, counts=True)


@contextmanager
def discreetly(formula: Formula, *, hidden: bool) -> Iterator[None]:
    """A refusal quotes the numbers that caused it, so one about hidden numbers is replaced."""
    try:
        yield
    except Refusal:
        if not hidden:
            raise
        raise Refusal(
            f"{formula.expression} can't be worked out with these characters' numbers: it would divide by zero, or "
            "pass a limit on dice. A GM can change the formula or the numbers."
        ) from None


def _tested(word: str, name: str | None, prefix: str, setting: Setting) -> Meaning:
    if name is None:
        raise Refusal(f"That roll uses {word}, and is given no stat or skill for it to stand for.")
    return setting[prefix + (exact(name, setting.language.numbers) or name)]


def _difficulty(setting: Setting) -> Meaning:
    text, named = setting.difficulty, setting.language.difficulties
    if text is not None and not exact(text, named) and any(character.isdigit() for character in text):
        return Meaning(typed.number(text, -limits.SCORE, limits.SCORE, "A difficulty"), DIFFICULTY)
    name = pick(text or NORMAL, named, DIFFICULTY, "A number works too.")
    return Meaning(named[name], f"{name} {DIFFICULTY}")


def _modifier(setting: Setting) -> Meaning:
    parts = setting.modifiers.parts
    return Meaning(setting.modifiers.total, parts[0][1] if len(parts) == 1 else MODIFIER)


WORDS: dict[str, Callable[[Setting], Meaning]] = {
    TRAIT: lambda setting: _tested(TRAIT, setting.trait, "", setting),
    AGAINST: lambda setting: _tested(AGAINST, setting.against, TARGET, setting),
    DIFFICULTY: _difficulty,
    MODIFIER: _modifier,
    TARGETS: lambda setting: Meaning(setting.targets, TARGETS, counts=True),
}
"""The names that have a value only in a roll."""
