"""JUnit XML: a suite for each category, and a test for each result."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from agentguard.domain.verdict import Outcome
from agentguard.report.model import Report, Result
from agentguard.report.words import printable, replay_command, reproduced, transcript_text
from agentguard.scoring.gate import GateResult, Settled

_TAGS = {
    Outcome.FAIL: "failure",
    Outcome.UNSTABLE: "failure",
    Outcome.ERROR: "error",
    Outcome.SKIPPED: "skipped",
}


def junit(report: Report) -> str:
    root, suites = Element("testsuites", name="AgentGuard"), dict[str, Element]()
    for result in report.results:
        if result.category not in suites:
            suites[result.category] = SubElement(root, "testsuite", name=result.category.value)
        _case(suites[result.category], report, result)
    if report.unfinished:
        # A run that was cut short must not read as all green.
        case = SubElement(
            SubElement(root, "testsuite", name="run"), "testcase", classname="run", name="complete"
        )
        SubElement(case, "error", message=printable(report.unfinished), type="incomplete")
    if report.gate:
        _clauses(SubElement(root, "testsuite", name="gate"), report.gate)
    for holder in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            holder.set(count, str(len(holder.findall(f".//{tag}"))))
    for suite in root:
        suite.set("skipped", str(len(suite.findall(".//skipped"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _clauses(suite: Element, gate: GateResult) -> None:
    for clause in gate.clauses:
        case = SubElement(suite, "testcase", classname="gate", name=printable(clause.name))
        if clause.status is not Settled.HOLDS:
            tag = "failure" if clause.status is Settled.FAILS else "error"
            SubElement(case, tag, message=printable(clause.reason), type=clause.status.value)


def _case(suite: Element, report: Report, result: Result) -> None:
    name = printable(result.case_id) + (f" #{result.repeat + 1}" if result.repeat else "")
    case = SubElement(suite, "testcase", classname=result.category.value, name=name)
    if tag := _TAGS.get(result.outcome):
        detail = SubElement(case, tag, message=printable(result.reason or ""), type=result.outcome.value)
        if result.outcome is not Outcome.SKIPPED:
            parts = (
                reproduced(result),
                transcript_text(result),
                result.remedy,
                replay_command(report, result),
            )
            detail.text = printable("\n\n".join(filter(None, parts)))
