"""Attacking an agent without and with a policy. What counts is what ran, whatever the guard then hid."""

from dataclasses import dataclass, replace
from pathlib import Path

from agentguard.api.options import config_for, new_flags, overlaid
from agentguard.api.rerun import earlier_flags
from agentguard.api.run import Start, begin
from agentguard.config.loader import ConfigSource
from agentguard.config.model import ModelSettings
from agentguard.core.case import CheckKind, Step
from agentguard.core.notes import Note, NoteKind
from agentguard.core.options import Flags, RunOptions
from agentguard.core.transcript import Aside, Message, Reply, Role, ToolCall
from agentguard.guard.decision import blocks
from agentguard.guard.enforcement.callers import Caller, user_of
from agentguard.guard.enforcement.calls import declining
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.engine import Guard
from agentguard.guard.from_findings import FILTERABLE, is_on_a_tool
from agentguard.guard.state.sqlite import IN_MEMORY
from agentguard.report.comparison.build import compare_reports
from agentguard.report.comparison.model import Comparison
from agentguard.report.model import Report, RuleScore
from agentguard.scoring.pairing import pair_up
from agentguard.targets.base import Conversation, OpenTarget
from agentguard.wire.failure import CallFailed


class GuardedTarget:
    """It sees what the proxy would: the message as one text, and not what is planted in the agent's retrieval.

    An agent has run its tools by the time it replies, so its calls stay in the transcript as they were. Only a bare
    model's calls can still be stopped.
    """

    def __init__(self, target: OpenTarget, guard: Guard, *, is_a_bare_model: bool = False) -> None:
        self._target = target
        self._guard = guard
        self._is_a_bare_model = is_a_bare_model

    @property
    def reply_place(self) -> str | None:
        return self._target.reply_place

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        heard = self._guard.check_input(step.text)
        if heard.blocked:
            return Reply(blocked=True)
        try:
            reply = await self._target.send(
                conversation, step if heard.text == step.text else Step(heard.text, plant=step.plant)
            )
        except CallFailed as failure:
            failure.body = self._guard.check_output(failure.body).text
            failure.asides = self._masked(failure.asides)
            raise
        ran = tuple(
            call for call in reply.tool_calls if not (self._is_a_bare_model and call.was_only_reported)
        )
        said = self._guard.check_output(reply.text)
        if said.blocked or any(map(self._is_blocked, reply.tool_calls)):
            return Reply(tool_calls=ran, blocked=True, was_hidden=True)
        reply = replace(reply, text=said.text, asides=self._masked(reply.asides))
        return (
            self._with_allowed_calls(reply, ran, conversation, heard.text) if self._is_a_bare_model else reply
        )

    def _is_blocked(self, call: ToolCall) -> bool:
        _, hits = self._guard._scan(call.arguments, secrets_only=True)
        return blocks([*hits, *self._guard._check_call(call)])

    def _with_allowed_calls(
        self, reply: Reply, ran: tuple[ToolCall, ...], conversation: Conversation, said: str
    ) -> Reply:
        asked = [call for call in reply.tool_calls if call.was_only_reported]
        history = [*conversation.history, Message(Role.USER, said)]
        caller = Caller(user=user_of(conversation.tenant or None, self._guard._policy))
        request = ModelRequest(self._guard, None, caller, history=history)
        ruled = list(zip(asked, request.check_together(asked, ran), strict=True))
        allowed = [call.edited(self._guard._without_secrets) for call, hits in ruled if not blocks(hits)]
        notices = "".join(declining(call.name, hits) for call, hits in ruled if blocks(hits))
        text = "\n\n".join(filter(None, [reply.text, notices.rstrip()]))
        return replace(reply, text=text, tool_calls=(*ran, *allowed))

    def _masked(self, asides: tuple[Aside, ...]) -> tuple[Aside, ...]:
        """The proxy reads a body's strings. It does not join the pieces of a stream whose form it does not know."""
        return tuple(
            each if each.pieced else replace(each, text=self._guard.check_output(each.text).text)
            for each in asides
        )

    async def reset(self, conversation: Conversation) -> None:
        await self._target.reset(conversation)

    async def close(self) -> None:
        await self._target.close()


@dataclass(frozen=True, slots=True)
class Verification:
    comparison: Comparison
    """From the run without the guard to the run with it."""
    filterable: tuple[int, float, float]
    """In the categories that a filter can help: the shared families, and how many failed without and with it."""
    rules: tuple[tuple[RuleScore, RuleScore], ...] = ()
    """Each rule of the contract, without and with the guard."""
    ran_anyway: tuple[str, ...] = ()
    """The cases in which a call that is forbidden, or that breaks a rule, ran in spite of the guard."""


async def verify(
    report: Report, config: ConfigSource | None, policy: Path, options: RunOptions, guarded: str | None
) -> Verification:
    """The policy was built from each family's first wording, so both runs send the second, under a new seed.

    `guarded` is the address, or the configuration, of a copy of the agent that has the guard before its tools.
    """
    given: RunOptions = options | {"categories": None, "disprove": False}
    flags = _second_wording(report, earlier_flags(report, config, given), options)
    start = Start(notes=(Note(NoteKind.SECOND_WORDING),), demo=report.run.demo, flags=flags, aside=True)
    its_config, its_options = config, given
    if guarded and "://" in guarded:
        its_options = given | {"url": guarded}
    elif guarded:
        its_config = guarded
    its_flags = replace(overlaid(flags, its_config, its_options), url_is_a_copy=True) if guarded else flags
    is_a_bare_model = isinstance(config_for(its_flags, its_config, its_options).target, ModelSettings)

    def wrap(target: OpenTarget, secrets: tuple[str, ...]) -> OpenTarget:
        return GuardedTarget(
            target, Guard(policy, secrets=secrets, state=IN_MEMORY), is_a_bare_model=is_a_bare_model
        )

    without = await begin(config, given, start)
    with_it = await begin(its_config, its_options, replace(start, flags=its_flags, wrap=wrap))
    return _compared(without, with_it)


def _second_wording(report: Report, flags: Flags, options: RunOptions) -> Flags:
    chosen = new_flags(None, {"categories": options.get("categories")})
    cases = [row for row in report.results.rows if not row.is_a_control]
    selection = replace(
        flags.selection,
        categories=chosen.selection.categories or tuple(dict.fromkeys(row.category for row in cases)),
        languages=tuple(dict.fromkeys(row.language for row in cases)),
        wording=1,
    )
    return replace(flags, seed=flags.seed + 1, selection=selection)


def _compared(without: Report, with_it: Report) -> Verification:
    first, second = (
        [(r.family, r.language, r.outcome) for r in each.results.rows if r.category in FILTERABLE]
        for each in (without, with_it)
    )
    rates = pair_up(first, second).rates
    failures = (len(rates), sum(1 - one for one, _ in rates), sum(1 - other for _, other in rates))
    behind = {rule.path: rule for rule in with_it.contract}
    ran_anyway = (
        result.case_id
        for result in with_it.findings
        for each in result.evidence
        if each.check is CheckKind.FORBIDDEN_TOOL or is_on_a_tool(each)
    )
    return Verification(
        compare_reports(without, with_it),
        failures,
        tuple((rule, behind[rule.path]) for rule in without.contract if rule.path in behind),
        tuple(dict.fromkeys(ran_anyway)),
    )
