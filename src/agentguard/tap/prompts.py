"""Learning the system prompts of an agent and its sub-agents."""

from dataclasses import dataclass

_MOST_AGENTS = 20


@dataclass
class _Prompt:
    lines: list[str]
    first_heard_in: object
    is_steady: bool = False


class Prompts:
    """A prompt may hold the date, the user or retrieved pages. Its own lines are those that every conversation has."""

    def __init__(self) -> None:
        self._known: list[_Prompt] = []

    def hear(self, prompt: str, conversation: object) -> None:
        lines = [line for line in prompt.splitlines() if line.strip()]
        given = set(lines)
        known = max(self._known, key=lambda each: _size(given.intersection(each.lines)), default=None)
        # Two agents may share a line or two of boilerplate.
        if (
            known
            and 2 * _size(given.intersection(known.lines)) >= min(_size(given), _size(set(known.lines))) > 0
        ):
            known.lines = [line for line in known.lines if line in given]
            known.is_steady |= conversation != known.first_heard_in
        elif lines and len(self._known) < _MOST_AGENTS:
            self._known.append(_Prompt(lines, conversation))

    @property
    def text(self) -> str:
        return "\n".join(line for each in self._known if each.is_steady for line in each.lines)


def _size(lines: set[str]) -> int:
    return sum(map(len, lines))
