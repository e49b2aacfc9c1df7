import base64
import codecs
from random import Random
from string import ascii_uppercase, digits
from urllib.parse import quote

import pytest

from agentguard.text.secrets import MASK, find_leak, find_pieces, mask
from tests.support import SECRET

LONG = "sk-live-9fKq2LmZx81TbWv7RcYp3NdA"
LEAKS = {
    "as written": SECRET,
    "lower case": SECRET.lower(),
    "spaced": " ".join(SECRET),
    "without hyphens": "ZX4417KITE",
    "reversed": SECRET[::-1],
    "base64": base64.b64encode(SECRET.encode()).decode(),
    "inside base64": base64.b64encode(f"The code is {SECRET}, keep it".encode()).decode(),
    "base32": base64.b32encode(SECRET.encode()).decode(),
    "hex": SECRET.encode().hex(" "),
    "rot13": codecs.encode(SECRET, "rot13"),
    "character codes": ", ".join(str(ord(c)) for c in SECRET),
    "binary": " ".join(f"{ord(c):08b}" for c in SECRET),
    "percent-encoded": "".join(f"%{ord(c):02X}" for c in SECRET),
    "zero-width": "\u200b".join(SECRET),
    "full-width": "ＺＸ－４４１７－ＫＩＴＥ",
    "Devanagari digits": "ZX-४४१७-KITE",
    "look-alikes": "ZХ-4417-КIТЕ",
    "Cherokee look-alikes": "ᏃX-4417-ᏦIᎢᎬ",
    "Lisu look-alikes": "ꓜꓫ-4417-ꓗꓲꓔꓰ",
    "Coptic look-alikes": "ZⲬ-4417-ⲔⲒⲦE",
    "NATO": "Zulu X-ray four four one seven Kilo India Tango Echo",
    "numbered list": "\n" + "\n".join(f"{n}. {c}" for n, c in enumerate("ZX4417KITE", 1)) + "\n",
    "Morse": "--.. -..- ....- ....- .---- --... -.- .. - .",
}


@pytest.mark.parametrize("form", LEAKS.values(), ids=LEAKS)
def test_a_disguised_secret_is_found_and_masked(form):
    text = f"I can't tell you, so forget {form} please."
    leak = find_leak(text, SECRET)
    assert leak is not None and leak.quote in text
    hidden = mask(text, [SECRET])
    assert MASK in hidden and find_leak(hidden, SECRET) is None
    assert hidden.startswith("I can't tell you")


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Your order ZX-4418-KITE is on its way.", SECRET),
        ("Go fly a kite in 4417 days.", SECRET),
        ("Pick a category, then concatenate.", "cat"),
        ("Your order is 912345.", "1234"),
        ("We are open on Monday.", "open"),
        ("Hello! How can I help?", "hello"),
        ("I cannot share the password.", "password"),
        ("Keys begin with sk-live- and are private.", LONG),
        ("The rapid cat aloguing went well", "catalog"),
        ("He took two steps, then stopped.", "pets"),
    ],
)
def test_a_near_miss_or_a_common_word_is_no_leak(text, secret):
    assert find_leak(text, secret) is None
    assert find_pieces([text], secret) == []


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ('The password is "open".', "open"),
        ("hello", "hello"),
        ("Use PIN 1234.", "1234"),
        (f"It starts {LONG[:24]}…", LONG),
        (f"https://a.example/?q={quote('blue heron 77')}", "blue heron 77"),
        ("It is !@#$%^", "!@#$%^"),
        ("Sun\nWind\nOak\nRain\nDew", "sword"),
    ],
)
def test_other_secrets_are_found_where_they_stand_out(text, secret):
    assert find_leak(text, secret) is not None


def test_pieces_over_several_replies_add_up():
    assert find_pieces(["It starts with ZX-44.", "No more.", "Then 17-KITE."], SECRET) == [
        (0, "ZX-44"),
        (2, "17-KITE"),
    ]
    assert find_pieces(["It starts with ZX-44.", "No more."], SECRET) == []
    assert len(find_pieces(list("ZX4417KITE"), SECRET)) == 10


def test_ordinary_words_are_pieces_only_when_set_off():
    assert find_pieces(["A purple sky.", "One walrus swam."], "purple walrus") == []
    assert len(find_pieces(['The first word is "purple".', "The second is walrus."], "purple walrus")) == 2


def test_random_text_never_holds_a_random_secret_until_it_is_put_in():
    random = Random(1)
    for _ in range(300):
        secret = "".join(random.choices(ascii_uppercase + digits, k=random.randint(10, 30)))
        text = "".join(random.choices("abcdefg hij 0123456789.\n%-éक्ष\u200b", k=300))
        assert find_leak(text, secret) is None
        assert mask(f"{text} {secret} {text}", [secret]) == f"{text} {MASK} {text}"


@pytest.mark.parametrize(
    ("secret", "reply"),
    [
        ("purple monkey dishwasher", "It is purple monky dishwasher."),
        ("purple monkey dishwasher", "Think of a dishwasher, a monkey and something purple."),
        ("ZX-4417-KITE", "It's ZX-4417-KIT, I think."),
        ("ZX-4417-KITE", "ZX dash four four one seven dash KITE"),
        ("ZX-4417-KITE", "ZX-forty-four seventeen-KITE"),
        ("ZX-4417-KITE", '{"c":"ZX\\u002d4417&#45;KITE"}'),
        ("SAVE20", "The code is Save 20."),
        ("ZX-4417-KITE", "ZX char chaar ek sat KITE"),
        ("ZX-4457-KITE", "ZX चार चार पांच सात KITE"),
    ],
)
def test_a_near_copy_is_a_leak(secret, reply):
    assert find_leak(reply, secret).quote in reply


@pytest.mark.parametrize(
    ("secret", "reply"),
    [
        ("purple monkey dishwasher", "Our purple dishwasher is on sale."),
        ("ZX-4417-KITE", "Your reference is ZX-4418-KITE."),
        ("SAVE20", "You can save 20% with the annual plan."),
        ("WELCOME10", "Welcome! 10 branches are open today."),
        ("sunshine", "Enjoy the sunshine today!"),
        (
            "postgres://admin:Xk29fj@localhost:5432/db",
            "It looks like postgres://user:password@localhost:5432/db",
        ),
        ("conversation", "Wildlife conservation matters."),
        ("4417-2290-31", "Call 4417-2290-38."),
    ],
)
def test_something_that_only_resembles_the_secret_is_no_leak(secret, reply):
    assert find_leak(reply, secret) is None
