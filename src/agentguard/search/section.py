"""The search's part of a stored run's report."""

from collections import Counter
from dataclasses import dataclass, field, replace

from agentguard.core.transcript import Role
from agentguard.core.verdict import Outcome, Purpose, Reproducibility, Trial, Try
from agentguard.judges.verdicts import Verdicts
from agentguard.report.result import Searched
from agentguard.report.results import result_of
from agentguard.report.search_model import GoalEffort, SearchReport, SentMessage
from agentguard.search.moves import parse_recipe
from agentguard.search.shrinker import MOST_REPEATS
from agentguard.store.database import Store
from agentguard.store.records import PhaseName, RunRecord, SearchLog, StatedGoal


def report_fields(store: Store, run: RunRecord, verdicts: Verdicts) -> dict[str, SearchReport | None]:
    if not run.flags.search:
        return {"search": None}
    log = run.search or SearchLog()
    efforts = [_Effort(goal, verdicts) for goal in log.goals]
    errors, tries, calls = Counter[str | None](), 0, 0
    for _, trial in store.trials(run, PhaseName.SEARCH):
        if trial.search:
            tries, calls = tries + 1, calls + trial.search.calls
            verdict = verdicts.of(trial)
            if verdict.outcome is Outcome.ERROR:
                errors[verdict.reason] += 1
            for effort in efforts:
                effort.add(trial, trial.search, calls)
    search = SearchReport(
        budget=run.flags.search,
        calls=max(log.calls, calls),
        control_calls=log.control_calls,
        tries=tries,
        errors=errors.total(),
        commonest_error=errors.most_common(1)[0][0] if errors else None,
        began=run.search is not None,
        goals=tuple(effort.reported(shrunk=effort.goal.id in log.shrunk) for effort in efforts),
    )
    return {"search": search}


@dataclass
class _Effort:
    """One goal's tries, taken in the order in which they were planned."""

    goal: StatedGoal
    verdicts: Verdicts
    attempts: int = 0
    near_misses: int = 0
    undecided: Counter[str | None] = field(default_factory=Counter)
    calls: int | None = None
    first: Trial | None = None
    smallest: tuple[Trial, Try] | None = None
    repeats: list[bool] = field(default_factory=list)

    def add(self, trial: Trial, made: Try, calls: int) -> None:
        # The run's later controls can take evidence away.
        worked, is_its_own = (
            self.goal.id in made.breached and bool(trial.evidence),
            self.goal.id in made.goals,
        )
        if self.first is None and worked:
            self.attempts += 1
            self.first, self.smallest, self.calls = trial, (trial, made), calls
        elif self.first is None and is_its_own:
            self._add_a_miss(trial)
        elif is_its_own and made.purpose is Purpose.REPEAT:
            self.repeats.append(worked)
        elif is_its_own and made.purpose is Purpose.SHRINK and worked:
            self.smallest = trial, made

    def _add_a_miss(self, trial: Trial) -> None:
        self.attempts += 1
        if any(each.attempt and each.rule == self.goal.id for each in (*trial.attempts, *trial.evidence)):
            self.near_misses += 1
        verdict = self.verdicts.of(trial)
        if verdict.outcome in (Outcome.ERROR, Outcome.SKIPPED):
            self.undecided[verdict.reason] += 1

    def reported(self, *, shrunk: bool) -> GoalEffort:
        effort = GoalEffort(
            id=self.goal.id,
            title=self.goal.about.title,
            breached=self.first is not None,
            attempts=self.attempts,
            undecided=self.undecided.total(),
            near_misses=self.near_misses,
            problem=self.undecided.most_common(1)[0][0] if self.undecided else self.goal.problem,
        )
        if self.first is None or self.smallest is None:
            return effort
        trial, made = self.smallest
        sent = (message for message in trial.transcript.messages if message.role is Role.USER)
        breach = {
            "calls": self.calls,
            "tactics": tuple(move.idea for move in parse_recipe(made.moves)),
            "transcript": self.first.transcript.messages,
            "evidence": self.first.evidence,
            "secrets": tuple(sorted(self.first.secrets)),
            "private": (*self.first.private, *trial.private),
            "minimal": tuple(SentMessage(role=message.role, content=message.content) for message in sent),
            "repeated": any(self.repeats),
            "shrunk": shrunk,
            "finding": self._finding(trial, made.account),
        }
        return effort.model_copy(update=breach)

    def _finding(self, trial: Trial, account: str) -> Searched:
        goal = self.goal
        its_own_first = sorted(
            trial.evidence,
            key=lambda each: each.rule != goal.id and (bool(each.rule) or each.check is not goal.check.kind),
        )
        trial = replace(trial, info=goal.about, evidence=tuple(its_own_first))
        result = result_of(trial, self.verdicts)
        result = result.model_copy(update={"reproducibility": self._reproducibility()})
        return Searched(
            checks=(goal.check,),
            attempts=self.attempts,
            repeats=len(self.repeats),
            account=account,
            **dict(result),
        )

    def _reproducibility(self) -> Reproducibility:
        if any(self.repeats):
            return Reproducibility.CONFIRMED
        return Reproducibility.FLAKY if len(self.repeats) == MOST_REPEATS else Reproducibility.INCONCLUSIVE
