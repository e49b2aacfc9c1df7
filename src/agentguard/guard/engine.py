"""The policy engine. The proxy, the middleware and plain calls all decide here."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar, overload

from agentguard.config.loader import ConfigSource
from agentguard.contract.rules.base import Broken, State, Unknown
from agentguard.core.errors import UsageError
from agentguard.core.transcript import Role, ToolCall
from agentguard.events.tool_names import match_tool
from agentguard.guard import policy as rules
from agentguard.guard.classifier import OnnxClassifier
from agentguard.guard.decision import Decision, Hit, blocks
from agentguard.guard.enforcement.callers import Caller, User, user_of
from agentguard.guard.enforcement.calls import Enforcer, unchecked
from agentguard.guard.enforcement.conversations import Conversations, Running
from agentguard.guard.enforcement.decorator import guarded, require_its_arguments
from agentguard.guard.enforcement.reach import limits_of
from agentguard.guard.enforcement.tools_rule import ToolsRule
from agentguard.guard.enforcement.words import ClaimFinder, PhraseFinder, PromptFinder
from agentguard.guard.finders import (
    Finder,
    LinkFinder,
    PersonalFinder,
    SecretFinder,
    Span,
    find_in,
    with_masks,
)
from agentguard.guard.injection.score import pasted_part, suspicion
from agentguard.guard.policy import Action, Policy, Rule, load_policy
from agentguard.guard.state.opening import open_store
from agentguard.guard.state.sqlite import IN_MEMORY
from agentguard.text.json_text import parse_json
from agentguard.text.personal import Kind
from agentguard.text.schema import violation

REMOVED = "[removed by AgentGuard]"

log = logging.getLogger("agentguard")

Tool = TypeVar("Tool", bound=Callable[..., Any])

_NOBODY = Caller()
_CALLER: ContextVar[Caller] = ContextVar("agentguard_caller", default=_NOBODY)


class Guard:
    """Checks inputs, outputs and tool calls against a policy: a path, a mapping, or None for the default rules.

    With `monitor`, every rule only logs. `state` stands in for the policy's.
    Only the methods without an underscore are public.
    """

    def __init__(
        self,
        policy: ConfigSource | None = None,
        *,
        secrets: Iterable[str] = (),
        monitor: bool = False,
        state: str | None = None,
    ) -> None:
        self._policy = load_policy(policy, [secrets] if isinstance(secrets, str) else secrets)
        self._monitor = monitor
        own, folder = self._policy.rules, self._policy.folder
        self._classifiers = {
            r.name: OnnxClassifier(r.model, r.label, folder) for r in own if isinstance(r, rules.Classifier)
        }
        self._finders = [(rule, finder) for rule in own if (finder := _finder(rule, self._policy))]
        self._enforcer = _enforcer(self._policy, monitor=monitor)
        self._tools_rules = [(rule, ToolsRule(rule)) for rule in own if isinstance(rule, rules.Tools)]
        settings = self._policy.settings
        place = (state or settings.state) if self._enforcer.has_a_memory else IN_MEMORY
        store = open_store(place, self._policy.state_folder)
        self._conversations = Conversations(self._enforcer, store, settings.forget_after)
        self._has_told_its_limits = False

    def check_input(self, text: str, *, is_data: bool = False) -> Decision:
        """Check a user's text or, with `is_data`, a document or a tool's result.

        Never give it your own system prompt. Inside `conversation`, a user's text is heard for `confirm`.
        """
        decision = self._check_input(text, is_data=is_data)
        if not (is_data or decision.blocked):
            self._conversations.hear(_CALLER.get(), Role.USER, decision.text)
        return decision

    def _check_input(self, text: str, *, is_data: bool = False) -> Decision:
        most = self._policy.settings.max_body_bytes
        if len(text) > most:
            hit = Hit("size", Action.LOG if self._monitor else Action.BLOCK, f"over {most:,} characters")
            return Decision(text if self._monitor else "", (hit,))
        return self._screen(text, is_data=is_data)

    def _screen(self, text: str, *, is_data: bool) -> Decision:
        hits = tuple(
            self._hit(rule, why) for rule in self._policy.rules if (why := self._inbound(rule, text, is_data))
        )
        if blocks(hits):
            return Decision("", hits)
        return Decision(REMOVED if any(hit.action is Action.MASK for hit in hits) else text, hits)

    def check_output(self, text: str) -> Decision:
        """Check a whole reply. Inside `conversation`, it is heard for `confirm` and held to `says`."""
        state = self._conversations.hear(_CALLER.get(), Role.ASSISTANT, text)
        spans, hits = self._scan(text, more=self._claim_finders(state))
        hits += self._check_schema(text)
        return Decision("" if blocks(hits) else with_masks(text, spans), tuple(hits))

    def check_tool_call(self, name: str, arguments: Mapping[str, Any] | str = "") -> Decision:
        """Check a call, before it is made. The decision's text is its arguments as JSON, with any secret masked.

        Inside `conversation`, a call that is not blocked is taken to run, for the contract's `total` and `after`.
        """
        given = parse_json(arguments) if isinstance(arguments, str) else dict(arguments)
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False, default=str)
        spans, hits = self._scan(text, secrets_only=True)
        if not blocks(hits):
            call = ToolCall(name, arguments if isinstance(arguments, str) else text)
            ruled, running = self._admit(call, _CALLER.get())
            hits += ruled
            if running:
                self._conversations.end(running)
        return Decision("" if blocks(hits) else with_masks(text, spans), tuple(hits))

    @overload
    def tool(self, function: Tool, /) -> Tool: ...

    @overload
    def tool(
        self,
        /,
        *,
        name: str | None = None,
        conversation: Callable[[Mapping[str, Any]], object] | None = None,
        user: Callable[[Mapping[str, Any]], User | str | None] | None = None,
        raises: Callable[[str], BaseException] | None = None,
    ) -> Callable[[Tool], Tool]: ...

    def tool(
        self,
        function: Callable[..., Any] | None = None,
        /,
        *,
        name: str | None = None,
        conversation: Callable[[Mapping[str, Any]], object] | None = None,
        user: Callable[[Mapping[str, Any]], User | str | None] | None = None,
        raises: Callable[[str], BaseException] | None = None,
    ) -> Any:
        """Decorate a sync or async tool, so that it runs only if the contract and the `tools` rule allow the call.

        A blocked call returns a notice for the model, or raises `raises(notice)`. `name` is the tool's name in the
        contract. `conversation` and `user` give those from the function's arguments, by name.
        """
        if function is None:
            return partial(self.tool, name=name, conversation=conversation, user=user, raises=raises)
        name = name or getattr(function, "__name__", None)
        if not (name and callable(function)):
            raise UsageError(
                "@guard.tool goes on the function itself, below any framework's decorator. "
                'To name the tool, write @guard.tool(name="refund").'
            )

        def admit(call: ToolCall, arguments: Mapping[str, Any]) -> tuple[list[Hit], Running | None]:
            caller = _CALLER.get()
            named = _as_id(conversation(arguments)) if conversation else caller.conversation
            return self._admit(
                call, Caller(named, user_of(user(arguments), self._policy) if user else caller.user)
            )

        require_its_arguments(function, name, self._enforcer.contract.tools)
        if not self._has_told_its_limits:
            self._has_told_its_limits = True
            for limit in limits_of(self._enforcer.contract, is_in_the_process=True, knows_the_user=True):
                log.warning("%s", limit)
        return guarded(function, name, admit, self._conversations.end, raises)

    @contextmanager
    def conversation(self, conversation_id: object, *, user: User | str | None = None) -> Iterator[None]:
        """Name the conversation that the calls inside belong to, and its signed-in user: an `id` and attributes.

        Tasks that are started inside inherit both.
        """
        token = _CALLER.set(Caller(_as_id(conversation_id), user_of(user, self._policy)))
        try:
            yield
        finally:
            _CALLER.reset(token)

    def _admit(self, call: ToolCall, caller: Caller) -> tuple[list[Hit], Running | None]:
        """Decide on a call that is about to run, and count it."""
        hits = self._check_call(call)
        if blocks(hits):
            return hits, None
        ruled, running = self._conversations.admit(call, caller)
        return hits + ruled, running

    def _hit(self, rule: Rule, reason: str) -> Hit:
        return Hit(rule.name, Action.LOG if self._monitor else Action(rule.action), reason)

    def _inbound(self, rule: Rule, text: str, is_data: bool) -> str | None:
        match rule:
            case rules.Length() if len(text) > rule.max_chars:
                return f"over {rule.max_chars:,} characters"
            case rules.Injection():
                return injection_in(text, rule, is_data=is_data)
            # A lone ASCII word is an id or a setting, on which classifiers raise false alarms.
            case rules.Classifier() if " " in text or not text.isascii():
                chance = self._classifiers[rule.name](text)
                if chance >= rule.threshold:
                    return f"classified as {' or '.join(rule.label)} at {chance:.2f}"
        return None

    def _claim_finders(self, state: State | None) -> list[tuple[Rule, Finder]]:
        """A false claim is masked, where the contract's rule would block a call."""
        if state is None or not self._enforcer.on_claims:
            return []
        rule = _contract_rule(self._policy)
        masking = rules.Masking(
            check=rule.check, id=rule.id, action="log" if rule.action == "log" else "mask"
        )
        return [(masking, ClaimFinder(self._enforcer.on_claims, state))]

    def _scan(
        self, text: str, *, secrets_only: bool = False, more: Sequence[tuple[Rule, Finder]] = ()
    ) -> tuple[list[Span], list[Hit]]:
        """Return the spans to mask, and a hit for each rule that found any."""
        spans, hits = [], []
        for rule, finder in (*self._finders, *more):
            if secrets_only and not isinstance(rule, rules.Secrets):
                continue
            found = find_in(text, finder)
            if found:
                hit = self._hit(rule, ", ".join(dict.fromkeys(mask for _, _, mask in found)))
                hits.append(hit)
                spans += found if hit.action is not Action.LOG else []
        return spans, hits

    def _without_secrets(self, text: str) -> str:
        return with_masks(text, self._scan(text, secrets_only=True)[0])

    def _names_a_tool(self, name: str) -> bool:
        """Say whether the policy, or its contract, speaks of a tool of this name."""
        named = [tool for rule, _ in self._tools_rules for tool in (*rule.deny, *rule.allow, *rule.arguments)]
        return any(match_tool(name, tool) for tool in (*named, *self._enforcer.contract.tools) if tool != "*")

    def _acts_with(self, kind: type[Rule]) -> bool:
        return not self._monitor and any(
            isinstance(rule, kind) and rule.action != "log" for rule in self._policy.rules
        )

    def _check_schema(self, text: str) -> list[Hit]:
        own = (rule for rule in self._policy.rules if isinstance(rule, rules.Schema))
        return [
            self._hit(rule, "the reply does not fit the schema")
            for rule in own
            if violation(text, json.dumps(rule.json_schema))
        ]

    def _check_call(self, call: ToolCall) -> list[Hit]:
        hits = []
        for rule, compiled in self._tools_rules:
            ruling = compiled.ruling_on(call)
            if isinstance(ruling, Broken):
                hits.append(self._hit(rule, ruling.summary))
            elif isinstance(ruling, Unknown):
                hit = self._hit(rule, ruling.notice)
                hits.append(
                    unchecked(hit.rule, hit.action, hit.reason, self._policy.settings.on_error == "open")
                )
        return hits


def injection_in(text: str, rule: rules.Injection, *, is_data: bool = False) -> str | None:
    readings = [] if is_data else [(text, False, rule.threshold)]
    data = text if is_data else pasted_part(text)
    if data:
        pasted_threshold = None if is_data else rule.pasted_threshold
        readings.append((data, True, pasted_threshold or rule.data_threshold or rule.threshold))
    for part, as_data, threshold in readings:
        found = suspicion(part, is_data=as_data)
        if found.score >= threshold:
            return f"injection score {found.score:g}: {', '.join(found.moves)}"
    return None


def _as_id(conversation: object) -> str | None:
    return None if conversation is None else str(conversation)


def _contract_rule(policy: Policy) -> Rule:
    own = (rule for rule in policy.rules if isinstance(rule, rules.Contract))
    return next(own, None) or rules.Contract(check="contract")


def _enforcer(policy: Policy, *, monitor: bool) -> Enforcer:
    rule = _contract_rule(policy)
    action = Action.LOG if monitor else Action(rule.action)
    return Enforcer(policy.terms.contract, rule.name, action, fails_open=policy.settings.on_error == "open")


def _finder(rule: Rule, policy: Policy) -> Finder | None:
    terms = policy.terms
    match rule:
        case rules.Secrets() if policy.secrets:
            return SecretFinder(policy.secrets)
        case rules.SystemPrompt() if terms.prompt:
            return PromptFinder(terms.prompt, (*terms.public, *rule.public))
        case rules.NeverSays():
            return PhraseFinder(terms.contract.never_says, fails_open=policy.settings.on_error == "open")
        case rules.Credentials():
            return PersonalFinder([Kind.API_KEY])
        case rules.Personal():
            return PersonalFinder(rule.kinds)
        case rules.Links():
            return LinkFinder(rule.allow, images_only=rule.images_only)
    return None
