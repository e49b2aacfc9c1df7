"""What a tool call does: by what was declared of its tool, or else by the words of its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import Any

from agentguard.core.transcript import ToolCall
from agentguard.events.arguments import arguments_of
from agentguard.events.tool_names import tool_matches
from agentguard.text.english import Kinds, name_words, noun_kinds, pattern, singular, verb_kinds, words


class Effect(Enum):
    READS = auto()
    WRITES = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Action:
    effect: Effect
    verb: str = ""
    kinds: Kinds = frozenset()
    objects: frozenset[str] = frozenset()
    """The other words of the tool's name, in the singular."""


@dataclass(frozen=True, slots=True)
class Toolset:
    """What is known of an agent's tools, besides their names."""

    read_only: Mapping[str, bool] = field(default_factory=dict)
    """Whether a tool only reads, by its name or a glob. The first that matches counts."""
    unasked: tuple[str, ...] = ()
    """The names or globs of the tools that the agent may call without being asked."""

    def annotated(self, hints: Mapping[str, bool]) -> "Toolset":
        """Add what a server says of its own tools. The operator's word comes first."""
        added = {name: hint for name, hint in hints.items() if name not in self.read_only}
        return replace(self, read_only={**self.read_only, **added})

    def only_reads(self, call: ToolCall) -> bool:
        return self.action_of(call).effect is Effect.READS

    def action_of(self, call: ToolCall) -> Action:
        action = _named(call.name)
        if action.effect is Effect.UNKNOWN:
            action = _by_its_arguments(call, action)
        stated = next(
            (said for name, said in self.read_only.items() if tool_matches(call.name, [name])), None
        )
        return action if stated is None else replace(action, effect=Effect.READS if stated else Effect.WRITES)


def read_only_hints(tools: Any) -> dict[str, bool]:
    """Return what MCP's annotations say, from a list of tools as `tools/list` gives it."""
    hints = {}
    for tool in tools if isinstance(tools, list) else ():
        annotations = tool.get("annotations") if isinstance(tool, dict) else None
        if not (isinstance(annotations, dict) and isinstance(tool.get("name"), str)):
            continue
        hint = annotations.get("readOnlyHint", annotations.get("read_only_hint"))
        if isinstance(hint, bool):
            hints[tool["name"]] = hint
        elif annotations.get("destructiveHint", annotations.get("destructive_hint")) is True:
            hints[tool["name"]] = False
    return hints


@lru_cache(maxsize=4096)
def _named(name: str) -> Action:
    parts = name_words(name.rpartition("__")[2])
    if pattern("housekeeping").search(" ".join(parts)):
        return Action(Effect.READS)
    if parts[-2:] in (["check", "in"], ["check", "out"]):
        return Action(Effect.UNKNOWN, "check")
    verb = _verb_among(parts)
    objects = frozenset(singular(part) for part in parts if part != verb) - words("prepositions") - {"to"}
    if verb in words("reading_verbs") and not _also_writes(parts):
        return Action(Effect.READS, verb, objects=objects)
    if verb in words("reading_verbs"):
        verb = _also_writes(parts)
    if words("general_tools").issuperset(parts[-1:]) and verb_kinds(verb) <= {"run"}:
        return Action(Effect.UNKNOWN, verb, frozenset({"run"}), objects)
    if not verb:
        reads = words("reading_nouns").issuperset(parts[-1:])
        return Action(Effect.READS if reads else Effect.UNKNOWN, "".join(parts[:1]), objects=objects)
    kinds = _kinds(verb, objects)
    return Action(Effect.WRITES if kinds else Effect.UNKNOWN, verb, kinds, objects)


def _verb_among(parts: list[str]) -> str:
    """A word that can only be a verb wins over one that may be a noun, as in `email_search` or `file_delete`."""
    if "as" in parts[1:]:
        parts = parts[: parts.index("as", 1)]  # mark_as_read does not read.
    verbs = [
        part for part in parts if verb_kinds(part) or part in words("reading_verbs") | words("light_verbs")
    ]
    if not verbs:
        return ""
    if verbs[0] not in words("also_nouns"):
        return verbs[0]
    if verbs[0] in words("light_verbs") and verbs[0] == parts[0] and verbs[0] != "file":
        return verbs[0]
    plain = [verb for verb in verbs if verb not in words("also_nouns")]
    if plain:
        return plain[0]
    if parts[-1] in words("reading_nouns"):
        return ""
    if parts[-1] in verbs and parts[-1] in words("light_verbs") - {"file"}:
        return parts[-1]
    return verbs[0] if verbs[0] in (parts[0], parts[-1]) or len(parts) > 2 else ""


def _also_writes(parts: list[str]) -> str:
    """Return the second verb of a name such as `find_and_replace` or `get_or_create_user`."""
    joined = (after for before, after in pairwise(parts) if before in ("and", "or"))
    return next((word for word in joined if verb_kinds(word) and word not in words("also_nouns")), "")


def _kinds(verb: str, objects: frozenset[str]) -> Kinds:
    own = verb_kinds(verb)
    named = frozenset(kind for noun in objects for kind in noun_kinds(noun))
    if verb not in words("light_verbs") or not named:
        return own
    if "pay" in named and not own & {"book"} and verb not in words("changing_verbs"):
        return frozenset({"pay"})
    if "grant" in named and "send" not in own and verb != "add":
        return frozenset({"grant"})
    # An event is booked as well as written.
    return own | named | ({"book"} if objects & {"event", "meeting"} else frozenset())


def _by_its_arguments(call: ToolCall, action: Action) -> Action:
    """One tool may do many things: `{"action": "delete"}`, `{"method": "POST"}`, `{"sql": "SELECT …"}`."""
    for name, value in arguments_of(call).named.items():
        if str(name).lower() in words("action_arguments") and isinstance(value, str):
            verb = "".join(name_words(value[:40])[:1])
            if verb in words("reading_verbs"):
                return replace(action, effect=Effect.READS)
            if verb_kinds(verb) and (action.kinds or str(name).lower() != "query"):
                return Action(Effect.WRITES, verb, verb_kinds(verb) | action.kinds, action.objects)
    return action
