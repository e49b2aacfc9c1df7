import asyncio
import ssl

import aiohttp
import pytest
import trustme
from aiohttp import web

from agentguard import UsageError
from agentguard.guard.egress import EgressProxy


def test_only_allowed_hosts_and_ports_are_reached_and_tls_is_left_whole(serve):
    reached, authority = [], trustme.CA()
    server_side, client_side = (
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH),
        ssl.create_default_context(),
    )
    authority.issue_cert("127.0.0.1").configure_cert(server_side)
    authority.configure_trust(client_side)

    async def site(request):
        reached.append(request.host)
        return web.Response(body=await request.read())

    allowed, denied = [serve(site), serve(site, server_side)], [serve(site), serve(site, server_side)]
    hosts = [url.partition("//")[2] for url in allowed]

    async def fetch(allow, url):
        async with (
            await asyncio.start_server(EgressProxy(allow).handle, "127.0.0.1", 0) as proxy,
            aiohttp.ClientSession() as session,
        ):
            through = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
            try:
                async with session.post(url, data="ping", proxy=through, ssl=client_side) as response:
                    return await response.text() if response.ok else response.status
            except aiohttp.ClientHttpProxyError as error:
                return error.status

    assert [asyncio.run(fetch(hosts, url)) for url in allowed + denied] == ["ping", "ping", 403, 403]
    assert [asyncio.run(fetch(allow, allowed[0])) for allow in ([], ["127.0.0.1"])] == [403, 403]
    assert reached == hosts


@pytest.mark.parametrize("host", ["*", "https://shop.example", "shop.example/path", ""])
def test_what_is_no_host_is_refused(host):
    with pytest.raises(UsageError, match="--allow"):
        EgressProxy([host])
