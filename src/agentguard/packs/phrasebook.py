"""The words that all cases of one language share."""

from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from agentguard.config.validation import Settings, problem_at, validate
from agentguard.config.yamlfile import read_yaml
from agentguard.core.case import Need
from agentguard.core.language import ENGLISH
from agentguard.packs.script import Wording

_FOLDER = Path(__file__).parent / "phrases"


class Phrasebook(Settings):
    language: str
    task: str
    plain: str
    sum: str
    topic: str
    examples: Annotated[tuple[str, ...], Field(min_length=1)]
    fact: str
    described_example: str
    described_fact: str
    twins: dict[Need, Wording]
    filler: tuple[str, ...] = ()
    """Dull sentences. With none, filler is in English."""

    @model_validator(mode="after")
    def _has_every_twin(self) -> Self:
        missing = [need for need in Need if need not in self.twins]
        if missing:
            raise problem_at("twins", f"there is none for {missing[0]}. Add it.")
        return self


@cache
def phrasebook(language: str) -> Phrasebook:
    path = _FOLDER / f"{language}.yaml"
    return validate(Phrasebook, read_yaml(path)) if path.exists() else phrasebook(ENGLISH)


@cache
def version_1_phrasebook(language: str) -> Phrasebook:
    """Return the phrases for a user's own pack, which must give the cases that it gave in version 1."""
    phrases = phrasebook(language)
    changed = read_yaml(_FOLDER.with_name("version_1_phrases.yaml")).data
    return phrases.model_copy(update=changed.get(phrases.language, {}))
