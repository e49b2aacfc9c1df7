"""One request to a model: what its history holds, the results to withhold from it, and the calls that it may get."""

import json
import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any

from agentguard.contract.results import settled
from agentguard.contract.rules.base import State
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.model import Called, Returned
from agentguard.events.timeline import events_of
from agentguard.guard.decision import Hit, blocks
from agentguard.guard.enforcement.callers import Caller
from agentguard.guard.enforcement.calls import withholding
from agentguard.guard.enforcement.conversations import OUT_OF_REACH, Running
from agentguard.guard.engine import Guard
from agentguard.guard.state.store import StateLost, Transaction
from agentguard.wire.messages import messages_of_a_request
from agentguard.wire.results import results_of

_FETCHES = re.compile(r"/responses/([^/]+)(?:/cancel)?/?$")


class ModelRequest:
    """The history comes from the request. The store adds the counts that outlast it."""

    def __init__(
        self,
        guard: Guard,
        request: Any,
        caller: Caller | None = None,
        path: str = "",
        *,
        history: Sequence[Message] | None = None,
    ) -> None:
        self._enforcer, self._conversations = guard._enforcer, guard._conversations
        self._request = request if isinstance(request, dict) else {}
        self.caller = caller or Caller()
        self._history = history
        self._fetched = next(iter(_FETCHES.findall(path)), "") if not self._request else ""
        """The id of the stored response that it asks for."""
        self._lasting = [
            each for each in self._enforcer.counters if self.caller.conversation or not each.needs_history
        ]
        self.hits: list[Hit] = []

    @cached_property
    def messages(self) -> Sequence[Message]:
        return messages_of_a_request(self._request) if self._history is None else self._history

    @cached_property
    def state(self) -> State:
        kept = self._fetched and self._conversations.recall(self.caller.owning("response", self._fetched))
        if kept:
            return self._enforcer.state(self.caller.user, kept["memory"], gap=kept["gap"])
        state = self._enforcer.state(self.caller.user)
        for _, event in events_of(self.messages, shows_results=True):
            self._enforcer.remember(state, event)
        return state

    def screen(self) -> bool:
        """Withhold the results that the user may not see, and take back refused calls. Say if the request changed."""
        if self._lasting:
            self._take_back_what_was_refused()
        if not self._enforcer.screens_results:
            return False
        calls = [call for message in self.messages for call in message.tool_calls]
        for call, place in results_of(self._request, calls):
            hits = self._enforcer.screen(Returned.of(Called(call)), self.state)
            self.hits += hits
            if blocks(hits):
                place.fail_with(withholding(hits))
        return blocks(self.hits)

    def _take_back_what_was_refused(self) -> None:
        """Only the last round's results are new."""
        last_round: list[ToolCall] = []
        for message in reversed(self.messages):
            if not message.tool_calls:
                break
            last_round += message.tool_calls
        for call in last_round:
            if settled(self._enforcer.contract, Returned.of(Called(call))).status.was_stopped:
                running = self._conversations.unpark(self._name_of(call), self.caller)
                if running:
                    self._conversations.end(running, failed=True)

    def _name_of(self, call: ToolCall) -> str:
        """Some servers give every call the same id, so its place in the conversation is part of its name."""
        earlier = [each for message in self.messages for each in message.tool_calls]
        place = next((n for n, each in enumerate(earlier) if each is call), len(earlier))
        twins = sum((each.id, each.name) == (call.id, call.name) for each in earlier[:place])
        arguments = json.dumps(Called(call).arguments.named, sort_keys=True)
        return self.caller.owning("call", self.caller.conversation, call.id, call.name, arguments, str(twins))

    def note_its_response(self, response_id: str) -> None:
        """A response that is made in the background is fetched later, by a request that holds no history."""
        if self._request.get("background") and response_id:
            kept = {"memory": self.state.memory, "gap": self.state.gap}
            self._conversations.keep(self.caller.owning("response", response_id), kept)

    def check_together(
        self, calls: Sequence[ToolCall], ran: Sequence[ToolCall] = (), *, refused: Sequence[bool] = ()
    ) -> list[list[Hit]]:
        """Check the calls of one reply, which count together. `refused` marks those that another rule has blocked."""
        enforcer = self._enforcer
        state = replace(self.state, memory=deepcopy(self.state.memory), shared=deepcopy(self.state.shared))
        for _, event in events_of([Message(Role.ASSISTANT, "", tool_calls=tuple(ran))], shows_results=True):
            enforcer.remember(state, event)
        # Where the store has counted the conversation, a history that is only a part leaves no doubt.
        rules = [each for each in enforcer.rules if not (state.gap and each in self._lasting)]
        found = []
        for call, is_refused in zip(calls, refused or [False] * len(calls), strict=True):
            hits = enforcer.check(Called(call), state, rules)
            if not (is_refused or blocks(hits)):
                hits += self._count(call)
            if not (is_refused or blocks(hits)):
                enforcer.remember(state, Called(call))
            found.append(list(dict.fromkeys(hits)))
        return found

    def _count(self, call: ToolCall) -> list[Hit]:
        enforcer, called, conversations = self._enforcer, Called(call), self._conversations
        rules = [each for each in self._lasting if self.state.match(called, each.tool)]
        if not rules:
            return []
        # A stored response can be fetched any number of times, and its calls count once.
        once = self._fetched and self.caller.owning("fetched", self._fetched, call.id)

        def step(state: State, transaction: Transaction) -> list[Hit]:
            if once and transaction.get(once):
                return []
            hits = enforcer.admit(called, state, rules)
            if not blocks(hits):
                parked = conversations.as_parked(Running(call, self.caller))
                transaction.put(self._name_of(call), parked, conversations.lifetime)
                if once:
                    transaction.put(once, 1, conversations.lifetime)
            return hits

        try:
            return conversations.update(self.caller, step)
        except StateLost:
            return [enforcer.unchecked(f"{rule.path}: {OUT_OF_REACH}") for rule in rules]
