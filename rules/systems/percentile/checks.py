"""The one d100 behind every check, contest and attack."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import arms, modifiers
from rules.dice import Dice, Roll, Throw
from rules.names import exact, pick
from rules.notation.terms import printed
from rules.plans import Grade, Trial
from rules.rulebook import Rule, Switch
from rules.scene import Intent, Party, Scene
from rules.systems.percentile.sheet import PercentileSheet
from rules.systems.percentile.tables import ATTRIBUTES, SOCIAL, STEP
from rules.text import listed

D100 = Dice(1, 100)

OPPOSED_FLOOR = Switch(
    "opposed_floor",
    {
        "written": Rule(
            "W", "In a contest only the actor rolls: at or under their success number, and at or over the opponent's."
        ),
        "score": Rule(
            "H",
            "In a contest only the actor rolls: at or under their success number, and at or over the opponent's "
            "plain score. Between two 10s that wins 41% of the time.",
        ),
    },
)


@dataclass(frozen=True)
class Bound:
    """One end of the winning range, and the sum that gave it."""

    number: int
    working: str

    def plus(self, more: modifiers.Terms) -> "Bound":
        return Bound(self.number + more.total, f"{self.working}{more}")


@dataclass(frozen=True)
class Attempt:
    """A roll that must land between two bounds, or under one if nobody opposes it."""

    scene: Scene[PercentileSheet]
    label: str
    area: str | None
    """The actor's area of expertise that it falls in."""
    top: Bound
    floor: Bound | None = None
    hopeless: str = "No roll could have succeeded."

    def trial(self, title: str) -> Trial:
        throws = (Throw(self.scene.actor.id, self.label, D100),)
        unaided = None if self.area is None else self.unaided
        return Trial(
            title, throws, self.judge, self.tell, unaided, "adjustment potential", heading=self.label.capitalize()
        )

    def split(self, face: int) -> tuple[int, int]:
        """The least that the top must go up, and the floor down, for the range to take in this face."""
        return _in_steps(face - self.top.number), _in_steps(self.floor.number - face if self.floor else 0)

    def judge(self, face: int) -> Grade:
        return Grade.of(sum(self.split(face)) <= (self.scene.actor.sheet.potential if self.area else 0))

    def unaided(self, face: int) -> Grade:
        return Grade.of(not any(self.split(face)))

    def tell(self, roll: Roll) -> Sequence[str]:
        needs = _show_bound("at most", self.top, self.scene.actor)
        if self.floor:
            needs += f" and {_show_bound('at least', self.floor, self.scene.target)}"
        lines = [f"{roll}, needing {needs}"]
        if self.area:
            lines.append(self._adjustment(roll.total))
        if not any(self.judge(face).success for face in range(1, D100.sides + 1)):
            # On a line of its own, a hidden note would leave a gap that told as much as the note.
            lines[-1] += arms.veil_any(self.scene, f". {self.hopeless}")
        return lines

    def _adjustment(self, face: int) -> str:
        actor = self.scene.actor
        up, down = self.split(face)
        heading = f"Adjustment potential {actor.sheet.potential} ({self.area} area)"
        own_part = heading
        if not up + down:
            told = "none needed"
        elif not self.judge(face).success:
            told = f"not enough, as this roll would need {up + down}"
        else:
            moves = listed([f"{size} {way}" for size, way in ((up, "up"), (down, "down")) if size], "and")
            lowest = f"{self.floor.number - down} to" if self.floor else "at most"
            told = f"{moves}, making it {lowest} {self.top.number + up}"
            own_part += f": {up} up" if up else ""
        unsaid = f"Adjustment potential ({self.area} area) is counted"
        return arms.veil_any(self.scene, f"{heading}: {told}", unsaid if actor.veiled else own_part)


def check(scene: Scene[PercentileSheet], intent: Intent) -> Trial:
    attribute = _attribute(intent.trait)
    return Attempt(scene, "check", *_footing(scene.actor, attribute, intent)).trial(attribute)


def oppose(scene: Scene[PercentileSheet], intent: Intent) -> Trial:
    attribute = _attribute(intent.trait)
    against = _attribute(intent.against or attribute)
    target = scene.target
    if OPPOSED_FLOOR.of(scene.house) == "score":
        floor = score_floor(target, against)
        hopeless = f"No roll could have won, even with the house rule {OPPOSED_FLOOR.name} at score."
    else:
        floor = Bound(target.sheet.success_number(against), f"{target.tag}'s {_times_five(target.sheet, against)}")
        hopeless = f"No roll could have won. A GM can ease contests with the house rule {OPPOSED_FLOOR.name}."
    area, top = _footing(scene.actor, attribute, intent)
    floor = floor.plus(modifiers.terms(target, "checks", against))
    return Attempt(scene, "contest", area, top, floor, hopeless).trial(arms.versus(attribute, against))


def score_floor(party: Party[PercentileSheet], attribute: str) -> Bound:
    return Bound(party.sheet.scores[attribute], f"{party.tag}'s {attribute}")


def area_for(actor: Party[PercentileSheet], named: str | None, usual: str | None) -> str | None:
    """The area that was named, which the actor must have, or else the `usual` one if they have that."""
    if named is not None:
        advice = "Adjustment potential works only in a character's own areas. Leave out area to roll without it."
        return pick(named, actor.sheet.areas, f"area on {actor.name}'s sheet", advice)
    return exact(usual, actor.sheet.areas) if usual else None


def _footing(actor: Party[PercentileSheet], attribute: str, intent: Intent) -> tuple[str | None, Bound]:
    top = Bound(actor.sheet.success_number(attribute), _times_five(actor.sheet, attribute))
    top = top.plus(modifiers.terms(actor, "checks", attribute, typed=intent.modifier))
    return area_for(actor, intent.area, SOCIAL if attribute == "Personality" else None), top


def _attribute(text: str) -> str:
    return pick(text, ATTRIBUTES, "attribute", "Every roll is on an attribute; a skill goes in area.")


def _times_five(sheet: PercentileSheet, attribute: str) -> str:
    return f"{attribute} {sheet.scores[attribute]} × 5"


def _show_bound(side: str, bound: Bound, party: Party[PercentileSheet]) -> str:
    return f"{side} " + party.veil(f"{printed(bound.number)} ({bound.working})", f"{party.tag}'s number")


def _in_steps(gap: int) -> int:
    return max(0, gap + -gap % STEP)
