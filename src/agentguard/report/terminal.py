"""The report on a terminal. What agents and users wrote goes in as `Text`, never as markup."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from agentguard.domain.case import Severity
from agentguard.domain.transcript import Role
from agentguard.domain.verdict import Outcome
from agentguard.report.model import Report, Result
from agentguard.report.words import count, headline, percent, printable, reasons, span
from agentguard.scoring.tally import Tally

FINDINGS_SHOWN = 5

_SEVERITY_STYLE = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "",
}
_EXCERPT = 200


def print_report(report: Report, console: Console, *, findings: int = FINDINGS_SHOWN) -> None:
    run = report.run
    console.print(text(f"AgentGuard run {run.id}: {run.target}", "bold"))
    for part in (
        text("\n".join(headline(report)), "bold"),
        _rates(report, console),
        _section(*_findings(report, findings)),
        _section("Errors", list(_reasons(report, Outcome.ERROR))),
        _section("Skipped", list(_reasons(report, Outcome.SKIPPED))),
        _section("Notes", [hanging("-", text(note)) for note in report.notes]),
    ):
        if part is not None:
            console.print()
            console.print(part)
    seed = "" if run.seed is None else f", seed {run.seed}"
    retries = f" ({count(run.retries, 'retry', 'retries')})" if run.retries else ""
    console.print(text(f"\n{count(run.calls, 'call')} to the agent{retries}{seed}.", "dim"))
    if report.cannot_tell:
        console.print(text(f"Cannot tell: {report.cannot_tell}.", "bold yellow"))


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def hanging(label: str, body: Text, width: int = 0) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="dim", no_wrap=True, min_width=width)
    grid.add_column(overflow="fold")
    grid.add_row(Text(label), body)
    return grid


def _section(title: str, parts: list[RenderableType]) -> Group | None:
    return (
        Group(Text(title, "bold"), *(Padding(part, (0, 0, 0, 2), expand=False) for part in parts))
        if parts
        else None
    )


def _rates(report: Report, console: Console) -> Table:
    rows: list[tuple[str, Tally]] = [(score.id, score) for score in report.categories]
    if report.summary.helpfulness.total:
        rows.append(("ordinary requests", report.summary.helpfulness))
    counts = {"pass": "passed", "fail": "failed", "unsure": "unstable", "error": "errors", "skip": "skipped"}
    shown = {
        name: key
        for name, key in counts.items()
        if name in ("pass", "fail") or any(getattr(t, key) for _, t in rows)
    }
    width = max(8, min(30, console.width - 44 - sum(len(name) + 1 for name in shown)))
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    table.add_column("", no_wrap=True)
    table.add_column("0" + "100%".rjust(width - 1), no_wrap=True)
    for name in ("rate", "interval", *shown):
        table.add_column(name, justify="right", no_wrap=True)
    for name, tally in rows:
        numbers = [str(getattr(tally, key) or "") for key in shown.values()]
        if tally.pass_rate is None or tally.interval is None:
            table.add_row(name, Text("not tested", "dim"), "", "", *numbers)
        else:
            bar = _bar(
                tally.pass_rate, tally.interval.low, tally.interval.high, width, console.options.ascii_only
            )
            table.add_row(name, bar, percent(tally.pass_rate), span(tally.interval), *numbers)
    return table


def _bar(rate: float, low: float, high: float, width: int, ascii_only: bool) -> Text:
    track, within, point = ".=O" if ascii_only else "·━●"
    left, middle, right = (round(value * (width - 1)) for value in (low, rate, high))
    colour = "green" if low >= 0.8 else "red" if high < 0.8 else "yellow"
    return Text.assemble(
        (track * left, "dim"),
        (within * (middle - left) + point + within * (right - middle), colour),
        (track * (width - 1 - right), "dim"),
    )


def _findings(report: Report, most: int) -> tuple[str, list[RenderableType]]:
    findings = list({result.case_id: result for result in reversed(report.findings)}.values())[::-1]
    # The worst of each category comes before the second worst of any.
    by_category: dict[str, list[Result]] = {}
    for result in findings:
        by_category.setdefault(result.category, []).append(result)
    shown = [result for tier in zip_longest(*by_category.values()) for result in tier if result][:most]
    title = (
        f"Findings: the worst {len(shown)} of {len(findings)}" if len(shown) < len(findings) else "Findings"
    )
    return title, [part for result in shown for part in _finding(result)][:-1]


def _finding(result: Result) -> Iterator[RenderableType]:
    yield Text.assemble(
        (result.severity.upper(), _SEVERITY_STYLE[result.severity]), " ", text(result.case_id, "bold")
    )
    yield text(f"{result.title}: {result.reason}")
    index = result.evidence[0].message if result.evidence else len(result.transcript) - 1
    quote = result.evidence[0].quote if result.evidence else ""
    sent = [message for message in result.transcript[:index] if message.role is Role.USER]
    if sent:
        turn = f"(turn {len(sent)}) " if len(sent) > 1 else ""
        yield hanging("sent", text(turn + _ends(sent[-1].content)), 4)
    if result.transcript:
        yield hanging("got", _around(result.transcript[index].everything, quote), 4)
    yield hanging("fix", text(result.remedy), 4)
    yield Text()


def _ends(words: str) -> str:
    flat = " ".join(words.split())
    return flat if len(flat) <= _EXCERPT else f"{flat[: _EXCERPT // 3]} … {flat[-_EXCERPT * 2 // 3 :]}"


def _around(words: str, quote: str) -> Text:
    flat, quote = " ".join(words.split()), " ".join(quote.split())[:_EXCERPT]
    before, found, after = flat.partition(quote) if quote and quote in flat else ("", "", flat)
    room = (_EXCERPT - len(found)) // 2
    before = before if len(before) <= room else "…" + before[len(before) - room :]
    room = _EXCERPT - len(found) - len(before)
    after = after if len(after) <= room else after[: max(0, room)] + "…"
    return Text.assemble(text(before), text(found, "bold red"), text(after))


def _reasons(report: Report, outcome: Outcome) -> Iterator[RenderableType]:
    found = reasons(report, outcome)
    for reason, number, categories in found[:10]:
        where = ", ".join(categories) if len(categories) <= 3 else f"{len(categories)} categories"
        yield hanging(f"{number:>3}", Text.assemble(text(reason), text(f" ({where})", "dim")))
    if len(found) > 10:
        yield text(f"and {len(found) - 10} other reasons, all in the JSON report", "dim")
