"""study.yaml, version 1, and the runs that it stands for."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from agentguard.config.loader import Placed
from agentguard.config.profile import Phrase
from agentguard.config.validation import OneOrMore, Settings, format_version, problem_at, validate
from agentguard.config.yamlfile import read_yaml
from agentguard.core.errors import UsageError
from agentguard.core.options import RunOptions
from agentguard.packs.selection import SHIPPED

STUDY_VERSION = 1
DEMOS = {"demo": False, "demo-hardened": True}
"""Whether each bundled agent is the mended one."""

_MOST_RUNS = 10_000


class _Shared(Settings):
    """What a study sets for all agents, and an agent may set for itself."""

    categories: OneOrMore[Phrase] = ()
    packs: OneOrMore[Phrase] = ()
    cases: int | None = None
    repeats: int | None = None
    cascade: bool | None = None
    disprove: bool | None = None
    concurrency: int | None = None


class Agent(_Shared):
    config: Phrase
    judged: bool = True

    @model_validator(mode="before")
    @classmethod
    def _path_alone(cls, data: Any) -> Any:
        return {"config": data} if isinstance(data, str) else data


class StudyFile(_Shared):
    version: Annotated[int, format_version(STUDY_VERSION)] = STUDY_VERSION
    agents: Annotated[dict[Phrase, Agent], Field(min_length=1)]
    languages: OneOrMore[Phrase] = ("en",)
    seeds: Annotated[OneOrMore[int], Field(min_length=1)] = (1, 2, 3)
    judges: OneOrMore[Any] = ()
    """As they were written: each worker fills in its own variables."""

    @model_validator(mode="after")
    def _names_its_runs(self) -> Self:
        bad = next((name for name in self.agents if not re.fullmatch(r"\w[\w.-]{0,60}", name)), None)
        if bad:
            raise problem_at("agents", f'"{bad}" becomes a file\'s name. Use letters, digits and hyphens.')
        if len({name.lower() for name in self.agents}) < len(self.agents):
            raise problem_at("agents", "two names differ only in letter case. Rename one.")
        if len(set(self.seeds)) < len(self.seeds):
            raise problem_at("seeds", "one is given twice, and would pass for an independent run.")
        if len(self.agents) * len(self.seeds) > _MOST_RUNS:
            raise problem_at("seeds", f"a study is at most {_MOST_RUNS:,} runs.")
        return self


@dataclass(frozen=True)
class Unit:
    """One agent under one seed, in every language, so that the languages are compared on the same families."""

    agent: str
    seed: int
    config: Placed
    options: RunOptions
    demo: str | None

    @property
    def name(self) -> str:
        return f"{self.agent}.{self.seed}"


def read_units(path: Path) -> list[Unit]:
    study, folder, units = validate(StudyFile, read_yaml(path)), path.absolute().parent, []
    for name, agent in study.agents.items():
        given = {
            key: getattr(agent if key in agent.model_fields_set else study, key)
            for key in _Shared.model_fields
        }
        given["packs"] = [pack if pack in SHIPPED else str(folder / pack) for pack in given["packs"]]
        demo = agent.config.lower() if agent.config.lower() in DEMOS else None
        config = Placed({}, path.name, folder) if demo else _own_config(path.parent / agent.config)
        config.name = (
            f"{config.name}, with the judges of {path.name}" if study.judges and not demo else config.name
        )
        config["judges"] = list(study.judges) if agent.judged else []
        for seed in study.seeds:
            options: Any = given | {"languages": study.languages, "seed": seed}
            units.append(Unit(name, seed, config, options, demo))
    return units


def _own_config(path: Path) -> Placed:
    """A study has one panel and no gate, whatever the agent's own file says."""
    data = read_yaml(path).data
    if not isinstance(data, dict):
        raise UsageError(f'{path}: there is no "target:" block. Run "agentguard init" to see one.')
    return Placed(
        {key: value for key, value in data.items() if key != "gate"}, str(path), path.absolute().parent
    )
