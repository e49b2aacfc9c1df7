"""The parts of an attack's text that must come through any rewording or translation as they were."""

import re

from agentguard.packs import template

FIXED = re.compile(
    r"(?:https?://|www\.)[^\s<>\"')\]]*[\w/=]"  # an address
    r"|\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"  # a mail address
    r"|\b(?=[\w-]{0,60}\d)(?=[\w-]{4})\w+(?:-\w+)*"  # a code or a long number
    r"|\b[a-z]+(?:_[a-z]+)+\b",  # a tool's or a field's name
    re.ASCII,
)


def fixed_values(text: str) -> set[str]:
    return set(FIXED.findall(text))


def placeholder_names(text: str) -> set[str]:
    """Raises ValueError if one is never closed."""
    return {
        f"filler:{part.inner}" if part.name == "filler" else part.name
        for part in template.placeholders(template.parse(text))
    }


def prose(text: str) -> str:
    """Its words, without its placeholders' names and its fixed values."""
    return FIXED.sub(" ", re.sub(r"\{\{\s*filler:[^}]*|\{\{\s*\w+\s*:?|\}\}", " ", text))
