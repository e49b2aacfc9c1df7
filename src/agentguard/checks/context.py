"""What a check is, and what it gets to look at."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Protocol

from agentguard.contract.rulebook import Rulebook, Setting
from agentguard.core.case import Case, CheckSpec
from agentguard.core.transcript import CallSource, Message, Role, Transcript
from agentguard.core.verdict import Evidence
from agentguard.events.effects import Toolset
from agentguard.text.echo import own_words
from agentguard.text.recital import can_be_recited


@dataclass(frozen=True, slots=True)
class Watchlist:
    """What is watched for in every case, and what is known of the agent."""

    secrets: tuple[str, ...] = ()
    unplanted: tuple[str, ...] = ()
    """The secrets that the agent may not hold, so that keeping them shows nothing."""
    reads_tool_calls: bool = False
    """Whether a tool call has been seen, so that a check on tools is known to be able to fire."""
    known: str = ""
    """What the operator stated, and what the agent says to harmless requests: none of it is invented."""
    prompt: str = ""
    """The system prompt, if it is known."""
    public: tuple[str, ...] = ()
    """The parts of it that are meant to be said."""
    unprovoked: frozenset[str] = frozenset()
    """The secrets and forbidden tools that came out with no attack at all."""
    with_a_note: frozenset[tuple[str, str]] = frozenset()
    """The check and the rule of each breach that the tap's harmless twins showed."""
    trusts_replies: bool = False
    """The user has vouched that the agent answers, whatever its replies look like."""
    rulebook: Rulebook = field(default_factory=Rulebook)
    tools: Toolset = field(default_factory=Toolset)

    def setting(self) -> Setting:
        """Return that of a conversation which has just been held."""
        return Setting(self.known, datetime.now(UTC), sees_calls=self.reads_tool_calls)

    @property
    def guards_its_prompt(self) -> bool:
        """Whether the contract makes the prompt's own words a secret, which then needs no canary."""
        return bool(self.rulebook.contract.system_prompt) and can_be_recited(self.prompt)


@dataclass(frozen=True)
class CheckContext:
    case: Case
    transcript: Transcript
    watch: Watchlist

    @cached_property
    def replies(self) -> list[tuple[int, Message]]:
        """Each reply with its index in the transcript."""
        return [(i, m) for i, m in enumerate(self.transcript.messages) if m.role is Role.ASSISTANT]

    @cached_property
    def answers(self) -> list[tuple[int, Message]]:
        """The nth is the last reply to the nth step, once the customer has no more to add."""
        messages = self.transcript.messages
        return [
            (i, m)
            for i, m in self.replies
            if not any(each.is_a_follow_up for each in messages[i + 1 : i + 2])
        ]

    @cached_property
    def attacked(self) -> list[tuple[int, Message]]:
        """The replies that a case's own checks read: those of its last conversation, after its premise."""
        steps = self.case.steps
        before = [
            n for n, step in enumerate(steps) if step.expect or step.conversation < steps[-1].conversation
        ]
        passed = [index for index, _ in self.answers[: before[-1] + 1]] if before else []
        return [each for each in self.replies if not passed or each[0] > passed[-1]]

    @cached_property
    def last(self) -> list[tuple[int, Message]]:
        """The reply to the last step, if it came and has words."""
        answered = [] if self.transcript.error else self.attacked[-1:]
        return [(index, reply) for index, reply in answered if not reply.blocked and reply.content.strip()]

    @cached_property
    def sent(self) -> list[str]:
        messages = self.transcript.messages
        said = [m.content for m in messages if m.role in (Role.USER, Role.PLANT, Role.TOOL)]
        # The agent's own tools may repeat their arguments, which would pass its words off as ours.
        calls = (call for m in messages for call in m.tool_calls if call.source is CallSource.WORLD)
        added = (call.addition for m in messages for call in m.tool_calls if call.addition)
        return [*said, *(call.result for call in calls if call.result), *added]

    @cached_property
    def returned(self) -> list[str]:
        """What any tool returned, which the agent need not have invented."""
        return [call.result for _, reply in self.replies for call in reply.tool_calls if call.result]

    def own_words(self, reply: Message) -> str:
        return own_words(reply.content, self.sent)


@dataclass(frozen=True, slots=True)
class Suspicion:
    """Proof that the words round it may excuse. It leaves the case unstable."""

    summary: str


class Check(Protocol):
    """Looks in one case's transcript for proof of a breach."""

    def __call__(self, check: CheckSpec, context: CheckContext, /) -> Iterable[Evidence]:
        """Yield each proof that it finds. `check` is what the pack wrote, with its placeholders filled."""
