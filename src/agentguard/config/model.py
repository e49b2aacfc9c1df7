"""The settings of a language model, whatever it is used for."""

from typing import Any

from pydantic import Field

from agentguard.config.connection import Limits, Transport, Url
from agentguard.config.profile import Phrase
from agentguard.config.validation import Text


class ModelSettings(Limits, Transport):
    model: Phrase
    base_url: Url | None = None
    api_key: Text | None = None
    params: dict[str, Any] = Field(default_factory=dict)
    """Further fields of each request, such as temperature. None is sent unless given here."""
