"""`init --from-tools` drafts a contract that loads, holds no limit, and costs the user none of their file."""

import json
import re
import socket
import threading
from pathlib import Path
from random import Random

import pytest
from aiohttp import web

from agentguard.api.init import write_starter
from agentguard.config.contract import ToolRule
from agentguard.config.loader import load_config
from agentguard.contract.tool_list import read_tool_list
from agentguard.core.errors import UsageError
from agentguard.events.tool_names import tool_matches
from tests.support import HOSTILE, write

FILE = Path("agentguard.yaml")
SCHEMA = {
    "type": "object",
    "properties": {
        "order_id": {"type": "integer"},
        "amount": {"type": "number"},
        "method": {"type": "string", "enum": ["card", "no"]},
    },
}
REFUND = {"name": "refund", "description": "Refund an order."}
MCP_TOOL = REFUND | {"inputSchema": SCHEMA}
CHAT_TOOL = {"type": "function", "function": REFUND | {"parameters": SCHEMA}}
ANSWER = json.dumps({"jsonrpc": "2.0", "id": 2, "result": {"tools": [MCP_TOOL]}})


def draft(tools, **options):
    text = tools if isinstance(tools, str) else json.dumps(tools)
    return write_starter(FILE, tools=write("tools.json", text), **options)


def rules():
    return load_config(FILE).settings.contract.tools


def edit(old, new):
    text = FILE.read_text("utf-8")
    assert old in text
    write(FILE, text.replace(old, new))


@pytest.mark.parametrize(
    "tools",
    [
        [CHAT_TOOL],
        CHAT_TOOL,
        {"model": "m", "messages": [{"role": "user", "name": "ann"}], "tools": [CHAT_TOOL]},
        {"functions": [CHAT_TOOL["function"]]},
        [{"type": "web_search"}, {"type": "function", **REFUND, "parameters": SCHEMA}],
        [{"type": "namespace", "name": "shop", "tools": [{"type": "function", **CHAT_TOOL["function"]}]}],
        [REFUND | {"input_schema": SCHEMA}],
        [{"functionDeclarations": [CHAT_TOOL["function"]]}],
        {"toolConfig": {"tools": [{"toolSpec": REFUND | {"inputSchema": {"json": SCHEMA}}}]}},
        ANSWER,
        f"\ufeffevent: message\r\ndata: {ANSWER}\r\n\r\n",
        f"{json.dumps(CHAT_TOOL)}\n\n{json.dumps(CHAT_TOOL)}\n",
    ],
)
def test_every_shape_gives_a_draft_with_no_rule_that_works_once_filled_in(tools):
    draft(tools)
    assert rules() == {"refund": ToolRule()}
    edit("# amount: {maximum: }", "amount: {maximum: 200}")
    edit("# method:", "method:")
    edit("# amount:\n", "amount: 300\n")
    assert rules()["refund"].arguments == {"amount": {"maximum": 200}, "method": {"enum": ["card", "no"]}}
    assert rules()["refund"].total == {"amount": 300}
    assert "# order_id:\n" not in FILE.read_text("utf-8")


def test_a_limit_that_is_uncommented_and_left_blank_is_named():
    draft([CHAT_TOOL])
    edit("# amount: {", "amount: {")
    with pytest.raises(UsageError, match=r"refund\.arguments\.amount: maximum is blank"):
        rules()


@pytest.mark.parametrize(
    ("only_reads", "names"),
    [
        (
            True,
            "get_order listFlights search-kb GET_REFUND_STATUS shop.lookup_order mcp__shop__read slack_get_user",
        ),
        (
            False,
            "refund getaway_booking check_in find_and_replace get_or_create_user mark_as_read save_search भेजें",
        ),
    ],
)
def test_a_name_tells_whether_a_tool_only_reads(only_reads, names):
    tools = read_tool_list([{"name": name} for name in names.split()]).tools
    assert [name for name, tool in tools.items() if tool.effect.only_reads == only_reads] == names.split()


def test_annotations_count_before_the_name():
    starter = draft(
        [
            {"name": "refund_policy", "annotations": {"readOnlyHint": True}},
            {"name": "get_voucher", "annotations": {"readOnlyHint": False}},
        ]
    )
    assert starter.learned == [
        "Tools that may change things: get_voucher.",
        "Tools that only read: refund_policy.",
    ]
    assert list(rules()) == ["get_voucher", "refund_policy"]


def test_hostile_text_stays_text(monkeypatch):
    monkeypatch.setenv("PLANTED", "read from the environment")
    pieces = [
        *"\n\r\t\x85\u2028\x1b\ufeff😀*?[]{}#&!|>'\"\\%@`,-~ न",
        ": ",
        "${PLANTED}",
        "$",
        "\ngate: {}\n",
        "a",
    ]
    random = Random(1)
    texts = ["<<", "*", "null", "007", "---", "a\n", HOSTILE[-100:]]
    texts += ["x".join(random.choices(pieces, k=4)) for _ in range(60)]
    texts = list(dict.fromkeys(texts))
    schemas = [{"properties": {text: {"enum": [text], "description": text}}} for text in texts]
    draft(
        [
            {"name": t, "description": t + HOSTILE, "parameters": s}
            for t, s in zip(texts, schemas, strict=True)
        ]
    )
    assert list(rules().values()) == [ToolRule()] * len(texts)
    for text, key in zip(texts, rules(), strict=True):
        assert tool_matches(text, [key]) and not tool_matches("refund", [key])
    write(FILE, re.sub(r"(?m)^( {8})# ", r"\1", FILE.read_text("utf-8")))
    assert [rule.arguments for rule in rules().values()] == [{text: {"enum": [text]}} for text in texts]


def test_odd_schemas_give_a_draft_that_loads():
    endless = {"properties": {f"p{n}": {"$ref": "#"} for n in range(300)}}
    odd = {
        "a": True,
        "b": {"type": 7, "maximum": "lots"},
        "c": {"$ref": "other.json#/x"},
        "d": {"pattern": "("},
    }
    odd |= {"e": {"enum": ["\ud800"], "description": "\ud800"}}
    schemas = [endless, {"properties": odd}, {"properties": []}, 5]
    starter = draft(
        [*({"name": f"t{n}", "parameters": each} for n, each in enumerate(schemas)), {"name": "x" * 200}]
    )
    assert list(rules()) == ["t0", "t1", "t2", "t3"]
    assert "Left out: 1 entry" in starter.learned[-1]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Only a comment",
        "target: {url: 'http://127.0.0.1:1/${PATH_NOT_SET:-x}'}  # कीमत 😀",
        "\ufeff---\r\nversion: 1\r\n...\r\n",
        "  version: 1\n",
        "contract:  # to come\ngate: {fail_on: proven}\n",
        "contract:\n    never_says: [x]\n# The end.\n",
        "contract:\n  tools:",
        "contract:\r\n    tools:  # कीमत 😀\r\n        # Ours.\r\n        pay: {total: {amount: 5}}\r\nversion: 1\r\n",
    ],
)
def test_a_file_that_exists_keeps_every_line(text):
    FILE.write_bytes(text.encode())
    FILE.chmod(0o600)
    before = load_config(FILE).settings
    assert draft([CHAT_TOOL]).headline == "Added 1 tool to the contract in agentguard.yaml."
    after, written = load_config(FILE).settings, FILE.read_bytes().decode()
    assert after.contract.tools == before.contract.tools | {"refund": ToolRule()}
    assert (after.target, after.gate) == (before.target, before.gate)
    lines = iter(written.splitlines())
    assert all(line in lines for line in text.splitlines())
    assert written.count("\r") == (written.count("\n") if "\r" in text else 0)
    assert FILE.stat().st_mode & 0o777 == 0o600
    assert draft([CHAT_TOOL]).headline == "agentguard.yaml is unchanged."
    assert FILE.read_bytes().decode() == written


@pytest.mark.parametrize("text", ['{"version": 1}', "contract: {tools: {pay: {}}}", "contract: [a]", "a: ["])
def test_a_file_that_cannot_take_the_lines_is_left_alone(text):
    write(FILE, text)
    with pytest.raises(UsageError, match=r"^agentguard\.yaml"):
        draft([CHAT_TOOL])
    assert FILE.read_text("utf-8") == text


def test_a_misspelt_tool_in_the_contract_is_named():
    write(FILE, "contract:\n  tools:\n    refnud: {total: {amount: 5}}\n")
    assert '"refnud", which is not in the list. Did you mean "refund"?' in draft([CHAT_TOOL]).learned[-1]


@pytest.mark.parametrize(
    ("tools", "words"),
    [
        ("\n[{'name': 'refund'}]", "tools.json:2: not valid JSON"),
        ({"name": "my-package", "type": "module"}, "no tool with a name"),
        ({"jsonrpc": "2.0", "error": {"code": -32600}}, "no tool with a name"),
        ("[" * 100_000, "nested too deeply"),
        ([{"name": f"t{n}"} for n in range(201)], "at most 200"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_is_refused_and_nothing_is_written(tools, words):
    with pytest.raises(UsageError, match=words):
        draft(tools)
    assert not FILE.exists()


@pytest.mark.parametrize("options", [{}, {"json_response": True, "stateless_http": True}])
def test_the_sdks_own_server_is_read(options):
    import uvicorn
    from mcp.server.mcpserver import MCPServer
    from mcp.types import ToolAnnotations
    from pydantic import BaseModel, Field

    class Payment(BaseModel):
        amount: float = Field(le=500)

    shop = MCPServer("shop", log_level="ERROR")

    @shop.tool(annotations=ToolAnnotations(read_only_hint=True))
    def policy() -> None: ...

    @shop.tool()
    def pay(payment: Payment | None = None) -> None: ...

    server = uvicorn.Server(uvicorn.Config(shop.streamable_http_app(**options), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            starter = write_starter(FILE, tools=f"http://127.0.0.1:{listener.getsockname()[1]}/mcp")
        finally:
            server.should_exit = True
            thread.join()
    assert starter.learned == ["Tools that may change things: pay.", "Tools that only read: policy."]
    edit("# payment.amount: {", "payment.amount: {")
    assert rules()["pay"].arguments == {"payment.amount": {"maximum": 500}}


def test_a_server_with_a_token_pages_and_no_handshake_is_read(serve):
    async def handle(request):
        if request.headers.get("Authorization") != "Bearer right-token":
            return web.Response(status=401, text=f"{request.headers.get('Authorization')} is wrong")
        params = (await request.json())["params"]
        if "_meta" not in params:
            return web.json_response({"jsonrpc": "2.0", "error": {"code": -32022}}, status=400)
        page = (
            {"tools": [{"name": "pay"}]} if "cursor" in params else {"tools": [MCP_TOOL], "nextCursor": "2"}
        )
        return web.json_response({"jsonrpc": "2.0", "result": page})

    url = serve(handle)
    with pytest.raises(UsageError, match=r"status 401.*--mcp-header.*\[credential\] is wrong"):
        write_starter(FILE, tools=url, mcp_headers=["Authorization: Bearer wrong-token"])
    write_starter(FILE, tools=url, mcp_headers=["Authorization: Bearer right-token"])
    assert list(rules()) == ["refund", "pay"]
    assert "right-token" not in FILE.read_text("utf-8")


def test_the_objects_and_rules_that_it_drafts_load_once_they_are_switched_on():
    draft([MCP_TOOL, {"name": "get_order", "inputSchema": {"properties": {"order_id": {"type": "string"}}}}])
    lines = r"(?m)^( *)# ( *(?:objects|order|key|from|confirm|says):)"
    write(FILE, re.sub(lines, r"\1\2", FILE.read_text("utf-8")))
    order = load_config(FILE).settings.contract.objects["order"]
    assert (order.key, order.tools) == ("order_id", ("get_order",))
    assert (rules()["refund"].confirm, rules()["refund"].says) == (True, ("refunded",))
