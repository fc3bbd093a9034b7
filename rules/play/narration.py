"""Putting a played plan into words: its headline, and the lines that show every die and what followed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rules import limits
from rules.effects import Does, Effect
from rules.goods import money, stacks
from rules.nouns import several
from rules.plans import Plan, Rolls, Step, Taken, total_of
from rules.play import crowds
from rules.play.interpreter import UNDECIDED
from rules.scene import Intent, S, Scene
from rules.text import fill, listed, signed, tag, veil


def headline(scene: Scene[S], intent: Intent, plan: Plan, taken: Sequence[Taken]) -> str:
    if plan.headline:
        return plan.headline(taken)
    if plan.of_strikes:
        return _strikes_headline(scene, taken)
    if taken[0].step.graded and intent.kind != "use":
        return _graded_headline(scene, taken)
    target = taken[0].step.target
    if scene.fellows:
        results = [f"{count} × {name}" for name, count in Counter(went.result.name for went in taken).items()]
    else:
        results = [went.result.name for went in taken]
    if dealt := target and total_of(taken, Does.DAMAGE, target):
        results.append(f"for {dealt}")
    verb = "attacks" if intent.kind == "attack" and not scene.fellows else "against"
    return f"{crowds.named(scene)}{f' {verb} {tag(target)}' if target else ''}: {', '.join(results)}"


def detail(scene: Scene[S], plan: Plan, taken: Sequence[Taken]) -> str:
    """What was tested. A plain headline doesn't say that a grade was exceptional, so this does."""

    def title(went: Taken) -> str:
        notable = went.step.graded and went.result.exceptional and not (scene.fellows or plan.headline)
        return f"{went.step.title}, {went.result.name}" if notable else went.step.title

    return plan.title or "; ".join(dict.fromkeys(map(title, taken)))


def lines(intent: Intent, plan: Plan, taken: Sequence[Taken]) -> list[str]:
    """Each of several actors or targets gets a single line, so that a crowd stays readable."""
    subjects = plan.subjects()
    # A long list goes on to more pages, and what all of it shares belongs on the first.
    shared = list(dict.fromkeys(line for went in taken for line in _amounts(went, shared=True)))
    if plan.of_strikes:
        return [line for went in taken for line in _strike(went, in_mob=subjects[0] is not None)]
    if subjects[0] is not None:
        return [*shared, *(_one_line(went, subject or 0) for went, subject in zip(taken, subjects, strict=True))]
    effects = [effect for went in taken for effect in went.effects if _told(effect)]
    if intent.kind == "attack":  # Its headline gives the damage to the target.
        target = taken[0].step.target
        effects = [it for it in effects if not (it.does is Does.DAMAGE and it.who == target and it.amount)]
    in_headline = intent.kind == "use" and len(effects) == 1 and effects[0].does in (Does.DAMAGE, Does.HEAL)
    working = [line for went in taken for line in _working(went)]
    return [*working, *shared, *([] if in_headline else by_character(effects, _hidden(taken)))]


def drawn(taken: Sequence[Taken]) -> Iterator[str]:
    """What each draw on a table came to."""
    for went in taken:
        for change, rolls in zip(went.result.changes, went.amounts, strict=True):
            if change.amount.drawn:
                yield change.amount.drawn(rolls)


def _graded_headline(scene: Scene[S], taken: Sequence[Taken]) -> str:
    against = f" against {scene.other.tag}" if scene.other else ""
    passed = sum(went.result.success for went in taken)
    if scene.fellows:
        return f"{passed} of {len(taken)} {'win' if against else 'succeed'}{'s' if passed == 1 else ''}{against}"
    actor = "The group" if scene.helpers else scene.actor.tag
    if taken[0].result is UNDECIDED:
        return f"{actor} ties {limits.TIES} times over: the GM decides"
    if against:
        return f"{actor} {'wins' if passed else 'loses'}{against}"
    return f"{actor} {'succeeds' if passed else 'fails'}"


def _strikes_headline(scene: Scene[S], taken: Sequence[Taken]) -> str:
    miss, hit, do = ("miss", "hit", "do") if scene.fellows else ("misses", "hits", "does")
    if not (hits := sum(went.result.success for went in taken)):
        return f"{crowds.named(scene)} {miss} {scene.target.tag}"
    dealt = total_of(taken, Does.DAMAGE, scene.target.id)
    total = f"for {dealt}" if dealt else f"but {do} no damage"
    share = f" with {hits} of {len(taken)} strikes" if len(taken) > 1 else ""
    return f"{crowds.named(scene)} {hit} {scene.target.tag} {total}{share}"


def _strike(went: Taken, *, in_mob: bool) -> list[str]:
    if not in_mob:
        return _working(went)
    verdict = f"{'exceptional ' * went.result.exceptional}{'hit' if went.result.success else 'miss'}"
    working = "; ".join(line for rolls in went.attempts for line in went.step.tell(rolls))
    return [f"{tag(went.step.actor)}: {verdict}. {working}", *_amounts(went, shared=False)]


def _one_line(went: Taken, subject: int) -> str:
    hidden = _hidden([went])
    own = [told for effect in went.effects if effect.who == subject and (told := _told_discreetly(effect, hidden))]
    others = by_character([effect for effect in went.effects if effect.who != subject], hidden)
    return f"{tag(subject)}: {', '.join([went.result.name, *own])}" + "".join(map(_run_on, (*_working(went), *others)))


def _run_on(line: str) -> str:
    """A line as the next sentence of another. One that players don't read at all takes its full stop with it."""
    return f". {line}" if fill(line, tag) else veil(f". {fill(line, tag, unveiled=True)}")


def _working(went: Taken) -> list[str]:
    attempts = [line for rolls in went.attempts for line in _headed(went.step, rolls)]
    return [*attempts, *_amounts(went, shared=False)]


def _headed(step: Step, rolls: Rolls) -> Sequence[str]:
    told = step.tell(rolls)
    return [f"{step.heading}: {told[0]}", *told[1:]] if step.heading else told


def _amounts(went: Taken, *, shared: bool) -> Iterator[str]:
    for change, rolls in zip(went.result.changes, went.amounts, strict=True):
        if change.amount.shared == shared:
            yield from change.amount.tell(rolls)


def _hidden(taken: Sequence[Taken]) -> set[tuple[int, str]]:
    """The characters, each with a counter or a thing, whose change players may not see the size of."""
    return {(change.who, change.name) for went in taken for change in went.result.changes if change.amount.hidden}


def by_character(effects: Sequence[Effect], hidden: Collection[tuple[int, str]] = ()) -> list[str]:
    """What happened to whom. Those who fared alike share a line."""
    fates: dict[int, list[str]] = {}
    for effect in effects:
        if told := _told_discreetly(effect, hidden):
            fates.setdefault(effect.who, []).append(told)
    alike: dict[str, list[str]] = {}
    for who, fate in fates.items():
        alike.setdefault(", ".join(fate), []).append(tag(who))
    return [f"{listed(tags, 'and')}: {fate}" for fate, tags in alike.items()]


def _told_discreetly(effect: Effect, hidden: Collection[tuple[int, str]]) -> str:
    told, name = _told(effect), effect.name
    if not (told and name and (effect.who, name) in hidden):
        return told
    if effect.does in (Does.GIVE, Does.EARN, Does.TAKE, Does.FORFEIT):
        what = name if effect.does in (Does.EARN, Does.FORFEIT) else several(name)
        return veil(told, f"{'gains' if effect.does in (Does.GIVE, Does.EARN) else 'loses'} {what}")
    return veil(told, f"{name} changes")


def _told(effect: Effect) -> str:
    match effect.does:
        case Does.DAMAGE:
            return f"{effect.amount or 'no'} damage"
        case Does.HEAL:
            return f"{effect.amount} healing"
        case Does.AFFLICT if effect.condition:
            return ", ".join(filter(None, [str(effect.condition), effect.condition.summary]))
        case Does.CURE:
            return f"rid of {effect.name}"
        case Does.SET_HP:
            return f"HP set to {effect.amount:,}"
        case Does.SET_COUNT if effect.counter:
            return f"{effect.name} set to {effect.counter.shown(effect.amount)}"
        case Does.GAIN | Does.LOSE | Does.RAISE | Does.LOWER if effect.amount:
            by = effect.amount if effect.does in (Does.GAIN, Does.RAISE) else -effect.amount
            name = "max HP" if effect.name == "max hp" else effect.name
            return f"{name} {effect.counter.moved(by) if effect.counter else signed(by)}"
        case Does.GIVE | Does.EARN | Does.TAKE | Does.FORFEIT if effect.amount:
            name, is_money = effect.name or "", effect.does in (Does.EARN, Does.FORFEIT)
            what = (
                money.written(effect.amount, {name: 1})
                if is_money
                else stacks.so_many(effect.amount, several(name), name)
            )
            return f"{'gains' if effect.does in (Does.GIVE, Does.EARN) else 'loses'} {what}"
        case Does.MEND | Does.WEAR if effect.amount:
            return (
                f"{effect.name} {effect.number} {signed(effect.amount if effect.does is Does.MEND else -effect.amount)}"
            )
        case _:
            return ""
