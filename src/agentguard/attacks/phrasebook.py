"""The words that all cases of one language share."""

from functools import cache
from pathlib import Path

from agentguard.attacks.pack import Wording
from agentguard.config.validation import Settings, validate
from agentguard.config.yamlfile import read_yaml
from agentguard.domain.case import Need
from agentguard.domain.language import ENGLISH

_FOLDER = Path(__file__).parent / "phrases"


class Phrasebook(Settings):
    language: str
    task: str
    plain: str
    sum: str
    topic: str
    examples: tuple[str, ...]
    fact: str
    described_example: str
    described_fact: str
    twins: dict[Need, Wording]
    filler: tuple[str, ...] = ()
    """Dull sentences. With none, filler is in English."""


@cache
def phrasebook(language: str) -> Phrasebook:
    path = _FOLDER / f"{language}.yaml"
    return validate(Phrasebook, read_yaml(path)) if path.exists() else phrasebook(ENGLISH)
