"""Asking for scores by name, with a menu for each.

A form holds five menus. Up to ten scores take two forms, and the custom id carries the first one's answers.
Out of a longer list, the player first picks which to change.
"""

from collections.abc import Iterable, Sequence

from bot.services.core.presses import OpenForm, SubmitForm
from bot.services.core.views import MAX_BOXES, MAX_CHOICES, Button, Choice, Menu, TextBox, TextForm, menus
from rules import Refusal, limits, typed
from rules.notation.terms import printed
from rules.ruleset import Form

_MAX_MENUS = 4
"""A message's fifth row is for its buttons."""
_CHANGED = "The rules have changed since you opened that, so nothing was done. Open it again from `/sheet`."


def is_long(form: Form) -> bool:
    return len(form.scores) > 2 * MAX_BOXES


def picker(press: OpenForm, form: Form) -> tuple[list[Menu], list[Button]]:
    choices = [Choice(score.name, str(at), f"Now {_shown(form, score.value)}") for at, score in enumerate(form.scores)]
    found = menus(f"Choose up to {MAX_BOXES} to change", press.but(given=""), choices, MAX_BOXES)
    return found[:_MAX_MENUS], [Button("Type them", press.but(typed=True))]


def places(form: Form, press: OpenForm, picked: Sequence[str]) -> list[int]:
    """Which of the scores to ask for now. There are none if the player has yet to pick from a long list."""
    count = len(form.scores)
    asked = sorted(_numbers(".".join(picked) or press.places))
    if any(place >= count for place in asked):
        raise Refusal(_CHANGED)
    return asked if asked or is_long(form) else list(range(count if count <= MAX_BOXES else (count + 1) // 2))


def page(title: str, form: Form, submit: SubmitForm, asked: Sequence[int]) -> TextForm:
    given = dict(enumerate(_numbers(submit.given)))
    earlier = {place: value for place, value in given.items() if place < asked[0]}
    hints = [form.hint, _so_far(form, earlier) if earlier else ""]
    boxes = []
    for at, place in enumerate(asked):
        score = form.scores[place]
        value = given.get(place, score.value)
        offered = sorted({*score.choices, value}, reverse=True) if len(score.choices) < MAX_CHOICES else []
        choices = [Choice(_shown(form, number), str(number)) for number in offered]
        boxes.append(TextBox(score.name, str(value), hints[at] if at < len(hints) else "", short=True, choices=choices))
    return TextForm(title, submit.but(given=_joined(earlier.values()), places=_joined(asked)), boxes)


def entered(form: Form, press: SubmitForm, values: Sequence[str]) -> dict[int, int]:
    """Every score given so far, by its place."""
    scores, asked = dict(enumerate(_numbers(press.given))), _numbers(press.places)
    if len(asked) != len(values) or max(*asked, len(scores) - 1) >= len(form.scores):
        raise Refusal(_CHANGED)
    for place, text in zip(asked, values, strict=True):
        scores[place] = typed.number(text, -limits.SCORE, limits.SCORE, form.scores[place].name)
    return scores


def has_more(form: Form, scores: dict[int, int]) -> bool:
    return not is_long(form) and len(scores) < len(form.scores)


def halfway(form: Form, start: OpenForm, scores: dict[int, int]) -> tuple[list[str], list[Button]]:
    """What to show between two pages."""
    rest, back = range(len(scores), len(form.scores)), start.but(given=_joined(scores.values()), places="")
    lines = [_so_far(form, scores), f"Still to give: {', '.join(form.scores[at].name for at in rest)}. {form.hint}"]
    return lines, [Button("Continue", back.but(places=_joined(rest)), "primary"), Button("Back", back)]


def written(form: Form, scores: dict[int, int]) -> str:
    """The scores as the form's option takes them."""
    values = [(score, scores.get(place, score.value)) for place, score in enumerate(form.scores)]
    if any(character.isdigit() for score in form.scores for character in score.name):
        return " ".join(str(value) for _, value in values)  # Beside such a name, a score could be misread.
    stated = (f"{score.name} {value}" for score, value in values if value != score.value or not score.follows)
    return ", ".join(stated) or "none"


def _so_far(form: Form, scores: dict[int, int]) -> str:
    given = zip(form.scores, scores.values(), strict=False)
    return f"So far: {', '.join(f'{score.name} {_shown(form, value)}' for score, value in given)}."


def _shown(form: Form, score: int) -> str:
    return f"d{score}" if form.dice else printed(score)


def _numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(".") if number]


def _joined(numbers: Iterable[int]) -> str:
    return ".".join(map(str, numbers))
