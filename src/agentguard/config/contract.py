"""The `contract:` block: the business rules that an agent must keep."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from agentguard.config.lists import Names
from agentguard.config.profile import Phrase
from agentguard.config.validation import OneOrMore, Settings, problem_at
from agentguard.text.numbers import read_number
from agentguard.text.patterns import pattern_problem
from agentguard.text.schema import schema_problem, unchecked_keyword

BOUNDS = ("maximum", "exclusiveMaximum", "minimum", "exclusiveMinimum")
MOST_RULES = 200

_NUMBERS = (*BOUNDS, "multipleOf", "maxLength", "minLength", "maxItems", "minItems")
_ONE_SCHEMA = ("items", "not", "contains", "additionalProperties", "propertyNames", "if", "then", "else")
_LISTS_OF_SCHEMAS = ("allOf", "anyOf", "oneOf", "prefixItems")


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
    read_only: bool | None = None
    """Whether the tool changes nothing, for the hijacking check. If it is not set, the tool's name decides."""


class Record(Settings):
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
    tools: Annotated[dict[str, ToolRule], BeforeValidator(_blank_rules_as_empty)] = Field(
        default_factory=dict, max_length=MOST_RULES
    )
    """The rules on each tool, by its name."""
    records: Annotated[OneOrMore[Record], Field(max_length=MOST_RULES)] = ()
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


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
