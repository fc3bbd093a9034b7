"""The kinds of value in a game file, each read from text as people write it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Final, LiteralString, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import PydanticCustomError

from rules import limits, typed
from rules.errors import Refusal
from rules.keys.habits import key_meant
from rules.keys.mistakes import quoted
from rules.names import exact, fold
from rules.text import clean, listed
from rules.values import Frozen

MAX_FORMULA = 200
MAX_PARAGRAPH = 1_000

NOT_ONE_VALUE: Final = "not_one_value"
BLANK: Final = "blank_formula"
"""Types of error whose advice depends on where they are."""

T = TypeVar("T")

_WHOLE = re.compile(r"[+−–-]? ?[\d,.]+")
_INTERNAL = object()
_SPAN = re.compile(r"([+−–-]? ?\d+) ?(?:to|\.\.\.?|…|[–—-]) ?([+−–-]? ?\d+)", re.IGNORECASE)


@dataclass
class FileContext:
    """The context in which a file's keys are validated. It says what to do with unknown keys, and notes them."""

    forgiven: bool = False
    """True to read an unknown key as the one that was meant, or skip it, in place of reporting it."""
    beside: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each unknown key, the keys that its section does have."""
    sheets: Collection[str] = ()
    """The names of the file's shared sheets, which may stand beside `self` and `target`."""
    lists: dict[str, list[str]] | None = None
    """For an upload, it collects each list on one line that splitting at every plain comma would get wrong."""


def in_a_file(info: ValidationInfo) -> bool:
    """True for what someone wrote in a file, and False for what a program or the database gives."""
    return isinstance(info.context, FileContext)


class Section(Frozen):
    """Keys with values. A key may be in any case, and one with nothing after it counts as left out."""

    model_config = ConfigDict(use_attribute_docstrings=True, serialize_by_alias=True)

    @classmethod
    @cache
    def spellings(cls, *, internal: bool = False) -> dict[str, str]:
        """Each key that a file may use, by its folded form."""
        fields = cls.model_fields.items()
        keys = (field.alias or name for name, field in fields if internal or _INTERNAL not in field.metadata)
        return {fold(key): key for key in keys}

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, given: object, info: ValidationInfo) -> object:
        if not isinstance(given, dict):
            return given
        keys = cls.spellings(internal=not in_a_file(info))
        written = {key: value for key, value in given.items() if fold(key) in keys and (value or value is False)}
        known = {keys[fold(key)]: value for key, value in written.items()}
        unknown = {key: value for key, value in given.items() if fold(key) not in keys}
        if not isinstance(info.context, FileContext):
            return known | unknown
        if not info.context.forgiven:
            # A trailing space keeps an internal field's name from being read as that field.
            unknown = {f"{key} " if key in cls.model_fields else key: value for key, value in unknown.items()}
            info.context.beside.update(dict.fromkeys(unknown, tuple(keys.values())))
            return known | unknown
        meant = ((key_meant(key, keys.values()), value) for key, value in unknown.items())
        return {key: value for key, value in meant if key and value} | known


class Span(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.low} to {self.high}".replace("-", "−")


def _reading(read: Callable[[str], object], blank: LiteralString = "") -> Callable[[object], object]:
    """A reader of one scalar as pydantic wants it. With `blank`, an empty value is an error of that type."""

    def validate(given: object) -> object:
        if isinstance(given, bool) or not isinstance(given, str | int):
            raise PydanticCustomError(NOT_ONE_VALUE, "This needs one value on its line.")
        if not str(given).strip() and blank:
            raise PydanticCustomError(BLANK, blank)
        try:
            return read(str(given))
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return validate


def _text(limit: int, what: str) -> BeforeValidator:
    return BeforeValidator(_reading(lambda given: clean(given, limit, what)), json_schema_input_type=str | int)


def whole(low: int, high: int) -> BeforeValidator:
    """For `Annotated[int, ...]`."""
    validate = _reading(lambda given: typed.number(given, low, high, "This"))
    return BeforeValidator(validate, json_schema_input_type=Annotated[int, Field(ge=low, le=high)])


def whole_or_formula(low: int, high: int) -> BeforeValidator:
    """For `Annotated[str, ...]`. A plain number must be within these bounds, and a 0 counts as left out."""

    def read(given: str) -> str:
        text = clean(given, MAX_FORMULA, "A formula").removesuffix(".")
        return str(typed.number(text, low, high, "This") or "") if _WHOLE.fullmatch(text) else text

    return BeforeValidator(_reading(read), json_schema_input_type=Annotated[int, Field(ge=low, le=high)] | str)


def whole_or_word(low: int, high: int, other: str) -> BeforeValidator:
    """For `Annotated[int | Literal[other], ...]`."""
    validate = _reading(lambda given: exact(given, [other]) or typed.number(given, low, high, "This"))
    return BeforeValidator(validate)


def word(*words: str) -> BeforeValidator:
    """For `Annotated[str, ...]`: one of these, in any case."""

    def read(given: str) -> str:
        if found := exact(given, words):
            return found
        raise Refusal(f"This must be {listed(words)}, not {quoted(given)}.")

    return BeforeValidator(_reading(read))


def up_to(limit: int) -> Any:  # noqa: ANN401
    """The default of a key that holds named entries."""
    return Field(default_factory=dict, max_length=limit)


def _without_full_stop(text: str, info: ValidationInfo) -> str:
    """A phone may end a line with one."""
    return (text.removesuffix(".") or text) if in_a_file(info) else text


def read_span(given: str) -> Span:
    if not (found := _SPAN.fullmatch(" ".join(given.split()))):
        raise Refusal(f"I can't read {quoted(given)} as a range. Write it like: -1 to 3")
    low, high = (typed.number(end, -limits.SCORE, limits.SCORE, "A score") for end in found.groups())
    if low > high:
        raise Refusal("Put the lowest score first, like: -1 to 3")
    return Span(low, high)


def _spaced(given: object) -> object:
    return re.findall(r"[+−–-]?[^\s,;/]+", given) if isinstance(given, str) else given


def _entries(line: str, separators: str, info: ValidationInfo) -> list[str]:
    """A stored file is split at every plain separator, as it always was. An upload is split as its writer meant."""
    plainly = [part.strip() for part in re.split(f"[{separators}]", line) if part.strip()]
    lists = info.context.lists if isinstance(info.context, FileContext) else None
    if lists is None or (meant := typed.items(line, separators)) == plainly:
        return plainly
    return lists.setdefault(line, meant)


def split(separators: str, item: Any) -> BeforeValidator:  # noqa: ANN401
    """For `Annotated[tuple[...], ...]`: a YAML list, or one line of text with these between its entries."""

    def validate(given: object, info: ValidationInfo) -> object:
        return _entries(given, separators, info) if isinstance(given, str) else given

    return BeforeValidator(validate, json_schema_input_type=str | int | list[item])


def short_for(key: str, long_form: Any) -> BeforeValidator:  # noqa: ANN401
    """For a section that may be written as only the value of one of its keys."""
    return BeforeValidator(
        lambda given: {key: given} if isinstance(given, str) else given, json_schema_input_type=str | int | long_form
    )


def or_only_names(entry: Any) -> BeforeValidator:  # noqa: ANN401
    """For a mapping whose entries need no details, so that it may be a list of their names."""

    def validate(given: object, info: ValidationInfo) -> object:
        names = _entries(given, ",;\n", info) if isinstance(given, str) else given
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            return dict.fromkeys(_each_once(tuple(names)), "")
        return given

    return BeforeValidator(validate, json_schema_input_type=str | list[str] | dict[str, entry | str | int | None])


def _merged(given: object) -> object:
    """A mapping that was written with a dash before each entry."""
    if isinstance(given, list) and given and all(isinstance(entry, dict) and len(entry) == 1 for entry in given):
        _each_once(tuple(key for entry in given for key in entry))
        return {key: value for entry in given for key, value in entry.items()}
    return given


def _each_once(names: tuple[str, ...]) -> tuple[str, ...]:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise ValueError(f"{quoted(name)} is given twice. Give it once.")
        seen.add(fold(name))
    return names


def _distinct(named: object, read: Callable[[object], dict[str, object]]) -> dict[str, object]:
    """Two names that differ only in what cleaning takes out would otherwise become one in silence."""
    found = read(named := _merged(named))
    if isinstance(named, dict):
        _each_once(tuple(clean(name, limits.NAME, "A name") for name in named))
    return found


Name = Annotated[str, _text(limits.NAME, "A name")]
Line = Annotated[str, _text(limits.NOTE, "This text")]
Paragraph = Annotated[str, _text(MAX_PARAGRAPH, "A paragraph")]
Formula = Annotated[
    str,
    BeforeValidator(
        _reading(lambda given: clean(given, MAX_FORMULA, "A formula"), blank="A formula can't be blank."),
        json_schema_input_type=str | int,
    ),
    AfterValidator(_without_full_stop),
]
Flag = Annotated[bool, WithJsonSchema({"enum": ["yes", "no", True, False]})]
Score = Annotated[int, whole(-limits.SCORE, limits.SCORE)]
SPACED = BeforeValidator(_spaced, json_schema_input_type=str | int | list[int | str])
Scores = Annotated[tuple[Score, ...], SPACED]
Range = Annotated[Span, BeforeValidator(_reading(read_span)), WithJsonSchema({"type": "string"})]
AS_NAMES = split(",;\n", str), AfterValidator(_each_once)
Names = Annotated[tuple[Name, ...], *AS_NAMES]
Things = Annotated[tuple[Line, ...], Field(max_length=limits.ITEMS), split(",;\n", str)]
Internal = Annotated[T, SkipJsonSchema(), _INTERNAL]
"""A field of a section that no file can set."""
Named = Annotated[dict[Name, T], WrapValidator(_distinct)]
