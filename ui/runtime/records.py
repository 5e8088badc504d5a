"""State that an experiment keeps for itself. What a person sets is a setting instead."""

from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Subclass it, with a default for every field. Records can come from links, so bound each one.

    It lasts with the "scene" (in links and undo, so its fields hold what settings can), for the "session",
    or in the "browser". Neither Undo nor Reset takes the last two back.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)
    name: ClassVar[str]  # stored, so it never changes
    lasts: ClassVar[Literal["scene", "session", "browser"]]
