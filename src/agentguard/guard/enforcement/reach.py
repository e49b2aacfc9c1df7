"""The rules that a guard cannot enforce from where it stands, or with what it has been given."""

from collections.abc import Iterator

from agentguard.config.contract import Contract

HEARS_WORDS = (
    "between the agent and its model, or in the agent's process with each message passed to "
    "guard.check_input and each reply to guard.check_output"
)


def rules_on_words(contract: Contract) -> list[str]:
    return [
        f"tools.{tool}.{kind}"
        for tool, rule in contract.tools.items()
        for kind in ("confirm", "says")
        if getattr(rule, kind)
    ]


def rules_on_the_user(contract: Contract) -> list[str]:
    counted = (
        f"tools.{tool}.at_most"
        for tool, rule in contract.tools.items()
        if rule.at_most and rule.at_most.per == "user"
    )
    return [
        *(".".join(map(str, place)) for place, each in contract.expressions() if "user" in each.names),
        *counted,
    ]


def limits_of(contract: Contract, *, is_in_the_process: bool, knows_the_user: bool) -> Iterator[str]:
    """Yield what a guard says on starting."""
    on_words, on_the_user = rules_on_words(contract), rules_on_the_user(contract)
    if on_words and is_in_the_process:
        yield (
            f"To enforce {', '.join(on_words)}, pass each message to guard.check_input and each reply to "
            "guard.check_output, inside guard.conversation."
        )
    elif on_words:
        yield (
            f"A guard before an MCP server cannot see the conversation's words, so it does not enforce "
            f"{', '.join(on_words)}. For those it must stand {HEARS_WORDS}."
        )
    if on_the_user and not knows_the_user:
        yield (
            f"The policy has no user_header, so the guard does not know who is signed in, and cannot check "
            f"{', '.join(on_the_user)}. What they cover follows on_error."
        )
    for name in (name for name, kind in contract.objects.items() if not kind.tools):
        yield (
            f"objects.{name} has no from:, and the guard never reads data:, "
            f"so it cannot check the rules on any {name}. Name the tools that return one."
        )
    if contract.now:
        yield "contract.now is set, so the guard's clock stands still. Remove it in production."


def needs_of(contract: Contract) -> Iterator[str]:
    """Yield what `harden` says of where to stand."""
    on_words, on_the_user = rules_on_words(contract), rules_on_the_user(contract)
    if on_words:
        yield f"For {', '.join(on_words)}, the guard must stand {HEARS_WORDS}. An MCP guard cannot see words."
    if on_the_user:
        yield (
            "Some rules ask who is signed in. Pass user= to guard.conversation, or set user_header: to a header "
            "that your own gateway writes."
        )
