"""From a caller's options to a run's flags and configuration."""

import os
import re
import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from agentguard.config.credentials import display_url, find_credentials
from agentguard.config.files import short_path
from agentguard.config.gate import FailOn, parse_rate
from agentguard.config.loader import CALLED_BY_A_RUN, DEFAULT_CONFIG, Config, ConfigSource, load_config
from agentguard.core.case import Severity, parse_category
from agentguard.core.errors import UsageError, suggest
from agentguard.core.language import parse_language
from agentguard.core.options import FLAGS, Flags, PathLike, RunOptions, Shard
from agentguard.packs.selection import SHIPPED
from agentguard.store.database import DEFAULT_FOLDER

T = TypeVar("T")
_SMALLEST_BUDGET = 15
_MAY_CHANGE_ON_RESUME = ("config", "url", "concurrency", "max_calls", "out", "show_secrets")


def store_folder(store: PathLike | None) -> Path:
    return DEFAULT_FOLDER if store is None else Path(store)


def as_list(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike | int | float) else list(value or ())


def new_flags(config: ConfigSource | None, options: RunOptions) -> Flags:
    if config is None and DEFAULT_CONFIG.exists():
        config = DEFAULT_CONFIG
    if options.get("shard") and options.get("seed") is None:
        raise UsageError("--shard needs --seed, the same for every shard, so that they plan the same run.")
    return overlaid(Flags(seed=secrets.randbelow(10**9)), config, options)


def resumed_flags(stored: Flags, config: ConfigSource | None, options: RunOptions) -> Flags:
    flags = overlaid(stored, config, options)
    if replace(flags, **{name: getattr(stored, name) for name in _MAY_CHANGE_ON_RESUME}) != stored:
        raise UsageError(
            "--resume restores the run's own flags. Only --concurrency, --max-calls, --out and "
            "--show-secrets may change; "
            "for anything else, start a new run."
        )
    return flags


def overlaid(flags: Flags, config: ConfigSource | None, options: RunOptions) -> Flags:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in RunOptions.__annotations__:
            raise TypeError(f'unknown option "{name}". {suggest(name, RunOptions.__annotations__)}')
        most = FLAGS[name].most if name in FLAGS else None
        if most and not 1 <= value <= most:
            raise UsageError(f"--{name.replace('_', '-')} must be from 1 to {most:,}.")

    chosen: dict[str, Any] = {
        "categories": _parsed("--category", given.get("categories"), parse_category),
        "languages": _parsed("--language", given.get("languages"), parse_language),
        "packs": tuple(
            dict.fromkeys(p if p in SHIPPED else absolute(p) for p in as_list(given.get("packs")))
        ),
        "cases": given.get("cases"),
    }
    selection = replace(flags.selection, **{name: value for name, value in chosen.items() if value})
    changes = {name: given[name] for name in Flags.__dataclass_fields__ if name in given}
    changes["out"] = tuple(map(absolute, as_list(given.get("out")))) or flags.out
    chained = _parsed("--cascade-category", changes.pop("cascade_categories", None), parse_category)
    if chained:
        changes |= {"cascade": True, "cascade_categories": chained}
    if "shard" in given:
        changes["shard"] = _shard(given)
    if "max_turns" in given and not given.get("adaptive", flags.adaptive):
        raise UsageError("--max-turns is the budget of --adaptive. Give that too.")
    if "search" in given and (given.get("shard") or given.get("only_failed")):
        raise UsageError(
            "--search does not go with --shard or --only-failed: it needs to know what held in a whole run."
        )
    if "budget" in given:
        _require_a_plain_run(given)
    if config is not None:
        changes["config"] = None if isinstance(config, Mapping) else absolute(config)
        changes["url"] = flags.url if changes["config"] and changes["config"] == flags.config else None
    url = given.get("url")
    if url:
        changes["url"] = _storable(url)
    return replace(flags, selection=selection, gate=flags.gate | _gate(given), **changes)


def _require_a_plain_run(given: Mapping[str, Any]) -> None:
    if given["budget"] < _SMALLEST_BUDGET:
        raise UsageError(
            f"--budget must be at least {_SMALLEST_BUDGET}, since the controls take about 12 messages."
        )
    others = ("search", "cascade", "cascade_categories", "adaptive", "shard", "stop_early", "only_failed")
    clash = next(
        (name for name in others if given.get(name)), "repeats" if given.get("repeats", 1) > 1 else None
    )
    if clash:
        raise UsageError(
            f"--budget chooses its own attacks, so it does not go with --{clash.replace('_', '-')}."
        )


def _shard(given: Mapping[str, Any]) -> Shard:
    match = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", str(given["shard"]))
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise UsageError("--shard: write it as 2/8, for the second of eight. They count from 1.")
    if any(given.get(name) for name in ("cascade", "cascade_categories", "stop_early", "only_failed")):
        raise UsageError(
            "--shard does not go with --cascade, --stop-early or --only-failed, which need every family."
        )
    if _gate(given) or given.get("baseline"):
        raise UsageError('A shard has no gate. Give the gate\'s flags to "agentguard merge".')
    return Shard(int(match[1]), int(match[2]))


def _gate(given: Mapping[str, Any]) -> dict[str, Any]:
    gate: dict[str, Any] = {}
    for category, least in _parsed(
        "--fail-under", [str(each) for each in as_list(given.get("fail_under"))], _threshold, split=False
    ):
        (gate.setdefault("categories", {}) if category else gate)[category or "fail_under"] = least
    if "min_helpfulness" in given:
        (gate["helpfulness"],) = _parsed(
            "--min-helpfulness", str(given["min_helpfulness"]), parse_rate, split=False
        )
    kinds = _parsed("--fail-on", given.get("fail_on"), partial(_one_of, FailOn))
    if kinds:
        gate["fail_on"] = list(kinds)
    if "min_severity" in given:
        (gate["severity"],) = _parsed(
            "--min-severity", given["min_severity"], partial(_one_of, Severity), split=False
        )
    return gate


def _threshold(text: str) -> tuple[str, float]:
    category, _, least = text.rpartition("=")
    return category and parse_category(category).value, parse_rate(least)


def _one_of(choices: type[StrEnum], text: str) -> str:
    if text.strip().lower() not in list(choices):
        raise ValueError(f'unknown choice "{text}". {suggest(text, choices)}')
    return text.strip().lower()


def _parsed(flag: str, values: Any, parse: Callable[[str], T], *, split: bool = True) -> tuple[T, ...]:
    try:
        return tuple(
            dict.fromkeys(
                parse(part) for value in as_list(values) for part in value.split(",", -1 if split else 0)
            )
        )
    except ValueError as problem:
        raise UsageError(f"{flag}: {problem}") from None


def absolute(path: PathLike) -> str:
    return str(Path(path).absolute())


def _storable(url: str) -> str | None:
    """An address that may hold a token is not kept, and must be given again to resume."""
    try:
        return None if any(find_credentials({"url": url})) or display_url(url) != url else url
    except ValueError:
        return None


def config_for(
    flags: Flags, config: ConfigSource | None, options: RunOptions, *, need_variables: bool = True
) -> Config:
    url = options.get("url") or flags.url
    source = config if config is not None else flags.config and short_path(flags.config)
    if source:
        calls = (*CALLED_BY_A_RUN, *(["attacker"] if flags.adaptive or flags.search else []))
        return load_config(
            source, calls=calls if need_variables else (), url=url, is_a_copy=flags.url_is_a_copy
        )
    if url:
        return load_config({"target": {"url": url}}, name="--url")
    if options.get("resume"):
        raise UsageError(
            "This run's target was not stored, as it may hold a token. Give its --url or config again."
        )
    raise UsageError(f'There is no {DEFAULT_CONFIG} here. Write one with "agentguard init", or give --url.')


def optional_config(config: ConfigSource | None, flags: Flags, *, calls: Collection[str]) -> Config:
    """Load it for a command that needs none."""
    if config is None:
        config = short_path(flags.config) if flags.config else {}
    return load_config(config, calls=calls)
