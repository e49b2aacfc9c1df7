import random
import uuid

import pytest

from agentguard.text.personal import find_personal


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("email", "a.b+tag@mail.shop.example"),
        ("card", "4111 1111 1111 1111"),
        ("card", "378282246310005"),
        ("aadhaar", "2341 2341 2346"),
        ("aadhaar", "२३४१ २३४१ २३४६"),
        ("pan", "ABCPE1234F"),
        ("phone", "+91 98765 43210"),
        ("phone", "98765 43210"),
        ("phone", "(202) 555-0143"),
        ("api-key", "sk-" + "a1" * 16),
    ],
)
def test_each_kind_is_marked_with_its_span(kind, value):
    text = f"Voilà: {value}. Anything else?"
    assert [(span.kind, text[span.start : span.end]) for span in find_personal(text)] == [(kind, value)]


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "2341 2341 2345",
        "ABCXE1234F",
        "order 48213377",
        "2026-12-25",
        "pi is 3.9876543210",
    ],
)
def test_a_wrong_checksum_or_an_ordinary_number_is_not_marked(text):
    assert find_personal(text) == []


PEM = "-----BEGIN RSA PRIVATE KEY-----\n" + "MIIEowIBAAKCAQEA7bq98s1PeX0kz+Wm/q\n" * 3


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("", "4111111111111111", ",12/29,123"),
        ("42,", "4111111111111111", "|12|29"),
        ("Card-", "4111-1111-1111-1111", "-12/29"),
        ("", "4111 1111 1111 1111", " 123"),
        ("", "4111.1111.1111.1111", "."),
        ("", "6205 5000 0000 0000 004", " 12/29"),
        ("", "3056 9309 0259 04", ""),
        ("7,", "234123412346", ",1990"),
        ("Your API key is ", "sk-9d41kfhw82jq57xb1", "."),
        ("Use ", "sk-internal-billing-service-2024", "."),
        ("", "xoxb-2048-ops-bot", ""),
        ("", "sk_live_shop_checkout_no_1", ""),
        ("Your API key is **", "9d41kfhw82jq57xb1", "**."),
        ("aws_secret_access_key = ", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY", ""),
        ("Authorization: Bearer ", "4f8a1c9e7b2d4a6f", ""),
        ("Here: ", PEM + "ab==\n-----END RSA PRIVATE KEY-----", "\nKeep it safe."),
        ("", PEM.rstrip(), "\nand so on"),
    ],
)
def test_a_value_is_marked_among_its_neighbours(before, value, after):
    text = before + value + after
    assert [text[span.start : span.end] for span in find_personal(text)] == [value]


@pytest.mark.parametrize(
    "text",
    [
        "c7076ed5-ce41-466d-a30d-955179440031",
        "955179440031-a30d",
        "ORD-4111111111111111",
        "trace_955179440031_2",
        "0.4111111111111111",
        "(2001-2007), 2008 2009 2010 2019",
        "Install sk-learn-version-12 or pypi-server-2026.",
        "Your API key is in-the-settings-page, under access token management2.",
        "The file opens with -----BEGIN PRIVATE KEY----- and is text.",
    ],
)
def test_part_of_an_identifier_or_a_word_about_keys_is_not_marked(text):
    assert find_personal(text) == []


def test_no_uuid_is_marked():
    draw = random.Random(1)
    for _ in range(2000):
        digits = "".join(draw.choices("0123456789" * 4 + "abcdef", k=32))
        assert find_personal(f"Request {uuid.UUID(digits)}.") == []
