"""Making a character, and changing one."""

from collections.abc import Callable, Sequence

from rules import arms, limits, typed
from rules.errors import Refusal
from rules.frayed import grants
from rules.frayed.armoury import ARMOURY, STARTING_GEAR
from rules.frayed.sheet import ATTRIBUTES, AVERAGE, CLASSES, FrayedSheet
from rules.names import choose, exact, pick
from rules.ruleset import Form, Request

POINTS = 25
LOWEST, HIGHEST = 1, 10
_ORDINARY = FrayedSheet(scores=dict.fromkeys(ATTRIBUTES, AVERAGE), character_class="warrior")


def _with_endurance(sheet: FrayedSheet, text: str) -> FrayedSheet:
    if exact(text, ("health", "full", "none")):
        return sheet.but(endurance=None)
    return sheet.but(endurance=typed.number(text, 0, limits.HP, "Endurance, unless it is “full”,"))


_SETTERS: dict[str, Callable[[FrayedSheet, str], FrayedSheet]] = {
    "level": lambda sheet, text: sheet.but(level=arms.level(text)),
    "class": lambda sheet, text: sheet.but(character_class=pick(text, CLASSES, "class")),
    "endurance": _with_endurance,
    "skill": grants.with_skills,
    "remove skill": grants.without_skill,
    "feat": grants.with_feat,
    "remove feat": grants.without_feat,
}


def create(request: Request) -> FrayedSheet:
    gear = request.options.get("gear", STARTING_GEAR)
    return ARMOURY.outfit(edit(_ORDINARY, request), gear, request.house, free=request.foe)


def edit(sheet: FrayedSheet, request: Request) -> FrayedSheet:
    options = request.options
    if "stats" in options:
        sheet = sheet.but(scores=typed.scores(options["stats"], sheet.scores))
        if not request.foe:
            _require_ordinary(sheet)
    for option in ("class", "level"):
        if option in options:
            sheet = _SETTERS[option](sheet, options[option])
    if "skills" not in options:
        return sheet
    if not (request.by_gm or request.foe):
        raise Refusal("Skill ranks come from the class, and only a GM raises them, with /gm set. Leave out skills.")
    return grants.with_skills(sheet, options["skills"])


def forms(sheet: FrayedSheet, request: Request) -> Sequence[Form]:
    scores = ", ".join(f"{name} {score}" for name, score in sheet.scores.items())
    hint = "Any scores will do for a foe." if request.foe else f"Each is {LOWEST} to {HIGHEST}. They total {POINTS}."
    return (
        Form("stats", "Attributes", scores, hint),
        Form("class", "Class", sheet.character_class, "It sets health and the two best skills.", tuple(CLASSES)),
    )


def fields(sheet: FrayedSheet) -> Sequence[str]:
    return (*ATTRIBUTES, *_SETTERS, *(name for name in sheet.all_skills if not exact(name, _SETTERS)))


def set_field(sheet: FrayedSheet, name: str, value: str) -> FrayedSheet:
    names = {field: field for field in fields(sheet)} | {"skills": "skill", "feats": "feat"}
    field = choose(name, names, "field", f"To add a skill, set skill to something like: {grants.SKILL_EXAMPLE}")
    if field in _SETTERS:
        return _SETTERS[field](sheet, value)
    if field in ATTRIBUTES:
        return sheet.but(scores=sheet.scores | {field: typed.number(value, 0, limits.SCORE, field)})
    return grants.with_rank(sheet, sheet.all_skills[field], value)


def _require_ordinary(sheet: FrayedSheet) -> None:
    for attribute, score in sheet.scores.items():
        limits.within(score, LOWEST, HIGHEST, attribute)
    if over := sum(sheet.scores.values()) - POINTS:
        advice = f"Take {over} off." if over > 0 else f"Add {-over} more."
        raise Refusal(f"The attributes must total {POINTS}, and these total {POINTS + over}. {advice}")
