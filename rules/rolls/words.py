"""The names that mean the same in every formula. `setting.WORDS` gives those of a roll their values."""

HP, MAX_HP, LEVEL, WEAPON, ARMOUR = "hp", "max hp", "level", "weapon", "armour"
TRAIT, AGAINST, DIFFICULTY, MODIFIER = "trait", "against", "difficulty", "modifier"
TARGETS = "targets"

OF_A_CHARACTER = (HP, MAX_HP, LEVEL, WEAPON, ARMOUR)
OF_A_ROLL = (TRAIT, AGAINST, DIFFICULTY, MODIFIER)
UNRESERVED = (TARGETS,)
"""A file may use one of these for a score or a roll of its own, which then wins. Every new word belongs here."""
TRAIT_IS, AGAINST_IS = "trait is ", "against is "
"""Before the name of a stat or a skill, each is 1 if that one is being tested, and otherwise 0."""
TARGET = "target."
"""Before a name, it makes that the target's."""
NORMAL = "normal"
ARMS = (WEAPON, ARMOUR)
"""The names that can stand for dice."""
EITHERS_ARMS = frozenset(side + name for side in ("", TARGET) for name in ARMS)
