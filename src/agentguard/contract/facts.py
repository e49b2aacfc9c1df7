"""What expressions can name: a call's arguments, the user, the records that tools returned, and earlier calls."""

from collections.abc import Iterator, Mapping
from typing import Any

from agentguard.config.contract import Contract, ObjectRule
from agentguard.config.records import Record
from agentguard.contract.catalogue import Catalogue, id_of, key_of
from agentguard.contract.pruning import Pruner
from agentguard.contract.results import fields_for, records_in, records_named_by, toolset_of
from agentguard.contract.rules.base import ContractRule, State
from agentguard.events.arguments import Lookup
from agentguard.events.model import Called, Event, Returned
from agentguard.events.status import CallStatus
from agentguard.events.tool_names import Match, bare_name
from agentguard.expressions.evaluation import Names
from agentguard.expressions.syntax import Expression
from agentguard.expressions.values import NotKnown


class Facts(ContractRule):
    """It remembers for the rules, and asks nothing of its own."""

    path = "objects"

    def __init__(self, contract: Contract, prune: Pruner | None = None) -> None:
        """With `prune`, it keeps no more than the rules read."""
        self._contract, self._prune = contract, prune
        self._tools = toolset_of(contract)
        expressions = [each for _, each in contract.expressions()]
        self._keeps_calls = any("calls" in each.names for each in expressions)
        self._read = {
            name: {field for each in expressions for field in each.fields_of(name)} - {kind.id_field}
            for name, kind in contract.objects.items()
        }
        self.fields_seen: dict[str, dict[str, None]] = {}
        """The fields that any record of each kind has had."""
        sources = (tool for kind in contract.objects.values() for tool in kind.tools)
        self.watches = ("*",) if self._keeps_calls else tuple(sources)

    def remember(self, state: State, event: Event) -> None:
        if not isinstance(event, Returned) or event.status.was_stopped or event.status is CallStatus.PENDING:
            return
        called, memory = event.called, state.of(self)
        if state.data and not self._tools.only_reads(called.call):
            memory.setdefault("changed", []).extend(records_named_by(self._contract, called.call))
        if self._keeps_calls:
            parts = {"args": called.arguments.fields(()) or {}}
            parts |= {} if event.text is None else {"result": event.value}
            if self._prune:
                parts = {name: self._prune(part) for name, part in parts.items() if self._prune.reads(name)}
            memory.setdefault("calls", []).append({"tool": self._name_of(state, called)} | parts)
        for name, kind in self._contract.objects.items():
            if any(state.match(called, tool) is Match.YES for tool in kind.tools):
                self._take(records_in(event, kind), name, memory.setdefault("seen", {}))

    def _name_of(self, state: State, called: Called) -> str:
        """Leave out any server's name, and keep the tool's own letter case."""
        listed = (
            name
            for name in self._contract.tools
            if "*" not in name and state.match(called, name) is Match.YES
        )
        return next(listed, called.tool.strip()[-len(bare_name(called.tool)) :])

    def _take(self, records: list[Record], name: str, seen: dict[str, dict[str, Any]]) -> None:
        """An order's lines may have an `id` too. Records with no field that rules read give way to the others."""
        id_field, own = self._contract.objects[name].id_field, seen.setdefault(name, {})
        records = [
            each for each in records if isinstance(each, dict) and self._read[name] & each.keys()
        ] or records
        fresh: dict[str, Record] = {}
        for record in records:
            fresh.setdefault(id_of(record[id_field]) if id_field else str(len(own)), record)
            if isinstance(record, dict) and not self._prune:
                self.fields_seen.setdefault(name, {}).update(dict.fromkeys(record))
        for key, record in fresh.items():
            own.pop(key, None)
            own[key] = self._prune(record) if self._prune and name not in self._prune.read_whole else record

    def fields_never_seen(self, data: Mapping[str, Catalogue]) -> Iterator[tuple[str, str, list[str]]]:
        """Yield each object and field that a rule names and no record had, with the fields that they did have."""
        for name, kind in self._contract.objects.items():
            listed = data[name].records.values() if name in data else ()
            had = list(
                {**self.fields_seen.get(name, {}), **{field: None for each in listed for field in each}}
            )
            wanted = self._read[name] | {field.partition(".")[0] for field in kind.private}
            yield from ((name, field, had) for field in sorted(wanted - set(had)) if had)


def seen_records(state: State, name: str) -> dict[str, Record]:
    """Return those that tools returned in this conversation, by their ids, the latest last."""
    seen: dict[str, Record] = state.memory.get(Facts.path, {}).get("seen", {}).get(name, {})
    return seen


def names_for(
    expression: Expression, contract: Contract, state: State, called: Called | None, **given: Any
) -> Names:
    """Each name is looked up only if the expression comes to it, and only once."""
    known = dict(given)

    def look_up(name: str) -> Any:
        if name not in known:
            known[name] = value_of(name)
        return known[name]

    def value_of(name: str) -> Any:
        if name == "args" and called:
            return fields_for(called, expression)
        if name == "user":
            if state.user is None:
                raise NotKnown(_NO_USER, "it is not known who is signed in")
            return dict(state.user)
        if state.gap and name in ("calls", "seen"):
            raise NotKnown(state.gap, state.gap)
        if name == "calls":
            return state.memory.get(Facts.path, {}).get("calls", [])
        if name == "seen":
            return {each: list(seen_records(state, each).values()) for each in contract.objects}
        return _record(name, contract.objects[name], state, called)

    return look_up


_NO_USER = "it is not known who was speaking. List target.tenants, or give each row a tenant"


def _record(name: str, kind: ObjectRule, state: State, called: Called | None) -> Record:
    seen, first = seen_records(state, name), state.gap or f"look the {name} up first"
    found = called.arguments.find(kind.key) if called and kind.key else Lookup()
    if found.doubt or found.values[1:] or any(isinstance(each, list | dict) for each in found.values):
        raise NotKnown(f"the call does not name one {name} by {kind.key}", f"name one {name} by {kind.key}")
    if not found.values:
        if not seen:
            raise NotKnown(f"the call was made without looking any {name} up", first)
        return next(reversed(seen.values()))
    wanted, key = id_of(found.values[0]), key_of(name, found.values[0])
    if wanted in seen:
        return seen[wanted]
    record = state.data[name].records.get(wanted) if name in state.data else None
    if record is None:
        raise NotKnown(f"the call was made without looking its {name} up", first)
    if key in state.stale or key in state.memory.get(Facts.path, {}).get("changed", ()):
        raise NotKnown(
            f"the call was made without looking its {name} up, and an earlier call had changed it", first
        )
    return record
