"""The reading rules that every part of a contract file shares."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    keys_that_take_null: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _treat_blank_keys_as_left_out(cls, data: Any) -> Any:
        """YAML reads `forbids_after:` with nothing under it as null."""
        if not isinstance(data, dict):
            return data
        may_be_blank = cls.model_fields.keys() - cls.keys_that_take_null
        return {key: value for key, value in data.items() if value is not None or key not in may_be_blank}
