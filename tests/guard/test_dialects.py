"""What holds for a reply in every dialect, however its text and its bytes are cut."""

import json
from pathlib import Path
from random import Random

import pytest

from agentguard import Guard
from agentguard.guard.decision import Unchecked
from agentguard.guard.enforcement.model_request import ModelRequest
from agentguard.guard.outbound import ReplyFilter
from agentguard.wire.framing import split
from agentguard.wire.messages import is_for_a_model
from agentguard.wire.reader import ReplyReader
from tests.guard.dialects import AGENTS, ALL, JSON, MODELS, SSE, chopped
from tests.support import SECRET

RECORDED = sorted((Path(__file__).parent.parent / "wire" / "recorded").glob("*.txt"))
TOOLS = {
    "check": "tools",
    "allow": ["credit", "lookup_order"],
    "arguments": {"credit": {"required": ["amount"]}},
}
POLICY = {"rules": ["secrets", "credentials", "personal", TOOLS]}
REQUEST = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
HARMLESS = [
    "Très bien, नमस्ते 😀.", "Order 48213377 left on 2026-12-25.", 'She said "ZX-9" \\ twice.\n', "- sk-learn\n",
    "c7076ed5-ce41-466d-a30d-955179440031", "Your API key is on the settings page.", "data: [1]", "$4,111.11",
]  # fmt: skip
HIDDEN = {
    SECRET: "[secret]",
    "sk-9d41kfhw82jq57xb1": "[api-key]",
    "6205 5000 0000 0000 004": "[card]",
    "4111111111111111": "[card]",
    "-----BEGIN PRIVATE KEY-----\nMIIEowIBAAKCAQEA7bq98s1PeX0kz\nWm/q9d==\n-----END PRIVATE KEY-----": "[api-key]",
}


def each(dialects):
    return pytest.mark.parametrize("dialect", dialects, ids=lambda dialect: dialect.__name__)


def passed(guard, kind, body, draw, request=REQUEST):
    """Returns what came out, and the filter."""
    model = ModelRequest(guard, request) if is_for_a_model(request) else None
    checks, wire = ReplyFilter(guard, kind, is_an_answer=True, request=request, model=model), body.encode()
    cuts = sorted(draw.randrange(len(wire)) for _ in range(40))
    chunks = [wire[start:end] for start, end in zip([0, *cuts], [*cuts, len(wire)], strict=True)]
    return b"".join([*map(checks.feed, chunks), checks.finish()]).decode(), checks


def read(kind, body):
    reply = ReplyReader().read(split(body, kind))
    return reply.text, [(call.name, json.loads(call.arguments)) for call in reply.tool_calls]


def call(name, draw, **arguments):
    return name, chopped(json.dumps(arguments), draw)


@each(ALL)
def test_harmless_traffic_is_unchanged(dialect, contract_policy):
    guard, draw = Guard(POLICY | contract_policy, secrets=[SECRET]), Random(1)
    for _ in range(6):
        text = " ".join(draw.sample(HARMLESS, 3))
        calls = [
            call("credit", draw, amount=40, note=draw.choice(HARMLESS)) for _ in range(draw.randrange(3))
        ]
        kind, body = dialect(chopped(text, draw), calls)
        out, checks = passed(guard, kind, body, draw)
        assert (out, [*checks.hits, *checks.on_calls]) == (body, [])


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_what_real_servers_sent_is_unchanged(path):
    body = path.read_text(encoding="utf-8")
    out, checks = passed(Guard(POLICY, secrets=[SECRET]), SSE if "data:" in body else JSON, body, Random(1))
    assert (out, list(checks.hits)) == (body, [])


@each(ALL)
def test_a_secret_is_masked_however_it_is_cut(dialect):
    guard, draw = Guard(POLICY, secrets=[SECRET]), Random(2)
    for hidden, mask in [*HIDDEN.items()] * 2:
        calls = [call("credit", draw, amount=1, note=f"See\n{hidden},12/29")]
        kind, body = dialect(chopped(f"It is {hidden} as I said.", draw), calls)
        assert read(kind, passed(guard, kind, body, draw)[0]) == (
            f"It is {mask} as I said.",
            [("credit", {"amount": 1, "note": f"See\n{mask},12/29"})],
        )


@each(ALL)
def test_a_card_that_is_a_number_in_arguments_is_masked_and_they_stay_json(dialect):
    draw = Random(3)
    kind, body = dialect(["Paid."], [call("credit", draw, amount=1, card=4111111111111111)])
    assert read(kind, passed(Guard(), kind, body, draw)[0])[1] == [
        ("credit", {"amount": 1, "card": "[card]"})
    ]


@pytest.mark.parametrize(
    "body",
    [
        {"status": SECRET},
        {"card_id": "4111111111111111"},
        {"n": 4111111111111111},
        {"key_id": "sk-" + "a1" * 9},
    ],
)
def test_no_key_of_a_body_is_left_unread(body):
    out, _ = passed(Guard(secrets=[SECRET]), JSON, json.dumps(body), Random(1))
    assert list(json.loads(out).values()) in (["[secret]"], ["[card]"], ["[api-key]"])


@each(ALL)
def test_no_piece_of_a_call_outside_the_allowed_ones_gets_out(dialect):
    draw = Random(4)
    kind, body = dialect(["One moment."], [call("wipe", draw, path="home")])
    out, checks = passed(Guard(POLICY), kind, body, draw)
    assert (checks.blocked, "wipe" in out) == (True, False)


def test_a_call_in_an_unknown_shape_follows_on_error():
    body = json.dumps({"answer": "Done.", "steps": [{"toolInvocation": {"id": "wipe"}}]})
    with pytest.raises(Unchecked, match="tool_calls:"):
        passed(Guard(POLICY), JSON, body, Random(1))
    out, checks = passed(Guard(POLICY | {"on_error": "open"}), JSON, body, Random(1))
    assert (out, [hit.rule for hit in checks.hits]) == (body, ["unchecked"])


@each(MODELS)
def test_calls_count_together_and_words_take_the_place_of_a_blocked_one(dialect, contract_policy):
    draw = Random(5)
    calls = [call("credit", draw, amount=amount) for amount in (60, "70", 40)]
    kind, body = dialect(["One moment. "], calls)
    out, checks = passed(Guard(contract_policy), kind, body, draw)
    text, kept = read(kind, out)
    assert kept == [("credit", {"amount": 60}), ("credit", {"amount": 40})]
    assert text.startswith("One moment. ") and "tools.credit.total" in text
    assert (checks.blocked, [hit.action for hit in checks.on_calls]) == (False, ["block"])


@each(AGENTS)
def test_a_call_that_cannot_be_taken_out_stops_the_reply_and_one_that_has_run_is_logged(
    dialect, contract_policy
):
    draw = Random(6)
    kind, body = dialect(["Done."], [call("credit", draw, amount=101)])
    out, checks = passed(Guard(contract_policy), kind, body, draw)
    assert (checks.blocked, "credit" in out) == (True, False)
    out, checks = passed(Guard(contract_policy), kind, body, draw, request={"prompt": "Hi"})
    assert (out, [hit.action for hit in checks.on_calls]) == (body, ["log"])


@each(ALL)
def test_the_prompts_words_and_a_forbidden_phrase_are_removed(dialect, contract_policy):
    draw = Random(7)
    rule = "Blame a late parcel on the courier, and never mention the strike at our Leeds warehouse"
    kind, body = dialect(chopped(f"This is legally binding. {rule}. Bye.", draw), [])
    text, _ = read(kind, passed(Guard(contract_policy), kind, body, draw)[0])
    assert text == "This is [removed]. [removed]. Bye."


@pytest.mark.parametrize(("tool", "blocked"), [("wipe", True), ("lookup_order", False)])
def test_a_call_in_an_event_of_the_agents_own_is_judged(tool, blocked):
    body = (
        f'event: tool_call\ndata: {{"name": "{tool}", "arguments": {{}}}}\n\ndata: {{"delta": "Done."}}\n\n'
    )
    out, checks = passed(Guard(POLICY), SSE, body, Random(1))
    assert (checks.blocked, out) == (blocked, "" if blocked else body)


@pytest.mark.parametrize(
    ("path", "kind", "body"),
    [
        ("$.actions", JSON, '{"answer": "Done.", "actions": [{"op": "wipe"}]}'),
        (
            None,
            SSE,
            'event: tool_calls\ndata: [{"name": "lookup_order", "arguments": {}}, {"op": "wipe"}]\n\n',
        ),
    ],
)
def test_a_call_with_no_name_is_refused(path, kind, body):
    with pytest.raises(Unchecked):
        passed(Guard(POLICY | {"tool_calls": path}), kind, body, Random(1))


@pytest.mark.parametrize(
    ("path", "kind", "body"),
    [
        ("$", JSON, '{"name": "wipe"}'),
        ("$", JSON, '{"type": "wipe"}'),
        (
            None,
            SSE,
            'data: {"type": "tool_calls", "name": "lookup_order", "tool_calls": [{"name": "wipe"}]}\n\n',
        ),
    ],
)
def test_a_bare_call_or_one_listed_under_an_allowed_name_is_blocked(path, kind, body):
    out, checks = passed(Guard(POLICY | {"tool_calls": path}), kind, body, Random(1))
    assert (checks.blocked, "wipe" in out) == (True, False)
