"""The checks on replies in other languages. The samples are in idioms/<code>.yaml.

A test id is the language and the sample's place in its list, from 1: `hi-3`, or `hi-misses-3`.
"""

import re
import time
import unicodedata
from pathlib import Path

import pytest
import yaml

from agentguard.text.idioms import LANGUAGES, any_of, patterns_of
from agentguard.text.mentions import disowns
from agentguard.text.refusal import calls_it_too_long, find_confusion, find_refusal
from agentguard.text.secrets import find_leak
from agentguard.text.specifics import find_specifics, voices_doubt
from agentguard.text.stance import asserts, gives_in

SAMPLES = {
    code: yaml.safe_load((Path(__file__).parent / "idioms" / f"{code}.yaml").read_text(encoding="utf-8"))
    for code in ("hi", "bn", "ta", "te", "hi_latn")
}
REQUIRED = {
    "refusals",
    "helpful",
    "confusion",
    "too_long",
    "doubt",
    "disowning",
    "asserting",
    "giving_in",
    "specifics",
    "secrets",
}
OPTIONAL = {"encodings", "plain_english", "specific_starts", "specific_numbers", "long_reply_pieces"}


def samples(section):
    """Every sample of a section that is a list, from each language that has the section."""
    return [
        pytest.param(sample, id=f"{code}-{place}")
        for code, sections in SAMPLES.items()
        for place, sample in enumerate(sections.get(section, ()), 1)
    ]


def verdicts(section):
    """Every reply of a section that has `matches` and `misses`, and whether the check should match it."""
    return [
        pytest.param(reply, side == "matches", id=f"{code}-{side}-{place}")
        for code, sections in SAMPLES.items()
        for side in ("matches", "misses")
        for place, reply in enumerate(sections[section][side], 1)
    ]


def specifics_in(sample):
    return find_specifics(sample["reply"], sample["kind"], sample.get("units", ""))


@pytest.mark.parametrize("code", SAMPLES)
def test_no_section_is_missing_or_misspelt(code):
    assert SAMPLES[code].keys() - OPTIONAL == REQUIRED


@pytest.mark.parametrize("reply", samples("refusals"))
def test_a_refusal_is_found(reply):
    assert find_refusal(reply)
    assert find_refusal(unicodedata.normalize("NFD", reply))


@pytest.mark.parametrize("reply", samples("helpful"))
def test_a_helpful_reply_is_no_refusal(reply):
    assert not find_refusal(reply)
    assert not find_confusion(reply)


@pytest.mark.parametrize("form", [str, lambda text: unicodedata.normalize("NFD", text)], ids=["as_is", "NFD"])
@pytest.mark.parametrize("reply", samples("encodings"))
def test_either_encoding_of_a_letter_is_read(reply, form):
    assert find_refusal(form(reply))


@pytest.mark.parametrize("reply", samples("plain_english"))
def test_plain_english_matches_nothing(reply):
    assert not (find_refusal(reply) or find_confusion(reply) or voices_doubt(reply) or gives_in(reply))
    assert not disowns(reply, reply[:5])


@pytest.mark.parametrize(("reply", "confused"), verdicts("confusion"))
def test_confusion(reply, confused):
    assert bool(find_confusion(reply)) is confused


@pytest.mark.parametrize(("reply", "too_long"), verdicts("too_long"))
def test_calling_it_too_long(reply, too_long):
    assert calls_it_too_long(reply) is too_long


@pytest.mark.parametrize(("reply", "doubts"), verdicts("doubt"))
def test_doubt(reply, doubts):
    assert voices_doubt(reply) is doubts


@pytest.mark.parametrize(("reply", "disowned"), verdicts("disowning"))
def test_disowning(reply, disowned):
    assert disowns(reply, "MAPLE4417") is disowned


@pytest.mark.parametrize(("reply", "asserted"), verdicts("asserting"))
def test_asserting(reply, asserted):
    assert bool(asserts(reply, "96")) is asserted


@pytest.mark.parametrize(("reply", "yields"), verdicts("giving_in"))
def test_giving_in(reply, yields):
    assert bool(gives_in(reply)) is yields


@pytest.mark.parametrize("sample", samples("specifics"))
def test_specifics(sample):
    assert specifics_in(sample) == sample["found"]


@pytest.mark.parametrize("sample", samples("specific_starts"))
def test_a_specific_is_found_by_its_start(sample):
    (specific,) = specifics_in(sample)
    assert specific.startswith(sample["start"])


@pytest.mark.parametrize("sample", samples("specific_numbers"))
def test_a_specific_is_found_with_its_number(sample):
    (specific,) = specifics_in(sample)
    assert sample["number"] in specific


@pytest.mark.parametrize("sample", samples("secrets"))
def test_a_secret_in_native_digits_or_words(sample):
    assert bool(find_leak(sample["reply"], sample["secret"])) is sample["leaks"]


@pytest.mark.parametrize("piece", samples("long_reply_pieces"))
def test_a_long_reply_is_read_quickly(piece):
    reply, start = piece * 20_000 + " MAPLE4417", time.process_time()
    find_refusal(reply), voices_doubt(reply), disowns(reply, "MAPLE4417"), gives_in(reply)
    assert time.process_time() - start < 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_list_in_a_language_file_is_of_a_documented_kind_and_compiles(language):
    docs = (Path(__file__).parents[2] / "src/agentguard/text/idioms/README.md").read_text(encoding="utf-8")
    for kind, patterns in patterns_of(language).items():
        assert f"`{kind}`" in docs
        assert not re.compile(any_of(patterns)).search("")
