"""Reading a dice expression, and refusing all that can be known to be wrong before a die is thrown."""

import re
import sys

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules import limits
from rules.errors import Refusal
from rules.notation import terms
from rules.notation.notes import dice_end, note_of, plain
from rules.notation.terms import Expression, Negation, Operation, Pool, Term
from rules.text import clean

_GRAMMAR = r"""
start: [number "x"] sum
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | OVER) signed -> operation
?signed: atom | "+" atom | "-" atom -> negation
?atom: number | pool | "(" sum ")"
pool: [number] "d" sides [BANG] [choice [BANG]]
?sides: number | "%" -> hundred
choice: CHOICE [number]
number: NUMBER

NUMBER: /\d+(,\d{3}(?!\d))*/
CHOICE: /[kd][hl]/
BANG: "!"
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
%ignore " "
"""
_EXAMPLE = "Write dice like 2d6+3 or 4d6dl1, then a space before any note."


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[int, Term]]):
    def start(self, repeats: int | None, term: Term) -> tuple[int, Term]:
        return limits.within(1 if repeats is None else repeats, 1, terms.MOST_REPEATS, "The number of repeats"), term

    def operation(self, left: Term, sign: Token, right: Term) -> Term:
        return Operation(left, str(sign), right)

    def negation(self, term: Term) -> Term:
        return Negation(term)

    def number(self, digits: Token) -> int:
        return int(digits.replace(",", ""))

    def hundred(self) -> int:
        return 100

    def choice(self, letters: Token, count: int | None) -> tuple[str, int]:
        return str(letters), 1 if count is None else count

    def pool(
        self, count: int | None, sides: int, before: Token | None, choice: tuple[str, int] | None, after: Token | None
    ) -> Pool:
        count = limits.within(1 if count is None else count, 1, terms.MOST_DICE, "The number of dice")
        limits.within(sides, 1, terms.MOST_SIDES, "The sides of a die")
        explodes = bool(before or after)
        if explodes and sides == 1:
            raise Refusal(f"A d1 would explode for ever, past the limit of {terms.MOST_DICE:,} dice. Leave out the !.")
        letters, chosen = choice or ("kh", count)
        keep = chosen if letters[0] == "k" else count - chosen
        if not 1 <= keep <= count:
            problem = "keeps more dice than it throws" if keep > count else "leaves no dice to count"
            raise Refusal(f"{count}d{sides}{letters}{chosen} {problem}. Change the number after {letters}.")
        return Pool(count, sides, keep, letters in ("kh", "dl"), explodes)


_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def parse(text: str) -> Expression:
    """The dice that someone typed, and any note after them."""
    typed = clean(text, sys.maxsize, "A dice expression")
    end = dice_end(typed)
    dice = clean(typed[:end], terms.MOST_CHARACTERS, "A dice expression")
    note = note_of(typed[end:])
    _check_brackets(dice)
    repeats: int
    term: Term
    try:
        repeats, term = _PARSER.parse(plain(dice))  # type: ignore[misc]  # lark types this as a tree.
    except UnexpectedCharacters as error:
        raise _unreadable(typed, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _unreadable(typed, len(dice) if error.token.type == "$END" else error.token.start_pos or 0) from None
    limits.at_most(repeats * sum(pool.count for pool in terms.pools(term)), terms.MOST_DICE, "dice in one roll")
    _reach(term)
    return Expression(dice, term, repeats, clean(note, limits.NOTE, "A note") if note else None)


def _check_brackets(dice: str) -> None:
    depth = 0
    for character in plain(dice):
        depth += (character == "(") - (character == ")")
        limits.at_most(depth, terms.MOST_BRACKETS, "brackets deep")


def _unreadable(typed: str, at: int) -> Refusal:
    before, rest = typed[:at].strip(), typed[at:].strip()
    read, unread = plain(before), plain(rest)
    complete = re.search(r"[\d%!)]$", read)
    if complete and re.match(r"x ?\d", unread):
        advice = "Use * to multiply, or put repeats first, like 6x 4d6."
    elif complete and re.match(r"[,;]? ?(?:\d|\(|d[\d%])", unread):
        advice = "Join the parts with + - * or /, or put # before a note."
    elif read.endswith(tuple("+-*/(")):
        advice = f"A number or dice must come after {before[-1]}."
    elif read.endswith("d"):
        advice = "The number of sides must come after the d, like d6 or d%."
    elif read.count("(") > read.count(")"):
        advice = "Close the bracket with )."
    else:
        advice = _EXAMPLE
    before = before if len(before) <= 30 else f"…{before[-30:]}"
    rest = rest if len(rest) <= 30 else f"{rest[:30]}…"
    if not rest:
        return Refusal(f"The dice stop short after “{before}”. {advice}")
    place = f"after “{before}”" if before else "as dice"
    return Refusal(f"I can't read “{rest}” {place}. {advice}")


def _reach(term: Term) -> tuple[int, int]:
    """The least and most that a term can come to. It is refused if it is too large, or might divide by zero."""
    match term:
        case int():
            low = high = term
        case Pool():
            low, high = term.keep, term.sides * (terms.MOST_DICE if term.explodes else term.keep)
        case Negation(inner):
            low, high = terms.combine((0, 0), "-", _reach(inner))
        case Operation(left, sign, right):
            second = _reach(right)
            if sign == "/" and second[0] <= 0 <= second[1]:
                raise Refusal("That could divide by zero. Divide by something that is always above zero, or below.")
            low, high = terms.combine(_reach(left), sign, second)
    if max(-low, high) > terms.LARGEST:
        raise Refusal(f"That could pass the limit of {terms.LARGEST:,} for a total. Use smaller numbers.")
    return low, high
