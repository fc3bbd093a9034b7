"""`draw`: a roll on a random table, as part of an action. Its dice are the action's, so they replay and re-roll."""

from collections.abc import Mapping, Sequence
from functools import cache

from rules.dice import NOBODY, Throw
from rules.effects import Does
from rules.errors import Refusal
from rules.names import under
from rules.notation import Expression
from rules.plans import Amount, Change, Rolls
from rules.tables import Drawing, RollTable
from rules.tables.drawing import MAX_DEPTH
from rules.tables.table import LINK, dice_in

MAX_THROWS = 20
"""For one draw, counting the dice in its entry and the tables that the entry names."""
MAX_DICE = 100
"""In any one of those throws."""


class _Unthrown(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


def change(name: str, tables: Mapping[str, RollTable], who: int, label: str) -> Change:
    """A change to nobody, with dice and lines to tell. `name` is a key of `tables`."""

    def drawn(rolls: Rolls, *, told: bool) -> tuple[str, list[str]]:
        labels = iter([label, *(f"{label} {number}" for number in range(2, MAX_THROWS + 1))])

        def play(dice: Expression) -> tuple[int, str]:
            if (key := next(labels)) not in rolls:
                raise _Unthrown(Throw(who, key, dice))
            return rolls[key].total, rolls[key].result.line if told else ""

        return Drawing(lambda link: under(link, tables), play).roll(tables[name])

    def next_throw(rolls: Rolls) -> Throw | None:
        try:
            drawn(rolls, told=False)
        except _Unthrown as unthrown:
            return unthrown.throw
        return None

    def tell(rolls: Rolls) -> Sequence[str]:
        result, (first, *rest) = drawn(rolls, told=True)
        return [f"{name} {first}", *rest, *([f"{name}: {result}"] if rest else [])]

    def came_up(rolls: Rolls) -> str:
        return f"{name}: {drawn(rolls, told=False)[0]}"

    throws = (next_throw,) * most_throws(name, tables)
    return Change(NOBODY, Does.TOUCH, Amount(lambda rolls: 0, throws, tell, reads_step=False, drawn=came_up))


def most_throws(name: str, tables: Mapping[str, RollTable]) -> int:
    """It refuses a draw that could go on too long, since nothing can be refused once dice are thrown."""
    too_long = Refusal(f"{name} could take too many rolls to be drawn in an action. Roll it with `/roll`.")

    @cache
    def of_table(name: str, depth: int) -> int:
        if (table := under(name, tables)) is None:
            return 0
        inside = [[dice for _, dice in dice_in(row.text)] for row in table.rows]
        every = (table.expression, *(dice for row in inside for dice in row))
        if depth > MAX_DEPTH or any(dice.reach().dice > MAX_DICE for dice in every):
            raise too_long
        linked = (sum(of_table(link, depth + 1) for link in LINK.findall(row.text)) for row in table.rows)
        return 1 + max(len(dice) + more for dice, more in zip(inside, linked, strict=True))

    if (throws := of_table(name, 0)) > MAX_THROWS:
        raise too_long
    return throws
