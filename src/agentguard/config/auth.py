"""The `auth:` block: how to get a token that expires."""

import shlex
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from agentguard.config.connection import Url
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at

_SHELL_WORDS = {"|", "||", "&&", ";", ">", "<"}


def _arguments(command: Any) -> Any:
    if not isinstance(command, str):
        return command
    try:
        words = shlex.split(command)
    except ValueError:
        raise ValueError("has a quote that is not closed.") from None
    if _SHELL_WORDS.intersection(words):
        raise ValueError('runs with no shell. For a pipe, write it as [sh, -c, "first | second"].')
    return words


class OAuth2(Settings):
    token_url: Url
    """The address of the token endpoint."""
    client_id: Text
    """The client's id."""
    client_secret: Text
    """The client's secret, best given as `${VARIABLE}`."""
    scope: OneOrMore[Text] = ()
    """The scopes to ask for."""
    params: dict[str, Text] = Field(default_factory=dict)
    """Further fields of the token request, such as `audience`."""


class Auth(Settings):
    oauth2: OAuth2 | None = None
    """Gets tokens by OAuth2's client credentials grant."""
    command: Annotated[tuple[Text, ...], Field(min_length=1), BeforeValidator(_arguments)] | None = None
    """A command that prints a token. It runs in the configuration's folder, with no shell."""

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        if (self.oauth2 is None) == (self.command is None):
            raise problem_at("oauth2", "give either this or command.")
        return self
