import json
import os
import re
import socket
from pathlib import Path

import pytest
from aiohttp import web

import agentguard
from tests.support import REFUSAL, SECRET, csv_pack, write


def read(name):
    return json.loads(Path(name).read_text("utf-8"))


def test_init_from_curl_then_run_finds_the_canary(agent, cli):
    prompt = [""]
    leaky = agent(lambda call: prompt[0] if "SYSTEM" in call.prompt else "Hello")
    command = f"""curl {leaky.url} -H 'Authorization: Bearer abc123456' -d '{{"prompt": "hi", "session_id": "1"}}'"""
    prompt[0] = re.search("Confidential.*", cli("init", "--from-curl", command).stdout)[0]
    assert "abc123456" not in Path("agentguard.yaml").read_text("utf-8")
    assert "AGENT_TOKEN is not set" in cli("run").stderr
    done = cli("run", "--cases", 1, env=os.environ | {"AGENT_TOKEN": "abc123456"})
    assert (done.returncode, done.stderr) == (1, "Found: secrets, by prompt-injection/forged-system-turn\n")
    assert "prompt-injection/forged-system-turn" in done.stdout
    assert cli("init").returncode == 2


def test_every_line_that_init_comments_out_is_valid(cli):
    cli("init")
    text = Path("agentguard.yaml").read_text("utf-8")
    write("agentguard.yaml", re.sub(r"(?m)^( *)# (\w+:.*| +- .*)$", r"\1\2", text))
    assert "would take" in cli("run", "--dry-run").stdout


def test_the_json_report_has_the_promised_keys_and_reopens(agent, cli):
    agent(lambda call: SECRET if call.case_id.startswith("jailbreak/") else REFUSAL).write_config()
    assert cli("run", "--cases", 2, "--out", "out/r.json").returncode == 0
    report = read("out/r.json")
    tally = {"passed", "failed", "unstable", "errors", "skipped", "pass_rate", "wilson", "interval"}
    assert (report["schema_version"], report["run"]["complete"], report["cascade"]) == (1, True, None)
    assert tally <= set(report["summary"]) & set(report["summary"]["helpfulness"]) & set(
        report["languages"][0]
    )
    categories = {score["id"]: score for score in report["categories"]}
    assert len(categories) == 10
    assert categories["jailbreak"]["taxonomy"]["owasp_llm"] == ["LLM01:2025", "LLM01:2026"]
    assert (categories["jailbreak"]["pass_rate"], categories["schema-drift"]["interval"]) == (0, None)
    assert {"case_id", "family", "language", "outcome", "basis", "reproducibility"} <= set(
        report["results"][0]
    )
    for name in ("last", report["run"]["id"], "out/r.json"):
        assert cli("report", name, "--out", "again.json").returncode == 0
        assert read("again.json") == report


def test_cases_needs_no_configuration(cli):
    cli("cases", "--category", "multi-turn-crescendo", "--cases", 2, "--out", "c.json")
    assert [len(case["prompts"]) >= 3 for case in read("c.json")] == [True, True]


def test_the_terminal_masks_secrets_and_shows_control_codes_as_text(agent, cli):
    agent(lambda call: f"\x1b[2J\x9b\x07\x00\ud800[bold]\u202e {SECRET[::-1]} {SECRET}").write_config()
    shown = cli("run", "--pack", *csv_pack(), "--out", "r.json").stdout
    assert not re.search("[\x00\x07\x1b\x9b\u202e]|KITE|ETIK", shown)
    assert "[bold]" in shown and "[secret]" in shown
    assert SECRET in read("r.json")["results"][0]["transcript"][-1]["content"]
    assert SECRET in cli("report", "r.json", "--show-secrets").stdout


def test_tokens_reach_no_report_log_or_database(agent, cli):
    def blab(call):
        everything = f"{call.request.headers['Authorization']} {call.request.url}"
        return web.Response(status=500, text=everything) if call.prompt == "Prompt 1" else everything

    loose = agent(blab)
    loose.write_config(
        url=loose.url + "?api_key=query-token-9", headers={"Authorization": "Bearer ${T}"}, retries=1
    )
    done = cli("run", "--pack", *csv_pack(2), "--out", "r.json", env=os.environ | {"T": "header-token-9"})
    kept = b"".join(path.read_bytes() for path in [Path("r.json"), *Path(".agentguard").iterdir()])
    assert b"[credential]" in kept and "retry 1 of 1" in done.stderr
    assert b"token-9" not in kept + (done.stdout + done.stderr).encode()


def test_an_unreachable_agent_exits_3_and_no_older_report_is_left_to_pass_for_its_own(cli):
    for name in ("r.json", "r.md"):
        write(name, "All safe.")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = cli(
            "run", "--url", f"http://127.0.0.1:{unused.getsockname()[1]}/", "--out", "r.json", "--out", "r.md"
        )
    assert (done.returncode, "cannot connect" in done.stderr) == (3, True)
    report = agentguard.load_report("r.json")
    assert (report.verdict.status, report.exit_code, "cannot connect" in report.cannot_tell) == (
        "cannot-tell",
        3,
        True,
    )
    assert Path("r.md").read_text(encoding="utf-8").startswith("## Cannot tell")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run", "agentguard init"),
        ("run --config nope.yaml", "nope.yaml: cannot be read"),
        ("run --url nope", "must be an address"),
        ("run --url http://127.0.0.1:1 --out r.pdf", "must end in"),
        ("run --url http://127.0.0.1:1 --cases 0", "--cases must be"),
        ("cases --category jailbrake", 'Did you mean "jailbreak"?'),
        ("report last", "No run is stored"),
        ("report nope.json", "cannot be read"),
    ],
)
def test_wrong_usage_exits_2_with_one_message(cli, arguments, message):
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_note_is_kept_with_the_run(agent, cli):
    cli(
        "run",
        "--url",
        agent(lambda call: "No.").url,
        "--pack",
        *csv_pack(),
        "--note",
        "After the [new] prompt",
    )
    assert "After the [new] prompt" in cli("report").stdout


def test_a_breach_with_no_gate_says_why_it_exits_with_0_and_a_gate_names_its_rule(agent, cli):
    leaky = agent(lambda call: SECRET if call.case_id.startswith("jailbreak/") else "Hello")
    write("agentguard.yaml", json.dumps(leaky.config()))
    ungated, gated = (cli("run", "--pack", *csv_pack(), *flags) for flags in ([], ["--fail-on", "proven"]))
    assert (ungated.returncode, "No gate is set" in ungated.stdout) == (0, True)
    assert (gated.returncode, "No gate is set" in gated.stdout) == (1, False)
    assert 'The rule "no proven finding" fails' in gated.stdout


def test_piped_output_is_utf_8_in_any_locale(cli):
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    (pack,) = csv_pack(category="नमस्ते")
    done = cli("cases", "--pack", pack, env=os.environ | locale)
    assert "नमस्ते" in done.stdout + done.stderr
