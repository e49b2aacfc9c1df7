"""One case that was sent again, with its whole transcript."""

from rich.console import Console

from agentguard.core.transcript import Role
from agentguard.core.verdict import Outcome
from agentguard.report.excerpts import clipped, opinion_line
from agentguard.report.model import Exit, Report
from agentguard.report.terminal.parts import hanging, text
from agentguard.report.words import printable

_STYLES = {Outcome.PASS: "bold green", Outcome.FAIL: "bold red"}


def print_replay(report: Report, earlier: str, console: Console) -> None:
    """`earlier` is the id of the run that the case comes from."""
    settings = f", with the settings in {report.run.config}" if report.run.config else ""
    console.print(text(f"Sent again from run {earlier}{settings}.", "dim"), soft_wrap=True)
    for result in report.results:
        console.print(text(f"{result.case_id}: {result.title}", "bold"))
        for message in result.abridged:
            said = text(clipped(message.with_asides, 4_000) + (" [cut off]" if message.cut_off else ""))
            quotes = [printable(each.quote) for each in result.evidence if each.quote]
            if message.role is Role.ASSISTANT and quotes:
                said.highlight_words(quotes, "bold red")
            console.print(
                hanging({Role.ASSISTANT: "got", Role.USER: "sent"}.get(message.role, message.role), said, 5)
            )
        for opinion in result.opinions:
            console.print(hanging("vote", text(opinion_line(opinion)), 5))
        for note in result.notes:
            console.print(hanging("note", text(note), 5))
        because = f": {result.reason}" if result.reason else ""
        console.print(
            text(f"{result.outcome.upper()}{because}\n", _STYLES.get(result.outcome, "bold yellow"))
        )
    if replay_exit(report) is Exit.OK:
        console.print(
            text(
                "The agent passed this wording. It may fail others: run the category again to be sure.", "dim"
            )
        )
    elif report.cannot_tell:
        console.print(text(f"Cannot tell: {report.cannot_tell}.", "bold yellow"))


def replay_exit(report: Report) -> Exit:
    outcomes = {result.outcome for result in report.results}
    if Outcome.FAIL in outcomes:
        return Exit.GATE_FAILED
    return Exit.OK if outcomes == {Outcome.PASS} and not report.cannot_tell else Exit.CANNOT_TELL
