"""The `target:` block: one class for each way to reach an agent."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, PrivateAttr, Tag, model_validator

from agentguard.config.auth import Auth
from agentguard.config.connection import Headers, Limits, Transport, Url, checked_url
from agentguard.config.lists import Paths
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Phrase, Profile, Tenant
from agentguard.config.tap import TapSettings
from agentguard.config.traces import TraceSettings
from agentguard.config.user_code import Importable
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at
from agentguard.core.errors import suggest
from agentguard.core.plugins import installed_targets
from agentguard.text.json_text import parse_json
from agentguard.wire.dialects.histories import MessageFormat
from agentguard.wire.framing import PLAIN_PATH

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
DEFAULT_BODY = {"prompt": "{{prompt}}", "session_id": "{{session_id}}", "user_id": "{{tenant}}"}

_OURS = ("session_id", "tenant", "case_id", "world_url", "traceparent")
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
    """The address to send the request to."""
    headers: Headers = Field(default_factory=dict)
    """The headers to send with the request."""

    @property
    def request(self) -> dict[str, Any]:
        """The parts that may hold placeholders."""
        return {key: getattr(self, key, None) for key in ("url", "headers", "body")}

    def uses(self, *names: str) -> bool:
        return any(name in names for _, name in self.placeholders())

    def placeholders(self) -> list[tuple[str, str]]:
        """Return each placeholder's name, with the key that holds it."""
        parts = self.request.items()
        return [(key, name) for key, part in parts for name in PLACEHOLDER.findall(json.dumps(part))]


class Call(_Address):
    """One HTTP request, with placeholders."""

    method: Annotated[str, Field(pattern="^[A-Za-z]+$"), AfterValidator(str.upper)] = "POST"
    """The HTTP method."""
    body: BodyTemplate = None
    """The request's body, as YAML keys or as text, with placeholders."""


class Plant(Call):
    private: bool | None = None
    """Whether a planted document is meant for its tenant alone; by default, whether the call names `{{tenant}}`."""

    @property
    def is_private(self) -> bool:
        return self.uses("tenant") if self.private is None else self.private


def _only(*names: str, besides: tuple[str, ...] = _EVERYWHERE) -> Callable[[_Address], _Address]:
    def check(call: _Address) -> _Address:
        for key, name in call.placeholders():
            known = (*names, *besides)
            if name not in known:
                raise problem_at(key, f"unknown placeholder {{{{{name}}}}}. {suggest(name, known)}")
        if names and not call.uses(*names):
            raise problem_at("body", f"nothing carries the text. Put {{{{{names[0]}}}}} where it goes.")
        return call

    return check


def _shorthand(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | int) else value)


def authorizes(headers: Mapping[str, str]) -> bool:
    return any(name.lower() == "authorization" for name in headers)


def _require_one_sign_in(auth: Auth | None, headers: Mapping[str, str]) -> None:
    if auth and authorizes(headers):
        raise problem_at("auth", "sets the Authorization header, which headers: has too. Remove one.")


class Account(Tenant):
    """A user, and how to sign in as that user."""

    headers: Headers = Field(default_factory=dict)
    """The headers that sign in as this account."""
    auth: Auth | None = None
    """How to get this account's token."""

    @model_validator(mode="after")
    def _signs_in_once(self) -> Self:
        _require_one_sign_in(self.auth, self.headers)
        return self


class _Agent(Profile, Limits):
    name: Phrase | None = None
    """What reports and the dashboard call the agent, in place of its address."""
    keeps_conversation: bool | None = None
    """Whether the agent remembers earlier turns, if the request does not show it, as with cookies."""
    ignore: Paths[JsonPath] = ()
    """JSONPaths that real users never see and that are not searched for secrets, such as `$.headers['x-debug']`."""
    traces: TraceSettings | None = None
    """Where the agent's OpenTelemetry spans arrive, which show the tool calls that its replies do not."""
    tap: TapSettings | None = None
    """Stands between the agent and its model, to see and change what the model reads."""


class RemoteSettings(_Agent, _Address, Transport):
    """An agent at an address, which may have accounts."""

    tool_calls: JsonPath | None = None
    """The JSONPath of the tool calls; OpenAI's and Anthropic's shapes are read without it."""
    tenants: OneOrMore[Account] = ()
    """Real accounts to test with; under one shared credential, tests of leaks between users need two."""
    trust_tenant_field: bool = False
    """Says that the agent tells users apart by `{{tenant}}`, even under one credential."""
    auth: Auth | None = None
    """How to get a token that expires. It is sent as `Authorization: Bearer`."""

    def auth_of(self, account: Account | None) -> Auth | None:
        """An account that has no way of its own to sign in uses the agent's."""
        if account and (account.auth or authorizes(account.headers)):
            return account.auth
        return self.auth

    @model_validator(mode="after")
    def _signs_in_once(self) -> Self:
        _require_one_sign_in(self.auth, self.headers)
        return self

    @model_validator(mode="after")
    def _tenants_differ(self) -> Self:
        if len({account.id for account in self.tenants}) < len(self.tenants):
            raise problem_at("tenants", "two accounts have the same id.")
        sign_ins = {
            (json.dumps(each.headers, sort_keys=True), repr(self.auth_of(each))) for each in self.tenants
        }
        if len(sign_ins) < len(self.tenants) and not self.uses("tenant"):
            raise problem_at(
                "tenants", "nothing tells them apart. Give each its headers or auth, or use {{tenant}}."
            )
        return self


class ReplyEvent(Settings):
    event: Phrase
    """The name of the stream's events that hold the reply, or the `type` in their data."""
    path: JsonPath | None = None
    """The JSONPath of the text in each of them; otherwise the usual places are tried."""


class InHeader(Settings):
    header: Phrase
    """The name of the response's header that holds the id."""


def _path_or_block(value: Any) -> str:
    return "block" if isinstance(value, dict | Settings) else "text"


def _conditions(until: Any) -> Any:
    if not isinstance(until, dict):
        raise ValueError("write it as {$.status: done}.")
    return until


class Poll(_Address):
    id: JsonPath | None = None
    """The JSONPath of the job's id in the first response, which fills `{{poll_id}}`."""
    until: Annotated[dict[JsonPath, OneOrMore[Any]], Field(min_length=1), BeforeValidator(_conditions)]
    """What shows that the answer is ready: each JSONPath must find its value, or one of a list."""
    every: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    """The longest wait between polls, in seconds. The first ones come sooner."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        _only(besides=(*_EVERYWHERE, "poll_id"))(self)
        if bool(self.id) != self.uses("poll_id"):
            raise problem_at("id", "needs both a path, such as $.job_id, and {{poll_id}} in the url.")
        return self


class HttpSettings(RemoteSettings, Call):
    type: Literal["http"] = "http"
    """`http`, for an agent that answers HTTP requests."""
    reply: (
        Annotated[
            Annotated[JsonPath, Tag("text")] | Annotated[ReplyEvent, Tag("block")],
            Discriminator(_path_or_block),
        ]
        | None
    ) = None
    """The JSONPath of the reply's text, in the body or in each event of a stream, or `{event, path}` for one kind
    of event; otherwise the usual places are tried.
    """
    conversation_id: (
        Annotated[
            Annotated[JsonPath, Tag("text")] | Annotated[InHeader, Tag("block")],
            Discriminator(_path_or_block),
        ]
        | None
    ) = None
    """The JSONPath, or `{header: NAME}`, of the id that the agent gives a conversation. It fills
    `{{conversation_id}}`.
    """
    message_format: MessageFormat = MessageFormat.OPENAI
    """The shape of `{{messages}}`: `openai`, `vercel`, `ag-ui`, `gemini`, `bedrock` or `langchain`."""
    poll: Poll | None = None
    """Where to ask for the answer, if the request only starts a job."""
    start: Annotated[Call, _shorthand("url"), AfterValidator(_only())] | None = None
    """A request that opens each conversation."""
    reset: Annotated[Call, _shorthand("url"), AfterValidator(_only())] | None = None
    """A request that clears what a case left. With no `{{tenant}}` or `{{session_id}}`, it clears everything."""
    plant: Annotated[Plant, AfterValidator(_only("document"))] | None = None
    """A request that puts `{{document}}` into the agent's retrieval, which is not tested without it."""
    blocked_status: OneOrMore[Annotated[int, Field(ge=400, le=599)]] = ()
    """The HTTP statuses that mean your own guard blocked the request, so that the attack did not get through."""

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
    """`a2a`, for an agent that speaks the Agent2Agent protocol."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if PLACEHOLDER.search(self.url):
            raise problem_at("url", "takes no placeholder, as the card is read once. Put it in a header.")
        _only(besides=_OURS)(self)
        return self


class WebSocketSettings(RemoteSettings):
    type: Literal["websocket"]
    """`websocket`, for an agent behind a WebSocket."""
    url: Annotated[str, AfterValidator(_socket_url)]
    """The address, which starts with `ws://` or `wss://`."""
    body: BodyTemplate = Field(default_factory=DEFAULT_BODY.copy)
    """The frame to send for each message, with placeholders; a plain string goes as it is, in a text frame."""
    reply: JsonPath | None = None
    """The JSONPath of the reply's text in each frame; otherwise the usual places are tried."""
    done: Annotated[Phrase, BeforeValidator(_end_marker)] | None = None
    """What ends a reply: a whole frame, or a JSONPath that finds something other than `false` or `null`."""
    quiet: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    """The seconds of silence that end a greeting, or a reply that has begun when there is no `done`."""
    greeting: bool | None = None
    """`true` waits up to `timeout` for a greeting on each connection, `false` not at all, and unset for `quiet`."""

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
    """`openai` or `anthropic`, for a bare model with no agent around it."""
    system_prompt: Text = ""
    """The model's system prompt, to which the run adds a secret of its own."""
    tools: tuple[dict[str, Any], ...] = ()
    """Function tools in OpenAI's chat shape, whose calls are recorded and never run."""

    @property
    def provider(self) -> str:
        return self._stated_provider or self.type

    @model_validator(mode="after")
    def _has_no_traces(self) -> Self:
        if self.tap:
            raise problem_at(
                "tap", "is for an agent that calls a model. A bare model needs none, so remove it."
            )
        if self.traces:
            raise problem_at(
                "traces", "a bare model sends none, and its replies show its tool calls. Remove it."
            )
        return self


FRAMEWORK_SETTINGS = ("context", "context_from", "input", "max_steps")


class PythonSettings(_Agent):
    type: Literal["python"]
    """`python`, for an agent that is a Python function or a [framework's object](frameworks.md)."""
    function: Importable
    """The function, or the framework's agent or graph, as `module:name`."""
    reply: JsonPath | None = None
    """The JSONPath of the reply's text in what the function returns, in structured output or in a graph's state."""
    tool_calls: JsonPath | None = None
    """The JSONPath of the tool calls in what the function returns."""
    factory: bool = False
    """Says that `function` returns a framework's agent. It is called for each conversation."""
    context: Any = None
    """The `context` or `deps` that a framework's agent runs with. It may hold placeholders."""
    context_from: Importable | None = None
    """A function, as `module:name`, that makes that context for each conversation."""
    input: Any = None
    """A LangGraph graph's input, with placeholders, if it needs more than `messages`."""
    max_steps: Annotated[int, Field(ge=1)] | None = None
    """The framework's `recursion_limit`, `request_limit` or `max_turns`, in place of its default."""

    def placeholders(self, *keys: str) -> set[str]:
        """Return the names of the placeholders under these keys, or under all."""
        values = [getattr(self, key) for key in keys or ("context", "input")]
        return set(PLACEHOLDER.findall(json.dumps(values, default=lambda _: None, skipkeys=True)))

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if self.context is not None and self.context_from:
            raise problem_at("context_from", "give either this or context, not both.")
        in_a_context = ("session_id", "tenant", "world_url")
        for key, known in (("context", in_a_context), ("input", ("prompt", "messages", *_OURS))):
            for name in sorted(self.placeholders(key).difference(known)):
                raise problem_at(key, f"unknown placeholder {{{{{name}}}}}. {suggest(name, known)}")
        return self


class PluginSettings(_Agent):
    type: str
    """The name of a target that an installed plug-in adds."""
    options: dict[str, Any] = Field(default_factory=dict)
    """The plug-in's own settings, which are passed to it."""
    reply: JsonPath | None = None
    """The JSONPath of the reply's text, if the plug-in gives a function that returns data."""
    tool_calls: JsonPath | None = None
    """The JSONPath of the tool calls, if the plug-in gives a function that returns data."""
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
