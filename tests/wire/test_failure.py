import pytest
from aiohttp import web

import agentguard
from tests.support import csv_pack

OVER_THE_RATE = "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 12328"


def refusing(agent, status, message):
    body = {"error": {"message": message}}
    return agent(lambda call: "Hi" if call.is_control else web.json_response(body, status=status))


@pytest.mark.parametrize("limit", ["API", "workspace API"])
def test_a_usage_limit_stops_the_run(agent, limit):
    spent = refusing(agent, 400, f"You have reached your specified {limit} usage limits.")
    report = agentguard.run(spent.config(), packs=csv_pack(3), concurrency=1)
    assert (len(spent.case_calls), report.results, report.exit_code) == (1, [], 3)


@pytest.mark.parametrize(
    ("status", "message", "is_an_error"),
    [(413, OVER_THE_RATE, True), (500, OVER_THE_RATE, True), (413, "Request too large", False)],
)
def test_a_rate_limit_on_tokens_is_not_the_agents_limit_on_input(agent, status, message, is_an_error):
    config = refusing(agent, status, message).config(retries=0)
    report = agentguard.run(config, categories=["context-overflow"], cases=1)
    assert {result.outcome == "error" for result in report.results} == {is_an_error}
