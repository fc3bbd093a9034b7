"""The rolls of `/check`, `/oppose` and `/attack`, their difficulties, and initiative."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from rules import arms, modifiers
from rules.abilities.question import Ask
from rules.abilities.roll import MAX_RESULTS, Rolling
from rules.dice import Tray
from rules.errors import Refusal
from rules.games import counting, things
from rules.games.counting import Counting
from rules.games.feature import Told, chart
from rules.games.sheet import GameSheet
from rules.games.things import Things
from rules.keys.mistakes import Path
from rules.keys.shapes import Flag, Formula, Named, Score, up_to
from rules.names import exact, pick
from rules.notation.terms import printed
from rules.plans import Step
from rules.rolls import asking, effects, roll_checks, wording, working
from rules.rolls.checking import Checking, Scope
from rules.rolls.kinds import Meanings
from rules.rolls.planning import Planning
from rules.rolls.setting import Around, Setting
from rules.rolls.words import AGAINST, NORMAL, TARGET, TRAIT, WEAPON
from rules.scene import Intent, Party, Scene
from rules.sheet import House


class Keys(things.Keys, counting.Keys):
    difficulties: Named[Score] = up_to(MAX_RESULTS)
    """Names with numbers. normal is the default."""
    check: Rolling
    """The roll of /check."""
    oppose: Rolling | None = None
    """The roll of /oppose."""
    attack: Rolling | None = None
    """The roll of /attack."""
    initiative: Formula | None = None
    """What each fighter rolls for their place. Without it, the sides take turns."""
    turns: Flag = True
    """no, if foes act only in answer to the players' rolls. No fight is then simulated."""

    @property
    def commands(self) -> dict[str, Rolling]:
        """The rolls of the commands that the game has."""
        found = {"check": self.check, "oppose": self.oppose, "attack": self.attack}
        return {key: rolling for key, rolling in found.items() if rolling}

    @property
    def rollings(self) -> dict[Path, Rolling]:
        """Every roll in the game, by where it is in the file."""
        found: dict[Path, Rolling] = {(key,): rolling for key, rolling in self.commands.items()}
        return found | {("abilities", name): ability for name, ability in self.abilities.items()}


class Rolls(Things, Counting):
    file: Keys

    @cached_property
    def rolls_read_status(self) -> bool:  # type: ignore[override]
        names = {name for roll in self.file.commands.values() for name in effects.names_in(roll, self.language)}
        # A player may test a counter, and a weapon's own trait may be a value that follows from one.
        tested = {TRAIT, AGAINST} if self.file.counters or not self.changing.isdisjoint(self.tested) else set()
        sections = (section for roll in self.file.commands.values() for section in roll.consequences)
        if any(exact(key, (TRAIT, AGAINST, *self.scored)) for section in sections for key, _ in section.effects):
            return True
        names |= {TRAIT for roll in self.file.commands.values() if any(asked.traits for asked in roll.ask.values())}
        return not (self.changing | tested).isdisjoint(name.removeprefix(TARGET) for name in names)

    def rolling(self, kind: str) -> Rolling | None:
        return self.file.commands.get(kind)

    def check(self, scene: Scene[GameSheet], intent: Intent) -> Step:
        trait = self._trait(intent.trait)
        setting = self._setting(scene.but(other=None), intent, self.file.check.ask, trait=trait)
        planning = Planning(setting, self.file.check, "check")
        return planning.step(intent, asking.told(trait, setting.answers), modifiers.terms(scene.actor, "checks", trait))

    def oppose(self, scene: Scene[GameSheet], intent: Intent) -> Step:
        rolling = self.file.oppose or self._missing("oppose", "contests")
        trait, against = self._trait(intent.trait), self._trait(intent.against or intent.trait)
        ours, theirs = modifiers.terms(scene.actor, "checks", trait), modifiers.terms(scene.target, "checks", against)
        setting = self._setting(scene, intent, rolling.ask, trait=trait, against=against)
        title = asking.told(arms.versus(trait, against), setting.answers)
        return Planning(setting, rolling, "contest").step(intent, title, ours, theirs)

    def attack(self, scene: Scene[GameSheet], intent: Intent) -> Step:
        rolling = self.file.attack or self._missing("attack", "attacks")
        actor, item = scene.actor, arms.weapon_for(scene.actor, intent.weapon)
        trait = exact(self.armoury.weapon(item).trait or "", self.tested) or rolling.trait
        ask = {name: question for name, question in rolling.ask.items() if not (trait and name == TRAIT)}
        setting = self._setting(scene, intent, ask, trait=trait, against=rolling.against, weapon=item)
        planning = Planning(setting, rolling, "attack", modifiers.terms(actor, "damage"))
        ours, theirs = modifiers.terms(actor, "attacks"), modifiers.terms(scene.target, "defence")
        title = item.name if self.file.weapons or WEAPON in planning.used else ""
        step = planning.step(intent, asking.told(title, setting.answers), ours, theirs)
        turn = arms.one_attack(scene, item)
        return replace(step, effects=turn.effects, warnings=(*turn.warnings, *step.warnings))

    def contest_harms(self, target: GameSheet, house: House) -> bool:
        meanings = Meanings(self.definitions.conditions, self.counters(target, house), things=self.armoury.things)
        return self.file.oppose is not None and effects.harms_target(self.file.oppose, meanings)

    def initiative(self, party: Party[GameSheet], tray: Tray) -> tuple[int, str] | None:
        text = self.file.initiative
        return working.for_one(self.language, self.figures(party), text, "initiative", tray) if text else None

    def suggestions(
        self, option: str, sheet: GameSheet | None, house: House, weapon: str | None = None
    ) -> Sequence[str]:
        if option == "weapon":
            return list(arms.weapons(sheet)) if sheet and self.file.attack else ()
        own = {"difficulty": list(self.file.difficulties), "weapon skill": list(self.scored)}
        return own.get(option) or super().suggestions(option, sheet, house, weapon)

    def _setting(self, scene: Scene[GameSheet], intent: Intent, ask: Ask, **more: Any) -> Setting:  # noqa: ANN401
        ours, theirs = self.figures(scene.actor), self.figures(scene.other) if scene.other else None
        more |= {
            "around": Around(scene, self.figures),
            "ask": ask,
            "answers": asking.answered(ask, ours, scene, intent),
        }
        return Setting(self.language, ours, theirs, conditions=self.definitions.conditions, by_gm=scene.by_gm, **more)

    def _trait(self, text: str) -> str:
        """A counter such as Sanity can be tested too. Most never are, so a refusal doesn't offer them."""
        if self.file.traits:
            return pick(text, self.traits(self.plain), "trait")
        kind = "stat or skill" if self.file.skills else "stat"
        try:
            return exact(text, self.counter_rules) or pick(text, self.tested, kind)
        except Refusal as refusal:
            with suppress(Refusal):
                return pick(text, list(self.counter_rules), "counter")
            raise refusal

    def _missing(self, key: str, what: str) -> Rolling:
        raise Refusal(
            f"{self.title} has no {what}: its file has no {key} roll. A GM can add one with `/campaign game`."
        )

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        file = self.file
        for path, rolling in file.rollings.items():
            roll_checks.check_roll(checking, path, rolling, file.conditions, file.values)
        for name, ability in file.abilities.items() if file.traits and not checking.stored else ():
            for key, trait in (("trait", ability.trait), ("against", ability.against)):
                if trait and ability.test not in (None, "attack") and not exact(trait, file.traits):
                    checking.fault(("abilities", name, key), f"A test is made only on traits. Add {trait} to them.")
        if file.initiative:
            checking.formula(("initiative",), file.initiative, Scope(checking.own))
        if file.difficulties and not exact(NORMAL, file.difficulties):
            checking.fault(("difficulties",), f"One of these must be called {NORMAL}. It is used when none is given.")

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        for path, rolling in self.file.rollings.items():
            roll_checks.check_failures(checking, path, rolling)

    def told(self) -> Iterator[Told]:
        file = self.file
        yield from super().told()
        yield "Checks", wording.sentences("A check", file.check, self.say)
        rows = ((name, printed(number)) for name, number in file.difficulties.items())
        yield "Checks", [chart("Difficulties", ("Difficulty", "Number"), rows)]
        yield "Contests", wording.sentences("A contest", file.oppose, self.say) if file.oppose else ()
        yield "Attacks", wording.sentences("An attack", file.attack, self.say) if file.attack else ()
