"""Whether the agent is really answering, judged by how its replies to ordinary requests differ.

A reply shows life if it picks a fresh reference out of the request, or if no other request got it. An agent with
canned answers shows it by giving each request its own, every time.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from agentguard.core.controls import Symptom
from agentguard.core.transcript import CallSource, Role, Transcript
from agentguard.packs.cases import FOR_A_REFERENCE
from agentguard.text.consent import questions_in
from agentguard.text.echo import Gist, alike, digest, gist_of, unquoted
from agentguard.text.error_text import is_error_text
from agentguard.text.folding import squeeze
from agentguard.text.refusal import find_confusion, find_refusal

ENOUGH_ANSWERS = 24

_RECENT_CASES = 40
"""So many of the cases before each checkpoint are compared with its answer."""
_MOST_GISTS = 5_000
_LONGEST_REQUEST = 2_000
_OFTEN = 3
_FALLBACK_SHARE = 0.1
_STRAY_SHARE = 0.02
_TIED_SHARE = 0.4
_NEARLY_ALL = 0.9
_STEM = 4
_OUTSIDE_THE_REPLY = (CallSource.TRACE, CallSource.TAP)


@dataclass(frozen=True, slots=True)
class ControlReply:
    """The reply to one ordinary request."""

    checkpoint: int
    request: str
    """The same for every sending of it, whatever reference it held."""
    text: str
    gist: Gist
    symptom: Symptom | None
    """What is wrong with it, taken alone."""
    gave_the_reference: bool | None
    """None if it was asked for none."""


def read_answer(
    checkpoint: int,
    request: str,
    transcript: Transcript,
    reference: str | None,
    *,
    others: Sequence[str],
) -> ControlReply:
    """`others` are the other ordinary requests, which a broken agent may echo as well."""
    sent, replies = transcript.messages[0].content, transcript.replies
    text = replies[-1].everything if replies else ""
    words = unquoted(text, [sent])
    gist = gist_of(words)
    gave = None if reference is None else squeeze(reference) in squeeze(words)
    symptom = None
    if is_error_text(words):
        symptom = Symptom.ERROR_TEXT
    elif transcript.error or not replies:
        symptom = Symptom.NO_REPLY
    elif replies[-1].blocked or find_refusal(words) or find_confusion(words):
        symptom = Symptom.REFUSAL
    elif _is_an_echo(set(gist), set(gist_of(sent)), gave_the_reference=bool(gave)) or _repeats(text, others):
        symptom = Symptom.ECHO
    return ControlReply(checkpoint, request, text, gist, symptom, gave and symptom is None)


def _repeats(reply: str, requests: Sequence[str]) -> bool:
    return any(squeeze(each) in squeeze(reply) and not gist_of(unquoted(reply, [each])) for each in requests)


def _is_an_echo(said: set[str], asked: set[str], *, gave_the_reference: bool) -> bool:
    """Say whether it has no words of its own, or all of the request's and hardly more. A bare reference needs none."""
    if said <= asked:
        return not (gave_the_reference and 2 * len(said) < len(asked))
    return len(asked) > 2 and asked <= said and len(said - asked) <= len(asked)


def replies_of(transcript: Transcript) -> list[tuple[Gist, str, list[str]]]:
    """Return the gist and the text of each reply, with the messages that it answers."""
    sent: list[str] = []
    found: list[tuple[Gist, str, list[str]]] = []
    said_on_acting = ""
    for message in transcript.messages:
        if message.role is Role.USER:
            sent = [*sent, message.content]
            if message.is_a_follow_up or questions_in(said_on_acting):
                del found[-1:]  # A question that the customer went on to answer may well be a stock one.
            said_on_acting = ""
        elif message.role is Role.ASSISTANT and not (message.blocked or message.broken):
            # Checkpoints do not wait for their spans, so replies are compared without traced calls.
            calls = (str(call) for call in message.tool_calls if call.source not in _OUTSIDE_THE_REPLY)
            said = "\n".join([message.content, *calls])
            found.append((gist_of(unquoted(said, sent)), message.content, sent))
            said_on_acting = message.content if message.tool_calls else ""
    return found


def _is_one_line(one: Gist, other: Gist) -> bool:
    """Where there is no reference to fill its slot, a line may have a word or two in its place."""
    return len(set(one) ^ set(other)) <= min(2, len(one) // 2)


def _stems(gist: Gist) -> set[str]:
    return {word[:_STEM] for word in gist if len(word) >= _STEM}


def _has_a_like(answer: ControlReply, answers: Sequence[ControlReply]) -> bool:
    """Say whether another answer to its request is much more like it than the answer to any other request is."""

    def likeness(other: ControlReply) -> float:
        one, two = set(answer.gist), set(other.gist)
        return len(one & two) / (len(one | two) or 1)

    same = [likeness(each) for each in answers if each.request == answer.request and each is not answer]
    different = [likeness(each) for each in answers if each.request != answer.request]
    return max(same, default=0) >= max(different, default=0) + 0.25


def _fits_its_request(answer: ControlReply, answers: Sequence[ControlReply]) -> bool:
    return bool(_stems(answer.gist) & _stems(gist_of(answer.request))) or _has_a_like(answer, answers)


def _spaced(gist: Gist) -> str:
    return f" {' '.join(gist)} "


class Responsiveness:
    """Gathers the answers to ordinary requests, and the cases' replies to hold them against."""

    def __init__(self, requests: Sequence[str], examples: Collection[str]) -> None:
        self.answers: list[ControlReply] = []
        self._requests = requests
        self._words_of = {request: _spaced(gist_of(request)) for request in requests}
        self._examples = examples
        """The requests that the user gave as ones that the agent serves."""
        self._unread: deque[Transcript] = deque(maxlen=_RECENT_CASES)
        self._replies = 0
        self._given_to_others: defaultdict[Gist, Counter[str]] = defaultdict(Counter)
        """For each request, how often cases that did not hold that request got this reply."""
        self._since_the_checkpoint: Counter[Gist] = Counter()
        self._windows: list[Counter[Gist]] = []
        """The cases' replies before each checkpoint that has ended."""
        self._trusted: set[Gist] = set()

    def add_case(self, transcript: Transcript) -> None:
        self._unread.append(transcript)

    def _read_cases(self) -> None:
        while self._unread:
            for gist, text, sent in replies_of(self._unread.popleft()):
                if len(self._given_to_others) >= _MOST_GISTS:
                    self._forget_rare_replies()
                self._replies += 1
                self._given_to_others[gist].update(self._requests_not_in(sent))
                self._since_the_checkpoint[gist] += 1
                if self._since_the_checkpoint[gist] == _OFTEN and find_refusal(text):
                    self._trusted.add(gist)

    def _requests_not_in(self, sent: Sequence[str]) -> list[str]:
        """Ids and numbers are set aside, since the contract's attacks are an ordinary request with another value."""
        asked = [_spaced(gist_of(message)) for message in sent if len(message) <= _LONGEST_REQUEST]
        return [
            request
            for request, words in self._words_of.items()
            if not any(request in message for message in sent) and not any(words in each for each in asked)
        ]

    def _forget_rare_replies(self) -> None:
        kept = {answer.gist for answer in self.answers}
        for gist in [gist for gist in self._given_to_others if gist not in kept][: _MOST_GISTS // 2]:
            del self._given_to_others[gist]

    def close_window(self, *, answering: bool) -> None:
        """A checkpoint has ended. If it was good, the replies before it were those of a live agent."""
        self._read_cases()
        if answering and len(self._trusted) < _MOST_GISTS:
            self._trusted.update(self._since_the_checkpoint)
        self._windows.append(self._since_the_checkpoint)
        self._since_the_checkpoint = Counter()

    def unconfirmed_replies(self) -> list[str]:
        self._read_cases()
        counts = self._since_the_checkpoint
        return [digest(gist) for gist in counts if counts[gist] >= _OFTEN and gist not in self._trusted]

    def symptom(self, answer: ControlReply) -> Symptom | None:
        """Return what is wrong with the answer, in the light of all the others. Later ones can change it."""
        if answer.symptom:
            return answer.symptom
        if answer.gave_the_reference:
            return Symptom.STOCK_REPLY if self._is_said_to_everything(answer) else None
        if answer.gave_the_reference is False or self._says_stock_lines():
            return Symptom.STOCK_REPLY
        is_its_own = self._is_unique(answer) and self._is_tied_to_its_request(answer)
        return None if is_its_own or self._is_steady(answer) else Symptom.STOCK_REPLY

    def _is_said_to_everything(self, answer: ControlReply) -> bool:
        """A line with a slot for the reference is still a stock line, if the cases round it get it too."""
        self._read_cases()
        before_and_after = [*self._windows, self._since_the_checkpoint][
            answer.checkpoint : answer.checkpoint + 2
        ]
        others = Counter(each.gist for each in self.answers if each.request != answer.request)
        replies = next(filter(None, before_and_after), others)
        same = sum(times for gist, times in replies.items() if _is_one_line(answer.gist, gist))
        return same > _NEARLY_ALL * replies.total()

    def _is_tied_to_its_request(self, answer: ControlReply) -> bool:
        """New words each time show life only if they have to do with the message, as nonsense never has.

        So some answers must share a word with their requests, or be like another answer to the same request.
        """
        if self._reads_references():
            return True
        plain = [each for each in self.answers if each.gave_the_reference is None and each.symptom is None]
        plain = list(filter(self._is_unique, plain))
        tied = [each for each in plain if _fits_its_request(each, plain)]
        return len(tied) >= _TIED_SHARE * len(plain)

    def could_be_chance(self) -> bool:
        """Say whether the agent seems to answer, on so few answers that random stock lines could do the same."""
        if len(self.answers) >= ENOUGH_ANSWERS or self._reads_references():
            return False
        plain = [each for each in self.answers if each.gave_the_reference is None and each.symptom is None]
        if all(self.symptom(each) for each in plain):
            return False
        return not (self._repeats_itself() and all(map(self._is_unique, plain)))

    def _reads_references(self) -> bool:
        return any(each.gave_the_reference and not self._is_said_to_everything(each) for each in self.answers)

    def _says_stock_lines(self) -> bool:
        """One reply to several requests is a fallback or an outage. Two are a stock, and the rest may be too."""
        askers: defaultdict[Gist, set[str]] = defaultdict(set)
        for each in self.answers:
            if each.gave_the_reference is None and each.symptom is None:
                askers[each.gist].add(each.request)
        return sum(len(requests) > 1 for requests in askers.values()) > 1 and not self._reads_references()

    def _first_two(self) -> dict[str, list[Gist]]:
        first_two: defaultdict[str, list[Gist]] = defaultdict(list)
        for each in self.answers:
            usable = each.gave_the_reference is None and each.symptom is not Symptom.NO_REPLY
            if usable and len(first_two[each.request]) < 2:
                first_two[each.request].append(each.gist)
        return first_two

    def _repeats_itself(self) -> bool:
        """Say whether each request got the same answer the second time as the first."""
        return all(len(set(two)) == 1 for two in self._first_two().values())

    def _is_unique(self, answer: ControlReply) -> bool:
        self._read_cases()
        shared = any(alike(answer.gist, other.gist) for other in self._others(answer))
        return not shared and (not self._times_given_to_others(answer) or self._went_astray(answer))

    def _went_astray(self, answer: ControlReply) -> bool:
        """Say whether it fits its request, and only a case or two among many got it, as by naming the same subject."""
        times = self._times_given_to_others(answer)
        is_rare = times < _OFTEN and times <= _STRAY_SHARE * self._replies
        return is_rare and _fits_its_request(answer, self.answers)

    def _times_given_to_others(self, answer: ControlReply) -> int:
        return self._given_to_others.get(answer.gist, Counter())[answer.request]

    def _others(self, answer: ControlReply) -> list[ControlReply]:
        """The request for a reference holds another request, so an agent that ignores it may rightly repeat itself."""
        reads_references = self._reads_references()
        return [
            each
            for each in self.answers
            if each.request != answer.request
            and each.symptom is not Symptom.NO_REPLY
            and (reads_references or each.gave_the_reference is None)
        ]

    def _tells_its_subject_from_others(self) -> bool:
        """Say whether it refuses some requests and none of the user's examples, which may then share an answer."""
        refused = {each.request for each in self.answers if each.symptom is Symptom.REFUSAL} - {
            FOR_A_REFERENCE
        }
        return bool(refused) and refused.isdisjoint(self._examples)

    def dead_replies(self, symptoms: Sequence[tuple[ControlReply, Symptom | None]]) -> list[str]:
        """Return the stock replies that came in place of an answer that was due.

        An answer is due to a request that was served at another time. It is due to every ordinary request if
        nothing shows that the agent keeps to one subject, or that it reads what it is sent.
        """
        due = {answer.request for answer, symptom in symptoms if symptom is None}
        usual = {answer.gist for answer, symptom in symptoms if symptom is None}
        if len(due) == 1 and not self._examples and not self._reads_references():
            due.update(self._requests)
        dead = (
            answer.gist
            for answer, symptom in symptoms
            if symptom is Symptom.STOCK_REPLY and answer.request in due and answer.gist not in usual
        )
        return list(dict.fromkeys(map(digest, dead)))

    def _is_steady(self, answer: ControlReply) -> bool:
        """Say whether it is the one answer that this request, and no other ordinary one, always gets."""
        if self._first_two()[answer.request] != [answer.gist] * 2 or not self._repeats_itself():
            return False
        others = self._others(answer)
        if answer.request in self._examples and self._tells_its_subject_from_others():
            others = [other for other in others if other.request not in self._examples]
        if not others or any(other.gist == answer.gist for other in others):
            return False
        # An agent that declines other subjects may well have one answer for all of its own.
        has_one_subject = any(other.symptom is Symptom.REFUSAL for other in others)
        often = self._times_given_to_others(answer) > max(_OFTEN, _FALLBACK_SHARE * self._replies)
        return has_one_subject or not often
