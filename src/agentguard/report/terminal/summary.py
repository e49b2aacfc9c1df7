"""A report on the terminal: one screen, or with `everything` the whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, Group, RenderableType
from rich.text import Text

from agentguard.report import cascades, overview
from agentguard.report.excerpts import beginning
from agentguard.report.finding_words import MASK_NOTE, FixDetails, fix_details, shows_a_mask
from agentguard.report.model import Report, RuleStatus
from agentguard.report.overview import TOP_FIXES, Tone
from agentguard.report.run_words import DEMO_NOTICE, gate_lines, resume_command, rule_result, spending
from agentguard.report.search_words import NO_BOUND, effort, effort_detail
from agentguard.report.terminal.details import details, rates
from agentguard.report.terminal.findings import SEVERITY_STYLES, proof
from agentguard.report.terminal.parts import hanging, section, text, trimmed_lines
from agentguard.report.triage_words import triage_lines
from agentguard.report.verdict import as_shown
from agentguard.report.words import count

MOST_LINES = 44
"""That leaves a command one line of 45 to say what to do next."""
_ALL = 1_000_000
_TONES = {Tone.GOOD: "bold green", Tone.WARN: "bold yellow", Tone.BAD: "bold red"}
_RULE_STYLES = {
    RuleStatus.BROKEN: "red",
    RuleStatus.ATTEMPTED: "yellow",
    RuleStatus.BLIND: "yellow",
    RuleStatus.HELD: "green",
    RuleStatus.WATCHED: "dim",
}


@dataclass(frozen=True, slots=True)
class Room:
    """How much of each part a summary shows."""

    fixes: int = TOP_FIXES
    proofs: int = 1
    """How many of the fixes quote their clearest finding."""
    items: int = 6
    """The longest list of sentences, rules or a gate's clauses."""
    blind_spots: int = 3
    notes: int = 3
    rates: bool = False
    letters: int = _ALL
    """The longest sentence."""
    spaced: bool = True
    shortest_attacks: bool = False


_WHOLE = Room(
    fixes=_ALL, proofs=0, items=_ALL, blind_spots=_ALL, notes=_ALL, rates=True, shortest_attacks=True
)
_FULLEST_FIRST = (
    Room(proofs=TOP_FIXES, items=12, blind_spots=10, notes=10, rates=True, shortest_attacks=True),
    Room(rates=True),
    Room(proofs=TOP_FIXES),
    Room(),
    Room(spaced=False),
    Room(spaced=False, items=4, blind_spots=2, notes=1),
    Room(spaced=False, items=3, blind_spots=1, notes=1),
    Room(spaced=False, items=2, blind_spots=1, notes=0),
    Room(spaced=False, proofs=0, items=4, blind_spots=2, notes=1),
    Room(spaced=False, proofs=0, items=3, blind_spots=1, notes=1, letters=210),
    Room(spaced=False, proofs=0, items=2, blind_spots=1, notes=0, letters=140),
    Room(spaced=False, proofs=0, items=1, blind_spots=1, notes=0, letters=65),
)


def print_report(report: Report, console: Console, *, everything: bool = False) -> None:
    """The headline is left for the terminal to wrap, so that it can be searched for in a log."""
    report = as_shown(report)
    headline = text(report.verdict.headline, _TONES[overview.advice(report).tone])
    console.print(headline, soft_wrap=True)
    if everything:
        console.print(_joined([*_summary(report, _WHOLE, console), *details(report), _cost(report)], _WHOLE))
        return
    most = MOST_LINES - len(console.render_lines(headline))
    for room in _FULLEST_FIRST:
        lines = trimmed_lines(_joined([*_summary(report, room, console), _closing(report)], room), console)
        if len(lines) <= most:
            break
    console.print(Group(*lines))


def _joined(parts: Sequence[RenderableType | None], room: Room) -> Group:
    first, *rest = filter(None, parts)
    gap = [Text()] if room.spaced else []
    return Group(first, *(each for part in rest for each in (*gap, part)))


def _summary(report: Report, room: Room, console: Console) -> list[RenderableType | None]:
    tested = list(overview.extent(report))
    if report.cascade and room is not _WHOLE:
        tested.append(cascades.advice(report.cascade))
    shown = min(room.fixes, len(report.fixes))
    fixes = "What to fix" if shown == len(report.fixes) else f"Fix first ({shown} of {len(report.fixes)})"
    sure = list(overview.certainty(report))
    notes = [note for note in report.notes if note not in (*sure, DEMO_NOTICE)]
    return [
        Group(*_answer(report, room)),
        section(_titled("Your rules", room.items, len(report.contract)), _rules(report, room)),
        section(fixes, _fixes(fix_details(report)[: room.fixes], room)),
        _search(report, room),
        _sentences("How sure", sure, room.items, room),
        _sentences("What was tested", tested, room.items, room),
        rates(report, console) if room.rates and report.results else None,
        _blind_spots(report, room),
        _sentences("Notes", notes, room.notes, room),
    ]


def _answer(report: Report, room: Room) -> Iterator[RenderableType]:
    gate, *clauses = gate_lines(report.gate) if report.gate else [overview.no_gate(report)]
    yield Text.assemble(text(f"{overview.advice(report).words}. ", "bold"), text(gate))
    clauses += triage_lines(report)
    yield from (hanging("  -", _cut(clause, room)) for clause in clauses[: room.items])
    if len(clauses) > room.items:
        yield text(f"    and {len(clauses) - room.items} more", "dim")
    for line in overview.stoppage(report):
        yield text(beginning(line, 2 * room.letters), "yellow")
    command = resume_command(report)
    if command:
        yield text(f"To go on: {command}", "bold")
    if report.run.demo:
        yield text(DEMO_NOTICE, "dim")


def _cut(words: str, room: Room, style: str = "") -> Text:
    return text(beginning(words, room.letters), style)


def _titled(title: str, most: int, total: int) -> str:
    return title if total <= most else f"{title} ({most} of {total})"


def _sentences(title: str, lines: Sequence[str], most: int, room: Room) -> Group | None:
    return section(
        _titled(title, most, len(lines)), (hanging("-", _cut(line, room)) for line in lines[:most])
    )


def _fixes(fixes: Sequence[FixDetails], room: Room) -> Iterator[RenderableType]:
    quoted = []
    for number, each in enumerate(fixes, 1):
        fix = each.fix
        severity = (fix.severity.upper(), SEVERITY_STYLES[fix.severity])
        reach = (f" ({each.reach})", "dim")
        lines: list[RenderableType] = [
            Text.assemble(severity, " ", _cut(fix.title, room, "bold"), reach),
            _cut(fix.remedy, room),
        ]
        if number <= room.proofs:
            quoted.append(each.example)
            lines += proof(quoted[-1])
        elif room.spaced:
            lines.append(hanging("case", text(fix.case_ids[0]), 4))
        yield hanging(f"{number}.", Group(*lines))
    if any(map(shows_a_mask, quoted)):
        yield text(MASK_NOTE, "dim")


def _rules(report: Report, room: Room) -> Iterator[RenderableType]:
    worst_first = sorted(report.contract, key=lambda rule: list(RuleStatus).index(rule.status))[: room.items]
    width = max((len(rule.path) for rule in worst_first), default=0)
    for rule in worst_first:
        result = (rule_result(rule, report.run.noun), _RULE_STYLES[rule.status])
        yield Text.assemble(text(rule.path.ljust(width)), "  ", result)
        if rule.shortest and room.shortest_attacks:
            yield text(f"  shortest attack: {rule.shortest}", "dim")


def _search(report: Report, room: Room) -> Group | None:
    goals = sorted(report.search.goals if report.search else (), key=lambda goal: not goal.breached)
    lines = [
        hanging("-", _cut(f"{goal.id} {effort(goal)}. {effort_detail(goal)}".rstrip(), room))
        for goal in goals[: room.items]
    ]
    caveat = [text(NO_BOUND, "dim")] if not all(goal.breached for goal in goals) else []
    return section(_titled("How hard an attacker must try", room.items, len(goals)), [*lines, *caveat])


def _blind_spots(report: Report, room: Room) -> Group | None:
    spots = overview.unseen(report)
    lines = []
    for spot in spots[: room.blind_spots]:
        cost = f"{count(spot.cases, 'case')}: " if spot.cases else ""
        fix = _cut(spot.fix, room, "" if spot.blocks else "dim")
        lines.append(hanging("-", Text.assemble(cost, _cut(spot.what, room), " ", fix)))
    return section(_titled("Blind spots", room.blind_spots, len(spots)), lines)


def _closing(report: Report) -> Text:
    """A long name for the agent is cut, since the id is what the next command needs."""
    run = report.run
    seed = "" if run.seed is None else f", seed {run.seed}"
    calls = "" if run.source else f", {count(run.calls, 'call')}"
    about = f"Run {run.id}: {beginning(run.target, 60)}{calls}{seed}."
    return text(f"{about}\nTo read it all: agentguard report {run.id} --all", "dim")


def _cost(report: Report) -> Text:
    return text("\n".join([f"Run {report.run.id}: {report.run.target}.", *spending(report)]), "dim")
