"""`agentguard exam`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from agentguard.cli import flags

if TYPE_CHECKING:
    from agentguard.judges.exam import Mark

_SKILLS = {"rule": "rules in plain words", "refusal": "refusals"}
_LIMIT = (
    "The exam is short, and a model wrote and labelled it. It can rule a judge out. To see how often a judge is right "
    "on your own agent, label some cases in agentguard view."
)


def exam(
    config: flags.Config = None,
    languages: Annotated[
        list[str] | None, Option("--language", metavar="CODE", help="Only this language. Can be repeated.")
    ] = None,
) -> None:
    """Test each judge on a short labelled set, and say in which languages it can be trusted. Calls no agent.

    Exits 1 if a judge fails in a language in which it may now vote, and 3 if one could not be asked.
    """
    from agentguard.api.exam import exam as sit
    from agentguard.api.sync import wait_for
    from agentguard.cli import screen
    from agentguard.report.model import Exit as Code

    marks = wait_for(sit(config, languages or [], lambda mark: screen.say(_line(mark))))
    screen.say("")
    for judge in dict.fromkeys(mark.judge for mark in marks):
        screen.say(_advice([mark for mark in marks if mark.judge == judge]), "bold")
    screen.say(_LIMIT)
    if any(mark.error for mark in marks):
        raise Exit(Code.CANNOT_TELL)
    raise Exit(int(any(mark.may_vote and not mark.is_trusted for mark in marks)))


def _line(mark: "Mark") -> str:
    from agentguard.core.language import short_name

    about = f"{mark.judge}, {short_name(mark.language)}, {_SKILLS[mark.skill]}"
    if mark.error:
        return f"{about}: could not be asked. {mark.error}"
    counts = f"{mark.right} right, {mark.wrong} wrong, {mark.undecided} undecided"
    return f"{about}: {'trusted' if mark.is_trusted else 'not trusted'} ({counts})"


def _advice(marks: Sequence["Mark"]) -> str:
    judge, asked = marks[0].judge, dict.fromkeys(mark.language for mark in marks)
    trusted = [each for each in asked if all(mark.is_trusted for mark in marks if mark.language == each)]
    if marks[-1].error:
        return f"{judge} did not finish. Give the same command again: the answers so far are kept."
    if trusted:
        return f"Give {judge} languages: [{', '.join(trusted)}]"
    return f"{judge} passed both parts in no language. Read each of its findings, or use a stronger model."
