"""The shop, and what a character carries."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from bot.services import fights, ledger, postings
from bot.services.table import Table
from bot.services.views import Line, Notice, Posting, Source
from bot.storage.records import Character
from rules import Effect, Refusal, limits
from rules.effects import HANDS, Does
from rules.gear import PLACES
from rules.names import fold
from rules.sheet import Item, Place, Sheet
from rules.text import clean, stacked, tag


def shop(table: Table) -> Notice:
    armoury, house = table.ruleset.armoury, table.house
    lines: list[Line] = [*armoury.notes(house)]
    for item in (*armoury.catalogue(house), *house.weapons):
        price = armoury.money(cost) if (cost := armoury.price(item, house)) else "free" if armoury.coins else ""
        terms = ["from a GM only" if armoury.scarcity(item, house) else price, armoury.describe(item, house)]
        lines.append((item.name, " · ".join(filter(None, terms)) or "free"))
    title = "The shop" if armoury.coins else "Gear, free to take"
    return Notice(title, ["Choose with /gear buy.", *lines], source=Source("shop", table.campaign.id))


def buy(table: Table, item: str, character: str | None = None) -> Posting:
    buyer, armoury = _trader(table, character), table.ruleset.armoury
    sheet, bought = buyer.sheet, armoury.kit(item, table.house)
    if not bought:
        raise Refusal("Name something to buy. /gear shop has the list.")
    for each in bought:
        sheet = armoury.buy(sheet, each, table.house)
    return _trade(table, buyer, sheet, f"{'buys' if armoury.coins else 'takes'} {_names(bought)}", len(bought))


def sell(table: Table, item: str, character: str | None = None) -> Posting:
    seller, armoury = _trader(table, character), table.ruleset.armoury
    at = armoury.find(seller.sheet, item)
    return _trade(table, seller, armoury.sell(seller.sheet, at, table.house), f"sells {seller.sheet.gear[at].name}")


def drop(table: Table, item: str, character: str | None = None) -> Posting:
    owner, armoury = table.actor(character), table.ruleset.armoury
    at = armoury.find(owner.sheet, item)
    return _changed(table, owner, armoury.drop(owner.sheet, at), f"drops {owner.sheet.gear[at].name}")


def wield(table: Table, item: str, place: Place | None = None, character: str | None = None) -> Posting:
    owner, armoury = table.actor(character), table.ruleset.armoury
    at = armoury.find(owner.sheet, item)
    sheet = armoury.wield(owner.sheet, at, place)
    moved = sheet.gear[at]
    what = f"puts away {moved.name}" if moved.place == "pack" else f"readies {moved.name} ({PLACES[moved.place]})"
    stowed = [new for old, new in zip(owner.sheet.gear, sheet.gear, strict=True) if new != old and new is not moved]
    return _changed(table, owner, sheet, what, [f"Into the pack: {_names(stowed)}"] if stowed else [], moved)


def block(table: Table, on: bool | None = None, character: str | None = None) -> Posting:
    owner = table.actor(character)
    if "block" not in table.ruleset.options:
        raise Refusal(f"{table.ruleset.title} has no blocking: a defence is always rolled for you.")
    on = not owner.sheet.always_blocks if on is None else on
    what = "will block every hit they can (standing order on)" if on else "blocks by the button (standing order off)"
    return _changed(table, owner, owner.sheet.but(always_blocks=on), what)


def give(table: Table, character: str, item: str, loot: bool = False) -> Posting:
    """Anything from the tables, a homebrew weapon, money, or a thing with no rules at all."""
    table.require_gm("hand things out")
    owner, armoury = table.find(character), table.ruleset.armoury
    words = set(re.findall(r"[^\W\d]+", item.lower()))
    if not loot and words and words <= {*armoury.coins, *(f"{coin}s" for coin in armoury.coins)}:
        amount = armoury.amount(item)
        return _trade(table, owner, armoury.pay(owner.sheet, amount), f"is given {armoury.money(amount)}")
    sheet, given = owner.sheet, _things(table, item, loot)
    for each in given:
        sheet = armoury.add(sheet, each)
    return _changed(table, owner, sheet, f"is given {_names(given)}", _where(sheet, len(given)))


def invent(table: Table, name: str, damage: str, tags: str | None = None, skill: str | None = None) -> Posting:
    table.require_gm("design a weapon")
    armoury, house = table.ruleset.armoury, table.house
    weapon = armoury.invent(name, damage, tags, skill, house)
    others = tuple(each for each in house.weapons if fold(each.name) != fold(weapon.name))
    limits.at_most(len(others) + 1, limits.HOMEBREW, "homebrew weapons in a campaign")
    table.set_up(house=house.but(weapons=(*others, weapon)))
    headline = f"{'New' if len(others) == len(house.weapons) else 'Redesigned'} weapon: {weapon.name}"
    entry = ledger.change(table, headline, steps=[armoury.describe(weapon, house)])
    return postings.view(table, entry, after=["/gm give hands it out."])


def _things(table: Table, text: str, loot: bool) -> list[Item]:
    armoury = table.ruleset.armoury
    try:
        if not loot and (kit := armoury.kit(text, table.house)):
            return kit
    except Refusal as refusal:
        known = [fold(each.base or each.name) for each in (*armoury.catalogue(table.house), *table.house.weapons)]
        if any(_resembles(text, name) for name in known):
            raise Refusal(f"{refusal} To give it as a thing with no rules, set loot to True.") from None
    return [Item(name=clean(text, limits.NAME, "An item's name"), kind="other")]


def _resembles(text: str, name: str) -> bool:
    """Whether this may be a slip for a listed item, in which case it must not quietly become mere loot."""
    words = text[: limits.NOTE].split()
    runs = (fold("".join(words[at : at + length])) for length in (1, 2, 3) for at in range(len(words)))
    return name.startswith(fold(text)) or any(fuzz.ratio(run, name) >= 80 for run in runs)


def _trader(table: Table, character: str | None) -> Character:
    trader = table.actor(character)
    fights.require_peace(table, trader)
    if choice := table.ruleset.unfinished(trader.sheet):
        raise Refusal(f"{trader.name} is still a draft. Use /char edit to {choice}.")
    if not table.ruleset.armoury.coins:
        table.require_unlocked()  # With nothing to pay, picking gear is editing the sheet.
    return trader


def _trade(table: Table, character: Character, sheet: Sheet, what: str, new: int = 0) -> Posting:
    armoury = table.ruleset.armoury
    purse = [f"Purse: {armoury.money(sheet.purse)}"] if armoury.coins else []
    return _changed(table, character, sheet, what, [*_where(sheet, new), *purse])


def _changed(
    table: Table, character: Character, sheet: Sheet, what: str, steps: Sequence[str] = (), taken_up: Item | None = None
) -> Posting:
    refilled = tuple(hand for hand in HANDS if hand in character.status.thrown and sheet.held(hand) in (None, taken_up))
    effects = [Effect(who=character.number, does=Does.PICK_UP, hands=refilled)] if refilled else []
    character.sheet = sheet
    headline = f"{tag(character.number)} {what}"
    entry = ledger.change(table, headline, character, effects=effects, steps=steps, gm_only=character.foe)
    return postings.view(table, entry)


def _where(sheet: Sheet, new: int) -> list[str]:
    usable = [item for item in sheet.gear[len(sheet.gear) - new :] if item.kind != "other"]
    return [
        f"{item.name}: {'in the pack until /gear wield' if item.place == 'pack' else PLACES[item.place]}"
        for item in dict.fromkeys(usable)
    ]


def _names(items: Sequence[Item]) -> str:
    return ", ".join(stacked([item.name for item in items]))
