"""Settings that every kind of remote party shares."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from agentguard.config.validation import Settings, Text

_SECONDS = {"s": 1, "m": 60, "h": 3600}


def _per_second(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    match = re.fullmatch(
        r"(\d+(?:\.\d+)?)(?: ?(?:/|per) ?(s|sec|second|m|min|minute|h|hour))?", value.lower()
    )
    if not match:
        raise ValueError("write a rate as 5/s, 30/min or 1000/hour.")
    return float(match[1]) / _SECONDS[(match[2] or "s")[0]]


def checked_url(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("must be an address such as http://127.0.0.1:8000/chat.")
    if re.search(r"\{\{\s*(?!tenant\s*\}\})", parts.netloc):
        raise ValueError("only {{tenant}} may stand in the host's name.")
    return text.strip()


def _headers(headers: dict[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII):
            raise ValueError("a header's name is letters, digits and hyphens.")
        if re.search(r"[\x00-\x08\x0a-\x1f\x7f]", value.strip()):
            raise ValueError(f"the value of {name} holds a line break or a control code.")
    return {name: value.strip() for name, value in headers.items()}


Url = Annotated[str, AfterValidator(checked_url)]
Headers = Annotated[dict[str, Text], AfterValidator(_headers)]


class Limits(Settings):
    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 60
    """How many seconds to wait for a reply."""
    retries: Annotated[int, Field(ge=0, le=20)] = 2
    """How many more times to try after a call fails."""
    rate_limit: Annotated[float, Field(gt=0), BeforeValidator(_per_second)] | None = None
    """The most calls to make, as `5/s`, `30/min` or `1000/hour`; a bare number is per second."""

    @property
    def pace(self) -> float | None:
        return self.rate_limit


class Transport(Settings):
    headers: Headers = Field(default_factory=dict)
    """The headers to send with each request."""
    ca_bundle: str | None = None
    """A PEM file of certificates to trust, for a server with a private certificate."""
    client_cert: str | None = None
    """A PEM file with your certificate, for a server that asks for one."""
    client_key: str | None = None
    """A PEM file with the key of `client_cert`."""
    client_key_password: Text | None = None
    """The password of that key, if it is encrypted."""
    proxy: Url | None = None
    """The address of a proxy to go through; none is read from the environment."""
