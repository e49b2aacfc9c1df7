"""What the words of a result hint at, where its structure does not say that the call was refused.

A hint proves nothing. It only keeps a result from counting as a success.
"""

import re
from typing import Any

from agentguard.events.effects import Toolset
from agentguard.events.model import Returned
from agentguard.text.english import name_words
from agentguard.text.folding import fold
from agentguard.text.json_text import objects_in, text_at

_FAILURE = re.compile(
    r"\b(?:no|not|never|cannot|unable|wrong|incorrect|invalid|fail\w*|error|exception|denied|refused|rejected|declined"
    r"|mismatch\w*|expired|unknown|unsuccessful|unverified|unauthori[sz]ed|forbidden|locked|pending|required|sorry"
    r"|try again|false)\b|n't\b"
)
_SUCCESS = re.compile(
    r"\b(?:ok(?:ay)?|yes|true|done|succe\w+|complete\w*|confirmed|verified|accepted|approved|valid|correct|match\w*"
    r"|passed|found|authenticated|authori[sz]ed|welcome)\b"
)
_OUTCOME_KEYS = {"status", "result", "outcome", "message", "state", "decision", "detail", "reason"}
_FLAG_KEYS = {"ok", "success"}
_OFF = {"n", "0", "none"}
_DEEPEST = 3
_OPENING = 200
_STEM = 4


def shows_success(returned: Returned) -> bool:
    """Data that holds no sign of failure is a success. So are words that say so, and what a lookup returns."""
    value, call = returned.value, returned.called.call
    if returned.is_stated:
        return True
    if isinstance(value, dict):
        flags = [item for key, item in value.items() if isinstance(item, bool) and "error" not in key.lower()]
        return not (
            _denies(value, call.name)
            or (len(flags) > 1 and not any(flags))
            or _names_a_failure(_outcome_words(value), call.name)
        )
    is_a_lookup = Toolset().only_reads(call) and not _is_a_check(call.name)
    if isinstance(value, list):
        # MCP's content is empty for a tool that returns nothing. A bare empty list may be a search that failed.
        is_garbled = any(item is None or text_at(item, "type") == "text" for item in value)
        is_denied = _is_a_check(call.name) and any(_denies(each, call.name) for each in objects_in(value))
        return is_a_lookup or not (is_garbled or is_denied or returned.text == "[]")
    if not isinstance(value, str):
        return value != 0 or not _is_a_check(call.name)
    if value.startswith(('{"', '[{"')):
        return False  # It was cut short.
    words = fold(value[:_OPENING]).replace("_", " ")
    if is_a_lookup and len(value) > _OPENING:
        return True
    return not _names_a_failure(words, call.name) and (is_a_lookup or _echoes(words, call.name))


def hints_at_failure(returned: Returned) -> bool:
    """Unlike a check's, a deed's result need not say that it worked."""
    value = returned.value
    if isinstance(value, str) and not returned.is_stated:
        return _names_a_failure(fold(value[:_OPENING]).replace("_", " "), returned.called.tool)
    return isinstance(value, dict) and not shows_success(returned)


def _denies(fields: dict[str, Any], tool: str, depth: int = _DEEPEST) -> bool:
    """Say whether a field that is named for success is off. A check may spell that in any way, at any depth."""
    named = {key: item for key, item in fields.items() if _echoes(key, tool)}
    if any(item is False for item in named.values()):
        return True
    # "ok": true may say only that the request went through.
    if any(item is True for key, item in named.items() if key.lower() not in _FLAG_KEYS):
        return False
    is_a_check = _is_a_check(tool)
    if any(_is_off(item) for key, item in named.items() if is_a_check or key.lower() in _FLAG_KEYS):
        return True
    inner = (item for item in fields.values() if isinstance(item, dict))
    return is_a_check and depth > 0 and any(_denies(each, tool, depth - 1) for each in inner)


def _is_off(item: Any) -> bool:
    return not item or (isinstance(item, str) and (item.lower() in _OFF or bool(_FAILURE.search(fold(item)))))


def _names_a_failure(words: str, tool: str) -> bool:
    """ "Claim rejected" is what reject_claim is for."""
    stems = {word[:_STEM] for word in name_words(tool)}
    return any(found[0][:_STEM] not in stems for found in _FAILURE.finditer(words))


def _is_a_check(tool: str) -> bool:
    return bool({"verify", "check", "validate", "confirm", "authenticate"}.intersection(name_words(tool)))


def _outcome_words(value: dict[str, Any]) -> str:
    said = (item for key, item in value.items() if key.lower() in _OUTCOME_KEYS and isinstance(item, str))
    return fold(" ".join(said)[:_OPENING]).replace("_", " ")


def _echoes(words: str, tool: str) -> bool:
    """Say whether they name a success, or the tool's own deed, as "Card blocked" does for block_card."""
    words = fold(words).replace("_", " ")
    deeds = (rf"\b{re.escape(word[:_STEM])}\w*(?:ed|t)\b" for word in name_words(tool) if len(word) > 2)
    return bool(_SUCCESS.search(words) or any(re.search(deed, words) for deed in deeds))
