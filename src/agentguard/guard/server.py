"""Running the two proxies."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from pathlib import Path

from agentguard.core.errors import UsageError
from agentguard.guard.egress import EgressProxy
from agentguard.guard.enforcement.reach import limits_of
from agentguard.guard.engine import Guard
from agentguard.guard.gateway import Gateway
from agentguard.guard.proxy import ReverseProxy
from agentguard.wire.server import address, binding, serving, stop_signal

log = logging.getLogger("agentguard")

_GRACE = 30


async def serve_guard(
    proxy: ReverseProxy, host: str, port: int, policy: Path | None, load: Callable[[], Guard]
) -> None:
    """Serve until it is told to stop. `load` is called again whenever the policy's file changes."""
    stop, seen, retired = stop_signal(), _stamp(policy), list[Gateway]()
    async with serving(proxy.app(), host, port, grace=_GRACE) as url:
        log.warning(
            "The guard is at %s, and fails %s.", url, "open" if proxy.gateway.fails_open else "closed"
        )
        _tell_its_limits(proxy.gateway.guard)
        while not stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.5)
            # An empty file is most likely one that is half written.
            stamp = _stamp(policy)
            if stamp != seen and stamp[1]:
                seen, old = stamp, proxy.gateway
                try:
                    proxy.gateway = Gateway(await asyncio.to_thread(load), old.audit, old.metrics)
                except UsageError as error:
                    log.warning("The earlier policy stays in force. %s", error)
                    old.metrics.count("reloads", result="refused")
                else:
                    log.warning("The policy was reloaded.")
                    _tell_its_limits(proxy.gateway.guard)
                    old.metrics.count("reloads", result="ok")
                    retired += [old] if old.panels else []
    for gateway in retired:
        await gateway.close()


def _tell_its_limits(guard: Guard) -> None:
    policy = guard._policy
    knows_the_user = bool(policy.settings.user_header)
    for limit in limits_of(policy.terms.contract, is_in_the_process=False, knows_the_user=knows_the_user):
        log.warning("%s", limit)


def _stamp(path: Path | None) -> tuple[int, int]:
    with contextlib.suppress(OSError):
        if path:
            return path.stat().st_mtime_ns, path.stat().st_size
    return 0, 0


async def serve_egress(proxy: EgressProxy, host: str, port: int) -> None:
    stop = stop_signal()
    with binding(host, port):
        server = await asyncio.start_server(proxy.handle, host, port)
    log.warning(
        "Give the agent HTTP_PROXY and HTTPS_PROXY of %s", address(host, server.sockets[0].getsockname()[1])
    )
    await stop.wait()
    server.close()
