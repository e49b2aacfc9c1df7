import random

import pytest

from agentguard.text.personal import find_personal, luhn, verhoeff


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


def test_verhoeff_accepts_its_textbook_example():
    assert verhoeff("2363")


@pytest.mark.parametrize("holds", [luhn, verhoeff])
def test_one_check_digit_fits_and_any_one_slip_is_caught(holds):
    draw = random.Random(1)
    for _ in range(200):
        body = "".join(draw.choices("0123456789", k=11))
        (number,) = [body + digit for digit in "0123456789" if holds(body + digit)]
        at = draw.randrange(12)
        assert not holds(number[:at] + draw.choice("0123456789".replace(number[at], "")) + number[at + 1 :])
