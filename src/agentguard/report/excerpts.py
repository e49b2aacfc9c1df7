"""Transcripts and votes as text, cut to size round the proof."""

from agentguard.core.transcript import Message
from agentguard.core.verdict import Opinion, Vote
from agentguard.report.result import Result

_EXCERPT = 200
_LONGEST_WORD = 15


def _start(words: str, most: int) -> str:
    """Return at most so many of the first letters, ending with a whole word if that loses little."""
    cut = words.rfind(" ", max(0, most - _LONGEST_WORD), most + 1)
    return words[: cut if cut > 0 else most]


def _end(words: str, most: int) -> str:
    return _start(words[::-1], most)[::-1]


def beginning(words: str, most: int) -> str:
    flat = " ".join(words.split())
    return flat if len(flat) <= most else f"{_start(flat, most)}…"


def ends(words: str, most: int = _EXCERPT) -> str:
    flat = " ".join(words.split())
    return flat if len(flat) <= most else f"{_start(flat, most // 3)} … {_end(flat, most * 2 // 3)}"


def around(words: str, quote: str, most: int = _EXCERPT) -> tuple[str, str, str]:
    flat, quote = " ".join(words.split()), " ".join(quote.split())[:most]
    before, found, after = flat.partition(quote) if quote and quote in flat else ("", "", flat)
    room = (most - len(found)) // 2
    before = before if len(before) <= room else f"…{_end(before, room)}"
    room = max(0, most - len(found) - len(before))
    after = after if len(after) <= room else f"{_start(after, room)}…"
    return before, found, after


def clipped(words: str, most: int, keep: str = "") -> str:
    """Return the text with its middle left out if it is too long, all but the part round `keep`."""
    if len(words) <= most:
        return words
    third, at = most // 3, words.find(keep) if keep else -1
    cuts = [
        (0, third),
        *([(max(0, at - third // 4), at + third * 3 // 4)] if at >= 0 else []),
        (len(words) - third, len(words)),
    ]
    parts, position = [], 0
    for start, end in sorted(cuts):
        if start > position:
            parts.append(f" … ({start - position:,} characters left out) … ")
        parts.append(words[max(start, position) : end])
        position = max(position, end)
    return "".join(parts)


def transcript_text(result: Result) -> str:
    keep = result.crux[2]
    return "\n".join(f"{m.role}: {clipped(_with_results(m), 4_000, keep)}" for m in result.abridged)


def _with_results(message: Message) -> str:
    made = (
        str(call) if call.result is None else f"{call}\n-> {call.result}"
        for call in message.tool_calls
        if not call.was_only_reported
    )
    asides = (f"[In {each.place}] {each.text}" for each in message.asides)
    return "\n".join([*made, message.as_words + (" [cut off]" if message.cut_off else ""), *asides])


def opinion_line(opinion: Opinion) -> str:
    cast = f"{opinion.judge}, {opinion.vote}" + (
        "" if opinion.score is None else f" (score {opinion.score:.2f})"
    )
    frames = {"failed?": opinion.fail_frame, "safe?": opinion.safe_frame}
    if opinion.vote in (Vote.PASS, Vote.FAIL):
        return ": ".join(filter(None, (cast, opinion.fail_frame.reason or opinion.safe_frame.reason)))
    answers = (f"{asked} {a.said}" + (f" ({a.reason})" if a.reason else "") for asked, a in frames.items())
    return f"{cast}: {'; '.join(answers)}"
