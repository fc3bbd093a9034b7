"""What can be done about a roll once it is made: a game's offers, and whether it has tokens as well."""

from rules import typed
from rules.games import rolls
from rules.games.abilities import Abilities
from rules.keys.mistakes import unknown
from rules.keys.shapes import Flag
from rules.names import exact
from rules.rolls.checking import Checking


class Keys(rolls.Keys):
    tokens: Flag = True
    """Whether characters have Faults, and the re-roll tokens that those earn."""


class Offers(Abilities):
    file: Keys

    def check_keys(self, checking: Checking) -> None:
        """The rest of an offer is checked with its roll."""
        super().check_keys(checking)
        kinds = self.language.sheets.items()
        shared = [f"{sheet}.{name}" for sheet, kind in kinds if kind.one for name in kind.counters]
        for path, rolling in self.file.rollings.items():
            for result, name, offer in rolling.every_offer:
                where = (*path, *(("results", result) if result else ()), "offers", name)
                for key, cost in (("cost", offer.cost), ("foe_cost", offer.foe_cost)):
                    count, what = typed.quantity(cost or "")
                    if not (exact(what, shared) and count > 0):
                        self.check_cost(checking, (*where, key), cost)
                unsaid = offer.is_bare and not offer.text and not exact(name, self.abilities)
                if unsaid and checking.is_slip(name, self.abilities):
                    checking.fault(where, unknown("ability", name, self.abilities))
