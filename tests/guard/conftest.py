import pytest

from agentguard import Guard
from agentguard.guard.gateway import Gateway
from agentguard.guard.proxy import ReverseProxy
from agentguard.guard.records import AuditLog
from tests.support import SECRET


@pytest.fixture
def guarded(serve, tmp_path):
    """Starts the proxy before a handler or an address. Returns the proxy's address."""

    def start(upstream, policy=None, **options):
        gateway = Gateway(Guard(policy, secrets=[SECRET], **options), AuditLog(tmp_path / "audit.jsonl"))
        return serve(
            ReverseProxy(upstream if isinstance(upstream, str) else serve(upstream), gateway, timeout=5).app()
        )

    return start
