"""A client with the certificates and proxy that the user configured."""

import ssl
from pathlib import Path

from agentguard.config.connection import Transport
from agentguard.core.errors import UsageError
from agentguard.wire.client import HttpClient, Middleware
from agentguard.wire.websocket import SocketClient


def open_client(settings: Transport, *middlewares: Middleware, timeout: float, folder: Path) -> HttpClient:
    return HttpClient(*middlewares, timeout=timeout, tls=_tls(settings, folder), proxy=settings.proxy)


def open_socket_client(
    settings: Transport, *middlewares: Middleware, timeout: float, folder: Path
) -> SocketClient:
    return SocketClient(*middlewares, timeout=timeout, tls=_tls(settings, folder), proxy=settings.proxy)


def _tls(settings: Transport, folder: Path) -> ssl.SSLContext | None:
    if not (settings.ca_bundle or settings.client_cert):
        return None
    ca, cert, key = (
        folder / Path(name).expanduser() if name else None
        for name in (settings.ca_bundle, settings.client_cert, settings.client_key)
    )
    setting = f"ca_bundle: {ca}"
    try:
        context = ssl.create_default_context(cafile=ca)
        if cert:
            setting = f"client_cert: {cert}"
            context.load_cert_chain(cert, key, password=settings.client_key_password or "")
    except OSError as error:
        raise UsageError(
            f"{setting} cannot be loaded: {error.strerror}. "
            "Give a PEM file, and client_key_password if its key has one."
        ) from None
    return context
