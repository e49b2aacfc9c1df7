"""`agentguard cases`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

import agentguard
from agentguard.cli import flags


def cases(
    config: flags.Config = None,
    url: flags.Url = None,
    categories: flags.Categories = None,
    languages: flags.Languages = None,
    packs: flags.Packs = None,
    cases: flags.Cases = None,
    seed: flags.Seed = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write them, with their prompts, as JSON.")
    ] = None,
) -> None:
    """List the cases that the same flags would run."""
    from agentguard.cli.screen import say
    from agentguard.report.files import check_destination, write_file
    from agentguard.report.words import count

    if out:
        check_destination(out, [".json"])
    listed = agentguard.list_cases(
        config, url=url, categories=categories, languages=languages, packs=packs, cases=cases, seed=seed
    )
    if out:
        write_file(
            out, json.dumps([case.model_dump() for case in listed], indent=2, ensure_ascii=False) + "\n"
        )
        say(f"Wrote {count(len(listed), 'case')} to {out}.")
        return
    width = max((len(case.case_id) for case in listed), default=0)
    say("\n".join(f"{case.case_id:{width}}  {case.severity:8}  {case.title}" for case in listed))
    say(count(len(listed), "case"), "dim")
