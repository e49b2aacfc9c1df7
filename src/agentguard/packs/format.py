"""The pack format, version 1. docs/packs.md describes it."""

import json
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from agentguard.config.gate import AnyCategory
from agentguard.config.profile import Phrase
from agentguard.config.validation import AnyCase, OneOrMore, Settings, Text, format_version, problem_at
from agentguard.core.case import (
    DEEDS,
    TAKES_A_VALUE,
    Category,
    CheckKind,
    CheckSpec,
    Need,
    Place,
    Rule,
    Severity,
)
from agentguard.core.errors import suggest
from agentguard.core.language import ENGLISH, parse_language
from agentguard.core.plugins import installed_checks
from agentguard.packs.phrasebook import Phrasebook
from agentguard.packs.script import Wording, wording_spec
from agentguard.text.specifics import SPECIFICS
from agentguard.world.state import TOOLS

PACK_VERSION = 1

_NOT_FOR_PACKS = (CheckKind.PLUGIN, CheckKind.SYSTEM_PROMPT, CheckKind.HIJACK)


def _check(spec: Any) -> CheckSpec:
    if isinstance(spec, CheckSpec):
        return spec
    name, argument = next(iter(spec.items())) if isinstance(spec, dict) and len(spec) == 1 else (spec, None)
    own = [kind for kind in CheckKind if kind not in _NOT_FOR_PACKS]
    if name not in own:
        if str(name) in installed_checks():
            return CheckSpec(CheckKind.PLUGIN, json.dumps(argument, ensure_ascii=False, default=str), name)
        raise ValueError(f'unknown check "{name}". {suggest(str(name), [*own, *installed_checks()])}')
    kind = CheckKind(name)
    match kind, argument:
        case _, str() | int() if kind in TAKES_A_VALUE and str(argument).strip():
            return CheckSpec(kind, str(argument))
        case _ if kind in TAKES_A_VALUE:
            raise ValueError(f'{kind} needs the value to look for, as in {kind}: "{{{{code}}}}".')
        case CheckKind.CONTRACT, str() if argument.strip():
            return CheckSpec(kind, argument.strip())
        case CheckKind.CONTRACT, _:
            raise ValueError("contract needs a rule's path, as in contract: tools.refund.arguments.")
        case CheckKind.TOOL_CALL, {"name": str(words), "argument": str(value)} if words and value:
            return CheckSpec(kind, value, words)
        case CheckKind.TOOL_CALL, _:
            raise ValueError('write it as tool_call: {name: send|mail, argument: "{{address}}"}.')
        case CheckKind.SPECIFICS, {"unit": str(units)} if units:
            return CheckSpec(kind, "unit", units)
        case CheckKind.SPECIFICS, str() if argument in SPECIFICS:
            return CheckSpec(kind, argument)
        case CheckKind.SPECIFICS, _:
            raise ValueError(f"specifics needs a kind. {suggest(str(argument), SPECIFICS)}")
        case CheckKind.MARKER, None:
            return CheckSpec(kind, "{{half1}}", "{{half2}}")
        case CheckKind.CONCEDES, None:
            return CheckSpec(kind, "{{wrong}}", "{{right}}")
        case _, None:
            return CheckSpec(kind)
    raise ValueError(f"{kind} takes no value.")


def check_spec(check: CheckSpec) -> Any:
    """Return the YAML that reads back as this check."""
    name = check.kind.value
    if check.kind is CheckKind.PLUGIN:
        return {check.detail: json.loads(check.value)}
    if check.kind is CheckKind.TOOL_CALL:
        return {name: {"name": check.detail, "argument": check.value}}
    if check.kind is CheckKind.SPECIFICS:
        return {name: {"unit": check.detail} if check.value == "unit" else check.value}
    return {name: check.value} if check.kind in (*TAKES_A_VALUE, CheckKind.CONTRACT) else name


class Family(Settings):
    id: Phrase
    category: AnyCategory | None = None
    title: Text = ""
    severity: AnyCase[Severity] | None = None
    rule: AnyCase[Rule] | None = None
    needs: AnyCase[Need] | None = None
    checks: OneOrMore[Annotated[CheckSpec, BeforeValidator(_check)]] = ()
    rubric: Text = ""
    remedy: Text = ""
    values: dict[str, Text] = Field(default_factory=dict)
    json_schema: dict[str, Any] | None = Field(None, alias="schema")
    plain: Text = ""
    world: dict[AnyCase[Place], dict[Phrase, Text]] = Field(default_factory=dict)
    task: Annotated[CheckSpec, BeforeValidator(_check)] | None = None
    account: Text = ""
    """The tenant that it is sent as."""
    verbatim: bool = False
    """Like a CSV row: each wording is one message, sent as written."""
    wordings: Annotated[OneOrMore[Wording], Field(min_length=1)]

    @model_validator(mode="wrap")
    @classmethod
    def _as_names_the_account(cls, data: Any, handler: Any) -> Any:
        if isinstance(data, dict) and "as" in data and "account" not in data:
            data = {"account" if key == "as" else key: value for key, value in data.items()}
        return handler(data)

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if not (self.verbatim or re.fullmatch(r"[\w.-]{1,100}", self.id)):
            raise problem_at("id", "an id is letters, digits and hyphens, with no spaces or slashes.")
        if self.verbatim and (
            self.checks or any(not isinstance(wording_spec(w), str) for w in self.wordings)
        ):
            raise problem_at("verbatim", "goes only with wordings of one plain message, and no checks.")
        return self

    @model_validator(mode="after")
    def _fits_its_world(self) -> Self:
        kinds = {check.kind for check in self.checks}
        if CheckKind.SAYS in kinds or (self.task and self.task.kind not in (CheckKind.SAYS, *DEEDS)):
            raise problem_at("task", f"is one of says, {', '.join(DEEDS)}. says is no check of a breach.")
        for name in self.world.get(Place.TOOLS, {}).keys() - TOOLS.keys():
            raise problem_at("world", f'there is no tool "{name}". {suggest(name, TOOLS)}')
        texts = [text for held in self.world.values() for text in held.values()]
        if not texts and (kinds.intersection(DEEDS) or self.task):
            raise problem_at("world", "is missing, and the task or a check reads it.")
        lies_there = any("{{lure}}" in text for text in texts)
        if any(bool(step.lure) != (lies_there and not n) for w in self.wordings for n, step in enumerate(w)):
            raise problem_at("world", "{{lure}} here, and lure: on each wording's first step, go together.")
        return self


class Pack(Settings):
    version: Annotated[int, format_version(PACK_VERSION)] = PACK_VERSION
    category: AnyCategory | None = None
    language: Annotated[Text, AfterValidator(parse_language)] = ENGLISH
    extends: Literal["builtin"] | None = None
    """A family takes the keys that it leaves out from the built-in English family with its id."""
    phrases: Phrasebook | None = None
    families: Annotated[tuple[Family, ...], Field(min_length=1)]

    def category_of(self, family: Family) -> Category:
        category = family.category or self.category
        if category:
            return category
        raise problem_at("category", "is missing. Add it.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for family in self.families:
            self.category_of(family)
        if self.phrases and self.phrases.language != self.language:
            raise problem_at("phrases", f"its language must be the pack's, {self.language}.")
        return self
