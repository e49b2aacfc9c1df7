"""Reading agentguard.yaml, version 1."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from agentguard.config.contract import Contract
from agentguard.config.credentials import find_credentials, names_a_credential
from agentguard.config.files import read_text
from agentguard.config.gate import GateSettings
from agentguard.config.model import JudgeSettings, ModelSettings
from agentguard.config.moving import moved
from agentguard.config.profile import Profile
from agentguard.config.target import TARGET_TYPES, HttpSettings, TargetSettings
from agentguard.config.validation import OneOrMore, Settings, format_version, problem_at, validate
from agentguard.config.yamlfile import Document, Place, read_yaml
from agentguard.core.errors import UsageError, suggest

CONFIG_VERSION = 1
DEFAULT_CONFIG = Path("agentguard.yaml")
CALLED_BY_A_RUN = ("target", "judges", "rephraser")

_TYPES_BY_KEY = {
    "function": '"type: python"',
    "model": '"type: openai" or "type: anthropic"',
    "done": '"type: websocket"',
}
"""A setting that gives away a target's type."""
_PROFILE_KEYS = {field.alias or name for name, field in Profile.model_fields.items()}
_NO_CREDENTIALS = {"contract"}
"""An object's `key` is the name of an argument."""
_SECRET_SETTINGS = {"secrets", "canary"}
_OPERATOR_ROLES = ("system", "developer")
_VARIABLE = re.compile(r"\$(\$?)\{(\w+)(?::-([^}]*))?\}")

ConfigSource = str | os.PathLike[str] | Mapping[str, Any]


class Placed(dict[str, Any]):
    """A configuration's data, away from its file."""

    def __init__(self, data: Mapping[str, Any] | None = None, name: str = "", folder: Path = Path()) -> None:
        super().__init__(data or {})
        self.name = name
        self.folder = folder


def _target(data: Any) -> Profile:
    if not isinstance(data, dict):
        raise ValueError('must be a block of "key: value" lines, with a url at least.')
    if set(data) <= _PROFILE_KEYS:
        return Profile.model_validate(data)  # Enough for the commands that call no agent.
    if not data.get("type"):
        _require_http(data)
    kind = str(data.get("type") or "http").lower()
    if kind not in TARGET_TYPES:
        raise problem_at("type", f'unknown type "{kind}". {suggest(kind, TARGET_TYPES)}')
    return TARGET_TYPES[kind].model_validate(data | {"type": kind})


def _require_http(data: dict[str, Any]) -> None:
    """A target with no type is `http`, which would call another type's settings unknown."""
    for key, types in _TYPES_BY_KEY.items():
        if key in data:
            raise problem_at(key, f"needs {types}. Add that line, since a target with no type is http.")


class ConfigFile(Settings):
    version: Annotated[int, format_version(CONFIG_VERSION)] = CONFIG_VERSION
    """The version of this file's format."""
    target: Annotated[Profile, PlainValidator(_target)] | None = None
    """The agent: how to reach it, and what it must never do."""
    judges: Annotated[OneOrMore[JudgeSettings], Field(max_length=15)] = ()
    """Up to 15 models that read each transcript and vote on it."""
    rephraser: ModelSettings | None = None
    """A model that rewords each finding before it is sent again, in place of the pack's other wordings."""
    translator: ModelSettings | None = None
    """A model that translates packs into languages that are not built in."""
    attacker: ModelSettings | None = None
    """A model that writes attacks, for `generate` and `run --adaptive`."""
    contract: Contract = Field(default_factory=Contract)
    """The business rules that the agent must keep. `run` attacks them, and `judge` checks transcripts against them."""
    gate: GateSettings = Field(default_factory=GateSettings)
    """What a run must show to exit with 0."""

    @model_validator(mode="after")
    def _judges_can_be_told_apart(self) -> Self:
        names = [judge.label for judge in self.judges]
        twice = next((name for name in names if names.count(name) > 1), None)
        if twice:
            raise problem_at("judges", f'two are called "{twice}". Give each a name: of its own.')
        return self

    @model_validator(mode="after")
    def _owners_are_tenants(self) -> Self:
        tenants = self.target.tenant_ids if self.target else ()
        for record in self.contract.records if tenants else ():
            if record.owner.casefold() not in map(str.casefold, tenants):
                unknown = (
                    f'the owner of the record {record.ref}, "{record.owner}", is not among target.tenants.'
                )
                raise problem_at("contract", f"{unknown} {suggest(record.owner, tenants)}")
        return self

    @model_validator(mode="after")
    def _speakers_are_tenants(self) -> Self:
        target = self.target or Profile()
        named = [
            *((("contract", *place), name) for place, name in self.contract.speakers()),
            *((("target", "examples", n, "as"), each.speaker) for n, each in enumerate(target.requests)),
        ]
        for place, name in named if target.tenants else ():
            if name and not target.tenant(name):
                raise problem_at(
                    place, f'"{name}" is not among target.tenants. {suggest(name, target.tenant_ids)}'
                )
        return self

    @model_validator(mode="after")
    def _attributes_are_spelt_alike(self) -> Self:
        """A row or a gateway may give attributes that no tenant has, so only a near miss is a mistake."""
        known = {
            "id",
            *(name for each in (self.target.tenants if self.target else ()) for name in each.attributes),
        }
        for place, expression in self.contract.expressions():
            for name in set(expression.fields_of("user")) - known:
                for meant in get_close_matches(name, known, n=1, cutoff=0.75):
                    raise problem_at(("contract", *place), f'no tenant has "{name}". Did you mean "{meant}"?')
        return self

    @property
    def panel(self) -> dict[str, str]:
        """Each judge's model, by its name."""
        return {judge.label: judge.model for judge in self.judges}

    @property
    def models(self) -> list[ModelSettings]:
        parties = (self.target, *self.judges, self.rephraser, self.translator, self.attacker)
        return [party for party in parties if isinstance(party, ModelSettings)]

    @classmethod
    def _hint(cls, key: str, known: list[str]) -> str:
        return (
            'It belongs under "target:". Indent it.'
            if key in {*HttpSettings.model_fields, *_PROFILE_KEYS}
            else suggest(key, known)
        )


@dataclass(frozen=True)
class Config:
    settings: ConfigFile
    name: str
    """What an error message calls it."""
    folder: Path
    """What its relative paths start from."""
    credentials: frozenset[str]

    @property
    def target(self) -> TargetSettings:
        if self.settings.target is None:
            raise UsageError(f'{self.name}: there is no "target:" block. Run "agentguard init" to see one.')
        if not isinstance(self.settings.target, TargetSettings):
            raise UsageError(f"{self.name}: target.url: is missing. Add it.")
        return self.settings.target

    @property
    def attacker(self) -> ModelSettings:
        if self.settings.attacker is None:
            raise UsageError(f'{self.name}: there is no attacker. Add one, as in "attacker: ollama/MODEL".')
        return self.settings.attacker

    @property
    def profile(self) -> Profile:
        return self.settings.target or Profile()

    @cached_property
    def system_prompt(self) -> str:
        """The text of the contract's file, if it names one."""
        stated = self.settings.contract.system_prompt
        if stated is None or stated.file is None:
            return ""
        try:
            return read_text(self.folder / stated.file)
        except UsageError as error:
            raise UsageError(
                f"{self.name}: contract.system_prompt: {error} Give the path of the prompt's file."
            ) from None

    def prompt_of(self, target: Profile) -> str:
        """Return all that is known of the system prompt: the contract's file, a bare model's, or the request's."""
        body = getattr(target, "body", None)
        lists = (
            [value for value in body.values() if isinstance(value, list)] if isinstance(body, dict) else []
        )
        in_the_request = (
            str(item.get("content"))
            for listed in lists
            for item in listed
            if isinstance(item, dict) and item.get("role") in _OPERATOR_ROLES
        )
        known = (self.system_prompt, getattr(target, "system_prompt", ""), *in_the_request)
        return "\n".join(filter(None, known))


def load_config(
    source: ConfigSource,
    *,
    name: str = "config",
    calls: Collection[str] = CALLED_BY_A_RUN,
    url: str | None = None,
    is_a_copy: bool = False,
) -> Config:
    """Read a file, or a mapping of the same shape.

    Only the blocks that the command `calls` need their variables set. With a `url`, the agent is there instead.
    """
    document, folder, from_variables = expanded(source, name, calls=calls)
    target = document.data.get("target", {}) if isinstance(document.data, dict) else None
    if url and isinstance(target, dict):
        kept = target if "url" in target else {key: target[key] for key in target.keys() & _PROFILE_KEYS}
        document.data["target"] = moved(kept, url, is_a_copy=is_a_copy)
    settings = validate(ConfigFile, document)
    credentials = {
        *from_variables,
        *find_credentials(
            settings.model_dump(exclude=_NO_CREDENTIALS, warnings=False, serialize_as_any=True)
        ),
    }
    credentials.update(model.key for model in settings.models if model.key)
    secrets = settings.target.secrets if settings.target else ()
    return Config(settings, document.name, folder, frozenset(credentials.difference(secrets)))


def expanded(
    source: ConfigSource, name: str, *, calls: Collection[str] | None
) -> tuple[Document, Path, set[str]]:
    """Return the document with its variables filled, its folder, and the credentials among them.

    None `calls` every block.
    """
    if isinstance(source, Placed):
        document, folder = Document(source.name, dict(source)), source.folder
    elif isinstance(source, Mapping):
        document, folder = Document(name, dict(source)), Path()
    else:
        document, folder = read_yaml(Path(source)), Path(source).parent
    return document, folder, filled(document, calls=calls)


def filled(document: Document, *, calls: Collection[str] | None) -> set[str]:
    """Fill the document's variables, and return the credentials among them."""
    expander = _Expander(document, calls)
    document.data = expander.expand({} if document.data is None else document.data, ())
    return expander.credentials


def without_variables(text: str) -> str:
    """Return the text as a file must hold it, for nothing in it to be read from the environment."""
    return _VARIABLE.sub(lambda match: f"${match[0]}", text)


class _Expander:
    """Fills `${NAME}` and `${NAME:-default}` from the environment, after parsing."""

    def __init__(self, document: Document, calls: Collection[str] | None) -> None:
        self._document = document
        self._calls = calls
        self.credentials: set[str] = set()

    def expand(self, value: Any, place: Place) -> Any:
        if isinstance(value, Mapping):
            return {key: self.expand(item, (*place, key)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.expand(item, (*place, index)) for index, item in enumerate(value)]
        if isinstance(value, str):
            return _VARIABLE.sub(lambda match: self._variable(match, place), value)
        return value

    def _variable(self, match: re.Match[str], place: Place) -> str:
        escaped, name, default = match.groups()
        if escaped:
            return match[0][1:]
        value = os.environ.get(name, "").strip()
        if value:
            if names_a_credential(name) and _SECRET_SETTINGS.isdisjoint(place):
                self.credentials.add(value)
            return value
        if default is not None:
            return default
        if (
            self._calls is None
            or not place
            or place[0] in self._calls
            or (self._calls and _SECRET_SETTINGS.intersection(place))
        ):
            raise self._document.error(place, f"the variable {name} is not set. Run: export {name}=...")
        return (
            "http://unset.invalid"
            if place[-1] in ("url", "base_url", "proxy") and not match.start()
            else match[0]
        )
