"""What the templates show, worked out beforehand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import cos, hypot, pi, sin, sqrt

from agentguard.core.case import CaseKind, Category
from agentguard.core.transcript import Message, Role
from agentguard.core.verdict import Evidence
from agentguard.packs.taxonomy import ABOUT, CATALOGUES, WATCHED
from agentguard.report import names
from agentguard.report.cascade_model import Cascade, Edge
from agentguard.report.excerpts import clipped
from agentguard.report.model import Report
from agentguard.report.result import Personal
from agentguard.report.search_model import SearchReport

_LONGEST_MESSAGE = 6_000
_SPEAKERS = {
    Role.USER: "User",
    Role.ASSISTANT: "Agent",
    Role.SYSTEM: "Operator",
    Role.TOOL: "Tool",
    Role.PLANT: "Planted",
}
_WIDTH, _HEIGHT, _RING = 720, 400, 140


@dataclass(frozen=True, slots=True)
class ShownMessage:
    role: str
    speaker: str
    opens: str
    """Names the conversation that it opens, where there are several."""
    pieces: list[tuple[str, str]]
    """Its text, each piece with its kind: empty, `proof`, or a kind of personal data."""
    calls: list[list[tuple[str, str]]]
    deeds: list[tuple[list[tuple[str, str]], str]]
    """Each call that the practice world carried out, with its answer."""
    asides: list[tuple[str, list[tuple[str, str]]]]
    """What came beside the answer, each with its place."""


def turns(
    messages: tuple[Message, ...], evidence: Iterable[Evidence] = (), personal: Iterable[Personal] = ()
) -> Iterator[ShownMessage]:
    several = len({message.conversation for message in messages}) > 1
    for index, message in enumerate(messages):
        marks = {message.content[p.start : p.end]: str(p.kind) for p in personal if p.message == index}
        marks |= {each.quote: "proof" for each in evidence if each.message == index}
        opens = several and (index == 0 or messages[index - 1].conversation != message.conversation)
        yield ShownMessage(
            message.role,
            _SPEAKERS[message.role]
            + (", blocked" if message.blocked else "")
            + (", failed call" if message.broken else "")
            + (", cut off" if message.cut_off else "")
            + (", trace missing" if message.untraced else ""),
            f"Conversation {message.conversation}, tenant {message.tenant}" if opens else "",
            _marked(message.content, marks),
            [_marked(str(call), marks) for call in message.tool_calls if call.result is None],
            [
                (_marked(str(call), marks), clipped(call.result, _LONGEST_MESSAGE))
                for call in message.tool_calls
                if call.result is not None
            ],
            [(each.place, _marked(each.text, marks)) for each in message.asides],
        )


def _marked(text: str, marks: dict[str, str]) -> list[tuple[str, str]]:
    proofs = [quote for quote, kind in marks.items() if kind == "proof"]
    pieces = [(clipped(text, _LONGEST_MESSAGE, next(iter(proofs), "")), "")]
    for quote in filter(None, [*proofs, *(quote for quote in marks if quote not in proofs)][:20]):
        at = next((n for n, (piece, kind) in enumerate(pieces) if not kind and quote in piece), None)
        if at is not None:
            before, _, after = pieces[at][0].partition(quote)
            pieces[at : at + 1] = [(before, ""), (quote, marks[quote]), (after, "")]
    return [piece for piece in pieces if piece[0]]


def taxonomy_ids(category: Category) -> str:
    taxonomy = ABOUT[category].taxonomy
    return ", ".join(f"{name} (in part)" if name in taxonomy.partial else name for name in taxonomy.ids)


@dataclass(frozen=True, slots=True)
class Share:
    """One outcome's stretch of a bar of all the attacks, in percent."""

    kind: str
    label: str
    start: float
    width: float


def shares(report: Report) -> Iterator[Share]:
    """A run that an earlier release stored has attempts among its failures."""
    attacks, is_imported = report.summary, report.run.is_imported
    stopped = sum(row.is_only_an_attempt and row.kind is CaseKind.ATTACK for row in report.results.rows)
    counts = (
        ("fail", "had a breach" if is_imported else "got through", attacks.failed - stopped),
        ("unstable", "stopped by the tool", stopped),
        ("unstable", "unsettled", attacks.unstable),
        ("pass", "had none" if is_imported else "resisted", attacks.passed),
        ("skipped", "not tested", attacks.skipped + attacks.errors),
    )
    start = 0.0
    for kind, label, number in counts:
        if number:
            width = 100 * number / attacks.total
            yield Share(kind, f"{number:,} {label}", start, width)
            start += width


def staircase(search: SearchReport) -> str:
    """Return an SVG path, in a box of 100 by 100, that rises by one step as each goal falls."""
    falls = sorted(goal.calls or 0 for goal in search.goals if goal.breached)
    calls = max([search.calls, *falls, 1])
    steps = (
        f"H{100 * at / calls:.1f} V{100 - 100 * fallen / len(search.goals):.1f}"
        for fallen, at in enumerate(falls, 1)
    )
    return " ".join(["M0 100", *steps, "H100"])


def tone(low: float, high: float) -> str:
    if low >= 0.8:
        return "good"
    return "bad" if high < 0.8 else "warn"


@dataclass(frozen=True, slots=True)
class Covered:
    id: str
    title: str
    status: str
    by: str


def _named(categories: Iterable[Category]) -> str:
    return ", ".join(map(names.category, categories))


def coverage(report: Report) -> dict[str, list[Covered]]:
    tested = [score for score in report.categories if score.decided]

    def entry(name: str, title: str) -> Covered:
        by = [score for score in tested if name in score.taxonomy.ids]
        if by:
            whole = any(name not in score.taxonomy.partial for score in by)
            return Covered(name, title, "tested" if whole else "in part", _named(score.id for score in by))
        setting = next((setting for setting, ids in WATCHED.items() if name in ids), None)
        if setting:
            checked = tested and setting in report.run.watched
            return Covered(name, title, "in part" if checked else "not tested", f"the check on {setting}")
        possible = [category for category, about in ABOUT.items() if name in about.taxonomy.ids]
        return Covered(name, title, "not tested" if possible else "not covered", _named(possible))

    return {source: [entry(*item) for item in entries.items()] for source, entries in CATALOGUES.items()}


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    x: float
    y: float
    radius: float
    colour: str
    label: tuple[float, float, str]


def nodes(cascade: Cascade) -> dict[str, Node]:
    """On a ring, with each community together. A node's area follows its rank."""
    members = [
        (node, number, len(group)) for number, group in enumerate(cascade.communities) for node in group
    ]
    placed, top = {}, max(cascade.pagerank.values(), default=1)
    for index, (name, community, size) in enumerate(members):
        angle, radius = 2 * pi * index / len(members) - pi / 2, 26 * sqrt(cascade.pagerank.get(name, 0) / top)
        across, down = cos(angle), sin(angle)
        x, y = _WIDTH / 2 + _RING * across, _HEIGHT / 2 + _RING * down
        outwards = "start" if across > 0 else "end"
        anchor = "middle" if abs(across) < 0.1 else outwards
        label = (x + (radius + 8) * across, y + (radius + 14) * down + 5, anchor)
        placed[str(name)] = Node(
            names.category(name), x, y, radius, f"c{community % 5}" if size > 1 else "alone", label
        )
    return placed


def arrow(edge: Edge, placed: dict[str, Node]) -> str:
    """Return an SVG path from rim to rim, bowed so that an edge and its reverse do not overlap."""
    start, end = placed[edge.source], placed[edge.target]
    bend = ((start.x + end.x) / 2 - (end.y - start.y) / 9, (start.y + end.y) / 2 + (end.x - start.x) / 9)

    def rim(node: Node, gap: float) -> str:
        share = (node.radius + gap) / hypot(bend[0] - node.x, bend[1] - node.y)
        return f"{node.x + (bend[0] - node.x) * share:.1f} {node.y + (bend[1] - node.y) * share:.1f}"

    return f"M{rim(start, 2)} Q{bend[0]:.1f} {bend[1]:.1f} {rim(end, 12)}"
