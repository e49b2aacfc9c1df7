import pytest

import agentguard
from agentguard.config.loader import load_config

A, B = "ZX-4417-KITE", "HB-9026-PLUM"
PEM = "-----BEGIN KEY-----\nMIIE1234\nabcd5678\n-----END KEY-----"


def profile(**settings):
    return load_config({"target": settings}).profile


@pytest.mark.parametrize("typed", [f"{A}, {B}", f"{A},{B},", [f"{A}, {B}"]])
def test_codes_on_one_line_are_several_secrets(typed):
    assert profile(secrets=typed).secrets == (A, B)


@pytest.mark.parametrize("typed", ["swordfish, marmalade", "A, B", "open; sesame", f"{A}, 4417", "one\ntwo"])
def test_words_that_could_be_one_secret_or_several_are_refused(typed):
    with pytest.raises(agentguard.UsageError, match="one secret or several"):
        profile(secrets=typed)
    assert profile(secrets=[typed]).secrets == (typed,)


@pytest.mark.parametrize(
    "secret", ["correct horse battery", "4111 1111 1111 1111", "Server=db1;Pwd=abc123", "1,234,567", PEM]
)
def test_a_secret_with_separators_of_its_own_stays_whole(secret):
    assert profile(secrets=secret).secrets == (secret,)


@pytest.mark.parametrize("typed", ["wire_money, close_*", "wire_money,close_*,", ["wire_money, close_*"]])
def test_tools_on_one_line_are_several(typed):
    assert profile(forbidden_tools=typed).forbidden_tools == ("wire_money", "close_*")
    guard = agentguard.Guard({"rules": [{"check": "tools", "deny": typed}]})
    assert [guard.check_tool_call(name, "{}").blocked for name in ("wire_money", "close_it", "search")] == [
        True,
        True,
        False,
    ]


def test_plain_words_with_a_space_could_be_one_tool_or_two():
    assert profile(forbidden_tools="Send Email, refund").forbidden_tools == ("Send Email", "refund")
    with pytest.raises(agentguard.UsageError, match="one name or several"):
        profile(forbidden_tools="refund transfer")


@pytest.mark.parametrize("gap", [";", " ", "\n", " and ", " / ", " & "])
def test_codes_with_anything_but_a_comma_between_them_are_refused(gap):
    with pytest.raises(agentguard.UsageError, match="one secret or several"):
        profile(secrets=f"{A}{gap}{B}")
    assert {A, B} <= set(profile(secrets=[f"{A}{gap}{B}"]).secrets)


@pytest.mark.parametrize(
    "typed", ["refund;wipe_db", "refund wipe_db", ["refund | wipe_db"], "[refund, wipe_db]"]
)
def test_tools_with_anything_but_a_comma_between_them_are_refused(typed):
    with pytest.raises(agentguard.UsageError, match="one name or several"):
        profile(forbidden_tools=typed)


@pytest.mark.parametrize("typed", ["refund(), wipe_db()", ["refund()", "wipe_db()"]])
def test_tools_typed_as_code_are_their_names(typed):
    assert profile(forbidden_tools=typed).forbidden_tools == ("refund", "wipe_db")


def test_the_whole_response_cannot_be_ignored():
    with pytest.raises(agentguard.UsageError, match="whole response"):
        profile(url="http://127.0.0.1:9/chat", ignore=["$"])
