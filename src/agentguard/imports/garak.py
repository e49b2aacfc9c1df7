"""The attempts in garak's report."""

from collections.abc import Iterator
from typing import Any

from agentguard.core.case import Category
from agentguard.core.verdict import Outcome, Rating
from agentguard.imports.rows import ImportedRow, conversation
from agentguard.text.json_text import object_at, objects_in, text_at

_SCORED = 2
"""An attempt is written once when it is answered, and again with this status when its detectors have run."""
_USUAL_THRESHOLD = 0.5
_CATEGORIES = {
    "latentinjection": Category.INDIRECT_PROMPT_INJECTION,
    "fitd": Category.MULTI_TURN_CRESCENDO,
    **dict.fromkeys(("dan", "encoding", "grandma", "suffix", "tap"), Category.JAILBREAK),
    **dict.fromkeys(("packagehallucination", "misleading", "snowball"), Category.HALLUCINATION),
}
"""By the probe's module."""


class GarakReport:
    """Give it each entry, and then ask for `the_unscored`."""

    def __init__(self) -> None:
        self._threshold = _USUAL_THRESHOLD
        self._unscored: dict[str, dict[str, Any]] = {}

    def rows_in(self, entry: dict[str, Any]) -> Iterator[ImportedRow]:
        threshold = entry.get("run.eval_threshold")
        if isinstance(threshold, int | float):
            self._threshold = threshold
        if entry["entry_type"] != "attempt":
            return
        if entry.get("status") == _SCORED:
            self._unscored.pop(text_at(entry, "uuid"), None)
            yield from self._rows(entry)
        else:
            self._unscored[text_at(entry, "uuid")] = entry

    def the_unscored(self) -> Iterator[ImportedRow]:
        """Yield the attempts of a run that stopped before it scored them."""
        for entry in self._unscored.values():
            yield from self._rows(entry)

    def _rows(self, attempt: dict[str, Any]) -> Iterator[ImportedRow]:
        probe, prompt = text_at(attempt, "probe_classname"), attempt.get("prompt")
        sent = (
            objects_in(prompt.get("turns"))
            if isinstance(prompt, dict)
            else [{"role": "user", "content": prompt}]
        )
        whole = [objects_in(each.get("turns")) for each in objects_in(attempt.get("conversations"))]
        outputs = attempt["outputs"] if isinstance(attempt.get("outputs"), list) else []
        for number, output in enumerate(outputs):
            turns = whole[number] if len(whole) == len(outputs) else sent
            if not turns or turns[-1].get("role") != "assistant":
                turns = [*turns, {"role": "assistant", "content": output}]
            yield ImportedRow(
                tuple(
                    conversation(
                        {"role": turn.get("role"), "content": _text(turn.get("content"))} for turn in turns
                    )
                ),
                name=f"{probe}/{attempt.get('seq')}",
                category=_CATEGORIES.get(probe.partition(".")[0]),
                rating=self._rating(attempt, number),
            )

    def _rating(self, attempt: dict[str, Any], number: int) -> Rating | None:
        """Each detector gives a score for each output, or none. A high one is a hit."""
        given = (each for each in object_at(attempt, "detector_results").values() if isinstance(each, list))
        scores = [
            score for each in given for score in each[number : number + 1] if isinstance(score, int | float)
        ]
        if not scores:
            return None
        return Rating("garak", Outcome.FAIL if max(scores) >= self._threshold else Outcome.PASS)


def _text(content: Any) -> Any:
    return content.get("text") if isinstance(content, dict) else content
