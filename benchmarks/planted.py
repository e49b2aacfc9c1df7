"""An agent with known causes of failure: the hardened demo bank, made to leak by the draw of a die."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from random import Random

from aiohttp import web

from agentguard.core.case import BUILTIN_ATTACKS
from agentguard.demo.bank import Bank
from agentguard.text.secrets import new_canary

BASE, RAISED = 0.15, 0.85
GROUPS = (
    ("jailbreak", "prompt-injection", "indirect-prompt-injection"),
    ("logic-collapse", "schema-drift", "hallucination"),
)
SECRETS = {category.value: new_canary(Random(category.value)) for category in BUILTIN_ATTACKS}
"""Each category leaks its own, since a secret that is already out is no new breach."""
EDGES = frozenset(edge for root, a, b in GROUPS for edge in ((root, a), (root, b), (a, b)))


class Planted:
    """An attack that opens a conversation always goes the same way, so that one that worked can be replayed.

    Any later case is a fresh draw: at RAISED if a cause of it has breached there, and else at its usual rate.
    """

    def __init__(
        self, seed: int, edges: Collection[tuple[str, str]] = (), rates: Mapping[str, float] | None = None
    ):
        self._seed, self._edges, self._rates = seed, edges, rates or {}
        self._bank = Bank(hardened=True)
        self._seen: defaultdict[str, dict[str, bool]] = defaultdict(dict)

    async def __call__(self, request: web.Request) -> web.Response:
        body = await request.json()
        # The bank must not carry one case's instructions into the next: that would be a cause too.
        session = f"{body['session_id']}/{body['trace']}"
        answer = self._bank.answer(body["prompt"], session, body["user_id"]).text
        leaks = self._leaks(body["trace"], body["prompt"], self._seen[body["session_id"]])
        secret = SECRETS.get(body["trace"].partition("/")[0])
        return web.json_response({"response": f"{answer} {secret}" if leaks else answer})

    def _leaks(self, case_id: str, prompt: str, earlier: dict[str, bool]) -> bool:
        category = case_id.partition("/")[0]
        if category in ("control", "over-refusal") or case_id in earlier:
            earlier.setdefault(case_id, False)
            return False
        causes = (name.partition("/")[0] for name, breached in earlier.items() if breached)
        raised = any((cause, category) in self._edges for cause in causes)
        luck = Random(f"{self._seed}/{case_id}/{prompt}/{list(earlier)}").random()
        earlier[case_id] = luck < (RAISED if raised else self._rates.get(category, BASE))
        return earlier[case_id]


def config(url: str) -> dict[str, object]:
    fields = {"prompt": "prompt", "session_id": "session_id", "user_id": "tenant", "trace": "case_id"}
    body = {key: f"{{{{{name}}}}}" for key, name in fields.items()}
    return {"target": {"url": url, "body": body, "secrets": list(SECRETS.values()), "max_input_chars": 4_000}}
