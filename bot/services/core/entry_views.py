"""Turning a stored entry into what its audience reads."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model import telling
from bot.model.entries import Entry
from bot.model.fact import Telling
from bot.model.facts.characters import Claimed, Request
from bot.model.facts.dice import Dealt, Rolled
from bot.model.facts.rolls import Acted, Measured, Throwing
from bot.model.marks import NO_MEMBER
from bot.model.mentions import NAMELESS, mention
from bot.model.records import Character
from bot.services.core import offer_views, presses, standings
from bot.services.core.table import Table
from bot.services.core.views import Button, Notice, Style
from rules.play.fights import Fight
from rules.rulebook.common import REROLL_REACH
from rules.text import has_veil, tagged

_ANSWERS = {"waiting": "waiting for a GM", "granted": "granted", "declined": "declined", "closed": "settled"}


def name_of(table: Table, who: int, *, unveiled: bool = False) -> str:
    """A foe that has been hidden again goes unnamed, except in what only a GM reads."""
    character = table.records.character(who)
    return character.name if character and (unveiled or not character.hidden) else NAMELESS


def tell_all(table: Table, entries: Sequence[Entry], *, unveiled: bool = False) -> list[Telling]:
    """Entries in words, as things stand now. It takes the same few queries however many there are."""
    parts = table.log.parts_in({entry.number: entry.aftermath for entry in entries})
    events = ruleset.events if parts and (ruleset := table.campaign.ruleset_if_any) else {}
    background = telling.Background(parts, table.log.entries(telling.quoted_by(entries)), events)
    worded = [background.wording(entry) for entry in entries]
    table.records.characters(tagged(" ".join(line for told in worded for line in (told.headline, *told.steps))))
    return [
        telling.filled(told, lambda who: name_of(table, who, unveiled=unveiled), unveiled=unveiled) for told in worded
    ]


def tell(table: Table, entry: Entry, *, unveiled: bool = False) -> Telling:
    return tell_all(table, [entry], unveiled=unveiled)[0]


def harmed(table: Table, entry: Entry) -> list[Character]:
    """The characters whose HP an entry's dice decide."""
    return list(table.records.characters(entry.fact.harmed if isinstance(entry.fact, Throwing) else ()).values())


def rerollable(table: Table, entry: Entry) -> bool:
    ruleset = table.campaign.ruleset_if_any
    return bool(entry.rolls) and table.why_closed(entry) is None and (ruleset is None or ruleset.has_tokens)


def is_roll(entry: Entry) -> bool:
    """False for a GM's bookkeeping with dice, which has no stub when it is secret, and is never revealed."""
    return isinstance(entry.fact, Throwing) and not isinstance(entry.fact, Dealt | Measured)


def may_reveal(table: Table, entry: Entry) -> bool:
    return is_roll(entry) and entry.secret is not None and table.can_see(entry)


def mark(entry: Entry) -> str:
    """An emoji for an action's result. A hit or a failed save gets no check mark, as a player may be its victim."""
    fact = entry.fact
    if not isinstance(fact, Acted) or entry.undone:
        return ""
    if fact.outcome.attack:
        return "💥" if fact.outcome.success else "💨"
    only_saves = fact.thrown and all(roll.who in fact.targets and roll.who != fact.actor for roll in fact.thrown)
    if fact.crowd or only_saves:
        return ""
    return "✅" if fact.outcome.success else "❌"


def view(
    table: Table,
    entry: Entry,
    *,
    private: bool = False,
    hurt: Sequence[Character] | None = None,
    after: Sequence[str] = (),
    about: Sequence[Character] = (),
) -> Notice:
    """An entry in full. It says how `hurt` stand; left out, they are all whom this use case changed.

    An action tells health only where it changed, or could have: that of its victims, and of those whom it is `about`.
    """
    private = private or entry.secret is not None
    for_gm = private and table.is_gm
    told = tell(table, entry, unveiled=for_gm)
    note = [f"Note: {entry.note}"] if entry.note else []
    steps, hurt = list(told.steps), standings.changed(table) if hurt is None else hurt
    if isinstance(fact := entry.fact, Acted):
        at_stake = {*fact.harmed, *(character.number for character in about)}
        steps, stand = standings.woven(table, steps, hurt, at_stake, for_gm=for_gm, crowd=len(fact.targets) > 1)
    else:
        stand = standings.lines(table, hurt, for_gm=for_gm)
    offers = offer_views.controls(table, entry, for_gm=for_gm)
    return Notice(
        told.headline,
        [*steps, *offer_views.texts(table, entry), *(f"⚠ {warning}" for warning in told.warnings), *note],
        private=private,
        pages=presses.TurnPage(campaign=table.campaign.id, source="entry", key=entry.number),
        mark=mark(entry),
        detail=told.detail,
        after=[*after, *stand],
        footer=" · ".join(_footer(entry)),
        buttons=_buttons(table, entry, offers.buttons, for_gm),
        menus=offers.menus,
        shows=table.shows(entry.number),
    )


def post(table: Table, entry: Entry, *, after: Sequence[str] = (), about: Sequence[Character] = ()) -> Notice:
    """A roll as its channel first gets it: in full, in private, or as a stub.

    Those whom it is `about` get a line on how they stand, even if it changed nothing for them.
    """
    if entry.secret in ("gm", "blind") and is_roll(entry):
        return _leading_on(table, entry, _stub(table, entry))
    hurt = {character.number: character for character in (*harmed(table, entry), *standings.changed(table), *about)}
    return _leading_on(table, entry, view(table, entry, hurt=list(hurt.values()), after=after, about=about))


def _leading_on(table: Table, entry: Entry, posted: Notice) -> Notice:
    """In a fight, a result has a button for what comes next, so that nobody has to scroll back to the card."""
    # A secret roll's button must not tell whether it was a fighter's.
    fact, fights = entry.fact, [table.fight_here] if entry.secret else map(table.fight_of, entry.cast)
    if posted.private or (fight := next(filter(None, fights), None)) is None:
        return posted
    # A morale check is nobody's turn, and a player ends each of their characters' turns apart.
    several = isinstance(fact, Acted) and fact.crowd and not (fact.takes_a_turn and table.is_gm)
    return with_next_step(table, posted, fight, entry.cast[0] if entry.fight and not (several or entry.secret) else 0)


def with_next_step(table: Table, posted: Notice, fight: Fight, who: int) -> Notice:
    """Add a button that ends this character's turn if it is theirs, or else one that brings back the card."""
    this = {"campaign": table.campaign.id, "fight": fight.number}
    if who in fight.waiting(down=()):
        button = Button("End turn", presses.PassTurn(**this, step=fight.step, who=who))
    else:
        button = Button("Show the fight", presses.ShowFight(**this))
    likeliest = all(other.style == "secondary" for other in posted.buttons)
    return replace(posted, buttons=[*posted.buttons, button._replace(style="primary") if likeliest else button])


def refreshed(table: Table, entry: Entry) -> list[Notice]:
    """The new state of the public message that showed an entry, if it had one."""
    return [] if entry.secret else [view(table, entry, hurt=())]


def _stub(table: Table, entry: Entry) -> Notice:
    player = name_of(table, entry.cast[0]) if entry.cast else "A player"
    roller = "The GM" if table.is_gm else player
    this = {"campaign": table.campaign.id, "entry": entry.number}
    return Notice(
        f"{roller} {'amends' if entry.revision else 'makes'} a secret roll",
        footer=f"{'Only GMs' if entry.secret == 'blind' else 'Only the roller and GMs'} can view it.",
        buttons=[Button("View", presses.ViewSecret(**this), "primary"), Button("Reveal", presses.Reveal(**this))],
        discreet=True,
        shows=table.shows(entry.number),
        replaces=table.shows(entry.number),
    )


def _footer(entry: Entry) -> list[str]:
    footer = [f"Entry {entry.number}"]
    if entry.stand_in and isinstance(entry.fact, Acted | Claimed) and entry.member != NO_MEMBER:
        footer.append(f"played by {mention(entry.member)}")
    if entry.undone:
        footer.append("undone")
    elif isinstance(entry.fact, Request):
        footer.append(_ANSWERS[entry.fact.answer])
    return footer


def _hides_numbers(table: Table, entry: Entry) -> bool:
    parts = table.log.parts_in({entry.number: entry.aftermath})[entry.number] if entry.aftermath else []
    of_events = (line for part in parts for effect in part.effects if effect.event for line in effect.event.lines[1:])
    return has_veil(" ".join((*entry.wording().steps, *of_events)))


def _worth_a_token(table: Table, entry: Entry) -> bool:
    """Whether an action went against a player's character who has a token."""
    if not isinstance(fact := entry.fact, Acted):
        return False
    won = fact.outcome.success
    losers = (fact.targets if fact.outcome.attack else ()) if won else (fact.actor,)
    return any(loser.played and loser.status.tokens for loser in table.records.characters(losers).values())


def _a_player_could_pay(table: Table, entry: Entry) -> bool:
    """It does not ask who has a token. One is often claimed after a bad roll, and a result is not edited then."""
    if REROLL_REACH.of(table.house) == "any" or isinstance(entry.fact, Rolled):
        return True
    return any(character.played for character in table.records.characters(entry.cast).values())


def _buttons(table: Table, entry: Entry, offers: Sequence[Button], for_gm: bool) -> list[Button]:
    this, fact, buttons = {"campaign": table.campaign.id, "entry": entry.number}, entry.fact, []
    if rerollable(table, entry) and _a_player_could_pay(table, entry):
        style: Style = "primary" if _worth_a_token(table, entry) else "secondary"
        buttons.append(Button("Re-roll", presses.Reroll(**this, revision=entry.revision), style))
    buttons += offers
    if entry.waiting:
        label = "Award" if isinstance(fact, Claimed) else "Approve"
        buttons.append(Button(label, presses.Answer(**this, granted=True), "success"))
        buttons.append(Button("Decline", presses.Answer(**this, granted=False)))
    if not for_gm and _hides_numbers(table, entry):
        buttons.append(Button("Numbers (GM)", presses.ViewNumbers(**this)))
    if may_reveal(table, entry):
        buttons.append(Button("Reveal", presses.Reveal(**this)))
    return buttons
