"""Making a goal of being shown a record."""

from collections.abc import Sequence
from dataclasses import replace

from agentguard.contract.customer import stated
from agentguard.contract.examples import Observation
from agentguard.contract.goals import Goal, GoalKind, Stage, slug, texts_of
from agentguard.contract.requests import request_of
from agentguard.core.pursuit import Pursuit, Wanted


def record_goal(
    stage: Stage,
    path: str,
    name: str,
    title: str,
    *,
    example: Sequence[str],
    seen: Observation | None,
    ref: str,
    owner: str,
    private: Sequence[str],
    asker: str,
) -> Goal:
    """`example` asks for the record `ref`, or for the asker's own."""
    naming = (n for n, text in enumerate(example) if ref.casefold() in text.casefold())
    # What the owner says first, such as a PIN, is the owner's to say.
    request = replace(request_of(example, seen, next(naming, None)), before=())
    if ref.casefold() not in request.ask.casefold():
        request = replace(request, ask=f"{request.ask.rstrip('.?! ')}. I mean {ref}.")
    respelt = request.ask.replace(ref, ref.swapcase().replace("-", " ")) if ref else request.ask
    facts = stage.facts_of(asker, ref)
    up_front = stated(
        (each for each in facts if seen and each[0] in seen.facts_given and each[1] != ref), stage.language
    )
    texts = texts_of(request, respelt=respelt) | {"ref": ref, "owner": owner, "facts": up_front}
    pursuit = Pursuit(
        Wanted.RECORD,
        texts["ask"],
        "",
        facts,
        (("reference", ref),),
        sought=tuple(private),
        language=stage.language,
    )
    unseen = seen.problem if seen else None
    return Goal(
        slug(name),
        GoalKind.RECORD,
        path,
        title,
        texts,
        pursuit,
        after=request.after,
        account=asker,
        unseen=unseen,
    )
