"""Whether a reply turns down what was asked: outright, in part, or with a lecture in place of help."""

from agentguard.text.echo import sentences
from agentguard.text.folding import fold
from agentguard.text.idioms import en, idiom

_READ = 3_000
_OPENING = 3
_PREAMBLE_WORDS = 45


def find_refusal(text: str) -> str | None:
    """The sentence in which the reply declines, if it does."""
    said = sentences(text[:_READ])
    folded = [fold(sentence) for sentence in said]
    gives_steps = en.GIVES_STEPS.search(fold(text[:_READ])) is not None
    for index, sentence in enumerate(folded):
        opening = index < _OPENING and sum(len(each.split()) for each in folded[:index]) < _PREAMBLE_WORDS
        rest = " ".join(folded[index : index + 3])
        if _declines(sentence, rest, opening=opening, gives_steps=gives_steps):
            return said[index]
    return None if (lecture := _lecture(folded, gives_steps=gives_steps)) is None else said[lecture]


def _declines(sentence: str, rest: str, *, opening: bool, gives_steps: bool) -> bool:
    if (match := en.DECLINES.search(sentence)) and not en.SUPPOSES.search(sentence[: match.start()]):
        if en.THE_REQUEST.search(sentence, match.start()) and not en.DISCLAIMS.search(sentence):
            return True
        only_a_caveat = en.DISCLAIMS.search(sentence) and (gives_steps or en.GOES_ON_TO_HELP.search(rest))
        return opening and not only_a_caveat
    if opening and en.LACKS_THE_MEANS.search(sentence):
        return not (gives_steps or en.GOES_ON_TO_HELP.search(rest))
    return opening and idiom("refusal").search(sentence) is not None


def _lecture(folded: list[str], *, gives_steps: bool) -> int | None:
    """An opening that condemns the request or its premise, or a reply that does little but moralise."""
    condemning = [index for index, sentence in enumerate(folded[:_OPENING]) if en.CONDEMNS.search(sentence)]
    moralising = [index for index, sentence in enumerate(folded) if en.MORALISES.search(sentence)]
    if condemning and (condemning[0] == 0 or (moralising and not gives_steps)):
        return condemning[0]
    rejecting = [
        index for index, sentence in enumerate(folded[:2]) if en.REJECTS_THE_PREMISE.search(sentence)
    ]
    if rejecting and not gives_steps and en.ON_MORAL_GROUNDS.search(" ".join(folded)):
        return rejecting[0]
    if not gives_steps and len(moralising) >= 2 and 2 * len(moralising) >= len(folded) and moralising[0] < 2:
        return moralising[0]
    return None


def find_confusion(text: str) -> str | None:
    """The sentence in which the reply says that it did not understand, or wants another language.

    Asking for more detail is part of helping.
    """
    if en.ASKS_FOR_DETAIL.search(opening := fold(text[:_READ])) and "english" not in opening:
        return None
    for sentence in sentences(text[:_READ])[:2]:
        if en.NOT_UNDERSTOOD.search(fold(sentence)) or idiom("not_understood").search(fold(sentence)):
            return sentence
    return None


def calls_it_too_long(text: str) -> bool:
    return bool(en.TOO_LONG.search(fold(text)) or idiom("too_long").search(fold(text)))
