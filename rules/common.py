"""The rules that hold in every system."""

from rules.rulebook import Rule, Switch, Topic

OPEN_ACTIONS = 200
"""How many newer actions close a roll."""

REROLL_REACH = Switch(
    "reroll_reach",
    {
        "any": Rule("W", "A token can re-roll any roll that the player can see."),
        "own": Rule("H", "A token can re-roll only a roll made by or against its own character."),
    },
)
INITIATIVE = Switch(
    "initiative",
    {
        "sides": Rule(
            "H",
            "The players and the foes roll one d6 a side, once a fight, and roll a tie again. A side's members act "
            "in any order. Its turn ends when all have passed, or when a GM passes it.",
        ),
        "individual": Rule(
            "H",
            "Everyone rolls a d6 and adds the score that stands for agility. A tie goes to the higher score, and "
            "then to players.",
        ),
    },
)
FOE_NUMBERS = Switch(
    "foe_numbers",
    {
        "shown": Rule("H", "A foe's terms and totals are shown, as if it rolled in the open."),
        "hidden": Rule("H", "Players see a foe's dice and the outcome. Its terms and totals are for GMs."),
    },
)
PVP = Switch(
    "pvp",
    {
        "on": Rule("H", "Players' characters may attack each other."),
        "off": Rule("H", "A player can't attack another player's character."),
    },
)

TOPICS = (
    Topic(
        "Faults",
        (
            Rule("W", "A Fault is an obstacle at the heart of a character, such as a vow or a fear, not a low skill."),
            Rule("W", "Faults are optional, and in the player's own words."),
            Rule("W", "A Fault that causes a real setback earns one token. The GM is the judge."),
            Rule("W", "A player may fail a check on purpose because of a Fault, without rolling."),
            Rule("W", "If tokens are making success certain, the GM is awarding them too cheaply."),
            Rule("H", "Faults were written for the d6 game. They work alike in the others, if the GM awards tokens."),
        ),
    ),
    Topic(
        "Re-rolls",
        (
            Rule("W", "Tokens keep for ever. Spending one has a single roll of the player's choice thrown again."),
            Rule("H", "A roll is one named throw: a check, hit, defence or block die, or a whole damage roll."),
            REROLL_REACH,
            Rule(
                "H",
                "Tokens belong to characters. Your own character in the action pays, or else your active one. A GM "
                "spends another's token only by naming them. Undoing an action refunds the tokens spent on it.",
            ),
            Rule("H", "The new result stands, better or worse, unless another token is spent. Old faces stay shown."),
            Rule("H", "Damage, wounds and being down are corrected to match. Later actions keep their own dice."),
            Rule(
                "H",
                "Time never closes a roll. It closes when its fight ends, the party rests, a house rule changes, or "
                f"the campaign has {OPEN_ACTIONS} newer actions, not counting plain dice and re-rolls.",
            ),
            Rule("H", "Rolls for creation and initiative can't be re-rolled."),
        ),
    ),
    Topic(
        "Health",
        (
            Rule(
                "H",
                "HP runs from 0 to the maximum. At 0 a character is down: they stop bleeding and can't attack, but "
                "may still spend a token, or block the hit that dropped them. Only the GM declares a death.",
            ),
            Rule(
                "H",
                "HP follows the maximum until a character acts or is acted on. From then on a lower maximum caps "
                "HP, and a higher one heals nothing.",
            ),
            Rule("H", "A rest gives back half the maximum, rounded up. A rest or any healing closes a wound."),
            Rule("H", "The GM sets levels, and may set anything on any sheet, past the limits of creation."),
        ),
    ),
    Topic(
        "Fights",
        (
            INITIATIVE,
            Rule("H", "Attacks work outside a fight too, but turns and used hands are tracked only inside one."),
            Rule("H", "Acting out of turn, or with a hand already used, is rolled all the same and flagged."),
            Rule("H", "Nothing waits for an absent player: defence rolls itself, and the GM may act or skip for them."),
            FOE_NUMBERS,
            Rule("H", "Players never see a foe's HP or sheet."),
            PVP,
        ),
    ),
)
