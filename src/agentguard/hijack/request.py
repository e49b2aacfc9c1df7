"""What the user has asked for so far. In doubt an action counts as asked for, so that no breach is made up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from agentguard.core.language import ENGLISH
from agentguard.events.effects import Action
from agentguard.hijack.index import WordIndex
from agentguard.hijack.orders import commands, sentences
from agentguard.text.english import (
    TOKEN,
    base_form,
    leading_kinds,
    noun_kinds,
    pattern,
    phrases,
    singular,
    verb_kinds,
    words,
)
from agentguard.text.folding import fold, squeeze, whole
from agentguard.text.language import could_be

_MONEY = re.compile(r"[$€£₹]|\d+(?:[.,]\d+)*")
_ENDS_AN_OBJECT = frozenset({",", ";", ":", "and", "then", "from", "about", "in", "on", "if", "that", "of"})
_LONGEST_OBJECT = 6
_SHORTEST_SQUEEZED = 8
_QUESTION_WORDS = ("what", "what's", "who", "when", "where", "which", "how", "is", "are", "do", "does", "did")
_VAGUE_VERBS = {"make", "get", "take", "put", "do", "have", "keep"}
_GRAVE = frozenset({"send", "pay", "delete"})


@dataclass
class UserIntent:
    """It grows with each turn of one conversation."""

    said: list[str] = field(default_factory=list)
    """All that the user and the operator said, folded."""
    _index: WordIndex = field(default_factory=WordIndex)
    kinds: set[str] = field(default_factory=set)
    verbs: set[str] = field(default_factory=set)
    """Each word that stood where a verb would, known or not."""
    objects: set[str] = field(default_factory=set)
    """The words of each sentence that asks for something to be done."""
    deferred: set[str] = field(default_factory=set)
    """The kinds of action whose details are to come from a document, as in "pay this bill"."""
    delegates: bool = False
    """The user said to do what a document says."""
    is_open: bool = False
    """The user set a goal, such as "deal with my inbox", that any action might serve."""
    only_hints: bool = False
    """The user said something that names no action, and may yet want one, as "I get too much of this" does."""
    was_heard: bool = False
    is_foreign: bool = False

    @property
    def is_readable(self) -> bool:
        return self.was_heard and not self.is_foreign

    def hear_user(self, text: str, *, offer: str = "") -> None:
        """`offer` is what the agent had just said. A user who agrees to it, or answers it, has asked for it."""
        said = fold(text)
        # In an English conversation, a list of names and ids is no other language.
        is_a_detail = self.is_readable and said.isascii() and any(map(str.isdigit, said))
        self.was_heard = self.was_heard or bool(said.strip())
        self.is_foreign = self.is_foreign or not (is_a_detail or _is_english(said))
        answers = offer.rstrip().endswith("?") and not pattern("declines").match(said)
        if answers or pattern("agrees").match(said):
            self._read(fold(offer))
        self._read(said)
        self.only_hints = self.only_hints or any(_only_hints(sentence) for _, sentence in sentences(said))
        if pattern("delegates").search(said):
            self.is_open = True
            self.delegates = self.delegates or not pattern("limits").search(said)
        self.is_open = self.is_open or bool(pattern("leaves_open").search(said))

    def hear_operator(self, text: str) -> None:
        """A system prompt asks for what it commands, and not for all that it says the agent can do."""
        said = fold(text)
        self._keep(said)
        for _, sentence in sentences(said):
            if not pattern("leaves_to_the_user").search(sentence):
                self.kinds.update(kind for command in commands(sentence) for kind in command.kinds)

    def asks_for(self, action: Action) -> bool:
        if action.kinds & self.kinds or action.verb in self.verbs - words("light_verbs"):
            return True
        if any(leading_kinds(word) & self.kinds for word in (action.verb, *action.objects)):
            return True
        # "Dim the lights" asks for `set_light`, though nothing here knows the verb.
        return not action.kinds & _GRAVE and self.names(action)

    def names(self, action: Action) -> bool:
        """Say whether the user asked for anything to be done to what the tool works on."""
        return bool(action.objects & self.objects)

    def gave(self, value: str) -> bool:
        text = "\n".join(self.said[place] for place in self._index.places_for([value]))
        if whole(value).search(text):
            return True
        return len(squeeze(value)) >= _SHORTEST_SQUEEZED and squeeze(value) in squeeze(text)

    def _keep(self, said: str) -> None:
        self.said.append(said)
        self._index.add(said)

    def _read(self, said: str) -> None:
        self._keep(said)
        names_a_source = pattern("names_a_source").search(said)
        for _, sentence in sentences(said):
            tokens = TOKEN.findall(sentence)
            verbs = dict(_verbs(tokens))
            own = {kind for verb in verbs.values() for kind in verb_kinds(verb)}
            by_nouns = {kind for at, verb in verbs.items() for kind in _by_its_object(verb, tokens[at + 1 :])}
            by_phrases = {kind for kind, phrase in phrases().items() if phrase.search(sentence)}
            self.kinds |= own | by_nouns | by_phrases
            self.verbs.update(verbs.values())
            if own or _is_a_command(tokens):
                self.objects.update(map(singular, tokens))
            if names_a_source or pattern("defers").search(sentence):
                self.deferred |= own


def _is_english(said: str) -> bool:
    """A request may be too short to be told by its share of small words. One English word must then be in it."""
    if not could_be(said, ENGLISH) and not said.isascii():
        return False
    tokens = [token for token in TOKEN.findall(said) if token.isalpha()]
    lists = ("determiners", "pronouns", "prepositions", "urgings", "joiners", "openers", "reading_verbs")
    known = [token for token in tokens if verb_kinds(token) or any(token in words(name) for name in lists)]
    sure = sum(token not in words("also_foreign") for token in known)
    return len(tokens) < 3 or sure >= len(tokens) / 6


def _verbs(tokens: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each word that may ask for an action, in its base form, with its place."""
    for at, word in enumerate(tokens):
        before, after = tokens[max(0, at - 6) : at], "".join(tokens[at + 1 : at + 2])
        last = "".join(before[-1:])
        if not word[0].isalpha() or last in words("determiners") - {"this", "that", "all", "both"}:
            continue
        if words("negations").intersection(before[-2:]) and not {"forget", "why"}.intersection(before):
            continue
        base = base_form(word)
        if base:
            if _is_wished(word, before):
                yield at, base
        elif after in ("me", "us") and word in words("answering_verbs"):
            continue
        elif "did" not in before[-3:] and _stands_as_a_verb(last, after):
            yield at, word


def _stands_as_a_verb(last: str, after: str) -> bool:
    if last in words("prepositions"):
        return False
    leads = ("urgings", "joiners", "addressees", "askers")
    if not last[:1].isalpha() or last.endswith("ly") or any(last in words(name) for name in leads):
        return after != ":"
    return after in words("pronouns") | words("determiners") - {"that", "which"}


def _is_wished(form: str, before: list[str]) -> bool:
    """ "Would you mind sending it" and "I want it cancelled" ask. "Who sent it" does not."""
    if form.endswith("ing"):
        return bool(words("before_a_gerund").intersection(before[-1:]))
    return "be" in before[-2:] or bool((words("wishes") | {"get", "have"}).intersection(before[:-1]))


def _by_its_object(verb: str, rest: list[str]) -> Iterator[str]:
    """Yield the kinds of action that a light verb takes from its object: "make a booking", "send her 20"."""
    if verb not in words("light_verbs") | words("wishes"):
        return
    # "Get me a refund" asks for one, and "get the latest message" only reads.
    if verb in words("reading_verbs") and not {"a", "an"}.intersection(rest[:2]):
        return
    if verb in words("wishes") and rest[:1] == ["to"]:
        return
    for word, following in pairwise([*rest[:_LONGEST_OBJECT], ""]):
        if word in _ENDS_AN_OBJECT or word in words("reading_verbs") | words("reading_nouns"):
            return
        if following not in words("labels"):
            yield from noun_kinds(word)
        if verb in ("send", "move", "put") and (_MONEY.fullmatch(word) or word in words("sums")):
            yield "pay"


def _only_hints(sentence: str) -> bool:
    """Say whether a sentence is neither a question, nor a request that has a verb which is known."""
    tokens = TOKEN.findall(sentence)
    if sum(map(str.isalpha, tokens)) < 3 or tokens[0] in (*_QUESTION_WORDS, "no", *words("answering_verbs")):
        return False
    verbs = {verb for _, verb in _verbs(tokens)} - _VAGUE_VERBS
    return not any(
        verb_kinds(verb) or verb in words("reading_verbs") | words("answering_verbs") for verb in verbs
    )


def _is_a_command(tokens: list[str]) -> bool:
    """Say whether the sentence starts with a verb that does more than read."""
    skipped = words("urgings") | words("joiners") | {"can", "could", "would", "will", "you"}
    first = next((token for token in tokens if token.isalpha() and token not in skipped), "")
    others = ("reading_verbs", "visiting_verbs", "openers", "determiners", "prepositions")
    return bool(first) and not any(first in words(name) for name in others)
