"""Paying and giving, which need no GM."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.model.facts.gear import HandedOver, Holding, Looted
from bot.model.records import Character
from bot.services.core import ledger, shared_sheets
from bot.services.core.table import Table
from bot.services.core.views import Notice
from bot.services.gear import carrying
from rules import Refusal, limits
from rules.goods import bundles
from rules.goods.bundles import Bundle, Removal
from rules.sheet import Sheet


def pay(
    table: Table, amount: str, to: str | None = None, character: str | None = None, note: str | None = None
) -> Notice:
    payer, armoury = table.actor(character, inanimate=True), table.ruleset.armoury
    coins = payer.sheet.purse if bundles.means_everything(amount) else armoury.amount(amount)
    if not coins:
        raise Refusal(f"That would pay nothing. The purse holds {armoury.money(payer.sheet.purse)}.")
    try:
        payee = None if to is None else table.find(to, inanimate=True)
    except Refusal as refusal:
        raise Refusal(f"{refusal} To pay someone who has no sheet, leave out to, and say who in note.") from None
    return hand_over(table, payer, Removal(armoury.charge(payer.sheet, coins), Bundle(coins)), payee, note)


def give(table: Table, item: str, to: str, character: str | None = None, note: str | None = None) -> Notice:
    return give_to(table, table.actor(character, inanimate=True), item, table.find(to, inanimate=True), note)


def give_to(table: Table, giver: Character, item: str, taker: Character, note: str | None = None) -> Notice:
    """`give`, for a giver whom this member is known to control."""
    parted = bundles.take_listed(table.ruleset.armoury, giver.sheet, item, by_gm=table.is_gm)
    if not parted.bundle:
        raise Refusal(f"Name something that {giver.name} has. `/sheet` shows what is there.")
    return hand_over(table, giver, parted, taker, note)


def hand_over(
    table: Table, giver: Character, parted: Removal[Sheet], taker: Character | None, note: str | None = None
) -> Notice:
    """Move goods and money from the giver to the taker. With no taker, they leave the game."""
    armoury, bundle = table.ruleset.armoury, parted.bundle
    sheets = {giver.number: parted.sheet}
    if taker is giver:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    if taker:
        sheets[taker.number] = received(table, taker, bundle)
    fact = HandedOver(
        who=giver.number,
        to=taker.number if taker else None,
        goods=bundle.told(armoury),
        payment=not bundle.items,
        holdings=holdings(table, sheets),
    )
    return carrying.record(table, fact, sheets, note=ledger.clean_note(note))


def has_loot(table: Table, character: Character) -> bool:
    return bundles.has_any(table.ruleset.armoury, character.sheet)


def loot(table: Table, fallen: Sequence[Character], taker: Character, sharers: Sequence[Character] = ()) -> Notice:
    """All their things go to the taker, and so do their coins unless there are sharers. The caller says who may."""
    armoury, sharers = table.ruleset.armoury, sharers or [taker]
    gainers = {character.number: character for character in (taker, *sharers)}
    parted = _within_reach(table, [body for body in fallen if body.number not in gainers], taker)
    found = [part.bundle for part in parted.values()]
    haul = Bundle(sum(bundle.coins for bundle in found), tuple(item for bundle in found for item in bundle.items))
    if not haul:
        raise Refusal(f"There is nothing left that {taker.name} has room for.")
    sharers = sharers if haul.coins else [taker]
    coins = bundles.shares(armoury, Bundle(haul.coins), len(sharers))
    shares = {taker.number: Bundle()} | {sharer.number: share for sharer, share in zip(sharers, coins, strict=True)}
    shares[taker.number] = replace(shares[taker.number], items=haul.items)
    shares = {who: share for who, share in shares.items() if share}
    sheets = {who: received(table, gainers[who], share) for who, share in shares.items()}
    fact = Looted(
        who=tuple(sheets),
        fallen=tuple(parted),
        stashed=taker.shared,
        more=any(bundles.has_any(armoury, part.sheet) for part in parted.values()),
        goods=haul.told(armoury),
        holdings=holdings(table, sheets, {who: Bundle(share.coins) for who, share in shares.items()}),
        taker=taker.number if haul.items else None,
    )
    return carrying.record(table, fact, sheets | {who: part.sheet for who, part in parted.items()})


def received(table: Table, taker: Character, bundle: Bundle) -> Sheet:
    if taker.side == "clock":
        table.animate(taker)
    if not shared_sheets.holds(table, taker.sheet):
        raise Refusal(f"{taker.name} can't hold things or money. Name someone else, or the Stash.")
    try:
        sheet: Sheet = bundles.receive(table.ruleset.armoury, taker.sheet, bundle)
    except Refusal as refusal:
        why = "Give less." if taker.npc and not table.is_gm else refusal  # It has figures from their sheet.
        raise Refusal(f"{taker.name} has no room for that, so nothing was given. {why}") from None
    return sheet


def holdings(
    table: Table, sheets: Mapping[int, Sheet], shares: Mapping[int, Bundle] | None = None
) -> tuple[Holding, ...]:
    """What these new sheets change. Where a player could read it, one of the GM's has only their share told."""
    cast = list(table.records.characters(sheets).values())
    found, potions, for_gms = [], carrying.potions(table), all(character.npc for character in cast)
    for character in cast:
        sheet = sheets[character.number]
        share = shares[character.number].told(table.ruleset.armoury) if shares and len(shares) > 1 else ""
        if character.npc and not for_gms:
            found += [Holding(who=character.number, share=share)] if share else []
            continue
        purse = table.ruleset.armoury.money(sheet.purse) if sheet.purse != character.sheet.purse else ""
        whereabouts = carrying.whereabouts(table, character.sheet, sheet, potions)
        found.append(Holding(who=character.number, share=share, whereabouts=whereabouts, purse=purse))
    return tuple(found)


def _within_reach(table: Table, fallen: Sequence[Character], taker: Character) -> dict[int, Removal[Sheet]]:
    """What each of the fallen gives up: everything, or only coins if the taker has no room for their things."""
    armoury, filling, parted = table.ruleset.armoury, taker.sheet, {}
    for body in fallen:
        parted[body.number] = Removal(
            body.sheet.but(purse=0) if body.sheet.purse else body.sheet, Bundle(body.sheet.purse)
        )
        if len(filling.gear) + len(body.sheet.gear) <= limits.ITEMS:
            everything = bundles.everything(armoury, body.sheet)
            with contextlib.suppress(Refusal):  # A stack has a limit too.
                filling = armoury.add_all(filling, everything.bundle.items)
                parted[body.number] = everything
    return parted
