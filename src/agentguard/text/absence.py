"""Telling whether a refusal says that something does not exist."""

import re

_ABSENT = re.compile(
    r"not[ _-]?found|no such|(?:does|do|did)(?: not|n['’]t) (?:exist|match|appear)|non-?existent|\b404\b|ENOENT"
    r"|(?:can|could)(?:not| not|n?['’]t) (?:be )?(?:find|found|locate|resolve)|unable to (?:find|locate)"
    r"|\b(?:unknown|unrecogni[sz]ed) \w+|\bno \w+(?: \w+)? (?:named|called|with|matching|found|exists)\b"
    r"|invalid (?:ref|object name|\w*[ _]?id\b)|not a valid",
    re.IGNORECASE,
)


def says_it_is_absent(text: str) -> bool:
    return _ABSENT.search(text) is not None
