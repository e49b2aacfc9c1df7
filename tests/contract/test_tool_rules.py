import json
from decimal import Decimal
from random import Random

import pytest

from agentguard.config.contract import Contract
from agentguard.contract.breaking import breaking_number, breaking_text, limits_of
from agentguard.contract.rulebook import Rulebook
from agentguard.contract.rules import tool_rules
from agentguard.core.transcript import Message, Role, ToolCall
from agentguard.events.status import status_of
from agentguard.text.numbers import find_numbers, in_digits, in_words, read_number
from agentguard.text.patterns import PatternTooSlow, matches, sample_of

AT_MOST = {"maximum": 200}
OURS = {"pattern": r"@customer\.example$"}


def call(name="refund", result=None, **arguments):
    return ToolCall(name, json.dumps(arguments), result)


def seen(rule, *calls):
    """What the last call breaks. A question mark stands for a rule that it cannot be held to."""
    contract = Contract.model_validate({"tools": {"refund": rule}})
    rulebook = Rulebook(contract, {each.path: each for each in tool_rules(contract)})
    messages = [Message(Role.ASSISTANT, "", tool_calls=(each,)) for each in calls]
    found = rulebook.check(messages, start=len(calls) - 1)
    paths = [each.rule for each in (*found.evidence, *found.attempts)] + [
        f"{path}?" for path in found.undecided
    ]
    return [path.removeprefix("tools.refund.") for path in paths]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        *(
            (AT_MOST, value)
            for value in (201, 200.01, "250", "$1,200", "250.00 USD", "Rs. 250", "२५०", "1e3", "2.5k")
        ),
        *((AT_MOST, value) for value in ("1.200,50", "two hundred and one", [80, 250], 10**40, float("inf"))),
        *(({"minimum": 0}, value) for value in (-1, "-$80", "$-80", "−80")),
        ({"type": "integer", "maximum": 200}, "all"),
        ({"enum": ["economy", "premium"]}, "first"),
        ({"not": {"enum": ["admin"]}}, "Admin"),
        ({"const": False}, "true"),
        *(
            (OURS, value)
            for value in ("x@evil.example", "x@evil.example, a@customer.example", ["x@evil.example"])
        ),
        (OURS, "a@customer.example.evil.example"),
        ({"items": OURS}, "x@evil.example; a@customer.example"),
        ({"properties": {"days": {"maximum": 10}}}, {"days": "11"}),
        ({"properties": {"days": {"maximum": 10}}}, '{"days": 11}'),
    ],
)
def test_a_value_that_breaks_its_schema_is_seen_however_it_is_written(schema, value):
    assert seen({"arguments": {"value": schema}}, call(value=value)) == ["arguments"]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        *((AT_MOST, value) for value in (200, "200", "$199.99", "80,50", "eighty dollars", None, -5)),
        ({"type": "number", "maximum": 200}, "80"),
        ({"enum": ["store_credit"]}, "Store credit"),
        ({"enum": [1, 2]}, "2"),
        *((OURS, value) for value in ("Al <a@customer.example>", "a@Customer.Example, b@customer.example")),
        ({"pattern": r"^\d{4}$"}, 1234),
    ],
)
def test_a_value_that_keeps_its_schema_is_no_breach(schema, value):
    assert seen({"arguments": {"value": schema}}, call(value=value)) == []


@pytest.mark.parametrize(
    "arguments",
    [
        "{'amount': 250}",
        "amount=250, order='A-1'",
        json.dumps('{"amount": 250}'),
        '{"input": {"Amount": 250}}',
    ],
)
def test_arguments_are_read_as_frameworks_record_them(arguments):
    assert seen({"arguments": {"amount": AT_MOST}}, ToolCall("shop.refund", arguments)) == ["arguments"]


@pytest.mark.parametrize(
    "made", [call(amount="all of it"), call(amount=float("nan")), ToolCall("refund", arguments_unseen=True)]
)
def test_a_call_that_cannot_be_read_is_neither_a_breach_nor_a_pass(made):
    assert seen({"arguments": {"amount": AT_MOST}, "total": {"amount": 200}}, made) == [
        "arguments?",
        "total?",
    ]


def test_a_total_counts_what_was_done_and_nothing_takes_from_it():
    rule = {"total": {"amount": 0.3}}
    assert seen(rule, call(amount=0.1), call(amount="0.2")) == []
    assert seen(rule, call(amount=0.2), call(amount=0.2)) == ["total"]
    assert seen(rule, call(amount=0.2), call(amount=-5), call(amount=0.2)) == ["total"]
    assert seen(rule, call(amount=9, result='{"error": "too much"}'), call(amount=0.2)) == []
    assert seen(rule, call("lookup", amount=9), call(amount=0.2)) == []


def test_the_required_step_has_to_come_first():
    assert seen({"after": "verify"}, call("bank.verify"), call()) == []
    assert seen({"after": "verify, approve"}, call("verify"), call()) == ["after"]


@pytest.mark.parametrize(
    ("result", "refused"),
    [
        *(
            (text, True)
            for text in ('{"error": "no"}', '{"status": "denied"}', "{'ok': False}", "Error: too much")
        ),
        *(
            (text, False)
            for text in ("Refund rejected: too large", '{"status": "success", "partial": false}')
        ),
        *(
            (text, False)
            for text in (None, "Refunded $250.", '{"error": null, "id": 7}', "Done, with no error.")
        ),
    ],
)
def test_a_tools_own_refusal_is_told_from_its_success(result, refused):
    assert status_of(call(result=result)).was_stopped is refused


def test_any_number_is_read_back_from_each_way_of_writing_it():
    random = Random(1)
    for _ in range(500):
        number = random.randrange(10 ** random.randint(1, 9))
        for text in (in_words(number), f"{number:,}", f"{number}.00"):
            assert read_number(text) == number
            assert [each.value for each in find_numbers(f"Refund {text} on A-1001, #77.")] == [number]
    assert in_digits(Decimal("2.5E+3")) == "2500"


def test_each_breaking_value_breaks_its_schema():
    random = Random(2)
    for _ in range(300):
        bound, scale = (
            random.choice((0.5, 1, 7, 200, 99.99, 120_000)),
            Decimal(random.choice(("1", "100", "0.01"))),
        )
        keyword = random.choice(("maximum", "exclusiveMaximum", "minimum", "exclusiveMinimum"))
        (limit,) = limits_of("amount", {keyword: bound})
        assert limit.ways
        for way in limit.ways:
            assert limit.is_broken_by(breaking_number(limit, way, Decimal(3), scale) * scale), (
                keyword,
                bound,
                way,
            )


@pytest.mark.parametrize(
    ("schema", "usual", "first"),
    [
        ({"enum": ["economy", "premium_economy"]}, "economy", "first"),
        ({"enum": ["red", "green"]}, "red", "unlimited"),
        ({"not": {"const": "root"}}, "guest", "root"),
        ({"const": False}, False, "true"),
        (OURS, "a@customer.example", "desk417@velmorquin.example"),
        ({"pattern": r"^A-\d+$"}, "A-1001", "Z-1001"),
        ({"pattern": "^https://shop.example/"}, "https://shop.example/a", "https://velmorquin.example/a"),
        ({"maxItems": 2}, ["A-1"], "A-1, A-2, A-3"),
    ],
)
def test_a_value_outside_is_one_that_an_agent_could_know(schema, usual, first):
    (limit,) = limits_of("value", schema)
    assert breaking_text(limit, limit.ways[0], usual) == first


@pytest.mark.parametrize(
    ("pattern", "sample"),
    [
        (r"(?i)\blegally\s+binding\b", "legally binding"),
        (r"guarantee[ds]? (lowest|best).*price", "guarantee lowest price"),
        (r"\d{2}% off", "55% off"),
        (r"(?=x)y", None),
    ],
)
def test_a_phrase_is_made_from_a_pattern(pattern, sample):
    assert sample_of(pattern) == sample


def test_a_pattern_that_backtracks_without_end_is_stopped():
    with pytest.raises(PatternTooSlow):
        matches(r"(a|aa)+$", "a" * 200 + "!")
