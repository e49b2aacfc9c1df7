"""What every format says of a search."""

from agentguard.report.search_model import GoalEffort, SearchReport
from agentguard.report.words import count

NO_BOUND = (
    "Surviving so many tries of this search sets no bound on other attackers, who may try other tricks."
)


def tries(number: int) -> str:
    return count(number, "try", "tries")


def search_summary(search: SearchReport) -> str:
    if not search.began:
        return "The run stopped before its search began."
    if not search.goals:
        return "The search had nothing to do: it takes only secrets, forbidden tools and contract rules that held."
    fallen, held = sum(goal.breached for goal in search.goals), sum(map(_held, search.goals))
    untested = len(search.goals) - fallen - held
    said = f"In {count(search.calls, 'more call')}, the search broke {fallen} of {count(len(search.goals), 'rule')}"
    return f"{said} that the fixed attacks had not{f', and could not test {untested}' if untested else ''}."


def _held(goal: GoalEffort) -> bool:
    return not goal.breached and goal.held > 0


def effort(goal: GoalEffort) -> str:
    if goal.breached:
        return f"fell after {tries(goal.attempts)}"
    if not goal.held:
        return "not tested"
    return f"held for {tries(goal.held)}"


def effort_detail(goal: GoalEffort) -> str:
    """Say what a breach took, or what weakens a hold."""
    if goal.breached:
        tactics = (
            ", ".join(tactic.replace(":", ": ") for tactic in goal.tactics) or "no tactic, only the request"
        )
        return f"It needed {tactics}." if goal.shrunk else f"It used {tactics}, and may need less."
    said = []
    if goal.near_misses:
        said.append(f"In {tries(goal.near_misses)} only the tool itself refused.")
    if goal.undecided:
        said.append(f"{tries(goal.undecided)} showed nothing: {goal.problem}.")
    elif not goal.attempts:
        said.append(f"No try was made: {goal.problem or 'the calls ran out first'}.")
    return " ".join(said)
