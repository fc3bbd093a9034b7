"""Turning an option's text into what Discord would send for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import simcord
from discord import AppCommandOptionType as Type

from bot.practice.command_line import Line, Mistake, Option, takes_file
from rules.text import listed

Mentionable = simcord.MemberActor | simcord.RoleHandle | simcord.ChannelHandle

_MENTIONS: dict[Type, tuple[type, ...]] = {
    Type.user: (simcord.MemberActor,),
    Type.mentionable: (simcord.MemberActor, simcord.RoleHandle),
}
_SYNONYMS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Upload(NamedTuple):
    name: str
    data: bytes


def spelt(mentionable: Mentionable) -> str:
    return f"{'#' if isinstance(mentionable, simcord.ChannelHandle) else '@'}{mentionable.name}"


def choices(option: Option, present: Sequence[Mentionable]) -> Mapping[str, object]:
    """Every value that an option can have, by how it is typed. Empty if the option takes free input."""
    if option.type is Type.boolean:
        return {"True": True, "False": False}
    if kinds := _MENTIONS.get(option.type):
        return {spelt(mentionable): mentionable for mentionable in present if isinstance(mentionable, kinds)}
    return {choice.name: choice.value for choice in option.choices}


def values(line: Line, present: Sequence[Mentionable], upload: Upload | None) -> dict[str, object]:
    typed = {given.option.name: given.text.strip() for given in line.given}
    found: dict[str, object] = {}
    for option in line.command.parameters:
        if not takes_file(option):
            if text := typed.get(option.name):
                found[option.display_name] = value(option, text, present)
        elif upload:
            found[option.display_name] = upload
        elif option.required or option.name in typed:
            raise Mistake(f"/{line.command.qualified_name} needs a file. Choose one with Attach a file.")
    return found


def value(option: Option, text: str, present: Sequence[Mentionable]) -> object:
    if fixed := choices(option, present):
        return _chosen(option, text, fixed)
    if option.type is Type.string:
        _check_range(option, len(text), " characters long")
        return text
    try:
        number = int(text.replace("−", "-"))
    except ValueError:
        raise Mistake(f"{option.display_name} takes a whole number, not “{text}”.") from None
    _check_range(option, number, "")
    return number


def _chosen(option: Option, text: str, fixed: Mapping[str, object]) -> object:
    wanted = text.casefold().lstrip("@#")
    if option.type is Type.boolean:
        wanted = _SYNONYMS.get(wanted, wanted)
    for label, value in fixed.items():
        if wanted in (label.casefold().lstrip("@#"), str(value).casefold()):
            return value
    raise Mistake(f"{option.display_name} takes {listed(list(fixed), 'or')}, not “{text}”.")


def _check_range(option: Option, amount: int, unit: str) -> None:
    if option.min_value is not None and amount < option.min_value:
        raise Mistake(f"{option.display_name} must be at least {option.min_value:,}{unit}.")
    if option.max_value is not None and amount > option.max_value:
        raise Mistake(f"{option.display_name} can be at most {option.max_value:,}{unit}.")
