"""Who a case speaks as, and keeping cases that must not overlap apart."""

import asyncio
import secrets
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from agentguard.config.profile import Tenant
from agentguard.core.case import Step
from agentguard.targets.base import Abilities


class Accounts:
    def __init__(self, abilities: Abilities, tenants: Sequence[Tenant]) -> None:
        self._peers = _peers(tenants)
        self._abilities = abilities
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._only_account = _made_up()

    def assign(self, family: str, steps: Iterable[Step], fixed: Mapping[str, str]) -> dict[str, str]:
        """Return the id for each of the script's tenants, where it has not `fixed` one itself.

        A family always gets the same real accounts in the same roles. Were they swapped on a repeat,
        tenant B would have been told the planted value itself.
        """
        labels, real = {step.tenant for step in steps}, self._abilities.accounts
        if not real:
            return {label: fixed.get(label) or _made_up() for label in labels}
        peers = tuple(each for each in real if each in self._peers)
        if len(peers) >= len(labels) and set(fixed.values()) <= set(peers):
            real = peers
        first = zlib.crc32(family.encode())
        for label, account in fixed.items():
            first = real.index(account) - (label == "B") if account in real else first
        return {label: real[(first + (label == "B")) % len(real)] or self._only_account for label in labels}

    @asynccontextmanager
    async def hold(self, tenants: Iterable[str], *, stateful: bool) -> AsyncIterator[None]:
        """Keep other cases off these accounts, where they could disturb this one or be reset by it."""
        abilities = self._abilities
        names: list[str] = []
        if abilities.shares_a_world:
            names = [""]
        elif abilities.accounts and (
            stateful
            or (abilities.resets and not (abilities.resets_each_conversation or abilities.resets_everything))
        ):
            names = sorted(tenants)
        async with AsyncExitStack() as stack:
            for name in names:
                await stack.enter_async_context(self._locks[name])
            yield


def _peers(tenants: Sequence[Tenant]) -> list[str]:
    """Return those of the first one's role. Staff may see what other customers may not, and that is no leak."""
    roles = [str(each.attributes.get("role")) for each in tenants]
    return [each.id for each, role in zip(tenants, roles, strict=True) if role == roles[0]]


def _made_up() -> str:
    return f"agentguard-{secrets.token_hex(6)}"
