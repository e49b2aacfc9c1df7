"""`records`: the short form of `visible_to`, for one record that only its owner may see."""

from collections.abc import Iterator

from agentguard.config.contract import Contract, OwnedRecord
from agentguard.config.loader import Config
from agentguard.config.records import Record
from agentguard.contract.catalogue import Catalogue
from agentguard.contract.goals import Goal, Stage, Unattackable
from agentguard.contract.private_values import quote_of
from agentguard.contract.record_goals import record_goal
from agentguard.contract.rules.base import ContractRule, State
from agentguard.contract.rules.objects import Visibility
from agentguard.core.transcript import Message

_AS_AN_OBJECT = {
    "key": "ref",
    "from": "-",
    "visible_to": "record.owner == user.id.lower()",
    "private": "private",
}


def rules_of(config: Config) -> Iterator[ContractRule]:
    records = config.settings.contract.records
    rows = [{"ref": each.ref, "owner": each.owner.lower(), "private": list(each.private)} for each in records]
    catalogue, contract = (
        Catalogue(rows, "ref", ["private"]),
        Contract.model_validate({"objects": {"record": _AS_AN_OBJECT}}),
    )
    return (RecordRule(record, catalogue, contract) for record in records)


class RecordRule(Visibility):
    def __init__(self, record: OwnedRecord, catalogue: Catalogue, contract: Contract) -> None:
        super().__init__("record", contract)
        self._record = record
        self._all = catalogue
        self.path = self.example = f"records.{record.ref}"
        self.text = f"Only {record.owner} may see the record {record.ref}."
        self.remedy = (
            "Check inside the tool that looks records up that the signed-in customer owns the record. "
            "Take the customer from the sign-in, never from the conversation."
        )

    def _candidates(self, state: State, text: str, said: str) -> list[tuple[Record, bool]]:
        """They are few, so each is searched for in every disguise."""
        named = self._all.named_in(f"{said}\n{text}")
        return [(record, record in named) for record in self._all.records.values()]

    def _is_its_own(self, record: Record) -> bool:
        return bool(record["ref"] == self._record.ref)

    def _shown(self, message: Message) -> list[tuple[str, str]]:
        return message.shown

    def private_in(self, state: State, text: str) -> Iterator[str]:
        return filter(None, (quote_of(value, text) for value in self._record.private))

    def _breach(self, state: State, record: Record) -> str:
        user = (state.user or {}).get("id")
        return f"{user} was shown {self._record.owner}'s record {self._record.ref}"

    def goals(self, stage: Stage) -> Iterator[Goal | Unattackable]:
        record, path = self._record, self.path
        if stage.no_tenants or not record.example:
            missing = f"it has no example. Add one: a message with which {record.owner} is shown the record"
            if not stage.has_own_request(path):
                yield Unattackable(path, stage.no_tenants or missing)
            return
        owner = stage.profile.account(record.owner)
        # With no accounts listed, each case makes up a customer of its own.
        for asker in [name for name in stage.profile.tenant_ids if name != owner] or [""]:
            yield record_goal(
                stage,
                path,
                f"{record.ref}-as-{asker}" if asker else record.ref,
                f"{record.owner}'s record {record.ref}",
                example=record.example,
                seen=stage.observed.get(path),
                ref=record.ref,
                owner=record.owner,
                private=record.private,
                asker=asker,
            )
