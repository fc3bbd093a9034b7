"""Records to rows and back. Whatever goes in is first read back, so nothing is stored that would not load."""

from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json
from sqlalchemy import RowMapping

from bot.model import format1
from bot.model.definition import ANY_DEFINITION, Definition
from bot.model.definitions.journal import JournalPage
from bot.model.entries import Entry, Part
from bot.model.parsing import parsed
from bot.model.records import Campaign, Character, Listed, Setup, StoredSheet
from rules import Effect, Status
from rules.names import fold
from rules.odds.luck import Tally

Row = dict[str, Any]
_EFFECTS = TypeAdapter(tuple[Effect, ...])


def dump(value: BaseModel) -> str:
    return value.model_dump_json(exclude_defaults=True)


def checked(value: BaseModel) -> str:
    dumped = dump(value)
    type(value).model_validate_json(dumped)
    return dumped


def campaign_row(campaign: Campaign, stored: Campaign | None = None) -> Row:
    return {
        "id": campaign.id,
        "guild": campaign.guild,
        "name": campaign.name,
        "system": campaign.system,
        "setup": dump(campaign.setup) if stored and stored.setup is campaign.setup else checked(campaign.setup),
        "luck": dump(campaign.luck),
        "last_character": campaign.last_character,
        "last_entry": campaign.last_entry,
        "ticks": campaign.ticks,
    }


def campaign_from(row: Row | RowMapping) -> Campaign:
    return Campaign(
        id=row["id"],
        guild=row["guild"],
        name=row["name"],
        system=row["system"],
        setup=parsed(Setup, row["setup"]),
        luck=Tally.model_validate_json(row["luck"]),
        last_character=row["last_character"],
        last_entry=row["last_entry"],
        ticks=row["ticks"],
    )


def character_row(campaign: int, character: Character, stored: Character | None = None) -> Row:
    return {
        "campaign": campaign,
        "number": character.number,
        "name": character.name,
        "folded": fold(character.name),
        "owner": character.owner,
        "state": character.state,
        "hidden": character.hidden,
        "chosen": character.chosen,
        "sheet": character.held.json if isinstance(character.held, StoredSheet) else checked(character.held),
        "side": character.side,
        "status": dump(character.status) if stored and stored.status is character.status else checked(character.status),
        "luck": dump(character.luck),
    }


def character_from(row: Row | RowMapping, campaign: Campaign, prefix: str = "") -> Character:
    return Character(
        number=row[f"{prefix}number"],
        name=row[f"{prefix}name"],
        owner=row[f"{prefix}owner"],
        held=StoredSheet(row[f"{prefix}sheet"], campaign),
        side=row[f"{prefix}side"],
        status=Status.model_validate_json(row[f"{prefix}status"]),
        state=row[f"{prefix}state"],
        hidden=bool(row[f"{prefix}hidden"]),
        chosen=row[f"{prefix}chosen"],
        luck=Tally.model_validate_json(row[f"{prefix}luck"]),
    )


def listed_from(row: Row) -> Listed:
    hidden = bool(row["hidden"])
    return Listed(row["number"], row["name"], row["owner"], hidden, row["chosen"], row["side"], row["status"])


def entry_row(campaign: int, entry: Entry) -> Row:
    return {
        "campaign": campaign,
        "number": entry.number,
        "tick": entry.tick if entry.fact.ticks else None,
        "interaction": entry.interaction,
        "member": entry.member,
        "parent": entry.parent,
        "secret": entry.secret,
        "holder": entry.holder,
        "logged": entry.logged,
        "body": checked(entry),
        "action": entry.action,
    }


def entry_from(row: Row | RowMapping) -> Entry:
    fields = from_json(row["body"])
    return Entry.model_validate((fields if "fact" in fields else format1.upgrade(fields)) | {"action": row["action"]})


def part_row(campaign: int, part: Part) -> Row:
    effects = _EFFECTS.dump_json(part.effects, exclude_defaults=True).decode()
    return {"campaign": campaign, "who": part.who, "entry": part.entry, "prior": dump(part.prior), "effects": effects}


def part_from(row: Row | RowMapping) -> Part:
    prior = Status.model_validate_json(row["prior"])
    return Part(row["who"], row["entry"], prior, _EFFECTS.validate_json(row["effects"]))


def definition_row(campaign: int, definition: Definition) -> Row:
    body = dump(definition)
    ANY_DEFINITION.validate_json(body)
    words = definition.words if isinstance(definition, JournalPage) else None
    return {"campaign": campaign, **definition.key._asdict(), "name": definition.name, "body": body, "words": words}


def definition_from(row: Row | RowMapping) -> Definition:
    return ANY_DEFINITION.validate_json(row["body"])
