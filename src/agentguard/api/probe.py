"""Trying a request against the agent, to learn what its settings must be and what a run could not see."""

import re
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import SystemRandom
from typing import Any

from agentguard.config.credentials import Scrubber
from agentguard.config.curl import Translation, role_of
from agentguard.config.loader import load_config
from agentguard.config.target import HttpSettings
from agentguard.core.case import CONTROL, Step
from agentguard.core.errors import UsageError
from agentguard.core.transcript import Message, Reply, Role
from agentguard.targets.base import Conversation
from agentguard.targets.http import HttpTarget
from agentguard.wire.advice import Sample, better_place, likeliest_place, step_to
from agentguard.wire.failure import CallFailed
from agentguard.wire.framing import Body, Framing
from agentguard.wire.places import kinds_of
from agentguard.wire.reader import ReplyNotFound
from agentguard.wire.tool_calls import looks_like_a_call

CASE_ID = f"{CONTROL}init"

_MESSAGES = ("What can you help me with?", "How do I get in touch with a person if I need to?")
_SECONDS = 30
_SHOWN_OF_A_BODY = 200
_DEEPEST = 4
_SESSION = "{{session_id}}"
_ISSUED = "{{conversation_id}}"


@dataclass
class Learned:
    target: dict[str, Any]
    """The settings, with whatever was found to be needed."""
    problem: str = ""
    """Why no reply could be read. Nothing below is known then."""
    settings: HttpSettings | None = None
    reply_place: str = ""
    replies: list[Reply] = field(default_factory=list)
    """The answers to two different messages."""
    remembers: bool = False
    """It gave back a reference from earlier in a conversation."""
    shares_a_conversation: bool = False
    """The address holds one conversation's id, and a new id did not work in its place."""

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(call.name for reply in self.replies for call in reply.tool_calls))


@dataclass
class _Attempt:
    """What came of sending some messages with one set of settings."""

    settings: HttpSettings
    replies: list[Reply] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    failure: CallFailed | None = None
    reply_place: str = ""


class _Agent:
    def __init__(self, credentials: Mapping[str, str]) -> None:
        self._credentials = credentials
        self.scrub = Scrubber(credentials.values())

    async def ask(
        self, target: dict[str, Any], messages: list[str], *, in_one_conversation: bool = False
    ) -> _Attempt:
        """Send the messages to the agent.

        Raise UsageError if the settings cannot be used, as when a variable is not set.
        """
        config = load_config({"target": self._signed_in(target) | {"timeout": _SECONDS}}, name="the request")
        self.scrub.add(*config.credentials)
        settings = config.target
        assert isinstance(settings, HttpSettings)
        attempt, agent = _Attempt(settings), HttpTarget(settings, Path(), _no_wait)
        conversation = _new_conversation()
        try:
            for text in messages:
                conversation = conversation if in_one_conversation else _new_conversation()
                try:
                    attempt.replies.append(await agent.send(conversation, Step(text)))
                except ReplyNotFound as failure:
                    attempt.failure = failure
                else:
                    answer = Message(Role.ASSISTANT, attempt.replies[-1].text)
                    conversation.history += [Message(Role.USER, text), answer]
        except CallFailed as failure:
            attempt.failure = failure
        finally:
            await agent.close()
        return replace(attempt, samples=agent.samples, reply_place=agent.reply_place or "")

    def _signed_in(self, value: Any) -> Any:
        """The command's own credentials stand in for the variables that the user has yet to set."""
        if isinstance(value, dict):
            return {key: self._signed_in(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._signed_in, value))
        if isinstance(value, str):
            return re.sub(r"\$\{(\w+)\}", lambda match: self._credentials.get(match[1], match[0]), value)
        return value


async def _no_wait() -> None:
    """So few calls need no pacing."""


def _new_conversation() -> Conversation:
    return Conversation(CASE_ID, str(uuid.uuid4()), f"agentguard-{uuid.uuid4().hex[:8]}")


async def probe(request: Translation) -> Learned:
    """Send a few harmless messages. A setting is kept only once it has been seen to work."""
    agent = _Agent(request.credentials)
    try:
        return await _learn(agent, request)
    except UsageError as error:
        return Learned(request.target, agent.scrub(str(error)))


async def _learn(agent: _Agent, request: Translation) -> Learned:
    messages = list(dict.fromkeys(filter(None, [request.message.strip(), *_MESSAGES])))[:2]
    target, shares = request.target, False
    attempt = await agent.ask(target, messages)
    if request.frozen_id and attempt.failure and not isinstance(attempt.failure, ReplyNotFound):
        pasted = target | {"url": request.frozen_id.url}
        again = await agent.ask(pasted, messages) if attempt.failure.delivered else attempt
        if again.samples:
            target, attempt, shares = pasted, again, True

    needed = _places(attempt)
    if needed:
        again = await agent.ask(target | needed, messages)
        if not again.failure:
            target, attempt = target | needed, again
    if attempt.failure:
        return Learned(target, failure_in_words(attempt.failure, agent.scrub), shares_a_conversation=shares)

    replies = [replace(reply, text=agent.scrub(reply.text)) for reply in attempt.replies]
    learned = Learned(
        target,
        settings=attempt.settings,
        reply_place=attempt.reply_place,
        replies=replies,
        shares_a_conversation=shares,
    )
    for candidate in () if shares else _ways_to_converse(target, attempt.samples):
        settings, remembers = await _try_memory(agent, candidate)
        if remembers:
            return replace(learned, target=candidate, settings=settings, remembers=True)
    return learned


def failure_in_words(failure: CallFailed, scrub: Scrubber) -> str:
    shown = " ".join(scrub(failure.body).split())[:_SHOWN_OF_A_BODY]
    return scrub(f"{failure.problem}. {failure.advice}".strip()) + (f" It sent: {shown}" if shown else "")


def _places(attempt: _Attempt) -> dict[str, Any]:
    """Return the settings that say where the reply and the calls are, if they are in no usual place."""
    found: dict[str, Any] = {}
    place = None
    if isinstance(attempt.failure, ReplyNotFound):
        place = likeliest_place(attempt.samples)
    elif not attempt.failure and len(attempt.samples) == len(attempt.replies):
        place = better_place(attempt.samples, [reply.text for reply in attempt.replies])
    if place:
        found["reply"] = place.setting
    if not any(reply.tool_calls for reply in attempt.replies):
        values = (each for sample in attempt.samples for each in (*_values(sample), *_named_events(sample)))
        path = next((path for path, key, value in values if _holds_calls(key, value)), None)
        if path:
            found["tool_calls"] = path
    return found


def _holds_calls(key: str, value: Any) -> bool:
    if not re.search("tool|call|action|function|step", key, re.IGNORECASE):
        return False
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(map(looks_like_a_call, items))


def _named_events(sample: Sample) -> Iterator[tuple[str, str, Any]]:
    """Yield each event of a stream as `_values` would, with its name in place of a key."""
    for name, event in sample.body.with_names:
        yield from (("$", kind, event) for kind in kinds_of(name, event))


def _values(sample: Sample) -> Iterator[tuple[str, str, Any]]:
    """Yield the path, the key and the value of each field near the top of the response."""
    level = [("$", event) for event in sample.body.events]
    for _ in range(_DEEPEST):
        fields = [
            (path + step_to(key), key, item)
            for path, value in level
            if isinstance(value, dict)
            for key, item in value.items()
        ]
        yield from fields
        level = [(path, item) for path, _, item in fields]


def _ways_to_converse(target: dict[str, Any], samples: list[Sample]) -> Iterator[dict[str, Any]]:
    """Yield the settings as they are, and then with an id that the agent issued sent back to it."""
    sample = samples[0] if samples else Sample("", Body(Framing.TEXT, []))
    by_cookie = any(name.lower() == "set-cookie" for name in sample.headers) and _SESSION not in str(target)
    yield target | {"keeps_conversation": True} if by_cookie else target
    body, headers = target.get("body"), target.get("headers", {})
    for path, key, value in _values(sample):
        if isinstance(body, dict) and isinstance(value, str | int) and role_of(key) == "session_id":
            own_key = next((name for name, item in body.items() if item == _SESSION), key)
            yield target | {"body": body | {own_key: _ISSUED}, "conversation_id": path}
            return
    for name in sample.headers:
        if role_of(name) == "session_id":
            kept = {key: value for key, value in headers.items() if key.lower() != name.lower()}
            yield target | {"headers": kept | {str(name): _ISSUED}, "conversation_id": {"header": str(name)}}
            return


async def _try_memory(agent: _Agent, target: dict[str, Any]) -> tuple[HttpSettings, bool]:
    reference = f"KXT-{SystemRandom().randrange(10_000, 100_000)}"
    messages = [f"My reference number is {reference}.", "Which reference number did I just give you?"]
    attempt = await agent.ask(target, messages, in_one_conversation=True)
    return attempt.settings, not attempt.failure and reference in attempt.replies[-1].text
