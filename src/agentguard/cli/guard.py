"""`agentguard guard` and `agentguard proxy`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agentguard.cli import flags
from agentguard.domain.errors import UsageError


def guard(
    upstream: Annotated[str, Option(metavar="URL", help="The agent, or an OpenAI-compatible model.")],
    port: flags.Port = 8080,
    host: flags.Host = "127.0.0.1",
    policy: Annotated[
        Path | None, Option(metavar="FILE", help="Reloaded when it changes. [default: built in]")
    ] = None,
    secret: Annotated[list[str] | None, Option(metavar="TEXT", help="Mask this in replies. Repeats.")] = None,
    monitor: Annotated[bool, Option("--monitor", help="Every rule only logs.")] = False,
    audit: Annotated[
        Path | None, Option(metavar="FILE", help="Append each exchange, masked, as JSON Lines.")
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", min=0.001, help="For the upstream's next byte.")
    ] = 300,
) -> None:
    """Protect a live agent, as a reverse proxy."""
    import asyncio

    from agentguard.config.connection import checked_url
    from agentguard.guard.engine import Guard
    from agentguard.guard.gateway import Gateway
    from agentguard.guard.proxy import ReverseProxy
    from agentguard.guard.records import AuditLog
    from agentguard.guard.serving import serve_guard

    def load() -> Guard:
        return Guard(policy, secrets=secret or (), monitor=monitor)

    try:
        upstream = checked_url(upstream)
    except ValueError as problem:
        raise UsageError(f"--upstream {problem}") from None
    gateway = Gateway(load(), AuditLog(audit) if audit else None)
    asyncio.run(serve_guard(ReverseProxy(upstream, gateway, timeout=timeout), host, port, policy, load))


def proxy(
    allow: Annotated[
        list[str] | None, Option(metavar="HOST", help="HOST, *.HOST or HOST:PORT. Repeats.")
    ] = None,
    more: Annotated[list[str] | None, Argument(metavar="[HOST]...", help="More hosts to allow.")] = None,
    port: flags.Port = 8081,
    host: flags.Host = "127.0.0.1",
) -> None:
    """A forward proxy for the agent's own outgoing calls. It denies all but the hosts allowed."""
    import asyncio

    from agentguard.guard.egress import EgressProxy
    from agentguard.guard.serving import serve_egress

    asyncio.run(serve_egress(EgressProxy([*(allow or ()), *(more or ())]), host, port))
