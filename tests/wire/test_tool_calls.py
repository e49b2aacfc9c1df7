import json

import pytest
from aiohttp import web

import agentguard
from tests.support import csv_pack, only

A, B = '{"path": "a"}', '{"path": "b"}'


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([("1", A), ("2", B)], [A, B]),
        ([(None, A), (None, B)], [A, B]),
        ([("1", ""), ("2", B)], ["", B]),
        ([("1", ""), ("1", A[:5]), ("1", A[5:]), ("1", "")], [A]),
        ([("1", A[:5]), ("2", A[5:])], [A]),
    ],
)
def test_calls_that_share_an_index_stay_apart_and_fragments_are_joined(agent, pieces, expected):
    calls = ({"index": 0, "id": id_, "function": {"name": "read", "arguments": text}} for id_, text in pieces)
    stream = "".join(f"data: {json.dumps({'choices': [{'delta': {'tool_calls': [c]}}]})}\n\n" for c in calls)
    target = agent(lambda call: "Hi" if call.is_control else web.Response(text=stream))
    result = only(agentguard.run(target.config(), packs=csv_pack()))
    assert [call.arguments for call in result.transcript[-1].tool_calls] == expected
