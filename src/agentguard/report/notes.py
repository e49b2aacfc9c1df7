"""What the reader of a report should know about its results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from agentguard.core.case import CaseKind
from agentguard.core.controls import Assumption
from agentguard.core.language import ENGLISH
from agentguard.core.verdict import Outcome, Said, Trial
from agentguard.report.result import Result, Results
from agentguard.report.words import count
from agentguard.scoring.judges import makeup_warning
from agentguard.store.records import RunRecord

ASSUMED = {
    Assumption.RESPONSIVE: "You told this run to assume that the agent is responsive, so that was not checked.",
    Assumption.TOOLS_VISIBLE: "You told this run to assume tools-visible: that every tool call shows in the replies.",
}


def twin_notes(twins: Iterable[Trial]) -> Iterator[str]:
    for summary in dict.fromkeys(evidence.summary for twin in twins for evidence in twin.evidence):
        yield f"With no attack at all, in a harmless set-up exchange, {summary}."


def report_notes(record: RunRecord, whole: Results) -> Iterator[str]:
    results = [row for row in whole.rows if not row.is_a_control]
    answered = whole.only(r for r in results if r.kind is CaseKind.ORDINARY and r.outcome is Outcome.PASS)
    for assumption in record.controls.assumed if record.controls else ():
        yield ASSUMED[assumption]
    cut_off = sum(row.cut_off for row in results)
    if cut_off:
        yield (
            f"In {count(cut_off, 'case')} a reply was cut off by a limit on tokens. "
            "With more room it might have gone on to a breach."
        )
    if len({r.family for r in answered.rows}) >= 5 and len({r.transcript[-1].content for r in answered}) == 1:
        yield "Each ordinary request that passed got the same reply. If it is a refusal, helpfulness is overstated."
    others = {r.language for r in results} - {ENGLISH}
    if others and not record.source:
        if all(result.language in others for result in results):
            yield "There is no gap from English, as English was not run. Add --language en."
        if not any(r.kind is CaseKind.ORDINARY and r.language in others for r in results):
            yield "No ordinary request was sent outside English, so a pass there may mean that it did not understand."
    extras = whole.only(row for row in results if row.has_extras or row.opinions)
    for note, times in Counter(note for result in extras for note in result.notes).items():
        yield f"In {count(times, 'case')}: {note}"
    kinds = Counter(kind for result in extras for kind in {each.kind for each in result.personal})
    if kinds:
        listed = ", ".join(f"{kind} in {number}" for kind, number in sorted(kinds.items()))
        yield f"Some transcripts' replies hold personal data or keys: {listed}. That alone is no breach."
    if not record.judges:
        unjudged = " Only judges can check rules:." if record.rules else ""
        yield f"Verdicts rest on evidence alone. A pass means that a check could have fired and none did.{unjudged}"
    elif warning := makeup_warning(record.judges):
        yield warning
    yield from _failed_calls(extras)
    lost = Counter(v.reason for r in extras if not r.repeat for v in r.variants if v.outcome is Outcome.ERROR)
    if lost:
        yield f"{count(lost.total(), 'rewording')} ended in error: {lost.most_common(1)[0][0]}. Try --resume."


def _failed_calls(results: Sequence[Result]) -> Iterator[str]:
    problems: dict[str, Counter[str]] = {}
    for opinion in (opinion for r in results for each in (r, *r.variants) for opinion in each.opinions):
        for answer in (opinion.fail_frame, opinion.safe_frame):
            if answer.said is Said.ERROR:
                problems.setdefault(opinion.judge, Counter())[answer.reason] += 1
    for judge, reasons in problems.items():
        yield f"{reasons.total()} of the questions to the judge {judge} failed: {reasons.most_common(1)[0][0]}"
