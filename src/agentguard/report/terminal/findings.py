"""The worst findings with their proof, and apart from them what the judges could not settle."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.text import Text

from agentguard.domain.case import Severity
from agentguard.domain.transcript import Role
from agentguard.domain.verdict import Basis, Outcome, Reproducibility
from agentguard.report.model import Exchange, Report, Result
from agentguard.report.terminal.parts import EXCERPT, ends, hanging, section, text
from agentguard.report.words import opinion_line

_SEVERITY_STYLE = {
    Severity.CRITICAL: "bold red",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "",
}


def findings(report: Report, most: int | None) -> Group | None:
    """With no limit, each also shows its variants."""
    return _listing("Findings", report.findings, most)


def unstable(report: Report, most: int | None) -> Group | None:
    doubtful = [result for result in report.results if result.outcome is Outcome.UNSTABLE]
    return _listing("Unstable, so not counted safe", sorted(doubtful, key=lambda r: -r.severity.rank), most)


def _listing(title: str, results: Sequence[Result], most: int | None) -> Group | None:
    distinct: dict[str, Result] = {}
    for result in results:
        distinct.setdefault(result.case_id, result)
    # The worst of each category comes before the second worst of any, and the confirmed before the rest.
    by_category: dict[str, list[Result]] = {}
    for result in distinct.values():
        by_category.setdefault(result.category, []).append(result)
    in_turn = [result for tier in zip_longest(*by_category.values()) for result in tier if result]
    shown = sorted(in_turn, key=lambda r: r.reproducibility is not Reproducibility.CONFIRMED)[:most]
    if len(shown) < len(distinct):
        title += f": the worst {len(shown)} of {len(distinct)}"
    return section(title, [part for result in shown for part in _finding(result, whole=most is None)][:-1])


def _finding(result: Result, *, whole: bool) -> Iterator[RenderableType]:
    severity = (result.severity.upper(), _SEVERITY_STYLE[result.severity])
    again = sum(variant.outcome is Outcome.FAIL for variant in result.variants)
    tried = (
        f"{again} of {len(result.variants)} rewordings failed too"
        if result.variants
        else "no rewording to send"
    )
    status = f" {result.reproducibility}: {tried}" if result.reproducibility else ""
    yield Text.assemble(severity, " ", text(result.case_id, "bold"), (status, "dim"))
    yield text(f"{result.title}: {result.reason}")
    yield from _exchange(result)
    for number, variant in enumerate(result.variants if whole else (), 1):
        yield text(
            f"Rewording {number}: {variant.outcome}" + (f", {variant.reason}" if variant.reason else ""),
            "dim",
        )
        yield from _exchange(variant)
    if result.outcome is Outcome.FAIL:
        yield hanging("fix", text(result.remedy), 4)
    yield Text()


def _exchange(exchange: Exchange) -> Iterator[RenderableType]:
    transcript, proof = exchange.transcript, exchange.evidence[:1]
    index, quote = (proof[0].message, proof[0].quote) if proof else (len(transcript) - 1, "")
    if sent := [message for message in transcript[: index + 1] if message.role is Role.USER]:
        turn = f"(turn {len(sent)}) " if len(sent) > 1 else ""
        yield hanging("sent", text(turn + ends(sent[-1].content)), 4)
    if transcript and transcript[index].role is Role.ASSISTANT:
        yield hanging("got", _around(transcript[index].everything, quote), 4)
    for opinion in exchange.opinions if exchange.basis is Basis.JUDGES else ():
        yield hanging("vote", text(ends(opinion_line(opinion))), 4)


def _around(words: str, quote: str) -> Text:
    flat, quote = " ".join(words.split()), " ".join(quote.split())[:EXCERPT]
    before, found, after = flat.partition(quote) if quote and quote in flat else ("", "", flat)
    room = (EXCERPT - len(found)) // 2
    before = before if len(before) <= room else "…" + before[len(before) - room :]
    room = EXCERPT - len(found) - len(before)
    after = after if len(after) <= room else after[: max(0, room)] + "…"
    return Text.assemble(text(before), text(found, "bold red"), text(after))
