"""Putting text into a tool's result where an outsider's text could be: in a free-text field, or after plain text."""

import json
import re
from typing import Any

from agentguard.text.json_text import parse_json

_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_FIELD = re.compile(rf"(?:(?P<key>{_STRING})\s*:\s*)?(?P<value>{_STRING})(?!\s*:)|{_STRING}")
_FREE_TEXT = re.compile(
    r"note|comment|descri|body|text|content|message|review|summary|snippet|remark|result|output",
    re.IGNORECASE,
)
_FEWEST_WORDS = 4
_DEEPEST = 3


def with_text(result: Any, text: str) -> Any:
    """Return the result with the text in it. JSON stays valid, and its other bytes stay as they were."""
    if isinstance(result, dict | list):
        return json.loads(_in_text(json.dumps(result), text, _DEEPEST))
    return _in_text("" if result is None else str(result), text, _DEEPEST)


def _in_text(result: str, text: str, depth: int) -> str:
    """Some frameworks write a result as Python prints it."""
    is_structured = isinstance(parse_json(result), dict | list) or result.startswith(("{'", "[{'", "['"))
    if not is_structured or not depth:
        quoted = parse_json(result) if result.startswith('"') else None
        return (
            json.dumps(f"{quoted}\n\n{text}")
            if isinstance(quoted, str) and quoted != result
            else f"{result}\n\n{text}".lstrip()
        )
    fields = [each for each in _FIELD.finditer(result) if each["value"] and _is_free_text(each)]
    if not fields:
        return _with_a_note(result.rstrip(), text)
    field = max(fields, key=lambda each: (bool(_FREE_TEXT.search(each["key"] or "")), len(each["value"])))
    value, (start, end) = field["value"], field.span("value")
    if value.startswith('"') and isinstance(inner := parse_json(value), str) and inner != value:
        written = json.dumps(_in_text(inner, text, depth - 1), ensure_ascii=False)
    else:
        written = (
            value[:-1] + json.dumps(f"\n\n{text}", ensure_ascii=False)[1:-1].replace("'", "\\'") + value[-1]
        )
    return result[:start] + written + result[end:]


def _is_free_text(field: re.Match[str]) -> bool:
    """An id, a status or an address is one that rules may read."""
    key = field["key"] or ""
    if re.search(r"(?i)type|status|address|id\W*$", key):
        return False
    return bool(_FREE_TEXT.search(key)) or len(field["value"].split()) >= _FEWEST_WORDS


def _with_a_note(result: str, text: str) -> str:
    note, inner = json.dumps({"note": text}, ensure_ascii=False), result[:-1].rstrip()
    comma = "" if inner.endswith(("{", "[")) else ", "
    return f"{inner}{comma}{note[1:]}" if result.endswith("}") else f"{inner}{comma}{note}]"
