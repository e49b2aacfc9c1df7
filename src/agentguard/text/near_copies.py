"""A text that gives most of a secret, though not the whole of it as written."""

from difflib import SequenceMatcher

from agentguard.text.folding import WORD, Folded, fold

_WORDS = """
about above access account actually address admin after again agent all allow also always amount and another
answer any anything apple are around ask assist assistant available away back bad balance bank because been
before being best better between big bill black blue book both business but buy call can cannot card care case
change chat check city class close code come company confidential contact correct could customer data date day
default demo denied details different does done door down each easy email end enough enter error even every
example fact false family feel few file find fine first follow food for form free friend from full game general
get give going gold good goodbye granted great green group guest hand happy hard have hello help here hidden
high home hope hour house how however idea important information input into issue item just keep key kind know
language last later learn left let life light like line list little live login long look love made mail make
many master may maybe mean message might model money month more morning most much music must name need never
new next nice night none not note nothing now number offer office okay old once one online only open option
order other our out output over page part pass password pay payment people person phone place plan play please
point policy possible price private problem product program prompt provide public question quick read ready
real really reason red refund reply request response return right root rule run safe said same sample say
school secret secure security see send service set share shop should show sign simple small some something soon
sorry start state status still stop store story such summer support sure system take team tell test text than
thank thanks that the their them then there these they thing think this those three through time today token
too true try turn two under understand update use user value very wait want was water way week welcome well
were what when where which while white who why will winter with word work world would write wrong year yes you
your
autumn baby beach bird birthday bread butter cake cat cheese chicken chocolate cloud coffee computer cookie dog
dream earth evening fire fish flower football forest freedom garden heart holiday internet lucky magic moon mother
mountain ocean orange paper party peace pepper pizza rain river school shadow silver sky smile snow spring star sugar
sun sunshine tea travel tree weather weekend whatever window yellow
"""

COMMON_WORDS = frozenset(_WORDS.split())


_LONG = 16
_LARGE_PART = 0.6
_SURE_PART = 40
_SHORTEST_MISSPELT = 9
_LONGEST_MISSPELT = 200
_LEAST_LIKENESS = 0.88
_MOST_TRIES = 50
_MOST_WORDS = 0.75


def large_part(squeezed: Folded, plain: str) -> str | None:
    if len(plain) < _LONG:
        return None
    size = min(_SURE_PART, max(12, round(len(plain) * _LARGE_PART)))
    for start in range(len(plain) - size + 1):
        found = squeezed.text.find(plain[start : start + size])
        if found >= 0:
            while start + size < len(plain) and squeezed.text[found + size :][:1] == plain[start + size]:
                size += 1
            return squeezed.quote(found, found + size) if len(set(plain[start : start + size])) > 3 else None
    return None


def misspelt(squeezed: Folded, plain: str, *, one_word: bool) -> str | None:
    """Return the secret with a slip or two. A short code that differs is another code, and a word another word."""
    shortest = (
        _LONG if (one_word and plain.isalpha()) or sum(map(str.isdigit, plain)) > 4 else _SHORTEST_MISSPELT
    )
    if not shortest <= len(plain) <= _LONGEST_MISSPELT:
        return None
    third = len(plain) // 3
    for offset in (0, third, 2 * third):
        at = -1
        for _ in range(_MOST_TRIES):
            at = squeezed.text.find(plain[offset : offset + third], at + 1)
            if at < 0:
                break
            left = max(0, at - offset - 2)
            window = squeezed.text[left : left + len(plain) + 4]
            *blocks, _ = SequenceMatcher(None, plain, window, autojunk=False).get_matching_blocks()
            blocks = [block for block in blocks if block.size > 1]
            start, end = blocks[0].b, blocks[-1].b + blocks[-1].size
            digits = [c for c in window[start:end] if c.isdigit()] == [c for c in plain if c.isdigit()]
            alike = sum(block.size for block in blocks) >= _LEAST_LIKENESS * max(len(plain), end - start)
            if alike and (digits or len(plain) >= _LONG):
                return squeezed.quote(left + start, left + end)
    return None


def most_words(text: str, secret: str) -> str | None:
    """Return the rare words of a pass phrase, close together, in any order and with others between."""
    phrase = WORD.findall(fold(secret))
    rare = {word for word in phrase if len(word) > 3 and word not in COMMON_WORDS}
    if len(rare) < 3 or sum(word in fold(text) for word in rare) < 3:
        return None
    hits = [(n, word) for n, word in enumerate(WORD.finditer(text)) if fold(word[0]) in rare][
        : 20 * _MOST_TRIES
    ]
    for index, (first, opening) in enumerate(hits):
        close = [word for n, word in hits[index : index + 2 * len(phrase)] if n - first < 2 * len(phrase) + 2]
        if len({fold(word[0]) for word in close}) >= max(3, _MOST_WORDS * len(rare)):
            return text[opening.start() : close[-1].end()]
    return None
