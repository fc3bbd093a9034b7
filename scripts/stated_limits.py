"""What docs/limits.md says, with every figure taken from the code."""

from bot.model import records
from bot.model.definitions.abilities import LastCondition
from bot.model.definitions.dice import RandomTable, SavedRoll
from bot.model.definitions.games import GameVersion
from bot.model.definitions.journal import MAX_PAGE, JournalPage, SecretPage
from bot.model.definitions.stock import OnSale
from bot.model.marks import MAX_STORED_TEXT
from bot.services.campaigns import management, recaps
from bot.services.characters import advancement, enrolment
from bot.services.core import clock_cards, entry_size, files, ledger, long_jobs, pings, worker
from bot.services.gear import carrying
from bot.services.journal import speech
from bot.services.transfer import character_files, packing, unpacking
from bot.storage import database, writer
from bot.ui import bounds, responder, sharing
from rules import clocks, definitions, limits, work
from rules.abilities import question, roll, sheet_kind
from rules.games import counting, events, feature, reading
from rules.games.sheet import MAX_STATS
from rules.keys.shapes import MAX_FORMULA
from rules.notation import terms
from rules.play import interpreter
from rules.rolls import draws, formula
from rules.rulebook import common
from rules.tables import drawing
from rules.tables import reading as table_files
from rules.tables.table import MAX_ENTRIES, MAX_TEXT

KIB, MIB = 2**10, 2**20

SIZES = {
    "Text": (
        f"{limits.NAME:,} characters in a name",
        f"{limits.NOTE:,} in a Fault, or in a note on a sheet",
        f"{limits.ACTION_NOTE:,} in a note on an action, or in a reason",
        f"{speech.MAX_SPEECH:,} in one `/say`, and {MAX_PAGE:,} on a page of the journal",
        f"{bounds.LIST:,} in an option that takes a list, and {bounds.WORD:,} or {bounds.TEXT:,} in others",
    ),
    "A sheet": (
        f"{limits.FAULTS:,} Faults, {limits.NOTES:,} notes, {limits.SKILLS:,} skills, {limits.ABILITIES:,} abilities "
        f"and {limits.TOKENS:,} tokens",
        f"{limits.ITEMS:,} items, counting a stack of up to {limits.STACK:,} as one",
        f"{limits.SCORE:,} in a score or rating, {limits.HP:,} HP, and {limits.PURSE:,} of the smallest coin",
        f"{limits.CONDITIONS:,} conditions. Past this, one from an ability replaces the oldest and names it",
        f"{limits.COUNTERS:,} counters started with `/track`, and {limits.COUNT:,} in any counter",
        f"{limits.OFFERS:,} things on offer at the next level",
        f"{SavedRoll.most:,} saved rolls, for a character or for a member",
    ),
    "One action": (
        f"{common.OPEN_ACTIONS:,} newer actions before it closes to re-rolls and undo",
        f"{limits.MODIFIER:,} up or down in a modifier or a condition's bonus, and {limits.ROUNDS:,} rounds",
        f"{limits.FIGHTERS:,} characters in a fight, a list or a group, and {limits.TARGETS:,} targets of an ability",
        f"{limits.TRADED:,} kinds of thing sold, dropped or handed over, or things with no rules in one gift",
        f"{carrying.MAX_ITEMS_AT_ONCE:,} items on all the sheets that one `/gm give` or `/gear drop` reaches",
        f"{advancement.MAX_AWARDED:,} experience in an award",
    ),
    "A campaign": (
        f"{management.MAX_PER_SERVER:,} campaigns in a server",
        f"{records.MAX_GMS:,} appointed GMs, of whom `ping_gms` pings {pings.MAX_GMS:,}",
        f"{records.MAX_MUTED:,} muted members",
        f"{enrolment.MAX_PER_MEMBER:,} live characters and clocks for one member",
        f"{records.MAX_UNOWNED:,} live foes, shared sheets and GMs' clocks",
        f"{entry_size.MAX_CHARACTERS:,} characters ever made",
        f"{records.MAX_FIGHTS:,} fights at once",
        f"{clock_cards.MAX_CLOCKS:,} clocks and as many hidden ones, of {clocks.MAX_SIZE:,} segments each",
        f"{JournalPage.most:,} pages in the journal, and {SecretPage.most:,} secret ones besides",
        f"{recaps.LOOK_BACK:,} entries that a recap looks back over, or fewer if many were in them",
        f"{limits.HOMEBREW:,} homebrew weapons, each with {limits.WEAPON_DICE:,} dice of {limits.WEAPON_SIDES:,} sides",
        f"{limits.ABILITIES:,} abilities that GMs define, with {limits.USES:,} uses each",
        f"{OnSale.most:,} things that GMs put on sale",
        f"{LastCondition.most:,} remembered meanings of conditions, for the GMs and for each player. The oldest goes",
    ),
    "Dice and tables": (
        f"{terms.MAX_CHARACTERS:,} characters in a dice expression, with brackets {terms.MAX_BRACKETS:,} deep",
        f"{terms.MAX_DICE:,} dice in an expression or an action, re-rolls and explosions included",
        f"{terms.MAX_SIDES:,} sides on a die",
        f"{terms.MAX_REPEATS:,} rolls at once, by repeats or semicolons",
        f"{work.MAX_STEPS:,} steps of work for exact odds",
        f"{RandomTable.most:,} random tables in a campaign, each with {MAX_ENTRIES:,} entries of {MAX_TEXT:,} "
        "characters",
        f"{drawing.MAX_DRAWS:,} entries drawn at once, from tables nested {drawing.MAX_DEPTH:,} deep",
        f"{table_files.MAX_BYTES // KIB:,} KiB, {table_files.MAX_TABLES:,} tables and {table_files.MAX_ROWS:,} entries "
        "in a file",
    ),
    "A game file": (
        f"{reading.MAX_BYTES // KIB:,} KiB, with {reading.MAX_VALUES:,} names and values, nested {reading.DEEPEST:,} "
        "deep",
        f"{GameVersion.most - 1:,} changes that can be undone",
        f"{MAX_STATS:,} stats, {counting.MAX_COUNTERS:,} counters, {limits.SKILLS:,} skills and as many `values`",
        f"{feature.MAX_TOPICS:,} topics of `rules`, {events.MAX_EVENTS:,} events and {definitions.MAX_TABLES:,} tables",
        f"{definitions.MAX_LISTED:,} each of weapons, armours, things, prices, abilities, conditions and foes",
        f"{sheet_kind.MAX_KINDS:,} kinds of shared sheet, with {sheet_kind.MAX_NUMBERS:,} each of stats, counters and "
        "values",
        f"{roll.MAX_ROLLS:,} named rolls on one side of a roll",
        f"{roll.MAX_RESULTS:,} results of a roll, and as many `difficulties`",
        f"{question.MAX_QUESTIONS:,} questions in a roll, with {question.MAX_ANSWERS:,} answers each",
        f"{roll.MAX_EFFECTS:,} effects under one `self` or `target`",
        f"{roll.MAX_REACHED:,} shared sheets that one result changes, and as many tables that it draws on",
        f"{draws.MAX_THROWS:,} rolls in one draw, counting the dice and tables in its entries",
        f"{limits.TARGETS:,} characters that `party` reaches",
        f"{roll.MAX_OFFERS:,} offers on a roll and on each result, and {interpreter.MAX_CHOICES:,} taken on one roll",
        f"{interpreter.MAX_AMENDING:,} for an action's throws times its offers taken. Past this it makes no more "
        "offers",
        f"{MAX_FORMULA:,} characters and {formula.MAX_IN_A_FORMULA:,} terms (numbers, names and signs) in a formula. "
        "`weapon` and `armour` count as the longest of those",
        f"{formula.MAX_IN_A_ROLL:,} terms in a roll, and {formula.MAX_IN_A_SHEET:,} in skills, values, `hp` and "
        "counters together",
        f"{formula.MAX_IN_AN_ACTION:,} terms in an action by or on several. An offer, and each effect in one or on the "
        "party, counts 5 more",
        f"{formula.MAX_IN_A_CROWD:,} terms on all the sheets in one action, in a game with things or events. An item "
        "counts 4",
    ),
    "Imports": (
        f"{character_files.MAX_BYTES // KIB:,} KiB in a character's file",
        f"{packing.MAX_UPLOADED // MIB:,} MiB in a campaign's file or one part of it, and "
        f"{packing.MAX_UNPACKED // MIB:,} MiB unpacked",
        f"{unpacking.MAX_PAGES:,} files in a zip",
        f"{packing.MAX_UPLOADED // MIB:,} MiB and {files.MAX_IN_A_FILE:,} values in one JSON file",
        f"{files.MAX_IN_A_RECORD:,} values in one record, with an object counting as five. An action, a part and a "
        "patch are each a record",
        f"{MAX_STORED_TEXT:,} characters in any one text",
        f"{entry_size.MAX_PATCH_BYTES // MIB:,} MiB of patches and {entry_size.MAX_PART_BYTES // MIB:,} MiB of parts "
        "in one entry, as in play",
    ),
}

SHARES = {
    "A member's commands": (
        f"[`RATE_LIMIT`](hosting.md#settings) at once, which come back over {responder.RATE_WINDOW} seconds. A member "
        f"gets {responder.SUGGESTIONS_A_COMMAND} lists of suggestions for each, and then empty ones."
    ),
    "Processor time": (
        f"Each request has {sharing.ORDINARY * 1000:.0f} ms of the event loop. Beyond that a server has "
        f"{sharing.SHARE:.0%} of its time, if another server has been active in the last {sharing.LATELY:.0f} seconds."
    ),
    "Writing": (
        f"Servers take turns. A write that has not begun in {responder.BEGIN_WITHIN:.0f} seconds is refused as busy. "
        f"With {writer.MAX_WAITING} waiting, so is one from a server that has any waiting, and with twice that, "
        "every one."
    ),
    "Reading": f"A server has one of the {database.READERS} readers at a time.",
    "Storage": (
        f"A server may write {writer.MAX_STORED_PER_DAY // MIB} MiB a day, which comes back steadily. A rewritten row "
        "counts as a new one. Undo, mute and erasure work past it, and one part of an import is never stopped halfway."
    ),
    "Undo, re-rolls and offers": (
        f"Each works through what has since happened to the characters in its entry, up to "
        f"{ledger.MAX_TO_MEND // 1000} KB. Where a game's events reach other sheets, it works through all that has "
        f"happened to anyone, and at most {ledger.MAX_LINKED:,} entries."
    ),
    "Exports, imports and erasures": (
        f"{long_jobs.MAX_AT_ONCE} run at once, of different servers. A member may have one running or waiting, a "
        f"server {long_jobs.MAX_FOR_A_SERVER}, and everyone {long_jobs.MAX_IN_ALL}. One waits up to "
        f"{long_jobs.PATIENCE:.0f} seconds for its turn, and runs more slowly while another server plays."
    ),
    "Odds, charts and reading files": (
        f"A job has {worker.TIME_LIMIT:.0f} seconds. A member may have one running or waiting, and a server "
        f"{worker.MAX_FOR_A_SERVER}. Jobs of over {worker.QUICK} seconds have a queue of their own, so they hold up "
        "no short ones."
    ),
}
