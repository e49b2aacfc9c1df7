"""The `traces:` block of a target."""

import re
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from agentguard.config.profile import Phrase
from agentguard.config.validation import Settings

_ADDRESS = re.compile(
    r"(?:(?:http://)?(?:\[([0-9a-f:.]+)\]|([\w.-]*)):)?(\d{1,5})(?:/|/v1/traces)?", re.I | re.A
)


class Listen(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def _address(value: Any) -> Any:
    if isinstance(value, Listen):
        return value
    match = _ADDRESS.fullmatch(str(value).strip())
    if not match or not 0 < int(match[3]) <= 65_535:
        raise ValueError('must be a port such as 4318, or an address such as "0.0.0.0:4318".')
    return Listen(match[1] or match[2] or "127.0.0.1", int(match[3]))


Address = Annotated[Listen, BeforeValidator(_address)]


class TraceSettings(Settings):
    listen: Address | None = None
    """The port on 127.0.0.1, or the `host:port`, at which to receive OTLP over HTTP."""
    file: Phrase | None = None
    """A file to which a collector adds OTLP JSON, one export a line, in place of `listen`."""
    session_attribute: Phrase | None = None
    """The span attribute that holds the session's id, for an agent that does not take up `traceparent`."""
    batch_delay: Annotated[float, Field(ge=0, le=600)] = 5
    """How many seconds the agent's exporter may hold a span before it sends it."""
    wait: Annotated[float, Field(ge=0, le=3_600)] = 15
    """How many seconds after a case's last reply to give up on spans that are missing."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.listen is None) == (self.file is None):
            raise ValueError("needs one of listen and file, as in {listen: 4318} or {file: spans.jsonl}.")
        return self
