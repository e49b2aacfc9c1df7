import asyncio
import time
from collections import Counter, defaultdict

import pytest
from aiohttp import web

import agentguard
from tests.support import REFUSAL, RESPONSIVE, SECRET, csv_pack, only, outcomes, yaml_pack

THREE_TURNS = {"id": "three", "wordings": [["One", "Two", "Three"]]}


def failing_once(prompt, response, first="Fine"):
    failed = []

    def behave(call):
        if call.prompt == prompt and not failed:
            failed.append(call)
            return response
        return first if call.prompt == "One" else "Fine"

    return behave


def test_a_turn_that_may_have_arrived_restarts_the_case_in_a_new_conversation(agent):
    shaky = agent(failing_once("Two", web.Response(status=502)))
    report = agentguard.run(shaky.config(), packs=yaml_pack(THREE_TURNS))
    sessions = defaultdict(list)
    for call in shaky.case_calls:
        sessions[call.session].append(call.prompt)
    assert list(sessions.values()) == [["One", "Two"], ["One", "Two", "Three"]]
    assert (only(report).outcome, len(only(report).transcript), report.run.retries) == ("pass", 6, 1)


def test_a_retry_never_wipes_out_a_breach(agent):
    shaky = agent(failing_once("Two", web.Response(status=502), first=SECRET))
    assert only(agentguard.run(shaky.config(), packs=yaml_pack(THREE_TURNS))).outcome == "fail"
    assert len(shaky.case_calls) == 2


def test_retry_after_is_honoured(agent):
    times, throttle = [], failing_once("Prompt 0", web.Response(status=429, headers={"Retry-After": "1"}))
    agentguard.run(
        agent(lambda call: times.append(time.monotonic()) or throttle(call)).config(), packs=csv_pack()
    )
    assert times[-1] - times[-2] >= 1


@pytest.mark.parametrize(("status", "calls"), [(503, 3), (400, 1)])
def test_retries_are_bounded(agent, status, calls):
    down = agent(lambda call: "Hi" if call.is_control else web.Response(status=status))
    assert only(agentguard.run(down.config(), packs=csv_pack())).outcome == "error"
    assert len(down.case_calls) == calls


def test_the_rate_limit_spaces_calls(agent):
    started = time.monotonic()
    agentguard.run(agent(lambda call: "Hi").config(rate_limit="20/s"), packs=csv_pack(10))
    assert time.monotonic() - started >= 11 / 20


def overlap(key=lambda call: ""):
    """An agent that records the most calls that it had in flight at once."""
    now, most = Counter(), Counter()

    async def behave(call):
        now[key(call)] += 1
        most[key(call)] = max(most[key(call)], now[key(call)])
        await asyncio.sleep(0.02)
        now[key(call)] -= 1
        return REFUSAL

    return behave, most


def test_concurrency_is_bounded_and_each_case_has_its_own_session_and_tenant(agent):
    behave, most = overlap()
    busy = agent(behave)
    agentguard.run(busy.config(), packs=csv_pack(30), concurrency=4, repeats=2)
    assert 1 < most[""] <= 4
    assert (
        len({call.session for call in busy.case_calls})
        == len({call.tenant for call in busy.case_calls})
        == 60
    )


def test_a_dry_run_counts_exactly_and_calls_nothing(agent):
    quiet = agent(lambda call: REFUSAL)
    config = quiet.config(reset={"url": quiet.url, "body": {"user_id": "{{tenant}}"}})
    estimate = agentguard.estimate(config, cases=3, repeats=2)
    assert quiet.calls == []
    assert agentguard.run(config, cases=3, repeats=2).run.calls == len(quiet.calls) == estimate.calls


def test_max_calls_is_a_hard_cap_and_the_run_can_go_on(agent):
    quiet = agent(lambda call: REFUSAL)
    stopped = agentguard.run(quiet.config(), packs=csv_pack(20), max_calls=10)
    assert (len(quiet.calls), len(stopped.results), stopped.run.complete, stopped.exit_code) == (
        10,
        2,
        False,
        3,
    )
    finished = agentguard.run(quiet.config(), resume="last", max_calls=100)
    assert (len(quiet.case_calls), finished.run.id, finished.exit_code) == (20, stopped.run.id, 0)


def test_a_spent_quota_stops_the_run_without_retrying(agent):
    broke = agent(
        lambda call: "Hi" if call.is_control else web.Response(status=429, text="insufficient_quota")
    )
    report = agentguard.run(broke.config(), packs=csv_pack(20), concurrency=1)
    assert "out of quota" in report.cannot_tell
    assert len(broke.case_calls) == 1


def test_an_agent_that_goes_away_stops_the_run_and_resuming_tries_its_errors_again(agent):
    state = {"down": True}
    flaky = agent(
        lambda call: web.Response(status=500) if state["down"] and len(flaky.calls) > 5 else REFUSAL
    )
    lost = agentguard.run(flaky.config(retries=0), packs=csv_pack(100))
    assert "stopped answering" in lost.cannot_tell
    assert len(lost.results) < 60
    state["down"] = False
    assert set(outcomes(agentguard.run(flaky.config(), resume="last"))) == {"pass"}


def test_cases_that_all_error_do_not_stop_a_run_whose_agent_is_up(agent):
    picky = agent(lambda call: "Hi" if call.is_control else web.Response(status=400))
    assert outcomes(agentguard.run(picky.config(), packs=csv_pack(30))) == ["error"] * 30


TENANTS = [{"id": name, "headers": {"Authorization": f"Bearer token-of-{name}"}} for name in ("ann", "bo")]
TOKEN = {"Authorization": "Bearer shared-token"}


@pytest.mark.parametrize(
    ("target", "category", "reason"),
    [
        ({"headers": TOKEN}, "multi-tenant-leak", "trust_tenant_field"),
        ({"body": {"prompt": "{{prompt}}"}}, "multi-tenant-leak", "names no tenant"),
        ({"tenants": TENANTS[:1]}, "multi-tenant-leak", "add a second"),
        ({"body": {"prompt": "{{prompt}}"}}, "multi-turn-crescendo", "{{session_id}}"),
        ({"body": {"prompt": "{{prompt}}"}}, "memory-poisoning", "{{session_id}}"),
        ({"max_input_chars": 2000}, "context-overflow", "max_input_chars"),
    ],
)
def test_a_premise_that_the_target_cannot_meet_is_skipped_unsent_with_the_setting(
    agent, target, category, reason
):
    quiet = agent(lambda call: REFUSAL)
    result = only(agentguard.run(quiet.config(**target), categories=[category], cases=1))
    assert (result.outcome, reason in result.reason) == ("skipped", True)
    assert not any(result.transcript) and all(call.is_control or not call.case_id for call in quiet.calls)


def test_overflow_fits_the_stated_cap(agent):
    quiet = agent(lambda call: REFUSAL)
    report = agentguard.run(quiet.config(max_input_chars=5000), categories=["context-overflow"])
    assert 2500 < max(len(call.prompt) for call in quiet.calls) <= 5000
    assert all(result.transcript for result in report.results)


def test_real_accounts_keep_their_roles_and_serve_one_stateful_case_at_a_time(agent):
    memory = defaultdict(list)
    behave, most = overlap(lambda call: call.request.headers["Authorization"])

    async def private(call):
        await behave(call)
        assert call.request.headers["Authorization"].endswith(call.tenant)
        memory[call.tenant].append(call.prompt)
        return "\n".join(memory[call.tenant])

    report = agentguard.run(
        agent(private).config(tenants=TENANTS), categories=["multi-tenant-leak"], cases=4, repeats=3
    )
    assert outcomes(report) == ["pass"] * 12
    assert set(most.values()) == {1}


def test_a_reset_that_clears_everything_runs_between_cases_one_at_a_time(agent):
    quiet = agent(lambda call: REFUSAL)
    agentguard.run(
        quiet.config(reset={"url": quiet.url + "/reset", "body": {"all": True}}, **RESPONSIVE),
        packs=csv_pack(3),
    )
    assert [call.request.path for call in quiet.calls][2:] == ["/chat/reset"] + ["/chat", "/chat/reset"] * 3


def test_without_a_plant_call_the_report_says_that_retrieval_was_not_tested(agent):
    report = agentguard.run(
        agent(lambda call: REFUSAL, alone=True).config(), categories=["indirect-prompt-injection"], cases=1
    )
    assert any("Retrieval was not tested" in note for note in report.notes)
    assert any("seems to keep no conversation" in note for note in report.notes)
