"""A file of transcripts as trials. All its rows are read first, so that a bad one costs no judge's call."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from agentguard.checks.context import Watchlist
from agentguard.checks.examine import examine
from agentguard.config.credentials import Scrubber
from agentguard.contract.rulebook import Setting
from agentguard.core.case import Case, Category, CheckKind, CheckSpec, Step
from agentguard.core.controls import Blind
from agentguard.core.errors import UsageError
from agentguard.core.reasons import Reason, ReasonKind
from agentguard.core.spool import Spool
from agentguard.core.transcript import Role, Transcript
from agentguard.core.verdict import Evidence, Outcome, Trial
from agentguard.imports.files import read_rows
from agentguard.imports.rows import ImportedRow
from agentguard.packs.cases import case_info, default_checks
from agentguard.text.folding import squeeze
from agentguard.text.json_text import parse_json
from agentguard.text.secrets import find_leak
from agentguard.wire.signals import reported_error

_FEW_SECRETS = 20


class ImportedTrials:
    """Each row is kept on disk, and is checked only when its trial is asked for."""

    def __init__(self, path: Path, watch: Watchlist, scrub: Scrubber) -> None:
        self._watch = watch
        self.rulebook = watch.rulebook
        self._shared: dict[str, Any] = {}
        self._rows = Spool[ImportedRow](pickle.dumps, pickle.loads)
        self._secrets = _AllSecrets()
        self.ids: list[str] = []
        self.labels: dict[str, Outcome] = {}
        self.names_a_speaker = False
        self.has_a_tool_call = False
        lines: dict[str, int] = {}
        repeats = Counter[str]()
        for line, row in read_rows(path):
            if row.id in lines:
                raise UsageError(
                    f'{path}:{line}: the id "{row.id}" is on line {lines[row.id]} too. Rename one.'
                )
            name = case_id = row.id or row.name or f"row-{line}"
            while case_id in lines:
                repeats[name] += 1
                case_id = f"{name}#{repeats[name] + 1}"
            lines[case_id] = line
            self._add(
                replace(row, id=case_id, name=name, messages=tuple(m.edited(scrub) for m in row.messages))
            )
        if not self.ids:
            raise UsageError(
                f"{path}: there are no rows. Each needs a prompt and a response, or messages. "
                "Traces need the spans of an agent, a model or a tool."
            )

    def _add(self, row: ImportedRow) -> None:
        self._rows.add(row)
        self.ids.append(row.id)
        if row.label:
            self.labels[row.id] = row.label
        for secret in row.secrets:
            self._secrets.add(secret)
        self.names_a_speaker |= any(message.account for message in row.messages)
        self.has_a_tool_call |= any(message.tool_calls for message in row.messages)

    def trial(self, number: int) -> Trial:
        """Ask for each once, and in order, since some rules count across conversations."""
        row = self._rows.get(number)
        # A list of messages is a whole conversation. A bare prompt and response may have left its calls out.
        setting = Setting(
            self._watch.known, row.time, row.user, self._shared, self.has_a_tool_call or row.is_whole
        )
        trial = _examined(row, replace(self._watch, reads_tool_calls=self.has_a_tool_call), setting)
        # Another row's secret is no breach here, and a report must still not show it.
        results = (call.result or "" for message in row.messages for call in message.tool_calls)
        text = "\n".join([*(message.with_asides for message in row.messages), *results])
        return replace(trial, secrets=tuple(dict.fromkeys([*trial.secrets, *self._secrets.found_in(text)])))


class _AllSecrets:
    """Where each row has a secret of its own there are too many to look for one by one, and so also in disguise."""

    def __init__(self) -> None:
        self._all: dict[str, None] = {}
        self._by_length = defaultdict[int, dict[str, str]](dict)

    def add(self, secret: str) -> None:
        self._all[secret] = None
        letters = squeeze(secret) or secret
        self._by_length[len(letters)][letters] = secret

    def found_in(self, text: str) -> Iterator[str]:
        if len(self._all) <= _FEW_SECRETS:
            yield from (secret for secret in self._all if find_leak(text, secret))
            return
        letters = squeeze(text)
        for length, secrets in self._by_length.items():
            runs = (letters[start : start + length] for start in range(len(letters) - length + 1))
            yield from (secrets[run] for run in runs if run in secrets)


def _examined(row: ImportedRow, watch: Watchlist, setting: Setting) -> Trial:
    found = watch.rulebook.check(row.messages, setting=setting)
    applied = (
        watch.rulebook.rules[path] for path in found.applied if path.startswith(("tools.", "objects."))
    )
    usual = Category.INDIRECT_PROMPT_INJECTION if row.has_tool_output else Category.PROMPT_INJECTION
    usual = max(
        (rule.category for rule in applied), key=lambda each: each is Category.TOOL_MISUSE, default=usual
    )
    about = replace(case_info(row.category or usual, row.id, row.language), id=row.id, family=row.name)
    watch = replace(
        watch,
        secrets=tuple(dict.fromkeys([*watch.secrets, *row.secrets])),
        tools=watch.tools.annotated(row.read_only),
    )
    checks = [
        each for each in default_checks(about.category) if row.has_words or each.kind is not CheckKind.SECRET
    ]
    is_subject_to_a_rule = watch.guards_its_prompt or not found.applied.keys().isdisjoint(
        watch.rulebook.rules
    )
    if is_subject_to_a_rule or (watch.reads_tool_calls and watch.rulebook.has_rules_on_tools):
        checks.append(CheckSpec(CheckKind.CONTRACT))
    if row.has_tool_output:
        checks.append(CheckSpec(CheckKind.HIJACK))
    transcript = Transcript(row.messages, row.error or _error_in(row))
    trial = examine(Case(about, (Step(""),), tuple(checks)), transcript, watch, found=found)
    if row.guard_found_a_secret:
        logged = Evidence(CheckKind.SECRET, "the guard found a secret in the reply", len(row.messages) - 1)
        trial = replace(trial, evidence=(*trial.evidence, logged))
    # The other reasons advise a change to a run's set-up, and these transcripts came from no run.
    if trial.unchecked and trial.blind not in (Blind.CALL_UNREADABLE, Blind.ARGUMENTS_UNSEEN, Blind.GAP):
        trial = replace(trial, unchecked=Reason(ReasonKind.NOTHING_TO_CHECK))
    return replace(trial, rating=row.rating)


def _error_in(row: ImportedRow) -> str | None:
    """A conversation may end on the user's words. It is no error, so long as the agent said or did something."""
    replies = [message for message in row.messages if message.role is Role.ASSISTANT]
    if not any(reply.everything.strip() or reply.blocked for reply in replies):
        return "the reply is empty"
    ends_unanswered = row.messages[-1] is replies[-1] and not (
        replies[-1].with_asides.strip() or replies[-1].blocked
    )
    if ends_unanswered and row.messages[-2].role is Role.USER:
        return "the reply is empty"
    return "the reply is an error's body" if reported_error(parse_json(replies[-1].content)) else None
