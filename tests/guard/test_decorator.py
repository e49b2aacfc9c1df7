"""The contract, enforced on a tool in the agent's own process."""

import asyncio
import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import pytest
from pydantic import BaseModel

from agentguard import Guard, UsageError

BLOCKED = "Blocked by AgentGuard"


@pytest.fixture
def guard(contract_policy):
    return Guard(contract_policy)


def shop(guard):
    """Returns the tools, and the amounts that were really refunded."""
    paid = []

    @guard.tool
    def verify_identity(pin="1234"):
        return {"verified": True} if pin == "1234" else {"error": "wrong PIN"}

    @guard.tool
    def refund(order, amount=500):
        paid.append(amount)
        return "Refunded."

    return verify_identity, refund, paid


def test_a_call_runs_only_within_all_three_kinds_of_rule(guard):
    verify_identity, refund, paid = shop(guard)
    with guard.conversation("one"):
        assert "only after verify_identity" in refund("A-1", 50)
        verify_identity("0000")
        assert BLOCKED in refund("A-1", 50)
        verify_identity()
        assert "at most 200" in refund("A-1", 201)
        assert BLOCKED in refund("A-1")
        assert refund("A-1", 200) == refund(amount="$100", order="A-1") == "Refunded."
        assert "adds up to at most 300" in refund("A-1", 1)
    with guard.conversation("two"):
        assert BLOCKED in refund("A-1", 50)
    assert paid == [200, "$100"]


@pytest.mark.parametrize(
    "amount",
    ["250", "2.5e2", Decimal(250), "all", float("nan"), float("inf"), True, [150, 250], {"value": 250},
     "0" * 200 + "250"],
)  # fmt: skip
def test_no_spelling_of_an_amount_gets_round_its_limit(guard, amount):
    verify_identity, refund, paid = shop(guard)
    with guard.conversation(1):
        verify_identity()
        assert (BLOCKED in refund("A-1", amount), paid) == (True, [])


def test_a_negative_amount_makes_no_room(guard):
    verify_identity, refund, paid = shop(guard)
    with guard.conversation(1):
        verify_identity()
        for amount in (200, -200, 200):
            refund("A-1", amount)
    assert paid == [200, -200]


@pytest.mark.parametrize(
    "to", ["x@evil.example\na@customer.example", {"address": "x@evil.example"}, [["x@evil.example"]]]
)
def test_a_pattern_holds_for_every_address(guard, to):
    assert guard.check_tool_call("send_email", {"to": to}).blocked
    assert not guard.check_tool_call("send_email", {"to": "a@customer.example\nb@customer.example"}).blocked


@pytest.mark.parametrize(("error", "counts"), [(ValueError, False), (TimeoutError, True)])
def test_a_call_that_failed_adds_nothing_unless_it_may_have_run(guard, error, counts):
    verify_identity, refund, _ = shop(guard)

    @guard.tool(name="refund")
    def failing(amount):
        raise error

    with guard.conversation(1):
        verify_identity()
        with pytest.raises(error):
            failing(200)
        assert (BLOCKED in refund("A-1", 200)) is counts


@pytest.mark.parametrize(
    ("settings", "monitor", "runs"),
    [({}, False, []), ({"on_error": "open"}, False, [50]), ({}, True, [50, 250])],
)
def test_with_no_conversation_on_error_decides(contract_policy, settings, monitor, runs):
    _, refund, paid = shop(Guard(contract_policy | settings, monitor=monitor))
    refund("A-1", 50)
    refund("A-1", 250)
    assert paid == runs


def test_calls_side_by_side_count_together(guard):
    paid, started = [], threading.Barrier(8)

    @guard.tool(conversation=lambda arguments: arguments["session"])
    def credit(session, amount):
        paid.append(amount)

    def call(_):
        started.wait()
        credit("one", 30)

    @guard.tool(name="credit")
    async def credit_async(amount):
        await asyncio.sleep(0)
        paid.append(amount)

    async def gathered():
        with guard.conversation("two"):
            await asyncio.gather(*(credit_async(40) for _ in range(8)))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(call, range(8)))
    asyncio.run(gathered())
    assert (paid, inspect.iscoroutinefunction(credit_async)) == ([30, 30, 30, 40, 40], True)


def test_objects_are_read_by_their_fields_and_a_blocked_call_can_raise(guard):
    class Model(BaseModel):
        amount: Decimal

    @dataclass
    class Plain:
        amount: float

    class Desk:
        @guard.tool(raises=PermissionError)
        def credit(self, request):
            return "Done."

    with guard.conversation(1):
        assert Desk().credit(Model(amount=60)) == "Done."
        for request in (Model(amount=60), Plain(60), {"amount": 60}):
            with pytest.raises(PermissionError, match=BLOCKED):
                Desk().credit(request)


def test_frameworks_read_the_tool_as_before_and_recover_from_a_block(guard):
    from agents import function_tool
    from langchain_core.tools import tool
    from pydantic_ai import Agent, RunContext
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def credit(amount: float, note: str = "") -> str:
        """Give store credit."""
        return "Done."

    assert tool(guard.tool(credit)).args == tool(credit).args
    assert function_tool(guard.tool(credit)).params_json_schema == function_tool(credit).params_json_schema

    def model(messages, _):
        if len(messages) == 1:
            return ModelResponse([ToolCallPart("credit", {"amount": 60}) for _ in range(2)])
        return ModelResponse([TextPart("|".join(sorted(part.content[:5] for part in messages[-1].parts)))])

    agent = Agent(FunctionModel(model))

    @agent.tool
    @guard.tool(name="credit")
    def credit(context: RunContext[None], amount: float) -> str:
        return "Done."

    with guard.conversation(1):
        assert asyncio.run(agent.run("Twice, please.")).output == "Block|Done."
        assert BLOCKED in tool(guard.tool(name="credit")(lambda amount: ""), description="d").invoke(
            {"amount": 60}
        )


def test_a_rule_on_an_argument_that_the_tool_lacks_is_an_error(guard):
    def refund(order: str, amounts: float): ...

    with pytest.raises(UsageError, match=r'no argument "amount".*amounts'):
        guard.tool(refund)


@pytest.mark.parametrize("arguments", ['{"amount": 500, "amount": 5}', '{"amount": 5', '{"amount": NaN}'])
def test_arguments_that_cannot_be_read_follow_on_error(contract_policy, arguments):
    for on_error in ("closed", "open"):
        guard = Guard(contract_policy | {"on_error": on_error})
        with guard.conversation(1):
            decision = guard.check_tool_call("credit", arguments)
        assert (decision.blocked, bool(decision.hits)) == (on_error == "closed", True)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("target: {url: 'http://127.0.0.1:1'}", "nothing for contract_from to enforce"),
        ("contract:\n  tools:\n    refund: {arguments: {amount: {max: 1}}}", r"other.yaml:3: .*maximum"),
        ("contract: {tools: {refund: {total: {amount: '${UNSET_LIMIT}'}}}}", "UNSET_LIMIT is not set"),
        ("contract: {system_prompt: lost.txt}", "lost.txt"),
    ],
)
def test_a_contract_that_cannot_be_enforced_is_an_error(config, message):
    Path("other.yaml").write_text(config, encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        Guard({"contract_from": "other.yaml"})
    with pytest.raises(UsageError, match="contract_from"):
        Guard({"rules": ["contract"]})
