"""The rules' own planning, play and effects, with each answer remembered for the fights that follow."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rules.dice import Source, Tray
from rules.effects import Does, Effect, Status, share_of
from rules.errors import Refusal
from rules.plans import Plan, Step
from rules.play import actions, fights, interpreter, uses
from rules.play.events import Chain, Chains, Playing, is_idle, judged, sections_of
from rules.ruleset import Ruleset
from rules.scene import Intent, Party, Scene
from rules.sheet import House, Sheet
from rules.simulation import hiding
from rules.simulation.defences import defended
from rules.simulation.dice_trees import Dealer, Replay, Tree
from rules.work import Work

T = TypeVar("T")
PLANNING = 3_000
"""The work of planning one step."""
_PLAYING, _APPLYING, _PER_OFFER = 400, 250, 1_000

_ROUND = "round"


@dataclass(eq=False, slots=True)
class Move:
    """Something that one character may do on their turn."""

    intent: Intent
    reads: frozenset[str] = frozenset()
    """What the rules have been found to read of its actor, or of the scene, out of what `hiding` hides."""
    reads_of_targets: frozenset[str] = frozenset()
    reaches_party: bool | None = None
    """Whether it has effects on the whole party, once that is known."""
    plans: dict[Hashable, "Tree[Outcome] | None"] = field(default_factory=dict)
    """By all that it is shown. None where it can't be made."""


@dataclass(eq=False, slots=True)
class Impact:
    """What one action or change of turn does to one character."""

    who: int
    effects: tuple[Effect, ...]
    sheet: Sheet | None = None
    """Their new sheet, if something on it was used up."""


Outcome = list[Impact]


@dataclass(eq=False, slots=True)
class State:
    """A character as they stand. There is one for each way that they can."""

    party: Party[Any]
    sheet: int
    """Equal sheets have the same number."""
    beaten: bool
    sits_out: bool
    views: dict[frozenset[str], int] = field(default_factory=dict)
    """By what is shown. States that then look the same have the same number."""
    after: dict[Impact, "State"] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class _Due:
    """An event that is about to happen to someone."""

    chain: Chain
    effects: Tree[tuple[Effect, ...]]
    then: dict[tuple[Effect, ...], "State | _Due"] = field(default_factory=dict)


class Memory:
    def __init__(self, ruleset: Ruleset[Any], house: House, source: Source, work: Work) -> None:
        self.ruleset, self.house, self.source, self.work = ruleset, house, source, work
        self.events_spread = any(
            section.to_party for event in ruleset.events.values() for section in sections_of(ruleset, event)
        )
        """Whether an event can change the whole party, so that no character's events can be played alone."""
        self._dealer = Dealer(work)
        self._numbers: dict[Hashable, int] = {}
        self._states: dict[Hashable, State] = {}
        self._impacts: dict[Hashable, Impact] = {}
        self._handovers: dict[Hashable, Outcome] = {}
        self._eventful: dict[tuple[State, Impact], State | _Due] = {}
        self._events: dict[tuple[State, str], Tree[tuple[Effect, ...]]] = {}
        self._joiners: dict[Hashable, Tree[fights.Fighter]] = {}

    def state(self, party: Party[Any], sheet: int | None = None) -> State:
        """`sheet` is the number of their sheet, if it is known."""
        sheet, status = self._number(party.sheet.model_dump_json()) if sheet is None else sheet, party.status
        if (key := (party.id, sheet, status.model_dump_json())) not in self._states:
            self._states[key] = State(party, sheet, fights.is_beaten(self.ruleset, status), status.sits_out)
        return self._states[key]

    def after(self, state: State, impact: Impact) -> State:
        """For an impact that is not in `State.after`: one that is new, or that sets off an event with dice."""
        if (now := self._eventful.get((state, impact))) is None:
            now = self._next(Chain(self.ruleset, self.house, state.party).begun(impact.effects, impact.sheet), state)
        first, certain = now, True
        while isinstance(now, _Due):
            effects = now.effects.throw(self.source, [])
            certain &= not now.effects.has_dice
            if effects not in now.then:
                now.then[effects] = self._next(now.chain.after(effects), state)
            now = now.then[effects]
        if certain:
            state.after[impact] = now
        else:
            self._eventful[state, impact] = first
        return now

    def _next(self, chain: Chain, was: State) -> "State | _Due":
        """The event that happens next, or how they are left if there is none."""
        self.work.spend(_APPLYING)
        sheet = was.sheet if chain.party.sheet is was.party.sheet else None
        if not (due := self.ruleset.events and chain.next(self.work)):
            return self.state(judged(self.ruleset, chain.party), sheet)
        chain, event = due
        if (key := (self.state(chain.party, sheet), event.model_dump_json(exclude_defaults=True))) not in self._events:
            plan = chain.plan(event, self.work, (), ())

            def played(tray: Tray) -> tuple[Effect, ...]:
                effects = interpreter.play(plan, tray).effects if plan else ()
                return () if is_idle(event, effects) else share_of(chain.party.id, effects)

            self._events[key] = self._tree(played, plan.steps if plan else ())
        return _Due(chain, self._events[key])

    def after_all(self, outcome: Outcome, states: Mapping[int, State], party: Sequence[int]) -> dict[int, State]:
        """How an outcome leaves everyone whom it changes, where `events_spread`. Nothing of it is remembered."""
        sheets = {impact.who: impact.sheet for impact in outcome if impact.sheet}
        effects = {impact.who: impact.effects for impact in outcome if impact.who in states}
        chains = [
            Chain(self.ruleset, self.house, states[who].party).begun(own, sheets.get(who))
            for who, own in effects.items()
        ]
        begun = Chains.begun(chains, players=lambda: [states[who].party for who in party])
        left = Playing(self.source, self.work).among(begun)[1].of
        self.work.spend(_APPLYING * len(left))
        return {who: self.state(judged(self.ruleset, chain.party)) for who, chain in left.items()}

    def join(self, fight: fights.Fight, state: State, side: fights.Side) -> fights.Fighter:
        """Roll someone's initiative."""
        if (key := (state, side)) not in self._joiners:

            def joined(tray: Tray) -> fights.Fighter:
                return fights.join(self.ruleset, fight, state.party, side, tray)[0].fighters[state.party.id]

            self._joiners[key] = Tree(joined, self._dealer, PLANNING // 2)
        return self._joiners[key].throw(self.source, [])

    def joining(self, fight: fights.Fight, acting: tuple[int, ...], joined: tuple[int, ...]) -> Outcome:
        if (key := (acting, joined)) not in self._handovers:
            self._handovers[key] = self._outcome(fights.joining(fight, joined))
        return self._handovers[key]

    def handover(self, acting: tuple[int, ...], ended: tuple[int, ...], begun: tuple[int, ...]) -> Outcome:
        if (key := (acting, ended, begun)) not in self._handovers:
            self._handovers[key] = self._outcome(fights.handover(*key))
        return self._handovers[key]

    def act(
        self, move: Move, actor: State, targets: Sequence[State], party: Iterable[State], in_round: int
    ) -> Outcome | None:
        """Make a move. None if the rules would refuse it, or flag it."""
        if move.reaches_party is None:
            rollings = uses.rollings(self.ruleset, move.intent)
            move.reaches_party = any(section.to_party for rolling in rollings for section in rolling.consequences)
        source = self.source
        players = [player for player in party if not player.party.status.dead] if move.reaches_party else []
        while True:
            faces: list[int] = []
            views = [self._view(target, move.reads_of_targets) for target in (*targets, *players)]
            key = (self._view(actor, move.reads), _ROUND in move.reads and in_round, len(targets), *views)
            try:
                if key not in move.plans:
                    move.plans[key] = self._plan(move.intent, self._scene(move, actor, targets, players, in_round))
                tree = move.plans[key]
                return tree.throw(source, faces) if tree else None
            except hiding.Missed as missed:
                if missed.who == actor.party.id:
                    move.reads |= {missed.name}
                else:
                    move.reads_of_targets |= {missed.name}
            except (TypeError, ValueError):  # Such as a stand-in failing validation, which doesn't say whose it was.
                if hiding.ALL in move.reads:
                    raise
                move.reads = move.reads_of_targets = frozenset({hiding.ALL, _ROUND})
            move.plans, source = {}, Replay(faces, source)

    def _view(self, state: State, shown: frozenset[str]) -> int:
        if shown not in state.views:
            party = state.party
            state.views[shown] = self._number((party.id, state.sheet, hiding.visible(party.status, shown)))
        return state.views[shown]

    def _scene(
        self, move: Move, actor: State, targets: Sequence[State], players: Sequence[State], in_round: int
    ) -> Scene[Any]:
        def shown(state: State) -> Party[Any]:
            party, reads = state.party, move.reads if state is actor else move.reads_of_targets
            return party.but(status=hiding.hidden(party.status, party.id, reads))

        scene = scene_of(self.house, shown(actor), list(map(shown, targets))).but(players=tuple(map(shown, players)))
        return scene.but(round=in_round if _ROUND in move.reads else hiding.Hidden(actor.party.id, _ROUND))

    def _plan(self, intent: Intent, scene: Scene[Any]) -> Tree[Outcome] | None:
        self.work.spend(PLANNING * max(1, len(scene.targets)))
        actor, sheet = scene.actor, scene.actor.sheet
        try:
            plan = self.ruleset.plan(scene, intent)
            for count, what in uses.goods(self.ruleset, scene, intent.ability) if intent.ability else ():
                sheet = self.ruleset.armoury.take(sheet, what, count)[0]
        except Refusal:
            return None
        self.work.spend(_PER_OFFER * sum(len(step.options) for step in plan.steps))
        if not is_ready(actor.status, plan):
            return None
        used_up = [] if sheet is actor.sheet else [Impact(actor.id, (), sheet)]

        def played(tray: Tray) -> Outcome:
            return used_up + self._outcome(actions.effects_of(scene, defended(plan, tray, actor.id, self.work)))

        return self._tree(played, plan.steps)

    def _tree(self, played: Callable[[Tray], T], steps: Sequence[Step]) -> Tree[T]:
        reads_dice = any(step.outcome_classes for step in steps)
        return Tree(played, self._dealer, _PLAYING * len(steps), reads_dice=reads_dice)

    def _outcome(self, effects: Iterable[Effect]) -> Outcome:
        by_character: dict[int, list[Effect]] = {}
        for effect in effects:
            by_character.setdefault(effect.who, []).append(effect)
        keyed = ((who, tuple(own)) for who, own in by_character.items())
        return [self._impacts.setdefault(own, Impact(who, own)) for who, own in keyed]

    def _number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))


def scene_of(house: House, actor: Party[Any], targets: Sequence[Party[Any]]) -> Scene[Any]:
    """In the first round of a fight."""
    other, others = (targets[0], tuple(targets[1:])) if targets else (None, ())
    return Scene.model_construct(actor=actor, other=other, others=others, house=house, in_fight=True, round=1)


def hands_used(plan: Plan) -> set[str]:
    effects = (effect for step in plan.steps for effect in step.effects)
    return {hand for effect in effects if effect.does is Does.USE_HANDS for hand in effect.hands}


def is_ready(status: Status, plan: Plan) -> bool:
    """False while a weapon is being reloaded, or if it needs a hand that has acted or blocked."""
    return not (plan.reload and status.reloading) and hands_used(plan).isdisjoint((*status.used, *status.given_up))
