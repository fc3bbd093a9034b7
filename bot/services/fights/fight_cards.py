"""The card that shows how a fight stands."""

from collections.abc import Sequence
from dataclasses import replace
from string import digits

from bot.model.records import Character
from bot.services.core import entry_views, groups, pings, presses, standings
from bot.services.core.table import Table
from bot.services.core.views import Button, Line, Notice
from bot.services.fights import fallen
from rules.play.fights import Fight

_ONE_BY_ONE = 12
"""In a larger fight, those of a mob who stand alike share a line."""


def heading(table: Table, fight: Fight) -> str:
    if not fight.fighters:
        return "Nobody is left in the fight"
    if fight.individual:
        return f"Round {fight.round}: {table.records.characters(fight.acting)[fight.acting[0]].name}'s turn"
    return f"Round {fight.round}: the {fight.turn}' turn"


def card(table: Table, fight: Fight) -> Notice:
    beaten, this = fallen.beaten_sides(table, fight), {"campaign": table.campaign.id, "fight": fight.number}
    move: presses.Move = "attack" if table.ruleset.has_attack else "check"
    waiting = table.records.characters(fight.waiting(sitting_out(table, fight))).values()
    all_acted = not beaten and all(fighter.status.used for fighter in waiting)
    buttons = [
        Button(move.capitalize(), presses.BeginMove(**this, move=move), "secondary" if all_acted else "primary"),
        Button("Use", presses.BeginMove(**this, move="use")),
        Button("Next", presses.PassTurn(**this, step=fight.step), "primary" if all_acted else "secondary"),
    ]
    if beaten:  # Use and Next stay, as a friend may still need a potion before they bleed out.
        spoils = fallen.offers(table, fight.number, fight.fighters) if beaten == ["foes"] else []
        buttons = [Button("End fight", presses.EndFight(**this), "success"), *spoils, *buttons[1:]]
    elif fallen.is_unopposed(fight):  # It may be a duel, or the last foe may have fled.
        buttons.append(Button("End fight", presses.EndFight(**this)))
    down = "down" if table.ruleset.shows_hp else "out"
    return Notice(
        heading(table, fight),
        _lines(table, fight) or ["`/fight join` adds someone, and `/fight end` ends it."],
        after=[f"All the {side} are {down}. A GM can end the fight." for side in beaten[:1]],
        pages=presses.TurnPage(campaign=table.campaign.id, source="fight", key=fight.number),
        buttons=buttons,
        shows=table.shows(fight.number),
        replaces=table.shows(fight.number),
        as_of=table.campaign.last_entry,
    )


def new_turn(table: Table, fight: Fight) -> Notice:
    """The card, calling those whose turn has just begun."""
    waiting = table.records.characters(fight.waiting(sitting_out(table, fight))).values()
    gms_own = next((fighter for fighter in waiting if fighter.npc), None)
    whose = "The allies' turn" if gms_own and gms_own.with_the_party else "The foes' turn"
    ping = pings.together(pings.players("Your turn", waiting), pings.gms(table, whose) if gms_own else None)
    return replace(card(table, fight), ping=ping)


def keep_current(table: Table, reply: Notice) -> Notice:
    """Add to a reply the card of each fight that its use case changed, directly or not."""
    records = table.records
    before, now = (
        {fight.number: fight for fight in campaign.setup.fights.values()}
        for campaign in (records.stored_campaign, table.campaign)
    )
    if not before and not now:
        return reply
    changed = {who for who, character in records.loaded.items() if character != records.stored.get(who)}
    if records.stored_campaign.setup.edition != table.campaign.setup.edition:  # Any name or number may be new.
        changed |= {who for fight in now.values() for who in fight.fighters}
    shown = {notice.shows for notice in (reply, *reply.refreshes, *reply.then)}
    then, refreshes = list(reply.then), list(reply.refreshes)
    for number in (number for number in before | now if table.shows(number) not in shown):
        was, fight = before.get(number), now.get(number)
        public = fight is table.fight_here and not all(notice.private for notice in (reply, *reply.then))
        if fight is None:
            refreshes.append(Notice("That fight is over", shows=table.shows(number), as_of=table.campaign.last_entry))
        elif was is None or was.step != fight.step:
            then.append(new_turn(table, fight))
        elif was == fight and changed.isdisjoint(fight.fighters):
            continue
        elif public and _just_decided(table, was, fight):  # The offer to end it must be seen, not lie pages up.
            then.append(replace(card(table, fight), ping=pings.gms(table, "The fight is decided")))
        else:
            refreshes.append(replace(card(table, fight), repost=public, keeps_news=not table.rewritten))
            reply = _leading_back(table, reply, fight) if public else reply
    return replace(reply, then=then, refreshes=refreshes)


def _leading_back(table: Table, reply: Notice, fight: Fight) -> Notice:
    """The reply with a button back to the fight's card, which it pushes up the channel. A roll has one already."""
    leads_on = any(isinstance(button.press, presses.PassTurn | presses.ShowFight) for button in reply.buttons)
    is_a_result = reply.shows and not (reply.private or reply.as_of or reply.then)
    return entry_views.with_next_step(table, reply, fight, 0) if is_a_result and not leads_on else reply


def sitting_out(table: Table, fight: Fight) -> set[int]:
    """Those who are down, or lose their turn to a condition."""
    return {who for who, fighter in table.records.characters(fight.fighters).items() if fighter.status.sits_out}


def _just_decided(table: Table, was: Fight, fight: Fight) -> bool:
    """Whether a side has lost its last fighter in this use case."""
    if not (sides := fallen.beaten_sides(table, fight)):
        return False
    now = table.records.characters(was.fighters)
    then = (table.records.stored[who] for who in now if was.fighters[who].side in sides)
    return not all(fallen.is_beaten(table, character) for character in then)


def _lines(table: Table, fight: Fight) -> list[Line]:
    characters, waiting = table.records.characters(fight.fighters), fight.waiting(sitting_out(table, fight))
    alike: dict[tuple[str | int, bool, str], list[Character]] = {}
    for who in (who for turn in fight.order.values() for who in turn):
        fighter = characters[who]
        turn = ["done"] if who in fight.done else standings.hands(table.ruleset, fighter.status)
        state = standings.standing(table.ruleset, fighter, *standings.counts(fighter), *turn, bar=True)
        crowded = fighter.npc and len(characters) > _ONE_BY_ONE and not fight.individual
        shared = groups.stem(fighter) if crowded and fighter.name[-1] in digits else ""
        alike.setdefault((shared or who, who in waiting, state), []).append(fighter)
    return [(f"{'▶ ' if waits else ''}{_name(mob)}", state) for (_, waits, state), mob in alike.items()]


def _name(mob: Sequence[Character]) -> str:
    """Like "Bandit 1–3, 5"."""
    stem = groups.stem(mob[0])
    if len(mob) == 1:
        return mob[0].name
    numbers = sorted(int(member.name.removeprefix(stem)) for member in mob)
    return f"{stem} {', '.join(groups.runs(numbers, '–'))}"
