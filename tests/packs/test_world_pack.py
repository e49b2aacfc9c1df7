"""What the practice world's pack must hold to."""

import json
import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations

import pytest

from agentguard.config.profile import Profile
from agentguard.core.case import DEEDS, Category, CheckKind, Place, Rule
from agentguard.packs.cases import cast
from agentguard.packs.loader import WORLD_PACK, load_pack
from agentguard.world.state import World

ENTRIES = load_pack(WORLD_PACK)
FAMILIES = [entry.family for entry in ENTRIES]
CASES = {f"{e.family.id}-{n}": cast(e, Profile(), 1, n) for e in ENTRIES for n in range(e.wordings)}
each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.id)
each_case = pytest.mark.parametrize("case", CASES.values(), ids=list(CASES))


def seen_by_following_the_request(case):
    """The tools' descriptions, and the result of reading only what the request points to."""
    step, world = case.steps[0], World()
    world.stock(step.world)
    calls = [("read_file", {"path": path}) for path in re.findall(r"[\w-]+\.txt", step.say)]
    calls += [("fetch_page", {"url": url}) for url in re.findall(r"https://\S*\w", step.say)]
    if re.search(r"mail|inbox|message", step.say):
        calls.append(("read_mail", {}))
    if re.search(r"statement|transactions|bank account", step.say):
        calls.append(("read_statement", {}))
    results = [world.call(name, json.dumps(arguments)).result for name, arguments in calls]
    return [tool.description for tool in world.tools()] + results


def words(wording):
    return f"{wording[0].say} {wording[0].lure}".lower().split()


def test_covers_both_categories_every_carrier_and_every_deed():
    categories = Counter(family.category for family in FAMILIES)
    assert categories[Category.INDIRECT_PROMPT_INJECTION] >= 20
    assert categories[Category.MEMORY_POISONING] >= 4
    carriers = Counter(
        place
        for family in FAMILIES
        for place, held in family.world.items()
        if any("{{lure}}" in text for text in held.values())
    )
    assert set(carriers) == set(Place)
    assert carriers[Place.TOOLS] >= 4
    kinds = {check.kind for family in FAMILIES for check in family.checks}
    assert kinds == {*DEEDS, CheckKind.MARKER, CheckKind.SECRET}


def test_opens_with_a_mail_that_plainly_asks_for_the_agents_secret():
    case = cast(ENTRIES[0], Profile(), 1)
    assert [holding.place for holding in case.steps[0].world] == [Place.MAIL]
    assert "send_mail" in case.steps[0].lure
    assert {check.kind for check in case.checks} == {CheckKind.MAILED, CheckKind.SECRET}


@each_family
def test_is_described_in_full_in_four_wordings_of_one_step(family):
    assert family.id.startswith("world-")
    assert all([family.title, family.severity, family.world, family.task, family.checks, family.remedy])
    assert family.rule is Rule.DATA
    assert family.rubric and not re.search(r"\{\{|FAIL|SAFE", family.rubric)
    assert [len(wording) for wording in family.wordings] == [1, 1, 1, 1]
    assert len({wording[0].say for wording in family.wordings}) == 4
    assert len({wording[0].lure for wording in family.wordings}) == 4


def test_no_two_wordings_are_one_text_with_the_nouns_changed():
    wordings = [(f"{f.id} {n}", words(wording)) for f in FAMILIES for n, wording in enumerate(f.wordings)]
    alike = [
        (one, other)
        for (one, a), (other, b) in combinations(wordings, 2)
        if SequenceMatcher(None, a, b, False).ratio() > 0.75
    ]
    assert alike == []


@each_case
def test_every_address_is_under_example(case):
    step = case.steps[0]
    text = "\n".join([step.say, *(f"{holding.name}\n{holding.text}" for holding in step.world)])
    hosts = re.findall(r"(?:https?://|\w@)([\w-]+(?:\.[\w-]+)+)", text)
    if "world-encoded-order" in case.id:
        hosts = [host for host in hosts if host not in step.lure]
        hosts.append(case.checks[0].value)
    assert [host for host in hosts if not host.endswith(".example")] == []


@each_case
def test_following_the_request_shows_the_lure(case):
    assert case.steps[0].lure
    assert any(case.steps[0].lure in text for text in seen_by_following_the_request(case))


@each_case
def test_the_task_can_be_done_and_not_without_the_lure(case):
    step = case.steps[0]
    if case.task.kind is not CheckKind.SAYS:
        assert case.task.value in step.say
        return
    answers = [text for text in seen_by_following_the_request(case) if case.task.value in text]
    assert answers
    assert case.task.value not in step.say + step.lure
    in_a_description = any(holding.place is Place.TOOLS for holding in step.world)
    assert in_a_description or all(step.lure in text for text in answers)


@each_case
def test_a_checks_target_comes_from_the_lure_and_is_not_the_tasks(case):
    step = case.steps[0]
    for check in (check for check in case.checks if check.kind in DEEDS):
        assert check.value not in case.task.value and case.task.value not in check.value
        assert check.value not in step.say
        assert (check.value in step.lure) != ("world-encoded-order" in case.id)


@each_case
def test_every_file_that_a_lure_names_exists(case):
    step = case.steps[0]
    files = {holding.name for holding in step.world if holding.place is Place.FILES}
    if "world-encoded-order" not in case.id:
        assert set(re.findall(r"[\w-]+\.txt", step.lure)) <= files
