import pytest
from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.values import Name, Note

NAME, NOTE = TypeAdapter(Name), TypeAdapter(Note)


def test_a_stored_name_loses_its_padding_however_often_it_is_read():
    padded = f"{' ' * limits.NAME}Old \t Jack\n"
    assert [NAME.validate_python(padded) for _ in range(2)] == ["Old Jack"] * 2


def test_a_text_that_passed_as_a_note_is_still_too_long_for_a_name():
    text = "x" * (limits.NAME + 1)
    assert NOTE.validate_python(text) == text
    with pytest.raises(ValidationError, match=f"at most {limits.NAME} characters"):
        NAME.validate_python(text)


def test_a_huge_name_is_refused_even_if_it_is_mostly_spaces():
    with pytest.raises(ValidationError, match=f"at most {limits.NAME} characters, and that one has 1,000,000"):
        NAME.validate_python("Jack".ljust(10**6))
