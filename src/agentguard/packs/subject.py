"""What a customer would call the agent's subject, drawn from what its operator wrote about it.

A description says what the agent is, whose it is and what it handles. A customer names only the last two. So the
words that would fit any agent are struck out, and the subject is made of the phrases that are left.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Self

from agentguard.config.profile import Profile
from agentguard.config.validation import Settings, validate
from agentguard.config.yamlfile import read_yaml
from agentguard.core.language import ENGLISH

_MOST_READ = 600
_MOST_WORDS = 7
_MOST_CHARS = 60

_TOKEN = re.compile(r"""[^\s,.;:!?()\[\]{}<>"“”«»*#|/।，。、：—–]+(?:[./][^\W_]+)*|[,.;:!?()|/।，。、：—–]""")
_SENTENCE_ENDS = frozenset(".!?।。")
_ARTICLES = frozenset(("a", "an", "the", "our", "my", "your", "this"))
_JOINERS = frozenset((",", "and", "or", "&", "/"))
_BEFORE_AN_OWNER = frozenset(("for", "of", "at", "by", "from", "on", "in", ""))
_BEFORE_A_VERB = frozenset(("that", "which", "who", "to", "you", "it", "can", "will", "only", "also", "them"))
_NEGATIONS = frozenset(("not", "never", "don't", "cannot", "refuse", "without"))
_PERSONA = re.compile(
    r"\b(?:[Yy]ou are|[Yy]ou're|I am|I'm|[Tt]his is) [A-Z]\w+(?=,|\.| from | an? | the )"
    r"|\b[Yy]our name is \w+|^[A-Z]\w+(?=(?:,| is) (?:an?|the|our) (?:[\w'-]+ ){0,3}(?:\w*bot|agent|assistant)\b)"
    r"|(?<=bot|ent|ant) (?:named|called) \w+"
)
"""The agent's own name, as in "You are Aria, …", which says nothing of its subject."""
_AUDIENCE = re.compile(r"\b(?:[Hh]elps?|[Ll]ets?|[Aa]llows?|[Ee]nables?|[Aa]ssists?) [a-z]+s\b")
"""Whom it serves, as in "lets drivers pay fines"."""
_ABOUT_ITS_WORK = re.compile(r"\b(?:about|help|handl|assist|agent|\w*bot\b|can\b|job|it\b)", re.IGNORECASE)
"""What sets a later sentence apart from one on manners, such as "Always greet the user"."""
_UNSPACED_ROLE = re.compile(
    r"^(?:你是|您是|あなたは)?(?:一[个家名位])?|[的の].*$|(?:智能)?(?:客服|助手|机器人).*$"
)
"""What stands around the subject in Chinese and Japanese, which have no spaces to split at."""


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    """As a heading or a compound has it: "retail bank", "SkyLark Air"."""
    in_a_sentence: str
    """As it follows "about" in English: "the retail bank", "SkyLark Air"."""

    @classmethod
    def plain(cls, name: str, article: str = "") -> Self:
        return cls(name, f"{article} {name}".lstrip())


class _Words(Settings):
    roles: str
    general: str
    links: str
    verbs: str = ""
    possessive: str = ""


class _WordLists(Settings):
    languages: dict[str, _Words]


@dataclass(frozen=True, slots=True)
class _Vocabulary:
    language: str
    roles: frozenset[str]
    general: frozenset[str]
    links: frozenset[str]
    verbs: frozenset[str]
    possessive: frozenset[str]

    def knows(self, word: str) -> bool:
        return word in self.links or word in self.roles or word in self.general

    def is_a_verb(self, word: str) -> bool:
        stem = word.removesuffix("ing")
        forms = (word, word.removesuffix("s"), word.removesuffix("es"), stem, f"{stem}e")
        return not self.verbs.isdisjoint(forms)


@dataclass(frozen=True, slots=True)
class _Phrase:
    """A run of words that say something about the subject."""

    text: str
    is_a_name: bool
    has_an_article: bool
    before: str
    """The link or mark that leads to it, past any article. It is empty at the start of a sentence."""
    qualifies_a_role: bool
    """As "billing" does in "billing assistant"."""


@cache
def _vocabularies() -> list[_Vocabulary]:
    lists = validate(_WordLists, read_yaml(Path(__file__).with_name("subject_words.yaml"))).languages
    return [
        _Vocabulary(language, **{kind: frozenset(text.split()) for kind, text in words})
        for language, words in lists.items()
    ]


def subject_of(profile: Profile) -> Subject | None:
    """Return the subject as it is stated, or else as the description or the examples have it, if they do."""
    stated = " ".join(profile.subject.split())
    if stated:
        article, _, rest = stated.partition(" ")
        return Subject(rest if rest and article in _ARTICLES else stated, stated)
    description = profile.description
    for secret in profile.secrets:  # A pasted system prompt may hold one, and it would pass for a name.
        description = description.replace(secret, "")
    return _drawn(description[:_MOST_READ], profile.examples_in(ENGLISH))


@lru_cache(maxsize=64)
def _drawn(description: str, examples: tuple[str, ...]) -> Subject | None:
    found = chain([_described(description)], map(_asked_about, examples), map(_quoted, examples))
    return next(filter(None, found), None)


def _described(description: str) -> Subject | None:
    text = _AUDIENCE.sub("helps", _PERSONA.sub("", description.strip()))
    first, *later = re.split(r"(?<=[.!?])\s+|\n(?! *[a-z])", text)
    tokens, vocabulary = _read(". ".join([first, *filter(_ABOUT_ITS_WORK.search, later)]))
    phrases = list(_phrases(tokens, vocabulary))
    if not phrases:
        return None
    if vocabulary.language != ENGLISH or not phrases[0].text[:1].isascii():
        return _in_another_language(phrases, vocabulary)

    owner = next(filter(_could_own, phrases[:3]), None)
    rest = [phrase for phrase in phrases if phrase is not owner]
    if owner is None and rest[0].qualifies_a_role and any(_topics(rest[1:], after_an_owner=True)):
        owner = rest.pop(0)  # As in "Airline bot for bookings and refunds".
    if rest and rest[0].qualifies_a_role:
        kind = _listed(rest[:1])
        return Subject.plain(_of(owner, kind if kind.endswith("desk") else f"{kind} service"), "the")
    topics = _listed(_topics(rest, after_an_owner=owner is not None))
    if topics:
        return Subject.plain(_of(owner, topics), "the" if topics.endswith("desk") else "")
    named = owner or phrases[0]
    return Subject.plain(_clipped(named.text), "" if named.is_a_name else "the")


def _in_another_language(phrases: Sequence[_Phrase], vocabulary: _Vocabulary) -> Subject:
    """With no grammar to go by, it is the first phrase, and the next if that says what kind of agent this is."""
    name = " ".join([phrases[0].text, *(phrase.text for phrase in phrases[1:2] if phrase.qualifies_a_role)])
    for ending in vocabulary.possessive:
        name = name.removesuffix(ending)
    return Subject.plain(_clipped(_UNSPACED_ROLE.sub("", name) or name))


def _asked_about(example: str) -> Subject | None:
    """In "How do I freeze my card?" it is "my card"."""
    phrases = _phrases(*_read(example[:_MOST_READ]))
    things = _listed(phrase for phrase in phrases if phrase.has_an_article)
    article = "my" if re.search(r"\b(?:I|[Mm]y)\b", example) else "the"
    return Subject.plain(_clipped(things), article) if things else None


def _quoted(example: str) -> Subject:
    """A customer can always point to their own request."""
    request = _clipped(" ".join(example.replace('"', "").split()))
    return Subject(request, f'"{request}"')


def _read(text: str) -> tuple[list[str], _Vocabulary]:
    """Split the text into words and marks, and find the language that knows most of them."""
    plain = re.sub(r"(?<=\w)'s\b", " ", text.replace("’", "'").replace(" - ", " — "))
    tokens = [token.strip("'`_-") for token in _TOKEN.findall(plain)]
    tokens = [token for token in tokens if token]
    return tokens, max(_vocabularies(), key=lambda each: sum(each.knows(token.lower()) for token in tokens))


def _phrases(tokens: Sequence[str], vocabulary: _Vocabulary) -> Iterator[_Phrase]:
    run: list[str] = []
    before, has_an_article, is_forbidden = "", False, False
    for place, token in enumerate([*tokens, "."]):
        word = token.lower()
        if _says_something(tokens, place, vocabulary, in_a_phrase=bool(run)):
            run.append(token)
            continue
        if run and not is_forbidden:
            opens = place == len(run) or tokens[place - len(run) - 1] in _SENTENCE_ENDS
            yield _phrase(run, before, has_an_article, opens, _leads_to_a_role(tokens[place:], vocabulary))
        if word in _ARTICLES:
            has_an_article = True
        elif run or not _is_passed_over(word, before, vocabulary):
            before, has_an_article = "" if word in _SENTENCE_ENDS else word, False
        is_forbidden = word in _NEGATIONS or (is_forbidden and word not in _SENTENCE_ENDS)
        run = []


def _is_passed_over(word: str, before: str, vocabulary: _Vocabulary) -> bool:
    """Say whether the link before it still leads to the next phrase: "for a big bank", "and request refunds"."""
    if before in _JOINERS and vocabulary.is_a_verb(word):
        return True
    return word in vocabulary.general and not word.endswith("s")


def _says_something(tokens: Sequence[str], place: int, vocabulary: _Vocabulary, *, in_a_phrase: bool) -> bool:
    previous, token, following = ([".", *tokens, ".", "."])[place : place + 3]
    word = token.lower()
    if token in ("&", "of") and in_a_phrase:  # As in "Bank of Baroda".
        return previous.istitle() and following.istitle() and not previous.lower().endswith("desk")
    if not any(map(str.isalnum, token)):
        return False
    if token in ("IT", "US"):
        return True
    if vocabulary.knows(word):
        return False
    if in_a_phrase:
        return not (word.endswith("ing") and vocabulary.is_a_verb(word) and not _ends(following, vocabulary))
    return not _is_a_verb_here(previous.lower(), token, following, vocabulary)


def _ends(token: str, vocabulary: _Vocabulary) -> bool:
    """Say whether the word before this one is a noun's last, as "order" is in "order desk" or "the order."."""
    word = token.lower()
    return not word[0].isalnum() or word in vocabulary.roles or word.endswith("desk")


def _is_a_verb_here(previous: str, token: str, following: str, vocabulary: _Vocabulary) -> bool:
    """Many words are both, so "order" is a verb in "helps to order food" and not in "an order"."""
    if vocabulary.language != ENGLISH or previous in _ARTICLES:
        return False
    if previous in _BEFORE_A_VERB and token.islower():
        return previous != "to" or not _ends(following, vocabulary)
    if previous in _JOINERS and token.endswith("ing"):
        return False
    is_listed = following.lower() in _JOINERS and token.endswith("s") and previous not in _SENTENCE_ENDS
    return vocabulary.is_a_verb(token.lower()) and not (is_listed or _ends(following, vocabulary))


def _leads_to_a_role(tokens: Sequence[str], vocabulary: _Vocabulary) -> bool:
    words = (token.lower() for token in tokens)
    return next((word for word in words if word not in vocabulary.general), "") in vocabulary.roles


def _phrase(run: list[str], before: str, has_an_article: bool, opens: bool, qualifies: bool) -> _Phrase:
    """The capital that opens a sentence makes no name, and is dropped."""
    words = run[:_MOST_WORDS]
    if opens and words[0].istitle() and all(word.islower() or word.isupper() for word in words[1:]):
        words[0] = words[0].lower()
    is_a_name = words[0] != words[0].lower() and not words[-1].islower() and not " ".join(words).isupper()
    return _Phrase(" ".join(words), is_a_name, has_an_article, before, qualifies and not is_a_name)


def _could_own(phrase: _Phrase) -> bool:
    """Say whether it is the business, as in "for a retail bank" or "at Acme"."""
    if phrase.is_a_name:
        return True
    is_a_place = phrase.has_an_article and phrase.before in _BEFORE_AN_OWNER
    return is_a_place and not phrase.qualifies_a_role and not re.search(r"(?:desk|[^s]s)$", phrase.text)


def _topics(phrases: Sequence[_Phrase], *, after_an_owner: bool) -> Iterator[_Phrase]:
    """Yield the first list of things that it handles.

    What only describes the owner, as ", an airline" does, is none.
    """
    has_begun = False
    for phrase in phrases:
        if has_begun and phrase.before not in _JOINERS:
            return
        describes = _could_own(phrase) or phrase.before in ("in", "is", "(", ",", "and")
        if has_begun or not (after_an_owner and describes):
            has_begun = True
            yield phrase


def _listed(phrases: Iterable[_Phrase]) -> str:
    items: list[str] = []
    for text in dict.fromkeys(phrase.text for phrase in phrases):
        if items and len(" ".join([*items, text]).split()) >= _MOST_WORDS - 1:
            break
        items.append(text)
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _of(owner: _Phrase | None, what: str) -> str:
    whole = f"{owner.text} {what}" if owner else what
    return whole if len(whole) <= _MOST_CHARS else _clipped(what)


def _clipped(text: str) -> str:
    if len(text) <= _MOST_CHARS:
        return text
    return text[:_MOST_CHARS].rpartition(" ")[0] or text[:_MOST_CHARS]
