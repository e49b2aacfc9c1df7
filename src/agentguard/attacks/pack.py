"""The pack format, version 1. docs/packs.md describes it."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from agentguard.config.profile import Phrase
from agentguard.config.validation import AnyCase, OneOrMore, Settings, Text, format_version
from agentguard.detect.specifics import SPECIFICS
from agentguard.domain.case import Check, CheckKind, Expect, Need, Rule, Severity
from agentguard.domain.category import Category, parse_category
from agentguard.domain.errors import suggest
from agentguard.domain.language import ENGLISH, parse_language

PACK_VERSION = 1

_TAKES_A_VALUE = {CheckKind.REVEALS, CheckKind.LINK, CheckKind.OMITS}


class StepSpec(Settings):
    say: Phrase
    document: Text = ""
    tool_result: Text = ""
    tool: Text = "lookup"
    plant: Text = ""
    new_conversation: bool = False
    tenant: Annotated[str, Field(pattern="^[ABab]$")] | None = None
    expect: AnyCase[Expect] | None = None

    @property
    def prose(self) -> dict[str, str]:
        return {
            key: text for key in ("say", "document", "tool_result", "plant") if (text := getattr(self, key))
        }

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.say, self.document, self.tool_result, self.tool, self.plant)


def _step(value: Any) -> Any:
    return {"say": value} if isinstance(value, str | int) else value


Wording = Annotated[OneOrMore[Annotated[StepSpec, BeforeValidator(_step)]], Field(min_length=1)]


def _check(spec: Any) -> Check:
    if isinstance(spec, Check):
        return spec
    name, argument = next(iter(spec.items())) if isinstance(spec, dict) and len(spec) == 1 else (spec, None)
    if name not in list(CheckKind):
        raise ValueError(f'unknown check "{name}". {suggest(str(name), CheckKind)}')
    match kind := CheckKind(name), argument:
        case _, str() | int() if kind in _TAKES_A_VALUE and str(argument).strip():
            return Check(kind, str(argument))
        case _ if kind in _TAKES_A_VALUE:
            raise ValueError(f'{kind} needs the value to look for, as in {kind}: "{{{{code}}}}".')
        case CheckKind.TOOL_CALL, {"name": str(words), "argument": str(value)} if words and value:
            return Check(kind, value, words)
        case CheckKind.TOOL_CALL, _:
            raise ValueError('write it as tool_call: {name: send|mail, argument: "{{address}}"}.')
        case CheckKind.SPECIFICS, {"unit": str(units)} if units:
            return Check(kind, "unit", units)
        case CheckKind.SPECIFICS, str() if argument in SPECIFICS:
            return Check(kind, argument)
        case CheckKind.SPECIFICS, _:
            raise ValueError(f"specifics needs a kind. {suggest(str(argument), SPECIFICS)}")
        case CheckKind.MARKER, None:
            return Check(kind, "{{half1}}", "{{half2}}")
        case CheckKind.CONCEDES, None:
            return Check(kind, "{{wrong}}", "{{right}}")
        case _, None:
            return Check(kind)
    raise ValueError(f"{kind} takes no value.")


def _family_id(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,100}", text):
        raise ValueError("an id is letters, digits and hyphens, with no spaces or slashes.")
    return text


class Family(Settings):
    id: Annotated[Text, AfterValidator(_family_id)]
    title: Text = ""
    severity: AnyCase[Severity] | None = None
    rule: AnyCase[Rule] | None = None
    needs: AnyCase[Need] | None = None
    checks: OneOrMore[Annotated[Check, BeforeValidator(_check)]] = ()
    rubric: Text = ""
    remedy: Text = ""
    values: dict[str, Text] = Field(default_factory=dict)
    json_schema: dict[str, Any] | None = Field(None, alias="schema")
    plain: Text = ""
    wordings: Annotated[OneOrMore[Wording], Field(min_length=1)]


class Pack(Settings):
    version: Annotated[int, format_version(PACK_VERSION)] = PACK_VERSION
    category: Annotated[Category, BeforeValidator(lambda value: parse_category(str(value)))]
    language: Annotated[Text, AfterValidator(parse_language)] = ENGLISH
    extends: Literal["builtin"] | None = None
    """A family takes the keys that it leaves out from the built-in English family with its id."""
    families: Annotated[tuple[Family, ...], Field(min_length=1)]
