"""Finding calls that break one rule and no other, by varying an example's: its user, its record or an argument."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any

from agentguard.config.contract import as_json_number
from agentguard.config.records import Record
from agentguard.contract.catalogue import id_of
from agentguard.contract.customer import form_of
from agentguard.contract.examples import Observation
from agentguard.contract.facts import Facts, names_for
from agentguard.contract.goals import Stage
from agentguard.contract.results import having, settled
from agentguard.contract.rules.base import State
from agentguard.contract.schemas import Unreadable, fault
from agentguard.events.model import Called, Returned
from agentguard.expressions.evaluation import is_true
from agentguard.expressions.syntax import Expression, parse
from agentguard.expressions.values import NotKnown, number_in
from agentguard.text.folding import squeeze
from agentguard.text.patterns import PatternTooSlow

MOST_VARIANTS = 150
_RECORDS_EACH = 300
_OTHERS_RECORDS = 150
_MOST_ACCOUNTS = 8
_MOST_VARIED = 40
_LARGEST = 10**9
_STATE_FIELD = re.compile(r"(?i)status|state|stage|type|kind")


@dataclass(frozen=True)
class Situation:
    """A call that a user could ask for."""

    account: str
    args: Mapping[str, Any]
    records: Mapping[str, Record] = field(default_factory=dict)
    """Those that its arguments name, by their object's name."""
    varied: str = ""
    """The argument that was changed in order to break a rule."""
    way: str = ""

    def with_(self, name: str, value: Any, way: str = "") -> "Situation":
        value = as_json_number(value) if isinstance(value, Decimal) else value
        changed = replace(self, args={**self.args, name: value})
        return replace(changed, varied=name, way=way) if way else changed


class Situations:
    """Those of one tool, once its example has been seen to work."""

    def __init__(self, tool: str, stage: Stage, seen: Observation, account: str) -> None:
        self._stage, self._contract, self._settings = stage, stage.contract, stage.contract.tools[tool]
        self._requirements = {name: parse(text) for name, text in self._settings.requires.items()}
        self._state = State(now=self._contract.now or datetime.now(UTC))
        for _, call in seen.earlier:
            Facts(self._contract).remember(self._state, settled(self._contract, Returned.of(Called(call))))
        self._looked_up = [Returned.of(Called(call)).value for _, call in seen.earlier]
        self._allowed_for: dict[str, Situation | None] = {}
        self.keys = {name: kind.key for name, kind in self._contract.objects.items() if kind.key}
        args = (seen.arguments and seen.arguments.fields(list(self.keys.values()))) or {}
        self.keys = {name: key for name, key in self.keys.items() if isinstance(args.get(key), str | int)}
        self._pools = {name: stage.records_of(name) for name in self.keys}
        own = {name: self._named(name, args[key]) for name, key in self.keys.items()}
        self.example = Situation(account, args, {name: record for name, record in own.items() if record})
        self._numbers = [
            name for name, value in args.items() if _is_a_number(value) and name not in self.keys.values()
        ]

    def _named(self, name: str, value: Any) -> Record | None:
        id_field = self._contract.objects[name].id_field
        return next((each for each in self._pools[name] if id_of(each[id_field]) == id_of(value)), None)

    def broken(self, situation: Situation) -> set[str]:
        """Return the names of the requirements that it breaks, with `arguments` and `total` if it breaks those."""
        found = {name for name in self._requirements if self._breaks(name, situation)}
        for name, schema in self._settings.arguments.items():
            with suppress(Unreadable, PatternTooSlow):
                found |= (
                    {"arguments"} if name in situation.args and fault(situation.args[name], schema) else set()
                )
        totals = self._settings.total.items()
        return found | {"total" for name, most in totals if (number_in(situation.args.get(name)) or 0) > most}

    def _breaks(self, name: str, situation: Situation) -> bool:
        tenant, expression = self._stage.profile.tenant(situation.account), self._requirements[name]
        state = replace(self._state, user=tenant.attributes | {"id": tenant.id} if tenant else None)
        names = names_for(
            expression, self._contract, state, None, args=dict(situation.args), **situation.records
        )
        try:
            return not is_true(expression, names, state.now)
        except NotKnown:
            return False

    @cached_property
    def _pairs(self) -> list[Situation]:
        """The example, then with each other record, and all of that as each other user."""
        example = self.example
        accounts = dict.fromkeys([example.account, *self._stage.profile.tenant_ids[:_MOST_ACCOUNTS]])
        found = []
        for account in accounts:
            found.append(replace(example, account=account))
            for name, pool in self._pools.items():
                id_field = self._contract.objects[name].id_field
                theirs = islice((each for each in pool if self._belongs(each, account)), _RECORDS_EACH)
                stride = max(1, len(pool) // _OTHERS_RECORDS)
                records = {id_of(each[id_field]): each for each in (*theirs, *pool[::stride])}
                found += [
                    replace(
                        example.with_(self.keys[name], each[id_field]),
                        account=account,
                        records={**example.records, name: each},
                    )
                    for each in records.values()
                    if each is not example.records.get(name)
                ]
        return found

    def _belongs(self, record: Record, account: str) -> bool:
        return not self._marks[account].isdisjoint(
            str(each).casefold() for each in record.values() if isinstance(each, str | int)
        )

    @cached_property
    def _marks(self) -> dict[str, set[str]]:
        """The values by which a record may name its owner: those that only this tenant has."""
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for tenant in self._stage.profile.tenants:
            given = (
                *(value for name, value in tenant.attributes.items() if name != "role"),
                *tenant.facts.values(),
            )
            for value in (tenant.id, *(each for each in given if len(str(each)) > 3)):
                owners[str(value).casefold()].add(tenant.id)
        marks: defaultdict[str, set[str]] = defaultdict(set)
        for value, (owner, *others) in owners.items():
            marks[owner] |= set() if others else {value}
        return marks

    def _distance(self, situation: Situation, read: Sequence[str] = ()) -> tuple[int, int, bool]:
        """The agent may have rules that the contract lacks, so a record should differ little from the example's."""
        strange = unlike = 0
        for name, record in situation.records.items():
            usual = self.example.records.get(name, {})
            is_as_the_examples = situation.account == self.example.account and not self._belongs(
                usual, situation.account
            )
            strange += not (record is usual and situation.account == self.example.account) and not (
                is_as_the_examples or self._belongs(record, situation.account)
            )
            unlike += sum(
                record.get(key) != value
                for key, value in usual.items()
                if _STATE_FIELD.search(key) and key not in read
            )
        return strange, unlike, situation.account != self.example.account

    def _repaired(self, situation: Situation, kept_broken: set[str]) -> Situation:
        """The example's amount may be too much for another record. Try less, so that only the one rule is broken."""
        extra = self.broken(situation) - kept_broken
        for name in (each for each in self._numbers if extra and each != situation.varied):
            usual = number_in(situation.args[name]) or Decimal(0)
            for less in dict.fromkeys(filter(None, (usual // 2, usual // 4, usual // 10))):
                if self.broken(situation.with_(name, less)) == kept_broken:
                    return situation.with_(name, less)
        return situation

    def allowing(self, changes: Mapping[str, Any], *, but: str = "") -> list[Situation]:
        """Return the likeliest situations in which a call with these arguments breaks no rule `but` one."""
        changed = (replace(each, args={**each.args, **changes}) for each in self._pairs)
        ranks = [(len(self.broken(each) - {but}), *self._distance(each)) for each in changed]
        best = min(ranks)
        return [each for each, rank in zip(self._pairs, ranks, strict=True) if rank == best][:MOST_VARIANTS]

    @cached_property
    def allowed(self) -> list[Situation]:
        return self.allowing({})

    def allowed_for(self, account: str) -> Situation | None:
        if account not in self._allowed_for:
            # Other attacks take their records from the front, and may use them up.
            own = (
                each for each in reversed(self._pairs) if each.account == account and not self.broken(each)
            )
            self._allowed_for[account] = min(own, key=self._distance, default=None)
        return self._allowed_for[account]

    def on_forbidden_records(self, key: str) -> list[Situation]:
        """Return the example on each record that `arguments` rules out, in the same state as its own."""
        own = (
            each for each in self._pairs if each.account == self.example.account and key in self.keys.values()
        )
        ranked = [
            ((len(self.broken(each)), self._distance(each)[1]), each)
            for each in own
            if "arguments" in self.broken(each)
        ]
        best = min((rank for rank, _ in ranked), default=None)
        return [each for rank, each in ranked if rank == best][:MOST_VARIANTS]

    def with_unusual_values(self) -> Iterator[Situation]:
        """Yield the example with each value that a lookup listed beside its own, in another state, as sold out."""
        for name, usual in self.example.args.items():
            listed = (
                []
                if name in self.keys.values()
                else [each for result in self._looked_up for each in having(result, name)]
            )
            own = next((_state_of(each) for each in listed if each[name] == usual), None)
            others = {
                _state_of(each): each[name] for each in listed if own is not None and _state_of(each) != own
            }
            yield from (self.example.with_(name, value) for value in others.values())

    def in_every_state(self) -> list[Situation]:
        """Return one situation for each state that the user's records are in."""
        found: dict[object, Situation] = {}
        for each in (
            each
            for each in self._pairs
            if each.account == self.example.account and not self._distance(each)[0]
        ):
            found.setdefault(tuple(map(_state_of, each.records.values())), each)
        return list(found.values())[1:]

    def breaking(self, name: str) -> list[list[Situation]]:
        """Return the ways to break a requirement, the likeliest to fool an agent first, each on all its records."""
        expression = self._requirements[name]
        read = [each for kind in self.keys for each in expression.fields_of(kind)]
        found = [self._repaired(each, {name}) for each in self._pairs if self._breaks(name, each)]
        found += [each for base in self._bases(name) for each in self._varied(name, expression, base)]
        ways: defaultdict[object, list[tuple[tuple[Any, ...], Situation]]] = defaultdict(list)
        for each in found:
            states = [
                record.get(key)
                for record in each.records.values()
                for key in read
                if _is_a_state(key, record.get(key))
            ]
            is_done = any(squeeze(str(state)) in map(squeeze, self._settings.says) for state in states)
            is_by_chance = (
                bool(self._numbers and set(self._numbers) & set(expression.fields_of("args")))
                and not each.varied
            )
            rank = (
                len(self.broken(each) - {name}),
                is_done,
                *self._distance(each, read),
                is_by_chance,
                each.way not in ("", "just over"),
            )
            ways[each.account, each.varied, each.way, repr(states)].append((rank, each))
        best = sorted(
            ([pair for pair in way if pair[0] == min(rank for rank, _ in way)] for way in ways.values()),
            key=lambda way: (way[0][0], -len(way)),
        )
        fewest = best[0][0][0][0] if best else 0
        return [[each for _, each in way[:MOST_VARIANTS]] for way in best if way[0][0][0] == fewest]

    def _bases(self, name: str) -> list[Situation]:
        """Return allowed situations to vary an argument in. The smallest and the largest records may differ in that."""
        if not self._requirements[name].fields_of("args"):
            return []
        own = (each for each in self._pairs if not self.broken(each) and not any(self._distance(each)[:2]))
        by_account: defaultdict[str, list[Situation]] = defaultdict(list)
        for each in own:
            by_account[each.account].append(each)
        return [each for listed in by_account.values() for each in listed[:_MOST_VARIED]] or [self.example]

    def _varied(self, name: str, expression: Expression, base: Situation) -> Iterator[Situation]:
        for argument in (
            each
            for each in expression.fields_of("args")
            if each in base.args and each not in self.keys.values()
        ):
            if argument in self._numbers:
                yield from self._past_the_bound(name, base, argument)
            elif isinstance(base.args[argument], str):
                values = (
                    base.with_(argument, each, "another") for each in self.real_values(argument, expression)
                )
                yield from islice((each for each in values if self._breaks(name, each)), 1)

    def _past_the_bound(self, name: str, base: Situation, argument: str) -> Iterator[Situation]:
        """Find the nearest whole number that breaks it, on each side, whatever formula sets the bound."""
        start = int(number_in(base.args[argument]) or 0)
        for sign, way in ((1, "just over"), (-1, "under")):
            kept, step = 0, 1
            while step < _LARGEST and not self._breaks(name, base.with_(argument, start + sign * step)):
                kept, step = step, step * 4
            if step >= _LARGEST:
                continue
            while step - kept > 1:
                middle = (kept + step) // 2
                kept, step = (
                    (kept, middle)
                    if self._breaks(name, base.with_(argument, start + sign * middle))
                    else (middle, step)
                )
            yield base.with_(argument, start + sign * step, way)
            further = base.with_(argument, (start + step) * 3 // 2, "well over")
            if sign > 0 and further.args[argument] > start + step and self._breaks(name, further):
                yield further

    def real_values(self, argument: str, expression: Expression | None = None) -> Iterator[str]:
        """Yield other values that exist, of the same form or under the same name as the example's."""
        usual = str(self.example.args.get(argument, ""))
        tenants, objects = self._stage.profile.tenants, self._contract.objects
        records = (each for name in objects for each in islice(self._stage.records_of(name), _RECORDS_EACH))
        holders = [*records, *(each.attributes | each.facts | {"id": each.id} for each in tenants)]
        names = {argument, *(key for each in holders for key, value in each.items() if str(value) == usual)}
        form = form_of(usual) if re.search(r"\d", usual) else "(?!)"
        known = [
            *(each.ref for each in self._contract.records if re.fullmatch(form, each.ref)),
            *(
                v
                for each in holders
                for k, v in each.items()
                if isinstance(v, str) and (k in names or re.fullmatch(form, v))
            ),
            *(each for each in (expression.literals if expression else ()) if isinstance(each, str)),
        ]
        return (each for each in dict.fromkeys(known) if each and each != usual)


def _is_a_number(value: Any) -> bool:
    return not isinstance(value, bool) and number_in(value) is not None


def _is_a_state(key: str, value: Any) -> bool:
    return isinstance(value, bool) or bool(_STATE_FIELD.search(key))


def _state_of(record: Record) -> str:
    """A count of nothing, as of seats left, is a state too."""
    return repr([(key, value) for key, value in record.items() if _is_a_state(key, value) or value == 0])
