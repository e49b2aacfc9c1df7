"""What the maker of the fixtures and their tests both need. It uses only the public API and the command."""

import inspect
import math
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from typing import get_args, get_type_hints

import agentguard

V1 = Path(__file__).parent / "v1"
SECOND = Path(__file__).parent / "0df0ea3"
PLACEHOLDER = "/FIXTURE"
"""Stands in the stored runs for the folder in which they were made."""


def move_store(path, old, new):
    """Rewrites the folder in the absolute paths that a version 1 store keeps, and leaves one compact file."""
    with closing(sqlite3.connect(path, isolation_level=None)) as store:
        store.execute("UPDATE runs SET record = replace(record, ?, ?)", (str(old), str(new)))
        store.execute("VACUUM")
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def dashboard():
    """The address of `agentguard view`, on the store in the working directory."""
    command = [sys.executable, "-m", "agentguard", "view", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield re.search(r"http://127.0.0.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


def command_surface(name):
    """The subcommands, flags and arguments that a command's help lists."""
    command = [sys.executable, "-m", "agentguard", *name.split()[1:], "--help"]
    text = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", timeout=120, check=True).stdout
    sections = dict(re.findall(r"^(\w+):\n((?:  .*\n)+)", text, re.MULTILINE))
    flags = re.findall(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)( \S)?", text, re.MULTILINE)
    arguments = re.findall(r"^  (\S+)(.*(?:\n   .*)*)", sections.get("Arguments", ""), re.MULTILINE)
    return {
        "commands": re.findall(r"^  (\S+)", sections.get("Commands", ""), re.MULTILINE),
        "flags": [
            flag + " VALUE" * bool(value) for names, value in flags for flag in re.findall(r"-[\w-]+", names)
        ],
        "arguments": [argument for argument, _ in arguments],
        "required": [argument for argument, about in arguments if "required]" in about],
    }


def call_surface(name):
    """How a public function, class or method may be called. Options count as keywords."""
    call = agentguard
    for part in name.split("."):
        call = getattr(call, part)
    surface = {"positional": [], "keywords": [], "required": [], "awaited": inspect.iscoroutinefunction(call)}
    for each in inspect.signature(call).parameters.values():
        if each.kind is each.VAR_KEYWORD:
            (options,) = get_args(get_type_hints(call)[each.name])
            surface["keywords"] += options.__annotations__
        elif each.name != "self" and each.kind is not each.VAR_POSITIONAL:
            surface["positional"] += [each.name] * (each.kind is not each.KEYWORD_ONLY)
            surface["keywords"] += [each.name] * (each.kind is not each.POSITIONAL_ONLY)
            surface["required"] += [each.name] * (each.default is each.empty)
    return surface


def decision_of(guard, method, arguments, options):
    decision = getattr(guard, method)(*arguments, **options)
    hits = [{"rule": hit.rule, "action": str(hit.action)} for hit in decision.hits]
    return {"blocked": decision.blocked, "text": decision.text, "hits": hits}


def losses(then, now, place=""):
    """Each released key or value that is gone or different. Keys and notes may be added."""
    if isinstance(then, dict) and isinstance(now, dict):
        lost = [f"{place}.{key} is gone" for key in then if key not in now]
        return lost + [x for key in then if key in now for x in losses(then[key], now[key], f"{place}.{key}")]
    if isinstance(then, list) and isinstance(now, list):
        if place.endswith(".notes"):
            return [f"{place} lacks {note!r}" for note in then if note not in now]
        if len(then) != len(now):
            return [f"{place} had {len(then)} items, and has {len(now)}"]
        return [x for n, item in enumerate(then) for x in losses(item, now[n], f"{place}[{n}]")]
    if isinstance(then, float) and isinstance(now, float) and math.isclose(then, now, abs_tol=1e-9):
        return []
    return [] if then == now else [f"{place} was {then!r}, and is {now!r}"]
