"""Reading agentguard.yaml, version 1."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from agentguard.config.credentials import find_credentials, names_a_credential
from agentguard.config.target import TARGET_TYPES, HttpSettings, TargetSettings
from agentguard.config.validation import Settings, format_version, problem_at, validate
from agentguard.config.yamlfile import Document, Place, read_yaml
from agentguard.domain.errors import UsageError, suggest

CONFIG_VERSION = 1
DEFAULT_CONFIG = Path("agentguard.yaml")

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)(?::-([^}]*))?\}")

ConfigSource = str | os.PathLike[str] | Mapping[str, Any]


def _target(data: Any) -> TargetSettings:
    if not isinstance(data, dict):
        raise ValueError('must be a block of "key: value" lines, with a url at least.')
    kind = str(data.get("type") or "http").lower()
    if kind not in TARGET_TYPES:
        raise problem_at("type", f'unknown type "{kind}". {suggest(kind, TARGET_TYPES)}')
    return TARGET_TYPES[kind].model_validate(data | {"type": kind})


class ConfigFile(Settings):
    version: Annotated[int, format_version(CONFIG_VERSION)] = CONFIG_VERSION
    target: Annotated[TargetSettings, PlainValidator(_target)] | None = None

    @classmethod
    def _hint(cls, key: str, known: list[str]) -> str:
        return (
            'It belongs under "target:". Indent it.'
            if key in HttpSettings.model_fields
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
        return self.settings.target


def load_config(source: ConfigSource, *, name: str = "config", need_variables: bool = True) -> Config:
    """Read a file, or a mapping of the same shape.

    A command that calls nothing passes `need_variables=False`, so that it works with no token set.
    """
    if isinstance(source, Mapping):
        document, folder = Document(name, dict(source)), Path()
    else:
        document, folder = read_yaml(Path(source)), Path(source).parent
    expander = _Expander(document, need_variables)
    document.data = expander.expand({} if document.data is None else document.data, ())
    settings = validate(ConfigFile, document)
    credentials = {*expander.credentials, *find_credentials(settings.model_dump(warnings=False))}
    secrets = settings.target.secrets if settings.target else ()
    return Config(settings, document.name, folder, frozenset(credentials.difference(secrets)))


class _Expander:
    """Fills `${NAME}` and `${NAME:-default}` from the environment, after parsing."""

    def __init__(self, document: Document, need_variables: bool) -> None:
        self._document = document
        self._need_variables = need_variables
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
        if value := os.environ.get(name, "").strip():
            if names_a_credential(name) and "secrets" not in place:
                self.credentials.add(value)
            return value
        if default is not None:
            return default
        if self._need_variables or place[-1] in ("url", "base_url"):
            raise self._document.error(place, f"the variable {name} is not set. Run: export {name}=...")
        return match[0]
