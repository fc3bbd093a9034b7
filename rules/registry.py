"""Every system, by key. The first is the one that a new server starts with."""

from collections.abc import Mapping
from typing import Any

from rules import adnd, d6, frayed, percentile
from rules.ruleset import Ruleset

_RULESETS: list[Ruleset[Any]] = [
    d6.RULESET,
    percentile.RULESET,
    frayed.RULESET,
    adnd.RULESET,
]

SYSTEMS: Mapping[str, Ruleset[Any]] = {ruleset.key: ruleset for ruleset in _RULESETS}
