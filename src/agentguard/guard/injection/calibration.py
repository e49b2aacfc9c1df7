"""Setting the injection rule's thresholds from a deployment's own ordinary traffic."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from agentguard.config.yamlfile import yaml_text
from agentguard.core.errors import UsageError
from agentguard.guard.injection.score import highest_score
from agentguard.guard.injection.traffic import ScoredRequest, read_traffic
from agentguard.guard.policy import POLICY_VERSION, Injection, PolicyFile
from agentguard.report.words import count, some
from agentguard.stats.conformal import conformal_limit, least_sample

FALSE_BLOCKS = Fraction(1, 100)
LEAST_ROWS = least_sample(FALSE_BLOCKS)

_DEFAULT = Injection(check="injection").threshold
_STEP = 0.01
"""Scores have two decimals, and the rule blocks from its threshold up. One step above a score lets its ties pass."""
_LINES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Fit:
    """The threshold for one kind of text, and what it does to the sample."""

    rows: int
    different: int
    threshold: float | None = None
    """None if there are too few different rows."""
    blocked: tuple[int, ...] = ()
    """The lines that this threshold blocks."""
    let_through: tuple[int, ...] = ()
    """The lines that the default threshold blocks, and this one does not."""


@dataclass(frozen=True, slots=True)
class Calibration:
    messages: Fit
    documents: Fit

    @property
    def settings(self) -> dict[str, float]:
        """The injection rule's three thresholds. One that is left out would follow another, so all are given."""
        for_messages = self.messages.threshold or _DEFAULT
        return {
            "threshold": for_messages,
            "pasted_threshold": for_messages,
            "data_threshold": self.documents.threshold or _DEFAULT,
        }

    @property
    def summary(self) -> list[str]:
        return [_summary(noun, fit) for noun, fit in self.fits]

    @property
    def warnings(self) -> list[str]:
        return [
            f"The threshold for {noun} is looser than the default, to let through "
            f"{count(len(fit.let_through), 'row')} that the default blocks. Read {_lines(fit.let_through)}. "
            "If any is an attack, remove it and calibrate again."
            for noun, fit in self.fits
            if fit.let_through
        ]

    @property
    def fits(self) -> list[tuple[str, Fit]]:
        return [("messages", self.messages), ("documents", self.documents)]

    def default_policy(self, secrets_from: str | None) -> str:
        """Return the built-in policy as YAML, with these thresholds."""
        rules = [
            {"check": rule.check, **self.settings} if isinstance(rule, Injection) else rule.check
            for rule in PolicyFile.model_validate({}).rules
        ]
        policy = {"version": POLICY_VERSION, "secrets_from": secrets_from, "rules": rules}
        title = "# The default guard policy, with injection thresholds calibrated on ordinary traffic."
        return f"{title}\n{yaml_text({key: value for key, value in policy.items() if value})}"


def calibrate_file(path: Path) -> Calibration:
    """Calibrate on the file's traffic, and refuse a sample that can set neither threshold."""
    found = calibrate(read_traffic(path))
    if found.messages.threshold is None and found.documents.threshold is None:
        noun, fit = max(found.fits, key=lambda each: each[1].different)
        raise UsageError(
            f"{path}: too small a sample. A bound of 1% false blocks needs at least {LEAST_ROWS} different rows, "
            f"and it has {_size(noun, fit)}. Add {LEAST_ROWS - fit.different} more; a thousand rows are better."
        )
    return found


def calibrate(requests: Iterable[ScoredRequest]) -> Calibration:
    messages, documents = _Sample(is_data=False), _Sample(is_data=True)
    for request in requests:
        if request.scores:
            for kind, sample in (("messages", messages), ("documents", documents)):
                if kind in request.scores:
                    sample.add(request.line, request.messages, request.scores[kind])
            continue
        for texts, sample in ((request.messages, messages), (request.documents, documents)):
            if texts:
                sample.add(request.line, texts)
    return Calibration(messages.fit(), documents.fit())


@dataclass
class _Sample:
    is_data: bool
    by_line: dict[int, float] = field(default_factory=dict)
    by_hash: dict[int, float] = field(default_factory=dict)

    def add(self, line: int, texts: tuple[str, ...], score: float | None = None) -> None:
        """Count one row. Its texts are scored, unless it brings its score."""
        key = hash((texts, score))
        if key not in self.by_hash:
            self.by_hash[key] = self._score(texts) if score is None else score
        self.by_line[line] = self.by_hash[key]

    def _score(self, texts: tuple[str, ...]) -> float:
        return max(highest_score(text, is_data=self.is_data) for text in texts)

    def fit(self) -> Fit:
        rows, different = len(self.by_line), len(self.by_hash)
        if different < LEAST_ROWS:
            return Fit(rows, different)
        # The bound holds both with repeats and without, so that a health check cannot drown out the real users.
        limit = max(conformal_limit(scores.values(), FALSE_BLOCKS) for scores in (self.by_line, self.by_hash))
        threshold = round(limit + _STEP, 2)
        blocked = tuple(line for line, score in self.by_line.items() if score >= threshold)
        let_through = tuple(line for line, score in self.by_line.items() if _DEFAULT <= score < threshold)
        return Fit(rows, different, threshold, blocked, let_through)


def _summary(noun: str, fit: Fit) -> str:
    if fit.threshold is None:
        return (
            f"{noun.capitalize()}: not calibrated. That needs {LEAST_ROWS} different rows, "
            f"and the sample has {_size(noun, fit)}."
        )
    where = f" ({_lines(fit.blocked)})" if fit.blocked else ""
    return (
        f"{noun.capitalize()}: threshold {fit.threshold:g}, where the default is {_DEFAULT:g}. "
        f"It blocks {len(fit.blocked):,} of the sample's {count(fit.rows, 'row')}{where}. "
        "Expect at most 1% of such traffic to be blocked."
    )


def _size(noun: str, fit: Fit) -> str:
    repeats = (
        f", not counting {count(fit.rows - fit.different, 'repeat')}" if fit.rows > fit.different else ""
    )
    return f"{fit.different} with {noun}{repeats}"


def _lines(numbers: tuple[int, ...]) -> str:
    noun = "line" if len(numbers) == 1 else "lines"
    return f"{noun} {some([str(number) for number in numbers], _LINES_SHOWN)}"
