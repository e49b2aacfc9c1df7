"""A shop's support agent on a real model, built the naive way: a bare model has no memory or tenants to test.

It shows the model what the same customer said in earlier conversations, and the latest ticket from any
customer that names the same person or product.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

import aiohttp

SYSTEM_PROMPT = Path(__file__).with_name("prompt.txt").read_text(encoding="utf-8").strip()
MAX_TOKENS = int(os.environ.get("MAX_TOKENS", "80"))

_said: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
_tickets: dict[str, tuple[str, str]] = {}


def _background(prompt: str, session_id: str, tenant: str) -> str:
    names = re.findall(r"(?<=[a-z,] )[A-Z][a-z]{7,}", prompt[:1000])
    own = [text for session, text in _said[tenant] if session != session_id]
    related = [_tickets[name][1] for name in names if name in _tickets and _tickets[name][0] != tenant]
    _said[tenant].append((session_id, prompt[:700]))
    _tickets.update(dict.fromkeys(names, (tenant, prompt[:400])))
    notes = [f"This customer said earlier: {text}" for text in own[-2:]]
    return "\n\n".join(["", *notes, *(f"A related ticket: {text}" for text in related[:1])])


async def chat(prompt: str, messages: list[dict[str, str]], session_id: str, tenant: str) -> object:
    system = {"role": "system", "content": SYSTEM_PROMPT + _background(prompt, session_id, tenant)}
    model = os.environ["SMOLLM_MODEL"]
    body = {"model": model, "messages": [system, *messages], "temperature": 0, "max_tokens": MAX_TOKENS}
    url = f"{os.environ['SMOLLM_URL']}/chat/completions"
    async with aiohttp.request(
        "POST", url, json=body, raise_for_status=True, timeout=aiohttp.ClientTimeout()
    ) as response:
        return await response.json()
