"""Spending a token: which roll, and who pays."""

import re
from collections.abc import Iterator
from typing import Any

import rules
from bot.model.entries import Entry
from bot.model.facts.amendments import Rerolled
from bot.model.facts.dice import PlainDice, Rolled
from bot.model.facts.rolls import Acted, Measured, Throwing, roll_name
from bot.model.records import Character
from bot.services.core import entry_views, ledger, presses
from bot.services.core.table import Table
from bot.services.core.views import Button, Notice, RefusalWithButton, View
from bot.services.rolls import amendments, measures, plain_dice
from rules import Effect, Refusal
from rules.dice import Roll
from rules.effects import Does
from rules.names import choose, fold
from rules.plans import Plan
from rules.play import rerolling
from rules.rulebook.common import REROLL_REACH
from rules.text import counted, fill

_MAX_BUTTONS = 25
_REFERENCE = re.compile(r"\s*#?(\d{1,9})(?!\d)(?:/(.+)|[\s:]*(.*))", re.DOTALL)


def reroll(table: Table, roll: str | None = None, character: str | None = None) -> View:
    """`/reroll`. `roll` is a suggestion's value or its label, an entry's number, or the name of a roll."""
    table.ruleset.require_tokens()
    named = table.actor(character) if character is not None else None
    reference = _REFERENCE.fullmatch(roll or "")
    if reference:
        entry = table.entry(int(reference[1]))
        entry = table.entry(entry.parent) if entry.parent else entry
    else:
        entry = _latest(table, named or table.actor(None))
    payer = _payer(table, entry, named)
    wanted = (reference[2] or reference[3]) if reference else roll
    if wanted:
        return _reroll(table, entry, _named_roll(table, entry, wanted, payer), payer)
    return _reroll_default(table, entry, payer)


def press_reroll(table: Table, press: presses.Reroll) -> Notice:
    """The Re-roll button, or one of the buttons that it offers when there are several rolls."""
    table.ruleset.require_tokens()
    entry = table.current(press.entry, press.revision)
    payer = _payer(table, entry, table.controlled(table.numbered(press.payer)) if press.payer else None)
    if press.place is None:
        return _reroll_default(table, entry, payer) if len(entry.rolls) == 1 else _ask(table, entry, payer)
    if press.place >= len(entry.rolls):
        raise Refusal("That roll is no longer there. Press Re-roll again.")
    return _reroll(table, entry, entry.rolls[press.place], payer)


def _reroll_default(table: Table, entry: Entry, payer: Character) -> Notice:
    """Spend the token on a roll that can change the result. If there is none, ask first."""
    if not isinstance(fact := entry.fact, Acted):
        return _reroll(table, entry, entry.rolls[0], payer)
    if fact.veiled and not table.is_gm:  # Which rolls can change the result would give away a foe's hidden numbers.
        return _reroll(table, entry, rerolling.likeliest_rerolls(fact.outcome, payer.number)[0], payer)
    action = amendments.stored_action(table, entry)
    plan = action.plan(table.ruleset)
    if roll := rerolling.default_reroll_for(plan, action, fact.outcome, payer.number):
        return _reroll(table, entry, roll, payer, action, plan)
    return _ask(table, entry, payer, "I found no one roll that could change that result, so no token is spent yet.")


def _ask(table: Table, entry: Entry, payer: Character, *why: str) -> Notice:
    press = presses.Reroll(campaign=table.campaign.id, entry=entry.number, revision=entry.revision, payer=payer.number)
    places = list(enumerate(entry.rolls))
    lines = [*why, f"{payer.name} has {counted(payer.status.tokens, 'token')}. The new result stands, better or worse."]
    if len(places) > _MAX_BUTTONS:
        places.sort(key=lambda place: place[1].who != payer.number)
        lines.append("For a roll that isn't here, use `/reroll` and type whose it is.")
    return Notice(
        "Re-roll which?",
        lines,
        private=True,
        buttons=[Button(label(table, entry, roll), press.but(place=at)) for at, roll in places[:_MAX_BUTTONS]],
    )


def label(table: Table, entry: Entry, roll: Roll) -> str:
    assert isinstance(entry.fact, Throwing)
    return _read(table, f"{roll_name(roll)} {entry.fact.brief(roll)}")


def in_reach(table: Table, entry: Entry, payer: Character) -> bool:
    own_dice = isinstance(entry.fact, Rolled) and entry.member == table.seat.member
    return REROLL_REACH.of(table.house) == "any" or payer.number in entry.cast or own_dice


def open_rolls(table: Table, entries: Iterator[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if entry_views.rerollable(table, entry) and table.can_see(entry))


def _latest(table: Table, character: Character) -> Entry:
    """The newest roll that the character was in, or their player's plain dice if those are newer."""
    member = table.seat.member
    rolls = (
        entry for entry in table.log.of_character(character.number, table.floor) if entry_views.rerollable(table, entry)
    )
    # They know of their own blind roll, and would not expect the token to go on an older one.
    entry = next((entry for entry in rolls if table.can_see(entry) or entry.member == member), None)
    if table.owns(character):
        asides = table.log.latest_asides(member, table.campaign.last_entry, entry.number if entry else 0)
        entry = next(
            (aside for aside in asides if isinstance(aside.fact, Rolled) and not table.why_closed(aside)), entry
        )
    if entry is None:
        raise Refusal(f"{character.name} has no open roll to re-roll. Make a `/check` or an `/attack` first.")
    if not table.can_see(entry):
        raise Refusal("Your latest roll was blind, and only a GM re-rolls those. Ask one, or pick another with roll.")
    return entry


def _read(table: Table, text: str) -> str:
    """Fill in a text's names and numbers as this member may read them in private."""
    return fill(text, lambda who: entry_views.name_of(table, who, unveiled=table.is_gm), unveiled=table.is_gm)


def _payer(table: Table, entry: Entry, named: Character | None) -> Character:
    """Who pays for a re-roll of this entry, once it is clear that they can."""
    table.require_open(entry)
    if not entry.rolls:
        raise Refusal(f"Entry #{entry.number} has no roll that a token can change. Pick one from the suggestions.")
    cast = table.records.characters(entry.cast).values()
    own = [character for character in cast if table.owns(character) and character.state == "live"]
    payer = named or (own[0] if own and table.active not in own else table.active)
    if payer is None and table.is_gm:
        raise Refusal("A GM spends someone else's token by naming them: `/reroll` character:…")
    payer = payer or table.actor(None)
    if not in_reach(table, entry, payer):
        raise Refusal(
            f"{payer.name} had no part in that roll, and the house rule reroll_reach is own. Pick one of theirs."
        )
    if not payer.status.tokens:
        why = f"{payer.name} has no re-roll tokens. A GM awards one when a Fault causes a setback: `/fault claim`."
        claim = Button("Claim a Fault", presses.OpenHome(campaign=table.campaign.id, who=payer.number, step="claim"))
        raise RefusalWithButton(why, claim._replace(style="primary")) if payer.sheet.faults else Refusal(why)
    return payer


def _named_roll(table: Table, entry: Entry, wanted: str, payer: Character) -> Roll:
    rolls = entry.rolls
    for roll in rolls:
        if wanted == roll.key or fold(wanted).startswith(fold(label(table, entry, roll))):
            return roll
    names = {_read(table, roll_name(roll)): roll for roll in rolls}
    for roll in sorted(rolls, key=lambda roll: roll.who != payer.number):
        names.setdefault(_read(table, roll.label), roll)
    return choose(wanted, names, f"roll in entry #{entry.number}", "Pick one from the suggestions.")


def _reroll(
    table: Table,
    entry: Entry,
    roll: Roll,
    payer: Character,
    action: rules.Action[Any] | None = None,
    plan: Plan | None = None,
) -> Notice:
    """`action` and `plan` are the entry's, if they are at hand. Those of a crowd are slow to read and to make."""
    fact = entry.fact
    ledger.require_mendable(table, entry.cast, entry.number)
    ledger.require_unspent(table, entry)
    if isinstance(fact, Measured):
        revision = measures.throw_again(table, fact)
    elif isinstance(fact, Acted):
        given_up = [hand for target in entry_views.harmed(table, entry) for hand in target.status.given_up]
        action = action or amendments.stored_action(table, entry)
        resolution = rules.reroll(table.ruleset, action, roll.key, table.dice, given_up, plan=plan)
        revision = amendments.Revision.of(fact, resolution)
    else:
        assert isinstance(fact, PlainDice)
        revision = plain_dice.throw_again(table, fact, roll)
    again = next((new for new in revision.fact.thrown if new.key == roll.key), roll)
    spent = Rerolled(
        payer=payer.number,
        roller=roll.who or None,
        label=roll.label,
        was=roll.shown,
        faces=again.shown,
        veiled=revision.fact.veils(again),
    )
    return amendments.amend(table, entry, revision, spent, payer, [Effect(who=payer.number, does=Does.SPEND, amount=1)])
