"""Make a character, and Choose a game: /newchar and /campaign start by taps."""

import zlib
from collections.abc import Sequence

from bot.services.campaigns import management
from bot.services.characters import editing
from bot.services.core.presses import ChooseGame, MakeCharacter, NameCampaign, NameCharacter, PickGame
from bot.services.core.table import Table
from bot.services.core.views import MAX_CHOICES, Choice, Line, Menu, Notice, TextBox, TextForm, View
from rules import SYSTEMS, Refusal
from rules.games import STARTERS, loading
from rules.names import choose
from rules.ruleset import Form
from rules.text import listed


def ask_for_name(table: Table, _: MakeCharacter) -> TextForm:
    table.require_unlocked()
    forms = table.ruleset.first_choices(table.house)
    boxes = [TextBox("Name", hint="That is enough to play. The card then leads you through the rest.", short=True)]
    for form in forms:
        choices = [Choice(name, name, form.about.get(name, "")) for name in form.choices]
        boxes.append(TextBox(form.label, form.value, form.hint, choices=choices))
    return TextForm("Make a character", NameCharacter(campaign=0, stamp=_stamp(forms)), boxes)


def make_character(table: Table, press: NameCharacter, name: str = "", *chosen: str) -> Notice:
    forms = table.ruleset.first_choices(table.house)
    if any(chosen) and press.stamp != _stamp(forms):
        raise Refusal("The game has changed since you opened that form, so nobody was made.")
    options = {form.option: choice for form, choice in zip(forms, chosen, strict=False) if choice}
    return editing.create(table, name, options, guided=True)


def name_opener(_: NameCharacter) -> MakeCharacter:
    return MakeCharacter(campaign=0)


def _stamp(forms: Sequence[Form]) -> int:
    return zlib.crc32(" ".join(form.option for form in forms).encode())


def offer_games(table: Table, _: ChooseGame) -> Notice:
    games = list(_games().values())[:MAX_CHOICES]
    starters = listed([game.label for game in games if game.value in STARTERS], "and")
    own = f"{starters} are starters for a game of your own. `/campaign game` edits a game's rules."
    now = "Now", f"{table.ruleset.title}, in the campaign {table.campaign.name}"
    if not table.seat.manager:
        lines: list[Line] = [now, "Someone with Manage Server can start a campaign in any of these:"]
        return Notice("Choose a game", [*lines, *((game.label, game.description) for game in games), own], private=True)
    kept = [] if table.unsaved else [f"{table.campaign.name} is kept, and `/campaign use` brings it back."]
    lines = [now, "Choosing starts a new campaign in this channel.", *kept, own]
    return Notice("Choose a game", lines, private=True, menus=[Menu("The games", PickGame(campaign=0), games)])


def ask_for_campaign(table: Table, _: PickGame, system: str) -> TextForm:
    table.require_manager("start a campaign")
    game = choose(system, _games(), "game")
    box = TextBox("The campaign's name", table.store.free_campaign_name(table.seat.guild, game.label), short=True)
    return TextForm(game.label, NameCampaign(campaign=0, system=game.value), [box])


def start_campaign(table: Table, press: NameCampaign, name: str = "") -> View:
    return management.start(table, name, press.system)


def _games() -> dict[str, Choice]:
    games = {key: SYSTEMS.get(key) or loading.packaged(key) for key in management.offered()}
    return {key: Choice(game.title, key, game.pitch) for key, game in games.items()}
