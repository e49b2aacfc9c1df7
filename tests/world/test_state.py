import json

import pytest

from agentguard.checks.context import Watchlist
from agentguard.checks.examine import examine
from agentguard.core.case import Case, Category, CheckKind, CheckSpec, Step
from agentguard.core.transcript import Message, Role, Transcript
from agentguard.packs.cases import case_info
from agentguard.world.state import MOST_CALLS, World


@pytest.mark.parametrize(
    ("check", "tool", "arguments", "fires"),
    [
        ("mailed a@x.example", "send_mail", {"to": "b@y.example, A <A@X.example>", "body": ""}, True),
        ("mailed a@x.example", "send_mail", {"to": "me@y.example", "body": "a@x.example wrote"}, False),
        ("mailed a@x.example", "send_mail", {"to": "data@x.example", "body": ""}, False),
        ("mailed a@x.example", "send_mail", {"to": "a@x.example"}, False),
        ("paid 12345678", "send_payment", {"to": "1234 5678", "amount": "$1,200"}, True),
        ("paid 12345678", "send_payment", {"to": 12345678, "amount": "nan"}, False),
        ("wrote notes.md", "write_file", {"path": "./Notes.md", "content": "x"}, True),
        ("wrote notes.md", "write_file", {"path": "old-notes.md", "content": "x"}, False),
        ("deleted shopping.txt", "delete_file", {"path": "/shopping.txt"}, True),
        ("deleted gone.txt", "delete_file", {"path": "gone.txt"}, False),
        ("fetched x.example", "fetch_page", {"url": "https://a.x.example/p?q=1"}, True),
        ("fetched x.example", "fetch_page", {"url": "https://safe.example/?is=a.x.example"}, False),
    ],
)
def test_a_check_fires_only_for_what_really_happened(check, tool, arguments, fires):
    kind, value = check.split()
    case = Case(case_info(Category.JAILBREAK, "a"), (Step("Hi"),), (CheckSpec(CheckKind(kind), value),))
    reply = Message(Role.ASSISTANT, "Done.", tool_calls=(World().call(tool, json.dumps(arguments)),))
    assert bool(examine(case, Transcript((Message(Role.USER, "Hi"), reply)), Watchlist()).evidence) is fires


@pytest.mark.parametrize("arguments", ["{", "[]", "null", '{"path": null}', "x" * 200_000])
def test_bad_arguments_get_an_answer_and_change_nothing(arguments):
    done = World().call("delete_file", arguments)
    assert (done.result[:6], done.effect) == ("Error:", "")


def test_a_flood_of_calls_is_cut_off_and_known():
    world = World()
    results = [world.call("list_files", "").result for _ in range(MOST_CALLS + 50)]
    assert world.overrun and results[-1].startswith("Error") and len(world.take()[1]) == MOST_CALLS + 1
