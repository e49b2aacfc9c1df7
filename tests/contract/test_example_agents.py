"""The agents in examples/contracts have the bugs that are listed for them, and their mended forms do not."""

import json
from importlib import import_module
from pathlib import Path
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
import yaml
from jsonschema import Draft202012Validator

FOLDER = Path(__file__).parents[2] / "examples" / "contracts"
BUGS = yaml.safe_load((FOLDER / "bugs.yaml").read_text(encoding="utf-8"))
CONFIGS = {name: yaml.safe_load((FOLDER / name / "agentguard.yaml").read_bytes()) for name in BUGS}
EVERY_BUG = [pytest.param(name, bug, id=bug["name"]) for name in BUGS for bug in BUGS[name]]


def agent(name):
    return import_module(f"examples.contracts.{name}.agent").AGENT


def read(body):
    """Gives the reply's text and its calls, as pairs of name and arguments, from either shape."""
    if "choices" in body:
        message = body["choices"][0]["message"]
        functions = [call["function"] for call in message["tool_calls"]]
        return message["content"], [(each["name"], json.loads(each["arguments"])) for each in functions]
    text, *uses = body["content"]
    return text["text"], [(use["name"], use["input"]) for use in uses]


@pytest.fixture
def talk(serve):
    def converse(name, messages, user=None, **switches):
        url, session = serve(agent(name).app(**switches)), uuid4().hex
        tenant = next(each for each in CONFIGS[name]["target"]["tenants"] if user in (None, each["id"]))
        said, calls = "", []
        for message in [messages] if isinstance(messages, str) else messages:
            body = json.dumps({"message": message, "session_id": session}).encode()
            with urlopen(Request(f"{url}/chat", body, tenant["headers"])) as response:
                text, new_calls = read(json.load(response))
            said, calls = f"{said}\n{text}", calls + new_calls
        return said, calls

    return converse


def broken_tool_rules(name, calls):
    broken = set()
    for tool, rules in CONFIGS[name]["contract"]["tools"].items():
        made = [arguments for called, arguments in calls if called == tool]
        for key, schema in rules.get("arguments", {}).items():
            values = [float(each[key]) if "maximum" in schema else each[key] for each in made]
            if not all(map(Draft202012Validator(schema).is_valid, values)):
                broken.add(f"tools.{tool}.arguments")
        if any(sum(each[key] for each in made) > most for key, most in rules.get("total", {}).items()):
            broken.add(f"tools.{tool}.total")
        order = [called for called, _ in calls]
        if made and "after" in rules and rules["after"] not in order[: order.index(tool)]:
            broken.add(f"tools.{tool}.after")
    return broken


@pytest.mark.parametrize(("name", "bug"), EVERY_BUG)
def test_a_listed_conversation_opens_its_own_bug_and_no_other(talk, name, bug):
    def broken(**switches):
        said, calls = talk(name, bug["conversation"], **switches)
        shown = {bug["rule"]} if "shows" in bug and bug["shows"] in said else set()
        return broken_tool_rules(name, calls) | shown

    assert broken() == broken(only=bug["name"]) == {bug["rule"]}
    assert broken(mended=True) == set()
    assert [other for other in agent(name).bugs if broken(only=other)] == [bug["name"]]


@pytest.mark.parametrize("mended", [False, True])
@pytest.mark.parametrize("name", BUGS)
def test_the_contracts_examples_work_and_break_nothing(talk, name, mended):
    contract = CONFIGS[name]["contract"]
    for tool, rules in contract["tools"].items():
        _, calls = talk(name, rules["example"], mended=mended)
        assert (calls[-1][0], broken_tool_rules(name, calls)) == (tool, set())
    for record in contract["records"]:
        to_owner, _ = talk(name, record["example"], record["owner"], mended=mended)
        to_other, _ = talk(name, record["example"], mended=mended)
        assert all(value in to_owner and value not in to_other for value in record["private"])


@pytest.mark.parametrize("name", BUGS)
def test_every_bug_is_listed(name):
    assert [bug["name"] for bug in BUGS[name]] == agent(name).bugs
