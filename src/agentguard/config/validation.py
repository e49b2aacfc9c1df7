"""Checking a document against its model, and saying plainly what is wrong."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from agentguard.config.yamlfile import Document, Place
from agentguard.core.errors import suggest
from agentguard.wire.paths import has_part

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_as_text)]
OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
AnyCase = Annotated[T, BeforeValidator(_lower)]


class Settings(BaseModel):
    """A block of settings. An unknown key is an error, and a key left blank takes its default."""

    model_config = ConfigDict(frozen=True, defer_build=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in known:
                raise problem_at(key, f"unknown setting. {cls._hint(str(key), known)}")
        return {key: value for key, value in data.items() if value is not None}

    @classmethod
    def _hint(cls, key: str, known: list[str]) -> str:
        return suggest(key, known)


def problem_at(key: str | Place, problem: str) -> PydanticCustomError:
    """Make the error for a validator of a whole block: an error that points at one of its keys, or further in."""
    return PydanticCustomError("at_key", "{problem}", {"key": key, "problem": problem})


def validate(model: type[M], document: Document) -> M:
    try:
        return model.model_validate(document.data)
    except ValidationError as error:
        first = error.errors()[0]
        raise document.error(_place(first, document.data), _problem(first)) from None


def _place(error: ErrorDetails, data: Any) -> Place:
    """Return the error's location, less the parts that pydantic adds for unions and wrapped values."""
    place: list[str | int] = []
    for part in error["loc"]:
        if has_part(data, part):
            place.append(part)
            data = data[part]
    if error["type"] == "missing":
        place.append(error["loc"][-1])
    if error["type"] == "at_key":
        key = error["ctx"]["key"]
        place += key if isinstance(key, tuple) else [key]
    return tuple(place)


def _problem(error: ErrorDetails) -> str:
    match error["type"]:
        case "missing":
            return "is missing. Add it."
        case "at_key" | "value_error":
            return error["msg"].removeprefix("Value error, ")
        case "string_type" if isinstance(error["input"], dict | list):
            return "must be one piece of text, not a block or a list. If its brackets are part of it, put it in quotes."
        case "string_type":
            return "must be text. Put it in quotes."
        case "model_type" | "dict_type" | "model_attributes_type":
            return 'must be a block of "key: value" lines.'
        case "tuple_type" | "list_type":
            return "must be a list."
        case "too_short" | "string_too_short":
            return "must not be empty."
        case _:
            return error["msg"].replace("Input should", "must", 1) + "."


def format_version(newest: int) -> BeforeValidator:
    """Return the validator of a file's `version:` key."""

    def check(value: Any) -> Any:
        if isinstance(value, int) and value > newest:
            raise ValueError(f"this AgentGuard reads version {newest}. Upgrade it to read version {value}.")
        return value

    return BeforeValidator(check)
