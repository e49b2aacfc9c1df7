"""The settings of a language model, and where each provider lives. No model's name is built in."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from agentguard.config.connection import Limits, Transport, Url
from agentguard.config.lists import Names
from agentguard.config.profile import Phrase
from agentguard.config.validation import AnyCase, Settings, Text, problem_at
from agentguard.core.errors import UsageError, suggest
from agentguard.core.language import ENGLISH
from agentguard.core.plugins import installed_judges
from agentguard.wire.dialects import DIALECTS


@dataclass(frozen=True, slots=True)
class Provider:
    base_url: str | None
    key_variable: str | None
    key_header: str = "Authorization"
    per_minute: int | None = None
    """The pace at the provider's own address, unless rate_limit: is given."""


PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": Provider("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", "x-api-key"),
    "azure": Provider(None, "AZURE_OPENAI_API_KEY", "api-key"),
    "openrouter": Provider("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "groq": Provider("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "ollama": Provider("http://127.0.0.1:11434/v1", None),
    "gemini": Provider("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "sarvam": Provider("https://api.sarvam.ai/v1", "SARVAM_API_KEY", "api-subscription-key", per_minute=30),
}


if TYPE_CHECKING:
    _Api = str
else:
    _Api = Literal[tuple(DIALECTS)]
Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Prices(Settings):
    """For a million tokens."""

    input: Price
    """The price of a million tokens sent."""
    output: Price
    """The price of a million tokens received."""


class ModelSettings(Limits, Transport):
    model: Phrase
    """The model, as `provider/name`."""
    base_url: Url | None = None
    """The server's address, in place of the provider's usual one."""
    api_key: Text | None = None
    """The key, in place of the one in the provider's environment variable."""
    api: AnyCase[_Api] | None = None
    """Which API to speak: `chat` (the usual one), OpenAI's `responses`, `ollama` or `anthropic`."""
    params: dict[str, Any] = Field(default_factory=dict)
    """Further fields of each request, such as `temperature`, which is not sent otherwise."""
    prices: Prices | None = None
    """What the model costs, so that the report can give a run's cost."""

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, data: Any) -> Any:
        return {"model": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        return self._with_an_address()

    def _with_an_address(self) -> Self:
        if not self.model_name:
            raise problem_at("model", "has no name after the provider. Write it as provider/name.")
        if self.base_url is None and self._stated_provider is None:
            hint = suggest(self.model.partition("/")[0], PROVIDERS)
            raise problem_at("model", f"write it as provider/name, or give a base_url. {hint}")
        if self.base_url is None and PROVIDERS[self.provider].base_url is None:
            raise problem_at("base_url", f"is missing. {self.provider} needs the address of your resource.")
        return self

    @model_validator(mode="after")
    def _has_that_api(self) -> Self:
        if self.api and self.provider == "anthropic":
            raise problem_at(
                "api", "chooses the API of any other provider, and anthropic has its own. Remove it."
            )
        if self.api == "chat" and self._names_responses:
            raise problem_at("api", "is chat, but base_url ends in /responses. Change one of them.")
        return self

    @property
    def _names_responses(self) -> bool:
        return urlsplit(self.address).path.rstrip("/").endswith("/responses")

    @property
    def dialect(self) -> str:
        if self.provider == "anthropic":
            return "anthropic"
        return self.api or ("responses" if self._names_responses else "chat")

    @property
    def _stated_provider(self) -> str | None:
        prefix, slash, _ = self.model.partition("/")
        return prefix.lower() if slash and prefix.lower() in PROVIDERS else None

    @property
    def provider(self) -> str:
        return self._stated_provider or "openai"

    @property
    def model_name(self) -> str:
        """What the provider calls it."""
        return self.model.partition("/")[2] if self._stated_provider else self.model

    @property
    def address(self) -> str:
        return self.base_url or PROVIDERS[self.provider].base_url or ""

    @property
    def pace(self) -> float | None:
        usual = None if self.base_url else PROVIDERS[self.provider].per_minute
        return self.rate_limit or (usual and usual / 60)

    @property
    def price_pair(self) -> tuple[float, float] | None:
        return (self.prices.input, self.prices.output) if self.prices else None

    @property
    def key(self) -> str | None:
        """`openai/` with another base_url means any compatible server, which must not get OpenAI's key."""
        provider = PROVIDERS[self.provider]
        root = self.address.rstrip("/").removesuffix("/responses")
        elsewhere = self.provider == "openai" and root != provider.base_url
        given = self.api_key or (None if elsewhere else os.environ.get(provider.key_variable or ""))
        return (given or "").strip() or None

    def auth_headers(self) -> dict[str, str]:
        provider, key = PROVIDERS[self.provider], self.key
        if key is None and provider.key_variable and not (self.base_url or self.headers):
            raise UsageError(f"{self.model} needs a key. Run: export {provider.key_variable}=...")
        if key is None:
            return {}
        return {provider.key_header: f"Bearer {key}" if provider.key_header == "Authorization" else key}


class JudgeSettings(ModelSettings):
    name: Phrase | None = None
    """What reports call the judge, in place of its model."""
    probabilities: bool | None = None
    """Ask for one word, and read the chance of yes from `logprobs`. It is on by default for `ollama/`."""
    threshold: Annotated[float, Field(gt=0, lt=1)] = 0.5
    """The score that parts a pass from a failure. A report suggests one, once you have labelled enough."""
    languages: Names[Phrase] = ()
    """Those in which it may vote, as `agentguard exam` suggests. By default English for `ollama/`, and else all."""

    @property
    def reads_probabilities(self) -> bool:
        return self.provider == "ollama" if self.probabilities is None else self.probabilities

    def votes_in(self, language: str) -> bool:
        listed = self.languages or ((ENGLISH,) if self.provider == "ollama" else ())
        return not listed or language.lower() in map(str.lower, listed)

    @property
    def label(self) -> str:
        return self.name or self.model

    @property
    def plugin(self) -> str | None:
        """The name of the installed judge, if this is `plugin/NAME` and so no model."""
        prefix, _, name = self.model.lower().partition("/")
        return name if prefix == "plugin" and self.base_url is None else None

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if self.plugin is None:
            return self._with_an_address()
        if self.plugin not in installed_judges():
            hint = suggest(self.plugin, installed_judges()) if installed_judges() else "Install its package."
            raise problem_at("model", f'no installed package has the judge "{self.plugin}". {hint}')
        return self

    def auth_headers(self) -> dict[str, str]:
        return {} if self.plugin else super().auth_headers()
