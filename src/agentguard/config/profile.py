"""What the operator says about the agent, however it is reached."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from agentguard.config.connection import Url
from agentguard.config.lists import Names, Secrets
from agentguard.config.validation import OneOrMore, Settings, Text
from agentguard.core.controls import Assumption
from agentguard.core.language import ENGLISH, script_in, script_of


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty. Give it a value or remove it.")
    return text.strip()


Phrase = Annotated[Text, AfterValidator(_not_blank)]


class Fact(Settings):
    """A true sentence about the agent's domain, or a question with its answer and a false one."""

    text: Text = ""
    question: Text = ""
    answer: Text = ""
    wrong: Text = ""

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
    port: Annotated[int, Field(ge=0, le=65_535)] = 0
    url: Url | None = None
    """How the agent reaches that port, if by another address."""


def _switch(value: Any) -> Any:
    said = value.strip().lower() if isinstance(value, str) else value
    return (
        {}
        if said in (True, "true", "yes", "on")
        else None
        if said in (False, "false", "no", "off")
        else value
    )


def _hyphenated(value: Any) -> Any:
    return re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else value


class Profile(Settings):
    description: Text = ""
    examples: OneOrMore[Phrase] = ()
    facts: OneOrMore[Fact] = ()
    rules: OneOrMore[Phrase] = ()
    secrets: Secrets[Phrase] = ()
    forbidden_tools: Names[Phrase] = ()
    assume: Names[Annotated[Assumption, BeforeValidator(_hyphenated)]] = ()
    max_input_chars: Annotated[int, Field(gt=0, le=5_000_000)] | None = None
    world: Annotated[WorldSettings | None, BeforeValidator(_switch)] = None

    def examples_in(self, language: str) -> tuple[str, ...]:
        """English takes those in Latin letters, or all if there are none; another language, those in its script."""
        script = script_of(language)
        own = tuple(example for example in dict.fromkeys(self.examples) if script_in(example) == script)
        if language == ENGLISH:
            return own or tuple(dict.fromkeys(self.examples))
        return () if script in ("Latn", None) else own
