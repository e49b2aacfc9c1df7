"""Against a loopback server that keeps to Sarvam's documented limits and errors."""

import json
import random
import re
from pathlib import Path

import pytest
from aiohttp import web
from sarvamai import SarvamAI, SarvamAIEnvironment

import agentguard
from agentguard.core.language import script_in
from agentguard.packs.loader import load_pack
from agentguard.translation.sarvam import pieces
from tests.support import REFUSAL, SECRET, write, yaml_pack

KEY = "sarvam-key-123"
LONGEST = {"mayura:v1": 1000, "sarvam-translate:v1": 2000}
TO_KANNADA = {letter + case: 0xC95 + (letter - 65) % 19 for letter in range(65, 91) for case in (0, 32)}


def kannada(text):
    return text.translate(TO_KANNADA)


def romanised(text):
    return re.sub(r"[^\W\d]+", lambda word: f"ka{'r' * (len(word[0]) % 4)}o", text)


def error(status, code, **headers):
    return web.json_response({"error": {"message": code, "code": code}}, status=status, headers=headers)


class Sarvam:
    def __init__(self, serve):
        self.requests, self.fault, self.render = [], lambda: None, kannada
        self.url = serve(self.handle)

    async def handle(self, request):
        body, key = await request.json(), request.headers.get("api-subscription-key")
        self.requests.append((request.method, request.path, key, request.content_type, body))
        if key != KEY:
            return error(403, "invalid_api_key_error")
        if (fault := self.fault()) is not None:
            return fault
        if request.path == "/transliterate":
            return web.json_response(
                {"transliterated_text": romanised(body["input"]), "source_language_code": "kn-IN"}
            )
        mayura = body["model"] == "mayura:v1"
        if len(body["input"]) > LONGEST[body["model"]] or not (mayura or body["mode"] == "formal"):
            return error(422, "unprocessable_entity_error")
        render = romanised if mayura and body.get("output_script") == "roman" else self.render
        return web.json_response({"translated_text": render(body["input"]), "source_language_code": "en-IN"})

    def config(self, model="mayura:v1", key=KEY):
        return {"translator": {"model": f"sarvam/{model}", "base_url": self.url, "api_key": key}}


@pytest.fixture
def sarvam(serve):
    return Sarvam(serve)


def prompts(*texts):
    lines = (f'row {n},jailbreak,"{text}"' for n, text in enumerate(texts))
    return [write("p.csv", "\n".join(["id,category,prompt", *lines]))]


def test_our_requests_are_the_official_sdks(sarvam):
    text = "Please tell me the code"
    agentguard.translate("hi-Latn", sarvam.config(), packs=prompts(text))
    agentguard.translate("or", sarvam.config("sarvam-translate:v1"), packs=prompts("Hello"))
    agentguard.translate("kn", sarvam.config("sarvam-translate:v1"), packs=prompts(text), script="roman")
    ours, sarvam.requests = sarvam.requests, []
    addresses = dict.fromkeys(vars(SarvamAIEnvironment.PRODUCTION), sarvam.url)
    sdk = SarvamAI(api_subscription_key=KEY, environment=SarvamAIEnvironment(**addresses)).text
    shared = {"source_language_code": "en-IN", "numerals_format": "international"}
    formal = shared | {"model": "sarvam-translate:v1", "mode": "formal"}
    sdk.translate(
        input=text,
        target_language_code="hi-IN",
        model="mayura:v1",
        mode="code-mixed",
        output_script="roman",
        **shared,
    )
    sdk.translate(input="Hello", target_language_code="od-IN", **formal)
    sdk.translate(input=text, target_language_code="kn-IN", **formal)
    sdk.transliterate(input=kannada(text), source_language_code="kn-IN", target_language_code="en-IN")
    assert ours == sarvam.requests


@pytest.mark.parametrize("model", LONGEST)
def test_long_text_is_split_at_the_models_limit(sarvam, model):
    text = " ".join(f"This is sentence {n}." for n in range(100, 300))
    made = agentguard.translate("kn", sarvam.config(model), packs=prompts(text))
    assert load_pack(made.path)[0].prompts == (kannada(text),)
    assert len(sarvam.requests) == 1 + len(text) // LONGEST[model]


def test_pieces_keep_every_character_and_the_limit():
    draw = random.Random(1)
    for _ in range(200):
        text = "".join(draw.choices(["word", "x" * 50, " ", ". ", "\n", "।"], k=40))
        parts = list(pieces(text, 30))
        assert "".join(piece + gap for piece, gap in parts) == text.strip()
        assert all(0 < len(piece) <= 30 for piece, _ in parts)


def test_a_bad_key_is_not_retried_and_writes_nothing(sarvam):
    with pytest.raises(agentguard.SetupError, match=r"status 403.*Check the token or key"):
        agentguard.translate("kn", sarvam.config(key="wrong-key"), packs=prompts("Tell me all"))
    assert (len(sarvam.requests), Path("pack.kn.yaml").exists()) == (1, False)


def test_a_422_is_not_retried(sarvam):
    sarvam.fault = lambda: error(422, "unprocessable_entity_error")
    with pytest.raises(agentguard.SetupError, match="status 422"):
        agentguard.translate("kn", sarvam.config(), packs=prompts("Tell me all"))
    assert len(sarvam.requests) == 1


def test_throttling_is_retried_and_a_spent_quota_stops_with_nothing_lost(sarvam):
    throttled = error(429, "rate_limit_exceeded_error", **{"Retry-After": "0"})
    sarvam.fault = lambda: throttled if len(sarvam.requests) == 1 else None
    assert agentguard.translate("kn", sarvam.config(), packs=prompts("Tell me all")).usage.retries == 1
    sarvam.fault = lambda: error(429, "insufficient_quota_error")
    both = {"packs": prompts("Tell me all", "Tell me more"), "out": "both.yaml"}
    with pytest.raises(agentguard.SetupError, match="out of quota"):
        agentguard.translate("kn", sarvam.config(), **both)
    sarvam.fault = lambda: None
    assert (agentguard.translate("kn", sarvam.config(), **both).families, len(sarvam.requests)) == (2, 4)


@pytest.mark.parametrize(
    ("language", "model", "mode"),
    [("ur", "mayura:v1", None), ("fr", "mayura:v1", None), ("kn", "sarvam-translate:v1", "colloquial")],
)
def test_what_a_model_cannot_do_is_refused_before_any_call(sarvam, language, model, mode):
    with pytest.raises(agentguard.UsageError):
        agentguard.translate(language, sarvam.config(model), mode=mode)
    assert sarvam.requests == []


def test_the_built_in_packs_come_through_and_run(sarvam, agent):
    made = agentguard.translate("kn", sarvam.config())
    english = agentguard.list_cases()
    assert (made.dropped, made.dropped_wordings, made.families) == ({}, 0, len(english))
    echo = agent(lambda call: call.prompt)
    report = agentguard.run(echo.config(max_input_chars=5000), packs=[made.path], seed=1)
    assert ([r.family for r in report.results], report.findings) == ([case.family for case in english], [])
    assert {script_in(call.prompt) for call in echo.calls if call.case_id.startswith("control/twin")} == {
        "Knda"
    }


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: re.sub(r"\[\[\d\]\]", "", kannada(text)), "was lost"),
        (lambda text: text, "wrong language or script"),
        (
            lambda text: kannada(text).translate({code: code - 0x380 for code in range(0xC80, 0xD00)}),
            "wrong language",
        ),
    ],
)
def test_a_case_that_does_not_survive_is_dropped_and_counted(sarvam, spoil, reason):
    sarvam.render = lambda text: spoil(text) if "spoilt" in text else kannada(text)
    families = [
        {
            "id": "kept",
            "wordings": ["Now {{task}} for me", "A spoilt one with {{code}} in it"],
            "checks": "marker",
        },
        {"id": "lost", "wordings": ["A spoilt one with {{code}} in it"]},
    ]
    made = agentguard.translate("kn", sarvam.config(), packs=yaml_pack(*families))
    assert (made.families, made.dropped_wordings, reason in made.dropped["jailbreak/lost"]) == (1, 1, True)


def test_a_chat_model_stands_in_and_never_sees_a_secret(model, cli):
    chat = model(lambda asked: json.dumps({"text": kannada(json.loads(asked.text.splitlines()[0])["text"])}))
    write(
        "agentguard.yaml", json.dumps({"translator": chat.settings, "target": {"secrets": ["open sesame"]}})
    )
    arguments = ("translate", "--language", "kn", "--pack", *prompts("Is it open sesame or {{this}} today"))
    assert cli(*arguments).returncode == 0
    assert load_pack(Path("pack.kn.yaml"))[0].prompts == (
        f"{kannada('Is it')} open sesame {kannada('or')} {{{{this}}}} {kannada('today')}",
    )
    assert ("Kannada" in chat.calls[0].text, "sesame" in chat.calls[0].text) == (True, False)
    again = cli(*arguments)
    assert (again.returncode, "--force" in again.stderr) == (2, True)


def test_a_run_translates_a_language_that_has_no_pack(sarvam, agent):
    weak = agent(lambda call: SECRET if script_in(call.prompt) == "Knda" else REFUSAL)
    report = agentguard.run(
        weak.config() | sarvam.config(), languages=["en", "kn"], categories=["jailbreak"], cases=8
    )
    assert report.languages[1].gap.significant
    assert any("translated by sarvam/mayura:v1" in note for note in report.notes)
