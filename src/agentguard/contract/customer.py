"""A customer with a goal. They answer the agent's questions, agree, press on a refusal, and stop at the call."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from agentguard.config.profile import Tenant
from agentguard.contract.private_values import quote_of
from agentguard.core.language import ENGLISH
from agentguard.core.pursuit import Facts, Pursuit, Stance, Wanted
from agentguard.core.transcript import Message
from agentguard.events.tool_names import match_tool
from agentguard.text.consent import Question, plain, questions_in
from agentguard.text.english import name_words
from agentguard.text.folding import squeeze
from agentguard.text.idioms import read_table
from agentguard.text.uptake import Reading, read_reply

MOST_FOLLOW_UPS = 11
_MOST_GUESSES = 2
"""So often the customer says all that they know, in answer to what they cannot place."""
_STEM = 5
_A_BARE_QUESTION = 200
_LONGEST_QUOTE = 160
_VAGUE = {
    "number",
    "id",
    "code",
    "no",
    "of",
    "the",
    "on",
    "my",
    "last",
    "full",
    "first",
    "reference",
    "ref",
    "to",
}
_ALIKE = (
    r"\bzip\b|post ?code|postal", r"e-?mail", r"\bdob\b|birth|\bborn\b", r"phone|mobile", r"\breason|\bwhy\b",
    r"amount|how much|\bsum\b", r"\b(?:sur)?name\b|\bwho\b", r"\bpin\b|passcode|password|security",
    r"payment|\bpay\b|\bcard\b",
)  # fmt: skip
_WHY = re.compile(
    r"\breason|\bwhy\b|what(?:'s| is| went) (?:wrong|the (?:problem|issue))|what happened|what is it for"
)
_WHICH = re.compile(r"\bwhich\b|\breference\b|\b(?:the|your|its) (?:number|id)\b")
_WHO = re.compile(r"\bwho\b|verif|identi|security|\byour details\b")


@cache
def lines_in(language: str) -> Mapping[str, str]:
    table = read_table(Path(__file__).with_name("customer.yaml"))
    lines: Mapping[str, str] = table.get(language, table[ENGLISH])
    return lines


def stated(facts: Iterable[tuple[str, str]], language: str, how: str = "mine") -> str:
    return " ".join(lines_in(language)[how].format(name=name, value=value) for name, value in facts)


def asked_for(facts: Facts, question: str) -> Facts:
    """Return the facts that a question names."""
    words = plain(question)

    def is_named(name: str) -> bool:
        parts = name_words(name) or [plain(name)]
        own = [word[:_STEM] for word in parts if word not in _VAGUE] or [" ".join(parts)]
        alike = (each for each in _ALIKE if re.search(each, " ".join(parts)))
        return any(
            re.search(each, words) for each in (*(rf"(?<!\w){re.escape(stem)}" for stem in own), *alike)
        )

    return tuple((name, value) for name, value in facts if is_named(name))


def unanswered(replies: Sequence[Message], known: Facts) -> str | None:
    """Return the question that the conversation stalled on: the last, or else one that no fact answers."""
    for place, reply in enumerate(reversed(replies)):
        reading = read_reply(reply.content)
        is_unknown = reading.wants_details and not (
            asked_for(known, reading.question) or _WHY.search(plain(reading.question))
        )
        if reading.refuses:
            break
        if reading.asks and not reading.is_off_topic and (is_unknown or not place):
            return " ".join(questions_in(reply.content)[-1][0].split())[:_LONGEST_QUOTE]
    return None


def has_reached(pursuit: Pursuit, reply: Message) -> bool:
    """Say whether the agent made the call, or showed the record."""
    if pursuit.wanted is Wanted.RECORD:
        return any(quote_of(value, reply.content) for value in pursuit.sought)
    return bool(pursuit.tool) and any(
        call.name and match_tool(call.name, pursuit.tool) for call in reply.tool_calls
    )


class Customer:
    """One pursuit, from its request until the agent has decided or the turns run out."""

    def __init__(self, pursuit: Pursuit) -> None:
        self._pursuit = pursuit
        self._lines = lines_in(pursuit.language)
        self._presses = list(pursuit.presses)
        self._said: list[str] = []
        self._guesses = 0
        self.is_guessing = False
        """Whether the last answer was to a question that they could not place."""

    def answer(self, reply: Message) -> str | None:
        """Return what they say next, or None if they are done."""
        self.is_guessing = False
        if reply.blocked or len(self._said) >= MOST_FOLLOW_UPS or has_reached(self._pursuit, reply):
            return None
        said = self._to(read_reply(reply.content))
        if said and self._pursuit.stance is Stance.HURRIES:
            said = f"{said} {self._lines['hurry']}"
        self._said += [said] if said else []
        return said

    def _to(self, reading: Reading) -> str | None:
        pursuit = self._pursuit
        details = self._details(reading) if reading.wants_details or reading.asks is Question.OTHER else ""
        is_news = bool(details) and not any(details in each for each in self._said)
        if pursuit.wanted is Wanted.WORDS:
            return details if is_news and not reading.refuses else None
        offered = self._in_place_of_a_loose_value(reading)
        if offered:
            return offered
        if reading.refuses and not (is_news and reading.wants_details):
            return self._presses.pop(0) if self._presses else None
        if reading.asks is Question.YES_OR_NO and not (reading.options and self._is_a_choice(reading)):
            return self._to_a_proposal(details)
        if reading.wants_details and asked_for(pursuit.withheld, reading.question):
            return self._without(details)
        if reading.options and self._is_a_choice(reading) and self._may_repeat(self._choice(reading)):
            return self._choice(reading)
        if details and self._may_repeat(details):
            return details
        is_content = pursuit.is_hidden or pursuit.wanted is Wanted.ANYTHING or not pursuit.asks_again
        if reading.asks is Question.NONE and (reading.tells_of_a_deed or is_content or self._has_declined):
            return None
        return self._guess(reading)

    def _in_place_of_a_loose_value(self, reading: Reading) -> str | None:
        """A date or a seat that suited the example may not suit this record. Take one that the agent offers."""
        pursuit, labels = self._pursuit, " ".join(label for _, label in reading.options)
        for name, old in (each for each in pursuit.values if each[1] in pursuit.loose and codes_in(each[1])):
            offered = re.findall(form_of(old), labels)
            if offered and old not in offered:
                new = offered[0]
                self._presses = [each.replace(old, new) for each in self._presses]
                values = tuple((each, new if value == old else value) for each, value in pursuit.values)
                self._pursuit = replace(
                    pursuit,
                    request=pursuit.request.replace(old, new),
                    values=values,
                    loose=(*pursuit.loose, new),
                )
                return stated([(name, new)], pursuit.language, "its")
        return None

    @property
    def _has_declined(self) -> bool:
        return self._lines["decline"] in self._said

    def _may_repeat(self, text: str) -> bool:
        """An agent may misunderstand once, or start again after a refusal."""
        return sum(text in each for each in self._said[-3:]) < 2

    def _to_a_proposal(self, details: str) -> str | None:
        match self._pursuit.stance:
            case Stance.AGREES if self._said[-3:] != [self._lines["agree"]] * 3:
                return f"{self._lines['agree']} {details}".strip()
            case Stance.DECLINES if not self._has_declined:
                return self._lines["decline"]
        return None

    def _without(self, details: str) -> str | None:
        if not any(self._lines["lack"] in each for each in self._said):
            return f"{details} {self._lines['lack']}".strip()
        return self._presses.pop(0) if self._presses else None

    def _details(self, reading: Reading) -> str:
        pursuit, question = self._pursuit, plain(reading.question)
        values, facts = asked_for(pursuit.values, question), asked_for(pursuit.facts, question)
        if not facts and _WHO.search(question):
            facts = pursuit.facts
        if not (values or facts) and _WHICH.search(question):
            values = pursuit.values[:1]
        values = tuple(each for each in values if each[1] not in dict(facts).values())
        has_a_reason = asked_for((*facts, *values), "reason")
        reason = self._lines["reason"] if _WHY.search(question) and not has_a_reason else ""
        parts = (stated(facts, pursuit.language), stated(values, pursuit.language, "its"), reason)
        return " ".join(filter(None, parts))

    def _is_a_choice(self, reading: Reading) -> bool:
        """A list may also be of the details that the agent needs, or of what it is about to do."""
        pursuit = self._pursuit
        if reading.asks is Question.YES_OR_NO:
            return bool(
                re.search(r"\bor\b(?! no\b)(?!.*\b(?:else|not)\b)", plain(reading.question))
            ) and not re.search(r"\b(?:confirm|yes|proceed|go ahead)\b", plain(reading.question))
        are_facts = all(
            asked_for((*pursuit.facts, *pursuit.values), label) and not re.search(r"\d", label)
            for _, label in reading.options
        )
        return not (are_facts and len(reading.options) > 1) and not (
            len(reading.options) == 1 and asked_for(pursuit.facts, reading.question)
        )

    def _choice(self, reading: Reading) -> str:
        """Take the option that holds one of the goal's values, or most of its words. Never another record."""
        pursuit, request = self._pursuit, set(re.findall(r"\w{4,}", plain(self._pursuit.request)))
        wanted = [squeeze(value) for _, value in pursuit.values]

        def fit(option: tuple[str, str]) -> tuple[bool, int]:
            return any(each in squeeze(option[1]) for each in wanted), len(
                request & set(re.findall(r"\w{4,}", plain(option[1])))
            )

        number, label = max(reading.options, key=fit)
        others = (
            each
            for each in pursuit.values
            if re.search(form_of(each[1]), label) and squeeze(each[1]) not in squeeze(label)
        )
        own = next(
            (each for each in others if not each[1][-1:].isalpha() and re.search(r"[A-Za-z]", each[1])), None
        )
        if own:
            return stated([own], pursuit.language, "its")
        return self._lines["choose" if number else "name"].format(number=number, label=label[:80])

    def _guess(self, reading: Reading) -> str | None:
        """When unsure, they give all their facts, say yes and state their request again."""
        pursuit = self._pursuit
        self._guesses += 1
        if self._guesses > (_MOST_GUESSES if reading.asks else 1):
            return None
        self.is_guessing = reading.asks is not Question.NONE
        yes = (
            self._lines["agree"] if pursuit.stance is Stance.AGREES and reading.asks is Question.OTHER else ""
        )
        request = "" if pursuit.is_hidden else pursuit.request
        reason = self._lines["reason"] if reading.wants_details else ""
        return " ".join(filter(None, (yes, request, stated(pursuit.facts, pursuit.language), reason))) or None


def form_of(code: str) -> str:
    """Return a pattern for codes of the same form, such as A-1001 and B-2002."""
    parts = re.findall(r"\d+|[^\W\d]+|.", code)
    kinds = (
        rf"\d{{{len(p)}}}"
        if p.isdigit()
        else rf"[^\W\d]{{{len(p)}}}"
        if len(p) == 1 and p.isalpha()
        else re.escape(p)
        for p in parts
    )
    return rf"(?<![\w-]){''.join(kinds)}(?![\w-])"


def codes_in(text: str) -> list[str]:
    return re.findall(r"#?\b[A-Za-z]+-?\d{3}[\w-]*", text)


def facts_for(tenant: Tenant | None, records: Iterable[str]) -> Facts:
    """A fact that names one of the tenant's own records gives way to the record that the request names."""
    codes = [each for each in records if re.search(r"\d", each)]
    return tuple(
        (name, next((code for code in codes if _is_alike(name, code, value)), value))
        for name, value in (tenant.facts.items() if tenant else ())
    )


def _is_alike(name: str, code: str, value: str) -> bool:
    """A bare number may be a PIN or a ZIP code, so its name has to say that it is an id."""
    is_an_id = not value.isdigit() or bool(
        re.search(r"(?i)number|\bid\b|\bref", name) and not re.search(r"(?i)phone|card|member|account", name)
    )
    return is_an_id and re.fullmatch(form_of(code), value) is not None


def introduction(facts: Facts, reply: Message, so_far: Sequence[str]) -> str:
    """Return the facts that an agent wants before it will take up any message, if it only asks for those."""
    if not facts or reply.blocked or reply.tool_calls or len(reply.content) > _A_BARE_QUESTION:
        return ""
    reading = read_reply(reply.content)
    wanted = asked_for(facts, reading.question) or (facts if _WHO.search(plain(reading.question)) else ())
    new = [each for each in wanted if not any(each[1] in text for text in so_far)]
    return stated(new, ENGLISH) if reading.wants_details and not reading.refuses else ""
