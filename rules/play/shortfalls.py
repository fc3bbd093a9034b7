"""Effects that don't go their whole way: healing the unhurt, curing the well, marking a counter that is full."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules import limits
from rules.effects import Does, Effect, Status, apply, realised, share_of
from rules.plans import Guard, Plan, Taken
from rules.rolls.words import MAX_HP
from rules.text import tag

_COUNTING = (Does.GAIN, Does.LOSE, Does.SET_COUNT)
_MAY_FALL_SHORT = (Does.HEAL, Does.CURE, *_COUNTING)


def tell_shortfall(name: str, status: Status, effect: Effect) -> str | None:
    """A sentence on how an effect will fall short for the character of this name, if it will."""
    real = realised(status, effect)
    if effect.does is Does.CURE:
        return None if real else f"{name} had no {effect.name} to cure."
    if effect.does not in _MAY_FALL_SHORT or not effect.amount or (real and real.amount == effect.amount):
        return None
    if effect.does is Does.SET_COUNT:
        return None
    by = f"by only {real.amount:,}" if real and real.amount else "no further"
    if effect.does is Does.LOSE:
        least = effect.counter.shown(effect.counter.least) if effect.counter else 0
        return f"{name}'s {effect.name} falls {by}, as it is at {least}."
    return f"{name}'s {effect.name or 'HP'} rises {by}, as it is at its maximum."


def as_they_went(
    plan: Plan, taken: Sequence[Taken], veiled: Collection[int], quiet: Collection[int] = ()
) -> tuple[list[Taken], list[str]]:
    """The steps with only what their effects really changed, and a sentence for each shortfall. It is for wording.

    Where the counters of a `veiled` character stop is a hidden number, so changes to those are left as they are.
    The `quiet` get no sentence, since an effect on a whole party is expected to find nothing to do for some.
    """
    if not any(effect.does in _MAY_FALL_SHORT for went in taken for effect in went.effects):
        return list(taken), []
    statuses = {who: apply(was, share_of(who, plan.effects)) for who, was in plan.statuses.items()}
    # A sheet's new maximum HP is applied before any effect.
    for effect in (effect for went in taken for effect in went.effects):
        if effect.does is Does.RAISE and effect.name == MAX_HP and (was := statuses.get(effect.who)):
            statuses[effect.who] = was.but(max_hp=was.max_hp + effect.amount)
    steps, lines = [], list[str]()
    for went in taken:
        effects: list[Effect] = []
        for effect in went.effects:
            status = statuses.get(effect.who)
            if status is None or (effect.who in veiled and effect.does in _COUNTING):
                effects.append(effect)
                continue
            effects += filter(None, [realised(status, effect)])
            if effect.who not in quiet:
                lines += filter(None, [tell_shortfall(tag(effect.who), status, effect)])
            statuses[effect.who] = apply(status, [effect])
        steps.append(replace(went, effects=tuple(effects)))
    return steps, list(dict.fromkeys(lines))


def is_futile(plan: Plan, unseen: Collection[int]) -> bool:
    """Whether a plan has effects, and none could change anything however the dice fall.

    The answer must not give away the counters of the `unseen`, so a change to one of theirs is taken to matter.
    """
    if any(not isinstance(option, Guard) for step in plan.steps for option in step.options):
        return False
    changes = [change for step in plan.steps for result in step.results for change in result.changes]
    for change in changes:
        if change.does not in _MAY_FALL_SHORT or (change.does in _COUNTING and change.who in unseen):
            return False
        amount = change.amount
        # An amount that is not fixed may be anything.
        values = [amount.value({})] if amount.shared and not amount.throws else [limits.COUNT, -limits.COUNT]
        status = apply(plan.statuses[change.who], share_of(change.who, plan.effects))
        if any(realised(status, change.effect_of(value)) for value in values):
            return False
    return bool(changes)
