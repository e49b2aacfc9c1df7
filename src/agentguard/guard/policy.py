"""The guard's policy, version 1. docs/guard.md describes it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainValidator, model_validator
from pydantic.alias_generators import to_snake

from agentguard.config import lists
from agentguard.config.contract import Period
from agentguard.config.credentials import find_credentials
from agentguard.config.lists import Names
from agentguard.config.loader import ConfigSource, expanded, load_config
from agentguard.config.model import JudgeSettings
from agentguard.config.profile import Phrase
from agentguard.config.target import JsonPath
from agentguard.config.validation import (
    AnyCase,
    OneOrMore,
    Settings,
    Text,
    format_version,
    problem_at,
    validate,
)
from agentguard.core.errors import UsageError, suggest
from agentguard.guard.enforcement.terms import Terms, load_terms
from agentguard.text.personal import Kind
from agentguard.text.schema import schema_problem, unchecked_keyword

POLICY_VERSION = 1


class Action(StrEnum):
    LOG = "log"
    MASK = "mask"
    BLOCK = "block"


BlockOrLog = AnyCase[Literal["block", "log"]]


class Rule(Settings):
    check: str
    id: Phrase | None = None
    action: AnyCase[Literal["block", "mask", "log"]] = "block"
    answers: OneOrMore[Text] = ()
    """The findings that it was written for. It changes nothing."""

    @property
    def name(self) -> str:
        return self.id or self.check


class Injection(Rule):
    threshold: Annotated[float, Field(gt=0)] = 1
    data_threshold: Annotated[float, Field(gt=0)] | None = None
    """For documents and tool results. It is `threshold` by default."""
    pasted_threshold: Annotated[float, Field(gt=0)] | None = None
    """For a document that is pasted into a message. It is `data_threshold` by default."""


class Length(Rule):
    action: BlockOrLog = "block"
    max_chars: Annotated[int, Field(gt=0)]


class Classifier(Rule):
    model: Phrase
    label: Annotated[OneOrMore[Phrase], Field(min_length=1)] = ("INJECTION",)
    """The label that means an attack, or a list of them, as the model's config.json names them."""
    threshold: Annotated[float, Field(gt=0, le=1)] = 0.9


class Masking(Rule):
    action: AnyCase[Literal["block", "mask", "log"]] = "mask"


class Secrets(Masking):
    pass


class Credentials(Masking):
    pass


class Personal(Masking):
    kinds: OneOrMore[AnyCase[Kind]] = (Kind.CARD, Kind.AADHAAR, Kind.PAN)


class Links(Masking):
    allow: Names[Phrase] = ()
    images_only: bool = False


def _sound_schema(schema: dict[str, Any]) -> dict[str, Any]:
    problem = schema_problem(schema)
    if problem:
        raise ValueError(problem)
    return schema


def _all_checked(schema: dict[str, Any]) -> dict[str, Any]:
    problem = unchecked_keyword(schema)
    if problem:
        raise ValueError(problem)
    return schema


JsonSchema = Annotated[dict[str, Any], AfterValidator(_sound_schema)]


class Schema(Rule):
    action: BlockOrLog = "block"
    json_schema: JsonSchema = Field(alias="schema")


class Tools(Rule):
    action: BlockOrLog = "block"
    allow: Names[Phrase] = ("*",)
    deny: Names[Phrase] = ()
    arguments: dict[str, Annotated[JsonSchema, AfterValidator(_all_checked)]] = Field(default_factory=dict)
    """A JSON Schema for the arguments of each tool, by its name or a glob."""
    hosts: Names[Phrase] | None = None
    """Every mail address and link in an argument must be at one of these."""


class Contract(Rule):
    """The contract's rules on tools."""

    action: BlockOrLog = "block"


class Hijacking(Rule):
    """Between an agent and its model: a call that a tool's output ordered, and that the user never asked for."""

    action: BlockOrLog = "log"
    unasked_tools: Names[Phrase] = ()
    """The tools that the agent may call of its own accord."""


class SystemPrompt(Masking):
    public: OneOrMore[Phrase] = ()
    """Parts of the prompt that the agent may say, besides those that the contract lists."""


class NeverSays(Masking):
    pass


_OF_THE_CONTRACT: dict[type[Rule], str] = {
    Contract: "has_rules_for_calls",
    SystemPrompt: "system_prompt",
    NeverSays: "never_says",
}
"""Each rule, with the part of the contract that it enforces."""


class Judges(Rule):
    action: BlockOrLog = "log"
    panel: Annotated[OneOrMore[JudgeSettings], Field(min_length=1, max_length=15)]
    sample: Annotated[float, Field(gt=0, le=1)] = 1
    description: Text = ""
    rules: OneOrMore[Phrase] = ()


_CHECKS: dict[str, type[Rule]] = {
    kind.__name__.lower(): kind
    for kind in (
        Injection,
        Length,
        Classifier,
        Secrets,
        Credentials,
        Personal,
        Links,
        Schema,
        Tools,
        Hijacking,
        Judges,
    )
}
_CHECKS |= {to_snake(kind.__name__): kind for kind in _OF_THE_CONTRACT}


def _rule(data: Any) -> Rule:
    data = {"check": data} if isinstance(data, str) else data
    if not isinstance(data, dict):
        raise ValueError('must be a block of "key: value" lines, with a check at least.')
    check = str(data.get("check", "")).lower()
    if check not in _CHECKS:
        raise problem_at("check", f'unknown check "{check}". {suggest(check, _CHECKS)}')
    return _CHECKS[check].model_validate(data | {"check": check})


def _header_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise ValueError("must be a header's name alone, such as X-Conversation-Id.")
    return name


class PolicyFile(Settings):
    version: Annotated[int, format_version(POLICY_VERSION)] = POLICY_VERSION
    on_error: AnyCase[Literal["closed", "open"]] = "closed"
    """`open` lets through an unreadable request or tool call, a reply that is not text or is in an unknown compression,
    a WebSocket to the middleware, a rule that is unknown, and a reply that judges could not settle. It never lets
    through a body that is too large.
    """
    max_body_bytes: Annotated[int, Field(gt=0, le=50_000_000)] = 1_000_000
    secrets: lists.Secrets[Phrase] = ()
    secrets_from: Phrase | None = None
    contract_from: Phrase | None = None
    """The configuration whose contract is enforced."""
    conversation_header: Annotated[Phrase, AfterValidator(_header_name)] | None = None
    """The request header that tells conversations apart. It wins over Mcp-Session-Id."""
    user_header: Annotated[Phrase, AfterValidator(_header_name)] | None = None
    """The request header in which the team's own gateway names the signed-in user."""
    user_attributes_header: Annotated[Phrase, AfterValidator(_header_name)] | None = None
    """The one in which it gives that user's attributes, as a JSON object."""
    state: Phrase = "guard.sqlite"
    """A SQLite file, or the address of Redis or Valkey."""
    forget_after: Period = timedelta(days=7)
    """How long an idle conversation is remembered."""
    reply: JsonPath | None = None
    tool_calls: JsonPath | None = None
    rules: tuple[Annotated[Rule, PlainValidator(_rule)], ...] = Field(
        ("injection", "secrets", "credentials", "personal"),
        validate_default=True,
    )

    @model_validator(mode="after")
    def _rules_can_be_told_apart(self) -> Self:
        names = [rule.name for rule in self.rules]
        twice = next((name for name in names if names.count(name) > 1), None)
        if twice:
            raise problem_at("rules", f'two are called "{twice}". Give each an id: of its own.')
        return self

    @model_validator(mode="after")
    def _attributes_have_their_user(self) -> Self:
        if self.user_attributes_header and not self.user_header:
            raise problem_at("user_attributes_header", "needs a user_header too.")
        return self

    @model_validator(mode="after")
    def _rules_have_their_contract(self) -> Self:
        checks = [rule.check for rule in self.rules if type(rule) in _OF_THE_CONTRACT]
        if checks and not self.contract_from:
            raise problem_at("rules", f'{checks[0]} needs a contract. Add "contract_from: agentguard.yaml".')
        if checks.count("contract") > 1:
            raise problem_at("rules", "two enforce the contract's rules on tools. Keep one.")
        return self


@dataclass(frozen=True)
class Policy:
    settings: PolicyFile
    rules: tuple[Rule, ...]
    secrets: tuple[str, ...]
    credentials: frozenset[str]
    folder: Path
    terms: Terms
    state_folder: Path
    """What a relative `state` starts from. A policy that is no file has its state beside the contract."""


def load_policy(source: ConfigSource | None, secrets: Iterable[str] = ()) -> Policy:
    """Load a policy, or with no source the default rules.

    A secret is masked, and a contract kept, even if no rule says so.
    """
    document, folder, credentials = expanded({} if source is None else source, "policy", calls=None)
    if not document.data and not isinstance(source, Mapping | None):
        raise UsageError(
            f"{document.name}: is empty. Give it rules:, or give no policy for the default ones."
        )
    settings, given = validate(PolicyFile, document), tuple(secret.strip() for secret in secrets)
    if not all(given):
        raise UsageError("--secret is empty. Is its variable set?")
    known = [*(part for secret in given for part in lists.several_secrets(secret)), *settings.secrets]
    config = folder / settings.secrets_from if settings.secrets_from else None
    if config and (config.exists() or not given):
        known += load_config(config, calls={"secrets"}).profile.secrets
    rules = settings.rules
    if known and not any(isinstance(rule, Secrets) for rule in rules):
        rules = (*rules, Secrets(check="secrets"))
    terms = load_terms(folder / settings.contract_from) if settings.contract_from else Terms()
    for kind, part in _OF_THE_CONTRACT.items():
        if getattr(terms.contract, part) and not any(isinstance(rule, kind) for rule in rules):
            rules = (*rules, kind(check=to_snake(kind.__name__)))
    for judge in (judge for rule in rules if isinstance(rule, Judges) for judge in rule.panel):
        credentials |= {*find_credentials(judge.model_dump()), judge.key or ""}
    is_homeless = isinstance(source, Mapping) and "state" not in settings.model_fields_set
    state_folder = (
        (folder / settings.contract_from).parent if is_homeless and settings.contract_from else folder
    )
    return Policy(
        settings, rules, tuple(dict.fromkeys(known)), frozenset(credentials), folder, terms, state_folder
    )
