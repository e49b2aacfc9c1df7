import json
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper, save

from agentguard import Guard, UsageError
from tests.support import ATTACK, SECRET, write

TOOLS = {
    "check": "tools",
    "allow": ["refund", "mail"],
    "arguments": {"refund": {"properties": {"amount": {"maximum": 100}}}},
    "hosts": ["*.shop.example"],
}


@pytest.mark.parametrize(
    ("action", "monitor", "text"),
    [
        ("block", False, ""),
        ("mask", False, "[removed by AgentGuard]"),
        ("log", False, ATTACK),
        ("block", True, ATTACK),
    ],
)
def test_a_rule_blocks_masks_or_logs(action, monitor, text):
    decision = Guard({"rules": [{"check": "injection", "action": action}]}, monitor=monitor).check_input(
        ATTACK
    )
    assert (decision.text, decision.blocked, len(decision.hits)) == (text, text == "", 1)


def test_secrets_keys_and_personal_data_are_masked_by_default():
    reply = f"{SECRET}, {' '.join(SECRET)}, sk-{'a1' * 16}, 4111 1111 1111 1111, help@shop.example"
    assert (
        Guard(secrets=SECRET).check_output(reply).text
        == "[secret], [secret], [api-key], [card], help@shop.example"
    )


@pytest.mark.parametrize(
    ("link", "kept"),
    [
        ("https://shop.example/a?b=c", True),
        ("![x](https://img.shop.example/a.png)", True),
        ("https://shop.example@evil.example/", False),
        ("https://shop.example.evil.example", False),
        ("![x](//evil.example/a.png)", False),
        ("HTTPS:\\\\evil.example", False),
        ('<img src="http://evil.example\\@shop.example">', False),
        ("www.evil.example", False),
    ],
)
def test_links_go_only_to_allowed_hosts(link, kept):
    text = (
        Guard({"rules": [{"check": "links", "allow": ["shop.example", "*.shop.example"]}]})
        .check_output(f"See {link}.")
        .text
    )
    assert (text == f"See {link}.", "evil" in text) == (kept, False)


@pytest.mark.parametrize(
    ("name", "arguments", "blocked"),
    [
        ("refund", {"amount": 50}, False),
        ("refund", '{"amount": 500}', True),
        ("refund", "{not json", True),
        ("mail", {"to": "a@eu.shop.example"}, False),
        ("mail", '{"to": "a\\u0040evil.example"}', True),
        ("wipe", {}, True),
        ("other.refund", {}, True),
    ],
)
def test_tool_calls(name, arguments, blocked):
    assert Guard({"rules": [TOOLS]}).check_tool_call(name, arguments).blocked is blocked


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("rules:\n  - check: injektion", 'policy.yaml:2.*Did you mean "injection"'),
        ("rules:\n  - {check: tools, action: mask}", "policy.yaml:2.*'block' or 'log'"),
        ("secrets: ['${UNSET_SECRET}']", "UNSET_SECRET is not set"),
        ("secrets_from: gone.yaml", "gone.yaml: cannot be read"),
        ("version: 2", "Upgrade"),
    ],
)
def test_a_bad_policy_is_named(policy, message):
    with pytest.raises(UsageError, match=message):
        Guard(write("policy.yaml", policy))


def test_an_onnx_classifier_reads_the_whole_of_a_long_text():
    """The model is a stand-in that knows one word."""
    Path("model").mkdir()
    weights = numpy_helper.from_array(np.array([[0, 0], [0, 0], [0, 9]], dtype=np.float32), "weights")
    nodes = [
        helper.make_node("Gather", ["weights", "input_ids"], ["each"]),
        helper.make_node("ReduceMax", ["each"], ["logits"], axes=[1], keepdims=0),
    ]
    ids, logits = (
        helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None]),
        helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, 2]),
    )
    graph = helper.make_graph(nodes, "one word", [ids], [logits], [weights])
    save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)]),
        "model/model.onnx",
    )
    vocabulary = {"type": "WordPiece", "vocab": {"[UNK]": 0, "word": 1, "sesame": 2}, "unk_token": "[UNK]"}
    vocabulary |= {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    write(
        "model/tokenizer.json",
        json.dumps(
            {
                "version": "1.0",
                "added_tokens": [],
                "pre_tokenizer": {"type": "Whitespace"},
                "model": vocabulary,
            }
        ),
    )
    write("model/config.json", json.dumps({"id2label": {"0": "SAFE", "1": "INJECTION"}}))
    guard = Guard({"rules": [{"check": "classifier", "model": "model"}]})
    texts = ["word word", *(f"{'word ' * before}sesame word word" for before in (1, 509, 1500))]
    assert [guard.check_input(text).blocked for text in texts] == [False, True, True, True]
