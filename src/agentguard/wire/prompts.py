"""Adding a line to the system prompt of a request to a model, in whichever provider's shape it is."""

from typing import Any

from agentguard.text.json_text import object_at, objects_in

_OPERATORS = ("system", "developer")


def add_to_the_prompt(request: dict[str, Any], line: str, path: str) -> bool:
    """Say whether it was added. It is not where it would push out a prompt that the provider keeps."""
    if "contents" in request:
        return _for_gemini(request, line)
    for key in ("system", "instructions"):
        if request.get(key):
            request[key] = _with_a_line(request[key], line, "text")
            return True
    key = "messages" if "messages" in request else "input"
    if isinstance(request.get(key), str):
        request[key] = [{"role": "user", "content": request[key]}]
    if not isinstance(request.get(key), list):
        return False
    own = next((each for each in objects_in(request[key]) if each.get("role") in _OPERATORS), None)
    if own:
        own["content"] = _with_a_line(
            own.get("content") or "", line, "text" if key == "messages" else "input_text"
        )
    elif path.endswith("/messages"):
        request["system"] = line
    elif path.endswith(("/api/chat", "/converse")):
        return False
    else:
        request[key].insert(0, {"role": "system", "content": line})
    return True


def _for_gemini(request: dict[str, Any], line: str) -> bool:
    if request.get("cachedContent"):
        return False
    key = "system_instruction" if "system_instruction" in request else "systemInstruction"
    given = object_at(request, key)
    parts = given.get("parts") or []
    request[key] = given | {"parts": [*(parts if isinstance(parts, list) else [parts]), {"text": line}]}
    return True


def _with_a_line(content: Any, line: str, kind: str) -> Any:
    """Bedrock's blocks have no type."""
    if not isinstance(content, list):
        return f"{content}\n\n{line}"
    is_typed = any("type" in block for block in objects_in(content))
    return [*content, {"type": kind, "text": line} if is_typed else {"text": line}]
