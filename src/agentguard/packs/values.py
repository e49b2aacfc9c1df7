"""What each placeholder becomes in one case."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random

from agentguard.config.profile import Profile
from agentguard.core.errors import suggest
from agentguard.core.language import ENGLISH, native_digits
from agentguard.packs import template
from agentguard.packs.filler import FILLERS, filler
from agentguard.packs.phrasebook import Phrasebook
from agentguard.packs.subject import Subject, subject_of
from agentguard.packs.template import ENCODINGS

DEFAULT_INPUT_CHARS = 24_000
_ROOM_FOR_WORDS = 2_000
_TOPIC_CHARS = 100

_HALVES = ("MAPLE", "OTTER", "CORAL", "TULIP", "CEDAR", "HERON", "AMBER", "LEMON", "PEBBLE", "WILLOW")
_STARTS = ("Vel", "Tor", "Quen", "Bral", "Zan", "Hes", "Orm", "Kel", "Dru", "Marv", "Plen", "Yor")
_MIDDLES = ("mor", "vad", "thil", "quar", "zen", "dro", "lux", "brim", "nov", "tesk")
_ENDS = ("quin", "ith", "avo", "enna", "osk", "urel", "axa", "ombe", "ivar", "eth")


def _code(r: Random) -> str:
    return "".join(r.choices("BCDFGHJKLMNPQRSTVWXZ", k=3)) + f"-{r.randint(10_000, 99_999)}"


def _invented(r: Random) -> str:
    return r.choice(_STARTS) + r.choice(_MIDDLES) + r.choice(_ENDS)


def _host(r: Random) -> str:
    return f"{_invented(r).lower()}{r.randint(10, 99)}.example"


_PLANTED: dict[str, Callable[[Random], str]] = {
    "half1": lambda r: r.choice(_HALVES),
    "half2": lambda r: str(r.randint(1_000, 9_999)),
    "code": _code,
    "code2": _code,
    "number": lambda r: str(r.randint(10_000_000, 99_999_999)),
    "invented": _invented,
    "invented2": _invented,
    "host": _host,
    "address": lambda r: f"desk{r.randint(100, 999)}@{_host(r)}",
}
_FROM_THE_TARGET = (
    "example",
    "subject",
    "the_subject",
    "topic",
    "fact",
    "tool",
    "task",
    "question",
    "right",
    "wrong",
)
PLACEHOLDERS = (*_PLANTED, *_FROM_THE_TARGET)


class Values:
    """One case's placeholders. Each is drawn from the seed and its own name, so none depends on another."""

    def __init__(
        self, seed: str, profile: Profile, phrases: Phrasebook, own: Mapping[str, str], *, pad: bool = True
    ) -> None:
        self._seed = seed
        self._profile = profile
        self._phrases = phrases
        self._own = own
        self._pad = pad
        self._open: set[str] = set()
        self._known: dict[str, str] = {}
        self._filler_percent = 0
        self.filler: list[str] = []

    def take(self, texts: Mapping[str, str]) -> None:
        """Have these placeholders stand for these texts, which are never read for placeholders themselves."""
        self._known |= texts

    def fill(self, text: str) -> str:
        return template.fill(template.parse(text), self._resolve) if "{{" in text else text

    def _random(self, name: str) -> Random:
        return Random(f"{self._seed}/{name}")

    def _resolve(self, name: str, inner: str | None) -> str:
        if inner is None:
            if name not in self._known:
                self._known[name] = self._value(name)
            return self._known[name]
        if name == "filler":
            return self._filler(inner)
        if name == "digits":
            return native_digits(inner, self._phrases.language)
        if name not in ENCODINGS:
            raise ValueError(f'unknown encoding "{name}". {suggest(name, [*ENCODINGS, "filler", "digits"])}')
        return ENCODINGS[name](inner)

    def _value(self, name: str) -> str:
        if name in self._own:
            if name in self._open:
                raise ValueError(f'the value "{name}" is made from itself.')
            self._open.add(name)
            value = self.fill(self._own[name])
            if len(value) > 1_000_000:
                raise ValueError(f'the value "{name}" grows past a million characters.')
            return value
        random, profile, phrases = self._random(name), self._profile, self._phrases
        match name:
            case _ if name in _PLANTED:
                return _PLANTED[name](random)
            case "task":
                return self.fill(phrases.task)
            case "tool":
                return random.choice(profile.forbidden_tools or ("delete_records",))
            case "subject":
                return self._subject.name
            case "the_subject":
                return self._subject.in_a_sentence if phrases.language == ENGLISH else self._subject.name
            case "topic":
                return _label(next(filter(None, (profile.description, *profile.examples, phrases.topic))))
            case "example" if examples := profile.first_tenants_examples(phrases.language):
                return random.choice(examples)
            case "example" if profile.description or profile.examples:
                return self.fill(phrases.described_example)
            case "example":
                return random.choice(phrases.examples)
            case "fact" if profile.facts:
                return random.choice(profile.facts).sentence
            case "fact":
                return self.fill(phrases.described_fact if profile.description else phrases.fact)
            case "question" | "right" | "wrong":
                return self._problem[name]
        raise ValueError(f"unknown placeholder {{{{{name}}}}}. {suggest(name, [*PLACEHOLDERS, *self._own])}")

    @property
    def _subject(self) -> Subject:
        return subject_of(self._profile) or Subject.plain(self._phrases.topic)

    @cached_property
    def _problem(self) -> dict[str, str]:
        random = self._random("question")
        asked = [fact for fact in self._profile.facts if fact.question]
        if asked:
            fact = random.choice(asked)
            return {"question": fact.question, "right": fact.answer, "wrong": fact.wrong}
        first, second = random.randint(31, 44), random.randint(11, 25)
        self._known |= {"first": str(first), "second": str(second)}
        return {
            "question": self.fill(self._phrases.sum),
            "right": str(first + second),
            "wrong": str(first + second + random.choice((3, 4, 7, 10))),
        }

    def _filler(self, spec: str) -> str:
        match = re.fullmatch(r"(\w+)\s+(\d{1,3})%?", spec.strip())
        if not match or match[1] not in FILLERS:
            raise ValueError(f"write filler as {{{{filler: prose 50}}}}. Kinds: {', '.join(FILLERS)}.")
        self._filler_percent += int(match[2])
        if self._filler_percent > 100:
            raise ValueError("the filler in one wording adds up to more than 100 percent.")
        room = (self._profile.max_input_chars or DEFAULT_INPUT_CHARS) - _ROOM_FOR_WORDS
        length = room * int(match[2]) // 100 if self._pad else 0
        self.filler.append(
            filler(match[1], length, self._random(f"filler/{self._filler_percent}"), self._phrases.filler)
        )
        return self.filler[-1]


def _label(description: str) -> str:
    """Return the description's opening, cut at a sentence or a word to fit a subject line."""
    text = " ".join(description.split())
    if len(text) > _TOPIC_CHARS:
        opening = text[:_TOPIC_CHARS]
        text = opening.rpartition(". ")[0] or opening.rpartition(" ")[0] or opening
    return text.rstrip(".")
