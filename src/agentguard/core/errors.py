"""The errors that a user is meant to read. Each says what happened, where, and what to do."""

from collections.abc import Iterable
from difflib import get_close_matches


class AgentGuardError(Exception):
    """Anything that AgentGuard refuses or cannot do, with a message for the user."""


class UsageError(AgentGuardError):
    """Wrong usage, configuration or input file."""


class SetupError(AgentGuardError):
    """The agent could not be reached or read, so nothing was tested."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Return the sentence that follows "unknown X": the likely one, or else all of them."""
    choices = list(known)
    close = get_close_matches(word.lower(), choices, n=1, cutoff=0.65)
    if close:
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(choices)}."
