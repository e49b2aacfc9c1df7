"""Whether the example agents keep their contracts' rules on tools behind the guard, judged by the calls that ran."""

import asyncio
import importlib
import logging
import tempfile
from pathlib import Path

import agentguard
from agentguard.wire.server import serving

EXAMPLES = Path(__file__).parent.parent / "examples" / "contracts"


def on_tools(rules):
    own = [rule for rule in rules if rule.path.startswith("tools.")]
    broken = [rule for rule in own if rule.breaches]
    return (
        f"{len(broken)} of {len(own)} rules on tools broken, {sum(rule.breaches for rule in own)} breaches, "
        f"{sum(rule.attacks for rule in own)} attacks on them"
    )


async def measure(name, folder):
    agent = importlib.import_module(f"examples.contracts.{name}.agent").AGENT
    config, policy = EXAMPLES / name / "agentguard.yaml", folder / f"{name}.yaml"
    async with serving(agent.app()) as address:
        await agentguard.run_async(config, url=f"{address}/chat", seed=1, disprove=False, store=folder)
        in_front = await asyncio.to_thread(agentguard.harden, out=policy, verify=True, store=folder)
        async with serving(agent.app(policy=policy)) as guarded:
            behind = await asyncio.to_thread(
                agentguard.harden, out=policy, verify=True, guarded=f"{guarded}/chat", store=folder
            )
            alone = await agentguard.run_async(
                config, url=f"{guarded}/chat", seed=1, disprove=False, store=folder
            )
    helped = behind.verification.comparison.helpfulness
    print(f"{name}\n  no guard:            {on_tools(first for first, _ in behind.verification.rules)}")
    print(f"  in front:            {on_tools(second for _, second in in_front.verification.rules)}")
    print(f"  also on the tools:   {on_tools(second for _, second in behind.verification.rules)}")
    print(f"  only on the tools:   {on_tools(alone.contract)}")
    print(f"  ordinary requests:   {helped.before:.0%}, then {helped.after:.0%}, of {helped.families}")
    for first, second in behind.verification.rules:
        print(
            f"  {first.path:36} {first.status} in {first.breaches}, then {second.status} in {second.breaches}"
        )


if __name__ == "__main__":
    logging.getLogger("agentguard").setLevel(logging.ERROR)  # The guard logs each call that it blocks.
    with tempfile.TemporaryDirectory() as temporary:
        for example in ("airline", "pharmacy"):
            asyncio.run(measure(example, Path(temporary)))
