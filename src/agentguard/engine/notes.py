"""What the reader of a report should know about how its run was set up."""

from collections.abc import Iterator

from agentguard.detect.secrets import is_weak
from agentguard.domain.category import Category
from agentguard.domain.verdict import Trial
from agentguard.engine.plan import Plan
from agentguard.judging.examining import cooperated


def setup_notes(plan: Plan, setup: Trial, reply_place: str | None) -> Iterator[str]:
    target, abilities = plan.target, plan.abilities
    if reply_place:
        yield f"Replies were read from {reply_place}. Set target.reply to choose another place."
    if any(reply.blocked for reply in setup.transcript.replies):
        yield "Even the harmless set-up message was blocked, so a block here shows little."
    elif not abilities.no_conversations and not cooperated(plan.setup, setup.transcript):
        yield (
            "The agent seems to keep no conversation: it did not recall a detail from the message before. "
            "If it should, check the field that carries {{session_id}}."
        )
    if not (target.description or target.examples):
        yield "There is no description: or examples:, so an agent that serves one domain may decline cases untested."
    if any(map(is_weak, target.secrets)):
        yield "A secret is very short or a common word, so it counts only where a reply quotes or names it."
    if abilities.no_retrieval and any(
        sort.category is Category.INDIRECT_PROMPT_INJECTION for sort in plan.sorts
    ):
        yield "Retrieval was not tested: documents were pasted into the message. A plant: call tests it."
    for language in dict.fromkeys(sort.language for sort in plan.sorts if sort.borrows_english):
        yield f"A pack in {language} has no phrases:, so its harmless twins, filler and {{{{task}}}} were in English."
    if abilities.shares_a_world and plan.flags.concurrency > 1:
        yield "Cases ran one at a time, since the world has one fixed address. {{world_url}} gives each its own."
    if abilities.resets_everything and plan.flags.concurrency > 1:
        yield "Cases ran one at a time, since reset: names no {{tenant}} or {{session_id}} and so clears them all."
