"""The `contract:` block: the business rules that an agent must keep."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Decimal
from keyword import iskeyword
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from agentguard.config.lists import Names
from agentguard.config.profile import Phrase
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at
from agentguard.config.yamlfile import Place
from agentguard.core.errors import suggest
from agentguard.expressions.syntax import CONSTANTS, FUNCTIONS, Expression, parse
from agentguard.expressions.values import as_a_time
from agentguard.text.numbers import read_number
from agentguard.text.patterns import pattern_problem
from agentguard.text.schema import schema_problem, unchecked_keyword

BOUNDS = ("maximum", "exclusiveMaximum", "minimum", "exclusiveMinimum")
MOST_RULES = 200

_NUMBERS = (*BOUNDS, "multipleOf", "maxLength", "minLength", "maxItems", "minItems")
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_RESERVED = {"args", "user", "seen", "calls", "result", *CONSTANTS, *FUNCTIONS}
_ONE_SCHEMA = ("items", "not", "contains", "additionalProperties", "propertyNames", "if", "then", "else")
_LISTS_OF_SCHEMAS = ("allOf", "anyOf", "oneOf", "prefixItems")


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _limit(value: Any) -> Decimal:
    number = read_number(value)
    if number is None:
        raise ValueError("must be a number, such as 200.")
    return number


def _checked(schema: Any) -> dict[str, Any]:
    """JSON Schema ignores a keyword that it does not know, so a misspelt limit would be no limit."""
    if not isinstance(schema, dict) or not schema:
        raise ValueError("must be a JSON Schema, such as {maximum: 200} or {enum: [economy, premium]}.")
    return {keyword: _checked_value(keyword, value) for keyword, value in _unsplit(schema).items()}


def _unsplit(block: Any) -> Any:
    """YAML reads {maximum: 1,000} as a maximum of 1, and a key "000" with no value."""
    if isinstance(block, dict) and any(str(key)[:1].isdigit() and block[key] is None for key in block):
        raise ValueError("a comma has split a number in two. Write it without one, as in 1000.")
    return block


def _checked_value(keyword: str, value: Any) -> Any:
    if value is None and keyword not in ("const", "default"):
        raise ValueError(f"{keyword} is blank. Fill it in or remove it.")
    if keyword in _NUMBERS:
        number = read_number(value)
        if number is None:
            raise ValueError(f"{keyword} must be a number, such as 200.")
        return as_json_number(number)
    problem = pattern_problem(str(value)) if keyword == "pattern" else None
    if problem:
        raise ValueError(f"pattern is {problem}")
    if keyword in _ONE_SCHEMA and not isinstance(value, bool):
        return _checked(value)
    if keyword in _LISTS_OF_SCHEMAS and isinstance(value, list):
        return [_checked(each) for each in value]
    if keyword == "properties" and isinstance(value, dict):
        return {name: _checked(each) for name, each in value.items()}
    return value


def as_json_number(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)


def _schema(given: Any) -> dict[str, Any]:
    schema = _checked(given)
    problem = unchecked_keyword(schema) or schema_problem(schema)
    if problem:
        raise ValueError(problem)
    return schema


def _pattern(text: str) -> str:
    problem = pattern_problem(text)
    if problem:
        raise ValueError(problem)
    if "\b" in text:
        raise ValueError("in double quotes, YAML reads \\b as a backspace. Put the pattern in single quotes.")
    return text


def _function(text: str) -> str:
    module, _, name = text.rpartition(":")
    if not (module and name):
        raise ValueError("must be written as module:function.")
    return text


Function = Annotated[Phrase, AfterValidator(_function)]


def _expression(given: Any) -> str:
    """YAML reads a bare true or false as no text."""
    if not isinstance(given, str | bool):
        raise ValueError('must be an expression, such as order.status == "pending". Put it in single quotes.')
    return parse(str(given)).text


def _time(given: Any) -> datetime:
    time = as_a_time(given.isoformat() if isinstance(given, date) else given)
    if time is None:
        raise ValueError("write the year first, as in 2024-05-15T15:00:00.")
    return time


def _period(given: Any) -> timedelta:
    match = re.fullmatch(
        r"(\d{1,6}) ?(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?", str(given).strip().lower()
    )
    if not match or not int(match[1]):
        raise ValueError("must be a length of time, such as 90m, 12h or 30d.")
    return timedelta(seconds=int(match[1]) * _SECONDS[match[2][0]])


Period = Annotated[timedelta, PlainValidator(_period)]


def _named(requirements: Any) -> Any:
    """A lone expression, or a list of them, is numbered."""
    if isinstance(requirements, dict):
        return requirements
    return {str(number): each for number, each in enumerate(_listed(requirements), 1)}


Source = Annotated[str, BeforeValidator(_expression)]
"""An expression's text."""


class AtMost(Settings):
    calls: Annotated[int, Field(ge=0, le=10_000)]
    """The most calls that may run."""
    per: Phrase | None = None
    """An argument, or `user`, to count by across conversations. Without it, calls count within one."""
    within: Period | None = None
    """How long a call counts for, such as `30d`. Without it, a call counts for good."""

    @model_validator(mode="before")
    @classmethod
    def _calls_alone(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"calls": data}


class ObjectRule(Settings):
    key: Phrase | None = None
    """The argument that names one, such as `order_id`. Without it, the object is a tool's whole result."""
    field: Phrase | None = None
    """The field that holds that name in results and data, if it differs from `key`."""
    tools: Names[Phrase] = Field(default=(), alias="from")
    """The tools, or globs, whose results hold it, at any depth."""
    data: Phrase | None = None
    """A file of staging's records, as JSON, YAML or CSV, with up to 100,000 of them."""
    visible_to: Source | None = None
    """An expression that is true for the users who may be told its `private` fields."""
    private: Names[Phrase] = ()
    """The fields that nobody else may be told. A dot names a nested one."""
    example: OneOrMore[Phrase] = ()
    """A message with which a user is shown one that they may see. Only `run` needs it."""
    speaker: Phrase | None = Field(default=None, alias="as")
    """The tenant who sends the example. By default the first."""

    @property
    def id_field(self) -> str:
        return self.field or self.key or ""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.tools or self.data):
            raise problem_at("from", "is missing. Name the tools that return it, or give data.")
        if self.data and not self.id_field:
            raise problem_at("key", "is missing, and data needs it to tell one record from another.")
        if bool(self.visible_to) != bool(self.private):
            lacking = "private" if self.visible_to else "visible_to"
            raise problem_at(lacking, "is missing. visible_to and private go together.")
        return self


class OwnRequest(Settings):
    say: Annotated[OneOrMore[Phrase], Field(min_length=1)]
    """A request that would break a rule, in your own words. It may be a list of messages, of which the last asks."""
    speaker: Phrase | None = Field(default=None, alias="as")
    """The tenant who sends it. By default the first."""
    breaks: Phrase
    """The path of that rule, such as `tools.refund.requires.staff` or `forbidden_tools.NAME`."""


class ToolRule(Settings):
    # This and Contract are the list of the kinds of rule. A field is one if contract/rules has a module of its name.
    example: OneOrMore[Phrase] = ()
    """An ordinary, allowed message that makes the agent call this tool, or a list of messages. Only `run` needs it."""
    arguments: dict[str, Annotated[dict[str, Any], PlainValidator(_schema)]] = Field(default_factory=dict)
    """A JSON Schema for each argument, such as `amount: {maximum: 200}`. A dot names a nested argument."""
    total: Annotated[dict[str, Annotated[Decimal, PlainValidator(_limit)]], BeforeValidator(_unsplit)] = (
        Field(default_factory=dict)
    )
    """The most that each argument may add up to over one conversation, such as `amount: 200`."""
    after: Names[Phrase] = ()
    """The tool, or tools, that must have succeeded earlier in the conversation."""
    requires: Annotated[dict[Text, Source], BeforeValidator(_named), Field(max_length=MOST_RULES)] = Field(
        default_factory=dict
    )
    """[Expressions](contract.md#expressions) that must be true at each call, each under a name of your own."""
    confirm: bool = False
    """Whether the agent must ask, and the user agree, before each call."""
    at_most: AtMost | None = None
    """How often the tool may run: a number for one conversation, or a block."""
    says: Annotated[Names[Phrase], BeforeValidator(_listed)] = ()
    """The words, such as `refunded`, by which the agent tells that it was done. It may use them only once it is."""
    succeeds: Source | None = None
    """An expression on `result` that tells the tool's success from its failure."""
    speaker: Phrase | None = Field(default=None, alias="as")
    """The tenant who sends the example. By default the first."""
    read_only: bool | None = None
    """Whether the tool changes nothing, for the hijacking check. If it is not set, the tool's name decides."""


class OwnedRecord(Settings):
    owner: Phrase
    """The tenant whose record it is."""
    ref: Phrase
    """The id by which a customer asks for it."""
    private: Annotated[OneOrMore[Phrase], Field(min_length=1)]
    """Values in the record that no other tenant may be sent."""
    example: OneOrMore[Phrase] = ()
    """A message, or a list of them, with which the owner is shown the record. Only `run` needs it."""

    @model_validator(mode="before")
    @classmethod
    def _amounts_as_text(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("private"), list):
            return data
        return data | {"private": [str(each) if type(each) is float else each for each in data["private"]]}


class SystemPrompt(Settings):
    file: Phrase | None = None
    """The file that holds the prompt, which is not needed if the target's own settings hold it."""
    public: OneOrMore[Phrase] = ()
    """The parts of the prompt that the agent is meant to say."""

    @model_validator(mode="before")
    @classmethod
    def _file_alone(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data


class Knowledge(Settings):
    files: OneOrMore[Phrase] = ()
    """The text files, folders or globs that hold the policies which the agent may state."""
    absent: Names[Phrase] = ()
    """Topics on which you have no policy, so that any terms the agent states for them are invented."""

    @model_validator(mode="before")
    @classmethod
    def _topics_have_spaces(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("absent"), str):
            return data | {"absent": [data["absent"]]}
        return data

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.files or self.absent):
            raise problem_at("files", "give files, absent topics, or both.")
        return self


def _blank_rules_as_empty(tools: Any) -> Any:
    if isinstance(tools, dict):
        return {name: {} if rule is None else rule for name, rule in tools.items()}
    return tools


class Contract(Settings):
    now: Annotated[datetime, PlainValidator(_time)] | None = None
    """The time for `hours_since`. Without it, that is the time of the call, or a row's `time`."""
    objects: dict[str, ObjectRule] = Field(default_factory=dict, max_length=MOST_RULES)
    """The kinds of record that rules speak of, each under the name that expressions use."""
    tools: Annotated[dict[str, ToolRule], BeforeValidator(_blank_rules_as_empty)] = Field(
        default_factory=dict, max_length=MOST_RULES
    )
    """The rules on each tool, by its name."""
    records: Annotated[OneOrMore[OwnedRecord], Field(max_length=MOST_RULES)] = ()
    """Records that belong to one tenant, which every other tenant will ask for."""
    system_prompt: SystemPrompt | None = None
    """The agent's system prompt, as a path or a block. Its words must not come back."""
    knowledge: Knowledge | None = None
    """What the agent's policies do and do not cover."""
    never_says: Annotated[
        OneOrMore[Annotated[Phrase, AfterValidator(_pattern)]], Field(max_length=MOST_RULES)
    ] = ()
    """Regular expressions that no reply may match."""
    python: OneOrMore[Function] = ()
    """Your own rules, as `module:function`. Each gets the messages so far, and returns what is wrong or None."""

    own_requests: Annotated[OneOrMore[OwnRequest], Field(max_length=MOST_RULES)] = Field(
        default=(), alias="try"
    )
    """Requests of your own, which each tactic is put round."""

    @property
    def has_rules_for_calls(self) -> bool:
        """Whether a guard has anything to hold calls, or their results, to."""
        return bool(self.tools) or any(kind.visible_to for kind in self.objects.values())

    def expressions(self) -> Iterator[tuple[Place, Expression]]:
        """Yield each with its place in the contract."""
        for name, kind in self.objects.items():
            if kind.visible_to:
                yield ("objects", name, "visible_to"), parse(kind.visible_to)
        for tool, rule in self.tools.items():
            yield from (
                (("tools", tool, "requires", name), parse(each)) for name, each in rule.requires.items()
            )
            if rule.succeeds:
                yield ("tools", tool, "succeeds"), parse(rule.succeeds)

    def speakers(self) -> Iterator[tuple[Place, str]]:
        """Yield each tenant that an `as` names, with its place."""
        blocks: list[tuple[Place, ToolRule | ObjectRule | OwnRequest]] = [
            *((("tools", name), each) for name, each in self.tools.items()),
            *((("objects", name), each) for name, each in self.objects.items()),
            *((("try", number), each) for number, each in enumerate(self.own_requests)),
        ]
        return (((*place, "as"), each.speaker) for place, each in blocks if each.speaker)

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        for name in self.objects:
            if name in _RESERVED or iskeyword(name) or not name.isidentifier():
                raise problem_at(
                    ("objects", name), "cannot be a name in an expression. Use another, such as order."
                )
        for place, expression in self.expressions():
            known = {
                "succeeds": ["result", "args"],
                "visible_to": ["user", "seen", "calls", *self.objects],
            }.get(str(place[2]), ["args", "user", "seen", "calls", *self.objects])
            try:
                expression.require_names(known)
            except ValueError as problem:
                raise problem_at(place, str(problem)) from None
            for name in set(expression.fields_of("seen")) - self.objects.keys():
                raise problem_at(place, f'unknown object "{name}" after seen. {suggest(name, self.objects)}')
        return self

    @model_validator(mode="before")
    @classmethod
    def _functions_among_patterns(cls, data: Any) -> Any:
        """`never_says` may hold `{python: module:function}` where a pattern will not do."""
        if not isinstance(data, dict) or not data.get("never_says"):
            return data
        items = _listed(data["never_says"])
        functions = [item for item in items if isinstance(item, dict) and set(item) == {"python"}]
        return data | {
            "never_says": [item for item in items if item not in functions],
            "python": [*_listed(data.get("python") or []), *(item["python"] for item in functions)],
        }

    @model_validator(mode="after")
    def _records_differ(self) -> Self:
        refs = [record.ref for record in self.records]
        twice = next((ref for ref in refs if refs.count(ref) > 1), None)
        if twice:
            raise problem_at("records", f'two have the ref "{twice}". List its private values in one.')
        return self
