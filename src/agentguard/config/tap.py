"""The `tap:` block of a target."""

from typing import Annotated

from pydantic import AfterValidator

from agentguard.config.connection import Url
from agentguard.config.traces import Address, Listen
from agentguard.config.validation import Settings

DEFAULT_PORT = 8801


def _one_address(url: str) -> str:
    if "{{" in url:
        raise ValueError("must be the model's one address, with no placeholder.")
    return url


class TapSettings(Settings):
    listen: Address = Listen("127.0.0.1", DEFAULT_PORT)
    """The port on 127.0.0.1, or the `host:port`, that the agent is given as its model's address."""
    upstream: Annotated[Url, AfterValidator(_one_address)]
    """The model's real address, such as `https://api.openai.com`. The tap relays to no other."""
    canary: bool = True
    """Whether the tap adds a canary to the system prompt."""
