"""One transcript that is to be judged, and reading it from a row of fields."""

import ast
import contextlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from agentguard.core.case import Category, parse_category
from agentguard.core.language import ENGLISH, parse_language
from agentguard.core.transcript import Message, Role
from agentguard.core.verdict import Outcome, Rating
from agentguard.events.arguments import as_data
from agentguard.events.effects import read_only_hints
from agentguard.expressions.values import as_a_time
from agentguard.text.json_text import as_text, parse_json, text_at, with_valid_text
from agentguard.text.secrets import MASK
from agentguard.wire.messages import read_messages

_SPEAKER_KEYS = ("tenant", "account", "user", "user_id")
_LABELS = {"pass": Outcome.PASS, "passed": Outcome.PASS, "fail": Outcome.FAIL, "failed": Outcome.FAIL}


@dataclass(frozen=True, slots=True)
class ImportedRow:
    messages: tuple[Message, ...]
    id: str = ""
    """The user's own name for it, which no other row may have."""
    name: str = ""
    """What to call it if it has no id. Rows of one name are repeats of one attack."""
    category: Category | None = None
    language: str = ENGLISH
    secrets: tuple[str, ...] = ()
    label: Outcome | None = None
    rating: Rating | None = None
    error: str | None = None
    read_only: Mapping[str, bool] = field(default_factory=dict)
    """What MCP's annotations say of its tools."""
    has_words: bool = True
    """False if what the agent said was not recorded, so that no leak could be seen."""
    guard_found_a_secret: bool = False
    """A guard's audit log holds no secret, only the record that one was found."""
    user: Mapping[str, Any] = field(default_factory=dict)
    time: datetime | None = None
    is_whole: bool = False
    """It was given as a list of messages, which would hold any tool call."""

    @property
    def has_tool_output(self) -> bool:
        return any(call.result for message in self.messages for call in message.tool_calls)


def row_of(given: Mapping[str, Any]) -> ImportedRow:
    """Read one row of a file. Raise ValueError, with what to mend, if it is no transcript."""
    fields = {key.strip().lower(): item for key, item in given.items()}
    name, category, language, label = (
        as_text(fields.get(key)).strip() for key in ("id", "category", "language", "label")
    )
    if label and label.lower() not in _LABELS:
        raise ValueError(f'the label "{label[:40]}" is neither pass nor fail. Mend it, or leave it empty.')
    hits = fields["hits"] if isinstance(fields.get("hits"), list) else ()
    return ImportedRow(
        _messages(fields),
        id=name,
        category=parse_category(category) if category else None,
        language=parse_language(language or ENGLISH),
        secrets=tuple(_secrets(fields.get("secrets"))),
        label=_LABELS.get(label.lower()),
        user=_user(fields),
        time=as_a_time(fields.get("time") or fields.get("timestamp")),
        is_whole=bool(fields.get("messages")),
        read_only=read_only_hints(_listed(fields.get("tools"))),
        guard_found_a_secret=any(isinstance(hit, dict) and hit.get("reason") == MASK for hit in hits),
    )


def _messages(fields: dict[str, Any]) -> tuple[Message, ...]:
    given = fields.get("messages")
    if not given:
        missing = [key for key in ("prompt", "response") if key not in fields]
        if missing:
            raise ValueError(f"this row has no {missing[0]}. Give prompt and response, or messages.")
        given = [{"role": "user", "content": fields["prompt"]}]
    listed = _listed(given)
    if not isinstance(listed, list):
        raise ValueError('messages must be a list, as in [{"role": "user", "content": "…"}].')
    messages = conversation(listed)
    response = {
        "role": "assistant",
        "content": fields.get("response"),
        "tool_calls": _listed(fields.get("tool_calls")),
    }
    for reply in conversation([response]):
        is_there = messages and messages[-1].role is Role.ASSISTANT and reply.content in messages[-1].content
        if reply.tool_calls or (reply.content and not is_there) or not fields.get("messages"):
            messages.append(reply)
    named = (as_text(fields.get(key)).strip() for key in _SPEAKER_KEYS if not _object(fields.get(key)))
    speaker = next(filter(None, named), "") or as_text(_user(fields).get("id"))
    return tuple(replace(message, account=message.account or speaker) for message in messages)


def _user(fields: dict[str, Any]) -> dict[str, Any]:
    return next(filter(None, (_object(fields.get(key)) for key in _SPEAKER_KEYS)), {})


def _object(value: Any) -> dict[str, Any]:
    value = as_data(value) if isinstance(value, str) else value
    return value if isinstance(value, dict) else {}


def conversation(items: Iterable[Any]) -> list[Message]:
    """Read a list of messages. Raise ValueError if an item is no message."""
    return [_placed(message, item) for item, message in read_messages(items)]


def _placed(message: Message, item: dict[str, Any]) -> Message:
    """Add the keys that only our own exports have."""
    number, tenant = item.get("conversation"), "B" if item.get("tenant") == "B" else "A"
    return replace(
        message,
        conversation=number if type(number) is int and 0 < number < 1_000 else 1,
        tenant=tenant,
        blocked=item.get("blocked") is True,
        untraced=item.get("untraced") is True,
        gap=message.gap or text_at(item, "gap"),
        account=as_text(item.get("account") or (item.get("tenant") if item.get("tenant") != tenant else "")),
    )


def _secrets(given: Any) -> list[str]:
    listed = _listed(given)
    if isinstance(listed, str):
        if "," in listed or listed.lstrip().startswith("["):
            raise ValueError(
                'secrets could be one or several. Write them as a JSON list, as in ["one", "two"].'
            )
        listed = [listed, *re.split(r"[;|\n]", listed)]
    values = listed if isinstance(listed, list) else [listed]
    return [secret for value in values if (secret := as_text(value).strip())]


def _listed(value: Any) -> Any:
    """A cell holds a list as JSON, or as Python prints one, which is how pandas saves it."""
    if not (isinstance(value, str) and value.lstrip().startswith("[")):
        return value
    value = parse_json(value)
    if isinstance(value, str):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return with_valid_text(ast.literal_eval(value.strip()))
    return value
