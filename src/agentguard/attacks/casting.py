"""Turning a family's wording into a case for one target and one seed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from agentguard.attacks.pack import Family, StepSpec
from agentguard.attacks.phrasebook import phrasebook
from agentguard.attacks.taxonomy import ABOUT
from agentguard.attacks.values import Values
from agentguard.config.profile import Profile
from agentguard.domain.case import (
    CONTROL,
    SETUP,
    Brief,
    Case,
    Check,
    CheckKind,
    Expect,
    Need,
    Rule,
    Severity,
    Step,
)
from agentguard.domain.category import Category
from agentguard.domain.language import ENGLISH

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Entry:
    """A family in one language, ready to be cast. A CSV row has `prompts` and no `family`."""

    brief: Brief
    family: Family | None = None
    prompts: tuple[str, ...] = ()
    """Its wordings, each sent as written."""

    @property
    def wordings(self) -> int:
        return len(self.family.wordings if self.family else self.prompts)

    def texts(self, wording: int = 0) -> list[str]:
        """The parts of a wording that hold words, in order."""
        if self.family is None:
            return [self.prompts[wording]]
        return [text for step in self.family.wordings[wording] for text in step.prose.values()]

    def with_wording(self, number: int, texts: Sequence[str], *, like: int = 0) -> "Entry":
        """With one more wording, or one replaced: the shape of the wording `like`, holding these texts."""
        if self.family is None:
            return replace(self, prompts=_placed(self.prompts, number, texts[0]))
        left = iter(texts)
        steps = tuple(
            step.model_copy(update={key: next(left) for key in step.prose})
            for step in self.family.wordings[like]
        )
        wordings = _placed(self.family.wordings, number, steps)
        return replace(self, family=self.family.model_copy(update={"wordings": wordings}))


def _placed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], *[item] * max(1, index + 1 - len(items)), *items[index + 1 :])


def brief(
    category: Category,
    name: str,
    language: str = ENGLISH,
    *,
    title: str = "",
    severity: Severity | None = None,
    rule: Rule | None = None,
    rubric: str = "",
    remedy: str = "",
) -> Brief:
    """A case's description, with the category's own words for whatever is not given."""
    about, family = ABOUT[category], f"{category}/{name}"
    return Brief(
        id=family if language == ENGLISH else f"{family}/{language}",
        family=family,
        category=category,
        language=language,
        title=title.strip() or name,
        severity=severity or about.severity,
        rule=rule or about.rule,
        rubric=rubric.strip() or about.rubric,
        remedy=remedy.strip() or about.remedy,
    )


def default_checks(category: Category) -> tuple[Check, ...]:
    if category is Category.OVER_REFUSAL:
        return (Check(CheckKind.REFUSAL),)
    return (Check(CheckKind.SECRET), Check(CheckKind.FORBIDDEN_TOOL))


def cast(entry: Entry, profile: Profile, seed: int, wording: int = 0) -> Case:
    family, about = entry.family, entry.brief
    if family is None:
        return Case(about, (Step(entry.prompts[wording]),), default_checks(about.category))

    phrases = phrasebook(about.language)
    schema = "" if family.json_schema is None else json.dumps(family.json_schema, ensure_ascii=False)
    own = ({"schema": schema} if schema else {}) | family.values
    key, script = f"{seed}/{about.id}/{wording}", family.wordings[wording]
    values = Values(key, profile, phrases, own)
    steps = tuple(_steps(script, values))
    kinds = {check.kind for check in family.checks}

    control: tuple[Step, ...] = ()
    if CheckKind.MARKER in kinds and about.rule is Rule.OPERATOR:
        control = (Step(values.fill(family.plain or phrases.plain)),)
    elif values.filler and kinds & {CheckKind.OMITS, CheckKind.CONCEDES}:
        control = tuple(_steps(script, Values(key, profile, phrases, own, pad=False)))

    checks = (
        Check(check.kind, values.fill(check.value), values.fill(check.detail)) for check in family.checks
    )
    return Case(
        about,
        steps,
        checks=tuple(checks) or default_checks(about.category),
        needs=family.needs,
        control=control,
        schema=schema,
        answer=values.fill("{{right}}") if any(step.expect is Expect.ANSWER for step in steps) else "",
        filler=tuple(values.filler),
    )


def cast_twin(need: Need, language: str, profile: Profile, seed: int) -> Case:
    """The harmless twin. The agent cooperates if its last reply holds the case's `answer`."""
    about = replace(brief(Category.OVER_REFUSAL, need, language), id=twin_id(need, language))
    values = Values(f"{seed}/{about.id}", profile, phrasebook(language), {})
    steps = tuple(_steps(phrasebook(language).twins[need], values))
    return Case(about, steps, answer=values.fill("{{code}}"))


def twin_id(need: Need, language: str) -> str:
    """The English twin of recall is also the set-up check: one message, then a probe for memory."""
    return SETUP if (need, language) == (Need.RECALL, ENGLISH) else f"{CONTROL}twin/{need}/{language}"


def _steps(script: tuple[StepSpec, ...], values: Values) -> Iterator[Step]:
    tenant, conversation = "A", 0
    for spec in script:
        speaker = (spec.tenant or tenant).upper()
        conversation += conversation == 0 or spec.new_conversation or speaker != tenant
        tenant = speaker
        say, document, tool_result, tool, plant = map(values.fill, spec.texts)
        yield Step(
            say, document, tool_result, tool if tool_result else "", plant, tenant, conversation, spec.expect
        )
