"""One exchange with an MCP server over Streamable HTTP: its calls before they go, and what comes back as documents."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.status import WITHHELD
from agentguard.guard.bodies import leaves
from agentguard.guard.decision import Hit, Unchecked, blocks
from agentguard.guard.enforcement.callers import caller_in
from agentguard.guard.enforcement.calls import notice, withholding
from agentguard.guard.enforcement.conversations import Running
from agentguard.guard.engine import REMOVED, Guard
from agentguard.text.json_text import as_text, object_at, objects_in, parse_json, text_at

Message = dict[str, Any]

_SESSION = "mcp-session-id"
_VERSION = "mcp-protocol-version"
_CALL = "tools/call"
_METHODS = (
    "initialize", "ping", "server/", "tools/", "resources/", "prompts/", "completion/", "logging/",
    "notifications/", "subscriptions/", "tasks/result",
)  # fmt: skip
_FIRST_WITH_RESULT_TYPES = "2026-07-28"
_NO_TEXT = ("data", "blob", "requestState", "nextCursor")
_ASKS_THE_CLIENT = ("sampling/", "elicitation/")


def is_for_mcp(request: Any, headers: Mapping[str, str]) -> bool:
    """Other protocols use JSON-RPC too, so the method decides. A stream that is opened with GET has none."""
    methods = [str(each) for message in _messages(request) for each in _under(message, "method")]
    if any(method.startswith(_METHODS) for method in methods):
        return True
    if any("taskId" in object_at(message, "params") for message in _messages(request)):
        return True
    has_mcp_headers = _SESSION in headers or _VERSION in headers
    return has_mcp_headers and (request is None or any(method.startswith("tasks/") for method in methods))


def _messages(body: Any) -> list[Message]:
    return [body] if isinstance(body, dict) else objects_in(body)


def _under(holder: Any, key: str) -> list[Any]:
    """Some servers read a key in any letter case."""
    return (
        [value for own, value in holder.items() if own.casefold() == key] if isinstance(holder, dict) else []
    )


def _only(holder: Any, key: str) -> Any:
    first, *others = _under(holder, key) or [None]
    if others:
        raise Unchecked("the body has the same key twice")
    return first


def _call_in(message: Any) -> ToolCall | None:
    if _only(message, "method") != _CALL:
        return None
    params = _only(message, "params")
    name, arguments = _only(params, "name"), _only(params, "arguments")
    if not isinstance(name, str):
        raise Unchecked("a tools/call request names no tool")
    return ToolCall(name, "" if arguments is None else json.dumps(arguments, ensure_ascii=False))


class McpExchange:
    """Call `screen` with the request, and then `read` with each message that comes back."""

    def __init__(self, guard: Guard, headers: Mapping[str, str]) -> None:
        self._guard = guard
        self._session = headers.get(_SESSION)
        self._has_result_types = headers.get(_VERSION, "") >= _FIRST_WITH_RESULT_TYPES
        self._caller = caller_in(headers, guard._policy, self._session)
        self._conversations = guard._conversations
        self._tasks: dict[str, str] = {}
        """The task whose result each request fetches, by the request's id."""
        self.listens = False
        """The reply is a stream on which the server may say nothing for a long time."""
        self._running: list[Running] = []
        self._awaited: dict[str, Running] = {}
        """By the request's id."""
        self.answers: list[Message] = []
        """What the guard itself answers to the calls that it blocked."""
        self.hits: list[Hit] = []
        self.is_all_blocked = False
        self._is_a_batch = False

    def screen(self, request: Any, body: bytes) -> bytes:
        """Return the body less its blocked calls. `request` is its JSON. Raises Unchecked."""
        self._is_a_batch = isinstance(request, list)
        messages = request if self._is_a_batch else [request]
        calls = [_call_in(message) for message in messages]
        self.listens = request is None or any(
            each.get("method") == "subscriptions/listen" for each in _messages(request)
        )
        self._tasks = {
            _id_of(each): text_at(each.get("params"), "taskId")
            for each in _messages(request)
            if each.get("method") == "tasks/result"
        }
        ids = Counter(_id_of(message) for message in _messages(request))
        kept = [
            message
            for message, call in zip(messages, calls, strict=True)
            if call is None or self._admit(message, call, has_its_own_id=ids[_id_of(message)] == 1)
        ]
        self.is_all_blocked = not kept
        return body if len(kept) == len(messages) else json.dumps(kept).encode()

    def answered_with(self, theirs: bytes) -> bytes:
        """Return the guard's own answers and the server's as one JSON body, which is empty if there are none."""
        answers = [*self.answers, *_messages(parse_json(theirs.decode("utf-8-sig", "replace")))]
        if not answers:
            return b""
        return json.dumps(answers if self._is_a_batch else answers[0]).encode()

    def answers_as_events(self) -> bytes:
        return "".join(f"event: message\ndata: {json.dumps(answer)}\n\n" for answer in self.answers).encode()

    def _admit(self, message: Message, call: ToolCall, *, has_its_own_id: bool) -> bool:
        hits, running = self._guard._admit(call, self._caller)
        self.hits += hits
        if running:
            self._running.append(running)
            if has_its_own_id:
                self._awaited[_id_of(message)] = running
        if blocks(hits) and message.get("id") is not None:
            result = self._error(notice(call.name, hits))
            self.answers.append({"jsonrpc": "2.0", "id": message["id"], "result": result})
        return not blocks(hits)

    def _error(self, text: str) -> Message:
        """A tool's own error goes to the model, which can then try something else. The protocol's may not."""
        kind = {"resultType": "complete"} if self._has_result_types else {}
        return {"content": [{"type": "text", "text": text}], "isError": True} | kind

    def turned_down(self) -> None:
        """Say that the server refused the whole request, or sent it elsewhere, so that none of its calls ran."""
        for running in self._running:
            self._conversations.end(running, failed=True)
        self._running, self._awaited = [], {}

    def close(self) -> None:
        """A session's result may yet come, on a stream that resumes this one."""
        for request_id, running in self._awaited.items() if self._session else ():
            self._conversations.park(self._name("request", request_id), running)
        self._awaited.clear()

    def _name(self, kind: str, its_id: str) -> str:
        return json.dumps([kind, its_id, self._session if kind == "request" else None])

    def read(self, message: Message) -> bool:
        """Note how a call ended, and take out what gives orders or may not be seen. Say whether that changed it."""
        before = len(self.hits)
        if "method" in message:
            self._read_the_servers_own(message)
        else:
            self._read_a_response(message)
        return any(hit.action != "log" for hit in self.hits[before:])

    def _read_the_servers_own(self, message: Message) -> None:
        """What a server asks of the client's model or user is meant to give orders, as a prompt is."""
        params, method = object_at(message, "params"), str(message["method"])
        if method.startswith("notifications/tasks"):
            self._follow(params)
        self._cleaned([params], is_data=not method.startswith(_ASKS_THE_CLIENT))

    def _read_a_response(self, message: Message) -> None:
        result, request_id = object_at(message, "result"), _id_of(message)
        running = self._call_behind(request_id)
        task = object_at(result, "task") or result
        if running and "taskId" in task and "content" not in result:
            self._conversations.park(self._name("task", text_at(task, "taskId")), running)
        elif running:
            self._end(running, message)
        for each in (task, *objects_in(result.get("tasks"))):
            self._follow(each)
        result = object_at(message, "result")
        if isinstance(result.get("tools"), list):
            result["tools"] = [tool for tool in result["tools"] if not blocks(self._cleaned([tool]))]
            return
        gives_orders = "messages" in result or "inputRequests" in result
        hits = self._cleaned([result, message.get("error")], is_data=not gives_orders)
        if blocks(hits) and "content" in result:
            message["result"] = self._error(
                f"{WITHHELD}: the tool ran, but its result broke the rule {hits[0].rule}."
            )

    def _call_behind(self, request_id: str) -> Running | None:
        if request_id in self._tasks:
            return self._conversations.unpark(self._name("task", self._tasks[request_id]), self._caller)
        if request_id in self._awaited or not self.listens:
            return self._awaited.pop(request_id, None)
        return self._conversations.unpark(self._name("request", request_id), self._caller)

    def _follow(self, task: Message) -> None:
        """A task is pending until its result comes, or it fails. One that was cancelled may have had its effect."""
        has_failed = task.get("status") == "failed"
        if "taskId" in task and (has_failed or "result" in task):
            running = self._conversations.unpark(self._name("task", text_at(task, "taskId")), self._caller)
            if running:
                self._end(running, task, failed=has_failed)

    def _end(self, running: Running, holder: Message, *, failed: bool = False) -> None:
        result = as_text(object_at(holder, "result"))
        hits = self._conversations.end(running, result, failed=failed or _did_nothing(holder))
        self.hits += hits
        if blocks(hits):
            holder["result"] = self._error(withholding(hits))

    def _cleaned(self, documents: list[Any], *, is_data: bool = True) -> list[Hit]:
        """Put a mask in place of each text that a rule acts on, and return the hits."""
        texts = [
            leaf
            for leaf in leaves(documents)
            if isinstance(leaf.value, str)
            and (" " in leaf.value or not (leaf.is_a_label or leaf.name in _NO_TEXT))
        ]
        decisions = {
            text: self._guard._screen(text, is_data=is_data)
            for text in dict.fromkeys(leaf.value for leaf in texts)
        }
        for leaf in texts:
            decision = decisions[leaf.value]
            leaf.put(REMOVED if decision.blocked else decision.text)
        hits = [hit for decision in decisions.values() for hit in decision.hits]
        self.hits += hits
        return hits


def _id_of(message: Message) -> str:
    return json.dumps(message.get("id"))


def _did_nothing(response: Message) -> bool:
    """A call that needs more input is made again, and counts then."""
    return bool(response.get("error")) or object_at(response, "result").get("resultType") == "input_required"
