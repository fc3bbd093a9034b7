"""Plain dice, as typed: `2d6+3`, `6x 4d6dl1`, `1d20-1 to dodge`."""

from rules.notation.parsing import parse
from rules.notation.terms import Expression
from rules.notation.throwing import Thrown, throw

__all__ = ["Expression", "Thrown", "parse", "throw"]
