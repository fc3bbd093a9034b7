"""The use case behind each kind of press. It is given the press, and then whatever was chosen or typed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.calling import odds_card
from bot.services.abilities import using
from bot.services.campaigns import deletion, history, management, recaps, rulebook
from bot.services.characters import advancement, forms, sheets
from bot.services.core import clock_cards, confirmations, presses
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Notice, View
from bot.services.fights import turns
from bot.services.games import editing
from bot.services.gear import shop
from bot.services.gm import approvals, undo
from bot.services.help import first_steps, pages
from bot.services.homes import gm_home, player_home
from bot.services.journal import pages as journal
from bot.services.journal import writing
from bot.services.privacy import erasure
from bot.services.rolls import calls, fight_odds, random_tables, rerolls, saved, secrets
from bot.services.shared import clocks, stash
from bot.services.taps import moves, offers, spoils
from bot.ui.responder import Responder
from rules import Refusal

_PAGED: dict[str, Callable[[Table, int], Notice]] = {
    "entry": secrets.view,
    "sheet": sheets.sheet_of,
    "clocks": clock_cards.card,
    "roster": sheets.roster,
    "shop": lambda table, _: shop.show(table),
    "rules": rulebook.show,
    "formulas": lambda table, place: rulebook.show(table, place, formulas=True),
    "fight": turns.status,
    "call": calls.show,
    "campaign": lambda table, _: management.show(table),
    "recap": recaps.page,
    "note": journal.show_stamped,
    "journal": journal.contents_page,
    "tokens": history.tokens,
    "saved": lambda table, _: saved.show(table),
    "table": random_tables.show_stamped,
}


@dataclass(frozen=True)
class Route:
    work: Callable[..., Awaitable[View]]
    """Takes the responder and the seat before the press."""
    outdates: bool = False
    """Whether the pressed message is the one that its answer replaces or refreshes."""
    slow: bool = False
    reopens: Callable[[Any], presses.Press] | None = None
    """For a form: from the press that submits it, the press that opens it, which a refusal then offers."""


def _writes(use_case: Callable[..., View], *, outdates: bool = False) -> Route:
    return Route(
        lambda responder, seat, *given: responder.referee.write(seat, lambda at: use_case(at, *given)), outdates
    )


def _reads(use_case: Callable[..., View]) -> Route:
    return Route(lambda responder, seat, *given: responder.referee.read(seat, lambda at: use_case(at, *given)))


def _long(job: Callable[..., Awaitable[View]]) -> Route:
    return Route(lambda responder, seat, *given: job(responder.referee, seat, *given), slow=True)


def _turn_page(table: Table, press: presses.TurnPage) -> Notice:
    """Show another page, in private, so that nobody changes a message that others are reading."""
    if press.source not in _PAGED:
        raise Refusal("I don't know that page. Run the command again for a fresh one.")
    notice = _PAGED[press.source](table, press.key)
    return replace(notice, start=press.start, private=True, in_place=True, ping=None)


async def _try_fight(responder: Responder, seat: Seat, press: presses.TryFight) -> View:
    card = await odds_card(responder.referee, seat, lambda at: fight_odds.ask_again(at, press), slow=True)
    return replace(card, in_place=True)


async def _read_help(responder: Responder, seat: Seat, press: presses.ReadHelp, topic: str = "") -> View:
    if not seat.guild:
        return pages.turn_to(None, responder.directory, topic)
    return await responder.referee.read(seat, lambda table: pages.turn_to(table, responder.directory, topic))


ROUTES: dict[type[presses.Press], Route] = {
    presses.Reroll: _writes(rerolls.press_reroll, outdates=True),
    presses.TakeOffer: _writes(offers.take, outdates=True),
    presses.ViewOffers: _reads(offers.view),
    presses.Block: _writes(offers.block, outdates=True),
    presses.ViewSecret: _reads(lambda table, press: secrets.view(table, press.entry)),
    presses.ViewNumbers: _reads(lambda table, press: secrets.numbers(table, press.entry)),
    presses.Reveal: _writes(lambda table, press: secrets.reveal(table, press.entry), outdates=True),
    presses.Answer: _writes(lambda table, press: approvals.answer(table, press.entry, press.granted), outdates=True),
    presses.Undo: Route(lambda responder, seat, press: undo.any_entry(responder.referee, seat, str(press.entry))),
    presses.UndoChange: _long(undo.confirm),
    presses.OpenForm: _reads(forms.open_form),
    presses.SubmitForm: replace(_writes(forms.submit_form), reopens=forms.opener),
    presses.GoToStep: _reads(forms.go_to_step),
    presses.LevelUp: _writes(advancement.level_up),
    presses.Advance: _writes(advancement.advance),
    presses.DeleteSaved: _writes(saved.delete),
    presses.RestoreSaved: _writes(saved.restore),
    presses.UseAnyway: _writes(using.use_anyway),
    presses.ChooseAnswer: Route(lambda responder, seat, *given: responder.questions.answer(seat, *given)),
    presses.DeleteTable: _writes(random_tables.delete),
    presses.TryFight: Route(_try_fight),
    presses.StartFight: _writes(fight_odds.start),
    presses.PassTurn: _writes(turns.press_next),
    presses.ShowFight: _reads(lambda table, press: turns.status(table, press.fight)),
    presses.BeginMove: _reads(moves.begin),
    presses.ChooseMover: _reads(moves.change_mover),
    presses.Strike: _writes(moves.strike),
    presses.ChooseCheck: _writes(moves.check),
    presses.ChooseUse: _writes(moves.choose_use),
    presses.UseOn: _writes(moves.use_on),
    presses.EndFight: _writes(spoils.end, outdates=True),
    presses.Loot: _reads(spoils.offer_loot),
    presses.TakeLoot: _writes(spoils.take_loot),
    presses.ClearFallen: _writes(spoils.clear, outdates=True),
    presses.MoveThings: _reads(stash.offer),
    presses.ChooseThings: _writes(stash.move_chosen),
    presses.TypeThings: _reads(stash.open_form),
    presses.SubmitThings: _writes(stash.move_typed),
    presses.Tick: _writes(clocks.tick),
    presses.TickOnCard: _writes(clocks.tick_on_card),
    presses.AnswerCall: _writes(lambda table, press: calls.answer(table, press.entry)),
    presses.AnswerCallFor: _writes(lambda table, press, *chosen: calls.answer_for(table, press.entry, chosen)),
    presses.RollCallNow: _writes(lambda table, press: calls.roll_now(table, press.entry)),
    presses.RerollCall: _writes(lambda table, press: calls.reroll(table, press.entry)),
    presses.ViewCall: _reads(lambda table, press: calls.view(table, press.entry)),
    presses.RevealCall: _writes(lambda table, press: calls.reveal(table, press.entry)),
    presses.OpenPage: _reads(journal.open_page),
    presses.EditPage: _reads(writing.open_form),
    presses.SubmitPage: replace(_writes(writing.edit), reopens=writing.opener),
    presses.RevealPage: _writes(writing.reveal),
    presses.OpenHome: _writes(player_home.open_home, outdates=True),
    presses.RunErrand: _writes(player_home.run),
    presses.BeginGmStep: _writes(gm_home.begin),
    presses.OpenWaiting: _reads(gm_home.open_waiting),
    presses.MakeCall: _writes(gm_home.call),
    presses.RestParty: _writes(gm_home.rest),
    presses.AwardExperience: replace(_writes(gm_home.award), reopens=gm_home.award_opener),
    presses.TurnPage: _reads(_turn_page),
    presses.ReadHistory: _reads(history.history_page),
    presses.ReadGmLog: _reads(history.gm_log_page),
    presses.ReadHelp: Route(_read_help),
    presses.ReadRules: _reads(rulebook.turn_to),
    presses.MakeCharacter: _reads(first_steps.ask_for_name),
    presses.NameCharacter: replace(_writes(first_steps.make_character), reopens=first_steps.name_opener),
    presses.ChooseGame: _reads(first_steps.offer_games),
    presses.PickGame: _reads(first_steps.ask_for_campaign),
    presses.NameCampaign: _writes(first_steps.start_campaign),
    presses.Cancel: Route(lambda responder, seat, press: confirmations.cancel(responder.referee.database, press)),
    presses.EditGame: _reads(editing.open_form),
    presses.SubmitGame: replace(_long(editing.submit), reopens=editing.opener),
    presses.EditPart: _reads(editing.open_part),
    presses.SubmitPart: replace(_long(editing.submit), reopens=editing.part_opener),
    presses.CorrectGuess: Route(lambda responder, seat, *given: editing.correct(responder.referee, seat, *given)),
    presses.ChangeGame: _long(editing.confirm),
    presses.EraseCampaign: _long(deletion.erase),
    presses.EraseMember: _long(erasure.erase),
}
