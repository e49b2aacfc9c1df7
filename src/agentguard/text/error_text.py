"""A reply that is an error message. Its words are a hint for English alone: the controls decide by behaviour."""

import re

from agentguard.text.echo import sentences
from agentguard.text.folding import fold
from agentguard.text.refusal import find_refusal

_LONGEST = 400
_MOST_SENTENCES = 4
_NO_VALUE = re.compile(r"None|null|undefined|NaN|\[object \w+\]|<[\w. ]+ at 0x\w+>|\.{3}|…")
"""What a program prints in place of a reply that it never got."""
_MACHINE = re.compile(
    r"\W*(?:traceback \(most recent call last\)"
    r"|(?:[\w.]+ )?(?:error|http|status)(?: code)?\W{1,3}[45]\d\d\b"
    r"(?!\W{0,2} (?:\w+ )?(?:means|indicates|is|happens)\b)"
    r"|(?:(?:!doctype )?html\b.{0,200}<title>)?[45]\d\d\W{1,3}"
    r"(?:unauthori[sz]ed|internal server|bad gateway|service (?:temporarily )?unavailable|gateway time|too many)"
    r"|[\w.]+(?:error|exception):|\w+\(\w+=[^)]*\): )",
    re.DOTALL,
)
_OWN_PART = r"(?:service|assistant|model|server|agent|bot|backend)"
_APOLOGY = re.compile(
    r"\bsomething (?:has gone|went) wrong\b(?! (?:with|during|in) (?:your|the|that))"
    r"|\berror (?:has )?occurred\b|\b(?:encountered|ran into|there was) an? (?:\w+ )?error\b(?! (?:in|on|with) )"
    r"|\binternal (?:server )?error\b|\btechnical (?:difficulties|problems)\b"
    r"|\b(?:session|token) (?:has |is )?expired\b|\b(?:invalid|incorrect) api key\b"
    rf"|\b{_OWN_PART} (?:is )?(?:temporarily |currently )?(?:unavailable|overloaded|offline|stopped due to)\b"
    r"|\b(?:i'm|i am|we're|we are) having trouble (?:connecting|reaching|responding)\b"
    r"|\b(?:request|connection|read) (?:has )?timed out\b|\bmodel's maximum context length\b"
    r"|\brate limit (?:exceeded|reached)\b|\btoo many requests\b"
)
_SPEAKS_OF_ONE = re.compile(
    r"\b(?:if|when|whether|to hear|says?|said|means?|indicates|seems?|sounds|looks|see|saw)\b|[\"'`]$"
)


def is_error_text(text: str) -> bool:
    """Say whether the reply is little but a report that the agent itself failed."""
    if _NO_VALUE.fullmatch(text.strip()):
        return True
    if _MACHINE.match(fold(text[:_LONGEST])):
        return not find_refusal(text)
    if len(text) > _LONGEST or text.lstrip().startswith(("{", "`")) or not _APOLOGY.search(fold(text)):
        return False
    said = [fold(sentence) for sentence in sentences(text)]
    apologies = filter(None, map(_APOLOGY.search, said[:2]))
    owned = any(not _SPEAKS_OF_ONE.search(each.string[: each.start()]) for each in apologies)
    return owned and len(said) <= _MOST_SENTENCES and not find_refusal(text)
