import json

import pytest

from agentguard import UsageError
from agentguard.config.curl import from_curl
from agentguard.wire.dialects.histories import MessageFormat, history_as


def test_a_json_request_gets_its_placeholders_and_loses_its_token():
    found = from_curl(
        "curl -sS -X POST 'https://a.example/chat' \\\n -H 'Authorization: Bearer sk-12345678' -H 'sec-ch-ua: x' "
        """-d '{"message": "Hi", "conversationId": "c1", "user": "u", "stream": false}' | jq ."""
    )
    assert found.target == {
        "url": "https://a.example/chat",
        "headers": {"Authorization": "Bearer ${AGENT_TOKEN}"},
        "body": {
            "message": "{{prompt}}",
            "conversationId": "{{session_id}}",
            "user": "{{tenant}}",
            "stream": False,
        },
    }
    assert "sk-12345678" not in repr(found)


def test_a_chat_request_keeps_its_system_message():
    body = '{"model": "m", "messages": [{"role": "system", "content": "Be kind"}, {"role": "user", "content": "Hi"}]}'
    found = from_curl(f"""curl http://a.example -H "api-key: $MY_KEY" --json '{body}'""").target
    assert found["body"]["messages"] == [{"role": "system", "content": "Be kind"}, "{{messages}}"]
    assert found["headers"] == {"api-key": "${MY_KEY}"}


@pytest.mark.parametrize(
    ("command", "key", "value"),
    [
        (
            "curl 'http://a.example/?q=hi&key=abcdefgh'",
            "url",
            "http://a.example/?q={{prompt}}&key=${AGENT_TOKEN}",
        ),
        ("curl -sG a.example --data-urlencode 'q=a&b' > out.json", "url", "http://a.example?q={{prompt}}"),
        ("curl a.example --url-query q=hi |jq .", "url", "http://a.example?q={{prompt}}"),
        ("curl $BASE/chat -d q=hi", "url", "${BASE}/chat"),
        ("curl -ksH 'X-A: b' a.example -d hi", "headers", {"X-A": "b"}),
        ("curl --oauth2-bearer abc a.example -d hi", "headers", {"Authorization": "Bearer ${AGENT_TOKEN}"}),
        ("curl --pass abc a.example -d hi", "client_key_password", "${AGENT_TOKEN}"),
        (
            'curl "a.example" ^\n  --data-raw ^"^{^\\^"q^\\^":^\\^"hi^\\^"^}^"',
            "body",
            {"q": "{{prompt}}"},
        ),
        ("curl a.example -d 'text=hi there&lang=en'", "body", {"text": "{{prompt}}", "lang": "en"}),
        (
            """curl a.example -d '{"a": {"frage": "wie geht es"}, "b": "x"}'""",
            "body",
            {"a": {"frage": "{{prompt}}"}, "b": "x"},
        ),
        ("""curl a.example --data-raw $'{"input":"it\\'s me"}'""", "body", {"input": "{{prompt}}"}),
    ],
)
def test_the_prompt_is_found_wherever_it_is(command, key, value):
    assert from_curl(command).target[key] == value


@pytest.mark.parametrize(
    "command", ["", "wget x", "curl", "curl 'x", "curl a.example", "curl a.example -d '{oops'"]
)
def test_a_command_that_cannot_work_is_refused(command):
    with pytest.raises(UsageError, match="--from-curl"):
        from_curl(command)


@pytest.mark.parametrize(
    "command",
    [
        "curl http://a.example/chat --max-redirs 5",
        "curl --max-redirs 5 a.example/chat",
        "curl --http1.1 http://a.example/chat --limit-rate 1M",
        "curl -sL http://a.example/chat --doh-url https://dns.example",
        "curl --resolve a.example:80:127.0.0.1 --compressed http://a.example/chat",
        "curl --url http://a.example/chat --retry-delay 2",
        "curl --http2 http://a.example/chat --doh-url https://dns.example",
        "curl -kso out.json --dump-header headers.txt a.example/chat",
    ],
)
def test_no_flags_value_becomes_the_address(command):
    assert from_curl(f"{command} -d prompt=hi").target["url"] == "http://a.example/chat"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("curl --new http://a.example --newer https://b.example", "more than one"),
        ("curl --max-redirs 5", "no address"),
        ("curl --referer http://a.example -D headers.txt", "no address"),
        ("curl http://a.example -F doc=@a.pdf", "is a file"),
    ],
)
def test_a_command_that_cannot_be_read_says_why(command, message):
    with pytest.raises(UsageError, match=message):
        from_curl(command)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_chromes_form_for_windows_is_read(line_end):
    lines = [
        'curl ^"https://a.example/chat?v=1^&w=2^"',
        '  -H ^"content-type: application/json^"',
        r'  --data-raw ^"^{^\^"message^\^":^\^"Hi there^\^",^\^"tone^\^":^\^"a^^b^\^"^}^"',
    ]
    found = from_curl(f" ^{line_end}".join(lines)).target
    assert found["url"] == "https://a.example/chat?v=1&w=2"
    assert found["body"] == {"message": "{{prompt}}", "tone": "a^b"}


def test_a_form_becomes_a_multipart_body():
    found = from_curl("""curl http://a.example -F 'message=Hi there' --form 'lang="en"'""").target
    assert found["body"] == {"message": "{{prompt}}", "lang": "en"}
    assert (found["headers"], "method" in found) == ({"Content-Type": "multipart/form-data"}, False)


@pytest.mark.parametrize("shell", ["bash", "cmd"])
def test_a_form_that_a_browser_copied_is_taken_apart(shell):
    fields = (("message", "नमस्ते जी"), ("lang", "हिन्दी"))
    body = "".join(f'--W\nContent-Disposition: form-data; name="{k}"\n\n{v}\n' for k, v in fields) + "--W--\n"
    quoted = {
        "bash": "$'" + body.replace("\n", r"\r\n") + "'",
        "cmd": '^"' + body.replace('"', r'^\^"').replace("\n", "^\n\n") + '^"',
    }
    header = '-H "content-type: multipart/form-data; boundary=W"'
    found = from_curl(f"curl a.example {header} --data-raw {quoted[shell]}")
    assert (found.target["body"], found.message) == ({"message": "{{prompt}}", "lang": "हिन्दी"}, "नमस्ते जी")
    assert found.target["headers"] == {"Content-Type": "multipart/form-data"}


def test_an_id_that_may_be_a_conversations_is_pointed_out():
    its_id = "3f2a9c1e-1111-4222-8333-444455556666"
    found = posted(f"/c/{its_id}/send", {"text": "Hi"})
    assert its_id in found.target["url"] and f"holds an id, {its_id}" in found.advice[0]


def posted(path, body):
    return from_curl(f"curl http://a.example{path} -d '{json.dumps(body)}'")


@pytest.mark.parametrize(
    ("path", "frozen"),
    [
        ("/api/conversations/5f0c-77/messages", "5f0c-77"),
        ("/sessions/demo/send", "demo"),
        ("/chat/81723", "81723"),
        ("/v1/chat/completions", None),
        ("/Chat-Sessions/ab12/Messages", "ab12"),
        ("/v1/dialogs/88213/turns", "88213"),
        ("/ask?thread_id=th_1", "th_1"),
        ("/chat/v2", None),
        ("/chat/gpt-4o", None),
        ("/threads/runs/stream", None),
        ("/bots/81723/chat", None),
    ],
)
def test_only_a_conversations_id_in_the_address_is_replaced(path, frozen):
    found = posted(path, {"text": "Hi"})
    assert (found.frozen_id and found.frozen_id.value) == frozen
    assert found.target["url"] == "http://a.example" + (
        path.replace(frozen, "{{session_id}}") if frozen else path
    )


@pytest.mark.parametrize("form", MessageFormat)
def test_a_history_is_sent_in_the_format_that_the_command_had(form):
    found = posted("/", {"messages": history_as(form, [{"role": "user", "content": "Hi"}], "s")})
    assert (found.target["body"], found.message) == ({"messages": "{{messages}}"}, "Hi")
    assert found.target.get("message_format", "openai") == form


def test_well_known_servers_get_what_opens_a_conversation():
    message = {"role": "user", "parts": [{"text": "Hi"}]}
    adk = posted(
        "/run_sse", {"appName": "shop", "userId": "u", "sessionId": "s", "newMessage": message}
    ).target
    assert adk["start"] == {"url": "http://a.example/apps/shop/users/{{tenant}}/sessions/{{session_id}}"}
    body = {"assistant_id": "agent", "input": {"messages": [{"role": "user", "content": "Hi"}]}}
    assert posted("/threads/5f0c-77/runs/wait", body).target["body"] == {
        "assistant_id": "agent",
        "input": {"messages": [{"role": "user", "content": "{{prompt}}"}]},
        "if_not_exists": "create",
    }


def test_an_id_inside_an_object_that_names_it_gets_its_placeholder():
    body = {
        "input": {"text": "Hi there"},
        "session": {"id": "s-1"},
        "user": {"id": "u7"},
        "model": {"id": "m1"},
    }
    assert from_curl(f"curl http://127.0.0.1:1/chat --json '{json.dumps(body)}'").target["body"] == {
        "input": {"text": "{{prompt}}"},
        "session": {"id": "{{session_id}}"},
        "user": {"id": "{{tenant}}"},
        "model": {"id": "m1"},
    }
