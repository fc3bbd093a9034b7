"""Messages and forms, as the page draws them. It knows only the controls that `bot.ui.components` makes."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ComponentType

from bot.practice.channel import Answer, Channel
from bot.practice.markdown import to_html
from bot.practice.option_values import spelt
from bot.services.core.views import MAX_BOX_LENGTH

Json = dict[str, Any]

MAX_MESSAGES = 200


def messages(channel: Channel, seat: str) -> list[Json]:
    names = {mentionable.id: spelt(mentionable) for mentionable in channel.present}
    return [_message(channel, seat, message, names) for message in channel.history(seat)[-MAX_MESSAGES:]]


def answer(answer: Answer) -> Json:
    # Ids are text, since JavaScript's numbers are too short for them.
    return {
        "answer": [str(message.id) for message in answer.messages],
        "form": answer.form and _form(answer.form),
    }


def is_picture(file: discord.Attachment) -> bool:
    return file.content_type == "image/png"


def _message(channel: Channel, seat: str, message: discord.Message, names: Mapping[int, str]) -> Json:
    cause = channel.causes.get(message.id)
    rows = [row.children for row in message.components if isinstance(row, discord.ActionRow)]
    return {
        "id": str(message.id),
        "cause": cause
        and {"seat": cause.seat, "verb": cause.verb, "what": cause.full if cause.seat == seat else cause.public},
        "html": to_html(message.content, names),
        "private": message.flags.ephemeral,
        "edited": message.edited_at is not None,
        "rows": [[_control(part.to_dict()) for part in row] for row in rows],
        "files": [
            {
                "name": file.filename,
                "path": f"files/{message.id}/{file.id}",
                "size": file.size,
                "picture": is_picture(file),
                "alt": file.description or file.filename,
            }
            for file in message.attachments
        ],
    }


def _form(form: Json) -> Json:
    fields = [
        {**_control(part["component"]), "label": part["label"], "hint": part.get("description") or ""}
        for part in form["components"]
    ]
    return {"title": form["title"], "fields": fields}


def _control(part: Mapping[str, Any]) -> Json:
    kind, shared = ComponentType(part["type"]), {"id": part["custom_id"], "required": part.get("required", True)}
    if kind is ComponentType.button:
        return {**shared, "kind": "button", "label": part["label"], "style": discord.ButtonStyle(part["style"]).name}
    if kind is ComponentType.text_input:
        long = part["style"] == discord.TextStyle.paragraph.value
        return {**shared, "kind": "text", "long": long, "most": MAX_BOX_LENGTH, "value": part.get("value") or ""}
    return {
        **shared,
        "kind": "menu",
        "placeholder": part.get("placeholder") or "",
        "most": part.get("max_values", 1),
        "options": [
            {
                "label": option["label"],
                "value": option["value"],
                "detail": option.get("description") or "",
                "chosen": option.get("default", False),
            }
            for option in part["options"]
        ],
    }
