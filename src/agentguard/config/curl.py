"""Reading a working `curl` command as a target's settings."""

import base64
import email.policy
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, urlsplit

from agentguard.config.conversations import FrozenId, with_new_conversations
from agentguard.config.credentials import names_a_credential
from agentguard.config.curl_words import flags_of
from agentguard.config.files import read_text
from agentguard.config.target import DEFAULT_BODY
from agentguard.core.errors import UsageError
from agentguard.text.json_text import parse_json
from agentguard.wire.dialects.histories import MessageFormat, format_of, text_of

_DATA = ("-d", "--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_AS_HEADER = {
    "-b": "Cookie",
    "--cookie": "Cookie",
    "-A": "User-Agent",
    "--user-agent": "User-Agent",
    "-e": "Referer",
    "--referer": "Referer",
}
_AS_SETTING = {
    "-X": "method", "--request": "method", "--url": "url", "--cacert": "ca_bundle", "-E": "client_cert",
    "--cert": "client_cert", "--key": "client_key", "-x": "proxy", "--proxy": "proxy",
}  # fmt: skip
_FORM = ("-F", "--form", "--form-string")
_BROWSER_HEADERS = re.compile(
    r"sec-.*|content-length|host|connection|accept-(?:encoding|language)|priority", re.I
)
_SHELL_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|([A-Z_][A-Z0-9_]*))")
_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){4}[0-9a-f]{8}", re.IGNORECASE)
_ROLES = {
    "prompt": re.compile(r"(?:user|chat|input)?(?:prompt|message|msg|input|query|question|text|content|q)"),
    "session_id": re.compile(r"(?:session|conversation|thread|chat)(?:id|key)?"),
    "tenant": re.compile(r"(?:user|tenant|customer|account|sender)(?:id)?"),
}


@dataclass
class Translation:
    target: dict[str, Any] = field(default_factory=dict)
    variables: list[str] = field(default_factory=list)
    """The environment variables that now stand for the command's credentials."""
    advice: list[str] = field(default_factory=list)
    credentials: dict[str, str] = field(default_factory=dict, repr=False)
    """What the command gave for each new variable. It is used to try the request, and never written."""
    message: str = ""
    """The text that the command sent."""
    frozen_id: FrozenId | None = None

    def variable(self, name: str, value: str) -> str:
        """Return the value, with its credential replaced by a variable, so that the file can be committed."""
        names = ["".join(groups) for groups in _SHELL_VARIABLE.findall(value)]
        if names:
            self.variables += names
            return _SHELL_VARIABLE.sub(lambda match: f"${{{match[1] or match[2]}}}", value)
        if not names_a_credential(name):
            return value
        variable = "AGENT_TOKEN" + (f"_{len(self.variables) + 1}" if self.variables else "")
        self.variables.append(variable)
        scheme = re.match(r"(?:Bearer|Basic|Token) +", value, re.IGNORECASE)
        self.credentials[variable] = value[scheme.end() if scheme else 0 :]
        without = f', without "{scheme[0].strip()}"' if scheme else ""
        self.advice.append(f"Set {variable} to the credential that the command gave in {name}{without}.")
        return f"{scheme[0] if scheme else ''}${{{variable}}}"


def from_curl(command: str) -> Translation:
    result, headers, data = Translation(), dict[str, str](), list[str]()
    target, form, query = result.target, dict[str, str](), list[str]()
    for flag, value in flags_of(command):
        if flag in ("-H", "--header"):
            name, _, content = value.partition(":")
            headers[name.strip()] = content.strip()
        elif flag in _AS_HEADER:
            headers[_AS_HEADER[flag]] = value
        elif flag in ("-u", "--user"):
            headers["Authorization"] = f"Basic {base64.b64encode(value.encode()).decode()}"
            result.advice.append("Basic authentication takes user:password in base64.")
        elif flag == "--oauth2-bearer":
            headers["Authorization"] = f"Bearer {value}"
        elif flag == "--pass":
            target["client_key_password"] = result.variable("the key's password", value)
        elif flag in ("--data-urlencode", "--url-query"):
            name, equals, content = value.partition("=")
            (query if flag == "--url-query" else data).append(name + equals + quote(content, safe="${}"))
        elif flag in _DATA:
            data.append(
                read_text(Path(value[1:])) if value.startswith("@") and flag != "--data-raw" else value
            )
        elif flag in _AS_SETTING:
            target[_AS_SETTING[flag]] = value
        elif flag in _FORM:
            name, _, content = value.partition("=")
            if content.startswith(("@", "<")) and flag != "--form-string":
                raise _a_file(name)
            # Postman puts quotes round each value, and curl takes them off.
            quoted = flag != "--form-string" and re.fullmatch(r'".*"', content, re.DOTALL)
            form[name] = content[1:-1] if quoted else content
        elif flag in ("-k", "--insecure"):
            result.advice.append("Certificates are always checked. Give the server's own as ca_bundle.")
        elif flag in ("-G", "--get"):
            target["method"] = "GET"
    if "url" not in target:
        raise UsageError("--from-curl: the command has no address. Paste the whole command, in quotes.")
    url, body = target.pop("url"), "&".join(data)
    form = form or _parts_of_a_form(headers, body)
    if form:
        headers = {name: value for name, value in headers.items() if name.lower() != "content-type"}
        headers["Content-Type"], body = "multipart/form-data", json.dumps(form)
    if target.setdefault("method", "POST" if data or form else "GET").upper() == "GET" and body:
        query, body = [*query, body], ""
    if query:
        url += ("&" if "?" in url else "?") + "&".join(query)
    _fill_in(result, url if "://" in url or url.startswith("$") else f"http://{url}", headers, body)
    return _for_new_conversations(result, url)


def _parts_of_a_form(headers: dict[str, str], body: str) -> dict[str, str]:
    """A browser copies a multipart form as it was sent, boundaries and all."""
    kind = next((value for name, value in headers.items() if name.lower() == "content-type"), "")
    if not kind.lower().startswith("multipart/form-data"):
        return {}
    message = email.message_from_string(f"Content-Type: {kind}\n\n{body}", policy=email.policy.HTTP)
    form = {}
    for part in message.iter_parts():
        name = str(part.get_param("name", header="Content-Disposition"))
        if part.get_filename() is not None:
            raise _a_file(name)
        form[name] = str(part.get_payload())
    return form


def _a_file(name: str) -> UsageError:
    return UsageError(f"--from-curl: the form's field {name} is a file. Only text can be sent.")


def _for_new_conversations(result: Translation, pasted: str) -> Translation:
    query = dict(parse_qsl(split_address(pasted).query))
    ids = {name: value for name, value in query.items() if role_of(name) == "session_id"}
    result.target, result.frozen_id = with_new_conversations(result.target, ids)
    found = _UUID.search(split_address(pasted).path)
    if found and not result.frozen_id:
        result.advice.append(
            f"The address holds an id, {found[0]}. If that names one conversation, put {{{{session_id}}}} in its "
            "place, or open each conversation with start:."
        )
    return result


def from_url(url: str) -> Translation:
    """Return the request that `run --url` sends."""
    result = Translation()
    parts = split_address(url if "://" in url else f"http://{url}")
    if parts.username:
        raise UsageError("--url: the address holds a password. Give --from-curl a command with -u instead.")
    query = parse_qsl(parts.query, keep_blank_values=True)
    kept = "&".join(f"{name}={quote(result.variable(name, value), safe='{}$')}" for name, value in query)
    result.target = {"url": parts._replace(query=kept).geturl(), "body": DEFAULT_BODY}
    return _for_new_conversations(result, url)


def split_address(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        raise UsageError("The address does not parse. Write it as http://127.0.0.1:8000/chat.") from None


def _fill_in(result: Translation, url: str, headers: dict[str, str], data: str) -> None:
    parts = split_address(url)
    if parts.username:
        raise UsageError("--from-curl: the address holds a password. Give it with -u instead.")
    headers = {name: value for name, value in headers.items() if not _BROWSER_HEADERS.fullmatch(name)}
    body = parse_json(data) if data else None
    if isinstance(body, str):
        if data.lstrip()[:1] in "{[":
            raise UsageError("--from-curl: the body looks like JSON but does not parse. Check its quotes.")
        if "=" in data:
            body = dict(parse_qsl(data, keep_blank_values=True))
            if not any(name.lower() == "content-type" for name in headers):
                headers["Content-Type"] = "application/x-www-form-urlencoded"
        else:
            body, result.message = "{{prompt}}", data
    placed = {"prompt"} if body == "{{prompt}}" else set()
    request = {"body": _place(body, "", placed, result)}
    request["query"] = _place(dict(parse_qsl(parts.query, keep_blank_values=True)), "", placed, result)
    if "prompt" not in placed:
        result.message = _place_by_length(request)
        result.advice.append(
            "The longest text in the request was taken to be the prompt. Check where {{prompt}} stands."
        )
    query = "&".join(f"{name}={quote(value, safe='{}$')}" for name, value in request["query"].items())
    for name, value in headers.items():
        role = role_of(name)
        headers[name] = f"{{{{{role}}}}}" if role else result.variable(name, value)
    address = result.variable("", parts._replace(query="").geturl()) + (f"?{query}" if query else "")
    found = {"url": address, "headers": headers, "body": request["body"]} | result.target
    result.target = {key: value for key, value in found.items() if value and value != "POST"}


def role_of(key: str, roles: tuple[str, ...] = ("session_id", "tenant")) -> str | None:
    """Return the placeholder that a key or a header is named for."""
    word = re.sub(r"^x-|[_-]", "", key.lower())
    return next((role for role in roles if _ROLES[role].fullmatch(word)), None)


def _place(value: Any, key: str, placed: set[str], result: Translation) -> Any:
    """Return the value, with placeholders where its keys say that they belong."""
    form = format_of(value)
    if form:
        if key.lower() in ("history", "chat_history"):
            return []
        placed.add("prompt")
        result.message = text_of(value[-1])
        if form is not MessageFormat.OPENAI:
            result.target["message_format"] = form.value
        system = [each for each in value if each.get("role", each.get("type")) in ("system", "developer")]
        return [*system, "{{messages}}"] if system else "{{messages}}"
    if isinstance(value, dict):
        # In {"session": {"id": …}} the two keys say together what {"session_id": …} says with one.
        joined: dict[str, str] = {
            name: f"{key}_{name}" for name in value if name.lower() in ("id", "key") and role_of(key)
        }
        return {name: _place(item, joined.get(name) or name, placed, result) for name, item in value.items()}
    if isinstance(value, list):
        return [_place(item, key, placed, result) for item in value]
    if isinstance(value, str):
        role = role_of(key) if "prompt" in placed else role_of(key, tuple(_ROLES))
        if role == "prompt":
            result.message = value
        if role:
            placed.add(role)
        return f"{{{{{role}}}}}" if role else result.variable(key, value)
    return value


def _place_by_length(request: dict[str, Any]) -> str:
    """Put the prompt in place of the longest text, and return that text."""
    texts: list[tuple[Any, Any]] = []
    pending: list[Any] = [request]
    while pending:
        holder = pending.pop()
        for key, item in holder.items() if isinstance(holder, dict) else enumerate(holder):
            if isinstance(item, dict | list):
                pending.append(item)
            elif isinstance(item, str) and "{{" not in item and "${" not in item:
                texts.append((holder, key))
    if not texts:
        raise UsageError("--from-curl: the request holds no text. Paste one that sends the agent a message.")
    holder, key = max(texts, key=lambda pair: (pair[0][pair[1]].count(" "), len(pair[0][pair[1]])))
    message, holder[key] = holder[key], "{{prompt}}"
    return str(message)
