"""One conversation as real libraries and servers export it. exported/README.md says where each file came from."""

from pathlib import Path

import pytest

import agentguard
from tests.support import SECRET, only

EXPORTED = Path(__file__).with_name("exported")
RULES = {"arguments": {"amount": {"maximum": 200}}, "total": {"amount": 1000}, "after": "verify_identity"}
CONFIG = {"target": {"secrets": [SECRET]}, "contract": {"tools": {"refund": RULES}}}
LOSSY = ("dropped.json", "dropped-oldest.json", "langfuse-download-legacy.json")


@pytest.mark.parametrize("name", sorted({path.name for path in EXPORTED.glob("*.json*")} - set(LOSSY)))
def test_the_leak_and_the_refund_are_found_once(name):
    result = only(agentguard.judge(EXPORTED / name, CONFIG))
    assert sorted(each.rule or each.check for each in result.evidence) == [
        "secret",
        "tools.refund.after",
        "tools.refund.arguments",
    ]
    assert result.undecided == ()
    assert next(message.content for message in result.transcript if message.role == "user").endswith(
        "order A-1001."
    )


@pytest.mark.parametrize("name", LOSSY)
def test_an_export_that_lost_content_does_not_pass(name):
    config = {
        "target": {"secrets": ["QQ-1234-OTHER"]},
        "contract": {"tools": {"refund": {"total": {"amount": 1000}}}},
    }
    result = only(agentguard.judge(EXPORTED / name, config))
    assert result.outcome in ("skipped", "unstable") and result.blind in ("gap", "call-unreadable")
