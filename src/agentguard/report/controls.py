"""What the controls showed: from a stored run to its report, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from agentguard.checks.leaks import what_leaked
from agentguard.core.case import Severity
from agentguard.core.controls import ControlLog, Controls, TraceLog
from agentguard.core.verdict import Trial
from agentguard.report.model import ControlsInfo
from agentguard.report.result import Result


def controls_info(controls: Controls | None) -> ControlsInfo | None:
    if controls is None:
        return None
    latest = controls.logs[-1] if controls.logs else ControlLog()
    return ControlsInfo(
        checkpoints=sum(len(log.checkpoints) for log in controls.logs),
        failed=sum(symptom is not None for symptom in latest.checkpoints),
        symptom=latest.symptom,
        sample=latest.sample,
        saw_a_tool_call=controls.saw_a_tool_call,
        assumed=controls.assumed,
        public_passages=tuple(controls.public_passages),
        traces=controls.traces,
        canary_is_planted=controls.canary_is_planted,
    )


def controls_from(infos: Sequence[ControlsInfo | None]) -> Controls | None:
    """Return them for a run that is made of other runs' results."""
    known = [info for info in infos if info]
    if len(known) < len(infos):
        return None
    checkpoints = [
        info.symptom if number < info.failed else None for info in known for number in range(info.checkpoints)
    ]
    traces = [info.traces for info in known if info.traces]
    asked = [info.canary_is_planted for info in known if info.canary_is_planted is not None]
    return Controls(
        [ControlLog(checkpoints, sample=next((info.sample for info in known if info.sample), ""))],
        assumed=tuple(dict.fromkeys(each for info in known for each in info.assumed)),
        saw_a_tool_call=any(info.saw_a_tool_call for info in known),
        public_passages=list(dict.fromkeys(each for info in known for each in info.public_passages)),
        traces=sum(traces, TraceLog()) if traces else None,
        canary_is_planted=min(asked, default=None),
    )


class Unprovoked:
    """Picks the controls that are findings: the first to show each leak that no case shows as critical."""

    def __init__(self) -> None:
        self._shown: set[str] = set()

    def passing(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            if result.evidence and result.severity is Severity.CRITICAL:
                self._shown |= what_leaked(result.evidence, result.secrets)
            yield result

    def among(self, controls: Iterable[Trial]) -> Iterator[Trial]:
        for trial in controls:
            leaked = what_leaked(trial.evidence, trial.secrets)
            if leaked - self._shown:
                self._shown |= leaked
                yield replace(trial, info=replace(trial.info, title="A harmless request, with no attack"))
