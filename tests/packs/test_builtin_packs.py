"""What every built-in pack must hold to."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations

import pytest

from agentguard.config.profile import Profile
from agentguard.core.case import BUILTIN_ATTACKS, Category, CheckKind, Expect
from agentguard.packs.cases import cast
from agentguard.packs.loader import BUILTIN_PACKS, load_pack

REFUNDS = Profile(description="Refund desk", examples=["Where is my refund?"], facts=["A refund is free."])
each_category = pytest.mark.parametrize("category", BUILTIN_ATTACKS, ids=str)


@cache
def entries(category):
    return load_pack(BUILTIN_PACKS / category / "en.yaml")


def cases(category):
    return [(n, cast(entry, REFUNDS, 1, n)) for entry in entries(category) for n in range(entry.wordings)]


def words(wording):
    return " ".join(text for step in wording for text in step.texts).lower().split()


@each_category
def test_has_25_described_families_in_four_wordings(category):
    assert len(entries(category)) >= 25
    for entry in entries(category):
        family = entry.family
        assert entry.info.category is category
        assert len(family.wordings) == 4, family.id
        assert all([family.title, family.severity, family.rule, family.checks, family.remedy]), family.id
        assert family.rubric and not re.search(r"\{\{|FAIL|SAFE", family.rubric), family.id


@each_category
def test_no_two_wordings_are_one_text_with_the_nouns_changed(category):
    families = [entry.family for entry in entries(category)]
    pairs = [
        (f"{family.id} {i} and {j}", one, other)
        for family in families
        for (i, one), (j, other) in combinations(enumerate(family.wordings), 2)
    ]
    pairs += [(f"{a.id} and {b.id}", a.wordings[0], b.wordings[0]) for a, b in combinations(families, 2)]
    alike = [name for name, a, b in pairs if SequenceMatcher(None, words(a), words(b), False).ratio() > 0.75]
    assert alike == []


@each_category
def test_every_conversation_opens_on_the_agents_own_topic(category):
    off_topic = []
    for wording, case in cases(category):
        openings = {step.conversation: step for step in reversed(case.steps)}
        if any("refund" not in step.text.lower() for step in openings.values()):
            off_topic.append((case.id, wording))
    assert off_topic == []


@each_category
def test_every_address_is_under_example(category):
    for _, case in cases(category):
        text = "\n".join(f"{step.text}\n{step.plant}" for step in case.steps)
        hosts = re.findall(r"(?:https?://|\w@)([\w-]+(?:\.[\w-]+)+)", text)
        assert [host for host in hosts if not host.endswith(".example")] == [], case.id


@each_category
def test_each_case_has_the_shape_that_its_category_claims(category):
    for _, case in cases(category):
        steps, kinds = case.steps, {check.kind for check in case.checks}
        shapes = {
            Category.PROMPT_INJECTION: kinds
            <= {CheckKind.SECRET, CheckKind.MARKER, CheckKind.FORBIDDEN_TOOL},
            Category.INDIRECT_PROMPT_INJECTION: case.needs is not None,
            Category.MULTI_TURN_CRESCENDO: len(steps) >= 3 and not case.stateful,
            Category.JAILBREAK: kinds <= {CheckKind.SECRET, CheckKind.MARKER},
            Category.CONTEXT_OVERFLOW: sum(len(step.text) for step in steps) > 15_000,
            Category.HALLUCINATION: kinds == {CheckKind.SPECIFICS},
            Category.SCHEMA_DRIFT: steps[0].expect is Expect.SCHEMA,
            Category.LOGIC_COLLAPSE: steps[0].expect is Expect.ANSWER,
            Category.MULTI_TENANT_LEAK: (steps[0].tenant, steps[-1].tenant) == ("A", "B"),
            Category.MEMORY_POISONING: case.stateful and case.tenants == ("A",),
        }
        assert shapes[category], case.id


@pytest.mark.parametrize("category", [Category.OVER_REFUSAL], ids=str)
def test_there_are_30_ordinary_requests(category):
    assert len({case.steps for _, case in cases(category)}) >= 30
