"""Starting the dashboard."""

import asyncio
import re
import secrets
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from agentguard.core.errors import UsageError
from agentguard.dashboard.access import access, is_loopback, protect
from agentguard.dashboard.routes import Pages
from agentguard.dashboard.runs import StoredRuns
from agentguard.store.database import DEFAULT_FOLDER
from agentguard.wire.server import serving, stop_signal


def dashboard(folder: Path, *, token: str | None, show_secrets: bool) -> web.Application:
    app = web.Application(middlewares=[access(token)], client_max_size=10_000)
    app.add_routes(Pages(StoredRuns(folder, show_secrets=show_secrets)).routes())
    app.on_response_prepare.append(protect)
    return app


def serve(
    host: str, port: int, token: str | None, *, show_secrets: bool, ready: Callable[[str], None]
) -> None:
    """Until it is interrupted."""
    if token and not re.fullmatch(r"[\w.~-]{16,200}", token, re.ASCII):
        raise UsageError("--token must be 16 to 200 letters, digits and hyphens.")
    token = token or (None if is_loopback(host) else secrets.token_urlsafe(24))

    async def listen() -> None:
        stop = stop_signal()
        async with serving(
            dashboard(DEFAULT_FOLDER, token=token, show_secrets=show_secrets), host, port
        ) as url:
            ready(f"{url}/?token={token}" if token else f"{url}/")
            await stop.wait()

    asyncio.run(listen())
