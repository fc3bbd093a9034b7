"""Plans and their steps: the one form in which every action is played, and has its odds worked out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import ConfigDict, Field

from rules import limits
from rules.dice import Roll, Throw
from rules.effects import ActiveCondition, Counter, Does, Effect, Hand, Status
from rules.effects.does import OPPOSITES
from rules.effects.steps import place_of
from rules.names import fold
from rules.values import Frozen, Note
from rules.work import Work

Rolls = Mapping[str, Roll]
"""What a step has thrown so far, in order and by `name_among`."""
Call = Throw | Callable[[Rolls], Throw | None]
"""A throw, or one that depends on the rolls before it and may turn out not to be needed."""
Statuses = Mapping[int, Status]
Passage = tuple[str, str, str]
"""Where a game's file has some text: the roll, the result and the offer. An outcome holds only this, so that the words
go when their author erases them."""


def name_among(rolls: Rolls, throw: Throw) -> str:
    """A roll goes by its throw's name. If two characters use one name, the second goes by its key."""
    earlier = rolls.get(throw.name)
    return throw.key if earlier and earlier.who != throw.who else throw.name


def _no_lines(rolls: Rolls) -> Sequence[str]:
    return ()


@dataclass(frozen=True, eq=False)
class Amount:
    """How much a change is. Its dice are thrown only if its result comes up."""

    value: Callable[[Rolls], int]
    """Takes the step's rolls and its own."""
    throws: tuple[Call, ...] = ()
    tell: Callable[[Rolls], Sequence[str]] = _no_lines
    shared: bool = False
    """True if it is thrown and told once for the whole plan, like a fireball's damage. It then reads no other roll."""
    reads_step: bool = True
    """False if it needs only its own rolls and those of the amounts before it, which makes its odds much quicker."""
    counts_block: bool = False
    """True if `value` and `tell` deal with a roll named "block" themselves. Otherwise a block is subtracted."""
    drawn: Callable[[Rolls], str] | None = None
    """For a draw on a table: what came up, without the dice."""
    hidden: bool = False
    """True if it is for a foe, and would give away a hidden number. Damage and healing are told even so."""

    @classmethod
    def of(cls, number: int) -> "Amount":
        return cls(lambda rolls: number, shared=True)

    @property
    def independent(self) -> bool:
        return self.shared or not self.reads_step


@dataclass(frozen=True)
class Change:
    """An effect whose amount is yet to be thrown."""

    who: int
    does: Does
    amount: Amount = field(default_factory=lambda: Amount.of(0))
    """For AFFLICT, the condition's damage a turn."""
    name: str = ""
    condition: ActiveCondition | None = None
    counter: Counter | None = None
    number: str | None = None
    comes_with: str = ""
    """For a gift, the condition that brings it."""
    adds: Mapping[str, int] = field(default_factory=dict, hash=False)
    """For a condition or a thing that is new to its holder, what it adds to their numbers."""

    def effect_of(self, value: int) -> Effect:
        """A negative gain is a loss. Any other negative amount counts as 0, unless it is a counter's new value."""
        does = self.does
        if does in OPPOSITES and value < 0:
            value, does = -value, OPPOSITES[does]
        elif does is Does.SET_COUNT and self.counter:
            value = place_of(self.counter.steps, value)
        value = max(-limits.COUNT if does is Does.SET_COUNT else 0, min(value, limits.COUNT))
        if self.condition:
            condition = self.condition.but(damage=min(value, limits.HP)) if value else self.condition
            return Effect(who=self.who, does=does, condition=condition)
        return Effect(
            who=self.who, does=does, amount=value, name=self.name or None, number=self.number, counter=self.counter
        )


@dataclass
class Settling:
    """Makes effects of one result's changes, in order. They were all planned from the sheets as the step found them."""

    afflictions: list[tuple[int, str]] = field(default_factory=list)
    """Who has been given which condition so far in the whole action."""
    _raised: dict[tuple[int, str], int] = field(default_factory=dict)

    def effects(self, change: Change, value: int) -> list[Effect]:
        """A condition brings its gifts once, and a counter can rise into the room that an earlier change made."""
        who, counter = change.who, change.counter
        if change.comes_with and self.afflictions.count((who, change.comes_with)) > 1:
            return []
        room = self._raised and self._raised.get((who, fold(f"max {change.name}")))
        if room and counter and counter.most is not None and not counter.score:
            change = replace(change, counter=counter.but(most=min(limits.COUNT, counter.most + room)))
        adds = {change.name: value} if change.does is Does.RAISE else change.adds if value > 0 else {}
        if change.condition:
            adds = {} if (who, change.condition.name) in self.afflictions else change.adds
            self.afflictions.append((who, change.condition.name))
        for name, by in adds.items():
            self._raised[who, fold(name)] = self._raised.get((who, fold(name)), 0) + max(0, by)
        return [change.effect_of(value)]


@dataclass(frozen=True)
class Result:
    """One way that a step can go."""

    name: str
    success: bool = True
    """From the actor's point of view."""
    changes: tuple[Change, ...] = ()
    exceptional: bool = False
    effects: tuple[Effect, ...] = ()
    """What follows its changes, and needs no dice."""
    passage: Passage | None = None

    def damage_to(self, who: int | None) -> Change | None:
        """The first of its changes that deals damage to this character."""
        return next((change for change in self.changes if change.does is Does.DAMAGE and change.who == who), None)


class Offer(Frozen):
    """An `Option` that a character may take on one step of an action. Once taken, it is stored with the action."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    who: int
    step: int = Field(default=0, alias="strike")
    """Counted from 1."""
    name: Note = "block"
    hands: tuple[Hand, ...] = ()
    """The hands that could pay for it, or once it is taken, the one that did."""
    damage: int = 0
    """What the step dealt to that character when the offer was made."""
    result: str = ""
    """The name of the result that it belongs to, if it belongs to one."""
    cost: str = ""
    """A counter or an item, which is paid when it is taken."""
    foe_cost: str = ""
    by_ally: bool = False
    """True if it is for anyone else on the side of `who`. Once it is taken, `who` is that ally."""
    left: int = 0
    """How many more of its result's offers may be taken, where there is a limit."""
    subject: int | None = None
    """The character who tells its step from the others, where there are several."""
    throws: bool = False
    """True if taking it throws dice that can change the result."""
    bare: bool = False
    """True if taking it leaves the action as it is. If it has an ability's name, that ability is used next."""
    hidden: bool = False
    """True if whether it is offered depends on a foe's hidden numbers."""
    spends: tuple[str, ...] = ()
    """The taker's counters that it both reads and changes. It can't be taken once later play has changed one."""
    for_all: bool = False
    """True if it alters a roll that the steps of several targets share, and so amends each of them."""

    def is_of(self, other: "Offer") -> bool:
        """Whether both come from the same option of one step."""
        return (self.step, self.result, self.name) == (other.step, other.result, other.name)


class Option(ABC):
    """Something that a character may choose to do about a step after seeing its result, such as blocking the hit.

    Taking one replays the action with the step amended, so the dice that were already thrown stand.
    """

    automatic: bool
    """True if it is taken whenever it is offered. It may then change what follows a result, but not the judging."""
    passage: Passage | None = None

    @abstractmethod
    def offer(self, step: "Step", result: Result, choices: Sequence[Offer], rolls: Rolls) -> Offer | None:
        """The offer that this result brings, if any. `choices` are the other offers taken in the same action."""

    @abstractmethod
    def amend(self, step: "Step", choice: Offer) -> "Step":
        """The step as it is played once the offer is taken."""

    def lapses(self, step: "Step", result: Result) -> bool:
        """True if this option, though taken, no longer applies now that later choices have led to this result."""
        return False

    def follow(self, step: "Step", choice: Offer) -> "Step | None":
        """For a `for_all` choice made on another step: this step amended, or None if it is another option's."""
        return None

    def take(self, step: "Step", choice: Offer) -> "Step":
        return replace(self.amend(step, choice), chosen=(*step.chosen, self))


@dataclass(frozen=True)
class Step:
    """One character's roll, with named results and what follows from each.

    Play throws `throws` in order, asks `judge` which of `results` came up, and then throws the amounts of that result's
    changes. Odds calls the same functions with every way that the dice can fall. So they must depend only on the rolls
    that they are given, and must never refuse. Under odds a roll has only `who` and `total`, unless the step has
    `outcome_classes`. Only play calls `tell`.

    A check at a cost, on 2d6::

        results = (Result("success"), Result("success at a cost", changes=(bruise,)), Result("failure", False))

        def judge(rolls):
            return 0 if rolls["roll"].total >= 10 else 1 if rolls["roll"].total >= 7 else 2

        Step(actor.id, None, "Grit", (Throw(actor.id, "roll", Dice(2, 6)),), results, judge)
    """

    actor: int
    """The id of the character whose success or failure the results describe."""
    target: int | None
    """The id of the character that it is against or aimed at, if any."""
    title: str
    """What is tested, such as "Stealth against Hearing". It must not give away a foe's numbers."""
    throws: tuple[Call, ...]
    """The actor's first. It may be empty, for something that always works."""
    results: tuple[Result, ...]
    """Every way that it can go. Odds lists them by name, in this order."""
    judge: Callable[[Rolls], int | None]
    """Gives an index into `results`, or None for a tie. A tie throws every die again, up to `limits.TIES` times."""
    tell: Callable[[Rolls], Sequence[str]] = _no_lines
    """Gives the lines that show every die and term. It names characters by `Party.tag`."""
    effects: tuple[Effect, ...] = ()
    """What taking the step does, whatever the result."""
    warnings: tuple[str, ...] = ()
    """What the GM should know. A warning never stops the action."""
    outcome_classes: Callable[[Work], Iterable[tuple[Rolls, int]]] | None = None
    """For a step that reads more of a roll than its total: one set of rolls, with its weight, for each class of
    outcomes that the step treats alike. Odds uses these in place of `throws`."""
    options: tuple[Option, ...] = ()
    """What may be done about its result, such as the target's `Guard`."""
    chosen: tuple[Option, ...] = ()
    """The options that have been taken, in order."""
    replan: Callable[[Statuses], Sequence["Step"]] | None = None
    """Called if earlier steps changed its actor or its target, with the statuses that they left. It gives this step
    again, and any right after it that were planned with it. If it refuses, or the action has passed the limit on dice,
    the steps stand as first planned."""
    heading: str = ""
    """Goes before the first line of `tell`, as in "Hit: …", unless the line already begins with the result."""
    graded: bool = False
    """True if its results are only the grades of a `Trial`, and have no names of the game's own."""
    unaided: Callable[[Rolls], int | None] | None = None
    """`judge` without the help that the actor applies after seeing the roll, where there is such help."""
    aid: str = ""
    """The name of that help."""
    together: bool = False
    """True if the actor's throws that are not `aimed` are the same ones as in the plan's other steps."""
    dice: int = 0
    """The most dice that a game file's formulas can throw in it, whichever result comes up."""

    def as_plan(self, actor: int, target: int | None) -> "Plan":
        """A plan of this one step. `Trial` and `Assault` have the same method."""
        return Plan((self if self.target == target else replace(self, target=self.target or target),))


@dataclass(frozen=True)
class Taken:
    """A step as it went."""

    step: Step
    """With the amendments of the options that were taken."""
    result: Result
    attempts: tuple[Rolls, ...]
    """The rolls of each tie, and then those that decided it."""
    amounts: tuple[Rolls, ...] = ()
    """The rolls that each of the result's changes read."""
    effects: tuple[Effect, ...] = ()
    """What followed from the result."""

    @property
    def rolls(self) -> dict[str, Roll]:
        """Every roll that it made, by key."""
        return {roll.key: roll for rolls in (*self.attempts, *self.amounts) for roll in rolls.values()}


def total_of(taken: Iterable[Taken], does: Does, *to: int) -> int:
    """All the damage or healing that some steps gave to these characters."""
    effects = (effect for went in taken for effect in went.effects)
    return sum(effect.amount for effect in effects if effect.does is does and effect.who in to)


@dataclass(frozen=True)
class Plan:
    """A whole action: a step for each actor or for each target, or one after another."""

    steps: tuple[Step, ...]
    effects: tuple[Effect, ...] = ()
    """What it costs, whatever comes of it."""
    warnings: tuple[str, ...] = ()
    headline: Callable[[Sequence[Taken]], str] | None = None
    """It may hold tags, numbers and the game's or a GM's names, but nothing that a player wrote."""
    title: str = ""
    """Shown with the headline. By default it is the titles of the steps."""
    of_strikes: bool = False
    """True if its steps are the strikes of an attack, which are numbered and told as hits and misses."""
    reload: int = 0
    """Whole turns spent before it can be made again."""
    statuses: Statuses = field(default_factory=dict)
    """How everyone in it stands before the first step. `Ruleset.plan` fills this in."""

    def subjects(self) -> list[int | None]:
        """For each step, the character whose name tells it from the others. All are None if no name is needed."""
        for found in ([step.actor for step in self.steps], [step.target for step in self.steps]):
            if len(set(found)) > 1:
                return list(found)
        return [None] * len(self.steps)
