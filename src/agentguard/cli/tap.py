"""The command `tap`, and the options that it shares with `init --tap`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from agentguard.core.errors import UsageError

if TYPE_CHECKING:
    from agentguard.config.tap import TapSettings

Upstream = Annotated[
    str | None, Option(metavar="URL", help="The model's real address. [default: the configuration's]")
]
Listen = Annotated[
    int | None,
    Option("--port", metavar="PORT", help="The tap's port. [default: the configuration's, or 8801]"),
]


def tap_settings(config: Path, upstream: str | None, port: int | None) -> "TapSettings":
    from agentguard.config.credentials import display_url
    from agentguard.config.loader import expanded
    from agentguard.config.tap import TapSettings
    from agentguard.config.validation import validate
    from agentguard.config.yamlfile import Document
    from agentguard.text.json_text import object_at

    if upstream and display_url(upstream).rstrip("/") != upstream.rstrip("/"):
        raise UsageError("--upstream takes no key and no query. The agent's own key passes through the tap.")
    stated = object_at(expanded(config, "config", calls=())[0].data, "target") if config.exists() else {}
    given = {name: value for name, value in (("upstream", upstream), ("listen", port)) if value is not None}
    settings = object_at(stated, "tap") | given
    if "upstream" not in settings:
        raise UsageError("Give the model's real address, as in --upstream https://api.openai.com.")
    return validate(TapSettings, Document("the tap", settings))


def tap(
    config: Annotated[Path, Option(metavar="FILE", help="The configuration.")] = Path("agentguard.yaml"),
    upstream: Upstream = None,
    port: Listen = None,
) -> None:
    """Relay the agent's requests to its model between runs, so that it need not be restarted."""
    import asyncio

    from agentguard.tap.listening import relay_between_runs
    from agentguard.wire.server import stop_signal

    settings = tap_settings(config, upstream, port)

    async def relay() -> None:
        await relay_between_runs(settings, stop_signal())

    asyncio.run(relay())
