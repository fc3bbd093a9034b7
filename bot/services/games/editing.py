"""`/campaign game`: the file, its Edit form, and the question before a change."""

import asyncio
import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.model.definitions.games import MAX_ANSWERS, GameDraft
from bot.services.core import confirmations, files, views
from bot.services.core.presses import ChangeGame, CorrectGuess, EditGame, EditPart, SubmitGame, SubmitPart
from bot.services.core.seat import Seat
from bot.services.core.table import Table
from bot.services.core.views import Button, Choice, Menu, Notice, TextBox, TextForm
from bot.services.games import boxes, changing, guesses, versions
from bot.services.games.outlook import Outlook
from bot.services.referee import Referee
from rules import Refusal
from rules.games import Mistakes
from rules.games.edits import Pair
from rules.games.prose import for_players

_DRAFT = "draft"
_SHOWN_FIRST = "You will see what it changes before anything does."
_TOO_LONG = "That is too long for a form. `/campaign game` sends the file, and takes it back edited."
_OVERTAKEN = "The game has changed since that edit began, and it would take the newer change back."


async def show(referee: Referee, seat: Seat) -> Notice:
    text, campaign, is_gm = await referee.read(seat, lambda at: (versions.text_of(at), at.campaign, at.is_gm))
    base = _stamp(campaign.setup.game or "")
    buttons, menus = [], []
    if is_gm:
        if boxes.split(text):
            first, buttons = "Press Edit", [Button("Edit", EditGame(campaign=campaign.id), "primary")]
        else:
            first, menus = "Choose a part", _part_menus(text, EditPart(campaign=campaign.id, base=base))
        upload = "edit the file and give it back with `/campaign game` and its file option"
        lines = [f"{first} to change the rules here, or {upload}.", _SHOWN_FIRST]
    else:
        text = await asyncio.to_thread(for_players, text)
        lines = [
            "Any text editor opens it. Start another campaign from it with `/campaign start` and its file option.",
            "Ready foes, the entries of tables and the GM's comments are left out.",
        ]
    file = files.file_name(campaign.name, "yaml"), text.encode()
    title = f"The game of {campaign.name}, as a file"
    return Notice(title, lines, private=True, files=[file], buttons=buttons, menus=menus)


def _part_menus(text: str, press: EditPart) -> list[Menu]:
    choices = [Choice(part.section, f"{part.first}.{part.end}", part.entries) for part in boxes.parts(text)]
    return views.menus("Edit a part", press, choices, later="Later parts")


def open_part(table: Table, press: EditPart, chosen: str = "") -> TextForm:
    table.require_gm("change the game")
    if press.base != _base(table):
        raise Refusal("The game has changed since that was shown. `/campaign game` has the latest, to edit.")
    text, wanted = versions.text_of(table), chosen or f"{press.first}.{press.end}"
    part = next((part for part in boxes.parts(text) if f"{part.first}.{part.end}" == wanted), None)
    shown = boxes.split(boxes.part_of(text, part.first, part.end)) if part else None
    if not (part and shown):
        raise Refusal(_TOO_LONG)
    return _form(shown, SubmitPart(campaign=press.campaign, base=press.base, first=part.first, end=part.end))


def part_opener(press: SubmitPart) -> EditPart:
    return EditPart(**dict(press))


def open_form(table: Table, press: EditGame) -> TextForm:
    table.require_gm("change the game")
    draft = _draft(table) if press.draft else None
    if draft and draft.base != _base(table):
        raise Refusal(f"{_OVERTAKEN} `/campaign game` has the latest, to edit.")
    parts = boxes.split(draft.text if draft else versions.text_of(table))
    if parts is None:
        raise Refusal(_TOO_LONG)
    return _form(parts, SubmitGame(campaign=press.campaign, draft=press.draft, base=_base(table)))


def _form(parts: list[str], submit: SubmitGame | SubmitPart) -> TextForm:
    labels = ["The game file", *(f"Part {number}" for number in range(2, len(parts) + 1))]
    hint = "Keep the spaces at the start of each line."
    shown = [TextBox(label, part, hint) for label, part in zip(labels, parts, strict=True)]
    return TextForm("Edit the game", submit, shown)


def opener(press: SubmitGame) -> EditGame:
    return EditGame(campaign=press.campaign, draft=press.draft)


def check_upload(table: Table, size: int) -> int:
    """Make the checks that need no download. Returns a checksum of the version that is in play."""
    table.require_gm("change the game")
    versions.text_of(table)
    versions.check_size(size)
    return _base(table)


async def submit(referee: Referee, seat: Seat, press: SubmitGame | SubmitPart, *typed: str) -> Notice:
    text = boxes.join(typed)
    if await referee.read(seat, lambda table: check_upload(table, len(text))) != press.base:
        whole = isinstance(press, SubmitGame)
        opens = "Edit opens" if whole else "`/campaign game` has"
        lines = [_OVERTAKEN, f"{opens} the game as it is now. What you typed is in this file."]
        edit = [Button("Edit", EditGame(campaign=press.campaign), "primary")] if whole else []
        return Notice("Nothing was changed", lines, private=True, files=[("typed.yaml", text.encode())], buttons=edit)
    if isinstance(press, SubmitPart):
        text = boxes.spliced(await referee.read(seat, versions.text_of), press.first, press.end, text)
    try:
        # Going on from a draft keeps what the GM has said about its names.
        draft = await referee.read(seat, _draft) if isinstance(press, SubmitGame) and press.draft else None
        return await propose(referee, seat, text, draft.answers if draft else ())
    except Mistakes as mistakes:
        raise mistakes.quoting(text) from None


async def propose(referee: Referee, seat: Seat, file: str | bytes, answers: Sequence[tuple[Pair, bool]] = ()) -> Notice:
    base = await referee.read(seat, lambda table: check_upload(table, len(file)))
    game = await versions.load(seat, file)
    outlook = await changing.foresee(referee, seat, game, answers)
    draft = GameDraft(name=_DRAFT, member=seat.member, text=game.text, base=base, answers=tuple(answers)[-MAX_ANSWERS:])
    return await referee.write(outlook.after_the_wait(seat), lambda table: _ask(table, draft, outlook))


async def correct(referee: Referee, seat: Seat, press: CorrectGuess, *chosen: str) -> Notice:
    draft, outlook = await _look_again(referee, seat, press)
    answers = (*draft.answers, *guesses.answers(outlook.edit, chosen))
    return replace(await propose(referee, seat, draft.text, answers), in_place=True)


async def confirm(referee: Referee, seat: Seat, press: ChangeGame) -> Notice:
    _, outlook = await _look_again(referee, seat, press)
    await confirmations.spend(referee.database, press)
    return await referee.write(outlook.after_the_wait(seat), lambda table: _change(table, press, outlook))


async def _look_again(referee: Referee, seat: Seat, press: ChangeGame | CorrectGuess) -> tuple[GameDraft, Outlook]:
    draft = await referee.read(seat, lambda table: _waiting(table, press))
    return draft, await changing.foresee(referee, seat, await versions.load(seat, draft.text), draft.answers)


def _change(table: Table, press: ChangeGame, outlook: Outlook) -> Notice:
    draft = _waiting(table, press)
    if outlook.stakes != press.stakes:
        return replace(_ask(table, draft, outlook), news=["What it does has changed since I asked, so look again."])
    table.records.definitions.remove(draft)
    return changing.apply(table, outlook)


def _ask(table: Table, draft: GameDraft, outlook: Outlook) -> Notice:
    table.records.definitions.put(draft.but(needs_a_look=outlook.needs_a_look))
    campaign, text = table.campaign.id, _stamp(draft.text)
    press = ChangeGame(campaign=campaign, text=text, stakes=outlook.stakes)
    asked = confirmations.ask(f"Change the rules of {outlook.edit.new.game.title}?", outlook.lines, press)
    again = [Button("Edit again", EditGame(campaign=campaign, draft=True))] if boxes.split(draft.text) else []
    dropped = "Some of what is on the sheets will be dropped. " if outlook.losses else ""
    return replace(
        asked,
        buttons=[*asked.buttons, *again],
        menus=guesses.menus(outlook.edit, CorrectGuess(campaign=campaign, text=text)),
        files=outlook.files,
        after=[f"{dropped}Earlier rolls will close, and `/gm undo` takes it all back."],
    )


def needs_a_look(table: Table) -> bool:
    """Whether this GM's waiting change rests on a guess, or takes anything from anyone."""
    return (draft := _draft(table)) is None or draft.needs_a_look


def _draft(table: Table) -> GameDraft | None:
    return table.records.definitions.get(GameDraft, _DRAFT, member=table.seat.member)


def _waiting(table: Table, press: ChangeGame | CorrectGuess) -> GameDraft:
    table.require_gm("change the game")
    draft = _draft(table)
    if draft is None or _stamp(draft.text) != press.text:
        raise Refusal(
            "That change has been made or replaced since, so nothing was changed. `/campaign game` has the latest."
        )
    if draft.base != _base(table):
        raise Refusal(f"{_OVERTAKEN} So nothing was changed. `/campaign game` has the latest.")
    return draft


def _base(table: Table) -> int:
    return _stamp(table.campaign.setup.game or "")


def _stamp(text: str) -> int:
    return zlib.crc32(text.encode())
