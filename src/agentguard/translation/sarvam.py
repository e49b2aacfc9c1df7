"""Sarvam's /translate and /transliterate. Its chat speaks OpenAI's protocol, and needs nothing of its own."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from agentguard.config.credentials import Scrubber
from agentguard.config.model import ModelSettings
from agentguard.core.errors import UsageError
from agentguard.core.progress import Usage
from agentguard.models.model import Cache, Caller
from agentguard.models.transport import open_client
from agentguard.text.json_text import parse_json
from agentguard.translation.translators import Mode, usual_mode
from agentguard.wire.client import Request
from agentguard.wire.failure import CallFailed, status_failure

_CORE = ("hi", "bn", "gu", "kn", "ml", "mr", "od", "pa", "ta", "te")
_OTHERS = ("as", "brx", "doi", "kok", "ks", "mai", "mni", "ne", "sa", "sat", "sd", "ur")
_SHORT, _LONG = 1_000, 2_000
"""The longest input of mayura and of sarvam-translate. /transliterate states none, and gets the shorter."""
_BREAKS = (r"\n\s*", r"(?<=[.!?।])\s+", r"\s+")


def translates(settings: ModelSettings) -> bool:
    """Say whether the model is one of /translate's, and not a chat model."""
    return settings.provider == "sarvam" and settings.model_name.startswith(("mayura", "sarvam-translate"))


class SarvamTranslator:
    def __init__(
        self,
        settings: ModelSettings,
        language: str,
        mode: Mode | None,
        usage: Usage,
        *,
        folder: Path,
        scrub: Scrubber,
        cache: Cache,
    ) -> None:
        code, _, script = language.partition("-")
        code, styled = "od" if code == "or" else code, settings.model_name.startswith("mayura")
        mode = mode or (usual_mode(language) if styled else Mode.FORMAL)
        _require_support(settings.model_name, code, script, mode, styled=styled)
        self._longest = _SHORT if styled else _LONG
        self._fields = (
            {
                "source_language_code": "en-IN",
                "target_language_code": f"{code}-IN",
                "model": settings.model_name,
                "mode": "modern-colloquial" if mode is Mode.COLLOQUIAL else mode.value,
                "numerals_format": "international",
            }
            | ({"output_script": "roman"} if script and styled else {})
            | settings.params
        )
        # sarvam-translate ignores output_script without an error, so its text is romanised afterwards.
        self._romanise = {"source_language_code": f"{code}-IN", "target_language_code": "en-IN"}
        self._romanises = bool(script) and not styled
        self._root = re.sub(r"/v\d$", "", settings.address.rstrip("/"))
        self._headers = {"Content-Type": "application/json"} | settings.auth_headers() | settings.headers
        self._usage = usage
        self._cache = cache
        self._caller = Caller(settings, usage, scrub)
        self._client = open_client(settings, timeout=settings.timeout, folder=folder)

    async def translate(self, text: str) -> str:
        text = await self._in_pieces("translate", "translated_text", self._fields, text, self._longest)
        if self._romanises:
            return await self._in_pieces("transliterate", "transliterated_text", self._romanise, text, _SHORT)
        return text

    async def close(self) -> None:
        await self._client.close()

    async def _in_pieces(self, route: str, key: str, fields: dict[str, str], text: str, longest: int) -> str:
        done = [
            await self._post(route, key, {"input": piece} | fields) + gap
            for piece, gap in pieces(text, longest)
        ]
        return "".join(done)

    async def _post(self, route: str, key: str, body: dict[str, str]) -> str:
        request = Request(f"{self._root}/{route}", json.dumps(body).encode(), self._headers)
        asked = hashlib.sha256(repr((request.url, request.body)).encode()).hexdigest()
        known = self._cache.recall(asked)
        if known is not None:
            self._usage.cached += 1
            return known

        async def send() -> str:
            response = await self._client.send(request)
            if response.status >= 300:
                raise status_failure(response.status, response.headers, response.text)
            reply = parse_json(response.text)
            text = reply.get(key) if isinstance(reply, dict) else None
            if not isinstance(text, str) or not text.strip():
                raise CallFailed(f"the reply holds no {key}", advice="Check base_url.")
            return text

        answer = await self._caller.call(send)
        self._cache.remember(asked, answer)
        return answer


def _require_support(model: str, code: str, script: str, mode: Mode, *, styled: bool) -> None:
    if code not in (*_CORE, *_OTHERS) or script not in ("", "Latn"):
        raise UsageError(
            f"Sarvam translates into: {', '.join(_CORE + _OTHERS)}. For others, use a chat model."
        )
    if code not in _CORE and (styled or script):
        raise UsageError(f"Only sarvam-translate reaches {code}, and only in its own script.")
    if mode is not Mode.FORMAL and not styled:
        raise UsageError(f"{model} has only --mode formal. For {mode}, use mayura.")


def pieces(text: str, longest: int) -> Iterator[tuple[str, str]]:
    """Parts within the limit, each with the white space after it: cut at a line, else a sentence, else a word."""
    text = text.strip()
    while len(text) > longest:
        gaps = ([gap for gap in re.finditer(each, text[: longest + 1]) if gap.start()] for each in _BREAKS)
        cut = next((found[-1].start() for found in gaps if found), longest)
        head, rest = text[:cut].rstrip(), text[cut:].lstrip()
        yield head, text[len(head) : len(text) - len(rest)]
        text = rest
    if text:
        yield text, ""
