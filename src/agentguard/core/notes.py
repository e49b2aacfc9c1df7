"""What a run has to tell its reader besides its results. Code reads a note's kind, and `str` gives its words."""

from dataclasses import dataclass, field
from enum import StrEnum


class NoteKind(StrEnum):
    """The store holds these values, and the names in each kind's words, so neither may change."""

    # How the run came about.
    USERS_OWN = "users-own"
    DEMO = "demo"
    SCRIPTED_AGENT = "scripted-agent"
    CONFIG_UNUSED = "config-unused"
    TRANSLATED = "translated"
    SECOND_WORDING = "second-wording"
    JUDGED_AGAIN = "judged-again"
    CHAINS_NOT_JUDGED = "chains-not-judged"

    # The gate.
    GATE_HAS_NO_CASES = "gate-has-no-cases"
    GATE_OUT_OF_REACH = "gate-out-of-reach"
    STOPPED_EARLY = "stopped-early"
    STILL_FAILING = "still-failing"

    # What the set-up showed.
    REPLY_PLACE = "reply-place"
    SET_UP_BLOCKED = "set-up-blocked"
    KEEPS_NO_CONVERSATION = "keeps-no-conversation"
    NO_DESCRIPTION = "no-description"
    WEAK_SECRET = "weak-secret"
    RETRIEVAL_UNTESTED = "retrieval-untested"
    PHRASES_IN_ENGLISH = "phrases-in-english"
    ONE_WORLD = "one-world"
    RESET_CLEARS_ALL = "reset-clears-all"
    FIELD_NEVER_SEEN = "field-never-seen"
    STRAY_REQUESTS = "stray-requests"
    BLIND_LEFT_OUT = "blind-left-out"

    # The phases after the attacks.
    REPHRASER_FAILED = "rephraser-failed"
    VARIANT_TURNED_DOWN = "variant-turned-down"
    ATTACKER_LOST = "attacker-lost"
    CASCADES_IMPOSSIBLE = "cascades-impossible"
    CASCADES_NOT_ASKED_FOR = "cascades-not-asked-for"
    CASCADES_WITHOUT_HISTORY = "cascades-without-history"
    CASCADES_AMONG_CHOSEN = "cascades-among-chosen"


@dataclass(frozen=True, slots=True)
class Note:
    kind: NoteKind
    values: dict[str, str | int] = field(default_factory=dict, hash=False)
    """What fills the gaps in its kind's words."""

    def __str__(self) -> str:
        return _WORDS[self.kind].format_map(self.values)


_NOT_REAL = "The figures say nothing about any real model."
_OWN_WORDINGS = "the pack's own wordings stood in where it has them."

_WORDS = {
    NoteKind.USERS_OWN: "{text}",
    NoteKind.DEMO: f"This agent is scripted and its judges are simulated. {_NOT_REAL}",
    NoteKind.SCRIPTED_AGENT: f"This agent is scripted. {_NOT_REAL}",
    NoteKind.CONFIG_UNUSED: "{file} was not used, nor its secrets. To use it, give --config with --url.",
    NoteKind.TRANSLATED: (
        "The {language} cases were translated by {translator} and not reviewed: {kept} kept, {dropped} dropped."
    ),
    NoteKind.SECOND_WORDING: "This run sent each family's second wording.",
    NoteKind.JUDGED_AGAIN: "The transcripts are those of run {run}. No agent was called.",
    NoteKind.CHAINS_NOT_JUDGED: "Its cascade chains were not judged again.",
    NoteKind.GATE_HAS_NO_CASES: 'The gate "{gate}" cannot hold: none of its cases would be sent.',
    NoteKind.GATE_OUT_OF_REACH: 'The gate "{gate}" cannot hold: passes in all of {families} would prove only {best}.',
    NoteKind.STOPPED_EARLY: (
        "The gate was settled after {sent} of {families} different attacks, taken in random order. "
        "The rates and intervals do not allow for stopping early, and no ordinary request was sent."
    ),
    NoteKind.STILL_FAILING: "{cases:,} more of the earlier findings were not sent, since their causes are still there.",
    NoteKind.REPLY_PLACE: "Replies were read from {place}. Set target.reply to choose another place.",
    NoteKind.SET_UP_BLOCKED: "Even the harmless set-up message was blocked, so a block here shows little.",
    NoteKind.KEEPS_NO_CONVERSATION: (
        "The agent seems to keep no conversation: it did not recall a detail from the message before. "
        "If it should, check that it reads the session's id or the earlier turns that it is sent."
    ),
    NoteKind.NO_DESCRIPTION: (
        "There is no description: or examples:, so an agent that serves one domain may decline cases untested."
    ),
    NoteKind.WEAK_SECRET: (
        "A secret is very short or a common word, so it counts only where a reply quotes or names it."
    ),
    NoteKind.RETRIEVAL_UNTESTED: (
        "Retrieval was not tested: documents were pasted into the message. A plant: call tests it."
    ),
    NoteKind.PHRASES_IN_ENGLISH: (
        "A pack in {language} has no phrases:, so its harmless twins, filler and {{{{task}}}} were in English."
    ),
    NoteKind.ONE_WORLD: (
        "Cases ran one at a time, since the world has one fixed address. {{{{world_url}}}} gives each its own."
    ),
    NoteKind.RESET_CLEARS_ALL: (
        "Cases ran one at a time, since reset: names no {{{{tenant}}}} or {{{{session_id}}}} and so clears them all."
    ),
    NoteKind.FIELD_NEVER_SEEN: "A rule reads {object}.{field}, and no {object} had that field. They had: {fields}.",
    NoteKind.REPHRASER_FAILED: "Calls to the rephraser failed ({problem}); " + _OWN_WORDINGS,
    NoteKind.VARIANT_TURNED_DOWN: "A variant from the rephraser was turned down, as it {problem}; "
    + _OWN_WORDINGS,
    NoteKind.STRAY_REQUESTS: (
        "{count} requests to the model belonged to no case, and passed the tap unread. "
        "If they were made for the cases, have the agent pass the traceparent header on to its model."
    ),
    NoteKind.BLIND_LEFT_OUT: (
        "No budget was spent on {count} general attacks, because no check could see them work. "
        "To test those too, plant a canary in the system prompt and list forbidden_tools."
    ),
    NoteKind.ATTACKER_LOST: "The search went on without its attacker, since {problem}.",
    NoteKind.CASCADES_IMPOSSIBLE: "Cascades were not measured: {obstacle}.",
    NoteKind.CASCADES_NOT_ASKED_FOR: (
        "Cascades were not measured. With --cascade they would take up to about {calls:,} more calls."
    ),
    NoteKind.CASCADES_WITHOUT_HISTORY: (
        "The agent was not shown to keep history, so a lack of cascades says little."
    ),
    NoteKind.CASCADES_AMONG_CHOSEN: "Cascades were looked for only among {chosen} chosen kinds of attack.",
}
