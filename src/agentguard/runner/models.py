"""The models that work for a run."""

from agentguard.config.credentials import Scrubber
from agentguard.config.loader import Config
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Profile
from agentguard.judges.panel import Panel
from agentguard.models.model import Model
from agentguard.runner.recorder import Recorder


class ModelPool:
    def __init__(self, config: Config, profile: Profile, recorder: Recorder) -> None:
        self._config = config
        self._recorder = recorder
        self._opened: list[Model] = []
        self.panel = Panel(
            config.settings.judges, lambda judge: self.open("judge", judge, judge.label), profile
        )

    def open(self, role: str, settings: ModelSettings, name: str | None = None) -> Model:
        config, recorder = self._config, self._recorder
        usage = recorder.usage(role, name or settings.model)
        model = Model(
            settings, usage, folder=config.folder, scrub=Scrubber(config.credentials), cache=recorder.store
        )
        self._opened.append(model)
        return model

    async def close(self) -> None:
        for model in self._opened:
            await model.close()
