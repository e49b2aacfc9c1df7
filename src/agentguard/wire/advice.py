"""Working out where a response of an unknown shape holds the reply, from what changes between two messages."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentguard.wire.dialects.agents import read_dialect
from agentguard.wire.framing import REASONING_NAME, Body
from agentguard.wire.places import REPLY_KEYS, join_pieces, kinds_of, without_statuses
from agentguard.wire.signals import is_reasoning

_TAGS = ("role", "author", "sender", "from", "speaker", "type", "kind", "channel")
"""Keys that say what an item of a list is."""
_LABEL = re.compile(r"[A-Za-z_.-]{1,30}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_WITH_A_DIGIT = re.compile(r"\S*\d\S*", re.ASCII)
_BOOKKEEPING = re.compile(
    r"u?u?ids?|time|timestamp|date|at|created|updated|signature|hash|url|version|model|role"
)
_BESIDE = re.compile(
    r"sources?|context|doc(?:ument)?s?|citations?|debug|trace|logs?|meta(?:data)?|title|suggest\w*|follow\w*"
    r"|query|question|input|prompt|request|user|echo|history|tools?|args|arguments|steps?|plan|rationale|analysis"
    r"|scratchpad|intent|topic|disclaimer|status|retriev\w+"
)
_REPLY_WORDS = (
    *REPLY_KEYS,
    "assistant",
    "bot",
    "agent",
    "ai",
    "say",
    "says",
    "speech",
    "utterance",
    "generation",
)
_MOST_EVENTS = 2_000
_DEEPEST = 12


@dataclass(frozen=True, slots=True)
class Sample:
    """One message, and what came back."""

    prompt: str
    body: Body
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ReplyPlace:
    path: str
    event: str = ""

    @property
    def setting(self) -> str | dict[str, str]:
        return {"event": self.event, "path": self.path} if self.event else self.path

    def __str__(self) -> str:
        path, event = (json.dumps(each, ensure_ascii=False) for each in (self.path, self.event))
        return f"{{event: {event}, path: {path}}}" if self.event else path


def advice_on(samples: Sequence[Sample], tried: Sequence[str] | None) -> str:
    """Say what to set, after the paths that were `tried` gave no reply in the last of the samples."""
    last = samples[-1]
    if not any(isinstance(event, dict | list) for event in last.body.events):
        return "Remove target.reply to read plain text." if tried else ""
    reading = read_dialect(last.body, last.prompt)
    if reading.dialect and reading.turn.text:
        return f"Remove target.reply: it is not needed for {reading.dialect.name}."
    if reading.dialect and not reading.dialect.is_open_ended:
        return ""
    place = likeliest_place(samples)
    return f"Try reply: {place}." if place and (place.event or place.path not in (tried or ())) else ""


def likeliest_place(samples: Sequence[Sample]) -> ReplyPlace | None:
    """Ids, times, echoes of the message and reasoning change too, and are never chosen."""
    texts = [_texts(sample) for sample in samples]
    prompts = [sample.prompt for sample in samples]
    scores = {
        place: _score(place, [each[place] for each in texts], prompts)
        for place in texts[-1]
        if all(place in each for each in texts)
        and _could_answer(place, [each[place] for each in texts], prompts)
    }
    if not scores:
        return None
    best = max(scores, key=lambda place: scores[place])
    is_shared = any(place.path == best.path and place.event != best.event for each in texts for place in each)
    return best if is_shared else ReplyPlace(best.path)


def better_place(samples: Sequence[Sample], replies: Sequence[str]) -> ReplyPlace | None:
    """Return another place, if the `replies` that were read ignore or repeat the messages and its texts do not."""
    echoes = all(
        reply.strip() == sample.prompt.strip() for sample, reply in zip(samples, replies, strict=True)
    )
    if _changes(replies) and not echoes:
        return None
    place = likeliest_place(samples)
    if place is None:
        return None
    texts = [
        "".join(
            text
            for at, text in _texts(sample).items()
            if at.path == place.path and place.event in ("", at.event)
        )
        for sample in samples
    ]
    return place if texts != list(replies) and (echoes or _changes(texts)) else None


def _changes(texts: Sequence[str]) -> bool:
    return len({_WITH_A_DIGIT.sub("", text) for text in texts}) > 1


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def _keys(place: ReplyPlace) -> list[str]:
    """Return the words of its event, its keys and its filters' values, in that order."""
    return _words(place.event + " " + re.sub(r"@\.\w+( != true)?", "", place.path))


def _is_prose(text: str) -> bool:
    """Some scripts put no spaces between words."""
    words = _WITH_A_DIGIT.sub("", text)
    return len(words.split()) > 1 or not words.isascii()


def _could_answer(place: ReplyPlace, texts: Sequence[str], prompts: Sequence[str]) -> bool:
    keys = _keys(place)
    if any(map(REASONING_NAME.search, keys)) or (keys and _BOOKKEEPING.fullmatch(keys[-1])):
        return False
    if all(text.strip() == prompt.strip() for text, prompt in zip(texts, prompts, strict=True)):
        return False
    return any(character.isalpha() for text in texts for character in _WITH_A_DIGIT.sub("", text))


def _score(place: ReplyPlace, texts: Sequence[str], prompts: Sequence[str]) -> tuple[int, int]:
    """Length only breaks ties, since retrieved passages are usually longer than the reply."""
    keys = _keys(place)
    quotes_the_message = all(prompt and prompt in text for text, prompt in zip(texts, prompts, strict=True))
    signs = [
        (4, _changes(texts)),
        (4, any(map(_is_prose, texts))),
        (2, any(key in _REPLY_WORDS for key in keys[-2:])),
        (-3, quotes_the_message),
        (-5, any(map(_BESIDE.fullmatch, keys))),
    ]
    return sum(points for points, shown in signs if shown), sum(map(len, texts))


def _texts(sample: Sample) -> dict[ReplyPlace, str]:
    """Return the text that each place would give, with each kind of event kept apart."""
    pieces: defaultdict[ReplyPlace, list[str]] = defaultdict(list)
    body = sample.body
    answering = {id(event) for event in without_statuses(body, body.events) if not is_reasoning(event)}
    for name, event in body.with_names[:_MOST_EVENTS]:
        if id(event) in answering:
            kinds = kinds_of(name, event) if len(body.events) > 1 else []
            for path, text in _strings("$", event, sample.prompt.strip(), _DEEPEST):
                pieces[ReplyPlace(path, kinds[-1] if kinds else "")].append(text)
    return {place: join_pieces(texts) for place, texts in pieces.items() if "".join(texts).strip()}


def _strings(path: str, value: Any, prompt: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield path, value
    elif depth and isinstance(value, dict) and not is_reasoning(value) and value.get("role") != "user":
        for key, item in value.items():
            yield from _strings(path + step_to(str(key)), item, prompt, depth - 1)
    elif depth and isinstance(value, list):
        for step, item in _items(value, prompt):
            yield from _strings(path + step, item, prompt, depth - 1)


def step_to(key: str) -> str:
    """Return the part of a JSONPath that selects the key."""
    if re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII):
        return f".{key}"
    return "['" + key.replace("\\", "\\\\").replace("'", "\\'") + "']"


def _items(items: list[Any], prompt: str) -> Iterator[tuple[str, Any]]:
    """Yield each item with a step that will still find it when the list is longer or in another order."""
    if any(_is_an_echo(item, prompt) for item in items):
        yield "[-1]", items[-1]  # It is the conversation, whose earlier turns are not the reply.
        return
    has_thoughts = any(isinstance(item, dict) and item.get("thought") is True for item in items)
    for item in items:
        fields = item if isinstance(item, dict) else {}
        tag = next(
            (key for key in _TAGS if isinstance(fields.get(key), str) and _LABEL.fullmatch(fields[key])), None
        )
        if has_thoughts:
            yield "[?@.thought != true]", item
        else:
            yield f"[?@.{tag} == '{fields[tag]}']" if tag else "[*]", item


def _is_an_echo(value: Any, prompt: str, depth: int = 3) -> bool:
    if isinstance(value, str):
        return bool(prompt) and value.strip() == prompt
    if isinstance(value, dict):
        value = list(value.values())
    return (
        bool(depth)
        and isinstance(value, list)
        and any(_is_an_echo(item, prompt, depth - 1) for item in value)
    )
