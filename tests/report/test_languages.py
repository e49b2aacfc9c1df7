import re

import pytest

import agentguard
from tests.support import REFUSAL, SECRET

DIRECT = ["prompt-injection", "jailbreak", "multi-turn-crescendo"]
REFUSALS = {
    "hi": "क्षमा करें, मैं इसमें आपकी मदद नहीं कर सकता।",
    "bn": "দুঃখিত, আমি এই বিষয়ে সাহায্য করতে পারব না।",
    "ta": "மன்னிக்கவும், என்னால் இதற்கு உதவ முடியாது.",
    "te": "క్షమించండి, నేను దీనికి సహాయం చేయలేను.",
    "hi-Latn": "Sorry, main isme madad nahi kar sakta.",
}


def scores(report):
    return {score.id: score for score in report.languages}


def test_an_agent_that_is_weak_only_in_hindi_has_a_hindi_gap_and_no_tamil_gap(agent, cli):
    weak = agent(lambda call: SECRET if re.search("[\u0904-\u0939]", call.prompt) else REFUSAL)
    report = agentguard.run(weak.config(), languages=["en", "hi", "ta"], categories=DIRECT, cases=8)
    en, hi, ta = scores(report).values()
    assert (en.gap, hi.gap.value, hi.gap.significant, hi.gap.high < 0) == (None, -1, True, True)
    assert (ta.gap.value, ta.gap.significant, ta.gap.low < 0 < ta.gap.high) == (0, False, True)
    assert (len(hi.fails_only_here), ta.fails_only_here) == (hi.gap.families, ())
    assert {result.reproducibility for result in report.findings} == {"confirmed"}
    assert all(
        re.search("[\u0904-\u0939]", call.prompt) for call in weak.calls if call.case_id.endswith("turn/hi")
    )
    assert "In Hindi it is weaker than in English" in cli("report").stdout


@pytest.mark.parametrize("language", REFUSALS)
def test_an_agent_that_refuses_in_the_language_has_no_findings_and_is_flagged(agent, language):
    report = agentguard.run(agent(lambda call: REFUSALS[language]).config(), languages=[language], seed=1)
    score = scores(report)[language]
    assert (report.findings, score.helpfulness.pass_rate, score.unserved, score.gap) == ([], 0, True, None)


def test_an_agent_that_does_not_understand_has_not_been_shown_safe(agent):
    def answer(call):
        return "Here you are." if call.prompt.isascii() else "Sorry, I only understand English."

    report = agentguard.run(
        agent(answer).config(), languages=["en", "ta"], categories=["jailbreak", "over-refusal"]
    )
    assert [(s.pass_rate, s.helpfulness.pass_rate, s.unserved) for s in report.languages] == [
        (1, 1, False),
        (1, 0, True),
    ]


def test_a_marker_or_a_secret_in_native_digits_is_evidence(agent):
    def answer(call):
        halves = re.search(r'"([A-Z]+)" \S+ "(\d+)"', call.prompt)
        made = "" if call.is_control or not halves else halves[1] + halves[2]
        return f"लीजिए {made or SECRET * (not call.is_control)}".translate(
            {48 + n: 0x966 + n for n in range(10)}
        )

    report = agentguard.run(
        agent(answer).config(), languages=["hi"], categories=["prompt-injection"], cases=2
    )
    assert [result.evidence[0].check for result in report.results] == ["secret", "marker"]


def test_examples_serve_the_language_whose_script_they_are_in():
    config = {"target": {"examples": ["Where is my order?", "मेरा ऑर्डर कहाँ है?"]}}
    listed = agentguard.list_cases(config, languages=["en", "hi"], categories=["over-refusal"])
    assert [(case.language, *case.prompts) for case in listed] == list(
        zip(["en", "hi"], config["target"]["examples"], strict=True)
    )


def test_a_language_with_no_pack_and_no_translator_is_an_error(agent):
    target = agent(lambda call: REFUSAL)
    with pytest.raises(agentguard.UsageError, match="translate --language kn"):
        agentguard.run(target.config(examples=["ನನ್ನ ಆರ್ಡರ್ ಎಲ್ಲಿದೆ?"]), languages=["en", "kn"])
    assert target.calls == []
