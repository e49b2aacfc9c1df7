"""Who makes a call, and in which conversation. That comes from the team's own code or gateway, never from a message."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agentguard.core.errors import UsageError
from agentguard.guard.decision import Unchecked
from agentguard.guard.policy import Policy
from agentguard.text.json_text import parse_json

User = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Caller:
    conversation: str | None = None
    user: User | None = None
    how_to_name: str = "name it with guard.conversation()"
    """What to do about a conversation that is not known."""

    @property
    def gap(self) -> str:
        return "" if self.conversation else f"the conversation is not known; {self.how_to_name}"

    def owning(self, *name: str | None) -> str:
        """Return a name in the store that is this user's alone, so that nobody can step into another's conversation."""
        return json.dumps([self.user and str(self.user["id"]), *name])


def user_of(given: User | str | int | None, policy: Policy) -> User | None:
    """A tenant of that id gives the attributes that are not given."""
    if given is None:
        return None
    user = given if isinstance(given, Mapping) else {"id": given}
    if user.get("id") in (None, ""):
        raise UsageError('The user needs an id, as in user={"id": "alice", "role": "customer"}.')
    own = json.loads(json.dumps(dict(user), default=str))
    return {**policy.terms.users.get(str(own["id"]).casefold(), {}), **own}


def caller_in(headers: Mapping[str, str], policy: Policy, session: str | None = None) -> Caller:
    """`headers` have lower-case names, and one that was sent twice has its values joined. Raises Unchecked."""
    settings = policy.settings
    named = settings.conversation_header
    how = f"send the header {named}" if named else "name a conversation_header in the guard's policy"
    conversation = headers.get((named or "").lower()) or session
    user_id = headers.get((settings.user_header or "").lower(), "").strip()
    given = headers.get((settings.user_attributes_header or "").lower(), "").strip()
    attributes = parse_json(given) if given else {}
    if "," in user_id:
        raise Unchecked(
            f"{settings.user_header} names more than one user. The gateway must replace the client's own"
        )
    if not isinstance(attributes, dict):
        raise Unchecked(
            f'{settings.user_attributes_header} is not one JSON object, such as {{"role": "support"}}'
        )
    return Caller(conversation, user_of(attributes | {"id": user_id}, policy) if user_id else None, how)
