"""A GM's call for a check, which each player answers with one tap."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.entries import Entry
from bot.model.facts.rolls import Called
from bot.model.records import Character, Secret
from bot.services.characters import sheets
from bot.services.core import entry_views, groups, ledger, pings, presses
from bot.services.core.table import Table
from bot.services.core.views import Button, Notice
from bot.services.rolls import play, rerolls, secrets
from bot.services.rolls.call_cards import EVERYONE, answered, card, gathered, rolls_of, terms_of, yet_to_roll
from rules import Intent, Refusal, limits
from rules.names import exact
from rules.text import clean


def call(
    table: Table, intent: Intent, secret: Secret | None = None, note: str | None = None, who: str | None = None
) -> Notice:
    table.require_gm("call for a check")
    asked = [] if who is None else groups.unshared(groups.find(table, who), "call")
    if hidden := next((character for character in asked if character.hidden), None):
        raise Refusal(f"{hidden.name} is hidden, and a call is public. `/check` with secret rolls for them unseen.")
    if intent.kind == "group" and len(asked) == 1:
        raise Refusal("A group is two or more. Name more characters, or leave out group.")
    title = _title(table, intent, asked)
    if intent.difficulty:
        intent = intent.but(difficulty=clean(intent.difficulty, limits.NAME, "A difficulty"))
    fact = Called(title=title, intent=intent, secret=secret, asked=tuple(character.number for character in asked))
    posted = card(table, ledger.record(table, fact, note=ledger.clean_note(note)))
    return replace(posted, ping=pings.players("Your roll", asked))


def answer(table: Table, number: int) -> Notice:
    """The Roll button. It is for the active character, or else another of theirs who was named."""
    entry, terms = _open(table, number)
    waiting = [character for character in yet_to_roll(table, entry) if table.owns(character)]
    if waiting and table.active not in waiting:
        return _answer(table, entry, waiting[:1])
    if table.is_gm and table.active is None:
        raise Refusal("You have no character here. Roll for others with the menu, or make your own with `/newchar`.")
    character = table.actor(None)
    if character.number in answered(table, entry):
        raise Refusal(
            f"{character.name} has already answered that call. To roll for another of yours, `/char use` them."
        )
    if terms.asked and character.number not in terms.asked:
        raise Refusal(f"That call is for others, not for {character.name}. You can still make a `/check`.")
    return _answer(table, entry, [character])


def answer_for(table: Table, number: int, chosen: Sequence[str]) -> Notice:
    """The GM's menu. Anyone who has rolled since it was opened keeps their own roll."""
    table.require_gm("roll for someone else")
    entry, _ = _open(table, number)
    absent = [
        character for character in yet_to_roll(table, entry) if EVERYONE in chosen or str(character.number) in chosen
    ]
    if not absent:
        raise Refusal("They have already answered that call, so nothing was rolled.")
    return _answer(table, entry, absent)


def roll_now(table: Table, number: int) -> Notice:
    """Roll a group check without waiting for everyone."""
    table.require_gm("roll for the group before everyone has joined")
    entry, terms = _open(table, number)
    return replace(card(table, _roll_together(table, entry, terms)), in_place=True)


def reroll(table: Table, number: int) -> Notice:
    rolls = rolls_of(table, table.entry(number))
    own = [who for who, character in table.records.characters(rolls).items() if table.owns(character)]
    if not own and table.is_gm:
        return _whose_token(table, rolls)
    if not own:
        raise Refusal("You have not rolled for that call. `/reroll` picks any other roll.")
    roll = rolls[table.active.number if table.active and table.active.number in own else own[0]]
    if not table.can_see(roll):
        raise Refusal("Only a GM re-rolls a blind roll. Ask one.")
    return rerolls.press_reroll(table, presses.Reroll(campaign=table.campaign.id, entry=roll.number, revision=0))


def show(table: Table, number: int) -> Notice:
    return card(table, table.entry(number))


def view(table: Table, number: int) -> Notice:
    entry = table.entry(number)
    if not any(roll.secret and table.can_see(roll) for roll in rolls_of(table, entry).values()):
        raise Refusal("There is no secret roll there that you may see. It will be posted if it is revealed.")
    return card(table, entry, private=True)


def reveal(table: Table, number: int) -> Notice:
    entry = table.entry(number)
    hidden = {roll.number: roll for roll in rolls_of(table, entry).values() if entry_views.may_reveal(table, roll)}
    if not hidden:
        raise Refusal("There is no secret roll there that you may reveal. Ask a GM.")
    for roll in hidden.values():
        secrets.make_public(table, roll)
    return replace(card(table, entry), in_place=True)


def _answer(table: Table, entry: Entry, characters: Sequence[Character]) -> Notice:
    terms = terms_of(entry)
    limits.at_most(len(answered(table, entry)) + len(characters), limits.FIGHTERS, "characters in one call")
    intents = [terms.intent if terms.group else _intent_for(table, character, terms.intent) for character in characters]
    for character, intent in zip(characters, intents, strict=True):  # Any refusal comes before the first die.
        table.ruleset.plan(play.scene_of(table, character), intent.but(kind="check"))
    answers = dict(terms.answers)
    for answerer, intent in zip(characters, intents, strict=True):
        if terms.group:
            answers[answerer.number] = 0
        else:
            roll = play.perform(table, play.scene_of(table, answerer), intent, terms.secret, call=entry.number)
            answers[answerer.number] = roll.number
    entry = _answered(table, entry, answers)
    if terms.group and len(gathered(table, entry)) > 1 and not yet_to_roll(table, entry):
        entry = _roll_together(table, entry, terms)
    return replace(card(table, entry), in_place=True)


def _title(table: Table, intent: Intent, asked: Sequence[Character]) -> str:
    """Refuse a call that nobody could answer."""
    if intent.kind == "group" and "group" not in table.ruleset.options:
        raise Refusal(f"{table.ruleset.title} has no group checks. Leave out group, and each will roll alone.")
    refusals = []
    for character in asked or (sheets.average(table), *table.players()):
        try:
            unasked = intent.but(kind="check", takes_first=True)
            return table.ruleset.plan(play.scene_of(table, character), unasked).steps[0].title
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _intent_for(table: Table, character: Character, intent: Intent) -> Intent:
    """The check that a call asks of a character. A named area counts only for those who have it."""
    has_area = intent.area and exact(intent.area, table.ruleset.suggestions("area", character.sheet, table.house))
    return intent if has_area else intent.but(area=None)


def _roll_together(table: Table, entry: Entry, terms: Called) -> Entry:
    group = gathered(table, entry)
    if len(group) < 2:
        raise Refusal("A group is two or more. Wait for another player to tap Roll.")
    scene = play.scene_of(table, group[0], helpers=group[1:])
    roll = play.perform(table, scene, terms.intent, terms.secret, call=entry.number)
    return _answered(table, entry, {character.number: roll.number for character in group})


def _answered(table: Table, entry: Entry, answers: dict[int, int]) -> Entry:
    return table.log.put(entry.but(fact=entry.fact.but(answers=answers)))


def _whose_token(table: Table, rolls: dict[int, Entry]) -> Notice:
    """Ask a GM whose token to spend."""
    payers = [
        character
        for character in table.records.characters(rolls).values()
        if character.status.tokens and character.state == "live"
    ]
    buttons = [
        Button(
            payer.name,
            presses.Reroll(campaign=table.campaign.id, entry=roll.number, revision=roll.revision, payer=payer.number),
        )
        for payer in payers
        if table.can_see(roll := rolls[payer.number])
    ]
    if not buttons:
        raise Refusal("Nobody whose roll you can see there has a token. `/gm award` gives one.")
    return Notice("Re-roll whose?", ["It spends that character's token."], private=True, buttons=buttons[:25])


def _open(table: Table, number: int) -> tuple[Entry, Called]:
    entry = table.entry(number)
    terms, reason = terms_of(entry), table.why_closed(entry)
    if reason or (terms.group and rolls_of(table, entry)):
        raise Refusal(
            f"That call is closed, because {reason or 'the group has rolled'}. You can still make a `/check`."
        )
    return entry, terms
