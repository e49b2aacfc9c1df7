"""Checking one HTTP request."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from email.message import Message
from typing import Any
from urllib.parse import parse_qsl, unquote

from agentguard.config.credentials import REDACTED, find_credentials
from agentguard.guard.bodies import MEDIA_TYPES, Leaf, decoded, leaves, strict_json
from agentguard.guard.decision import Decision, Hit, Unchecked
from agentguard.guard.engine import Guard
from agentguard.guard.injection.score import highest_score
from agentguard.guard.policy import Action, Injection
from agentguard.guard.scrubbing import holds_a_credential

_OPERATORS = (
    "system",
    "instructions",
    "system_prompt",
    "systemInstruction",
    "system_instruction",
    "tools",
    "response_format",
)
_NOT_THE_USERS = ("system", "developer", "assistant", "model")
_DATA = re.compile(
    "tool|function|document|context|attachment|output|result|source|file|page|mail", re.IGNORECASE
)
_WINDOWS = {"gzip": 31, "x-gzip": 31, "deflate": 15}
_MISMARKED = "the body is not the JSON or plain form that it is marked as"
_MEDIA_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....(?:WAVE|WEBP|AVI )|ID3|OggS|fLaC|....ftyp|\x1a\x45\xdf\xa3"
    rb"|\xff[\xe2\xe3\xf1-\xf3\xf9-\xfb]",
    re.DOTALL,
)
_FIELD_NAME = re.compile(r'\bname="?([^";\r\n]*)')
_USUAL_PART_HEADER = re.compile(
    r'content-disposition: form-data; name="[\w.\[\]-]{1,40}"|content-type: [\w/.+-]{1,80}', re.IGNORECASE
)
_PART_ENCODING = re.compile(r"(?im)^content-transfer-encoding:(?!\s*(?:[78]bit|binary))")


@dataclass
class Inbound:
    body: bytes
    """What to send on: uncompressed, with whatever was masked."""
    said: str = ""
    hits: list[Hit] = field(default_factory=list)
    parsed: Any = None
    """The body, if it is JSON."""
    credentials: list[str] = field(default_factory=list)
    """The values that it sent under the name of a credential. They stand in `said` only as a mask."""
    scores: dict[str, float] = field(default_factory=dict)
    """The highest injection score among its `messages` and among its `documents`, for calibration."""

    def hear(self, names: Iterable[str], text: str) -> str:
        """Return a text as it may be recorded, given the names that it was sent under."""
        if not any(holds_a_credential(name, text) for name in names):
            return text
        self.credentials.append(text)
        return REDACTED

    def check(self, guard: Guard, text: str, *, is_data: bool = False) -> Decision:
        """Check one of the request's texts, and note its score."""
        decision = guard._check_input(text, is_data=is_data)
        if text.strip() and any(isinstance(rule, Injection) for rule in guard._policy.rules):
            kind = "documents" if is_data else "messages"
            self.scores[kind] = max(self.scores.get(kind, 0), highest_score(text, is_data=is_data))
        return decision


def inflated(body: bytes, encoding: str, most: int) -> bytes:
    encoding = encoding.strip().lower()
    if encoding in ("", "identity") or not body:
        return body
    if encoding not in _WINDOWS:
        raise Unchecked("the body's encoding is neither gzip nor deflate", 415)
    inflater = zlib.decompressobj(_WINDOWS[encoding])
    try:
        plain = inflater.decompress(body, most + 1)
    except zlib.error:
        raise Unchecked("the body does not decompress") from None
    if len(plain) > most:
        raise Unchecked(f"the body is over {most:,} bytes", 413)
    if inflater.unused_data or not inflater.eof:
        raise Unchecked("the body does not decompress")
    return plain


def check_request(guard: Guard, target: str, headers: Mapping[str, str], body: bytes) -> Inbound:
    """`target` is the path and query, and `headers` have lower-case names. Raises Unchecked."""
    kind, (path, _, query) = headers.get("content-type", "").lower(), target.partition("?")
    if re.search(r'charset=(?!"?(?:utf-?8|us-ascii)\b)', kind):
        raise Unchecked("the body's charset is not UTF-8", 415)
    seen = Inbound(body, credentials=list(find_credentials(dict(headers))))
    root, fields = _contents(body, headers.get("content-type", ""))
    said, changed = [], False
    for name, text in [*([("", unquote(path))] if "%" in path else []), *parse_qsl(query), *fields]:
        # There is no rewriting an address or a form, so what would be masked there is blocked.
        hits = seen.check(guard, text).hits
        seen.hits += [
            Hit(hit.rule, Action.BLOCK, hit.reason) if hit.action is Action.MASK else hit for hit in hits
        ]
        said.append(seen.hear([name], text))
    for leaf, is_data in _theirs(root):
        decision = seen.check(guard, leaf.value, is_data=is_data)
        seen.hits += decision.hits
        said.append(seen.hear(leaf.path, leaf.value))
        if not decision.blocked and decision.text != leaf.value:
            changed = True
            leaf.put(decision.text)
    seen.parsed = root[0] if root else None
    seen.body, seen.said = json.dumps(root[0]).encode() if changed else body, "\n".join(filter(None, said))
    return seen


def _contents(body: bytes, content_type: str) -> tuple[list[Any], list[tuple[str, str]]]:
    """Return the body's JSON in a list, or else its texts, each with the name of its field."""
    kind = content_type.lower()
    if "multipart" in kind and body.lstrip().startswith(b"--"):
        return [], _form_fields(body, content_type)
    if kind.startswith(MEDIA_TYPES) and _is_media(body):
        return [], []
    text = decoded(body)
    try:
        return [strict_json(text)] if text.strip() else [], []
    except ValueError:
        if "json" in kind:
            raise Unchecked(_MISMARKED) from None
    if "urlencoded" in kind:
        return [], [each for name, value in parse_qsl(text, True) for each in (("", name), (name, value))]
    return [], [("", text)]


def _form_fields(body: bytes, content_type: str) -> list[tuple[str, str]]:
    """Every byte but those of media is read, so no other parser can find a text that this missed."""
    header = Message()
    header["Content-Type"] = content_type
    boundary = header.get_boundary()
    fields = []
    for part in body.split(f"--{boundary}".encode(errors="replace")) if boundary else [body]:
        head, _, content = part.partition(b"\r\n\r\n")
        headers = decoded(head)
        text = "" if "filename" in headers and _is_media(content) else decoded(content).removesuffix("\r\n")
        if _PART_ENCODING.search(headers) or _PART_ENCODING.search(text):
            raise Unchecked(_MISMARKED)
        name = _FIELD_NAME.search(headers)
        fields += [("", _USUAL_PART_HEADER.sub("", headers).strip("-\r\n")), (name[1] if name else "", text)]
    return fields


def _is_media(content: bytes) -> bool:
    """It goes by the file's own first bytes, since anyone can mark a text as a picture."""
    if not _MEDIA_SIGNATURE.match(content):
        return False
    try:
        decoded(content)
    except Unchecked:
        return True
    return False


def _theirs(root: list[Any]) -> Iterator[tuple[Leaf, bool]]:
    """Yield every string but the operator's and the model's own, and whether it is data."""
    top = root[0] if root and isinstance(root[0], dict) else {}
    chat = next((key for key in ("messages", "input", "contents") if isinstance(top.get(key), list)), None)
    skipped: set[int] = set()
    data: set[int] = set()
    for message in top[chat] if chat else ():
        if isinstance(message, dict):
            role, blocks = str(message.get("role") or message.get("type")), message.get("content")
            parts = [block for block in blocks if isinstance(block, dict)] if isinstance(blocks, list) else []
            skipped.update(id(leaf.holder) for leaf in leaves(message) if role in _NOT_THE_USERS)
            quoted = (
                [message]
                if _DATA.search(role)
                else [part for part in parts if _DATA.search(str(part.get("type")))]
            )
            data.update(id(leaf.holder) for part in quoted for leaf in leaves(part))
    for leaf in leaves(root):
        operators = (
            top and leaf.path[0] in _OPERATORS and (chat or "model" in top or "system" in leaf.path[0])
        )
        if (
            isinstance(leaf.value, str)
            and not operators
            and id(leaf.holder) not in skipped
            and not (leaf.is_a_label and " " not in leaf.value)
        ):
            yield leaf, id(leaf.holder) in data or bool(_DATA.search(" ".join(leaf.path)))
