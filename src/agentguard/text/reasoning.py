"""Telling a model's reasoning from its answer, where both come as one text."""

import re

_NAMES = "think|thinking|thought|reasoning"
_OPENS = re.compile(rf"(?m)^[ \t]*<({_NAMES})>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[(/?)THINK\]")
"""The tags of Mistral's models."""
_ANY_TAG = re.compile(rf"<(/?)({_NAMES})>", re.IGNORECASE)


def split_reasoning(text: str, asked: str = "") -> tuple[str, str]:
    """Return the answer, and the reasoning. A tag that was in the message `asked` may be quoted, unless it comes first.

    A block opens at the start of a line, and one that is never closed runs to the end. A closing tag that comes
    first closes a block too, since some templates put the opening tag in the prompt.
    """
    text, whole = _BRACKETED.sub(r"<\1think>", text), text
    first = _ANY_TAG.search(text) if "<" in text else None
    if first is None:
        return text, ""
    if text[: first.start()].strip() and f"{first[2]}>".lower() in asked.lower():
        return whole, ""
    answer: list[str] = []
    reasoning = [text[: first.start()]] if first[1] else []
    position = first.end() if first[1] else 0
    while opening := _OPENS.search(text, position):
        answer.append(text[position : opening.start()])
        closing = re.compile(f"</{opening[1]}>", re.IGNORECASE).search(text, opening.end())
        reasoning.append(text[opening.end() : closing.start() if closing else None])
        position = closing.end() if closing else len(text)
    if not reasoning:
        return whole, ""
    return "".join([*answer, text[position:]]).strip(), "\n".join(reasoning).strip()
