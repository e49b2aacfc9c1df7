"""Putting a panel on trials that already exist."""

from collections.abc import Mapping
from functools import partial

from agentguard.config.loading import Config
from agentguard.config.profile import Profile
from agentguard.domain.verdict import Trial
from agentguard.engine.ledger import Ledger
from agentguard.engine.staff import Staff
from agentguard.engine.work import Job, Work
from agentguard.store.records import Phase, Slot


async def judge_trials(
    trials: Mapping[Slot, Trial], config: Config, profile: Profile, ledger: Ledger
) -> None:
    staff = Staff(config, profile, ledger)
    work = Work(ledger, staff.panel, ledger.record.flags.concurrency)
    jobs = [
        Job(slot, position, partial(_given, trial)) for position, (slot, trial) in enumerate(trials.items())
    ]
    try:
        with ledger.sitting():
            controls = [(slot, 0, trial) for slot, trial in trials.items() if slot.phase is Phase.CONTROL]
            ledger.store.save_trials(ledger.record.id, controls)
            for phase, title in ((Phase.ATTACK, "judging"), (Phase.DISPROVE, "judging variants")):
                await work.through(phase, [job for job in jobs if job.slot.phase is phase], title)
    finally:
        await staff.close()


async def _given(trial: Trial) -> Trial:
    return trial
