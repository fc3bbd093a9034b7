"""A sheet in words, with every derived figure."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rules.arms import brief_scores
from rules.notation.terms import printed
from rules.sheet import House
from rules.systems.adnd.armoury import ARMOURY
from rules.systems.adnd.combat import needed
from rules.systems.adnd.fields import MONSTER, NO_CLASS
from rules.systems.adnd.scores import COINS_A_POUND, hundredths
from rules.systems.adnd.sheet import MEDIUM, AdndSheet
from rules.systems.adnd.tables import EXPERIENCE_BONUS, ORDINALS, SAVES
from rules.text import counted, listed, signed

ASCENDING = 20
"""Later editions count armour class upwards: theirs is this, less ours."""


def essentials(sheet: AdndSheet, house: House) -> Sequence[tuple[str, str]]:
    scores = _brief_scores(sheet)
    return [scores] if sheet.draft else [("Class", _class(sheet)), scores, ("Combat", _combat(sheet))]


def describe(sheet: AdndSheet, house: House) -> Sequence[tuple[str, str]]:
    if sheet.draft:
        return [("Alignment", sheet.alignment), *_abilities(sheet)]
    # Henchmen, languages and resurrection mean nothing to a foe.
    foe = sheet.character_class is None or (sheet.any_gear and sheet.hit_die is None)
    sections = [
        ("Class", _class(sheet) + _privileges(sheet, foe=foe)),
        ("Alignment", sheet.alignment),
        ("Combat", _combat(sheet)),
        *([_brief_scores(sheet)] if foe else _abilities(sheet)),
        ("Saves", _saves(sheet)),
        ("Magic", _magic(sheet)),
        ("Thief skills", ", ".join(f"{skill} {chance}%" for skill, chance in sheet.thief_skills.items())),
    ]
    return [(heading, text) for heading, text in sections if text]


def _class(sheet: AdndSheet) -> str:
    if sheet.monster:
        return f"{MONSTER}, {sheet.monster} HD{', mindless' if sheet.mindless else ''}"
    return f"{sheet.character_class}, level {sheet.level}" if sheet.character_class else NO_CLASS


def _privileges(sheet: AdndSheet, *, foe: bool) -> str:
    if foe:
        return ""
    bonus = f", +{EXPERIENCE_BONUS}% experience" if sheet.gifted else ""
    return bonus + (", free to use any gear" if sheet.any_gear else "")


def _saves(sheet: AdndSheet) -> str:
    """The saving throws in words. A mindless monster's first column is split, as only paralysis is worse for it."""
    groups = (groupby(sorted(dangers, key=sheet.save), sheet.save) for dangers in SAVES)
    return " · ".join(f"{', '.join(dangers).lower()} {least}" for group in groups for least, dangers in group)


def _magic(sheet: AdndSheet) -> str:
    if not (a_day := sheet.spells_a_day):
        return ""
    first, *higher = a_day.items()
    now = f"{counted(first[1], 'spell')} a day, of first level"
    now += "".join(f", {count} of {ORDINALS[level - 1]}" for level, count in higher)
    waiting = Counter(level for level in sheet.bonus_spells if level not in a_day)
    later = [counted(count, f"{ORDINALS[level - 1]}-level bonus spell") for level, count in waiting.items()]
    return f"{now}; {listed(later, 'and')} for later" if later else now


def _scores(sheet: AdndSheet) -> dict[str, str]:
    scores = {ability: str(score) for ability, score in sheet.scores.items()}
    if sheet.exceptional_strength:
        scores["Strength"] += f"/{hundredths(sheet.exceptional_strength)}"
    return scores


def _brief_scores(sheet: AdndSheet) -> tuple[str, str]:
    return "Scores", brief_scores(_scores(sheet))


def _combat(sheet: AdndSheet) -> str:
    armour_class = ARMOURY.armour_class(sheet)
    fixed = "" if sheet.fixed_ac is None else ", set by the GM"
    size = "" if sheet.size == MEDIUM else f" · {sheet.size}"
    return (
        f"AC {printed(armour_class)} ({printed(ASCENDING - armour_class)} ascending{fixed}){size} · "
        f"needs {needed(sheet, 10)} to hit the unarmoured"
    )


def _abilities(sheet: AdndSheet) -> list[tuple[str, str]]:
    brawn = sheet.brawn
    _, dexterity, constitution, intelligence, wisdom, charisma = map(sheet.worth, sheet.scores)
    figures = (
        [
            _bonus("{} to hit", brawn.to_hit),
            _bonus("{} damage", brawn.damage),
            _bonus("carrying {} lb ({} coins)", brawn.pounds, brawn.pounds * COINS_A_POUND),
        ],
        [_bonus("{} with missiles", dexterity.missile), _bonus("{} to armour class", dexterity.ac)],
        [
            _bonus("{} HP", sheet.hp_adjustment),
            f"system shock {constitution.shock}%, resurrection {constitution.resurrection}%",
        ],
        [counted(intelligence.languages, "extra language") if intelligence.languages else ""],
        [_bonus("{} on mental saves", wisdom.mental_save)],
        [
            f"{charisma.henchmen} {'henchman' if charisma.henchmen == 1 else 'henchmen'}",
            _bonus("loyalty {}%", charisma.loyalty),
            _bonus("reaction {}%", charisma.reaction),
        ],
    )
    return [
        (ability, " · ".join(filter(None, [score, ", ".join(filter(None, worth))])))
        for (ability, score), worth in zip(_scores(sheet).items(), figures, strict=True)
    ]


def _bonus(wording: str, *amounts: int) -> str:
    """Empty for a bonus of zero."""
    return wording.format(*map(signed, amounts)) if any(amounts) else ""
