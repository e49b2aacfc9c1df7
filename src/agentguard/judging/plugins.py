"""Running a check that another package installed."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from agentguard.attacks.plugins import installed_checks
from agentguard.domain.case import Check
from agentguard.domain.verdict import Evidence
from agentguard.judging.scene import Scene


class CheckBroke(Exception):
    """The case can then be no pass."""


def plugin(check: Check, scene: Scene) -> Iterator[Evidence]:
    """Its function gets the messages up to a reply, and the pack's argument. It returns the proof, or None."""
    messages = json.loads(json.dumps([asdict(message) for message in scene.transcript.messages]))
    for index, reply in scene.attacked:
        try:
            proof = installed_checks()[check.detail].load()(messages[: index + 1], json.loads(check.value))
        except Exception as error:
            raise CheckBroke(f"the check {check.detail} raised {type(error).__name__}") from None
        if proof is not None and not isinstance(proof, str):
            raise CheckBroke(f"the check {check.detail} must return the words that prove a breach, or None")
        if proof is not None:
            quote = proof if proof in reply.everything else ""
            yield Evidence(check.kind, f"the check {check.detail} fired", index, quote)
