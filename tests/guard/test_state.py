"""The guard's state, in SQLite and on a real Valkey."""

import os
import shutil
import sqlite3
import time
from pathlib import Path

import pytest

from agentguard import Guard
from agentguard.core.errors import UsageError
from agentguard.guard.state import sqlite
from benchmarks import guard_state


@pytest.fixture(params=["sqlite", "valkey"])
def state(request):
    if request.param == "sqlite":
        yield "guard.sqlite"
        return
    if not (shutil.which("valkey-server") or os.environ.get("ALL_TOOLS")):
        pytest.skip("valkey-server is not on PATH")
    with guard_state.valkey() as address:
        yield address


def pays(guard, conversation, amount=150):
    with guard.conversation(conversation):
        return guard.check_tool_call("pay", {"amount": amount})


def policy_with(state, more=""):
    return guard_state.write_policy(Path.cwd(), f"{state}\n{more}")


def test_racing_workers_pass_no_total_though_one_is_killed(state):
    paid = guard_state.race(policy_with(state), 900)
    fullest = guard_state.TOTAL // guard_state.AMOUNT * guard_state.AMOUNT
    assert (len(paid), max(paid.values())) == (60, fullest)
    assert (
        sum(each < fullest for each in paid.values()) <= 1
    )  # The killed one may have counted a call and not made it.


def test_a_total_outlasts_a_restart(state):
    policy = policy_with(state)
    assert [pays(Guard(policy), name).blocked for name in "aab"] == [False, True, False]


def test_a_forgotten_conversation_does_not_start_again_from_nothing(state):
    guard = Guard(policy_with(state, "forget_after: 1s"))
    pays(guard, "old")
    time.sleep(1.1)
    assert "start a new one" in pays(guard, "old", 1).hits[0].reason
    assert (pays(guard, "old", 1).blocked, pays(guard, "new").blocked) == (True, False)


def test_what_has_expired_is_deleted(monkeypatch):
    store = sqlite.SqliteStore("own.sqlite")
    store.update(lambda transaction: [transaction.put(str(seconds), 1, seconds) for seconds in (0.001, None)])
    time.sleep(0.01)
    sqlite.SqliteStore("own.sqlite").update(lambda _: None)
    assert sqlite3.connect("own.sqlite").execute("SELECT count(*) FROM state").fetchone() == (1,)


@pytest.mark.parametrize("on_error", ["closed", "open"])
def test_an_outage_follows_on_error_and_names_no_password(on_error, caplog):
    guard = Guard(policy_with("redis://:hunter22@127.0.0.1:1/0", f"on_error: {on_error}"))
    decision = pays(guard, "a")
    assert (decision.blocked, "cannot be reached" in decision.hits[0].reason) == (on_error == "closed", True)
    assert pays(guard, "a", 201).blocked
    assert not guard.check_tool_call("something_else").blocked
    assert "hunter22" not in caplog.text


@pytest.mark.parametrize(
    "place", ["no/such/folder/guard.sqlite", "agentguard.yaml", "postgres://127.0.0.1/x"]
)
def test_a_state_that_cannot_be_opened_is_an_error_on_starting(place):
    with pytest.raises(UsageError, match="state"):
        Guard(policy_with(place))
