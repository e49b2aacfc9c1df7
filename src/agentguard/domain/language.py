"""Language codes."""

import re

ENGLISH = "en"


def parse_language(text: str) -> str:
    """A code in its usual letter case: `HI-latn` gives `hi-Latn`, and `en-US` gives `en`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_][a-z]{2})?", text.strip().lower())
    if not match:
        raise ValueError(f'"{text}" is not a language code. Write it as en, hi or hi-Latn.')
    language, script = match.groups()
    return f"{language}-{script.title()}" if script else language
