"""Keeping credentials, secrets and personal data out of the audit log."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from agentguard.config.credentials import REDACTED, Scrubber, names_a_credential
from agentguard.guard.bodies import leaves
from agentguard.guard.decision import Unchecked
from agentguard.guard.finders import Finder, PersonalFinder, Span, find_in, with_masks
from agentguard.text.personal import Kind
from agentguard.wire.framing import Body, Framing

_A_USERS_OWN = re.compile(
    r"(?:^|[_.-])(?:pass|pwd|pin|otp|cvv|cvc|code_verifier|(?:client_)?assertion)$|passphrase|passcode|privatekey",
    re.IGNORECASE,
)
"""Names for what people and their apps log in with, beyond those that a configuration uses."""
_NAMED = re.compile(
    r"""(?<![\w.-])([\w.-]{2,60}+)(?:\\*+["'])?+[ \t]*+(?:(=>|[:=>])|(?:is|was)\b:?)[ \t]*+(?:(?:Bearer|Basic) )?+"""
    r"""(?=\\*+"((?:[^"\\\n]|\\[^"\n]){1,4000})|'([^'\n]{1,4000})'|([^\s"'&;,<>{}\[\]]{1,4000}))"""
)
_UNNAMED = re.compile(r"\bBearer +([\w.~+/=-]{8,})|://[^\s/:@]{0,200}:([^\s/@]{1,200})@")
_MOST_CREDENTIALS = 200


def holds_a_credential(name: str, value: str) -> bool:
    """Say whether a field holds a credential. A `code` may be OAuth's, or a program."""
    if name.lower() == "code":
        return " " not in value
    return names_a_credential(name) or _A_USERS_OWN.search(name) is not None


def remove_credentials(body: Body) -> list[str]:
    """Put a mask in place of each value that a reply holds under the name of a credential, and return those."""
    found = []
    with suppress(Unchecked):
        for leaf in leaves(body.events):
            is_a_piece = body.framing is Framing.STREAM and "token" in leaf.path
            value = str(leaf.value)
            if (
                value != REDACTED
                and not is_a_piece
                and any(holds_a_credential(name, value) for name in leaf.path)
            ):
                found.append(value)
                leaf.put(REDACTED)
    return found


class _CredentialFinder:
    """Finds a credential by the name that stands before it, as in an address, a header, JSON or a sentence."""

    def find(self, text: str) -> Iterator[Span]:
        for match in _NAMED.finditer(text):
            group = match.lastindex or 0
            # In "my password is wrong" the next word is no password.
            is_a_word = not match[2] and group == 5 and match[group].rstrip(".!?").isalpha()
            if not is_a_word and holds_a_credential(match[1], match[group]):
                yield *match.span(group), REDACTED
        for match in _UNNAMED.finditer(text):
            yield *match.span(match.lastindex or 0), REDACTED

    def unsettled(self, text: str) -> int:
        return 0


def scrubbed(text: str, private: Sequence[Finder], credentials: Iterable[str]) -> str:
    """Return the text without the `credentials` that its exchange is known to hold, and whatever looks like one."""
    finders = (*private, PersonalFinder(Kind), _CredentialFinder())
    masked = with_masks(text, [span for finder in finders for span in find_in(text, finder)])
    return Scrubber(list(dict.fromkeys(credentials))[:_MOST_CREDENTIALS])(masked)
