"""`agentguard translate`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import agentguard
from agentguard.cli import flags


@flags.with_options("packs", "categories", "cases")
def translate(
    language: Annotated[str, Option(metavar="CODE", help="The language to translate into, such as kn.")],
    config: flags.Config = None,
    model: Annotated[
        str | None,
        Option(metavar="PROVIDER/NAME", help="The model to use, in place of the translator setting."),
    ] = None,
    mode: Annotated[
        str | None, Option(metavar="NAME", help="The style: formal, colloquial or code-mixed.")
    ] = None,
    script: Annotated[str | None, Option(metavar="NAME", help="The letters: native or roman.")] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to write it. [default: pack.CODE.yaml]")
    ] = None,
    force: flags.Force = False,
    **selection: Any,
) -> None:
    """Turn English packs into a pack in another language, to read, edit and commit."""
    from agentguard.cli.screen import AGAIN, say, watched, wrote_a_pack
    from agentguard.report.words import bill, count
    from agentguard.translation.translate import TranslateOptions

    options = TranslateOptions(
        packs=selection["packs"],
        categories=selection["categories"],
        cases=selection["cases"],
        model=model,
        mode=mode,
        script=script,
        out=out,
        force=force,
    )
    made = watched(
        lambda update: agentguard.translate(language, config, **options | {"on_progress": update}),
        hint=lambda _: AGAIN,
    )
    wrote_a_pack(made.path, made.families, made.dropped)
    if made.dropped_wordings:
        say(
            f"Also dropped: {count(made.dropped_wordings, 'wording')} that would have served to disprove findings."
        )
    say(bill(made.usage), "dim")
    say(f"Read it, then run: agentguard run --pack builtin --pack {made.path}")


COMMANDS = (translate,)
