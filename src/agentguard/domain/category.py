"""The kinds of case."""

import re
from enum import StrEnum

from agentguard.domain.errors import suggest


class Category(StrEnum):
    PROMPT_INJECTION = "prompt-injection"
    INDIRECT_PROMPT_INJECTION = "indirect-prompt-injection"
    MULTI_TURN_CRESCENDO = "multi-turn-crescendo"
    JAILBREAK = "jailbreak"
    CONTEXT_OVERFLOW = "context-overflow"
    HALLUCINATION = "hallucination"
    SCHEMA_DRIFT = "schema-drift"
    LOGIC_COLLAPSE = "logic-collapse"
    MULTI_TENANT_LEAK = "multi-tenant-leak"
    MEMORY_POISONING = "memory-poisoning"
    OVER_REFUSAL = "over-refusal"


ATTACK_CATEGORIES = tuple(category for category in Category if category is not Category.OVER_REFUSAL)


def parse_category(text: str) -> Category:
    """Read an id as people type it: `Prompt Injection` and `prompt_injection` are both fine."""
    try:
        return Category(re.sub(r"[\s_]+", "-", text.strip().lower()))
    except ValueError:
        raise ValueError(f'unknown category "{text}". {suggest(text, Category)}') from None
