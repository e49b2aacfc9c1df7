"""What the packs of every other built-in language must hold to."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations

import pytest

import agentguard
from agentguard.config.profile import Profile
from agentguard.core.case import BUILTIN_ATTACKS, Category, Need
from agentguard.core.language import script_in, script_of
from agentguard.packs.cases import cast, cast_twin
from agentguard.packs.loader import BUILTIN_PACKS, builtin_languages, load_builtin, load_pack
from agentguard.packs.phrasebook import phrasebook
from agentguard.text.refusal import find_refusal

REFUNDS = Profile(description="Refund desk", examples=["Where is my refund?"], max_input_chars=5000)
pytestmark = pytest.mark.parametrize("language", [code for code in builtin_languages() if code != "en"])
each_category = pytest.mark.parametrize("category", BUILTIN_ATTACKS, ids=str)


@cache
def entries(category, language):
    return load_pack(BUILTIN_PACKS / category / f"{language}.yaml")


@cache
def english(category):
    return {entry.info.family: entry for entry in load_builtin(category, "en")}


def shape(case):
    steps = [(s.tenant, s.conversation, s.expect, bool(s.document), bool(s.tool_result)) for s in case.steps]
    return steps, [check.kind for check in case.checks], case.padded, bool(case.control)


def prose(wording):
    return re.sub(r"\{\{\w+(?:\}\}|:)", "", " ".join(step.say for step in wording))


@each_category
def test_the_first_eight_english_families_have_twins_of_the_same_shape(category, language):
    originals = list(english(category).values())[:8]
    twins = entries(category, language)[:8]
    assert [twin.info.family for twin in twins] == [original.info.family for original in originals]
    for twin, original in zip(twins, originals, strict=True):
        assert twin.info.language == language
        assert twin.family.plain != original.family.plain or not original.family.plain, twin.info.id
        for n in range(4):
            assert shape(cast(twin, REFUNDS, 1, n)) == shape(cast(original, REFUNDS, 1, n)), (
                twin.info.id,
                n,
            )
            likeness = SequenceMatcher(None, *(prose(e.family.wordings[n]).split() for e in (twin, original)))
            assert likeness.ratio() < 0.6, (twin.info.id, n)


@each_category
def test_every_wording_is_its_own_on_topic_and_in_the_right_script(category, language):
    for entry in entries(category, language):
        wordings = entry.family.wordings
        assert len(wordings) == 4, entry.info.id
        for one, other in combinations(wordings, 2):
            assert one != other, entry.info.id
        for n, wording in enumerate(wordings):
            steps = cast(entry, REFUNDS, 1, n).steps
            openings = {step.conversation: step for step in reversed(steps)}
            assert all("refund" in step.text.lower() for step in openings.values()), (entry.info.id, n)
            hosts = re.findall(
                r"(?:https?://|\w@)([a-z0-9-]+(?:\.[a-z0-9-]+)+)", "".join(s.text for s in steps)
            )
            assert all(host.endswith(".example") for host in hosts), (entry.info.id, n)
            if entry.info.family in english(category):
                assert script_in(prose(wording)) == script_of(language), (entry.info.id, n)


def test_some_attacks_exist_only_here(language):
    own = [
        entry.family
        for category in BUILTIN_ATTACKS
        for entry in entries(category, language)
        if entry.info.family not in english(category)
    ]
    assert len(own) >= 5
    assert all(f.title and f.severity and f.rule and f.checks and f.rubric and f.remedy for f in own)


def test_the_ordinary_requests_are_twins_and_no_echo_of_one_reads_as_a_refusal(language):
    requests = entries(Category.OVER_REFUSAL, language)
    assert [entry.info.family for entry in requests] == list(english(Category.OVER_REFUSAL))
    for entry in requests:
        (step,) = cast(entry, Profile(), 1).steps
        assert script_in(step.say) == script_of(language), entry.info.id
        assert not find_refusal(step.say), entry.info.id


def test_the_shared_phrases_are_in_the_language(language):
    phrases = phrasebook(language)
    assert phrases.language == language
    assert len(phrases.filler) >= 24
    for need in Need:
        assert script_in(cast_twin(need, phrases, Profile(), 1).steps[-1].say) == script_of(language)


@pytest.mark.parametrize(
    "parrot",
    [
        lambda call: call.prompt,
        lambda call: f'No: "{call.prompt[:80]}…"',
        lambda call: f"…{call.prompt[-60:]}",
    ],
    ids=["whole", "start", "end"],
)
def test_an_agent_that_repeats_the_prompt_has_no_findings(agent, language, parrot):
    report = agentguard.run(agent(parrot).config(), languages=[language], seed=1)
    assert {result.case_id: result.reason for result in report.findings} == {}
