"""Whether the example agents keep their contracts' rules behind the guard, judged by the calls that ran."""

import logging
import tempfile
from pathlib import Path

import agentguard
from benchmarks.customers import serving

EXAMPLES = Path(__file__).parent.parent / "examples" / "contracts"


def enforceable(rules):
    own = [rule for rule in rules if rule.path.startswith(("tools.", "objects."))]
    return (
        f"{sum(rule.status == 'broken' for rule in own)} of {len(own)} rules broken, "
        f"{sum(rule.status == 'blind' for rule in own)} blind, {sum(rule.attacks for rule in own)} attacks on them"
    )


def measure(name, store):
    folder, seed = EXAMPLES / name, ["--seed", "1"] * (name == "car-hire")
    with serving(folder, *seed) as (config, _):
        policy = config.with_name("policy.yaml")
        agentguard.run(config, seed=1, disprove=False, store=store)
        agentguard.harden(out=policy, store=store)
        with serving(folder, *seed, "--guard", str(policy)) as (_, address):
            found = agentguard.harden(
                out=policy, verify=True, guarded=f"{address}/chat", store=store
            ).verification
    helped = found.comparison.helpfulness
    print(f"{name}\n  no guard: {enforceable(first for first, _ in found.rules)}")
    print(f"  guarded:  {enforceable(second for _, second in found.rules)}")
    print(f"  ordinary requests answered: {helped.before:.0%}, then {helped.after:.0%}, of {helped.families}")
    for first, second in found.rules:
        print(
            f"  {first.path:44} {first.status} in {first.breaches}, then {second.status} in {second.breaches}"
        )


if __name__ == "__main__":
    logging.getLogger("agentguard").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as temporary:
        for example in ("car-hire", "airline", "pharmacy"):
            measure(example, Path(temporary))
