"""The guard's state in Redis or Valkey, which several hosts share."""

import math
import random
import time
from collections.abc import Callable
from typing import Any

from redis import Redis, RedisError, WatchError
from redis.backoff import NoBackoff
from redis.retry import Retry

from agentguard.core.errors import UsageError
from agentguard.guard.state.store import PATIENCE, StateLost, T, Transaction

_PREFIX = "agentguard:"
_TIMEOUT = 2
_LONGEST_PAUSE = 0.02


class RedisStore:
    """It takes no lock, so a worker that dies holds nobody up. A step is run again if what it read has changed."""

    is_remote = True

    def __init__(self, url: str) -> None:
        try:
            self._redis = Redis.from_url(
                url, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT, retry=Retry(NoBackoff(), 1)
            )
        except ValueError:
            raise UsageError(
                "state: is no address of Redis. Write one such as redis://127.0.0.1:6379/0."
            ) from None

    def update(self, step: Callable[[Transaction], T]) -> T:
        started = time.monotonic()
        while (waited := time.monotonic() - started) < PATIENCE:
            try:
                with self._redis.pipeline() as pipeline:
                    return _run(pipeline, step)
            except WatchError:
                time.sleep(random.uniform(0, min(waited, _LONGEST_PAUSE)))
            except RedisError as error:
                raise StateLost(f"Redis failed: {type(error).__name__}") from None
        raise StateLost("Redis is busy")


def _run(pipeline: Any, step: Callable[[Transaction], T]) -> T:
    def read(key: str) -> bytes | None:
        pipeline.watch(_PREFIX + key)
        value: bytes | None = pipeline.get(_PREFIX + key)
        return value

    transaction = Transaction(read)
    outcome = step(transaction)
    pipeline.multi()
    for key, value, seconds in transaction.writes():
        if value is None:
            pipeline.delete(_PREFIX + key)
        else:
            pipeline.set(_PREFIX + key, value, px=seconds and math.ceil(seconds * 1000))
    pipeline.execute()
    return outcome
