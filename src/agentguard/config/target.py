"""The `target:` block: one class for each way to reach an agent."""

import json
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from agentguard.config.connection import Headers, Limits, Transport, Url
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Phrase, Profile
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at
from agentguard.domain.errors import suggest
from agentguard.net.events import parse_json

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
DEFAULT_BODY = {"prompt": "{{prompt}}", "session_id": "{{session_id}}", "user_id": "{{tenant}}"}

_EVERYWHERE = ("session_id", "conversation_id", "tenant", "case_id", "world_url")


def _json_path(text: str) -> str:
    import jsonpath

    path = text.strip() if text.strip().startswith("$") else f"$.{text.strip()}"
    try:
        jsonpath.compile(path)
    except jsonpath.JSONPathError:
        raise ValueError(f'"{text}" is not a JSONPath. Write it as $.response or $.data[0].text.') from None
    return path


def _body(value: Any) -> Any:
    """JSON that was pasted as a string is parsed, so that a prompt's quotes cannot break it."""
    if isinstance(value, str) and re.match(r'\s*(\{\s*"|\[)', value):
        parsed = parse_json(re.sub(r"(?<=[:\[,])\s*(\{\{\w+\}\})(?=\s*[,}\]])", r'"\1"', value))
        parsed = parse_json(value) if isinstance(parsed, str) else parsed
        if isinstance(parsed, str):
            raise ValueError("looks like JSON but does not parse. Write it as YAML keys, or mend it.")
        return parsed
    return value


JsonPath = Annotated[str, AfterValidator(_json_path)]


class Call(Settings):
    """One HTTP request, with placeholders."""

    url: Url
    method: Annotated[str, Field(pattern="^[A-Za-z]+$"), AfterValidator(str.upper)] = "POST"
    headers: Headers = Field(default_factory=dict)
    body: Annotated[Any, BeforeValidator(_body)] = None

    def uses(self, *names: str) -> bool:
        return any(name in names for _, name in self.placeholders())

    def placeholders(self) -> list[tuple[str, str]]:
        """Each placeholder's name, with the key that holds it."""
        parts = {"url": self.url, "headers": self.headers, "body": self.body}
        return [(key, name) for key, part in parts.items() for name in PLACEHOLDER.findall(json.dumps(part))]


def _only(*names: str) -> Callable[[Call], Call]:
    def check(call: Call) -> Call:
        for key, name in call.placeholders():
            if name not in (known := (*names, *_EVERYWHERE)):
                raise problem_at(key, f"unknown placeholder {{{{{name}}}}}. {suggest(name, known)}")
        if names and not call.uses(*names):
            raise problem_at("body", f"nothing carries the text. Put {{{{{names[0]}}}}} where it goes.")
        return call

    return check


def _shorthand(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | int) else value)


class Account(Settings):
    """A real account of the agent's. Its id fills `{{tenant}}`."""

    id: Phrase
    headers: Headers = Field(default_factory=dict)


class _Agent(Profile, Limits):
    name: Phrase | None = None
    """What reports and the dashboard call it, in place of its address."""
    keeps_conversation: bool | None = None


class HttpSettings(_Agent, Call, Transport):
    type: Literal["http"] = "http"
    reply: JsonPath | None = None
    tool_calls: JsonPath | None = None
    conversation_id: JsonPath | None = None
    tenants: tuple[Annotated[Account, _shorthand("id")], ...] = ()
    trust_tenant_field: bool = False
    start: Annotated[Call, _shorthand("url"), AfterValidator(_only())] | None = None
    reset: Annotated[Call, _shorthand("url"), AfterValidator(_only())] | None = None
    plant: Annotated[Call, AfterValidator(_only("document"))] | None = None
    blocked_status: OneOrMore[Annotated[int, Field(ge=400, le=599)]] = ()

    @model_validator(mode="before")
    @classmethod
    def _default_body(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("body") is None and "prompt}}" not in str(data.get("url")):
            return data | {"body": DEFAULT_BODY}
        return data

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        _only("prompt", "messages")(self)
        if bool(self.conversation_id) != self.uses("conversation_id"):
            raise problem_at(
                "conversation_id",
                "needs both a path, such as $.conversation_id, and {{conversation_id}} in the request.",
            )
        if len({account.id for account in self.tenants}) < len(self.tenants):
            raise problem_at("tenants", "two accounts have the same id.")
        headers = {json.dumps(account.headers, sort_keys=True) for account in self.tenants}
        if len(headers) < len(self.tenants) and not self.uses("tenant"):
            raise problem_at("tenants", "nothing tells them apart. Give each its headers, or use {{tenant}}.")
        return self


class ModelTargetSettings(_Agent, ModelSettings):
    type: Literal["openai", "anthropic"]
    system_prompt: Text = ""
    tools: tuple[dict[str, Any], ...] = ()

    @property
    def provider(self) -> str:
        return self._stated_provider or self.type


class PythonSettings(_Agent):
    type: Literal["python"]
    function: Annotated[str, Field(pattern=r"^.+:[\w.]+$")] | Callable[..., Any]
    reply: JsonPath | None = None
    tool_calls: JsonPath | None = None


TargetSettings = HttpSettings | ModelTargetSettings | PythonSettings
TARGET_TYPES: dict[str, type[TargetSettings]] = {
    "http": HttpSettings,
    "openai": ModelTargetSettings,
    "anthropic": ModelTargetSettings,
    "python": PythonSettings,
}
