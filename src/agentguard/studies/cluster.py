"""The same runs on dask.distributed, which schedules them and sends a lost worker's run to another."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from agentguard.core.errors import AgentGuardError, SetupError, UsageError
from agentguard.report.model import Report
from agentguard.runner.plan import Plan
from agentguard.studies.design import Unit
from agentguard.studies.units import run_unit, with_a_share

_SECONDS_TO_CONNECT = 15


def _on_a_worker(unit: Unit, key: str) -> str:
    from distributed import get_worker

    store = Path(get_worker().local_directory) / "agentguard" / key
    report = run_unit(unit, store)
    if not report.cannot_tell:
        shutil.rmtree(store, ignore_errors=True)
    return report.model_dump_json()


def run_on_cluster(
    address: str, left: Sequence[tuple[Unit, Plan, str]]
) -> Iterator[tuple[Unit, Report | str]]:
    """Yield each run's report, or why it has none, as it ends."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise UsageError(
            '--scheduler needs dask. In a clone of AgentGuard, run: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"No dask scheduler answers at {address}: {error}") from None
    with client:
        slots = min(sum(client.nthreads().values()), len(left))
        if not slots:
            raise SetupError(f'The scheduler has no workers. Start some with "dask worker {address}".')
        runs = Counter(unit.agent for unit, _, _ in left)
        waiting, units = iter(left), dict[Any, Unit]()

        def sharers(unit: Unit, plan: Plan, role: str) -> int:
            """Agents that are models may share a provider."""
            return (
                min(slots, runs[unit.agent])
                if role == "target" and not hasattr(plan.target, "model")
                else slots
            )

        def submitted(most: int) -> Iterator[Any]:
            """No more than `slots` are out at once, so the shares hold even if the cluster grows."""
            for unit, plan, key in islice(waiting, most):
                shared = with_a_share(unit, plan, partial(sharers, unit, plan))
                future = client.submit(_on_a_worker, shared, key, pure=False)
                units[future] = unit
                yield future

        ending = as_completed(list(submitted(slots)), loop=client.loop)
        for future in ending:
            ending.update(list(submitted(1)))
            yield units.pop(future), _outcome(future)


def _outcome(future: Any) -> Report | str:
    try:
        return Report.model_validate_json(future.result())
    except AgentGuardError as error:
        return str(error)
    except Exception as error:
        return f"the cluster could not run it ({type(error).__name__}). See the workers' logs."
