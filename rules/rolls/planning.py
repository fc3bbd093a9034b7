"""A roll that is written as formulas, as a `Step`: its dice, its results, and what follows from each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.abilities import Ability
from rules.abilities.roll import Consequences, OfferRule, Rolling
from rules.dice import NOBODY
from rules.effects import Does
from rules.errors import Refusal
from rules.modifiers import Terms
from rules.names import fold
from rules.notation import Expression
from rules.plans import Amount, Change, Result, Rolls, Step
from rules.rolls import bystanders, effects
from rules.rolls.amending import Amending
from rules.rolls.amounts import Amounts
from rules.rolls.formula import Formula
from rules.rolls.kinds import Recipient
from rules.rolls.offers import Offered, Offering
from rules.rolls.setting import Setting
from rules.rolls.throwing import Throwing, reads_target
from rules.rolls.words import AGAINST, DIFFICULTY, EITHERS_ARMS, MODIFIER, TARGET
from rules.scene import Intent
from rules.text import listed

WORKS = "works"
"""The one result of an ability that has none."""
_KEYS = {"check": "check:", "contest": "oppose:", "attack": "attack:"}
"""By label, a game's own rolls as a file writes them. The colon tells them from abilities."""
_NOTHING = Consequences()


@dataclass
class Planning:
    """One roll by one actor, on at most one target."""

    setting: Setting
    rolling: Rolling
    label: str = "roll"
    """What its plain `roll` is called when it is thrown again."""
    more_damage: Terms = field(default_factory=Terms)
    """What conditions add to the damage that the target takes."""
    shared: dict[str, Amount] = field(default_factory=dict)
    """The amounts that are thrown once for all of an action's targets."""
    in_one_step: bool = False
    """Whether the other targets' changes go into the same step."""
    first: bool = True
    """Whether this is the action's first target. What an ability always does to its user is done only then."""

    def __post_init__(self) -> None:
        self._throwing = (Amending if self.rolling.every_offer else Throwing)(self.setting, self.rolling.names)
        self._formulas = effects.formulas_in(self.rolling, self.setting.language)
        self.reads_target = any(map(reads_target, self._formulas))
        self.used = frozenset[str]().union(*(formula.names for formula in self._formulas))
        self._labels: set[str] = set()
        self._outcomes: dict[bool, tuple[Change, ...]] = {True: (), False: ()}
        self._outcome_dice = self._result_dice = self._offer_dice = 0

    def step(self, intent: Intent, title: str, ours: Terms, theirs: Terms = Terms()) -> Step:  # noqa: B008
        """`ours` and `theirs` are the bonuses of the actor and of the target that bear on the roll."""
        throwing, rolling, setting = self._throwing, self.rolling, self.setting
        warnings = self.take_options(intent, ours, theirs)
        whens = [throwing.formula(result.when) for result in rolling.results.values() if not result.is_otherwise]
        self._add_rolls(whens)
        options = self.offers()
        conditions = [throwing.condition(when) for when in whens]
        self._plan_outcomes()
        failures = set(map(fold, rolling.failing))
        sections: Iterable[tuple[str, Consequences]] = rolling.results.items() or [(WORKS, _NOTHING)]
        results = tuple(self._result(name, fold(name) not in failures, section) for name, section in sections)

        def judge(rolls: Rolls) -> int:
            falls = throwing.falls(rolls)
            return next((place for place, when in enumerate(conditions) if when.value(falls)), len(conditions))

        def tell(rolls: Rolls) -> Sequence[str]:
            summed = MODIFIER in self.used and len(setting.modifiers.parts) > 1
            return [*throwing.tell(rolls), *([f"Modifier:{setting.modifiers}"] if summed else [])]

        return Step(
            actor=setting.actor.id,
            target=setting.theirs.party.id if setting.theirs else None,
            title=title,
            throws=tuple(call for line in throwing.named.values() for call in throwing.call(line)),
            results=results,
            judge=judge,
            tell=tell,
            warnings=warnings,
            outcome_classes=throwing.hands if throwing.reads_faces else None,
            options=options,
            dice=self.dice,
        )

    @property
    def dice(self) -> int:
        """The most dice that the planned steps can throw."""
        return self._throwing.dice + self._outcome_dice + self._result_dice + self._offer_dice

    def offers(self) -> tuple[Offered, ...]:
        """They widen what a roll can come to, so they are planned before whatever else reads it."""
        if not isinstance(self._throwing, Amending):
            return ()
        offering = Offering(self._throwing, self.rolling, self._source)
        self._offer_dice = offering.dice
        return tuple(offering.options(self._offer_changes))

    def _offer_changes(self, offer: OfferRule, label: str) -> tuple[Change, ...]:
        amounts = self._amounts(set(self._labels), share=False)
        amounts.offer = label
        changes = tuple(self._changes(offer, amounts))
        self._offer_dice += offer.times * amounts.dice
        return changes

    @property
    def _source(self) -> str:
        """What a `Passage` calls this roll."""
        return self.rolling.name if isinstance(self.rolling, Ability) else _KEYS[self.label]

    def outcomes(self, *, can_fail: bool = True) -> dict[bool, tuple[Change, ...]]:
        """For an ability with no roll of its own: what it does where it works, and where it fails."""
        self._plan_outcomes()
        return {works: self._result(WORKS, works, _NOTHING).changes for works in (True, False) if works or can_fail}

    def take_options(self, intent: Intent, ours: Terms = Terms(), theirs: Terms = Terms()) -> tuple[str, ...]:  # noqa: B008
        """Refuse an option that the roll would ignore. It gives a warning for any bonus that the roll ignores."""
        setting = self.setting
        against = intent.against != intent.trait and intent.against
        for option, given in ((MODIFIER, intent.modifier), (DIFFICULTY, intent.difficulty), (AGAINST, against)):
            if given and option not in self.used:
                raise Refusal(f"That roll doesn't use `{option}`. Leave that option out.")
        resisting = [(-amount, f"for {setting.other.party.tag}'s {name}") for amount, name in theirs]
        added = [(intent.modifier, setting.actor.modifier_name)] if intent.modifier else []
        setting.modifiers = Terms((*ours, *resisting, *added))
        setting.difficulty = intent.difficulty or setting.difficulty
        if MODIFIER in self.used or not (self.rolling.names and (ours or theirs)):
            return ()
        ignored = [*(name for _, name in ours), *(f"{setting.other.party.tag}'s {name}" for _, name in theirs)]
        return (f"Nothing modifies this roll, so it doesn't count {listed(ignored)}.",)

    def _add_rolls(self, whens: Sequence[Formula]) -> None:
        setting, rolling, labels = self.setting, self.rolling, {"roll": self.label, "target_roll": "defence"}
        labels = {name: label for name, label in labels.items() if label == name or label not in rolling.names}
        # Gear with dice that decides something has to be thrown first, and then that one throw counts throughout.
        deciding = {name for when in whens for name in when.names}
        offered = (text for *_, offer in rolling.every_offer for text in offer.deciding)
        deciding.update(name for text in offered for name in self._throwing.formula(text).names)
        deciding.update(name for formula in self._formulas for name in formula.compared)
        gear = [name for name in sorted(deciding & EITHERS_ARMS) if isinstance(setting[name].value, Expression)]
        for name, text in (rolling.roll | rolling.target_roll).items():
            formula = self._throwing.formula(text)
            self._add_gear(word for word in gear if word in formula.names)
            thrower = setting.actor if name in rolling.roll else setting.other.party
            self._throwing.add(name, labels.get(name, name), thrower.id, formula)
        self._add_gear(gear)
        self._labels = {line.label for line in self._throwing.named.values()}

    def _add_gear(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._throwing.named:
                owner = self.setting.other.party if name.startswith(TARGET) else self.setting.actor
                self._throwing.add(name, name.replace(TARGET, "defending "), owner.id, self._throwing.formula(name))

    def _plan_outcomes(self) -> None:
        """An ability's `success`, `failure` and `half`, which use the same dice whatever the result."""
        if not isinstance(ability := self.rolling, Ability):
            return
        amounts, on_self = self._amounts(self._labels, share=True), self.first or not self.in_one_step
        success = tuple(self._changes(ability.success, amounts, on_self=on_self, follows_success=True))
        failure = tuple(self._changes(ability.failure, amounts, on_self=on_self, follows_success=True))
        if ability.half:  # The target's changes come first.
            dealt = [change for change in success if change.does is Does.DAMAGE][:1]
            failure += tuple(replace(change, amount=self._half(change.amount)) for change in dealt)
        self._outcomes, self._outcome_dice = {True: success, False: failure}, amounts.dice

    def _half(self, whole: Amount) -> Amount:
        half = replace(whole, value=lambda rolls: whole.value(rolls) // 2)
        return self.shared.setdefault("", half) if whole.shared else half

    def _result(self, name: str, success: bool, section: Consequences) -> Result:
        rolling = self.rolling
        amounts = self._amounts(set(self._labels), share=self.setting.targets > 1)
        amounts.result = name if len(rolling.results) > 1 else ""
        changes = (*self._changes(section, amounts), *self._outcomes[success])
        changes += tuple(self._changes(rolling, amounts, on_self=self.first))
        self._result_dice = max(self._result_dice, amounts.dice)
        has_text = name in rolling.results and rolling.results[name].text
        passage = (self._source, name, "") if has_text else None
        # Draws go last, so that odds need not go through their dice.
        return Result(name, success, tuple(sorted(changes, key=lambda change: change.who == NOBODY)), passage=passage)

    def _amounts(self, labels: set[str], *, share: bool) -> Amounts:
        apart = self.setting.other.party.tag if self.in_one_step and self.setting.targets > 1 else ""
        return Amounts(self._throwing, labels, self.shared if share else None, target=apart)

    def _changes(
        self, section: Consequences, amounts: Amounts, *, on_self: bool = True, follows_success: bool = False
    ) -> Iterator[Change]:
        setting = self.setting
        if section.to_target:
            to = Recipient(setting.other, amounts, "", self.more_damage, follows_success)
            yield from effects.changes(to, section.to_target)
        if on_self:
            to = Recipient(setting.ours, amounts, "own ", follows_success=follows_success)
            yield from effects.changes(to, section.to_self)
            yield from bystanders.changes(section, amounts)
