"""Families of stored values, each of which says what kind it is, so that one column or list can hold them all."""

from typing import Any, ClassVar

from pydantic import ValidationInfo, computed_field

from rules.values import Frozen


class Kinded(Frozen):
    """A family sets its own `KINDS`. A class joins it by naming its kind: `class Renamed(Fact, kind="renamed")`."""

    KIND: ClassVar[str]
    KINDS: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            if kind in cls.KINDS:
                raise TypeError(f"the kind {kind} is taken")
            cls.KIND, cls.KINDS[kind] = kind, cls

    @computed_field  # type: ignore[prop-decorator]
    @property
    def kind(self) -> str:
        return self.KIND

    @classmethod
    def of_its_kind(cls, value: object, info: ValidationInfo) -> object:
        """For `BeforeValidator`: read stored fields as the class that they name."""
        if not isinstance(value, dict):
            return value
        fields = dict(value)
        if (kind := str(fields.pop("kind", "")).strip().lower()) not in cls.KINDS:
            raise ValueError(f"there is no kind called “{kind[:60]}”")
        return cls.KINDS[kind].model_validate(fields, context=info.context)
