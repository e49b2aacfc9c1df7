"""The base of everything that a report holds."""

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Keys that it does not know are ignored, so that later reports still open."""

    model_config = ConfigDict(frozen=True, defer_build=True)
