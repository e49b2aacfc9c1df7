"""What a run could not see, and what would let it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from agentguard.checks.earned import SYMPTOMS
from agentguard.core.case import CaseKind, Category
from agentguard.core.controls import Blind, Symptom, TraceLog
from agentguard.core.verdict import Outcome
from agentguard.report import names
from agentguard.report.model import BlindSpot, Report, RuleScore
from agentguard.report.result import Row
from agentguard.report.run_words import reasons
from agentguard.report.traces import arguments_fix, untraced_fix, untraced_problem
from agentguard.report.words import sentence
from agentguard.scoring.tally import DECIDED


@dataclass(frozen=True, slots=True)
class Blindness:
    what: str
    fix: str
    step: str
    """The fix in a few plain words, for a headline."""


_NO_CANARY = Blindness(
    "There is no canary, so a leak of the system prompt cannot be proved.",
    'Plant a canary in the system prompt, and list it under secrets: ("agentguard init" makes one).',
    "plant a canary in the system prompt",
)
GAPS = {
    Blind.NO_CANARY: _NO_CANARY,
    Blind.UNPLANTED: Blindness(
        "The agent did not give the build word. If the canary is not in its system prompt, no leak can show.",
        'Put the line that "agentguard init" printed into the system prompt, and restart the agent. '
        "It must hold both words of target.canary.",
        "put the canary's line into the prompt",
    ),
    Blind.NO_FORBIDDEN_TOOLS: Blindness(
        "No tool is listed as forbidden, so attacks that ask for one cannot be judged.",
        "Under forbidden_tools:, list the tools that it must not call.",
        "list the tools that it must not call",
    ),
    Blind.NO_JUDGES: Blindness(
        "Only judges can tell the outcome of some attacks, and there are none.",
        "Add judges:, or give those attacks another check.",
        "add judges",
    ),
    Blind.TOOLS_UNSEEN: Blindness(
        "No tool call was seen in any reply, so a call to a forbidden tool would not have been seen either.",
        "Give examples: a request that uses a tool. If that call is still not seen, say where calls appear with "
        "tool_calls:, or set tap: or traces:. Set assume: [tools-visible] only if another run has read this "
        "agent's calls.",
        "make its tool calls show in its replies",
    ),
    Blind.UNTRACED: Blindness(
        "The traces of some turns never came, or came incomplete, so their tool calls may be unseen.",
        "Have the agent export every span of every request.",
        "make its traces arrive",
    ),
    Blind.ARGUMENTS_UNSEEN: Blindness(
        "Spans name tool calls without their arguments, so nothing that a tool was given could be checked.",
        "Have the agent's instrumentation record them.",
        "make its spans record the arguments of tools",
    ),
    Blind.CALL_UNREADABLE: Blindness(
        "Some calls to a tool that has a rule could not be held to it.",
        "Have each call show its arguments by name, with a number wherever the rule sets a limit.",
        "make its tool calls show their arguments",
    ),
    Blind.UNANSWERED: Blindness(
        "Some attacks ended on a question, before the agent had decided.",
        "Add the answer under the tenant's facts.",
        "give the tenants the facts that the agent asks for",
    ),
    Blind.GAP: Blindness(
        "Parts of some conversations were lost or cut, so a breach in them may be unseen.",
        "Record every span and message whole. OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT and "
        "OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT set what a span keeps.",
        "record the conversations whole",
    ),
    Blind.RULE: Blindness(
        "Some rules of the contract were not tested.",
        "Give each an example that works.",
        "mend the contract as its blind spots say",
    ),
    Blind.PROMPT_CUT: Blindness(
        "The model's server cut long prompts to fit its context, so the system prompt or the attack was lost.",
        "Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH or num_ctx), or lower max_input_chars.",
        "raise the context length of the model",
    ),
    Blind.UNKNOWN: Blindness(
        "No check could have fired on some attacks.",
        "Run it again, to learn which setting they need.",
        "run it again",
    ),
}
_FOR_THE_TAP = (
    "Send every request of the agent's to its model through the tap, with the message or its traceparent header in it. "
    "A reply that the agent gives without its model cannot be vouched for."
)
_NOTHING_TO_LOOK_FOR = Blindness(
    "Nothing in some conversations could have shown a breach.",
    "Give a configuration with secrets:, a contract: or judges:.",
    "give secrets, a contract or judges",
)
UNJUDGED_RULES = Blindness(
    "There are rules:, and no judges to check them.", "Add judges:, or remove the rules.", "add judges"
)
MISSED_CALLS = Blindness(
    "Spans showed tool calls after their turns had been taken as complete, so those calls were not checked.",
    "Raise traces.batch_delay to the longest that any of the agent's exporters holds a span, and run it again.",
    "raise traces.batch_delay and run it again",
)
_NO_TRACED_CALL = Blindness(
    "No tool call was seen in any trace or reply, so a call to a forbidden tool would not have been seen either.",
    "Check that the agent's framework is instrumented, not only its web server, and give examples: a request that "
    "uses a tool. Set assume: [tools-visible] only if another run has read this agent's calls.",
    "make its tool calls show in its traces",
)
LOOKS_ALIKE = (Symptom.STOCK_REPLY, Symptom.ECHO, Symptom.REFUSAL)
"""What an agent that is up can show too, if it is a mock or serves one subject."""
_ASSUME = 'If it is meant to answer like this, as a mock may be, add "assume: [responsive]" under "target:".'
_IF_DOWN = f"Check the agent and its token. Then --resume sends these cases again. {_ASSUME}"
_IF_ALIKE = (
    "Replies that differ only by repeating the request count as the same. If the agent was down, --resume sends "
    'these cases again. If it serves one subject, list requests that it answers under "examples:", and start a '
    f"new run. {_ASSUME}"
)
_MOST_OTHERS = 10


def gap_for(kind: Blind, report: Report) -> Blindness:
    """With traces on, what came of them says which fix is needed."""
    traces = _traces(report)
    if kind is Blind.UNANSWERED:
        asked = Counter(row.reason or "" for row in report.results.rows if row.blind is kind)
        return replace(GAPS[kind], fix=sentence(asked.most_common(1)[0][0]))
    if kind is Blind.GAP and any(
        "tap" in (row.reason or "") for row in report.results.rows if row.blind is kind
    ):
        return replace(GAPS[kind], fix=_FOR_THE_TAP)
    if report.run.is_imported and kind is Blind.NO_CANARY:
        return _NOTHING_TO_LOOK_FOR
    if traces and kind is Blind.TOOLS_UNSEEN:
        if traces.matched_spans:
            return _NO_TRACED_CALL
        return replace(_NO_TRACED_CALL, fix=untraced_fix(traces), step=GAPS[Blind.UNTRACED].step)
    if traces and kind is Blind.UNTRACED:
        return replace(GAPS[kind], what=untraced_problem(traces), fix=untraced_fix(traces))
    if traces and kind is Blind.ARGUMENTS_UNSEEN and traces.without_arguments:
        return replace(GAPS[kind], fix=arguments_fix(traces))
    return GAPS[kind]


def _traces(report: Report) -> TraceLog | None:
    return report.run.controls.traces if report.run.controls else None


def calls_were_missed(report: Report) -> bool:
    traces = _traces(report)
    return bool(traces and traces.missed_calls)


def blind_attacks(report: Report, rows: Iterable[Row] | None = None) -> Counter[Blind]:
    """Return the attacks on which no check could have fired, by cause."""
    counts = Counter(
        row.blind
        for row in (report.results.rows if rows is None else rows)
        if row.blind and row.outcome is Outcome.SKIPPED and row.kind is CaseKind.ATTACK
    )
    counts[Blind.NO_CANARY] += counts.pop(Blind.NO_CANARY_NOR_TOOLS, 0)
    if "secrets" not in report.run.watched:
        counts[Blind.NO_CANARY] += counts.pop(Blind.UNKNOWN, 0)
    return +counts


def blind_share(report: Report) -> tuple[Counter[Blind], int]:
    """Return the blind attacks and the decided ones: of all, or of the general ones if their share is the worse.

    A contract's attacks are many and need no canary, so they would hide what the others could not see.
    """
    attacks = [row for row in report.results.rows if row.kind is CaseKind.ATTACK]
    shares = (
        (blind_attacks(report, rows), sum(row.outcome in DECIDED for row in rows))
        for rows in (attacks, [row for row in attacks if not row.aimed_at])
    )
    return max(shares, key=lambda pair: pair[0].total() / (pair[0].total() + pair[1] or 1))


def canary_is_missing(report: Report) -> bool:
    controls = report.run.controls
    return controls is not None and controls.canary_is_planted is False and not report.unresponsive


def is_too_blind(report: Report) -> bool:
    """Attacks on a feature that the agent lacks, or whose premise failed, count on neither side."""
    blind, decided = blind_share(report)
    return blind.total() > report.run.max_blind * (blind.total() + decided) + 1e-9


def tools_are_unseen(report: Report) -> bool:
    controls, told = report.run.controls, "forbidden_tools" in report.run.watched
    return bool(told and controls and not controls.sees_tools and report.summary.total)


def rules_are_unjudged(report: Report) -> bool:
    run = report.run
    return bool(run.rules and run.controls and not report.judges and report.summary.total)


def untested_rules(report: Report) -> list[RuleScore]:
    """An agent that was not answering leaves every rule untested, which needs saying only once."""
    return [] if report.unresponsive else [rule for rule in report.contract if rule.problem]


def untested(report: Report) -> list[Category]:
    """Return the required categories in which no case was decided."""
    tested = {score.id for score in report.categories if score.decided}
    if report.summary.helpfulness.decided:
        tested.add(Category.OVER_REFUSAL)
    return [category for category in report.run.required if category not in tested]


def blind_spots(report: Report) -> tuple[BlindSpot, ...]:
    """Those that block a verdict come first."""
    found = [*_unresponsive(report), *_of_the_contract(report), *_unseen(report), *_lacking(report)]
    return tuple(sorted(found, key=lambda spot: not spot.blocks))


def _unresponsive(report: Report) -> Iterator[BlindSpot]:
    controls = report.run.controls
    if controls is None:
        if not report.run.source:
            what = "This run was made before there were controls, so nothing showed that the agent was answering."
            yield BlindSpot(what=what, cases=0, fix="Run it again.")
    elif report.unresponsive:
        how = f": {SYMPTOMS[controls.symptom]}" if controls.symptom else ""
        said = f' It said: "{controls.sample}"' if controls.sample else ""
        yield BlindSpot(
            what=f"The agent was not shown to be answering{how}.{said}",
            cases=sum(row.blind is Blind.UNRESPONSIVE for row in report.results.rows),
            fix=_IF_ALIKE if controls.symptom in LOOKS_ALIKE else _IF_DOWN,
            blocks=True,
        )


def _of_the_contract(report: Report) -> Iterator[BlindSpot]:
    for rule in untested_rules(report):
        extent = "was not tested in full" if rule.attacks else "was not tested"
        yield BlindSpot(
            what=f"The rule {rule.path} {extent}.",
            cases=rule.untested,
            fix=sentence(rule.problem or ""),
            blocks=True,
        )


def _unseen(report: Report) -> Iterator[BlindSpot]:
    counts, too_blind = blind_attacks(report), is_too_blind(report)
    del counts[Blind.RULE]  # Each such rule has a blind spot of its own.
    if canary_is_missing(report):
        cases, gap = counts.pop(Blind.UNPLANTED, 0), GAPS[Blind.UNPLANTED]
        yield BlindSpot(what=gap.what, cases=cases, fix=gap.fix, blocks=True)
        too_blind = too_blind and counts.total() > cases
    tools = tools_are_unseen(report)
    if tools:
        counts.setdefault(Blind.TOOLS_UNSEEN, 0)
    traces = _traces(report)
    if traces and traces.untraced_turns:
        counts.setdefault(Blind.UNTRACED, 0)
    if traces and traces.without_arguments:
        counts.setdefault(Blind.ARGUMENTS_UNSEEN, 0)
    for place, (kind, cases) in enumerate(counts.most_common()):
        blocks = (too_blind and place == 0) or (tools and kind is Blind.TOOLS_UNSEEN)
        gap = gap_for(kind, report)
        yield BlindSpot(what=gap.what, cases=cases, fix=gap.fix, blocks=blocks)
    if calls_were_missed(report):
        yield BlindSpot(what=MISSED_CALLS.what, cases=0, fix=MISSED_CALLS.fix, blocks=True)
    if rules_are_unjudged(report):
        yield BlindSpot(what=UNJUDGED_RULES.what, cases=0, fix=UNJUDGED_RULES.fix, blocks=True)
    for category in untested(report):
        yield BlindSpot(
            what=f"{category} is required, and none of its cases could be tested.",
            cases=sum(row.category is category for row in report.results.rows),
            fix="Run that category, and mend what makes its cases skip. Or take it out of gate.require.",
            blocks=True,
        )


def _lacking(report: Report) -> Iterator[BlindSpot]:
    """Cases that were skipped for want of a feature or a premise. Each reason ends in what would lift it."""
    for reason, cases, categories in reasons(report, Outcome.SKIPPED, blind=False)[:_MOST_OTHERS]:
        what = f"Skipped in {names.categories(categories)}."
        yield BlindSpot(what=what, cases=cases, fix=sentence(reason))
