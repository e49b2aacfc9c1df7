"""The model APIs that AgentGuard speaks, with one file for each."""

from agentguard.wire.dialects import anthropic, ollama, openai, responses

DIALECTS = {
    "chat": openai.DIALECT,
    "anthropic": anthropic.DIALECT,
    "responses": responses.DIALECT,
    "ollama": ollama.DIALECT,
}
"""By the name that a model's `api:` setting gives."""
