"""`/campaign show` for a GM: the party at a glance, what waits for an answer, and the usual next steps."""

from dataclasses import replace

from bot.model.entries import Entry
from bot.model.fact import Fact, shortened
from bot.model.facts.advancement import ExperienceAwarded
from bot.model.facts.characters import Rested
from bot.model.facts.rolls import Called
from bot.model.records import Character
from bot.services.campaigns import history, management
from bot.services.characters import advancement, sheets
from bot.services.core import entry_views, presses, repertoire, standings
from bot.services.core.table import Table
from bot.services.core.views import Button, Choice, Line, Menu, Notice, TextBox, TextForm, View, from_a_menu, menus
from bot.services.fights import turns
from bot.services.gm import set_and_rest
from bot.services.rolls import call_cards, calls
from bot.services.shared import clocks
from bot.services.taps.move_menus import key_of
from rules import Intent, Refusal, typed
from rules.names import same

_MAX_PARTY, _MAX_CLOCKS, _MAX_WAITING = 12, 6, 5
"""So that the card fits on a phone's screen or two. `/char list`, `/clock` and `/gm log` have the rest."""
_REQUESTS_AMONG, _CALLS_AMONG = 60, 20
"""How many of the newest entries are searched: of the GM's log for requests, and of all for calls."""
_MAX_TRAITS = 100
_USUAL = "usual"
"""The menu's choice of the game's default difficulty."""


def show(table: Table) -> Notice:
    """A player gets the campaign's settings alone. A GM's card is private, since it has what is hidden."""
    if not table.is_gm:
        return management.show(table)
    campaign, fight, waiting = table.campaign.id, table.fight_here, _waiting(table)
    ticking = clocks.lines(table)
    lines: list[Line] = [
        *_party(table),
        *shortened(ticking, _MAX_CLOCKS),
        *(("Waiting", line) for line in waiting.values()),
    ]

    def step(label: str, name: presses.GmStep) -> Button:
        return Button(label, presses.BeginGmStep(campaign=campaign, step=name))

    buttons = [
        step("Call a check", "call"),
        Button("Fight", presses.ShowFight(campaign=campaign, fight=fight.number), "primary")
        if fight
        else step("Start a fight", "fight"),
        step("Rest", "rest"),
        *([step("Experience", "experience")] if _experience_counts(table) else []),
        *([Button("Clocks", presses.TurnPage(campaign=campaign, source="clocks"))] if ticking else []),
        Button("GMs and house rules", presses.TurnPage(campaign=campaign, source="campaign")),
    ]
    choices = [Choice(line[:100], str(number)) for number, line in waiting.items()]
    answering = [Menu("Answer what is waiting", presses.OpenWaiting(campaign=campaign), choices)] if choices else []
    return Notice(
        table.campaign.name, lines, private=True, detail=table.ruleset.title, buttons=buttons, menus=answering
    )


def open_waiting(table: Table, press: presses.OpenWaiting, number: str = "") -> View:
    table.require_gm("answer that")
    entry = table.entry(typed.number(number, 1, table.campaign.last_entry, "An entry"))
    if isinstance(entry.fact, Called):
        return replace(calls.show(table, entry.number), ping=None)
    return history.history(table, entry=entry.number)


def begin(table: Table, press: presses.BeginGmStep) -> View:
    """A button on the GM's home. Every step but a fight asks first, so that a stray tap changes nothing."""
    table.require_gm()
    campaign, seen = table.campaign.id, table.campaign.last_entry
    match press.step:
        case "fight":
            return turns.start(table)
        case "call":
            choices = [Choice(trait, key) for key, trait in _traits(table).items()][:_MAX_TRAITS]
            asking = menus("Choose one", presses.MakeCall(campaign=campaign, seen=seen), choices)
            return Notice("Call for which check?", private=True, menus=asking)
        case "rest":
            button = Button("Rest", presses.RestParty(campaign=campaign, seen=seen), "primary")
            return Notice("Rest the party?", ["Earlier rolls will close."], private=True, buttons=[button])
        case "experience":
            boxes = [TextBox("For each of the party", short=True), TextBox("What for", hint="Optional")]
            return TextForm("Award experience", presses.AwardExperience(campaign=campaign, seen=seen), boxes)


def call(table: Table, press: presses.MakeCall, chosen: str = "") -> Notice:
    """The menu of traits, and then that of difficulties if the game has any."""
    _require_first(table, press, Called)
    if (trait := _traits(table).get(press.trait or chosen)) is None:
        raise Refusal("That can no longer be checked. `/campaign show` has a fresh menu.")
    named = table.ruleset.suggestions("difficulty", sheets.average(table).sheet, table.house)
    difficulties = {key_of(name): name for name in named}
    if difficulties and not press.trait:
        choices = [Choice("As usual", _USUAL), *(Choice(name, key) for key, name in difficulties.items())]
        asking = menus("Choose one", press.but(trait=chosen), choices)
        return Notice(f"How hard is the {trait} check?", private=True, in_place=True, menus=asking)
    if press.trait and chosen != _USUAL and chosen not in difficulties:
        raise Refusal("The game no longer has that difficulty. `/campaign show` has a fresh menu.")
    difficulty = difficulties.get(chosen) if press.trait else None
    return from_a_menu(calls.call(table, Intent(kind="check", trait=trait, difficulty=difficulty)))


def rest(table: Table, press: presses.RestParty) -> Notice:
    _require_first(table, press, Rested)
    return from_a_menu(set_and_rest.rest(table))


def award(table: Table, press: presses.AwardExperience, amount: str = "", reason: str = "") -> Notice:
    _require_first(table, press, ExperienceAwarded)
    earned = typed.number(amount, 1, advancement.MAX_AWARDED, "An award of experience")
    return advancement.award(table, "party", earned, reason=reason)


def award_opener(press: presses.AwardExperience) -> presses.BeginGmStep:
    return presses.BeginGmStep(campaign=press.campaign, step="experience")


def _require_first(table: Table, press: presses.Once, kind: type[Fact]) -> None:
    """Refuse a step that has been taken since it was offered, by a doubled tap or by another GM."""
    table.require_gm()
    since = table.log.newest(max(0, min(table.campaign.last_entry - press.seen, _REQUESTS_AMONG)))
    if done := next((entry for entry in since if isinstance(entry.fact, kind) and not entry.undone), None):
        raise Refusal(f"That was done in entry #{done.number}, so it was not done again. `/campaign show` starts anew.")


def _party(table: Table) -> list[Line]:
    party = [listed.number for listed in table.roster() if listed.with_the_party]
    lines: list[Line] = []
    for character in table.records.characters(party[:_MAX_PARTY]).values():
        counts = _counts(table, character)
        earned = ["can level up"] if character.played and advancement.has_earned(table, character) else []
        told = standings.standing(table.ruleset, character, *counts, *earned, numbers=True, bar=True)
        lines.append((character.name, told))
    rest = [f"And {len(party) - _MAX_PARTY} more: `/char list` has them all."] if party[_MAX_PARTY:] else []
    return [*lines, *rest] or ["Nobody has a character yet. Players start with `/newchar`."]


def _counts(table: Table, character: Character) -> list[str]:
    """Without HP, the game's own counters say how someone stands, even before play has moved any."""
    if table.ruleset.shows_hp or character.npc or character.status.dead:
        return standings.counts(character)
    kept = table.ruleset.counters(character.sheet, table.house)
    now = repertoire.counters_of(table, character.sheet, character.status)
    named = [name for name in now if name != table.ruleset.experience]
    first = next((name for name in named if name in kept), None)
    told = [f"{name} {now[name]}" for name in named if name == first or (now[name].value and name in kept)]
    moved = [count for count in standings.counts(character) if count not in told]
    return [*told, *moved]


def _experience_counts(table: Table) -> bool:
    """Whether the game has levels or anything else to spend it on. `/gm xp` keeps a tally in any game."""
    ruleset = table.ruleset
    if ruleset.has_advancement:
        return True
    costs = (typed.quantity(ability.cost or "")[1] for ability in repertoire.of(table).abilities.values())
    return bool(same(ruleset.experience, costs))


def _waiting(table: Table) -> dict[int, str]:
    """A line for each request and each open call, oldest first, by its entry."""
    logged = table.log.page(0, _REQUESTS_AMONG, newer=False, gm=table.seat.member)
    requests = [entry for entry in logged if entry.waiting]
    lines = {
        entry.number: told.headline
        for entry, told in zip(requests, entry_views.tell_all(table, requests, unveiled=True), strict=True)
    }
    for entry in table.log.newest(_CALLS_AMONG):
        if line := _open_call(table, entry):
            lines[entry.number] = line
    return {number: f"{line} (entry {number})" for number, line in sorted(lines.items())[-_MAX_WAITING:]}


def _open_call(table: Table, entry: Entry) -> str | None:
    if not isinstance(entry.fact, Called) or table.why_closed(entry):
        return None
    if entry.fact.group and call_cards.rolls_of(table, entry):
        return None
    absent = [character.name for character in call_cards.yet_to_roll(table, entry)]
    return f"{', '.join(shortened(absent, _MAX_WAITING))} to roll {entry.fact.title}" if absent else None


def _traits(table: Table) -> dict[str, str]:
    return {key_of(trait): trait for trait in sheets.party_traits(table)}
