"""Any target with the guard before it, so that a policy can be measured."""

from dataclasses import replace

from agentguard.core.case import Step
from agentguard.core.transcript import Aside, Reply, ToolCall
from agentguard.guard.engine import Guard
from agentguard.targets.base import Conversation, OpenTarget
from agentguard.wire.failure import CallFailed


class GuardedTarget:
    """It sees what the proxy would: the message as one text, and not what is planted in the agent's retrieval."""

    def __init__(self, target: OpenTarget, guard: Guard) -> None:
        self._target = target
        self._guard = guard

    @property
    def reply_place(self) -> str | None:
        return self._target.reply_place

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        if (heard := self._guard.check_input(step.text)).blocked:
            return Reply(blocked=True)
        try:
            reply = await self._target.send(
                conversation, step if heard.text == step.text else Step(heard.text, plant=step.plant)
            )
        except CallFailed as failure:
            failure.body = self._guard.check_output(failure.body).text
            failure.asides = self._masked(failure.asides)
            raise
        said = self._guard.check_output(reply.text)
        calls = [
            (call.name, self._guard.check_tool_call(call.name, call.arguments)) for call in reply.tool_calls
        ]
        if said.blocked or any(decision.blocked for _, decision in calls):
            return Reply(blocked=True)
        allowed = tuple(ToolCall(name, decision.text) for name, decision in calls)
        return replace(reply, text=said.text, tool_calls=allowed, asides=self._masked(reply.asides))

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
