"""A game file's abilities and conditions. Their keys are in `rules.abilities`, since every system shares them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from rules import limits, typed
from rules.abilities import Ability, Condition
from rules.abilities.ability import ROLL_OF_TEST
from rules.abilities.roll import Rolling
from rules.errors import Refusal
from rules.games import thing_checks
from rules.games.feature import Told
from rules.games.rolls import Rolls
from rules.games.sheet import GameSheet
from rules.goods import stacks
from rules.keys.mistakes import Path, quoted, unknown
from rules.names import exact, fold
from rules.notation.terms import MAX_DICE
from rules.plans import Plan
from rules.play import uses
from rules.rolls import effects, roll_checks, wording
from rules.rolls.checking import Checking
from rules.rolls.formula import MAX_IN_A_CROWD, MAX_IN_AN_ACTION
from rules.rolls.speech import Speech
from rules.rolls.words import HP, MODIFIER
from rules.scene import Intent, Scene

_COUNTED_BY = {"attacks": {"attack"}, "defence": {"attack"}, "rolls": {"check", "oppose", "abilities", "attack"}}
"""The rolls that count a bonus on each purpose. Checks, contests and abilities count one on anything else."""
_PER_OFFER, _PER_EFFECT, _PER_ITEM = 5, 5, 4
"""How many terms each is worth."""


class Abilities(Rolls):
    @property
    def abilities(self) -> Mapping[str, Ability]:  # type: ignore[override]
        return self.definitions.abilities

    @property
    def conditions(self) -> Mapping[str, Condition]:  # type: ignore[override]
        return self.definitions.conditions

    def known(self, sheet: GameSheet) -> Sequence[Ability]:
        learned = {*sheet.learned, *self.armoury.things.granted(sheet)}
        usable = (ability for name, ability in self.abilities.items() if not ability.taught or name in learned)
        return [ability for ability in usable if not ability.item]

    def counts_bonus(self, on: str) -> bool:
        if fold(on) == effects.DAMAGE:
            results = self.file.attack.consequences if self.file.attack else ()
            return any(effects.DAMAGE in map(fold, result.to_target) for result in results)
        return not self._modified.isdisjoint(_COUNTED_BY.get(fold(on), {"check", "oppose", "abilities"}))

    @cached_property
    def _modified(self) -> set[str | int]:
        """The keys under which some roll uses `modifier`."""
        rollings = self.file.rollings.items()
        return {path[0] for path, rolling in rollings if MODIFIER in effects.names_in(rolling, self.language)}

    def plan(self, scene: Scene[GameSheet], intent: Intent) -> Plan:
        if intent.ability and intent.ability.by_name:
            intent = intent.but(ability=self.abilities.get(intent.ability.name, intent.ability))
        return self.bounded(super().plan, scene, intent)

    def bounded(self, planner: Callable[[Scene[Any], Intent], Plan], scene: Scene[Any], intent: Intent) -> Plan:
        """However many take part, no action throws more than one `/roll` may."""
        taking_part = 1 + len(scene.fellows) + len(scene.others) + len(scene.players)
        if taking_part > 1 and taking_part * self._size_of(intent) > MAX_IN_AN_ACTION:
            raise Refusal("That roll's formulas are too long to work out for so many at once. Name fewer.")
        if taking_part > 1 and self._size_of_sheets(scene) > MAX_IN_A_CROWD:
            raise Refusal("Those characters have too much on their sheets to work out at once. Name fewer.")
        plan = planner(scene, intent)
        # The count is not told, as it may follow from a foe's hidden numbers.
        if sum(step.dice for step in plan.steps) > MAX_DICE:
            raise Refusal(f"The limit is {MAX_DICE:,} dice in one action, and this could throw more. Name fewer.")
        return plan

    def _size_of_sheets(self, scene: Scene[Any]) -> int:
        """Things and events have each sheet worked out, and its gear gone through, several times in an action."""
        if not (self.file.things or self.events):
            return 0
        return sum(self._sheet_size + _PER_ITEM * len(party.sheet.gear) for party in scene.cast)

    @cached_property
    def _sheet_size(self) -> int:
        return sum(self.language.formula(formula.text).size for formula in self.sheet_formulas() if formula.text)

    def _size_of(self, intent: Intent) -> int:
        """The terms that are worked out for each character who takes part."""
        rollings = [it for it in uses.rollings(self, intent) if not (isinstance(it, Ability) and it.short)]
        formulas = (formula for rolling in rollings for formula in effects.formulas_in(rolling, self.language))
        return sum(map(self.language.size_of, formulas)) + sum(map(_size_beyond_formulas, rollings))

    def check_keys(self, checking: Checking) -> None:
        super().check_keys(checking)
        file, fault = self.file, checking.fault
        for name, condition in file.conditions.items():
            roll_checks.check_condition(checking, ("conditions", name), condition)
        for name, ability in file.abilities.items():
            path = ("abilities", name)
            if exact(name, self.counter_rules):
                fault(path, f"{quoted(name)} is already a counter. Choose another name.")
            self.check_cost(checking, (*path, "cost"), ability.cost)
            if ability.test and (command := ROLL_OF_TEST[ability.test]) not in file.commands:
                fault((*path, "test"), f"This uses the game's {command} roll, and there is none. Add one.")
            elif ability.modifier and ability.test and not self._takes_modifier(command):
                fault((*path, "modifier"), f"The game's {command} roll doesn't use modifier. Add it there.")
            if ability.area:
                fault((*path, "area"), "This game has no areas of expertise. Take this line out.")

    def check_cost(self, checking: Checking, path: Path, cost: str | None) -> None:
        count, what = typed.quantity(cost or "")
        if cost and stacks.noun(what) not in self._payable:
            checking.fault(path, _unpayable(what, list(self._payable.values())))
        elif not 1 <= count <= limits.STACK:
            checking.fault(path, f"A cost is from 1 to {limits.STACK:,} of something.")

    @cached_property
    def _payable(self) -> dict[str, str]:
        """What a cost can be paid in, by its noun."""
        names = [*self.counter_rules, *self.thing_names, *(typed.quantity(part)[1] for part in self.file.kit)]
        names += filter(None, [self.language.coin])
        return {stacks.noun(name): name for name in names}

    def _takes_modifier(self, command: str) -> bool:
        try:
            return MODIFIER in effects.names_in(self.file.commands[command], self.language)
        except Refusal:  # That roll has a mistake of its own.
            return True

    def check_play(self, checking: Checking) -> None:
        super().check_play(checking)
        for path, held in () if checking.stored else thing_checks.every_one(self.file):
            for on, _ in held.bonuses if isinstance(held, Condition) else ():
                if not self.counts_bonus(on) and fold(on) == effects.DAMAGE:
                    checking.fault((*path, "bonus"), "This adds to an attack's damage, and no attack deals any.")
                elif not self.counts_bonus(on):
                    where = "no roll uses" if not self._modified else f"no roll for {on} uses"
                    checking.fault((*path, "bonus"), f"A bonus goes into modifier, which {where}. Add it to one.")

    def told(self) -> Iterator[Told]:
        yield from super().told()
        yield "Abilities", (_told(ability, self.say) for ability in self.abilities.values())
        yield (
            "Conditions",
            (
                f"{name}: {condition.summary or 'a label'}. {condition.text or ''}".rstrip()
                for name, condition in self.conditions.items()
            ),
        )


def _size_beyond_formulas(rolling: Rolling) -> int:
    """An offer is planned even if it has no formula, and so is each name in a list of things or conditions."""
    offers = [offer for _, _, offer in rolling.every_offer]
    of_offers = [text for offer in offers for _, text in offer.effects]
    of_party = [text for section in rolling.consequences for text in section.to_party.values()]
    return _PER_OFFER * len(offers) + _PER_EFFECT * sum(1 + text.count(",") for text in (*of_offers, *of_party))


def _told(ability: Ability, say: Speech) -> str:
    return f"{ability.name}: {'A GM teaches it. ' * ability.taught}{wording.in_full(ability, say)}"


def _unpayable(what: str, payable: list[str]) -> str:
    if fold(what) == HP:
        return "A cost is a counter or an item. For HP, put damage under a line that says “self:”."
    if any(sign.isdigit() or sign == "," for sign in what):
        return f"A cost is a whole number and then one counter or item, like: 2 {payable[0]}"
    return unknown("counter or item", what, payable)
