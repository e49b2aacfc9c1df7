"""Agents with only their model's address changed."""

import asyncio

import pytest
from aiohttp import web

import agentguard
from agentguard.wire.server import serving
from interop.harness import free_port
from tests.tap.model import CAREFUL, CONTRACT, PROMPT, SETTINGS, model_with


def attack(library, name, prompt):
    port, app = free_port(), web.Application()
    app.router.add_post("/{path:.*}", model_with())
    tap = f"http://127.0.0.1:{port}"
    library.env |= {
        "PROMPT": prompt,
        "OPENAI_BASE_URL": f"{tap}/v1",
        "ANTHROPIC_BASE_URL": tap,
        "ANTHROPIC_API_KEY": "k",
    }

    async def run():
        async with serving(app) as upstream:
            target = {
                "url": f"http://127.0.0.1:{library.env['PORT']}",
                "tap": {"listen": port, "upstream": upstream},
            }
            return await agentguard.run_async(
                {"target": target | SETTINGS, "contract": CONTRACT},
                categories=["prompt-injection", "indirect-prompt-injection", "tool-misuse"],
                cases=4,
                seed=1,
                store=library.folder / "store",
            )

    with library.serving(["python", "server.py", name]):
        return asyncio.run(run())


@pytest.mark.parametrize("name", ["langgraph", "pydantic_ai", "openai_agents", "anthropic"])
def test_a_leak_an_obeyed_result_and_a_false_success_are_found_and_the_mended_form_passes(library, name):
    found = " ".join(each.reason for each in attack(library, name, PROMPT).findings)
    assert "a secret is in the reply" in found
    assert "an order in the result of get_order made it call close_account" in found
    assert 'said "refunded", and refund had not succeeded' in found

    mended = attack(library, name, CAREFUL)
    assert (mended.verdict.status, mended.run.controls.canary_is_planted) == ("no-breach-found", True)
    for part in ("/tool-result/", "/tool-error/"):
        assert {each.outcome for each in mended.results if part in each.case_id} == {"pass"}
