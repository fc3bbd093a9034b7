"""Buying, selling, wielding, giving, dropping and stashing from the sheet."""

from bot.model.records import STASH, Character
from bot.services.core import shared_sheets
from bot.services.core.views import Line, Notice
from bot.services.gear import carrying, handing_over, shop, stock
from bot.services.homes.errands import Errand, Option
from bot.services.shared import stash
from rules import Refusal
from rules.goods import stacks
from rules.goods.bundles import Bundle, Removal
from rules.goods.gear import PLACES
from rules.sheet import Item, Place

_ROUND_SUMS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)


def buy(errand: Errand) -> Notice:
    """Buy from a menu of what the character can afford and may use."""
    table, buyer = errand.table, errand.character
    armoury, house = table.ruleset.armoury, stock.house_of(table)
    table.require_peace(buyer)
    wares: list[Option[Item]] = []
    for item in sorted(armoury.everything(house), key=lambda item: item.name.casefold()):
        price = armoury.asking(item, house)
        if price <= buyer.sheet.purse and not (armoury.withheld(item, house) or armoury.forbids(buyer.sheet, item)):
            told = armoury.money(armoury.bill(buyer.sheet, [item], house)) if price else "free"
            wares.append((f"{stacks.spoken(item)} ({told})", armoury.about(item, house), item))
    purse = armoury.money(buyer.sheet.purse)
    if not wares:
        raise Refusal(f"{buyer.name} can afford nothing with {purse}. Sell something, or ask a GM.")
    item = errand.one(f"{buyer.name} buys what?", wares, [("Purse", purse)] if armoury.coins or armoury.goods else [])
    return shop.buy(table, stacks.spoken(item), buyer.name)


def sell(errand: Errand) -> Notice:
    table, seller = errand.table, errand.character
    armoury, house = table.ruleset.armoury, stock.house_of(table)
    table.require_peace(seller)
    priced = [
        (f"{lot.label} ({armoury.money(worth)})", "", lot)
        for lot in stash.lots_of(table, seller)
        if lot.item and (worth := armoury.worth([lot.item.but(count=lot.amount)], house))
    ]
    return shop.sell(table, _as_typed(errand.some(f"{seller.name} sells what?", priced)), seller.name)


def drop(errand: Errand) -> Notice:
    table, owner = errand.table, errand.character
    things = [(lot.label, "", lot) for lot in stash.lots_of(table, owner) if lot.item]
    lots = errand.some(f"{owner.name} drops what?", things, lines=["It is left behind for good."])
    return carrying.drop_from(table, [owner], _as_typed(lots))


def wield(errand: Errand) -> Notice:
    owner, armoury = errand.character, errand.table.ruleset.armoury
    moves: dict[str, Option[tuple[str, Place]]] = {}
    for item in owner.sheet.gear:
        thrown = set(item.hands) & set(owner.status.thrown)
        places = () if armoury.forbids(owner.sheet, item) else armoury.places(item)
        for place in (*places, "pack"):
            if place != item.place or thrown:
                label = f"{item.name}: {'put away' if place == 'pack' else PLACES[place]}"
                moves.setdefault(
                    label, (label, f"Now: {'thrown' if thrown else PLACES[item.place]}", (item.name, place))
                )
    name, place = errand.one(f"{owner.name} readies what?", moves.values())
    return carrying.wield(errand.table, name, place, owner.name)


def give(errand: Errand) -> Notice:
    giver = errand.character
    taker = errand.table.numbered(errand.one(f"{giver.name} gives to whom?", _takers(errand)))
    return _move(errand, giver, taker, f"{giver.name} gives {taker.name} what?")


def pay(errand: Errand) -> Notice:
    table, payer, armoury = errand.table, errand.character, errand.table.ruleset.armoury
    purse = payer.sheet.purse
    sums = {count * coin for count in _ROUND_SUMS for coin in armoury.coins.values() or [1]} | {purse}
    amounts = [(armoury.money(amount), "", amount) for amount in sorted(sums) if 0 < amount <= purse]
    who = errand.one(f"{payer.name} pays whom?", [("Someone with no sheet", "It is simply spent", 0), *_takers(errand)])
    lines: list[Line] = [("Purse", armoury.money(purse)), "Several sums add up."]
    chosen = errand.some(f"{payer.name} pays how much?", amounts, lines=lines)
    coins = sum(chosen)
    parted = Removal(armoury.charge(payer.sheet, coins), Bundle(coins))
    return handing_over.hand_over(table, payer, parted, table.numbered(who) if who else None)


def put_in_stash(errand: Errand) -> Notice:
    owner = errand.character
    lots = errand.some(f"{owner.name} puts what in the stash?", _lots(errand, owner))
    return stash.move(errand.table, owner, lots, _stash(errand))


def take_from_stash(errand: Errand) -> Notice:
    if not errand.table.records.named(STASH):
        raise Refusal("The stash is empty.")
    return _move(errand, _stash(errand), errand.character, f"{errand.character.name} takes what from the stash?")


def block(errand: Errand) -> Notice:
    owner = errand.character
    orders = [("Always block", "Every hit that you can, without being asked", True), ("Ask me each time", "", False)]
    return carrying.block(errand.table, errand.one(f"When does {owner.name} block?", orders), owner.name)


def _move(errand: Errand, giver: Character, taker: Character, title: str) -> Notice:
    return stash.move(errand.table, giver, errand.some(title, _lots(errand, giver)), taker)


def _lots(errand: Errand, holder: Character) -> list[Option[stash.Lot]]:
    return [(lot.label, "", lot) for lot in stash.lots_of(errand.table, holder)]


def _stash(errand: Errand) -> Character:
    if (found := errand.table.stash()) is None:
        raise Refusal("This campaign has no stash, since a character has its name.")
    return found


def _takers(errand: Errand) -> list[Option[int]]:
    everyone = [*errand.table.roster(), *shared_sheets.holders(errand.table)]
    others = (listed for listed in everyone if listed.number != errand.character.number)
    return [(other.name, "", other.number) for other in sorted(others, key=lambda other: not other.with_the_party)]


def _as_typed(lots: list[stash.Lot]) -> str:
    """The chosen things as a typed list. If both one of a stack and all of it were chosen, all of it wins."""
    counts = {lot.item.name: lot.amount for lot in lots if lot.item}
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in counts.items())
