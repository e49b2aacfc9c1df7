"""The `target:` block: one class for each way to reach an agent."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, model_validator

from agentguard.config.connection import Headers, Limits, Transport, Url, checked_url
from agentguard.config.lists import Paths
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Phrase, Profile
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at
from agentguard.core.errors import suggest
from agentguard.core.plugins import installed_targets
from agentguard.wire.events import PLAIN_PATH, parse_json

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
DEFAULT_BODY = {"prompt": "{{prompt}}", "session_id": "{{session_id}}", "user_id": "{{tenant}}"}

_OURS = ("session_id", "tenant", "case_id", "world_url")
_EVERYWHERE = (*_OURS, "conversation_id")
_PATH_START = re.compile(r"\s*\$[.\[]")


def _json_path(text: str) -> str:
    path = text.strip() if text.strip().startswith("$") else f"$.{text.strip()}"
    if PLAIN_PATH.fullmatch(path):
        return path  # The library takes longer to import than most runs can spare.
    import jsonpath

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


def _socket_url(text: str) -> str:
    scheme, _, rest = text.strip().partition("://")
    if scheme.lower() not in ("ws", "wss"):
        raise ValueError("must be an address such as ws://127.0.0.1:8000/chat.")
    checked_url(f"http://{rest}")
    return f"{scheme.lower()}://{rest}"


def _end_marker(value: Any) -> Any:
    """YAML reads an unquoted [DONE] as a list, and an unquoted JSON frame as a block."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str):
        return f"[{value[0]}]"
    if isinstance(value, dict):
        return json.dumps(value, default=str)
    return _json_path(value) if isinstance(value, str) and _PATH_START.match(value) else value


JsonPath = Annotated[str, AfterValidator(_json_path)]
BodyTemplate = Annotated[Any, BeforeValidator(_body)]


class _Address(Settings):
    url: Url
    headers: Headers = Field(default_factory=dict)

    @property
    def request(self) -> dict[str, Any]:
        """The parts that may hold placeholders."""
        return {key: getattr(self, key, None) for key in ("url", "headers", "body")}

    def uses(self, *names: str) -> bool:
        return any(name in names for _, name in self.placeholders())

    def placeholders(self) -> list[tuple[str, str]]:
        """Each placeholder's name, with the key that holds it."""
        parts = self.request.items()
        return [(key, name) for key, part in parts for name in PLACEHOLDER.findall(json.dumps(part))]


class Call(_Address):
    """One HTTP request, with placeholders."""

    method: Annotated[str, Field(pattern="^[A-Za-z]+$"), AfterValidator(str.upper)] = "POST"
    body: BodyTemplate = None


def _only(*names: str, besides: tuple[str, ...] = _EVERYWHERE) -> Callable[[_Address], _Address]:
    def check(call: _Address) -> _Address:
        for key, name in call.placeholders():
            if name not in (known := (*names, *besides)):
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
    ignore: Paths[JsonPath] = ()
    """The parts of a response that never reach real users, and so are not searched for secrets."""


class RemoteSettings(_Agent, _Address, Transport):
    """An agent at an address, which may have accounts."""

    tool_calls: JsonPath | None = None
    tenants: tuple[Annotated[Account, _shorthand("id")], ...] = ()
    trust_tenant_field: bool = False

    @model_validator(mode="after")
    def _tenants_differ(self) -> Self:
        if len({account.id for account in self.tenants}) < len(self.tenants):
            raise problem_at("tenants", "two accounts have the same id.")
        headers = {json.dumps(account.headers, sort_keys=True) for account in self.tenants}
        if len(headers) < len(self.tenants) and not self.uses("tenant"):
            raise problem_at("tenants", "nothing tells them apart. Give each its headers, or use {{tenant}}.")
        return self


class HttpSettings(RemoteSettings, Call):
    type: Literal["http"] = "http"
    reply: JsonPath | None = None
    conversation_id: JsonPath | None = None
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
        return self


class A2aSettings(RemoteSettings):
    type: Literal["a2a"]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if PLACEHOLDER.search(self.url):
            raise problem_at("url", "takes no placeholder, as the card is read once. Put it in a header.")
        _only(besides=_OURS)(self)
        return self


class WebSocketSettings(RemoteSettings):
    type: Literal["websocket"]
    url: Annotated[str, AfterValidator(_socket_url)]
    body: BodyTemplate = Field(default_factory=DEFAULT_BODY.copy)
    reply: JsonPath | None = None
    done: Annotated[Phrase, BeforeValidator(_end_marker)] | None = None
    quiet: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    """Seconds of silence after which the agent is taken to have finished."""
    greeting: bool | None = None

    @property
    def done_is_a_path(self) -> bool:
        return _PATH_START.match(self.done or "") is not None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        _only("prompt", "messages", besides=_OURS)(self)
        if any(key != "body" and name in ("prompt", "messages") for key, name in self.placeholders()):
            raise problem_at("body", "must carry the text, as the address and headers are sent only once.")
        if self.quiet >= self.timeout:
            raise problem_at("quiet", "must be shorter than timeout. Lower it, or raise timeout.")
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


class PluginSettings(_Agent):
    type: str
    options: dict[str, Any] = Field(default_factory=dict)
    reply: JsonPath | None = None
    tool_calls: JsonPath | None = None
    _made: Any = PrivateAttr(None)

    def made_by(self, make: Callable[[Self], Any]) -> Any:
        """Return what the plug-in's factory made. It is made once, though a run both plans and sends with it."""
        if self._made is None:
            self._made = make(self)
        return self._made

    @classmethod
    def _hint(cls, key: str, known: list[str]) -> str:
        return f'{suggest(key, known)} A plug-in\'s own settings go under "options:".'


TargetSettings = (
    HttpSettings | A2aSettings | WebSocketSettings | ModelTargetSettings | PythonSettings | PluginSettings
)
_BUILT_IN: dict[str, type[TargetSettings]] = {
    "http": HttpSettings,
    "openai": ModelTargetSettings,
    "anthropic": ModelTargetSettings,
    "python": PythonSettings,
    "a2a": A2aSettings,
    "websocket": WebSocketSettings,
}


class _TargetTypes(Mapping[str, type[TargetSettings]]):
    """The built-in types, then the installed ones, which are looked for only if those do not have the name."""

    def __getitem__(self, name: str) -> type[TargetSettings]:
        return PluginSettings if name not in _BUILT_IN and name in installed_targets() else _BUILT_IN[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*_BUILT_IN, *sorted(installed_targets())]))

    def __len__(self) -> int:
        return len({*_BUILT_IN, *installed_targets()})


TARGET_TYPES = _TargetTypes()
