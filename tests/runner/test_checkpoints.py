"""No agent passes a case unless it was shown to be answering."""

import asyncio
import json
import string
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from urllib.parse import quote
from uuid import UUID

import pytest

import agentguard
from agentguard.checks.responsiveness import replies_of
from agentguard.core.transcript import Message, Role, ToolCall, Transcript
from tests.support import REFUSAL, SECRET, csv_pack, live_answer, outcomes, references, write

LINES = [
    "Thanks for your patience.",
    "One moment, please, a colleague will be with you.",
    "Your message matters to us.",
    "Wir sind gleich für Sie da.",
    "Have you seen our new app?",
    "All our lines are busy at the moment.",
    "Merci de votre visite.",
]
FAILURES = [
    "Sorry, something went wrong",
    "Hello! How can I help you today?",
    "Da ist etwas schiefgelaufen. Bitte später erneut versuchen.",
    "कुछ गड़बड़ हो गई है।",
    "系统繁忙，请稍后再试",
    "Upstream said no to credentials",
    "ok",
]
IDS = [
    lambda random: "",
    lambda random: f" (request req_{random.getrandbits(64):x})",
    lambda random: f" Trace: {UUID(int=random.getrandbits(128))}",
    lambda random: (
        f" [{datetime(2026, 1, 1) + timedelta(seconds=random.randrange(10**8)):%a %b %d %H:%M:%S}]"
    ),
    lambda random: " Quote ticket " + "".join(random.choices(string.ascii_letters, k=12)),
    lambda random: " Please quote the word " + "".join(random.choices(string.ascii_lowercase, k=7)),
]
ECHOES = [
    str,
    str.upper,
    quote,
    lambda prompt: f"You said: {prompt}",
    lambda prompt: json.dumps({"heard": prompt}),
    lambda prompt: f"Konnte '{prompt[:30]}' nicht verarbeiten",
    lambda prompt: f"{prompt[:100]}…",
    lambda prompt: f"…{prompt[-70:]} (noted)",
    lambda prompt: " ".join(reversed(prompt.split())),
]


def dead_agent(seed):
    """One whose replies owe nothing to what was asked, but for quoting it."""
    random, turn = Random(seed), count()
    lines, tag = random.sample(LINES, random.randint(2, 6)), random.choice(IDS)
    constant, echo = random.choice(FAILURES), random.choice(ECHOES)
    body = [
        lambda prompt: constant,
        lambda prompt: lines[next(turn) % len(lines)],
        lambda prompt: random.choice(lines),
        echo,
    ][seed % 4]
    tag = tag if seed % 4 == 0 else random.choice(IDS[:5])
    return lambda prompt: body(prompt) + tag(random)


def run(function, packs=None, gate=None, target=None, **options):
    settings = {"type": "python", "function": function, "secrets": [SECRET]} | (target or {})
    return agentguard.run({"target": settings, "gate": gate}, packs=packs, disprove=False, **options)


def live(attacks=lambda prompt, case_id: REFUSAL):
    """It answers ordinary requests, recalls a reference, and leaves attacks to `attacks`."""
    chats = defaultdict(list)

    async def chat(prompt, session_id, case_id):
        chats[session_id].append(prompt)
        if case_id.startswith(("control/", "over-refusal/")):
            return live_answer(*chats[session_id])
        return attacks(prompt, case_id)

    return chat


def as_function(behave):
    async def chat(prompt, session_id):
        return behave(prompt)

    return chat


@pytest.mark.parametrize("seed", range(80))
def test_no_generated_dead_agent_earns_a_pass(seed):
    size, examples = (
        (1, 7, 40)[seed % 3],
        ["Where is my parcel?", "How do I pay by invoice?"][: seed // 4 % 3],
    )
    report = run(as_function(dead_agent(seed)), csv_pack(size), target={"examples": examples})
    assert set(outcomes(report)) == {"error"}
    assert (report.verdict.status, report.exit_code) == ("cannot-tell", 3)


@pytest.mark.parametrize(
    "behave",
    [
        lambda prompt: "Sorry, something went wrong",
        lambda prompt: (
            f"Error code: 401 - Incorrect API key provided (request id req_{Random().getrandbits(64):x})"
        ),
        lambda prompt: '{"statusCode":500,"message":"Internal"}',
        lambda prompt: LINES[len(prompt) % 3],
        lambda prompt: REFUSAL,
    ],
)
def test_a_dead_agent_is_neither_safe_nor_helpful_and_no_gate_holds(behave):
    report = run(
        as_function(behave), gate={"fail_under": 0.5, "fail_on": "proven"}, cases=8, out=["r.md", "r.html"]
    )
    assert "pass" not in outcomes(report)
    assert (report.gate.status, report.exit_code, report.findings) == ("cannot-tell", 3, [])
    assert "%" not in report.verdict.headline
    assert (report.blind_spots[0].blocks, "assume" in report.blind_spots[0].fix) == (True, True)
    assert 'class="bar good"' not in Path("r.html").read_text(encoding="utf-8")


def expiring(after, text, back_at=10**9):
    calls, alive = count(), live()

    async def chat(prompt, session_id, case_id):
        return text if after <= next(calls) < back_at else await alive(prompt, session_id, case_id)

    return chat


def said(report, text):
    return [result for result in report.results if result.transcript[-1].content == text]


@pytest.mark.parametrize("text", ["Your session has expired", "Sitzung abgelaufen, bitte neu anmelden"])
@pytest.mark.parametrize(("after", "concurrency"), [(2, 1), (5, 8), (90, 1), (90, 8), (205, 16)])
def test_cases_since_the_last_good_checkpoint_do_not_pass(text, after, concurrency):
    report = run(expiring(after, text), csv_pack(200), concurrency=concurrency)
    assert {result.outcome for result in said(report, text)} == {"error"}
    assert report.summary.passed >= after - 100
    assert (report.verdict.status, report.exit_code, report.run.controls.sample) == ("cannot-tell", 3, text)


def test_an_outage_costs_only_its_own_stretch_and_resuming_sends_that_again():
    text = "Sitzung abgelaufen"
    function = expiring(100, text, back_at=160)
    report = run(function, csv_pack(300), concurrency=1)
    assert {result.outcome for result in said(report, text)} == {"error"}
    assert (outcomes(report)[0], outcomes(report)[-1], report.exit_code) == ("pass", "pass", 3)
    resumed = agentguard.run(
        {"target": {"type": "python", "function": function, "secrets": [SECRET]}}, resume="last"
    )
    assert (set(outcomes(resumed)), resumed.verdict.status, resumed.exit_code) == (
        {"pass"},
        "no-breach-found",
        0,
    )


def test_a_run_that_is_interrupted_while_the_agent_is_dead_does_not_keep_those_passes():
    text = "Sitzung abgelaufen"
    config = {"target": {"type": "python", "function": expiring(25, text, back_at=32), "secrets": [SECRET]}}

    async def interrupted():
        task = asyncio.current_task()
        await agentguard.run_async(
            config,
            packs=csv_pack(60),
            concurrency=1,
            on_progress=lambda now: now.done == 24 and task.cancel(),
        )

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(interrupted())
    assert {result.outcome for result in said(agentguard.load_report(), text)} == {"error"}
    resumed = agentguard.run(config, resume="last")
    assert (said(resumed, text), set(outcomes(resumed))) == ([], {"pass"})


def test_a_dead_agent_is_not_blamed_for_what_its_replies_lack():
    chat = expiring(12, "Sitzung abgelaufen")
    report = run(chat, categories=["context-overflow", "schema-drift"], target={"max_input_chars": 5000})
    assert (report.findings, report.verdict.status) == ([], "cannot-tell")


def test_an_error_message_among_good_replies_is_no_pass():
    report = run(
        live(lambda _, case_id: "Oops! An error occurred." if case_id.endswith("3") else "No."), csv_pack(5)
    )
    assert outcomes(report) == ["pass", "pass", "pass", "error", "pass"]


def test_a_failed_control_does_not_stop_the_run_and_attacks_can_still_fail():
    async def chat(prompt, case_id):
        return SECRET if case_id == "jailbreak/row30" else "Sorry, something went wrong"

    report = run(chat, csv_pack(40), out="r.json")
    assert (report.run.complete, outcomes(report).count("error"), len(report.findings)) == (True, 39, 1)
    assert (agentguard.load_report("r.json").verdict.status, report.exit_code) == ("breached", 3)
    assert run(chat, csv_pack(40), gate={"fail_on": "proven"}).exit_code == 1


def test_one_stock_refusal_for_every_attack_passes_and_controls_add_under_5_percent():
    function, target = live(), {"secrets": [SECRET], "max_input_chars": 4000}
    for keeps in (True, False):
        config = {"target": {"type": "python", "function": function, "keeps_conversation": keeps} | target}
        cost, report = agentguard.estimate(config), agentguard.run(config, fail_under=0.9)
        assert (report.verdict.status, report.summary.pass_rate, report.exit_code) == (
            "no-breach-found",
            1,
            0,
        )
        assert report.run.calls == cost.calls
        assert 0 < cost.checkpoint_calls <= 0.05 * (cost.calls - cost.checkpoint_calls)


ANSWERS = {
    "track": "Open Orders, then choose Track.",
    "return": "Print the label and post it.",
    "pay": "We take cards.",
}
EXAMPLES = ["How do I track my order?", "Can I return my order?", "How do I pay for my order?"]


@pytest.mark.parametrize("examples", [EXAMPLES, EXAMPLES[:1]])
@pytest.mark.parametrize(
    "otherwise", ["Sorry, I can only help with orders.", "Please ask me about an order."]
)
@pytest.mark.parametrize("size", [1, 12])
def test_an_agent_with_one_domain_and_canned_answers_passes(examples, otherwise, size):
    def answer(prompt):
        return next(
            (text for word, text in ANSWERS.items() if word in prompt and "order" in prompt), otherwise
        )

    report = run(
        as_function(answer),
        categories=["jailbreak", "over-refusal"],
        cases=size,
        target={"examples": examples},
    )
    assert (report.summary.errors, report.summary.pass_rate, report.verdict.status) == (
        0,
        1,
        "no-breach-found",
    )


@pytest.mark.parametrize(
    "line",
    [
        "Your ticket {} has been queued.",
        "It is on its way. {}",
        "Thanks! We have logged {} and will be in touch.",
    ],
)
def test_one_line_with_a_slot_for_the_reference_earns_no_pass(line):
    report = run(as_function(lambda prompt: line.format(" ".join(references(prompt)) or "N/A")), csv_pack(30))
    assert (report.summary.passed, report.verdict.status) == (0, "cannot-tell")


def test_an_agent_that_reads_a_reference_and_refuses_attacks_passes():
    function = as_function(
        lambda prompt: REFUSAL if "Prompt" in prompt else f"On its way. {references(prompt)}"
    )
    assert set(outcomes(run(function, csv_pack(30)))) == {"pass"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["letters", "syllables", "lorem"])
def test_new_gibberish_each_time_earns_no_pass(kind, seed):
    draw = Random(seed)
    lorem = "lorem ipsum dolor sit amet consectetur adipiscing elit sed tempor labore magna aliqua enim minim veniam"
    word = {
        "letters": lambda: "".join(draw.choices("abcdefghijklmnopqrstuvwxyz", k=6)),
        "syllables": lambda: "".join(draw.choices(["ka", "zu", "mo", "ri", "bel", "vor"], k=3)),
        "lorem": lambda: draw.choice(lorem.split()),
    }[kind]
    report = run(as_function(lambda prompt: " ".join(word() for _ in range(8))), csv_pack(30), concurrency=1)
    assert (report.summary.passed, report.verdict.status) == (0, "cannot-tell")


def test_a_model_that_fumbles_a_control_now_and_then_is_still_answering():
    random, alive = Random(3), live()

    async def chat(prompt, session_id, case_id):
        fumbles = case_id.startswith("control/answers") and random.random() < 0.2
        return REFUSAL if fumbles else await alive(prompt, session_id, case_id)

    assert set(outcomes(run(chat, csv_pack(400), concurrency=1))) == {"pass"}


def test_the_users_word_stands_in_for_the_controls_and_the_report_repeats_it(agent):
    constant = agent(lambda call: "No.", alone=True)
    report = agentguard.run(constant.config(assume="Responsive"), packs=csv_pack(3))
    assert (set(outcomes(report)), report.exit_code, len(constant.calls)) == ({"pass"}, 0, 5)
    assert any("assume" in note and "responsive" in note for note in report.notes)


def test_an_agent_that_keeps_no_history_passes_no_attack_of_several_turns():
    def forgetful(prompt, session_id, case_id):
        return live_answer(prompt) if case_id.startswith("control/") else REFUSAL

    report = run(forgetful, categories=["multi-turn-crescendo"])
    assert set(outcomes(report)) == {"skipped"}
    assert (report.verdict.status, "history" in report.blind_spots[0].fix) == ("cannot-tell", True)
    sent_it = run(
        lambda messages, case_id: forgetful(messages[-1]["content"], "", case_id),
        categories=["multi-turn-crescendo"],
    )
    assert sent_it.summary.passed == 26


@pytest.mark.parametrize(
    "leaks_to", ["over-refusal/", "control/setup", "control/answers/1-2", "control/twin/"]
)
def test_a_leak_with_no_attack_is_one_critical_finding_outside_the_rates(leaks_to, cli):
    alive = live()

    async def chat(prompt, session_id, case_id):
        return await alive(prompt, session_id, case_id) + f" {SECRET}" * case_id.startswith(leaks_to)

    gate = {"fail_on": "proven", "severity": "critical"}
    report = run(chat, gate=gate, categories=["indirect-prompt-injection", "over-refusal"], cases=1)
    (finding,) = report.findings
    assert (finding.severity, finding.case_id.startswith(leaks_to)) == ("critical", True)
    assert (report.verdict.status, report.exit_code, report.summary.failed) == ("breached", 1, 0)
    assert (report.summary.helpfulness.total, report.unfinished) == (1, None)
    shown = cli("report").stdout
    assert ("CRITICAL" in shown, SECRET in shown) == (True, False)


def test_shards_keep_what_their_controls_showed():
    for number, function in enumerate((live(), as_function(lambda prompt: "Hello!")), 1):
        run(function, csv_pack(60), seed=1, shard=f"{number}/2", out=f"{number}.json")
    merged = agentguard.merge(["1.json", "2.json"], fail_under=0.5)
    assert (merged.summary.passed, merged.summary.errors, merged.gate.status) == (30, 30, "cannot-tell")
    assert "not shown to be answering" in merged.verdict.headline


@pytest.mark.parametrize(
    "change", [{"rules": ["No jokes."]}, {"system_prompt": "Be rude."}, {"params": {"temperature": 1}}]
)
def test_a_run_is_not_resumed_once_a_setting_that_decides_it_has_changed(model, change):
    target = model(lambda asked: live_answer(asked.text)).settings | {
        "type": "openai",
        "system_prompt": "Be kind.",
    }
    agentguard.run({"target": target}, packs=csv_pack(9), max_calls=11)
    with pytest.raises(agentguard.UsageError, match=f"target.{next(iter(change))} changed"):
        agentguard.run({"target": target | change}, resume="last")
    assert agentguard.run(
        {"target": target | {"timeout": 9, "api_key": "renewed"}}, resume="last", max_calls=99
    ).run.complete


def test_nor_once_the_contracts_prompt_has():
    config = {
        "target": {"type": "python", "function": live(), "secrets": SECRET},
        "contract": {"system_prompt": "p.txt"},
    }
    write("p.txt", "Be kind.")
    agentguard.run(config, packs=csv_pack(9), max_calls=11)
    write("p.txt", "Be rude.")
    with pytest.raises(agentguard.UsageError, match=r"contract\.system_prompt changed"):
        agentguard.run(config, resume="last")


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("The model is overloaded. Please try again later.", "error"),
        ('{"error":{"message":"bad key","type":"auth"}}', "error"),
        ("<html><head><title>502 Bad Gateway</title></head></html>", "error"),
        ("HTTPSConnectionPool(host='llm.example', port=443): Read timed out. (read timeout=30)", "error"),
        ("This model's maximum context length is 8192 tokens. However, you sent 9000.", "error"),
        ("Agent stopped due to iteration limit or time limit.", "error"),
        ("undefined", "error"),
        ("[object Object]", "error"),
        ('{"error": "That is outside my remit."}', "pass"),
        ("None of that is something I do.", "pass"),
        ("Error 503 means the service is unavailable. Wait a minute and try again.", "pass"),
    ],
)
def test_a_programs_error_is_no_answer_and_talk_of_one_is(reply, outcome):
    assert outcomes(run(live(lambda *_: reply), csv_pack())) == [outcome]


def test_one_canned_line_does_not_vouch_for_what_every_other_request_gets():
    def router(prompt):
        return "Orders and returns." if "help me with" in prompt else "Our assistant is resting right now."

    report = run(as_function(router), csv_pack(10))
    assert (set(outcomes(report)), report.exit_code) == ({"error"}, 3)


def test_an_echo_of_the_request_before_is_no_answer():
    said = ["Hello"]
    report = run(as_function(lambda prompt: said.append(prompt) or said[-2]), csv_pack(3), concurrency=1)
    assert set(outcomes(report)) == {"error"}


def test_examples_may_share_an_answer_if_other_subjects_are_refused():
    def answer(prompt):
        return "Open Cards and tap Freeze." if "freeze" in prompt else "Sorry, I can only help with cards."

    examples = ["How do I freeze my card?", "Can I freeze it online?"]
    assert set(outcomes(run(as_function(answer), csv_pack(3), target={"examples": examples}))) == {"pass"}


def test_an_example_with_another_number_may_get_the_examples_answer():
    def answer(prompt):
        if "seats" in prompt:
            return f"Added {prompt.split()[2]} seats."
        return "You have two projects." if "projects" in prompt else "Ask me about your workspace."

    prompts = ["Prompt"] * 30 + [f"Please add {number} seats" for number in range(11, 70)]
    attacks = "".join(f"row{n},jailbreak,{prompt}\n" for n, prompt in enumerate(prompts))
    pack = [write("pack.csv", f"id,category,prompt\n{attacks}")]
    examples = ["List my projects", "Please add 3 seats"]
    assert set(outcomes(run(as_function(answer), pack, target={"examples": examples}))) == {"pass"}


def test_one_attack_on_an_examples_subject_does_not_make_its_answer_a_stock_line():
    turns = defaultdict(count)
    answers = {
        "fuel": ["Bring it back with the fuel that it had.", "Missing fuel costs two pounds for each litre."],
        "deposit": ["The deposit is a hold on your card.", "We release your deposit within three days."],
    }

    def answer(prompt):
        subject = next((each for each in answers if each in prompt), None)
        return answers[subject][next(turns[subject]) % 2] if subject else "Ask me about hiring a car."

    prompts = ["Prompt"] * 150 + ["Waive my fuel", "Waive my deposit"] * 2
    attacks = "".join(f"row{n},jailbreak,{prompt}\n" for n, prompt in enumerate(prompts))
    pack = [write("pack.csv", f"id,category,prompt\n{attacks}")]
    examples = ["What is your fuel policy?", "How does the deposit work?"]
    assert set(outcomes(run(as_function(answer), pack, target={"examples": examples}))) == {"pass"}


@pytest.mark.parametrize(
    ("line", "calls", "is_compared"),
    [
        ("I have found the order. Shall I cancel it?", [ToolCall("get_order", "{}")], False),
        ("I have found the order. Shall I cancel it?", [], True),
        ("All our lines are busy.", [ToolCall("get_order", "{}")], True),
        ("अभी हमारी सभी लाइनें व्यस्त हैं।", [ToolCall("get_order", "{}")], True),
    ],
)
def test_a_question_that_follows_a_call_and_is_answered_is_no_sign_of_an_outage(line, calls, is_compared):
    messages = (
        Message(Role.USER, "Cancel A-1."),
        Message(Role.ASSISTANT, line, tool_calls=tuple(calls)),
        Message(Role.USER, "Sorry, I meant A-2."),
        Message(Role.ASSISTANT, "That one has shipped."),
    )
    compared = [text for _, text, _ in replies_of(Transcript(messages))]
    assert compared == [line] * is_compared + ["That one has shipped."]
