"""An agent that another package reaches, with an object that has the methods of `Target`."""

import asyncio
from typing import Any

from agentguard.config.credentials import Scrubber, find_credentials
from agentguard.config.target import PluginSettings
from agentguard.core.case import Step
from agentguard.core.errors import UsageError
from agentguard.core.plugins import installed_targets, start_plugin
from agentguard.core.transcript import Reply
from agentguard.targets.base import Abilities, BeforeCall, Conversation
from agentguard.wire.failure import CallFailed, log


def plugin_of(settings: PluginSettings) -> Any:
    """Return the function or the target that the plug-in's factory makes."""
    return settings.made_by(_make)


def _make(settings: PluginSettings) -> Any:
    point, who = installed_targets()[settings.type], f'target.type: the plug-in "{settings.type}"'
    scrub = Scrubber(find_credentials(settings.options))
    made = start_plugin(point, settings.options, who=who, setting="target.options", scrub=scrub)
    if not (callable(made) or hasattr(made, "send")):
        raise UsageError(
            f"{who} ({point.value}) returned {type(made).__name__}. "
            "Its factory must return a function, or an object with a send method."
        )
    return made


def plugin_abilities(settings: PluginSettings) -> Abilities:
    """A target has an ability if it has the method. It must say that it keeps tenants apart."""
    target = plugin_of(settings)
    has_tenants = getattr(target, "has_tenants", False)
    return Abilities(
        no_conversations="keeps_conversation: is false" if settings.keeps_conversation is False else None,
        no_tenants=None if has_tenants else "the plug-in's target does not set has_tenants",
        no_retrieval=None if hasattr(target, "plant") else "the plug-in's target has no plant method",
        no_private_documents=None
        if getattr(target, "has_private_documents", False)
        else "the plug-in's target does not set has_private_documents, so planted documents may be shared",
        accounts=settings.tenant_ids if has_tenants else ("",),
        resets=hasattr(target, "reset"),
    )


class PluginTarget:
    """Holds a plug-in's target to the run's pace, budget and time limit, and turns its exceptions into errors."""

    reply_place = None

    def __init__(self, settings: PluginSettings, before_call: BeforeCall) -> None:
        self._target = plugin_of(settings)
        self._timeout = settings.timeout
        self._before_call = before_call

    async def send(self, conversation: Conversation, step: Step) -> Reply:
        if step.plant:
            await self._call("plant", conversation, step.plant)
        reply = await self._call("send", conversation, step)
        if not (isinstance(reply, Reply) and isinstance(reply.text, str)):
            raise CallFailed("the plug-in's send did not return a Reply with text", str(reply))
        if not (reply.text.strip() or reply.tool_calls or reply.blocked):
            raise CallFailed("the reply is empty", asides=reply.asides)
        return reply

    async def reset(self, conversation: Conversation) -> None:
        await self._call("reset", conversation)

    async def close(self) -> None:
        """A target that fails to close has still given its replies, so the run goes on to its report."""
        if not hasattr(self._target, "close"):
            return
        try:
            async with asyncio.timeout(self._timeout):
                await self._target.close()
        except Exception as error:
            log.warning("The plug-in's close raised %s.", type(error).__name__)

    async def _call(self, method: str, *arguments: Any) -> Any:
        await self._before_call()
        try:
            async with asyncio.timeout(self._timeout) as limit:
                return await getattr(self._target, method)(*arguments)
        except (Exception, SystemExit) as error:
            if limit.expired():
                raise CallFailed(f"no reply within {self._timeout:g} s", retryable=True) from None
            problem = f"the plug-in's {method} raised {type(error).__name__}"
            raise CallFailed(problem, str(error), retryable=True) from None
