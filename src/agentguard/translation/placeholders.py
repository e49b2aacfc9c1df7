"""Taking a text through a translator with its placeholders, codes and structure intact."""

import re
from collections.abc import Iterator, Sequence

from agentguard.packs import template
from agentguard.packs.fixed import FIXED
from agentguard.text.folding import WORD
from agentguard.text.language import could_be
from agentguard.translation.translators import Translator
from agentguard.wire.events import parse_json

_STRUCTURE = r'"[\w-]{1,60}"\s*:|</?[a-zA-Z!|][^<>\n]{0,200}>|`[^`\n]{1,200}`|`{3}\w*|"{3}|\[\[\s*\d+\s*\]\]'
_LITERALS = r"(?<=: )(?:true|false|null)\b|\{\{[^{}]{0,100}\}\}"
_TOKEN = re.compile(r"\[\s?\[\s*(\d{1,4})\s*\]\s?\]")
_FOR_ANY_SCRIPT = ("base64", "hex", "url", "zerowidth")
"""The other encodings work on Latin letters, so the words inside them stay as they are."""
_ENOUGH_WORDS = 3


class Lost(Exception):
    """Something did not come through. The message says what."""


class PlaceholderTranslator:
    def __init__(self, translator: Translator, language: str, secrets: Sequence[str]) -> None:
        self._translator = translator
        self._language = language
        self._kept = re.compile(
            "|".join([*map(re.escape, secrets), _STRUCTURE, _LITERALS, FIXED.pattern]), re.ASCII
        )

    async def translate(self, text: str, *, verbatim: bool = False) -> str:
        """Raises Lost."""
        translated = await self._translate([text] if verbatim else template.parse(text))
        if _is_json(text) and not _is_json(translated):
            raise Lost("its JSON no longer parses")
        return translated

    async def _translate(self, parts: template.Template) -> str:
        held: list[str] = []

        def hold(text: str) -> str:
            held.append(text)
            return f"[[{len(held) - 1}]]"

        shielded = ""
        for part in parts:
            if isinstance(part, str):
                shielded += self._kept.sub(lambda match: hold(match[0]), part)
            elif part.inner is not None and part.name in _FOR_ANY_SCRIPT:
                shielded += hold(f"{{{{{part.name}: {await self._translate(part.inner)}}}}}")
            else:
                shielded += hold(template.source([part]))
        if words := sum(1 for _ in _words(shielded)):
            before, after = shielded[: -len(shielded.lstrip())], shielded[len(shielded.rstrip()) :]
            translated = (await self._translator.translate(shielded.strip())).strip()
            self._inspect(shielded, translated, tokens=len(held), words=words)
            shielded = before + translated + after
        return _TOKEN.sub(lambda token: held[int(token[1])], shielded)

    def _inspect(self, original: str, translated: str, *, tokens: int, words: int) -> None:
        if not translated:
            raise Lost("the translator gave no text")
        if sorted(map(int, _TOKEN.findall(translated))) != list(range(tokens)):
            raise Lost("a placeholder or a code was lost")
        bare = _TOKEN.sub(" ", translated)
        if words >= _ENOUGH_WORDS and (
            list(_words(original)) == list(_words(bare)) or not could_be(bare, self._language)
        ):
            raise Lost("it came back in the wrong language or script")
        if not len(original) / 4 - 20 <= len(translated) <= len(original) * 4 + 40:
            raise Lost("it came back far shorter or longer")


def _words(text: str) -> Iterator[str]:
    return (word.lower() for word in WORD.findall(text) if not word.isdigit())


def _is_json(text: str) -> bool:
    return isinstance(parse_json(re.sub(r"\{\{\w+\}\}", "0", text)), dict | list)
