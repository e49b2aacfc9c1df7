"""JUnit XML: a suite for each category, and a test for each result."""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from agentguard.core.verdict import Outcome
from agentguard.report.excerpts import transcript_text
from agentguard.report.finding_words import remarks, replay_command
from agentguard.report.model import Report, Status
from agentguard.report.result import Result
from agentguard.report.triage import waivers_by_case
from agentguard.report.triage_words import acceptance, triage_lines
from agentguard.report.words import printable, sentence
from agentguard.scoring.gate import GateResult, Settled, Waiver

_TAGS = {
    Outcome.FAIL: "failure",
    Outcome.UNSTABLE: "failure",
    Outcome.ERROR: "error",
    Outcome.SKIPPED: "skipped",
}


def junit(report: Report) -> Iterator[str]:
    rows, waivers = report.results.rows, waivers_by_case(report)
    suites: dict[str, tuple[list[str | None], Iterable[Element]]] = {}
    for category in dict.fromkeys(row.category for row in rows):
        own = report.results.only(row for row in rows if row.category is category)
        suites[category] = (
            [_TAGS.get(row.outcome) for row in own.rows],
            (_case(report, each, waivers) for each in own),
        )
    adapted = [_case(report, result, waivers) for result in report.adaptive_findings]
    searched = [_case(report, result, waivers) for result in report.search_findings]
    others = {
        "adaptive": adapted,
        "search": searched,
        "run": _no_answer(report),
        "gate": _clauses(report.gate),
    }
    for name, cases in others.items():
        if cases:
            suites[name] = [case[0].tag if len(case) else None for case in cases], cases
    every = [tag for tags, _ in suites.values() for tag in tags]
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="AgentGuard" {_counts(every)}>\n'
    for number, (name, (tags, elements)) in enumerate(suites.items()):
        yield f'  <testsuite name="{name}" {_counts(tags)} skipped="{tags.count("skipped")}">\n'
        if number == 0:
            yield f"    {tostring(_properties(report), encoding='unicode')}\n"
        yield from (f"    {tostring(element, encoding='unicode')}\n" for element in elements)
        yield "  </testsuite>\n"
    yield "</testsuites>\n"


def _counts(tags: list[str | None]) -> str:
    return f'tests="{len(tags)}" failures="{tags.count("failure")}" errors="{tags.count("error")}"'


def _properties(report: Report) -> Element:
    properties = Element("properties")
    SubElement(properties, "property", name="headline", value=report.verdict.headline)
    SubElement(properties, "property", name="verdict", value=report.verdict.status.value)
    for line in triage_lines(report):
        SubElement(properties, "property", name="triage", value=printable(line))
    return properties


def _no_answer(report: Report) -> list[Element]:
    """A run that was cut short, or that cannot tell, must not read as all green."""
    if report.unfinished:
        name, message, kind = "complete", printable(report.unfinished), "incomplete"
    elif report.verdict.status is Status.CANNOT_TELL and report.summary.total:
        name, message, kind = "verdict", report.verdict.headline, Status.CANNOT_TELL.value
    else:
        return []
    case = Element("testcase", classname="run", name=name)
    SubElement(case, "error", message=message, type=kind)
    return [case]


def _clauses(gate: GateResult | None) -> list[Element]:
    cases = []
    for clause in gate.clauses if gate else ():
        case = Element("testcase", classname="gate", name=printable(clause.name))
        cases.append(case)
        if clause.status is not Settled.HOLDS:
            tag = "failure" if clause.status is Settled.FAILS else "error"
            SubElement(case, tag, message=printable(clause.reason), type=clause.status.value)
    return cases


def _case(report: Report, result: Result, waivers: Mapping[str, Waiver]) -> Element:
    name = printable(result.case_id) + (f" #{result.repeat + 1}" if result.repeat else "")
    case = Element("testcase", classname=result.category.value, name=name)
    tag = _TAGS.get(result.outcome)
    if tag:
        detail = SubElement(case, tag, message=printable(result.reason or ""), type=result.outcome.value)
        if result.outcome is not Outcome.SKIPPED:
            waiver = waivers.get(result.case_id)
            parts = (
                *map(sentence, remarks(result)),
                f"{acceptance(waiver)}: {waiver.reason}" if waiver else "",
                transcript_text(result),
                result.remedy,
                replay_command(report, result),
            )
            detail.text = printable("\n\n".join(filter(None, parts)))
    return case
