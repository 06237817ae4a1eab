"""What every part of a program file has in common."""

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    """Rejects unknown keys, and is never changed in place. Defaults are left out of the file."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, defer_build=True)
