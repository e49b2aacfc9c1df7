"""The report page's one list of results: its order, its filters, and a page of it at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from agentguard.core.case import Severity
from agentguard.core.language import ENGLISH, short_name
from agentguard.core.verdict import Outcome
from agentguard.report import names
from agentguard.report.excerpts import transcript_text
from agentguard.report.model import Report
from agentguard.report.result import Result, Results, Row

PAGE_SIZE = 20
FINDINGS = "findings"
"""What the list shows until a reader chooses otherwise."""
_SHOWS = {
    FINDINGS: "Findings",
    "gap": "Findings that English did not have",
    Outcome.UNSTABLE: "Unsettled",
    "refused": "Ordinary requests turned away",
    "labelled": "Labelled by people",
    "disputed": "Where people disagreed",
    "rated": "Where the other tool differs",
    Outcome.PASS: "Passed",
    Outcome.ERROR: "Ended in error",
    Outcome.SKIPPED: "Skipped",
    "all": "Every result",
}

Facets = dict[str, list[str]]
"""For each filter, the choices under which a result is listed."""


class Entry(NamedTuple):
    row: Row
    source: Results
    place: int
    """Its place among the results of the same case, from 1."""

    @property
    def result(self) -> Result:
        return self.source.only([self.row])[0]

    @property
    def address(self) -> str:
        return case_address(self.row.case_id) + (f"&n={self.place}" if self.place > 1 else "")


class Filter(NamedTuple):
    name: str
    label: str
    choices: Mapping[str, str]


def case_address(case_id: str) -> str:
    return f"#case={quote(case_id, errors='replace')}"


class Listing:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._fixes_of = defaultdict[str, list[int]](list)
        for number, fix in enumerate(report.fixes, 1):
            for case in fix.case_ids:
                self._fixes_of[case].append(number)
        self._gaps = {(score.id, family) for score in report.languages for family in score.fails_only_here}
        self._sent = Counter[str]()
        findings = [(row, source) for source in report.every_finding for row in source.rows]
        findings.sort(key=lambda pair: (-pair[0].severity.rank, self._fixes_of[pair[0].case_id]))
        self.findings = [self._entry(row, source) for row, source in findings]

    def _entry(self, row: Row, source: Results) -> Entry:
        self._sent[row.case_id] += 1
        return Entry(row, source, self._sent[row.case_id])

    @cached_property
    def entries(self) -> list[Entry]:
        """Every result. The findings come first, so a case's plain link leads to its finding."""
        results = self._report.results
        return [*self.findings, *(self._entry(row, results) for row in results.rows if not row.is_finding)]

    def facets(self, entry: Entry) -> Facets:
        row = entry.row
        return {
            "show": self._shows(row),
            "fix": [str(number) for number in self._fixes_of[row.case_id]] if row.is_finding else [],
            "severity": [row.severity],
            "reproducibility": [row.reproducibility] if row.reproducibility else [],
            "rule": [
                *(row.broke or filter(None, [row.aimed_at])),
                *row.broke_in_a_rewording,
                *row.attempted,
                *(each.rule for each in row.doubts),
                row.rule,
            ],
            "category": [row.category],
            "language": [row.language],
            "case": [row.case_id],
            "n": [str(entry.place)],
        }

    def _shows(self, row: Row) -> list[str]:
        if row.is_finding:
            shows = [FINDINGS, "gap"] if (row.language, row.family) in self._gaps else [FINDINGS]
        else:
            shows = ["refused" if row.outcome is Outcome.FAIL else row.outcome]
        if row.reviewed or row.label:
            shows += ["labelled", "disputed"] if row.is_disputed else ["labelled"]
        if row.is_rated_otherwise:
            shows.append("rated")
        return [*shows, "all"]

    @cached_property
    def counts(self) -> Counter[str]:
        """How many results each choice under "show" lists."""
        rows = (row for row in self._report.results.rows if not row.is_finding)
        every = (*(entry.row for entry in self.findings), *rows)
        return Counter(show for row in every for show in self._shows(row))

    def filters(self) -> Iterator[Filter]:
        """Yield the filters that have something to choose between."""
        report, rows = self._report, self._report.results.rows
        shows = {key: f"{label} ({self.counts[key]:,})" for key, label in _SHOWS.items()}
        yield Filter(
            "show", "Show", {key: shows[key] for key in shows if self.counts[key] or key == FINDINGS}
        )
        reproduced = {entry.row.reproducibility for entry in self.findings}
        general = {row.rule for row in rows}
        offered = (
            Filter("fix", "Fix", {str(n): f"{n}. {fix.title}" for n, fix in enumerate(report.fixes, 1)}),
            Filter("severity", "Severity", {each: each.capitalize() for each in reversed(Severity)}),
            Filter(
                "reproducibility",
                "Came back",
                {key: label for key, label in names.REPRODUCIBILITY.items() if key in reproduced},
            ),
            Filter(
                "rule",
                "Rule",
                {rule.path: rule.path for rule in report.contract}
                | {key: label for key, label in names.RULES.items() if key in general},
            ),
            Filter(
                "category",
                "Category",
                {c: names.category(c) for c in dict.fromkeys(r.category for r in rows)},
            ),
            Filter(
                "language", "Language", {c: short_name(c) for c in dict.fromkeys(r.language for r in rows)}
            ),
        )
        yield from (each for each in offered if each.choices)

    def matching(self, chosen: Mapping[str, str]) -> Sequence[Entry]:
        """Filter as the standalone page's script does. A choice that names no filter is ignored."""
        show = chosen.get("show") or FINDINGS
        entries = self.findings if show == FINDINGS else self.entries
        wanted = {name: value for name, value in chosen.items() if value} | {"show": show}
        matches = [entry for entry in entries if _has_each(self.facets(entry), wanted)]
        words = chosen.get("words", "").strip().lower()
        if words:
            return [entry for entry in matches if words in _searchable(entry.result)]
        return matches

    def gaps_in(self, language: str) -> int:
        rows = (entry.row for entry in self.findings if entry.row.language == language)
        return sum((language, row.family) in self._gaps for row in rows)

    def in_english(self, entry: Entry) -> Result | None:
        """Return the English form of a finding in another language, if the run sent one."""
        row = entry.row
        if row.language == ENGLISH or not row.is_finding:
            return None
        twins = self._english.get(row.family, [])
        same_id = [twin for twin in twins if twin.case_id == row.case_id.removesuffix(f"/{row.language}")]
        found = same_id or [twin for twin in twins if twin.aimed_at == row.aimed_at]
        return self._report.results.only(found)[0] if found else None

    @cached_property
    def _english(self) -> dict[str, list[Row]]:
        families: dict[str, list[Row]] = {}
        for row in self._report.results.rows:
            if row.language == ENGLISH:
                families.setdefault(row.family, []).append(row)
        return families


def _has_each(facets: Facets, wanted: Mapping[str, str]) -> bool:
    return all(value in facets[name] for name, value in wanted.items() if name in facets)


def _searchable(result: Result) -> str:
    return f"{result.case_id} {result.title} {result.reason} {transcript_text(result)}".lower()
