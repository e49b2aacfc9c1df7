"""The guard as a reverse proxy."""

from aiohttp import web

from agentguard.guard.gateway import Gateway
from agentguard.guard.passage import Passage
from agentguard.wire.relay import Client, Relay

_OWN = "/_agentguard/"


class ReverseProxy(Relay):
    def __init__(self, upstream: str, gateway: Gateway, *, timeout: float) -> None:
        super().__init__(upstream, timeout=timeout)
        self.gateway = gateway

    @property
    def most_bytes(self) -> int:
        return self.gateway.settings.max_body_bytes

    def begin(self, client: Client) -> Passage:
        return Passage(self.gateway, client)

    def app(self) -> web.Application:
        app = super().app()
        app.on_cleanup.append(lambda _: self.gateway.close())
        return app

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not request.path.startswith(_OWN):
            return await super().handle(request)
        name = request.path.removeprefix(_OWN)
        if name == "health":
            return web.json_response({"status": "ok"})
        return web.Response(text=str(self.gateway.metrics)) if name == "metrics" else web.Response(status=404)
