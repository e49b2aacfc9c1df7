"""Where each model provider lives, and how it takes a key. No model's name is built in."""

from dataclasses import dataclass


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
