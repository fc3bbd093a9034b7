"""The Put in and Take buttons of the stash, and of any other shared sheet."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.model.records import Character
from bot.services.core import presses
from bot.services.core.table import Table
from bot.services.core.views import MAX_CHOICES, Button, Choice, Notice, TextBox, TextForm, from_a_menu, menus
from bot.services.gear import handing_over
from rules import Refusal
from rules.goods import bundles, stacks
from rules.goods.bundles import Bundle, Removal
from rules.sheet import Item

_MAX_MENUS = 4
"""A message has five rows, and the button takes one."""


class Lot(NamedTuple):
    """One choice in a menu: so many of a thing, or with no thing, so many coins."""

    label: str
    amount: int
    item: Item | None = None


def offer(table: Table, press: presses.MoveThings) -> Notice:
    giver, taker = _ends(table, press)
    choices = [Choice(lot.label, str(place)) for place, lot in enumerate(lots_of(table, giver))]
    if not choices:
        raise Refusal(f"{giver.name} has nothing to {'take' if press.take else 'put in'}.")
    this = {"campaign": press.campaign, "who": press.who, "take": press.take}
    chosen = presses.ChooseThings(**this, stamp=_stamp(giver))
    asks = f"{taker.name} take from {giver.name}" if press.take else f"{giver.name} put in {taker.name}"
    return Notice(
        f"What does {asks}?",
        private=True,
        menus=menus("Choose any", chosen, choices, MAX_CHOICES, later="More things")[:_MAX_MENUS],
        buttons=[Button("Type amounts", presses.TypeThings(**this))],
    )


def move_chosen(table: Table, press: presses.ChooseThings, *chosen: str) -> Notice:
    giver, taker = _ends(table, press)
    lots = [lot for place, lot in enumerate(lots_of(table, giver)) if str(place) in chosen]
    if press.stamp != _stamp(giver) or not lots:
        raise Refusal(f"What {giver.name} holds has changed since, so nothing was moved. Press the button again.")
    return from_a_menu(move(table, giver, lots, taker))


def move(table: Table, giver: Character, lots: Sequence[Lot], taker: Character) -> Notice:
    armoury, coins = table.ruleset.armoury, sum(lot.amount for lot in lots if lot.item is None)
    sheet, items = armoury.charge(armoury.tidy(giver.sheet), coins), list[Item]()
    # The whole of a stack comes after one of it, and takes its place if both were chosen.
    for name, count in {lot.item.name: lot.amount for lot in lots if lot.item}.items():
        sheet, taken = armoury.take(sheet, name, count)
        items += taken
    return handing_over.hand_over(table, giver, Removal(sheet, Bundle(coins, tuple(items))), taker)


def open_form(table: Table, press: presses.TypeThings) -> TextForm:
    giver, taker = _ends(table, press)
    box = TextBox("Things and money", hint="Separate with commas: 2 torches, rope, 5 coins", short=True)
    submit = presses.SubmitThings(campaign=press.campaign, who=press.who, take=press.take)
    return TextForm(f"From {giver.name} to {taker.name}", submit, [box])


def move_typed(table: Table, press: presses.SubmitThings, text: str = "") -> Notice:
    giver, taker = _ends(table, press)
    return handing_over.give_to(table, giver, text, taker)


def _ends(table: Table, press: presses.MoveThings) -> tuple[Character, Character]:
    """The giver and the taker: the shared sheet, and the presser's active character."""
    shared = table.numbered(press.who) if press.who else table.stash()
    if shared is None or not shared.shared:
        raise Refusal("That sheet is no longer shared. `/char list` shows who is here.")
    if table.active is None and table.is_gm:
        raise Refusal("You have no character here. `/gear give` with character and to moves things for anyone.")
    shared, own = table.controlled(shared), table.actor(None)
    return (shared, own) if press.take else (own, shared)


def lots_of(table: Table, giver: Character) -> Iterator[Lot]:
    armoury = table.ruleset.armoury
    held = bundles.everything(armoury, armoury.tidy(giver.sheet)).bundle
    if held.coins:
        yield Lot(f"All the money: {armoury.money(held.coins)}", held.coins)
    for item, count in stacks.gathered(held.items):
        yield Lot(stacks.spoken(item, 1), 1, item)
        if count > 1:
            yield Lot(f"All {stacks.spoken(item, count)}", count, item)


def _stamp(giver: Character) -> int:
    """A checksum of what the giver holds, so that a stale menu, or a second choice from it, moves nothing."""
    return zlib.crc32(giver.sheet.model_dump_json(include={"gear", "purse"}).encode())
