"""Showing characters."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.model.mentions import mention
from bot.model.records import STASH, Character
from bot.services.characters import advancement, sheet_lines
from bot.services.core import features, presses, repertoire, standings
from bot.services.core.table import Table, active_among
from bot.services.core.views import Button, Line, Notice, Shown
from rules import Refusal, Status
from rules.abilities import Ability
from rules.play import builds, formulas
from rules.rolls import asking
from rules.ruleset import Form, Request
from rules.text import counted

_MAX_FORMS = 5
"""One row of buttons. With more, the short sheet has only those that something is still to be chosen in."""


def sheet(table: Table, character: str | None = None) -> Notice:
    return show(table, table.subject(character, inanimate=True), short=True)


def sheet_of(table: Table, who: int) -> Notice:
    """The whole sheet of a character by number. 0 means the stash."""
    return show(table, (None if who else table.stash()) or table.numbered(who))


def show(table: Table, character: Character, news: Sequence[str] = (), *, short: bool = False) -> Notice:
    looking_on = character.npc and not table.is_gm
    if looking_on and character.side != "ally":
        state = standings.standing(table.ruleset, character)
        raise Refusal(f"That sheet is for GMs. All you can tell is that {character.name} is {state}.")
    if looking_on:  # What a GM has noted about an ally stays the GM's.
        character = replace(character, held=character.sheet.but(notes=(), faults=()))
    campaign, short = table.campaign.id, short and not character.sheet.kind
    unused_stash = character.name == STASH and character.inanimate and character.number not in table.records.stored
    who = 0 if unused_stash else character.number
    whole = presses.TurnPage(campaign=campaign, source="sheet", key=who)
    if short:
        lines = sheet_lines.in_short(table, character)
    else:
        lines = sheet_lines.in_full(table, character.sheet, character.status, bar=True, npc=character.npc)
    if character.hidden:
        lines.append("Hidden from players until a GM names them in a fight or a public action.")
    editable = not (looking_on or character.sheet.kind)
    forms = builds.forms(table.ruleset, character.sheet, request_for(table, character)) if editable else []
    at_home = editable and not character.shared and not table.ruleset.unfinished(character.sheet)
    if short and at_home:
        forms = _at_home(table, character, forms)
    live = short and is_live(character)
    has_a_pack = character.side == "shared" and sheet_lines.has_a_pack(table, character.sheet)
    moves = {"Put in": False, "Take": True} if has_a_pack else {}
    return Notice(
        character.name,
        lines,
        private=character.npc or character.hidden,
        pages=None if short else whole,
        detail="" if character.played or character.side == "foe" else character.side,
        news=news,
        buttons=[
            *(
                Button(label, presses.MoveThings(campaign=campaign, who=who, take=take))
                for label, take in moves.items()
            ),
            *(advancement.buttons(table, character) if editable else []),
            *(_home_buttons(table, character) if at_home and short else []),
            *([home_button(table, character, "Sheet", "sheet")] if at_home and not short else []),
            *(Button(form.label, presses.OpenForm(campaign=campaign, who=who, option=form.option)) for form in forms),
            *([Button("Full sheet", whole)] if short else []),
        ],
        shows=_shown(table, character) if live else None,
        as_of=table.campaign.last_entry if live else 0,
    )


def is_live(character: Character) -> bool:
    """Whether their short sheet is kept current. Only a public one is, since a refresh edits a public message."""
    return character.played and character.state == "live" and not character.hidden


def current(table: Table, character: Character) -> Notice:
    """The new state of a sheet that was posted."""
    if is_live(character):
        return show(table, character, short=True)
    return Notice("That sheet is no longer in play", shows=_shown(table, character), as_of=table.campaign.last_entry)


def keep_current(table: Table, reply: Notice, is_posted: Callable[[Shown], bool]) -> Notice:
    """Add to a reply each posted sheet that its use case changed, unless that would show what a secret did."""
    records, shown = table.records, {notice.shows for notice in (reply, *reply.then)}
    changed = [
        character
        for who, character in records.loaded.items()
        if is_posted(card := _shown(table, character))
        and card not in shown
        and _differs(character, records.stored.get(who))
    ]
    if reply.in_place and not reply.private:  # Another card of theirs is taking the sheet's place.
        changed = [character for character in changed if character.name != reply.title]
    if not changed:
        return reply
    made = range(records.stored_campaign.last_entry + 1, table.campaign.last_entry + 1)
    if any(entry.secret for entry in table.log.entries(made).values()):
        changed = [character for character in changed if not is_live(character)]
    return replace(reply, refreshes=[*reply.refreshes, *(current(table, character) for character in changed)])


def home_button(table: Table, character: Character, label: str, step: presses.HomeStep) -> Button:
    return Button(label, presses.OpenHome(campaign=table.campaign.id, who=character.number, step=step))


def _home_buttons(table: Table, character: Character) -> list[Button]:
    ruleset, sheet, status = table.ruleset, character.sheet, character.status
    counters = repertoire.counters_of(table, sheet, status).keys() - {ruleset.experience}
    steps: dict[presses.HomeStep, object] = {
        "check": ruleset.traits(sheet),
        "use": at_hand(table, character),
        "gear": ruleset.armoury.unstuck(sheet).gear
        or "money" not in features.lacking(ruleset)
        or ruleset.armoury.catalogue(table.house)
        or stash_has_any(table),
        "mark": counters or ruleset.conditions or status.conditions or ruleset.scores(sheet, status),
        "more": True,
    }
    labels = {"more": "Other"}
    first, *rest = (
        home_button(table, character, labels.get(step, step.capitalize()), step) for step in steps if steps[step]
    )
    return [first if advancement.has_earned(table, character) else first._replace(style="primary"), *rest]


def at_hand(table: Table, user: Character) -> dict[str, Ability]:
    """What they know, but for any ability that asks for a kind of thing which they lack, and so could only refuse."""
    known = repertoire.known(table, user.sheet, user.status)
    wanted = {name: [{key: it} for key, it in ability.ask.items() if it.kind] for name, ability in known.items()}
    if not any(wanted.values()):
        return known
    figures = formulas.figures(table.ruleset, table.party(user), table.house)
    return {
        name: ability
        for name, ability in known.items()
        if all(asking.suggestions(ask, figures, "") for ask in wanted[name])
    }


def stash_has_any(table: Table) -> bool:
    stash = table.records.named(STASH)
    return bool(stash and stash.shared and (stash.sheet.gear or stash.sheet.purse))


def _at_home(table: Table, character: Character, forms: Sequence[Form]) -> list[Form]:
    """The forms for the short sheet. The full sheet has them all, with the typed list of gear."""
    settled = ("gear", "stats", "skills") if character.status.acted else ("gear",)
    kept = [form for form in forms if form.option not in settled]
    if len(kept) <= _MAX_FORMS:
        return kept
    unchosen = sheet_lines.unchosen(table, character.sheet)
    return [form for form in kept if form.label in unchosen]


def _differs(character: Character, stored: Character | None) -> bool:
    """Every roll changes their luck, which no sheet shows."""
    return stored is None or replace(character, luck=stored.luck) != stored


def _shown(table: Table, character: Character) -> Shown:
    return table.campaign.id, f"sheet {character.number}"


def request_for(table: Table, character: Character) -> Request:
    return Request({}, table.house, by_gm=table.is_gm, foe=not character.played, played=character.status.acted)


def average(table: Table) -> Character:
    """A plain character who exists only for the moment, to stand in where none is named."""
    sheet = builds.sample_foe(table.ruleset, table.house)
    return Character(
        0, "an average character", table.seat.member, sheet, Status.new(table.ruleset.hp(sheet, table.house))
    )


def roster(table: Table, hidden: int = 0) -> Notice:
    """Everyone in the campaign. With `hidden`, a GM's private list that has every foe and their numbers."""
    if hidden:
        table.require_gm("list hidden foes")
    live = [character for character in table.records.roster() if hidden or not character.hidden]
    live = [character for character in live if character.side != "clock"]
    edition = table.campaign.setup.edition  # After a change of rules, it takes a sheet to tell a maximum HP.
    stale = table.records.characters(character.number for character in live if character.status.edition != edition)
    active = active_among(live)
    lines: list[Line] = []
    for character in sorted(live, key=lambda character: not character.played):
        about = [
            standings.standing(table.ruleset, stale.get(character.number, character), numbers=bool(hidden), bar=True)
        ]
        if character.owner is None:
            about.append(f"hidden {character.side}" if character.hidden else character.side)
        else:
            tokens = character.status.tokens
            about += [counted(tokens, "token")] if tokens else []
            about.append(mention(character.owner) + (" (active)" if active[character.owner] is character else ""))
        lines.append((character.name, " · ".join(dict.fromkeys(about))))
    if retired := [away.name for away in table.records.roster(("retired",)) if hidden or not away.hidden]:
        lines.append(("Retired", ", ".join(retired)))
    return Notice(
        f"Characters in {table.campaign.name}",
        lines or ["Nobody yet. Make a character with `/newchar`."],
        private=bool(hidden),
        pages=presses.TurnPage(campaign=table.campaign.id, source="roster", key=hidden),
    )


def party_traits(table: Table) -> list[str]:
    """What a new character can check, and then whatever else a player's character can."""
    party = [average(table), *table.players()]
    return list(dict.fromkeys(trait for character in party for trait in table.ruleset.traits(character.sheet)))
