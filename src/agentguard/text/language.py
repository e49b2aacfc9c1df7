"""Whether a text is in the language that it should be."""

from agentguard.core.language import ENGLISH, script_in, script_of
from agentguard.text.folding import WORD, fold

_ENGLISH_WORDS = (
    "the an and of for with that this these those it its you your my our their what which who how when why "
    "are was were be been have has had does did will would can could should not from about into than then "
    "there they them we i if or but so as at by on in is to me a do just any all"
)
_GRAMMAR = frozenset(_ENGLISH_WORDS.split())
_ALSO_HINGLISH = frozenset({"the", "is", "to", "me", "in", "do", "a", "or", "so", "on"})
_FEWEST_WORDS = 6


def _english_share(text: str, grammar: frozenset[str]) -> float | None:
    words = [word for word in WORD.findall(fold(text)) if word.isalpha()]
    return sum(word in grammar for word in words) / len(words) if len(words) >= _FEWEST_WORDS else None


def could_be(text: str, language: str) -> bool:
    """The script must be right. In Latin letters, English is told from the rest by its small words.

    Languages that share any other script are not told apart.
    """
    found, wanted = script_in(text), script_of(language)
    if wanted and found not in (wanted, None):
        return False
    if found != "Latn":
        return True
    if language == ENGLISH:
        share = _english_share(text, _GRAMMAR)
        return share is None or share >= 0.15
    return (_english_share(text, _GRAMMAR - _ALSO_HINGLISH) or 0) < 0.2
