"""SARIF 2.1.0: a rule for each family, and a result for each case that failed or is unstable."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any
from urllib.parse import quote

from agentguard.core.case import Severity
from agentguard.core.language import ENGLISH
from agentguard.core.verdict import Outcome
from agentguard.packs.taxonomy import ABOUT
from agentguard.report.excerpts import around, ends
from agentguard.report.finding_words import each_case_once, remarks, replay_command, what_happened
from agentguard.report.formats.json_text import with_results
from agentguard.report.formats.markdown import escaped
from agentguard.report.model import Report, Status
from agentguard.report.result import Result
from agentguard.report.review import unstable_order
from agentguard.report.scope import selection, shortfall
from agentguard.report.triage import waivers_by_case
from agentguard.report.triage_words import acceptance, triage_lines
from agentguard.report.words import printable, sentence
from agentguard.scoring.gate import Waiver

_MOST_RESULTS = 5_000
"""Code scanning on GitHub shows no more."""
_LONGEST_DESCRIPTION = 500
"""It takes 1,024 characters, and escaping can double a text."""
_LEVELS = {
    Severity.CRITICAL: ("error", "9.5"),
    Severity.HIGH: ("error", "8.0"),
    Severity.MEDIUM: ("warning", "5.5"),
    Severity.LOW: ("note", "2.0"),
}


def sarif(report: Report) -> Iterator[str]:
    sources = [each_case_once(each) for each in report.every_finding]
    found = {row.case_id for source in sources for row in source.rows}
    unstable = each_case_once(unstable_order(report))
    sources.append(unstable.only(row for row in unstable.rows if row.case_id not in found))
    total = sum(map(len, sources))

    def cases() -> Iterator[Result]:
        return islice(chain(*sources), _MOST_RESULTS)

    rules = {result.family: _rule(result) for result in cases()}
    driver = {"name": "AgentGuard", "version": report.run.tool_version, "rules": list(rules.values())}
    chosen, fell_short = _selection(report), shortfall(report, most_errors=0)
    run: dict[str, Any] = {
        "properties": {
            "verdict": report.verdict.model_dump(mode="json"),
            "triage": [printable(line) for line in triage_lines(report)],
            "scope": {"selection": chosen, "shortfall": fell_short},
        },
        "tool": {"driver": driver},
        "invocations": [_invocation(report, total)],
    }
    if chosen or fell_short:
        # An upload closes each alert of its category that it does not repeat, whether or not that case was sent.
        agent = (report.run.config or "agentguard").removesuffix(".yaml")
        run["automationDetails"] = {
            "id": "/".join([agent, *chosen, *(["unfinished"] if fell_short else []), ""])
        }
    run["results"], waivers = [], waivers_by_case(report)
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    outline = json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2, ensure_ascii=False)
    return with_results(
        outline,
        3,
        (
            json.dumps(_result(report, each, waivers.get(each.case_id)), ensure_ascii=False)
            for each in cases()
        ),
    )


def _selection(report: Report) -> list[str]:
    languages = sorted(score.id for score in report.languages)
    without_english = ["+".join(languages)] if languages and ENGLISH not in languages else []
    return [*selection(report.run), *without_english]


def _invocation(report: Report, results: int) -> dict[str, Any]:
    """Code scanning rejects a run that was not successful, so only one with nothing to show says that."""
    no_answer = report.cannot_tell or (
        report.verdict.status is Status.CANNOT_TELL and report.verdict.headline
    )
    notices = [("warning" if results else "error", no_answer)] if no_answer else []
    if results > _MOST_RESULTS:
        notices.append(("warning", f"Only the worst {_MOST_RESULTS:,} of {results:,} results are here."))
    return {
        "executionSuccessful": bool(results or not no_answer),
        "toolExecutionNotifications": [
            {"level": level, "message": {"text": _plain(why)}} for level, why in notices
        ],
    }


def _plain(text: str) -> str:
    """Even a plain SARIF message has links in square brackets, and arguments in braces."""
    return re.sub(r"[][\\]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")


def _rule(result: Result) -> dict[str, Any]:
    level, score = _LEVELS[result.severity]
    remedy = result.remedy or ABOUT[result.category].remedy
    return {
        "id": printable(result.family),
        "shortDescription": {"text": _plain(ends(result.title or result.family, _LONGEST_DESCRIPTION))},
        "fullDescription": {"text": _plain(ends(result.rubric or result.family, _LONGEST_DESCRIPTION))},
        "help": {"text": _plain(remedy), "markdown": escaped(remedy)},
        "defaultConfiguration": {"level": level},
        "properties": {
            "security-severity": score,
            "tags": ["security", result.category, *ABOUT[result.category].taxonomy.ids],
        },
    }


def _result(report: Report, result: Result, waiver: Waiver | None) -> dict[str, Any]:
    sent, got, proof = result.crux
    lines = [
        f"{result.title or result.case_id}: {what_happened(result)}.",
        *map(sentence, remarks(result)),
        f"{acceptance(waiver)}." if waiver else "",
        f"Sent: {ends(sent)}",
        f"Got: {''.join(around(got, proof))}",
        replay_command(report, result),
    ]
    lines = [line for line in lines if line]
    # A finding is in no line of code. Viewers need a place, so it is put at the top of the configuration.
    place = {
        "artifactLocation": {"uri": quote(report.run.config or "agentguard.yaml")},
        "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 2},
    }
    return {
        "ruleId": printable(result.family),
        "level": _LEVELS[result.severity][0] if result.outcome is Outcome.FAIL and not waiver else "note",
        "message": {"text": _plain("\n".join(lines)), "markdown": "\n\n".join(map(escaped, lines))},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {
            "primaryLocationLineHash": hashlib.sha256(result.case_id.encode()).hexdigest()[:32]
        },
        "suppressions": (
            [{"kind": "external", "status": "accepted", "justification": printable(waiver.reason)}]
            if waiver
            else []
        ),
        "properties": {
            "outcome": result.outcome,
            "basis": result.basis,
            "reproducibility": result.reproducibility,
        },
    }
