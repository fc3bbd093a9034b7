"""The `offers` of a roll and of its results, as the options of a step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from rules import typed
from rules.abilities.roll import OfferRule, Rolling
from rules.names import exact
from rules.notation import Expression
from rules.plans import Change, Offer, Option, Passage, Result, Rolls, Step
from rules.rolls.amending import Adjustment, Again, Alteration, Amending
from rules.rolls.words import TARGET
from rules.text import tag

Effects = Callable[[OfferRule, str], tuple[Change, ...]]
"""Plans an offer's effects, with this before the label of each amount."""


@dataclass(frozen=True, eq=False)
class Offered(Option):
    """One offer of a file, ready to be made."""

    terms: Offer
    """As it is made, but for what depends on the dice."""
    times: int
    place: int | None
    """Of the result that it belongs to, if it belongs to one."""
    throwing: Amending
    when: Expression | None
    choose: Expression | None
    alterations: tuple[Alteration, ...]
    effects: Callable[[str], tuple[Change, ...]]
    passage: Passage | None = None
    on_other_targets: Callable[[str], tuple[Change, ...]] | None = None
    """Its effects on each further target, if it alters a roll that several can share."""

    automatic = False

    def offer(self, step: Step, result: Result, choices: Sequence[Offer], rolls: Rolls) -> Offer | None:
        if step.chosen.count(self) >= self.times or not self._belongs(step, result):
            return None
        falls = self.throwing.falls(rolls) if self.when or self.choose else {}
        if self.when and not self.when.value(falls):
            return None
        if self.alterations and not any(
            self.throwing.does_anything(alteration, rolls) for alteration in self.alterations
        ):
            return None
        terms = self.terms.but(for_all=True) if step.together and self.on_other_targets else self.terms
        if self.choose is None:
            return terms
        chosen = sum(isinstance(other, Offered) and other.place == self.place for other in step.chosen)
        left = self.choose.value(falls) - chosen
        return terms.but(left=left) if left > 0 else None

    def amend(self, step: Step, choice: Offer) -> Step:
        return self._amended(step, choice, self.effects)

    def follow(self, step: Step, choice: Offer) -> Step | None:
        if not (self.on_other_targets and choice.is_of(self.terms.but(step=choice.step))):
            return None
        return replace(self._amended(step, choice, self.on_other_targets), chosen=(*step.chosen, self))

    def _amended(self, step: Step, choice: Offer, effects: Callable[[str], tuple[Change, ...]]) -> Step:
        throws, earlier = self.labelled(step), self._earlier(step)
        changes = effects(_label(self.terms, step.chosen.count(self)))

        def amended(place: int, result: Result) -> Result:
            # What alters a roll happens before its result, and what is chosen from a result happens after.
            if self.alterations:
                kept = sum(change in earlier for change in result.changes)
                return replace(result, changes=(*result.changes[:kept], *changes, *result.changes[kept:]))
            return replace(result, changes=(*result.changes, *changes)) if self.place in (None, place) else result

        def tell(rolls: Rolls) -> Sequence[str]:
            altered = self.throwing.told_of(list(throws), rolls)
            return [*step.tell(rolls), f"{tag(choice.who)} chooses {self.terms.name}{altered and f': {altered}'}"]

        return replace(
            step,
            throws=(*step.throws, *(partial(self.throwing.throw_for, label) for label in throws)),
            results=tuple(amended(place, result) for place, result in enumerate(step.results)),
            tell=tell,
        )

    def lapses(self, step: Step, result: Result) -> bool:
        return not (self.alterations or self._belongs(step, result))

    def labelled(self, step: Step) -> dict[str, Alteration]:
        """Its alterations the next time that it is taken, by the label of the throw that makes each."""
        take, found = _label(self.terms, step.chosen.count(self)), {}
        for alteration in self.alterations:
            roll = self.throwing.named[alteration.roll].label
            found[f"{'' if isinstance(alteration, Again) else 'change to '}{roll} ({take})"] = alteration
        self.throwing.alterations |= found
        return found

    def _belongs(self, step: Step, result: Result) -> bool:
        return self.place is None or step.results[self.place] is result

    @staticmethod
    def _earlier(step: Step) -> list[Change]:
        """The changes of the offers that have altered this step so far."""
        return [
            change
            for at, option in enumerate(step.chosen)
            if isinstance(option, Offered) and option.alterations
            for change in option.effects(_label(option.terms, step.chosen[:at].count(option)))
        ]


def _for_other_targets(offer: OfferRule) -> OfferRule:
    """What a target's own offer does to that target is its price, which the others don't pay."""
    return offer.but(
        to_target={} if offer.by_target else offer.to_target, to_self={}, to_party={}, to_sheets={}, draw=()
    )


def _label(terms: Offer, taken: int) -> str:
    """This is part of the keys of stored dice, so it must never change."""
    return f"{terms.result and f'{terms.result}, '}{terms.name}{f' {taken + 1}' if taken else ''}"


class Offering:
    """Plans a roll's offers. It is made before anything that reads the rolls is planned, as they widen those."""

    def __init__(self, throwing: Amending, rolling: Rolling, source: str) -> None:
        self._throwing, self._rolling, self._source = throwing, rolling, source
        self._offers = [
            (result, name, offer, tuple(self._alterations(offer))) for result, name, offer in rolling.every_offer
        ]
        adjustments = (
            (alteration, offer.times) for _, _, offer, alterations in self._offers for alteration in alterations
        )
        throwing.allow([(alteration, times) for alteration, times in adjustments if isinstance(alteration, Adjustment)])

    @property
    def dice(self) -> int:
        """The most that all the alterations throw."""
        named = self._throwing.named
        return sum(
            offer.times * (alteration.line if isinstance(alteration, Adjustment) else named[alteration.roll]).reach.dice
            for _, _, offer, alterations in self._offers
            for alteration in alterations
        )

    def options(self, effects: Effects) -> Iterator[Offered]:
        throwing, results = self._throwing, self._rolling.results
        for result, name, offer, alterations in self._offers:
            when, choose = (
                throwing.formula(text) if text else None for text in (offer.when, result and results[result].choose)
            )
            terms = Offer(
                who=self._taker(offer),
                name=name,
                result=result,
                cost=offer.cost or "",
                foe_cost=offer.foe_cost or "",
                by_ally=offer.by == "ally",
                throws=any(isinstance(alteration, Again) or alteration.line.has_dice for alteration in alterations),
                bare=offer.is_bare,
                hidden=any(throwing.hides(formula.names) for formula in (when, choose) if formula),
                spends=self._spends(offer),
            )
            planned = cache(partial(effects, offer))
            planned(_label(terms, 0))  # Any refusal comes now, before the first die.
            yield Offered(
                terms,
                offer.times,
                list(results).index(result) if result else None,
                throwing,
                throwing.test(when) if when else None,
                throwing.test(choose) if choose else None,
                alterations,
                planned,
                (self._source, result, name) if offer.text else None,
                partial(effects, _for_other_targets(offer)) if self._is_for_all(offer, alterations) else None,
            )

    def _is_for_all(self, offer: OfferRule, alterations: Sequence[Alteration]) -> bool:
        """A target's change to the user's roll is their own defence, but dice that are thrown again fall for all."""
        named, actor = self._throwing.named, self._throwing.setting.actor.id
        lines = (named[made.roll] for made in alterations if isinstance(made, Again) or not offer.by_target)
        return any(line.who == actor and not line.aimed for line in lines)

    def _taker(self, offer: OfferRule) -> int:
        setting = self._throwing.setting
        return setting.other.party.id if offer.by_target else setting.actor.id

    def _alterations(self, offer: OfferRule) -> Iterator[Alteration]:
        throwing = self._throwing
        for text in typed.items(offer.again or ""):
            yield throwing.again(throwing.formula(text))
        for key, text in offer.change.items():
            line = throwing.line("", self._taker(offer), throwing.formula(text.removeprefix("=")))
            yield Adjustment(exact(key, self._rolling.names) or key, line, text.startswith("="))

    def _spends(self, offer: OfferRule) -> tuple[str, ...]:
        """The taker's numbers that the offer both depends on and changes."""
        prefix, effects = (TARGET, offer.to_target) if offer.by_target else ("", offer.to_self)
        read = {name for text in offer.deciding for name in self._throwing.formula(text).names}
        return tuple(name.removeprefix(prefix) for key in effects if (name := exact(prefix + key, read)))
