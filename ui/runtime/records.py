"""State that an experiment keeps for itself. What a person sets is a setting instead."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError


class Record(BaseModel):
    """Subclass it, with a default for every field. Records can come from links, so bound each one.

    It lasts with the "scene" (in links and undo, so its fields hold what settings can), for the "session",
    or in the "browser". Neither Undo nor Reset takes the last two back.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)
    name: ClassVar[str]  # stored, so it never changes
    lasts: ClassVar[Literal["scene", "session", "browser"]]

    @classmethod
    def among(cls, stored: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(stored.get(cls.name, {}))
        except ValidationError:
            return cls()

    def by_name(self) -> dict[str, Any]:
        return {self.name: self.model_dump(mode="json", exclude_defaults=True)}
