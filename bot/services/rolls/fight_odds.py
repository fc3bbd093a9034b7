"""`/odds fight` and its buttons."""

from functools import partial
from typing import Any

from bot.services.characters import foes
from bot.services.core import groups, presses, repertoire
from bot.services.core.table import Table
from bot.services.core.views import Button, Notice
from bot.services.fights import movers, turns
from bot.services.rolls import fight_working, line_ups
from bot.services.rolls.line_ups import LineUp
from bot.services.rolls.odds_views import Calculation
from rules import Party, Refusal, Status, limits
from rules.play import fights
from rules.text import counted, listed


def ask(table: Table, who: str | None = None, against: str | None = None) -> Calculation:
    _admit(table)
    return _calculation(table, line_ups.asked(table, who, against))


def ask_again(table: Table, press: presses.TryFight) -> Calculation:
    _admit(table)
    return _calculation(table, line_ups.pressed(table, press))


def start(table: Table, press: presses.StartFight) -> Notice:
    table.require_gm("start a fight")
    line_up = line_ups.pressed(table, press)
    if not _can_start(line_up):
        raise Refusal("Someone in it has changed sides since. Ask again with `/odds fight`.")
    made = [foe for model, count in line_up.new.items() for foe in foes.more_like(table, model, count)]
    return turns.start(table, [*line_up.party, *line_up.foes, *made])


def _admit(table: Table) -> None:
    table.require_gm("ask how a fight will go, as that takes the foes' numbers")
    fights.require_attack(table.ruleset)


def _calculation(table: Table, line_up: LineUp) -> Calculation:
    party, opposition = list(map(table.party, line_up.party)), list(map(table.party, line_up.foes))
    unmade: list[Party[Any]] = []
    for model, count in line_up.new.items():
        sheet, first = foes.sheet_like(table, model), table.campaign.last_character + len(unmade) + 1
        status, name = Status.new(table.ruleset.hp(sheet, table.house)), line_ups.name_of(table, model)
        foe: Party[Any] = Party(id=0, name=name, sheet=sheet, status=status, npc=True, common=table.common())
        unmade += [foe.but(id=who) for who in range(first, first + count)]
    given: dict[str, Any] = {"house": table.house.but(weapons=()), "fight": line_up.fight}
    given["fights"] = limits.SIMULATED_FIGHTS
    given["acted"] = movers.have_acted(table, line_up.fight) if line_up.fight else ()
    given["abilities"] = {
        fighter.id: [
            repertoire.ready(table, ability)
            for ability in repertoire.known(table, fighter.sheet, fighter.status).values()
        ]
        for fighter in (*party, *opposition, *unmade)
    }
    sides, buttons = _sides(table, line_up), _buttons(table, line_up)
    return partial(fight_working.estimate, sides, buttons, table.ruleset, party, opposition, unmade, **given)


def _sides(table: Table, line_up: LineUp) -> str:
    alone = {groups.kind_of(foe): foe.name for foe in line_up.foes}
    kinds = [
        counted(count, kind) if count > 1 else alone.get(kind, kind) for kind, count in line_up.kinds(table).items()
    ]
    when = f", from where round {line_up.fight.round} stands" if line_up.fight else ""
    return f"{listed([character.name for character in line_up.party], 'and')} against {listed(kinds, 'and')}{when}."


def _buttons(table: Table, line_up: LineUp) -> list[Button]:
    def trying(label: str, more: int) -> Button:
        return Button(label, presses.TryFight.model_validate(line_up.with_more(table, more).carried(table)))

    buttons = [trying("One foe more", 1)] if line_up.size < limits.FIGHTERS else []
    buttons += [trying("One foe fewer", -1)] if line_up.size > len(line_up.party) + 1 else []
    if table.fight_here is None and _can_start(line_up):
        buttons.append(Button("Start this fight", presses.StartFight.model_validate(line_up.carried(table)), "primary"))
    return [button for button in buttons if len(button.press.custom_id) <= presses.MAX_CUSTOM_ID]


def _can_start(line_up: LineUp) -> bool:
    """A real fight has everyone on their own side."""
    return all(it.with_the_party for it in line_up.party) and not any(it.with_the_party for it in line_up.foes)
