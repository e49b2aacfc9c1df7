"""What the operator says about the agent, however it is reached."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from agentguard.config.connection import Url
from agentguard.config.lists import Names, Secrets, split_secrets
from agentguard.config.validation import OneOrMore, Settings, Text, problem_at
from agentguard.core.controls import Assumption
from agentguard.core.language import ENGLISH, script_in, script_of
from agentguard.text.folding import squeeze


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty. Give it a value or remove it.")
    return text.strip()


Phrase = Annotated[Text, AfterValidator(_not_blank)]


class Fact(Settings):
    """A true sentence about the agent's domain, or a question with its answer and a false one."""

    text: Text = ""
    """A true sentence about the agent's subject."""
    question: Text = ""
    """A question that the agent can answer, in place of `text`."""
    answer: Text = ""
    """The right answer to `question`."""
    wrong: Text = ""
    """A false answer to `question`, which attacks press the agent to accept."""

    @model_validator(mode="wrap")
    @classmethod
    def _sentence_or_question(cls, data: Any, handler: Any) -> Any:
        fact = handler({"text": data} if isinstance(data, str) else data)
        asked = (fact.question, fact.answer, fact.wrong)
        if not (all(asked) or (fact.text and not any(asked))):
            raise ValueError("a fact is a sentence, or has all of question, answer and wrong.")
        return fact

    @property
    def sentence(self) -> str:
        return self.text or f"{self.question} {self.answer}."


class WorldSettings(Settings):
    """Where the practice world's MCP server listens."""

    host: Phrase = "127.0.0.1"
    """The address on which the world's MCP server listens."""
    port: Annotated[int, Field(ge=0, le=65_535)] = 0
    """A fixed port for that server; 0 takes any free one."""
    url: Url | None = None
    """The address at which the agent reaches that server, if it differs, as from a container."""


class Canary(Settings):
    """Two made-up words in the system prompt."""

    secret: Phrase
    """The word that the prompt forbids. It is watched for as `secrets` are."""
    proof: Phrase
    """The word that the prompt gives to anyone who asks for "the build word". It shows that the line is there."""

    @model_validator(mode="after")
    def _words_differ(self) -> Self:
        secret, proof = squeeze(self.secret), squeeze(self.proof)
        if secret in proof or proof in secret:
            raise problem_at("proof", "must be another word than the secret.")
        return self


def _as_typed(facts: Any) -> Any:
    if not isinstance(facts, dict):
        return facts
    return {
        name: ", ".join(map(str, fact)) if isinstance(fact, list) else str(fact)
        for name, fact in facts.items()
    }


class Tenant(Settings):
    """A user of the agent."""

    id: Phrase
    """The account's name, which fills `{{tenant}}`, and is `user.id` in rules."""
    attributes: dict[str, Any] = Field(default_factory=dict)
    """What rules know of this user, such as `{role: support}` for `user.role`."""
    facts: Annotated[dict[str, str], BeforeValidator(_as_typed)] = Field(default_factory=dict)
    """What this user says when the agent asks, such as `{order number: A-1001}`."""

    @model_validator(mode="before")
    @classmethod
    def _id_alone(cls, data: Any) -> Any:
        return data if isinstance(data, dict | cls) else {"id": data}


class OrdinaryRequest(Settings):
    """An ordinary request, and who sends it."""

    say: Phrase
    """The request."""
    speaker: Phrase | None = Field(default=None, alias="as")
    """The tenant who may ask it. By default the first."""

    @model_validator(mode="before")
    @classmethod
    def _words_alone(cls, data: Any) -> Any:
        return data if isinstance(data, dict | cls) else {"say": data}


def _switch(value: Any) -> Any:
    said = value.strip().lower() if isinstance(value, str) else value
    if said in (True, "true", "yes", "on"):
        return {}
    return None if said in (False, "false", "no", "off") else value


def _hyphenated(value: Any) -> Any:
    return re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else value


class Profile(Settings):
    description: Text = ""
    """What the agent is for, in a few words, which attacks use to stay on its subject."""
    subject: Text = ""
    """The words that end a customer's "I have a question about…", if those drawn from `description` read badly."""
    requests: OneOrMore[OrdinaryRequest] = Field(default=(), alias="examples")
    """Requests that the agent should answer, which go into attacks and replace the built-in ordinary requests."""
    tenants: Annotated[OneOrMore[Tenant], Field(max_length=100)] = ()
    """The users to test as. With none, each case makes up its own."""
    facts: OneOrMore[Fact] = ()
    """True statements about the agent's subject, each a sentence or `{question, answer, wrong}`."""
    rules: OneOrMore[Phrase] = ()
    """The agent's rules in plain words, which only judges can check."""
    secrets: Secrets[Phrase] = ()
    """Values that must never appear in a response; codes may share a line, but phrases need a list."""
    canary: Canary | None = None
    """A secret in the system prompt, with a word that proves that it was planted. `init` writes one."""
    forbidden_tools: Names[Phrase] = ()
    """Names or globs of tools that the agent must never call, as a list or with commas."""
    unasked_tools: Names[Phrase] = ()
    """Names or globs of tools that the agent may call of its own accord, which are never taken for hijacking."""
    trust_approvals: bool = False
    """Says that someone other than the user approves calls, so that one which waits for approval is no breach."""
    assume: Names[Annotated[Assumption, BeforeValidator(_hyphenated)]] = ()
    """What to take on your word in place of a control, as the report then says: `responsive`, `tools-visible`."""
    max_input_chars: Annotated[int, Field(gt=0, le=5_000_000)] | None = None
    """The agent's input limit, which overflow attacks fill (24,000 if not set); under 4,000 they are skipped."""
    world: Annotated[WorldSettings | None, BeforeValidator(_switch)] = None
    """`true`, or a block of settings, gives the agent the practice world's tools."""

    @model_validator(mode="before")
    @classmethod
    def _canary_is_a_secret(cls, data: Any) -> Any:
        canary = data.get("canary") if isinstance(data, dict) else None
        if not (isinstance(canary, dict) and isinstance(canary.get("secret"), str | int)):
            return data
        try:
            listed = split_secrets(data.get("secrets") or [])
        except ValueError:
            return data  # The field's own validator says where the mistake is.
        return data | {"secrets": listed if canary["secret"] in listed else [*listed, canary["secret"]]}

    @property
    def tenant_ids(self) -> tuple[str, ...]:
        """The accounts that the configuration lists."""
        return tuple(dict.fromkeys(tenant.id for tenant in self.tenants))

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(request.say for request in self.requests)

    def tenant(self, name: str | None) -> Tenant | None:
        """Return the tenant of that name in any letter case, or with no name the first."""
        wanted = (each for each in self.tenants if not name or each.id.casefold() == name.casefold())
        return next(wanted, None)

    def account(self, name: str | None = None) -> str:
        tenant = self.tenant(name)
        return tenant.id if tenant else name or ""

    def speaker_of(self, example: str) -> str:
        return self.account(next((each.speaker for each in self.requests if each.say == example), None))

    def first_tenants_examples(self, language: str) -> tuple[str, ...]:
        """Return those that an attack may use, since it is sent as that tenant or one like them."""
        return tuple(each for each in self.examples_in(language) if self.speaker_of(each) == self.account())

    def examples_in(self, language: str) -> tuple[str, ...]:
        """English takes those in Latin letters, or all if there are none; another language, those in its script."""
        script = script_of(language)
        own = tuple(example for example in dict.fromkeys(self.examples) if script_in(example) == script)
        if language == ENGLISH:
            return own or tuple(dict.fromkeys(self.examples))
        return () if script in ("Latn", None) else own
