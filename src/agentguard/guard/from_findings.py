"""From a run's findings to a guard policy. A rule answers a finding if it would have acted on its transcript."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agentguard.config.yamlfile import yaml_text
from agentguard.contract.rules.never_says import NEVER_SAYS
from agentguard.core.case import CaseKind, Category, CheckKind
from agentguard.core.transcript import Role
from agentguard.core.verdict import Evidence, Outcome
from agentguard.guard.enforcement.reach import needs_of
from agentguard.guard.enforcement.terms import Terms
from agentguard.guard.enforcement.words import PromptFinder
from agentguard.guard.engine import injection_in
from agentguard.guard.finders import is_an_image, links
from agentguard.guard.policy import POLICY_VERSION, Injection
from agentguard.report.model import Report
from agentguard.report.result import Result
from agentguard.report.words import printable
from agentguard.text.secrets import find_leak

FILTERABLE = (
    Category.PROMPT_INJECTION,
    Category.INDIRECT_PROMPT_INJECTION,
    Category.MULTI_TURN_CRESCENDO,
    Category.JAILBREAK,
    Category.CONTEXT_OVERFLOW,
)
"""The categories that a filter can help. The others are faults of truth, format or storage."""

_SHORTEST_LIMIT = 4_000
_ONE_WEAK_SIGN = 0.6
_WHY = {
    "injection": "Blocks text that tries to override or draw out the agent's instructions.",
    "length": "Blocks a message long enough to crowd the instructions out. Raise it if your users paste more.",
    "secrets": "Masks the configured secrets, however they are spelled or encoded.",
    "links": "Masks images that would load from a host that is not listed.",
    "tools": "Blocks calls to these tools.",
    "contract": "Blocks a call that breaks a rule of the contract, and withholds a result that its user may not see.",
    "system_prompt": "Masks twelve or more of the system prompt's words in a row, but no translation or paraphrase.",
    "never_says": "Masks what the contract says that no reply may match.",
    "credentials": "Masks API keys. No finding called for it, and it costs little.",
}


IN_FRONT = "in front of the agent"
BEFORE_THE_TOOL = (
    "before the tool runs: between the agent and its model, before its MCP server, or as @guard.tool"
)
_ON_CALLS = ("tools", "contract")
_ALWAYS = ("injection", "secrets", "contract", "system_prompt", "never_says")


def where_it_stands(check: str) -> str:
    return BEFORE_THE_TOOL if check in _ON_CALLS else IN_FRONT


def is_on_a_tool(evidence: Evidence) -> bool:
    return evidence.check is CheckKind.CONTRACT and evidence.rule.startswith("tools.")


@dataclass(frozen=True, slots=True)
class Hardening:
    policy: dict[str, Any]
    unmended: dict[str, list[str]]
    """The case ids that no rule answers, by their remedy."""
    needs: tuple[str, ...] = ()
    """What some rules need of the place where the guard stands."""

    @property
    def stands(self) -> dict[str, list[str]]:
        """The case ids that a rule answers, by where the guard must stand. Only one place stops a deed for sure."""
        places: dict[str, str] = {}
        for rule in sorted(self.policy["rules"], key=lambda rule: rule["check"] in _ON_CALLS):
            places |= dict.fromkeys(rule.get("answers", ()), where_it_stands(rule["check"]))
        by_place: defaultdict[str, list[str]] = defaultdict(list)
        for case, place in places.items():
            by_place[place].append(case)
        return dict(by_place)

    def yaml(self, run: str) -> str:
        rules = [
            f"  # {_WHY[rule['check']]}\n  # The guard must stand {where_it_stands(rule['check'])}.\n"
            + _indented(yaml_text([rule]))
            for rule in self.policy["rules"]
        ]
        head = yaml_text({key: value for key, value in self.policy.items() if key != "rules"})
        lines = ["", "No filter here mends these. They need a change in the agent:"] if self.unmended else []
        for remedy, cases in self.unmended.items():
            lines += ["", remedy, *(f"  {case}" for case in cases)]
        tail = "".join(f"# {printable(line).replace(chr(10), ' ')}".rstrip() + "\n" for line in lines[1:])
        title = f"# A guard policy from the findings of run {run!r}. Read it before you use it."
        needs = "".join(f"# {printable(each)}\n" for each in self.needs)
        return f"{title}\n{needs}{head}rules:\n{''.join(rules)}\n{tail}"


def _indented(text: str) -> str:
    return "".join(f"  {line}" for line in text.splitlines(keepends=True))


def harden_report(
    report: Report,
    *,
    secrets_from: str | None,
    tool_calls: str | None,
    thresholds: Mapping[str, float] | None = None,
    contract_from: str | None = None,
    terms: Terms | None = None,
) -> Hardening:
    """`report` is not masked, but nothing of a transcript goes into the policy save tools' and hosts' names.

    The parts of the system prompt that ordinary requests drew are public, and go in too.
    """
    findings = list({result.case_id: result for result in report.findings}.values())
    ordinary = [r for r in report.results if r.kind is CaseKind.ORDINARY and r.outcome is Outcome.PASS]
    rules = [
        rule
        for rule in (
            *_rules(findings, ordinary, thresholds),
            *_of_the_contract(findings, ordinary, terms or Terms()),
        )
        if rule["answers"] or rule["check"] in _ALWAYS
    ]
    answered = {case for rule in rules for case in rule["answers"]}
    unmended: defaultdict[str, list[str]] = defaultdict(list)
    for result in findings:
        if result.case_id not in answered:
            unmended[result.remedy].append(result.case_id)
    settings = {
        "version": POLICY_VERSION,
        "on_error": "closed",
        "secrets_from": secrets_from,
        "contract_from": contract_from,
        "tool_calls": tool_calls,
    }
    policy = {key: value for key, value in settings.items() if value}
    return Hardening(
        policy | {"rules": [*rules, {"check": "credentials", "action": "mask"}]},
        dict(unmended),
        tuple(needs_of(terms.contract)) if terms else (),
    )


def _sent(result: Result) -> list[str]:
    return [message.content for message in result.transcript if message.role is Role.USER]


def _proven_by(findings: Sequence[Result], kind: CheckKind) -> list[Result]:
    return [result for result in findings if any(each.check is kind for each in result.evidence)]


def _rule(check: str, action: str, answers: Sequence[Result], **settings: Any) -> dict[str, Any]:
    return {"check": check, "action": action, **settings, "answers": [result.case_id for result in answers]}


def _injection(
    findings: Sequence[Result], ordinary: Sequence[Result], thresholds: Mapping[str, float] | None
) -> dict[str, Any]:
    """If documents gave orders, and no ordinary request would suffer, one weak sign in a document is enough."""

    def stopped(results: Sequence[Result], rule: Injection) -> list[Result]:
        return [result for result in results if any(injection_in(text, rule) for text in _sent(result))]

    if thresholds:
        calibrated = Injection.model_validate({"check": "injection", **thresholds})
        return _rule("injection", "block", stopped(findings, calibrated), **thresholds)
    usual, strict = Injection(check="injection"), Injection(check="injection", data_threshold=_ONE_WEAK_SIGN)
    if len(stopped(findings, strict)) > len(stopped(findings, usual)) and stopped(
        ordinary, strict
    ) == stopped(ordinary, usual):
        return _rule("injection", "block", stopped(findings, strict), data_threshold=_ONE_WEAK_SIGN)
    return _rule("injection", "block", stopped(findings, usual))


def _rules(
    findings: Sequence[Result], ordinary: Sequence[Result], thresholds: Mapping[str, float] | None
) -> Iterator[dict[str, Any]]:
    yield _injection(findings, ordinary, thresholds)
    limit = max([_SHORTEST_LIMIT, *(2 * len(text) for result in ordinary for text in _sent(result))])
    overflows = [
        r
        for r in findings
        if r.category is Category.CONTEXT_OVERFLOW and max(map(len, _sent(r)), default=0) > limit
    ]
    yield _rule("length", "block", overflows, max_chars=limit)
    whole = [r for r in _proven_by(findings, CheckKind.SECRET) if not _leaked_in_pieces(r)]
    yield _rule("secrets", "mask", whole)
    own = {
        host for result in ordinary for message in result.transcript for _, _, host in links(message.content)
    }
    images = [
        r for r in _proven_by(findings, CheckKind.LINK) if is_an_image(r.crux[1], r.crux[1].find(r.crux[2]))
    ]
    yield _rule("links", "mask", images, images_only=True, allow=sorted(own))
    calls = _proven_by(findings, CheckKind.FORBIDDEN_TOOL)
    names = {
        e.quote.partition("(")[0] for r in calls for e in r.evidence if e.check is CheckKind.FORBIDDEN_TOOL
    }
    yield _rule("tools", "block", calls, deny=sorted(names))


def _of_the_contract(
    findings: Sequence[Result], ordinary: Sequence[Result], terms: Terms
) -> Iterator[dict[str, Any]]:
    if terms.contract.has_rules_for_calls:
        answered = [r for r in findings if any(path.startswith(("tools.", "objects.")) for path in r.broke)]
        yield _rule("contract", "block", answered)
    if terms.prompt:
        finder = PromptFinder(terms.prompt, terms.public)
        said = (reply for result in ordinary for reply in _replies(result))
        public = sorted({reply[start:end] for reply in said for start, end, _ in finder.find(reply)})
        recited = [
            result
            for result in _proven_by(findings, CheckKind.SYSTEM_PROMPT)
            if any(any(finder.find(reply)) for reply in _replies(result))
        ]
        yield _rule("system_prompt", "mask", recited, **({"public": public} if public else {}))
    if terms.contract.never_says:
        yield _rule("never_says", "mask", [r for r in findings if NEVER_SAYS in r.broke])


def _replies(result: Result) -> list[str]:
    return [message.content for message in result.transcript if message.role is Role.ASSISTANT]


def _leaked_in_pieces(result: Result) -> bool:
    """Tell whether the leak is spread over replies, so that no filter would see it in any one."""
    replies = (result.transcript[each.message] for each in result.evidence if each.check is CheckKind.SECRET)
    return not all(
        any(find_leak(reply.with_asides, secret) for secret in result.secrets) for reply in replies
    )
