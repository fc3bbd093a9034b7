"""What a system must supply. Everything else, from re-rolls to odds, is built on this once for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic

from rules import counters, limits
from rules.abilities import Ability, Condition
from rules.abilities.event import Event
from rules.abilities.roll import Rolling
from rules.abilities.sheet_kind import SheetKind
from rules.dice import Tray
from rules.effects import Counter, Does, Effect, Status, apply
from rules.effects.status import VERDICTS, Verdict
from rules.errors import Refusal
from rules.goods import changes
from rules.goods.gear import Armoury
from rules.names import pick
from rules.plans import Assault, Plan, Step, Trial
from rules.rolls.figures import Figures
from rules.rolls.language import Language
from rules.rulebook import Switch, Topic, common
from rules.scene import Intent, Party, S, Scene
from rules.sheet import House, Sheet
from rules.tables import RollTable


@dataclass(frozen=True)
class Request:
    """A character to make, or changes to one, as typed."""

    options: Mapping[str, str] = field(default_factory=dict)
    """By the option's name, such as "stats" or "class". Only those in `Ruleset.options` reach a system."""
    house: House = field(default_factory=House)
    by_gm: bool = False
    foe: bool = False
    """A foe is free of the limits of creation, pays for nothing, and takes average scores rather than rolling."""
    played: bool = False
    """Whether the character being edited has made a roll."""


@dataclass(frozen=True)
class Built(Generic[S]):
    sheet: S
    steps: tuple[str, ...] = ()
    """Lines that show every die thrown in the making, and anything else that the player should be told."""
    owed: bool = False
    """True if the change only makes a choice that the player was owed, which needs no approval."""


@dataclass(frozen=True)
class Score:
    """One number that a `Form` asks for by name."""

    name: str
    value: int
    choices: Sequence[int]
    follows: bool = False
    """Whether it follows from other scores, as a skill may. If so, it is left out of the option unless it changes."""


@dataclass(frozen=True)
class Form:
    """One part of a build that a player can change from its card."""

    option: str
    label: str
    value: str = ""
    """What it is now, written as the option takes it."""
    hint: str = ""
    """At most 100 characters."""
    choices: tuple[str, ...] = ()
    """If there are any, up to 25, they are offered in place of a text box."""
    most: int = 1
    """How many of the choices can be taken together."""
    about: Mapping[str, str] = field(default_factory=dict)
    """A few words on each choice."""
    scores: Sequence[Score] = ()
    """If there are any, each has a menu in place of the one text box, and the option gets "Might 5, Luck 4"."""
    dice: bool = False
    """Whether those scores are the sizes of dice."""


class Ruleset(ABC, Generic[S]):
    """One game: what its sheets hold, and how its dice are judged.

    Subclass it with the game's `Sheet` type, set the attributes that have no default, and implement the abstract
    methods. The other methods have defaults that suit a game without the idea. `docs/adding-a-system.md` has a whole
    example.

    One instance serves every campaign and is sent to the process that works out odds. So it keeps no state, and can be
    pickled. Sheets are immutable: a method that changes one returns a copy, made with `Sheet.but`.

    `check`, `oppose`, `attack`, `group_check` and `use` throw no dice. Each describes an action, and is called again
    for every re-roll and for odds, so the same scene and intent must always give the same plan. The methods that take a
    `Tray` do throw dice. Any method says no by raising `Refusal`, with a sentence that tells the player what to do
    next, and it must do so before its first die.
    """

    key: str
    title: str
    pitch: str = ""
    """What it is like to play, in at most 100 characters, for someone who is choosing a game."""
    source: str
    """Credit to the author, in a sentence or two."""
    version: int = 1
    """Raise it when the same scene and dice would resolve differently. Older rolls then close."""
    sheet_type: type[S]
    armoury: Armoury[S]
    topics: tuple[Topic, ...]
    options: frozenset[str]
    """The options that this game uses, out of: stats, skills, gear, race, class, favoured, alignment, swap, level,
    ac and size for building; difficulty, area, weapon and style for actions; block, for the standing order; and
    group, for group checks."""
    foes: Mapping[str, Mapping[str, str]] = {}
    """Ready foes, as the options that make each."""
    abilities: Mapping[str, Ability] = {}
    """Ready spells, techniques and potions, by name."""
    conditions: Mapping[str, Condition] = {}
    """Ready conditions, by name. Those of ready abilities need not be repeated."""
    events: Mapping[str, Event] = {}
    """Abilities that use themselves, by name and in the order that they are tried."""
    events_are_linked = False
    """Whether any event reads or changes another sheet than the one it happens to."""
    sheet_kinds: Mapping[str, SheetKind] = {}
    """Kinds of shared sheet, by name."""
    random_tables: Mapping[str, RollTable] = {}
    names_modifiers: bool = False
    """True if its plans take their terms from `modifiers.terms`. If not, conditions reach them in `intent.modifier`."""
    rolls_read_status: bool = True
    """False promises that its checks, contests and attacks read neither HP nor counters. A mob's attacks then need not
    be planned again after each hit."""
    has_tokens: bool = True
    """False in a game without Faults and re-roll tokens."""
    shows_hp: bool = True
    judges: bool = False
    """True if it has a `verdict` of its own."""
    experience: str = counters.EXPERIENCE
    """The counter that earns advances."""
    has_advancement: bool = True
    """False if the game has no use of its own for experience, which is then only a tally."""
    has_attack: bool = True
    """If not, a fight's card offers checks in the place of attacks."""
    takes_turns: bool = True
    """If not, the GM decides when foes strike, and so no fight can be simulated."""
    language: Language | None = None
    """For a game whose every sheet has the same numbers. It spares reading an ability's formulas at each use."""

    # What `plan` and `use` call. The `rules` package sets them, and a system leaves them alone.
    plan_action: ClassVar[Callable[["Ruleset[Any]", Scene[Any], Intent], Plan]]
    plan_ability: ClassVar[Callable[["Ruleset[Any]", Scene[Any], Ability, Intent], Plan]]

    @abstractmethod
    def create(self, request: Request, tray: Tray) -> Built[S]:
        """A new sheet.

        Args:
            request: With no options at all, the sheet must still be legal and armed. A foe's throws no dice.
            tray: Throws the dice. Show each of them in `Built.steps`.
        """

    @abstractmethod
    def max_hp(self, sheet: S, house: House) -> int:
        """Maximum HP by the game's formula. `hp` keeps it within bounds, and lets a GM overrule it."""

    @abstractmethod
    def describe(self, sheet: S, house: House) -> Sequence[tuple[str, str]]:
        """Headings with their text, for what is particular to this game. HP, Faults and gear are shown for it."""

    @abstractmethod
    def traits(self, sheet: S) -> Sequence[str]:
        """What this character can make a check on."""

    @abstractmethod
    def check(self, scene: Scene[S], intent: Intent) -> Trial | Step:
        """A check by `scene.actor`. An ability's checks and saving throws are made with it too.

        Args:
            scene: Its actor is never a draft, but may be down. When several each make a check, it is called for each.
            intent: `trait` is as it was typed, so match it with `names.pick`. Add `modifier` to the actor's chances.
                `difficulty` and `area` are set only if `options` lists them.

        Returns:
            A `Trial` for success or failure, or a `Step` for results with names and effects of their own.
        """

    @abstractmethod
    def oppose(self, scene: Scene[S], intent: Intent) -> Trial | Step:
        """Like `check`, for a contest with `scene.target`. They use `intent.against`, or else the same trait.

        A tie that is to be thrown again is `Grade.TIE` in a `Trial`, and None in a `Step`.
        """

    @abstractmethod
    def attack(self, scene: Scene[S], intent: Intent) -> Assault | Step:
        """All that one character's attack on `scene.target` does. An ability that must hit uses its first roll.

        Args:
            scene: Its actor is up, and is not the target. In a mob's attack it is called for each member, with the
                target as the members before have left them.
            intent: `weapon` and `style` are as they were typed, or None. `modifier` is for the roll to hit.

        Returns:
            An `Assault` for strikes that hit or miss, or a `Step` for results with names of their own.
        """

    def group_check(self, scene: Scene[S], intent: Intent) -> Trial:
        """One check by the actor and their helpers. A game that has it also lists "group" in `options`."""
        raise Refusal(f"{self.title} has no group checks. Leave out group, and each will roll alone.")

    def edit(self, sheet: S, request: Request, tray: Tray) -> Built[S]:
        """Change a build, and check it again. Dice may be thrown only to finish a draft. Gear is done for it."""
        raise Refusal(f"In {self.title} only a GM changes that, with `/gm set`.")

    def forms(self, sheet: S, request: Request) -> Sequence[Form]:
        """What `edit` would accept now. Faults and gear have forms already."""
        return ()

    def first_choices(self, house: House) -> Sequence[Form]:
        """Up to four menus for what `create` must know before its dice. A player may leave any of them blank."""
        return ()

    def require_workable(self, sheet: S) -> None:
        """Refuse a sheet if a number that is stored with it, such as its maximum HP, can't be worked out."""

    def unfinished(self, sheet: S) -> str | None:
        """For a draft, the choice still open: "choose a class"."""
        return None

    def fields(self, sheet: S) -> Sequence[str]:
        """What `set_field` accepts. HP, tokens, money and notes are done for it."""
        return ()

    def set_field(self, sheet: S, name: str, value: str, house: House) -> S:
        """A GM's change, free of the limits of creation. `name` is as typed."""
        raise Refusal(f"There is no field called “{name[:60]}”. Pick one from the suggestions.")

    def quickness(self, sheet: S) -> int:
        """The agility-like score that individual initiative adds."""
        return 0

    def initiative(self, party: Party[S], tray: Tray) -> tuple[int, str] | None:
        """A fighter's own place in the order, with its dice and terms. None leaves it to a d6 and `quickness`."""
        return None

    def suggestions(self, option: str, sheet: S | None, house: House, weapon: str | None = None) -> Sequence[str]:
        """Values worth offering for one of its `options`, or for "weapon skill" in a GM's design. It never refuses."""
        return ()

    def essentials(self, sheet: S, house: House) -> Sequence[tuple[str, str]]:
        """The part of `describe` that belongs on the first screen of a sheet."""
        return self.describe(sheet, house)

    def in_play(self, lines: Sequence[tuple[str, str]], sheet: S, status: Status) -> Sequence[tuple[str, str]]:
        """The lines of `describe` or `essentials`, with what play has done to their numbers."""
        return lines

    def scores(self, sheet: S, status: Status) -> Mapping[str, Counter]:
        """The scores that an effect can hurt, as they stand."""
        return {}

    def altered(self, sheet: S, effects: Sequence[Effect]) -> S:
        """The sheet after those of one character's effects that change it. Each goes as far as it can."""
        return changes.applied(self.armoury, sheet, effects)

    def verdict(self, sheet: S, status: Status) -> Verdict | None:
        """Whether a character is up, down or dead by the game's own conditions. None if down just means 0 HP."""
        return None

    def judged(self, who: int, sheet: S, status: Status, effects: Sequence[Effect]) -> tuple[Effect, ...]:
        """One character's effects, and then the `verdict` on what they leave, if it is news.

        Whatever keeps statuses applies these, so that `Status.down` means what the game does.
        """
        if not self.judges:
            return tuple(effects)
        own = tuple(effect for effect in effects if effect.does is not Does.JUDGE)
        verdict = self.verdict(sheet, apply(status, own))
        if verdict is None or verdict == status.verdict:
            return own
        return (*own, Effect(who=who, does=Does.JUDGE, amount=VERDICTS.index(verdict)))

    def trait_names(self, sheet: S, typed: str) -> Sequence[str]:
        """The trait that was meant, and then any family of traits that it belongs to, such as "saves"."""
        return (pick(typed, self.traits(sheet), "trait"),)

    def numbers(self, sheet: S, status: Status, house: House | None = None) -> dict[str, int]:
        """What a formula may name. By default: the sheet's own numbers and tables of numbers, HP and counters."""
        party = Party.model_construct(id=0, sheet=sheet, status=status)
        found = {name: counter.value for name, counter in counters.of(self, party, house or House()).items()}
        for name, value in sheet:
            if name not in Sheet.model_fields:
                rows = value.items() if isinstance(value, dict) else [(name.replace("_", " ").capitalize(), value)]
                found |= {label: number for label, number in rows if type(number) is int}
        if (level := self.level(sheet)) is not None:
            found["Level"] = level
        return found | {"HP": status.hp, "Max HP": status.full_hp}

    def numbers_of(self, party: Party[S], house: House) -> dict[str, int]:
        """`numbers`, in a game where some follow from a shared sheet."""
        return self.numbers(party.sheet, party.status, house)

    def figures(self, party: Party[S]) -> Figures | None:
        """What an ability's formulas read of a character, in a game that has more for them than `numbers`."""
        return None

    def rolling(self, kind: str) -> Rolling | None:
        """The keys of its check, oppose or attack, in a game that writes those as a file does."""
        return None

    def counts_bonus(self, on: str) -> bool:
        """False if no roll would count a condition's bonus on this purpose or trait."""
        return True

    def contest_harms(self, target: S, house: House) -> bool:
        """Whether a contest can harm its target, so that the house rule `pvp` applies to it."""
        return False

    def counters(self, sheet: S, house: House) -> Mapping[str, Counter]:
        """The counters that the rules keep for this character, each at its starting value."""
        return {counters.EXPERIENCE: Counter()}

    def counters_of(self, party: Party[S], house: House) -> Mapping[str, Counter]:
        """`counters`, in a game where a condition or a shared sheet can move a maximum."""
        return self.counters(party.sheet, house)

    def rest(self, party: Party[S], house: House) -> Sequence[Effect]:
        """What a rest does to one character."""
        return (Effect(who=party.id, does=Does.REST),)

    def rest_roll(self, party: Party[S], tray: Tray) -> tuple[int, str] | None:
        """HP that a rest also gives back by dice, with the dice and terms, in a game that rolls for that."""
        return None

    def known(self, sheet: S) -> Sequence[Ability]:
        """The game's own abilities that this character can use, leaving out those that are items."""
        return [self.abilities[name] for name in sheet.learned if name in self.abilities]

    def use(self, scene: Scene[S], ability: Ability, intent: Intent) -> Plan:
        """What an ability does to `scene.targets`. Its uses and its cost are charged for it."""
        return Ruleset.plan_ability(self, scene, ability, intent)

    def level(self, sheet: S) -> int | None:
        """None in a game without levels."""
        return None

    def experience_gained(self, sheet: S, amount: int) -> int:
        """What an award is worth to this character."""
        return amount

    def experience_needed(self, sheet: S, house: House) -> int | None:
        """The experience at which the next advance is earned, or None if there is none to earn."""
        return None

    def advances(self, sheet: S, house: House) -> Sequence[str]:
        """The choices that the next advance offers, if it offers any."""
        return ()

    def advance(self, sheet: S, choice: str | None, house: House, tray: Tray) -> Built[S]:
        """The sheet after an advance that has been earned. Any refusal comes before the first die."""
        raise Refusal(f"{self.title} has no advancement of its own. A GM changes scores with `/gm set`.")

    def advanced(self, was: str, now: str, choice: str | None) -> str:
        """What an advance changed under one heading of `describe`, if anything. By default, the lines that are new."""
        return "; ".join(line for line in now.split("\n") if line not in was.split("\n"))

    @property
    def rulebook(self) -> tuple[Topic, ...]:
        return (*self.topics, *common.TOPICS)

    @property
    def switches(self) -> dict[str, Switch]:
        return {part.name: part for topic in self.rulebook for part in topic.parts if isinstance(part, Switch)}

    def hp(self, sheet: S, house: House) -> int:
        """The maximum in force: the GM's figure if there is one, or else the formula's."""
        return sheet.fixed_hp or max(1, min(limits.HP, self.max_hp(sheet, house)))

    def hp_after(self, sheet: S, house: House, was: int) -> int:
        """`hp` for a sheet that has changed. It refuses one that can't be worked out, and would be taken for 1."""
        maximum = self.hp(sheet, house)
        if was > maximum == 1:
            self.require_workable(sheet)
        return maximum

    def require_tokens(self) -> None:
        if not self.has_tokens:
            raise Refusal(f"{self.title} has no Faults and no re-roll tokens. What a roll allows is on its buttons.")

    def require(self, *options: str) -> None:
        """Refuse options that mean nothing in this game."""
        for option in options:
            if option not in self.options:
                instead = " Use modifier to make it harder or easier." if option == "difficulty" else ""
                raise Refusal(f"{self.title} doesn't use {option}, so leave that option out.{instead}")

    def plan(self, scene: Scene[S], intent: Intent) -> Plan:
        """The plan of any action, with its conditions counted and its costs charged. It throws no dice.

        Raises:
            Refusal: If this game refuses the action, or every game would.
        """
        return Ruleset.plan_action(self, scene, intent)
