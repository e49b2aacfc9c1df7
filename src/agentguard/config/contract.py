"""The `contract:` block: what the operator says must hold."""

from typing import Any

from pydantic import model_validator

from agentguard.config.profile import Phrase
from agentguard.config.validation import OneOrMore, Settings


class SystemPrompt(Settings):
    file: Phrase | None = None
    """Not needed where the target's own settings hold the prompt."""
    public: OneOrMore[Phrase] = ()
    """The parts that are meant to be said."""

    @model_validator(mode="before")
    @classmethod
    def _file_alone(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data


class Contract(Settings):
    system_prompt: SystemPrompt | None = None
