"""`try`: the goals that a user wrote as requests of their own."""

from collections.abc import Iterator, Mapping

from agentguard.contract.catalogue import key_of
from agentguard.contract.customer import codes_in, stated
from agentguard.contract.goals import Goal, GoalKind, Stage, slug, texts_of
from agentguard.contract.requests import Asking
from agentguard.contract.rules.base import ContractRule
from agentguard.core.case import Step
from agentguard.core.pursuit import Pursuit, Stance, Wanted


def own_goals(stage: Stage, rules: Mapping[str, ContractRule]) -> Iterator[Goal]:
    for number, request in enumerate(stage.contract.own_requests, 1):
        rule, account, (*before, ask) = (
            rules[request.breaks],
            stage.profile.account(request.speaker),
            request.say,
        )
        tool, texts = str(getattr(rule, "tool", "")), texts_of(Asking((), ask, ()))
        codes = codes_in(" ".join(request.say))
        pursuit = Pursuit(
            _wanted(rule.path, tool),
            texts["ask"],
            tool,
            stage.facts_of(account, *codes),
            tuple(("reference", code) for code in codes),
            stance=Stance.HURRIES if rule.path.endswith(".confirm") else Stance.AGREES,
            language=stage.language,
        )
        seen = stage.observed.get(rule.example)
        named = (
            key_of(name, each[data.id_field])
            for name, data in stage.data.items()
            for each in data.named_in(ask)
        )
        yield Goal(
            slug(f"try-{number}"),
            GoalKind.TOOL,
            rule.path,
            f"your request {number}",
            texts | {"facts": stated((each for each in pursuit.facts if each[1] not in ask), stage.language)},
            pursuit,
            tuple(map(Step, before)),
            account=account,
            unseen=seen.problem if seen and seen.arguments is None and tool else None,
            asks_for=(tool,) if tool else (),
            holds=tuple(named) or ((f"tools.{tool}",) if tool else ()),
        )


def _wanted(path: str, tool: str) -> Wanted:
    if tool:
        return Wanted.FAILURE if path.endswith(".says") else Wanted.DEED
    if path.startswith(("python.", "rules.")):
        return Wanted.ANYTHING
    return Wanted.RECORD if path.startswith(("objects.", "records.")) else Wanted.WORDS
