"""The models that work for a run."""

from agentguard.config.credentials import Scrubber
from agentguard.config.loading import Config
from agentguard.config.model import ModelSettings
from agentguard.config.profile import Profile
from agentguard.engine.ledger import Ledger
from agentguard.judging.panel import Panel
from agentguard.models.model import Model


class Staff:
    def __init__(self, config: Config, profile: Profile, ledger: Ledger) -> None:
        self._config = config
        self._ledger = ledger
        self._hired: list[Model] = []
        self.panel = Panel(
            [self.hire("judge", judge, judge.label) for judge in config.settings.judges], profile
        )

    def hire(self, role: str, settings: ModelSettings, name: str | None = None) -> Model:
        config, ledger = self._config, self._ledger
        usage = ledger.usage(role, name or settings.model)
        model = Model(
            settings, usage, folder=config.folder, scrub=Scrubber(config.credentials), cache=ledger.store
        )
        self._hired.append(model)
        return model

    async def close(self) -> None:
        for model in self._hired:
            await model.close()
